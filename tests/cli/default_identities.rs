//! The identities that are tried when nothing names a secret. The sandbox has a home of its own.

use crate::protected_keys::{asking_about, with_locked_keys};
use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox};

const IDENTITY: &str = "~/.config/twinefish/identity";

/// With these three for its default identities.
fn with_defaults([identity, ed25519, rsa]: [&str; 3]) -> Sandbox {
    let sandbox = with_locked_keys();
    let setup = format!(
        "install -D {identity} {IDENTITY}; install -D {ed25519} ~/.ssh/id_ed25519; cp {rsa} ~/.ssh/id_rsa
        for to in age-x25519 age-pq ssh-ed25519 ssh-rsa; do twinefish -T $to.pub <data >$to.twf; done"
    );
    sandbox.shell(&setup).ok();
    sandbox
}

const CLEAR: [&str; 3] = ["age-x25519", "ssh-ed25519", "rsa.pem"];

#[test]
fn each_opens_its_files_unless_a_flag_or_a_variable_names_a_secret() {
    let sandbox = with_defaults(CLEAR);
    sandbox.run("verify age-x25519.twf ssh-ed25519.twf ssh-rsa.twf").ok();
    sandbox.refuses("twinefish verify age-pq.twf", 2, "none of your default");
    sandbox.refuses("twinefish verify -k key ssh-rsa.twf", 3, "wrong key");
    sandbox.refuses("twinefish verify -p ssh-rsa.twf", 2, "only an identity opens this file");
    sandbox.refuses("TWINEFISH_IDENTITY=age-pq twinefish verify ssh-rsa.twf", 3, "wrong key");

    sandbox.shell("install -D age-pq elsewhere/twinefish/identity").ok();
    sandbox.shell("XDG_CONFIG_HOME=$PWD/elsewhere twinefish verify age-pq.twf").ok();
    sandbox.refuses(
        "XDG_CONFIG_HOME=elsewhere twinefish verify age-pq.twf",
        2,
        "none of your default",
    );
}

#[test]
fn one_that_is_unusable_is_passed_over_and_can_be_restored() {
    let sandbox = with_defaults(["data", "ed25519.ppk", "ssh-rsa"]);
    sandbox.run("verify ssh-rsa.twf").ok();
    sandbox.shell("twinefish decrypt -f -o ~/.ssh/id_ed25519 ssh-rsa.twf").ok();
    sandbox.shell(&format!("rm {IDENTITY}; mkfifo {IDENTITY}; twinefish verify ssh-rsa.twf")).ok();
}

#[test]
fn a_protected_one_is_asked_about_only_if_it_may_fit() {
    let sandbox =
        with_defaults(["x25519.locked-twinefish", "ed25519.locked-aes256-cbc", "ssh-rsa"]);
    asking_about(&sandbox, &[], "twinefish verify ssh-rsa.twf").ok();
    asking_about(&sandbox, &["id_ed25519"], "twinefish verify ssh-ed25519.twf").ok();
    asking_about(&sandbox, &["identity"], "twinefish verify age-x25519.twf").ok();

    sandbox.run(&format!("encrypt -T age-pq.pub --passphrase-file pw {CHEAP} data")).ok();
    let mut session = Session::start(sandbox.command("verify data.twf"));
    session.answer("identity: ", "").answer("Passphrase for data.twf: ", PASSPHRASE).ends(0, "");

    let rekey = format!("twinefish rekey -q --new-passphrase-file pw {IDENTITY}");
    Session::start(sandbox.script(&rekey)).answer("identity: ", "open sesame").ends(0, "");
    sandbox.shell(&format!("twinefish verify --passphrase-file pw {IDENTITY}")).ok();
}

#[test]
fn they_are_never_encrypted_to_shown_by_inspect_or_destroyed() {
    let sandbox = with_defaults(CLEAR);
    for command in ["encrypt data", "pack plugins", "edit new.twf"] {
        sandbox.refuses(&format!("VISUAL=false twinefish {command}"), 2, "no terminal");
    }
    sandbox.shell("VISUAL='echo hi >' twinefish edit -T age-pq.pub new.twf").success();
    sandbox.refuses("twinefish verify new.twf", 2, "none of your default");

    assert!(!sandbox.run("inspect --json ssh-rsa.twf").text().contains("authenticated"));
    sandbox.refuses("twinefish inspect --signer ssh-rsa.pub ssh-rsa.twf", 2, "only an identity");
    for path in [IDENTITY, "~/.ssh/id_rsa"] {
        sandbox.refuses(
            &format!("twinefish decrypt -f -o {path} ssh-rsa.twf"),
            1,
            "key file in use",
        );
    }
}

#[test]
fn the_passphrase_is_asked_for_only_to_carry_its_slot() {
    let sandbox = with_defaults(CLEAR);
    let to_all = "-T ssh-rsa.pub -T ssh-ed25519.pub --passphrase-file pw";
    sandbox.run(&format!("encrypt {to_all} {CHEAP} data")).ok();
    let revoke = "revoke --old-to-file ssh-ed25519.pub data.twf";
    sandbox.refuses(&format!("twinefish {revoke}"), 2, "no terminal");
    Session::start(sandbox.command(revoke))
        .answer("Passphrase for data.twf: ", PASSPHRASE)
        .ends(0, "");
    sandbox.run("verify --passphrase-file pw data.twf").ok();

    assert!(sandbox.run("git diff-driver data.twf").text().contains("access: a passphrase"));
    sandbox.run("grant --new-to-file age-x25519.pub data.twf").ok();
    sandbox.run("revoke --old-passphrase data.twf").says(0, "can still be opened by");
}

#[test]
fn a_backup_under_a_passphrase_can_replace_one() {
    let sandbox = with_defaults(CLEAR);
    sandbox.run(&format!("encrypt --passphrase-file pw {CHEAP} ssh-rsa -o backup")).ok();
    let mut session =
        Session::start(sandbox.script("twinefish decrypt -f -o ~/.ssh/id_rsa backup"));
    session.answer("Passphrase for backup", PASSPHRASE).ends(0, "");
    sandbox.shell("cmp ssh-rsa ~/.ssh/id_rsa").ok();
}

#[test]
fn a_plugin_that_is_missing_is_passed_over_where_it_is_not_needed() {
    let sandbox = with_defaults(CLEAR);
    sandbox.shell(&format!("cat plugin age-x25519 | tee both >{IDENTITY}")).ok();
    sandbox.refuses("twinefish verify age-pq.twf", 2, "none of your default");
    sandbox.run("encrypt -T age-x25519.pub -T age-pq.pub -q --hide-recipients data").ok();
    assert!(sandbox.run("inspect -i both data.twf").text().contains("opens with both"));
}

#[test]
fn the_key_that_a_variable_names_is_not_encrypted_to_itself() {
    let sandbox = with_defaults(CLEAR);
    for (variable, key) in [("TWINEFISH_IDENTITY", "age-pq"), ("TWINEFISH_KEY_FILE", "key")] {
        let script = format!("{variable}={key} twinefish encrypt -a -o my.key {key}");
        sandbox.refuses(&script, 1, "it would be encrypted to itself");
    }
}
