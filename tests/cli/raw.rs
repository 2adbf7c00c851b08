//! `raw`. The known answers are those of Botan, Crypto++, libgcrypt, nettle and libmcrypt.

use crate::support::{Outcome, Sandbox, pattern};

const ZERO_IV: &str = "00000000000000000000000000000000";

#[test]
fn known_answers_go_both_ways() {
    let sandbox = Sandbox::new();
    let cbc = format!("--cipher twofish --mode cbc -k key --iv {ZERO_IV}");
    let ecb = "--cipher TWOFISH --mode ECB --padding none --pad-key --key";
    let cases: [(&str, &[u8], &str); 8] = [
        (&cbc, b"hello", "80CED832034196676DF232718C7D5543"),
        (&cbc, b"", "08D787688AE1D55FFF9555B02F5B58D9"),
        (
            &format!("--cipher twofish --mode ctr -k key --iv {}", "F".repeat(32)),
            &[0; 17],
            "0EB49ED4E1E780098BFF4578B84D7A18F8",
        ),
        (&format!("{ecb} 01"), &[0; 16], "2C8431B922C5F560095E9867B1A41256"),
        (
            &format!("{ecb} {}", hex::encode(&pattern(18)[1..])),
            &[0; 16],
            "D4110D460A5C3EAF0ACB8F4F12D6D89F",
        ),
        (
            &format!("{ecb} {}", hex::encode(&pattern(26)[1..])),
            &[0; 16],
            "91902DF02D8D8B186E92F8147C5434DD",
        ),
        (&format!("{ecb} {ZERO_IV}"), &[0; 16], "9F589F5CF6122C32B6BFEC2F2AE8C35A"),
        (
            "--cipher twine --mode ecb --padding zero --key 3C6F387E497B3F33557A",
            b"hello wo",
            "ABB90D4C0A8F6763",
        ),
    ];
    for (flags, plaintext, ciphertext) in cases {
        sandbox.write("in", plaintext);
        sandbox.run(&format!("raw encrypt {flags} -f -o out in")).ok();
        assert_eq!(hex::encode_upper(sandbox.read("out")), ciphertext);
        assert_eq!(sandbox.run(&format!("raw decrypt {flags} out")).ok(), plaintext);
    }
}

#[test]
fn a_key_file_is_hex_or_else_raw_bytes() {
    let sandbox = Sandbox::new();
    let encrypt =
        |key| sandbox.run(&format!("raw encrypt --cipher twofish --mode ecb {key} pw")).ok();
    sandbox.write("raw", "sixteen  letters");
    sandbox.write("hex", format!("{}\r\n", hex::encode("sixteen  letters")));
    let expected = encrypt(format!("--key {}", hex::encode("sixteen  letters")));
    assert_eq!([encrypt("-k raw".into()), encrypt("-k hex".into())], [expected.clone(), expected]);

    sandbox.shell("twinefish keygen -o made; tail -n 1 made >digits").ok();
    assert_eq!(encrypt("-k made".into()), encrypt("-k digits".into()));
}

#[test]
fn bad_arguments_and_bad_data_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("block", [0; 16]);
    for (args, status, message) in [
        ("encrypt --mode cbc -k key data", 2, "need --iv"),
        ("encrypt --mode ctr -k key --iv 00 data", 2, "the IV must be one block"),
        ("encrypt --mode ctr -k key --iv 0g data", 2, "hex digits"),
        ("encrypt --mode ecb -k key --iv 00 data", 2, "ECB takes no --iv"),
        ("encrypt --mode ctr -k key --iv 00 --padding zero data", 2, "CTR has no padding"),
        (
            "encrypt --mode ecb --key 0102 data",
            2,
            "the key has 2 bytes, and this cipher takes 16, 24 or 32\nhint: --pad-key",
        ),
        ("encrypt --mode ecb --key $(cat key)00 --pad-key data", 2, "the key has 33 bytes"),
        ("encrypt --mode ecb -k pw data", 1, "pw: the key has 19 bytes"),
        ("encrypt --mode ecb -k key --padding none pw", 4, "partial block"),
        ("decrypt --mode ecb -k key pw", 4, "partial block"),
        ("decrypt --mode ecb -k key block", 4, "padding is not valid"),
        ("decrypt --mode ecb -k key", 4, "padding is not valid"),
    ] {
        sandbox.refuses(&format!("twinefish raw {args} --cipher twofish -o out"), status, message);
    }
    sandbox.refuses(
        "twinefish raw encrypt --cipher twine --mode ecb --key 01 --pad-key",
        2,
        "is for Twofish",
    );
}
