//! `raw`. The known answers are those of Botan, Crypto++, libgcrypt, nettle and libmcrypt.

use crate::support::{Outcome, Sandbox, pattern, utf16};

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

/// From Botan 2.19 and libmcrypt 2.5.8, as `scripts/check-raw` calls them.
#[test]
fn every_mode_and_padding_gives_the_answer_of_other_libraries() {
    const IV: &str = "FFFFFFFFFFFFFFFFF8F9FAFBFCFDFEFF";
    let sandbox = Sandbox::new();
    sandbox.write("in", "Attack at dawn, not dusk");
    let cbc = |last_block| format!("0AAB02E9E21F2FD06C7B91157D3208CB{last_block}");
    for (mode, ciphertext) in [
        ("cfb", "DF6583B3653DC6F7094EDF37F1CAE98424579263DC337CF0"),
        ("cfb8", "DF80B96FE6306F9A0B724169DD28A345CA91F61337019976"),
        ("ofb", "DF6583B3653DC6F7094EDF37F1CAE984A1CA760BFD133D72"),
        ("ctr", "DF6583B3653DC6F7094EDF37F1CAE98413056903118FCCD1"),
        ("ctr-le", "DF6583B3653DC6F7094EDF37F1CAE984104F2F6F47915B37"),
        ("cbc --padding pkcs5", &cbc("4BD78AC96FB2127C36D53AA8E978BFA0")),
        ("cbc --padding iso7816", &cbc("F121AB56B1825DB4668136B24057F756")),
        ("cbc --padding zero", &cbc("C3382E7941D0EA27AE751DD965AF3F7B")),
    ] {
        let run = |direction: &str, rest: &str| {
            let flags = format!("--cipher twofish -k key --mode {mode}");
            sandbox.run(&format!("raw {direction} {flags} {rest}")).ok()
        };
        run("encrypt", &format!("--iv {IV} -f -o out in"));
        assert_eq!(hex::encode_upper(sandbox.read("out")), ciphertext, "{mode}");
        assert_eq!(run("decrypt", &format!("--iv {IV} out")), sandbox.read("in"));

        run("encrypt", &format!("--iv {IV} --iv-prefix -f -o out in"));
        assert_eq!(hex::encode_upper(sandbox.read("out")), format!("{IV}{ciphertext}"));
        assert_eq!(run("decrypt", "--iv-prefix out"), sandbox.read("in"));
    }
}

#[test]
fn a_prefix_without_an_iv_is_random() {
    let sandbox = Sandbox::new();
    let flags = "--cipher twofish --mode ctr-le -k key --iv-prefix";
    let [first, second] = [(); 2].map(|()| sandbox.run(&format!("raw encrypt {flags} data")).ok());
    assert!(first.len() == 16 + Sandbox::DATA_LEN && first[..16] != second[..16]);
    sandbox.write("out", first);
    assert!(
        sandbox.shell(&format!("cat out | twinefish raw decrypt {flags}")).ok() == Sandbox::data()
    );
}

const ECB: &str = "raw encrypt --cipher twofish --mode ecb pw";

/// Checks that a key file with this content gives `key`.
#[track_caller]
fn gives(content: impl AsRef<[u8]>, flags: &str, key: impl AsRef<[u8]>) {
    let sandbox = Sandbox::new();
    sandbox.write("file", content);
    let output = sandbox.run(&format!("{ECB} -k file {flags}")).ok();
    assert_eq!(output, sandbox.run(&format!("{ECB} --pad-key --key {}", hex::encode(key))).ok());
}

const DIGITS: &str = "000102030405060708090a0b0c0d0e0f";
const BASE64: &str = "AAECAwQFBgcICQoLDA0ODw==";

#[test]
fn a_key_format_says_how_to_read_the_key_however_it_was_saved() {
    let saved = |text: &str| {
        let windows = format!("{text}\r\n");
        let marked = format!("\u{FEFF}{text}\n \n");
        [text.into(), utf16(&windows, u16::to_le_bytes), windows.into(), marked.into()]
    };
    for (format, text, key) in [
        ("hex", DIGITS, pattern(16)),
        ("hex", "# old key\n00:01:02:03:04:05:06:07\n08 09 0A 0B 0C 0D 0E 0F", pattern(16)),
        ("base64", BASE64, pattern(16)),
        ("base64", "AAECAwQFBgcI\nCQoLDA0ODw", pattern(16)),
        ("base64", &"_".repeat(32), vec![0xFF; 24]),
        ("text", DIGITS, DIGITS.into()),
        ("text", "# café and cake", "# café and cake".into()),
    ] {
        for content in saved(text) {
            gives(content, &format!("--key-format {format}"), &key);
        }
    }
    gives("fifteen letters\n", "--key-format bytes", "fifteen letters\n");
    gives(DIGITS, "--key-format BYTES", DIGITS);
    gives("pw ", "--key-format bytes --pad-key", "pw ");
    gives(format!("{DIGITS}\n{DIGITS}\n"), "--key-format hex", pattern(16).repeat(2));

    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run(&format!("{ECB} --key-format base64 --key {BASE64}")).ok(),
        sandbox.run(&format!("{ECB} --key {DIGITS}")).ok()
    );
}

#[test]
fn without_a_format_a_key_file_is_hex() {
    gives(DIGITS, "", pattern(16));
    gives(format!("{}\r\n", hex::encode(pattern(24))), "", pattern(24));
    gives(format!("# comment\n{}\n", hex::encode(pattern(32))), "", pattern(32));

    let sandbox = Sandbox::new();
    sandbox.shell("twinefish keygen -o made; tail -n 1 made >digits").ok();
    let [made, digits] = ["made", "digits"].map(|key| sandbox.run(&format!("{ECB} -k {key}")).ok());
    assert_eq!(made, digits);
}

#[test]
fn ciphertext_that_is_still_text_is_refused_with_the_way_to_decode_it() {
    let sandbox = Sandbox::new();
    let flags = "--cipher twofish --mode ctr -k key";
    for (iv, len) in [("--iv", 8), ("--iv", 1000), ("--iv-prefix --iv", 8)] {
        sandbox.write("in", pattern(len));
        sandbox.run(&format!("raw encrypt {flags} {iv} {DIGITS} -f -o binary in")).ok();
        let iv = if iv == "--iv" { &format!("--iv {DIGITS}") } else { "--iv-prefix" };
        for (encoder, hint) in [
            ("base64", "base64 -d"),
            ("base64 | sed 's/$/\\r/' | iconv -t UTF-16", "base64 -d"),
            ("basenc --base64url", "base64 -d"),
            ("(echo -----BEGIN DATA-----; base64)", "take the hex or Base64 out"),
            ("od -An -v -tx1 | sed 's/ /, 0x/g'", "take the hex or Base64 out"),
            ("od -An -v -tx1", "xxd -r -p"),
            ("od -An -v -tx1 | tr -d ' \\n'", "xxd -r -p"),
        ] {
            let script =
                format!("cat binary | {encoder} >text; twinefish raw decrypt {flags} {iv} text");
            let run = sandbox.shell(&script);
            let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
            assert_eq!(run.says(1, hint), b"", "{script}");
            if let Some((_, remedy)) = said.split_once("first: ").filter(|_| hint == "base64 -d") {
                sandbox.shell(&remedy.replace("FILE", "text")).ok();
                assert_eq!(sandbox.read("text.bin"), sandbox.read("binary"), "{script}");
            }
        }
    }
    sandbox.write("text-iv", "0123456789abcdefA");
    assert_eq!(sandbox.run(&format!("raw decrypt {flags} --iv-prefix text-iv")).ok().len(), 1);
}

#[test]
fn a_key_file_that_does_not_fit_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (content, flags, message) in [
        ("sixteen  letters", "", "hex digits\nhint: --key-format says"),
        (&DIGITS.replace('1', "l"), "", "hex digits"),
        (&format!("{BASE64}\n"), "", "hex digits"),
        (&format!("{DIGITS}\n{DIGITS}\n"), "", "could each be a key"),
        (&format!("{DIGITS}:{DIGITS}"), "", "could each be a key"),
        ("sixteen  letters\n", "--key-format bytes", "or 32\nhint: use --key-format text"),
        ("pw \n", "--key-format text --pad-key", "ends with a space"),
        (&DIGITS[1..], "--key-format hex", "not an even number of hex digits"),
        ("AAEC!", "--key-format base64", "not valid Base64"),
        ("one\ntwo\n", "--key-format text --pad-key", "more than one line"),
        ("\n", "--key-format text --pad-key", "it is empty"),
        ("", "--key-format bytes --pad-key", "the key has 0 bytes"),
        (&"0".repeat(70_000), "--key-format bytes", "larger than 64 KiB"),
    ] {
        sandbox.write("file", content);
        sandbox.refuses(&format!("twinefish {ECB} -k file {flags}"), 1, message);
    }
}

#[test]
fn a_key_in_the_wrong_place_is_never_printed() {
    let sandbox = Sandbox::new();
    for key in [DIGITS, BASE64, "hunter2"] {
        for flags in [
            "--mode ecb -k KEY",
            "--mode ecb -k key KEY",
            "--mode ecb -k key data KEY",
            "--mode ecb --key 00 KEY",
            "--mode ecb --key KEYKEYKEY",
            "--mode ecb -k key --key-format KEY",
            "--mode ecb -k key --pad-key=KEY",
            "--mode ecb -k key --padding KEY",
            "--mode ecb -k key -j KEY",
            "--mode ecb -k key --kernel KEY",
            "--mode ecb --keyKEY",
            "--mode ofb -k key --iv KEY00",
            "--mode KEY -k key",
        ] {
            let args = format!("-q raw decrypt --cipher twofish {}", flags.replace("KEY", key));
            let run = sandbox.run(&args).failure();
            let said = String::from_utf8_lossy(&run.get_output().stderr);
            assert!(said.starts_with("error:") && !said.contains(&key[..7]), "{args}: {said}");
        }
    }
    sandbox.run(&format!("{ECB} -k key --iv-prefixx")).says(2, "'--iv-prefixx'");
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
        ("encrypt --mode ecb -k key --iv-prefix data", 2, "ECB takes no --iv"),
        ("encrypt --mode ctr -k key --iv 00 --padding zero data", 2, "CTR has no padding"),
        ("encrypt --mode cfb8 -k key --iv-prefix --padding pkcs5 data", 2, "CFB8 has no padding"),
        ("decrypt --mode cfb -k key --iv-prefix --iv 00 data", 2, "takes no --iv"),
        ("decrypt --mode cfb -k key --iv-prefix", 4, "ends inside the IV"),
        ("decrypt --mode ecb -k key --padding iso7816 block", 4, "padding is not valid"),
        (
            "encrypt --mode ecb --key 0102 data",
            2,
            "the key has 2 bytes, and this cipher takes 16, 24 or 32\nhint: --pad-key",
        ),
        ("encrypt --mode ecb --key $(cat key)00 --pad-key data", 2, "the key has 33 bytes"),
        ("encrypt --mode ecb -k pw data", 1, "pw: it is not an even number of hex digits"),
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
        "works only with Twofish",
    );
}
