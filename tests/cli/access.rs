//! `grant`, `revoke`, and what they and `rekey` carry over.

use std::os::unix::fs::MetadataExt;

use crate::public_keys::{WITH_PLUGIN, inspected, with_keys};
use crate::support::{CHEAP, HEADER, Outcome, Sandbox};

/// Which of these secrets' flags open `file`.
fn opened_by<const N: usize>(sandbox: &Sandbox, file: &str, secrets: [&str; N]) -> [bool; N] {
    secrets.map(|secret| {
        sandbox.command(&format!("verify {secret} {file}")).output().unwrap().status.success()
    })
}

const TEAM: [&str; 4] = ["-i age-x25519", "-i ssh-ed25519", "-i ssh-rsa", "-k key"];

#[test]
fn one_persons_access_to_a_folder_changes_and_nobody_elses() {
    let sandbox = with_keys();
    let make = "mkdir -p team/sub; twinefish -i age-x25519 -T ssh-rsa.pub -a <data >team/a.twf
        twinefish -i age-x25519 --cipher twine --mode cbc <data >team/sub/b.twf";
    sandbox.shell(make).ok();
    let before = sandbox.read("team/sub/b.twf");
    let grant = "twinefish grant -i age-x25519 --new-to-file ssh-ed25519.pub -r team";
    sandbox.shell(grant).ok();
    assert!(sandbox.read("team/sub/b.twf").ends_with(&before[before.len() - Sandbox::DATA_LEN..]));
    assert_eq!(opened_by(&sandbox, "team/a.twf", TEAM), [true, true, true, false]);
    assert_eq!(opened_by(&sandbox, "team/sub/b.twf", TEAM), [true, true, false, false]);
    sandbox.unchanged_by(|| sandbox.shell(grant)).ok();
    assert_eq!(
        sandbox.run("inspect -i age-x25519 -r team").text().matches("ed25519-test").count(),
        2
    );

    let untouched = sandbox.stat("team/sub/b.twf").ino();
    let revoke = "twinefish revoke -i ssh-ed25519 --old-to rsa-test -r team";
    sandbox.shell(revoke).says(0, "team/a.twf: remains open to age1");
    assert_eq!(opened_by(&sandbox, "team/a.twf", TEAM), [true, true, false, false]);
    assert_eq!(inspected(&sandbox, "team/a.twf")["armored"], true);
    assert_eq!(sandbox.stat("team/sub/b.twf").ino(), untouched);
    sandbox.refuses(revoke, 1, "nothing was revoked");

    sandbox.run("revoke -i ssh-ed25519 --old-to-file age-x25519.pub -r team").success();
    assert!(
        !sandbox.read("team/sub/b.twf").ends_with(&before[before.len() - 32..]),
        "the file key is fresh"
    );
    assert_eq!(inspected(&sandbox, "team/sub/b.twf")["cipher"], "twine-128");
    sandbox.refuses(
        "twinefish revoke -i ssh-ed25519 --old-to ed25519-test -r team",
        1,
        "its last slot",
    );
}

#[test]
fn a_slot_that_cannot_be_carried_is_named_and_dropped_only_on_request() {
    let sandbox = with_keys();
    sandbox
        .run(&format!(
            "encrypt -k key --passphrase-file pw {CHEAP} -i age-x25519 -T ssh-rsa.pub data"
        ))
        .ok();
    let revoke = "twinefish revoke -i age-x25519 --old-to rsa-test data.twf";
    sandbox.refuses(revoke, 1, "slot 1 (a passphrase) cannot be carried over");
    sandbox.refuses(&format!("{revoke} --passphrase-file pw"), 1, "slot 2 (a key) cannot be");
    sandbox
        .shell(&format!("{revoke} --passphrase-file pw --drop-slots"))
        .says(0, "a passphrase, age1");
    assert_eq!(opened_by(&sandbox, "data.twf", TEAM), [true, false, false, false]);
    assert_eq!(inspected(&sandbox, "--passphrase-file pw data.twf")["slots"][0]["memory_kib"], 32);

    sandbox.run("grant -i age-x25519 --new-key-file key --new-to-file ssh-rsa.pub --hide-recipients data.twf").ok();
    let revoke =
        "twinefish revoke -k key -i age-x25519 --old-passphrase --old-to rsa-test data.twf";
    sandbox.refuses(
        revoke,
        1,
        "slot 4 (a hidden recipient) cannot be carried over: it may be the one",
    );
    sandbox.shell(&format!("{revoke} --drop-slots --old-key-file key")).success();
    assert_eq!(inspected(&sandbox, "data.twf")["slots"].as_array().unwrap().len(), 1);
}

#[test]
fn a_planted_file_wins_no_recipient_no_key_and_no_run_of_a_plugin() {
    let sandbox = with_keys();
    let plant = "twinefish encrypt -T age-x25519.pub -T ssh-rsa.pub -T ssh-ed25519.pub -T plugin.pub data; rm toy.log";
    sandbox.shell(&format!("{WITH_PLUGIN} {plant}")).ok();
    let revoke = format!("{WITH_PLUGIN} twinefish revoke -i age-x25519 --old-to rsa-test data.twf");
    sandbox.refuses(&revoke, 1, "its plugin is run only for a key that --to-file allows");
    sandbox.refuses(
        &format!("{revoke} -T age-x25519.pub -T plugin.pub"),
        1,
        "ed25519-test is not on the allowed list",
    );
    sandbox
        .shell(&format!("{revoke} -T age-x25519.pub -T plugin.pub -T ssh-ed25519.pub"))
        .says(0, "age1toy1");

    // A key slot lifted from another file, which our key opens, but to another file key.
    let mut secrets = twinefish::Secrets::default();
    struct Lifted(Vec<u8>);
    impl twinefish::Recipient for Lifted {
        fn make_slot(
            &self,
            _: &twinefish::FileKey,
            _: &twinefish::Options,
        ) -> twinefish::Result<twinefish::Slot> {
            twinefish::Slot::new(1, self.0.clone())
        }
    }
    let real = sandbox.shell(&format!("twinefish --passphrase-file pw {CHEAP} <key")).ok();
    secrets.add_recipient(Lifted(real[18..18 + 92].into()));
    for name in ["age-x25519.pub", "ssh-rsa.pub"] {
        secrets.add_recipient(
            crate::public_keys::line_of(&sandbox, name)
                .parse::<twinefish::public_keys::PublicKey>()
                .unwrap(),
        );
    }
    let mut planted = Vec::new();
    twinefish::encrypt(&secrets, &twinefish::Options::default(), &b"x"[..], &mut planted).unwrap();
    sandbox.write("planted", planted);
    let given = "-i age-x25519 --passphrase-file pw planted";
    sandbox.refuses(
        &format!("twinefish revoke --old-to rsa-test {given}"),
        1,
        "(a passphrase) cannot be carried",
    );
    sandbox.run(&format!("rekey --drop-slots --new-passphrase-file pw {given}")).ok();
    assert_eq!(inspected(&sandbox, "planted")["slots"][0]["memory_kib"], 256 * 1024);
}

#[test]
fn grant_refuses_what_readers_would_and_a_damaged_file() {
    let sandbox = Sandbox::encrypted("-k key");
    let grant = format!("twinefish grant -k key {CHEAP} data.twf");
    sandbox.shell(&format!("{grant} --new-passphrase-file pw; echo other >pw2")).ok();
    sandbox.unchanged_by(|| sandbox.shell(&format!("{grant} --new-passphrase-file pw"))).ok();
    sandbox.refuses(&format!("{grant} --new-passphrase-file pw2"), 1, "cannot have a second");
    let keys =
        |count: usize| (0..count).map(|i| format!(" --new-key-file k{i}")).collect::<String>();
    (0..255).for_each(|i| sandbox.write(format!("k{i}"), format!("{i:064}")));
    sandbox.refuses(&format!("{grant} {}", keys(255)), 1, "more than 256 slots");
    sandbox.flip("data.twf", 10 * HEADER);
    sandbox.refuses(&format!("{grant} {}", keys(254)), 4, "chunk 0 is damaged");
}

#[test]
fn an_interrupted_rekey_can_be_repeated_and_one_key_twice_is_one_key() {
    let sandbox = Sandbox::new();
    let make = "twinefish keygen -o new; mkdir all; twinefish -k new <data >all/a.twf; twinefish -k key <data >all/b.twf";
    sandbox.shell(make).ok();
    let done = sandbox.read("all/a.twf");
    sandbox
        .run("rekey -k key --new-key-file new -r all")
        .says(0, "a.twf: skipped, as the new secrets open it");
    assert!(sandbox.read("all/a.twf") == done);
    sandbox.run("verify -k new -r all").ok();

    sandbox.run("encrypt -k key -k new data").ok();
    let twice = "twinefish rekey -k key --new-key-file key --new-key-file ./key data.twf";
    sandbox.refuses(twice, 1, "would be left with 1");
}
