//! Recipients, with keys from the real `age-keygen` and `ssh-keygen`, and a plugin of our own.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox, pattern, skip, test_data};

pub const RECEIVING: [&str; 4] = ["age-x25519", "age-pq", "ssh-ed25519", "ssh-rsa"];
pub const WITH_PLUGIN: &str = "PATH=$PATH:$PWD/plugins;";

/// With the keys of `tests/data/keys`.
pub fn with_keys() -> Sandbox {
    let sandbox = Sandbox::new();
    let keys = test_data("keys");
    let copy =
        format!("cp {keys:?}/* .; chmod 600 ssh-*; mkdir plugins; install age-plugin-toy plugins");
    sandbox.shell(&copy).ok();
    sandbox
}

pub fn has(program: &str) -> bool {
    let is_there = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| folder.join(program).exists());
    if !is_there {
        skip(&format!("{program} is not installed"));
    }
    is_there
}

pub fn inspected(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_slice(&sandbox.run(&format!("inspect --json {args}")).ok()).unwrap()
}

pub fn line_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap().trim().into()
}

#[test]
fn every_kind_of_secret_shares_a_file_and_a_key_given_twice_makes_one_slot() {
    let sandbox = with_keys();
    let encrypt = "cat age-x25519.pub ssh-rsa.pub >list
        twinefish encrypt -k key -T list -t \"$(cat age-pq.pub)\" -i ssh-ed25519 -i ssh-rsa data";
    let warnings = sandbox.shell(encrypt).success().get_output().stderr.clone();
    let warnings = String::from_utf8(warnings).unwrap();
    assert!(warnings.contains("the file will not be post-quantum"), "{warnings}");
    for name in RECEIVING {
        assert!(sandbox.run(&format!("decrypt -i {name} -c data.twf")).ok() == Sandbox::data());
        sandbox
            .shell(&format!("ID=$(cat {name}) twinefish verify --identity-env ID data.twf"))
            .ok();
    }
    let recipient = |kind| json!({ "kind": "recipient", "type": kind });
    let mut slots = ["mlkem768x25519", "X25519", "ssh-rsa", "ssh-ed25519"].map(recipient).to_vec();
    slots.insert(0, json!({ "kind": "key" }));
    let plain = inspected(&sandbox, "data.twf");
    assert_eq!((&plain["slots"], plain.get("authenticated")), (&json!(slots), None));

    let seen = inspected(&sandbox, "-k key -i ssh-rsa data.twf");
    assert_eq!(seen["authenticated"], true);
    let field = |name| {
        Value::from_iter(seen["slots"].as_array().unwrap().iter().map(|slot| slot[name].clone()))
    };
    assert_eq!(field("opens_with"), json!(["key", null, null, "ssh-rsa", null]));
    assert_eq!(field("recipient")[4], line_of(&sandbox, "ssh-ed25519.pub"));
    sandbox.refuses("twinefish verify -i ssh-locked data.twf", 3, "wrong key");
}

#[test]
fn a_host_with_only_a_public_key_can_remove_its_input_and_cannot_read_its_output() {
    let sandbox = with_keys();
    sandbox.run("encrypt -T age-pq.pub --hide-recipients --remove data").ok();
    assert!(!sandbox.has("data"));
    sandbox.refuses("twinefish decrypt data.twf", 2, "give one with --identity");
    assert_eq!(inspected(&sandbox, "-i age-pq data.twf")["slots"][0].get("recipient"), None);
    sandbox.shell("TWINEFISH_IDENTITY=age-pq twinefish decrypt data.twf").ok();
    assert!(sandbox.read("data") == Sandbox::data());
}

#[test]
fn a_list_of_public_keys_is_backed_up_with_its_folder() {
    let sandbox = with_keys();
    sandbox
        .shell("mkdir home; cp ssh-rsa.pub home; twinefish encrypt -T home/ssh-rsa.pub -r home")
        .ok();
    assert!(sandbox.has("home/ssh-rsa.pub.twf"));
}

#[test]
fn the_defaults_stand_in_only_without_a_flag_and_the_filter_takes_both_directions() {
    let sandbox = with_keys();
    let both = "twinefish -T ssh-rsa.pub -i age-x25519 --sign ssh-ed25519 --signer ssh-ed25519.pub";
    assert!(sandbox.shell(&format!("{both} <data | {both} -d")).ok() == Sandbox::data());
    sandbox.shell("export TWINEFISH_KEY_FILE=key; twinefish -e <data >a; twinefish -T age-pq.pub <data >b").ok();
    assert!(sandbox.decrypted("a") == Sandbox::data());
    sandbox.refuses("twinefish verify -k key b", 3, "open this file with --identity");
}

#[test]
fn a_wrong_identity_is_told_how_many_recipients_the_file_has() {
    let sandbox = with_keys();
    sandbox.run("encrypt -T age-x25519.pub -T ssh-rsa.pub -T ssh-ed25519.pub data").ok();
    let message = "none of your keys is among this file's 3 recipients";
    sandbox.refuses("twinefish verify -i age-pq data.twf", 3, message);
}

#[test]
fn a_wrong_kind_of_key_is_refused_by_name_and_a_private_one_is_never_printed() {
    let sandbox = with_keys();
    let secrets = ["age-x25519", "ssh-ed25519"]
        .map(|name| line_of(&sandbox, name).lines().nth(2).unwrap().to_owned());
    for (flags, message) in [
        ("-T age-x25519", "line 3: it is a private key, and a public one is needed"),
        ("-t \"$(cat ssh-ed25519)\"", "it is a private key"),
        ("-t \"$(tail -1 age-x25519)\"", "it is a private key"),
        ("-i \"$(tail -1 age-x25519)\"", "not shown"),
        ("-i ssh-rsa.pub", "it is a public key, and a private one is needed"),
        ("-k age-x25519", "use it with --identity"),
        ("-k age-x25519.pub", "give it with --to-file"),
        ("--passphrase-file age-x25519.pub", "the passphrase is a public key"),
        ("--passphrase-file ssh-rsa.pub", "the passphrase is a public key"),
        ("-t \"$(sed s/age1/age1q/ age-x25519.pub)\"", "mistyped"),
        ("-t ssh-rsa.pub", "use --to-file"),
        ("-T ssh-ecdsa.pub", "no key in it can be a recipient"),
        ("-T plugin.pub", "age-plugin-toy is not on the PATH"),
        ("-k key --sign age-x25519", "only an SSH key can sign\nhint: `ssh-keygen"),
        ("-T ssh-ed25519", "hint: `twinefish keygen --public FILE`"),
        ("-i key", "it is a key file, as --key-file takes"),
        ("-t ssh-dss AAAA", "put it in quotes"),
        ("-T <(echo)", "it has no public keys"),
    ] {
        let run =
            sandbox.unchanged_by(|| sandbox.shell(&format!("twinefish encrypt {flags} data")));
        let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert!(!secrets.iter().any(|secret| said.contains(secret)), "{flags}");
        run.says(1, message);
    }
}

#[test]
fn the_way_that_age_names_a_recipient_encrypts_nothing() {
    for command in ["encrypt", "encrypt -o out", "encrypt -c", "rekey --new-key-file key", "grant"]
    {
        let script = format!("twinefish {command} -k key -r $(cat age-x25519.pub) data");
        with_keys().refuses(&script, 2, "to encrypt to a public key, use -t");
    }
}

#[test]
fn a_hint_names_the_flag_of_the_command_that_was_run() {
    let sandbox = with_keys();
    sandbox.run("encrypt -k key --passphrase-file pw --kdf-memory 32K data").ok();
    for (args, hint) in [
        ("grant -k key --new-to ssh-rsa.pub", "use --new-to-file"),
        ("rekey -k key --new-key-file ssh-rsa.pub", "that is --new-to-file"),
        ("rekey -k key --new-key-file key", "afterwards with --new-passphrase"),
        ("revoke -k key --old-to ssh-rsa.pub", "use --old-to-file"),
        ("revoke -k key --old-key-file key", "also give the passphrase, as with -p"),
        ("revoke --passphrase-file pw --old-passphrase", "also give that key with -k"),
    ] {
        sandbox.refuses(&format!("twinefish {args} data.twf"), 1, hint);
    }
    sandbox.run("encrypt --hide-recipients -T ssh-rsa.pub -i ssh-ed25519 -o hidden.twf data").ok();
    let script = "twinefish revoke -i ssh-ed25519 --old-to-file ssh-rsa.pub hidden.twf";
    sandbox.refuses(script, 1, "ends the access of every hidden recipient");
}

#[test]
fn a_secret_in_the_place_of_a_name_is_not_printed() {
    let sandbox = with_keys();
    let (hex, base64) = (line_of(&sandbox, "key"), "plugins/CAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGx8=");
    for (flag, name) in [
        ("--key-file", &hex[..]),
        ("--key-file", base64),
        ("--key-env", &hex.to_uppercase()),
        ("--passphrase-file", "hunter"),
        ("--passphrase-env", "correct horse"),
        ("--passphrase-env", "HUNTER_2"),
        ("-fp", "hunter2"),
        ("-p", "hunter2"),
        ("--passphrase", "hunter2"),
    ] {
        let run = sandbox.shell(&format!("twinefish encrypt {flag} '{name}' data")).code(1);
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(flag) && !said.contains(name), "{said}");
    }
    for flag in ["--passphrase=hunter2", "--passphrase-fd hunter2"] {
        let run = sandbox.run(&format!("encrypt {flag} data")).code(2);
        assert!(!String::from_utf8_lossy(&run.get_output().stderr).contains("hunter2"));
    }
    sandbox.refuses("twinefish encrypt -T bbo.pub data", 1, "bbo.pub: No such file");
    let squeezed = "K=$(twinefish keygen | xargs) twinefish encrypt --key-env K data";
    sandbox.refuses(squeezed, 1, "the key is inside a comment");
    sandbox.shell("K=$(twinefish keygen --bare); ((${#K} == 64)); K=$K twinefish encrypt --key-env K data").ok();
}

#[test]
fn pairs_from_keygen_work_here_and_in_age() {
    let sandbox = Sandbox::new();
    for (flag, start) in [("--pair", "age1pq1"), ("--pair=x25519", "age1")] {
        let make = format!(
            "rm -f id; twinefish keygen {flag} -o id; twinefish keygen --public id >id.pub"
        );
        sandbox.shell(&make).ok();
        assert!(line_of(&sandbox, "id.pub").starts_with(start) && sandbox.mode("id") == 0o600);
        assert!(
            sandbox.shell("twinefish -T id.pub <data | twinefish -d -i id").ok() == Sandbox::data()
        );
    }
    if has("age") {
        assert!(sandbox.shell("age -R id.pub <data | age -d -i id").ok() == Sandbox::data());
    }
}

#[test]
fn a_second_implementations_files_give_their_status_and_their_bytes() {
    let (sandbox, corpus) = (Sandbox::new(), test_data("public-keys"));
    for row in fs::read_to_string(corpus.join("manifest.tsv")).unwrap().lines().skip(1) {
        let [file, status, released, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let signer = if file.starts_with("signed") { "--signer signer.pub" } else { "" };
        let run = |command: &str| {
            sandbox.shell(&format!("cd {corpus:?}; twinefish {command} -i identity {file}"))
        };
        let status = status.parse().unwrap();
        assert!(
            run(&format!("decrypt -c {signer}")).says(status, "")
                == pattern(released.parse().unwrap()),
            "{row}"
        );
        run("verify").says(if status == 6 { 0 } else { status }, "");
    }
}

#[test]
fn the_frozen_files_for_every_type_of_key_open_whole() {
    let sandbox = with_keys();
    let decrypt = |flags: &str, name: &str| {
        let file = test_data("recipients").join(name);
        sandbox.shell(&format!("{WITH_PLUGIN} twinefish decrypt -c {flags} {file:?}")).ok()
    };
    for name in RECEIVING.into_iter().chain(["plugin"]) {
        assert_eq!(decrypt(&format!("-i {name}"), &format!("to-{name}.twf")), pattern(100));
    }
    for name in ["ssh-ed25519", "ssh-rsa", "ssh-ecdsa"] {
        assert_eq!(
            decrypt(&format!("-k key --signer {name}.pub"), &format!("by-{name}.twf")),
            pattern(100)
        );
    }
}

#[test]
fn a_key_that_cannot_receive_is_passed_over_only_if_its_owner_has_another() {
    let sandbox = with_keys();
    let lists =
        "cat ssh-{rsa,ecdsa}.pub >team; cut -d' ' -f1,2 team >page; sed 's/$/ bob/' page >bob
        (echo '# Ann'; head -n 1 page; echo '# Bob'; tail -n 1 page) >headed
        cat age-x25519.pub page >mixed; twinefish encrypt -k key -o old data";
    sandbox.shell(lists).ok();
    for (list, line) in [("team", 2), ("headed", 4), ("mixed", 3)] {
        let message = format!(
            "{list}: someone on this list would be unable to open the file: line {line}: cannot encrypt to ecdsa"
        );
        sandbox.refuses(&format!("twinefish encrypt -T {list} data"), 1, &message);
        sandbox.refuses(&format!("twinefish grant -k key --new-to-file {list} old"), 1, &message);
    }
    for list in ["page", "bob"] {
        sandbox
            .run(&format!("encrypt -f -T {list} data"))
            .says(0, "line 2: cannot encrypt to ecdsa");
        sandbox.run("verify -i ssh-rsa data.twf").ok();
    }
}

#[test]
fn two_keys_on_one_line_are_refused() {
    let sandbox = with_keys();
    sandbox.run("encrypt -T ssh-rsa.pub -T ssh-ed25519.pub -T age-x25519.pub -o old data").ok();
    for script in [
        r#"twinefish encrypt -t "$(cat age-x25519.pub) $(cat age-pq.pub)" data"#,
        r#"twinefish encrypt -t "$(cat age-x25519.pub) # was $(cat ssh-rsa.pub)" data"#,
        r#"twinefish encrypt -T <(printf %s "$(cat ssh-rsa.pub)"; cat ssh-ed25519.pub) data"#,
        r#"twinefish encrypt -T <(printf %s "$(cat ssh-rsa.pub)"; cat age-x25519.pub) data"#,
        r#"twinefish revoke -i ssh-rsa --old-to "$(xargs <age-x25519.pub) $(cat ssh-ed25519.pub)" old"#,
        r#"twinefish verify -i ssh-rsa --signer <(cat ssh-rsa.pub ssh-ed25519.pub | xargs) old"#,
        r#"twinefish verify -i <(grep -hv '^#' age-pq age-x25519 | xargs) old"#,
    ] {
        sandbox.refuses(script, 1, "the line has more than one key");
    }
    let quoted = r#"echo "command=\"echo $(cat ssh-rsa.pub)\" $(cat ssh-ed25519.pub)" >authorized_keys
        twinefish encrypt -T authorized_keys data; twinefish verify -i ssh-ed25519 data.twf"#;
    sandbox.shell(quoted).ok();
}

#[test]
fn a_key_that_any_list_marks_as_revoked_is_never_used() {
    let sandbox = with_keys();
    let setup = r#"echo "@revoked * $(cat ssh-ed25519.pub)" >revoked; cat ssh-{ed25519,rsa}.pub >team
        twinefish encrypt -T team --sign ssh-ed25519 -o old data"#;
    sandbox.shell(setup).ok();
    sandbox.refuses(
        "twinefish encrypt -T team -T revoked -i ssh-ed25519 data",
        1,
        "its key is marked",
    );
    sandbox.refuses(
        "twinefish encrypt -t \"ann $(cut -c-8,11- revoked)\" data",
        1,
        "the first word",
    );
    sandbox.run("encrypt -T team -T revoked data").says(0, "is marked as revoked; skipped");
    sandbox.refuses("twinefish verify -i ssh-ed25519 data.twf", 3, "wrong key");
    sandbox.refuses(
        "twinefish verify -i ssh-rsa --signer team --signer revoked old",
        6,
        "not trusted",
    );
    for command in ["encrypt -o new data", "edit -i ssh-rsa old"] {
        let script = format!("twinefish {command} -T ssh-ed25519.pub -T revoked");
        sandbox.refuses(&script, 1, "every public key that is given is marked as revoked");
    }
    sandbox.run("revoke -i ssh-rsa --drop-signature --old-to-file revoked old").success();
    sandbox.refuses("twinefish verify -i ssh-ed25519 old", 3, "wrong key");
}
