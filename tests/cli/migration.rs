//! Runs the commands of `docs/migrating.md` on files that the other programs make.

use crate::support::{Outcome, Sandbox, skip};

/// gpg gets a home of its own, and starts no agent that would outlive the test.
const ENVIRONMENT: &str = r#"
    export HOME=$PWD GNUPGHOME=$(mktemp -d)
    trap 'rm -r "$GNUPGHOME"' EXIT
    printf '%s\n' quiet no-autostart no-symkey-cache 's2k-count 65536' > "$GNUPGHOME/gpg.conf"
"#;

const GPG: &str = "gpg --batch --passphrase-file old.pw -z 0 -c notes";
const WRONG_PASSPHRASE: &str = "echo 'another secret' > old.pw";

/// The first `sh` block after `heading`, without the sandbox's strict mode.
fn recipe(heading: &str) -> String {
    let page = include_str!("../../docs/migrating.md");
    let (_, rest) = page.split_once(&format!("# {heading}")).unwrap();
    let block = rest.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    format!("{ENVIRONMENT}\nset +euo pipefail\n{block}")
}

/// Has `new.key`, and what `make` made of `notes`, which is gone. `None` if a tool is missing.
fn prepared(tools: &[&str], make: &str) -> Option<Sandbox> {
    let sandbox = Sandbox::new();
    for tool in tools {
        if !sandbox.script(&format!("command -v {tool}")).output().unwrap().status.success() {
            skip(&format!("{tool} is not installed"));
            return None;
        }
    }
    sandbox.shell(&recipe("Moving from")).success();
    sandbox.write("old.pw", "the old secret\n");
    sandbox.write("notes", notes());
    sandbox.shell(&format!("{ENVIRONMENT}\n{make}\nrm -f notes")).success();
    Some(sandbox)
}

/// JSON that takes several chunks, even when it is compressed.
fn notes() -> Vec<u8> {
    let hashes = (0..5000_u32).map(|n| blake3::hash(&n.to_le_bytes()).to_string());
    serde_json::to_vec(&Vec::from_iter(hashes)).unwrap()
}

/// Checks that the recipe changes nothing if `original` is damaged or `spoil_secret` has run, and
/// that it otherwise makes a file from which `read_back` gets the notes.
fn check(sandbox: &Sandbox, heading: &str, original: &str, spoil_secret: &str, read_back: &str) {
    let (recipe, intact) = (recipe(heading), sandbox.read(original));
    let fails = || sandbox.unchanged_by(|| sandbox.shell(&recipe).failure());

    sandbox.flip(original, intact.len() / 2);
    fails();
    for len in [0, intact.len() / 32 * 16, intact.len() - 16] {
        sandbox.write(original, &intact[..len]);
        fails();
    }
    sandbox.write(original, &intact);
    sandbox.shell(&format!("mkdir right; cp old.* right; {spoil_secret}")).success();
    fails();

    sandbox.shell("cp right/* .").ok();
    sandbox.shell(&recipe).success();
    assert!(sandbox.shell(&format!("twinefish decrypt -k new.key -c {read_back}")).ok() == notes());
    assert!(sandbox.read(original) == intact);
    // The output exists now.
    fails();
}

#[test]
fn from_gpg() {
    let Some(sandbox) = prepared(&["gpg"], GPG) else { return };
    check(&sandbox, "gpg", "notes.gpg", WRONG_PASSPHRASE, "notes.twf");
}

#[test]
fn from_age() {
    let make = "age-keygen -o old.key; age -e -i old.key -o notes.age notes";
    let Some(sandbox) = prepared(&["age", "age-keygen"], make) else { return };
    check(&sandbox, "age", "notes.age", "age-keygen > old.key", "notes.twf");
}

#[test]
fn from_mcrypt() {
    let Some(sandbox) = prepared(&["mcrypt"], "mcrypt -f old.pw notes") else { return };
    check(&sandbox, "mcrypt", "notes.nc", WRONG_PASSPHRASE, "notes.twf");
}

#[test]
fn from_openssl_enc() {
    let make = "gzip < notes | openssl enc -aes-256-cbc -pbkdf2 -pass file:old.pw > notes.gz.enc";
    let Some(sandbox) = prepared(&["openssl", "gzip"], make) else { return };
    check(&sandbox, "openssl enc", "notes.gz.enc", WRONG_PASSPHRASE, "notes.gz.twf | gzip -d");
}

#[test]
fn from_libmcrypt() {
    // As PHP did it: the data is filled with zeros, and the program's own last block is cut off.
    let make = "truncate -s %16 notes
        mcrypt --bare -a twofish -m cbc -o asis -s 16 -f old.pw < notes | head -c -16 > notes.json.bin";
    let Some(sandbox) = prepared(&["mcrypt", "python3"], make) else { return };
    check(&sandbox, "libmcrypt", "notes.json.bin", WRONG_PASSPHRASE, "notes.json.twf");
}

#[test]
fn a_loop_goes_on_past_a_damaged_file_and_fails() {
    let make = format!("{GPG}; head -c -1 notes.gpg > cut.gpg; cp notes.gpg './-odd name.gpg'");
    let Some(sandbox) = prepared(&["gpg"], &make) else { return };
    sandbox.shell(&recipe("Many files")).says(1, "not moved: ./cut.gpg");
    assert!(!sandbox.has("cut.twf") && sandbox.has("cut.gpg"));
    for moved in ["notes.twf", "'./-odd name.twf'"] {
        assert!(sandbox.shell(&format!("twinefish decrypt -k new.key -c {moved}")).ok() == notes());
    }
}

#[test]
fn an_original_is_deleted_only_if_the_new_file_holds_the_same() {
    let Some(sandbox) = prepared(&["gpg"], GPG) else { return };
    let delete = recipe("Deleting an original");
    let fails = || sandbox.unchanged_by(|| sandbox.shell(&delete).failure());
    // With no new file and the wrong passphrase, both sides give the same: nothing.
    sandbox.shell(&format!("cp old.pw right; {WRONG_PASSPHRASE}")).ok();
    fails();
    sandbox.shell("mv right old.pw; twinefish encrypt -k new.key -o notes.twf data").ok();
    fails();
    sandbox.shell(&format!("rm notes.twf\n{}", recipe("gpg"))).success();
    sandbox.shell(&delete).success();
    assert!(!sandbox.has("notes.gpg") && sandbox.has("notes.twf"));
}
