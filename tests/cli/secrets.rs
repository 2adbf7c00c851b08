//! One secret opens a file however it arrives, and anything ambiguous is refused.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox, pattern, test_data, utf16};

/// `text` as editors on every system save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let mut forms = vec![text.into(), format!("\u{FEFF}{text}\r\n").into()];
    forms.extend(["\n", "\r\n", "\r"].map(|end| format!("\n{text}\n\n").replace('\n', end).into()));
    forms.extend(
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| utf16(&format!("{text}\r\n"), bytes)),
    );
    forms
}

#[test]
fn a_passphrase_is_the_same_however_it_is_saved_and_passed() {
    let sandbox = Sandbox::encrypted(&format!("--passphrase-file pw {CHEAP}"));
    for saved in [PASSPHRASE, "correct horse cafe\u{301}"].into_iter().flat_map(as_saved) {
        sandbox.write("saved", saved);
        sandbox.run("verify --passphrase-file saved data.twf").ok();
    }
    for script in [
        "twinefish verify --passphrase-file <(cat saved) data.twf",
        "twinefish verify --passphrase-fd 3 data.twf 3<saved",
        "cat saved | twinefish verify --passphrase-fd 0 data.twf",
        "cat saved | twinefish verify --passphrase-file - data.twf",
        "P=\"$(cat pw)\"$'\\r\\n' twinefish verify --passphrase-env P data.twf",
    ] {
        sandbox.shell(script).ok();
    }
}

#[test]
fn a_key_is_the_same_however_it_is_written_saved_and_passed() {
    let (sandbox, key) = (Sandbox::encrypted("-k key"), pattern(32));
    let spaced = |gap| key.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(gap);
    let commented = format!("# my key\n  0x{}  # hex\n# the end", hex::encode(&key));
    let texts = [spaced(" "), spaced(":"), commented, BASE64_STANDARD.encode(&key)];
    for saved in texts.iter().flat_map(|text| as_saved(text)).chain([key]) {
        sandbox.write("saved", saved);
        sandbox.run("verify -k saved data.twf").ok();
    }
    sandbox.shell("K=$(cat key) twinefish verify --key-env K data.twf").ok();
}

#[test]
fn an_unusable_secret_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (secret, message) in [
        ("--passphrase-file <(echo)", "not a usable passphrase: it is empty"),
        ("--passphrase-file <(echo a; echo b)", "more than one line"),
        ("--passphrase-file <(printf 'a\\0b\\0')", "UTF-16 without a byte order mark"),
        ("--passphrase-file <(printf 'caf\\xe9')", "not valid UTF-8"),
        ("--passphrase-file <(yes)", "larger than 64 KiB"),
        ("--passphrase-file missing", "No such file"),
        ("--passphrase-file .", "Is a directory"),
        ("--passphrase-fd 3", "descriptor 3: Bad file descriptor"),
        ("--passphrase-env UNSET", "the variable is not set"),
        ("--key-env UNSET", "the variable is not set"),
        (
            "-k pw",
            "pw: not a key file: it is neither 64 hex digits nor Base64 for 32 bytes\nhint: make a key with `twinefish keygen`",
        ),
        ("-k <(printf %032d 7)", "--passphrase-file"),
    ] {
        sandbox.refuses(&format!("twinefish encrypt {secret} data"), 1, message);
    }
}

#[test]
fn a_secret_never_comes_from_the_stream_that_carries_the_data() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo fifo").ok();
    for args in [
        "--passphrase-fd 0 <pw",
        "--passphrase-fd 4 < <(cat pw) 4<&0",
        "--passphrase-file /dev/stdin < <(cat pw)",
        "-k - <key",
        "-k fifo fifo",
    ] {
        sandbox.refuses(
            &format!("twinefish encrypt {args}"),
            2,
            "cannot be read from the same stream as the data",
        );
    }
}

#[test]
fn any_one_of_several_secrets_is_enough_and_no_other_is() {
    let sandbox = Sandbox::new();
    sandbox.shell("twinefish keygen -o second; twinefish keygen -o wrong").ok();
    sandbox.run(&format!("encrypt -k key -k second --passphrase-file pw {CHEAP} data")).ok();
    for secrets in [
        "-k key",
        "-k wrong -k second",
        "-k wrong --passphrase-file pw",
        "-k key --passphrase-file data.txt",
    ] {
        sandbox.write("data.txt", "not the passphrase");
        sandbox.run(&format!("verify {secrets} data.twf")).ok();
    }
    sandbox.refuses("twinefish decrypt -k wrong -o out data.twf", 3, "data.twf: wrong key\n");
    sandbox.refuses(
        "twinefish verify --passphrase-file data.txt data.twf",
        3,
        "wrong passphrase\n",
    );
    sandbox.refuses(
        "twinefish verify -k wrong --passphrase-file data.txt data.twf",
        3,
        "wrong passphrase or key",
    );
    sandbox.refuses("twinefish verify data.twf", 2, "no terminal");
}

#[test]
fn an_outer_space_is_refused_in_a_new_passphrase_and_counts_in_an_old_one() {
    let sandbox = Sandbox::new();
    sandbox.write("spaced", format!("{PASSPHRASE} \n"));
    sandbox.refuses("twinefish -e --passphrase-file spaced data", 1, "starts or ends with a space");
    sandbox.run(&format!("encrypt --passphrase-file pw {CHEAP} data")).ok();
    sandbox.refuses(
        "twinefish verify --passphrase-file spaced data.twf",
        3,
        "hint: the passphrase given starts or ends with a space",
    );
    let old = test_data("second-release/outer-space.twf");
    sandbox.shell(&format!("cp {old:?} old.twf")).ok();
    sandbox.run("rekey --passphrase-file spaced --new-passphrase-file pw -q old.twf").ok();
    assert_eq!(sandbox.run("decrypt --passphrase-file pw -c old.twf").ok(), b"text\n");
}

#[test]
fn keygen_makes_private_working_secrets_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.shell("twinefish keygen -o a; twinefish keygen >b; twinefish keygen --words -o words; ln -s nowhere link").ok();
    assert_eq!(["a", "b", "words"].map(|name| sandbox.mode(name)), [0o600; 3]);
    assert!(sandbox.read("a").starts_with(b"# ") && sandbox.read("a") != sandbox.read("b"));
    let words = String::from_utf8(sandbox.read("words")).unwrap();
    let is_listed = |word| bip39::Language::English.find_word(word).is_some();
    assert_eq!(
        words.strip_suffix('\n').unwrap().split(' ').map(is_listed).collect::<Vec<_>>(),
        [true; 10]
    );
    assert_ne!(sandbox.run("keygen --words").text(), words);
    sandbox
        .shell(&format!(
            "twinefish -k a --passphrase-file words {CHEAP} <data | twinefish verify -k a"
        ))
        .ok();
    for existing in ["a", "link"] {
        sandbox.refuses(&format!("twinefish keygen -o {existing}"), 1, "never overwrites");
    }
    sandbox.shell("twinefish keygen >>pw").ok();
    assert_eq!(sandbox.mode("pw"), 0o600);
}
