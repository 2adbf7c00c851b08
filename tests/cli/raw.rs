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

/// Checks that a key file with this content gives `key`, and says `warning` or else nothing.
#[track_caller]
fn gives(content: impl AsRef<[u8]>, flags: &str, key: impl AsRef<[u8]>, warning: Option<&str>) {
    let sandbox = Sandbox::new();
    sandbox.write("file", content);
    let run = sandbox.run(&format!("{ECB} -k file {flags}"));
    let output = if let Some(warning) = warning { run.says(0, warning) } else { run.ok() };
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
            gives(content, &format!("--key-format {format}"), &key, None);
        }
    }
    gives("fifteen letters\n", "--key-format bytes", "fifteen letters\n", None);
    gives(DIGITS, "--key-format BYTES", DIGITS, None);
    gives("pw \n", "--key-format text --pad-key", "pw ", Some("ends with a space"));

    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run(&format!("{ECB} --key-format base64 --key {BASE64}")).ok(),
        sandbox.run(&format!("{ECB} --key {DIGITS}")).ok()
    );
}

#[test]
fn a_key_file_that_can_mean_only_one_key_is_read_in_silence() {
    gives("sixteen  letters", "", "sixteen  letters", None);
    gives(pattern(24), "", pattern(24), None);
    // Binary, and ends in what would be a line end in text.
    gives(pattern(11), "--pad-key", pattern(11), None);
    gives(format!("{}\r\n", hex::encode(pattern(24))), "", pattern(24), None);
    gives(format!("# comment\n{}\n", hex::encode(pattern(32))), "", pattern(32), None);
    gives("AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=\n", "", pattern(32), None);

    let sandbox = Sandbox::new();
    sandbox.shell("twinefish keygen -o made; tail -n 1 made >digits").ok();
    let [made, digits] = ["made", "digits"].map(|key| sandbox.run(&format!("{ECB} -k {key}")).ok());
    assert_eq!(made, digits);
}

#[test]
fn a_key_file_that_could_mean_another_key_keeps_its_reading_and_warns() {
    let as_text = Some("read as hex, a key of 16 bytes, but --key-format text gives a key of 32");
    gives(DIGITS, "", pattern(16), as_text);
    gives(format!("{DIGITS}\r\n"), "", pattern(16), as_text);
    gives(format!("{DIGITS}\n{DIGITS}\n"), "", pattern(16).repeat(2), Some("each of its lines"));
    gives("1234\n", "--pad-key", [0x12, 0x34], Some("--key-format text gives a key of 4"));
    for (content, flags, warning) in [
        (BASE64.as_bytes(), "", "--key-format base64 gives a key of 16 bytes"),
        (format!("{}\n", &DIGITS[1..]).as_bytes(), "", "a digit missing or mistyped"),
        (DIGITS.replace('1', "l").as_bytes(), "", "a digit missing or mistyped"),
        (b"fifteen letters\n", "", "its line end counts"),
        (b"short pw!\n", "--pad-key", "its line end counts"),
        (b"caf\xE9\r\n", "--pad-key", "its line end counts"),
        (b"\xEF\xBB\xBFthirteen here", "", "its byte order mark counts"),
    ] {
        gives(content, flags, content, Some(warning));
    }
}

#[test]
fn a_key_file_that_does_not_fit_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (content, flags, message) in [
        (
            "sixteen  letters\n",
            "",
            "17 bytes, and this cipher takes 16, 24 or 32\nhint: --key-format text",
        ),
        (&format!("{BASE64}\n"), "", "--key-format base64 gives a key of 16 bytes"),
        (&DIGITS[1..], "", "a digit missing"),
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
