//! Keys under a passphrase, and `SSH_ASKPASS`.

use assert_cmd::assert::Assert;

use crate::public_keys::with_keys;
use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, Sandbox, is_emulated, skip, test_data};

/// Also with `tests/data/private-keys`, their passphrase in `sesame`, and `ask`, which gives that
/// and notes each question.
pub fn with_locked_keys() -> Sandbox {
    let sandbox = with_keys();
    sandbox.write("sesame", "open sesame\n");
    let top = sandbox.path("");
    sandbox.write("ask", format!("#!/bin/sh\ncd {top:?}; echo \"$1\" >>asked; cat sesame\n"));
    let lock = format!("twinefish encrypt -a --passphrase-file sesame {CHEAP}");
    let keys = test_data("private-keys");
    let setup = format!(
        "cp {keys:?}/* .; chmod +x ask; {lock} -o key.locked key; {lock} -o ssh.locked ssh-ed25519"
    );
    sandbox.shell(&setup).ok();
    sandbox
}

/// Runs `script` with `SSH_ASKPASS`, and checks that it asks about these keys, in order.
#[track_caller]
pub fn asking_about(sandbox: &Sandbox, keys: &[&str], script: &str) -> Assert {
    let run = sandbox.shell(&format!(": >asked; export SSH_ASKPASS=$PWD/ask; {script}"));
    let asked = String::from_utf8(sandbox.read("asked")).unwrap();
    let asked =
        asked.lines().map(|line| line.rsplit([' ', '/']).nth(1).unwrap().trim_end_matches(':'));
    assert_eq!(Vec::from_iter(asked), keys, "{script}\n{run}");
    run
}

#[test]
fn keygen_writes_a_private_armored_file_whose_passphrase_rekey_changes() {
    let sandbox = with_locked_keys();
    for (kind, flag) in [("", "-k"), ("--pair", "-i")] {
        let make = format!(
            "rm -f new; twinefish keygen {kind} --protect --passphrase-file pw {CHEAP} -o new"
        );
        sandbox.shell(&make).ok();
        assert!(
            sandbox.read("new").starts_with(b"-----BEGIN TWINEFISH")
                && sandbox.mode("new") == 0o600
        );
        let round_trip = format!(
            "twinefish encrypt -f {flag} new data; twinefish decrypt -c {flag} new data.twf"
        );
        asking_about(&sandbox, &["new"; 3], &round_trip).says(3, "new: wrong passphrase");
        sandbox.run("rekey -q --passphrase-file pw --new-passphrase-file sesame new").ok();
        assert!(asking_about(&sandbox, &["new"; 2], &round_trip).ok() == Sandbox::data());
    }
    assert!(
        asking_about(&sandbox, &["new"], "twinefish keygen --public new")
            .text()
            .starts_with("age1pq1")
    );
    sandbox.refuses("twinefish keygen --protect -o other", 2, "no terminal");
    for flags in ["--passphrase-file pw", "-p", "--kdf-passes 9", "--protect --words"] {
        sandbox.refuses(&format!("twinefish keygen {flags} -o other"), 2, "--protect");
    }
}

#[test]
fn every_form_is_asked_about_once_a_run_and_only_if_nothing_else_opens_the_file() {
    let sandbox = with_locked_keys();
    let to_all = "-k key -T age-x25519.pub -T ssh-ed25519.pub -T ssh-rsa.pub --passphrase-file pw";
    sandbox.shell(&format!("twinefish encrypt {to_all} {CHEAP} -o a data; cp a b")).ok();
    for (flag, name) in [
        ("-k", "key.locked"),
        ("-i", "ssh.locked"),
        ("-i", "x25519.locked-twinefish"),
        ("-i", "x25519.locked-age"),
        ("-i", "x25519.locked-age-armor"),
        ("-i", "ed25519.locked-putty"),
        ("-i", "rsa.locked-putty"),
    ] {
        let verify = format!("twinefish verify a b {flag} {name}");
        asking_about(&sandbox, &[name], &verify).ok();
        for other in ["-k key", "-i ssh-rsa", "--passphrase-file pw"] {
            asking_about(&sandbox, &[], &format!("{verify} {other}")).ok();
        }
        sandbox.refuses(
            &verify,
            2,
            &format!("{name}: no terminal to ask for the key's passphrase"),
        );
    }
    asking_about(&sandbox, &["$K"], "K=$(cat key.locked) twinefish verify --key-env K a").ok();
}

#[test]
fn a_key_that_cannot_fit_is_not_asked_about_and_one_that_fails_leaves_the_rest_their_turn() {
    let sandbox = with_locked_keys();
    sandbox.run("encrypt -T age-x25519.pub data").ok();
    let unfit = "twinefish verify data.twf -k key.locked -i ssh-locked -i rsa.locked-pem";
    asking_about(&sandbox, &[], unfit).says(3, "none of your keys is this file's recipient");
    sandbox.run(&format!("keygen --pair --protect --passphrase-file pw {CHEAP} -o other")).ok();
    let asked = ["other", "other", "other", "ssh.locked", "x25519.locked-age"];
    asking_about(
        &sandbox,
        &asked,
        "twinefish verify data.twf -i other -i ssh.locked -i x25519.locked-age",
    )
    .success();
}

#[test]
fn one_key_that_opens_and_signs_is_asked_about_once() {
    let sandbox = with_locked_keys();
    for name in ["ssh.locked", "ed25519.locked-aes256-gcm"] {
        let both = format!("-i {name} --sign {name}");
        asking_about(&sandbox, &[name], &format!("twinefish encrypt -f --drop-slots {both} data"))
            .ok();
        let grant = format!("twinefish grant {both} --new-to-file ssh-rsa.pub data.twf");
        asking_about(&sandbox, &[name], &grant).ok();
        sandbox.run("verify -i ssh-rsa --signer ssh-ed25519.pub data.twf").ok();
        let resign = format!(
            "twinefish revoke -i ssh-rsa --sign {name} --old-to-file ssh-ed25519.pub data.twf"
        );
        sandbox.refuses(&resign, 2, "no terminal");
        let wrong = format!("SSH_ASKPASS=echo {resign}");
        sandbox.refuses(&wrong, 3, "wrong passphrase");
    }
}

#[test]
fn access_is_given_carried_and_taken_away_by_a_protected_key() {
    let sandbox = with_locked_keys();
    let (key, run) = (["key.locked"], |asked: &[&str], args| {
        asking_about(&sandbox, asked, &format!("twinefish {args} data.twf"))
    });
    sandbox.run("encrypt -T ssh-rsa.pub -T age-x25519.pub data").ok();
    run(&key, "grant -i ssh-rsa --new-key-file key.locked").ok();
    run(&key, "revoke -i ssh-rsa -k key.locked --old-to-file age-x25519.pub")
        .says(0, "the key in key.locked");
    run(&[], "verify -k key").ok();
    run(&key, "revoke -k key.locked --old-key-file key.locked").success();
    run(&[], "verify -k key").code(3);
    let raw = "twinefish raw encrypt --cipher twofish --mode ecb --key-format hex --key-file";
    let by_both = format!("{raw} key.locked <pw >one; {raw} key <pw | cmp - one");
    asking_about(&sandbox, &key, &by_both).success();
}

#[test]
fn git_takes_a_protected_key_and_setup_asks_nothing() {
    if is_emulated() {
        return skip("git would start the program without its emulator");
    }
    let sandbox = with_locked_keys();
    let setup = "git init -q repo; cd repo; twinefish git setup -k ../key.locked";
    asking_about(&sandbox, &[], setup).ok();
    let diff =
        "cd repo; echo hello | twinefish -k ../key >a.twf; git add .; git diff --cached a.twf";
    assert!(asking_about(&sandbox, &["key.locked"], diff).text().contains("+hello"));
}

#[test]
fn the_terminal_asks_unless_ssh_askpass_require_says_otherwise() {
    let sandbox = with_locked_keys();
    sandbox.run("encrypt -k key data").ok();
    let verify = |rule| {
        format!(
            "SSH_ASKPASS=./ask SSH_ASKPASS_REQUIRE={rule} twinefish verify -k key.locked data.twf"
        )
    };
    let prompt = "Passphrase for key.locked: ";
    let mut session = Session::start(sandbox.script(&verify("")));
    session.answer(prompt, "a slip").answer(prompt, "open sesame").ends(0, "wrong passphrase");
    Session::start(sandbox.script(&verify("never")))
        .answer(prompt, "")
        .ends(3, "no passphrase was given");
    sandbox.refuses(&verify("never"), 2, "no terminal");
    for rule in ["prefer", "force"] {
        let shown = Session::start(sandbox.script(&verify(rule))).ends(0, "");
        assert!(!shown.contains(prompt), "{shown}");
    }
    for (program, cause) in
        [("false", "gave no passphrase"), ("./missing", "cannot be run"), ("yes", "gave no")]
    {
        sandbox.refuses(&verify("").replace("./ask", program), 2, cause);
    }
}

#[test]
fn a_bad_key_file_is_named_and_refused_before_any_question() {
    let sandbox = with_locked_keys();
    let make = format!(
        "twinefish encrypt -k key --passphrase-file pw {CHEAP} -o huge data; twinefish encrypt -k key -o keyed key
        head -c 100 key.locked >cut; head -c 60 x25519.locked-age >cut.age; cp {:?} costly; cp {:?} age",
        test_data("format-v1/bad-too-costly.twf"),
        test_data("foreign/age.bin"),
    );
    sandbox.shell(&make).ok();
    for (name, status, cause) in [
        ("huge", 1, "larger than 64 KiB"),
        ("keyed", 1, "encrypted, but not with a passphrase"),
        ("cut", 1, "the END marker is missing"),
        ("cut.age", 1, "cut short"),
        ("age", 1, "to a public key, not with a passphrase"),
        ("costly", 5, "--no-kdf-limit"),
    ] {
        let run = asking_about(&sandbox, &[], &format!("twinefish verify -i {name} keyed"));
        run.stderr(predicates::str::starts_with(format!("error: {name}: "))).says(status, cause);
    }
    let mixed_up = "twinefish verify -k ssh.locked keyed";
    asking_about(&sandbox, &["ssh.locked"], mixed_up).says(1, "use it with --identity");
}

#[test]
fn the_remedy_for_encrypted_pkcs8_asks_in_turn_and_gives_a_key_that_works() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("openssl genpkey -quiet -algorithm ed25519 -aes256 -pass pass:old-one -out FILE")
        .ok();
    let said = sandbox.command("keygen --public FILE").output().unwrap().stderr;
    let remedy = String::from_utf8(said).unwrap().split('`').nth(1).unwrap().to_owned();
    let remedy = remedy.replace("-o NEW", &format!("-o NEW {CHEAP}"));
    let mut session = Session::start(sandbox.script(&remedy));
    session
        .answer("Enter pass phrase", "old-one")
        .answer("Passphrase: ", "new")
        .answer("Confirm", "new")
        .ends(0, "");
    Session::start(sandbox.command("keygen --public NEW"))
        .answer("Passphrase for NEW", "new")
        .ends(0, "ssh-ed25519 ");
}

#[test]
fn an_rsa_key_with_three_primes_is_named_as_such() {
    let script = "openssl genpkey -quiet -algorithm rsa -pkeyopt rsa_keygen_primes:3 -out three";
    let sandbox = Sandbox::new();
    sandbox.shell(script).ok();
    sandbox.refuses("twinefish keygen --public three", 1, "more than two primes");
}

#[test]
fn a_hidden_slot_stays_with_its_holder_beside_a_plugin_that_is_missing() {
    let sandbox = with_locked_keys();
    let script = format!(
        "twinefish encrypt -a --passphrase-file pw {CHEAP} -o mine age-x25519
         twinefish encrypt -q -k key -T age-x25519.pub -T ssh-rsa.pub --hide-recipients data
         printf '#!/bin/sh\ncat pw\n' >ask; chmod +x ask
         SSH_ASKPASS=./ask twinefish revoke -i plugin -i ssh-rsa -i mine --old-key-file key data.twf"
    );
    sandbox.shell(&script).success();
    sandbox.shell("for who in age-x25519 ssh-rsa; do twinefish verify -i $who data.twf; done").ok();
}
