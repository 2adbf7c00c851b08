//! `grant`, `revoke`, and what they and `rekey` carry over.

use std::os::unix::fs::MetadataExt;

use itertools::Itertools;
use twinefish::public_keys::PrivateKey;

use crate::public_keys::{WITH_PLUGIN, inspected, line_of, with_keys};
use crate::support::{CHEAP, HEADER, Outcome, Sandbox, test_data};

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
    sandbox.shell(revoke).says(0, "team/a.twf: can still be opened by age1");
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
        "the last slot",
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
    sandbox.refuses(revoke, 1, "cannot keep the access of slot 1 (a passphrase)");
    sandbox.refuses(&format!("{revoke} --passphrase-file pw"), 1, "access of slot 2 (a key)");
    sandbox
        .shell(&format!("{revoke} --passphrase-file pw --drop-slots"))
        .says(0, "a passphrase, age1");
    assert_eq!(opened_by(&sandbox, "data.twf", TEAM), [true, false, false, false]);
    assert_eq!(inspected(&sandbox, "--passphrase-file pw data.twf")["slots"][0]["memory_kib"], 32);

    sandbox.run("grant -i age-x25519 --new-key-file key --new-to-file ssh-rsa.pub --hide-recipients data.twf").ok();
    let revoke =
        "twinefish revoke -k key -i age-x25519 --old-passphrase --old-to-file ssh-rsa.pub data.twf";
    sandbox.refuses(revoke, 1, "access of slot 4 (a hidden recipient): it may belong to");
    sandbox.shell(&format!("{revoke} --drop-slots --old-key-file key")).success();
    assert_eq!(inspected(&sandbox, "data.twf")["slots"].as_array().unwrap().len(), 1);
}

#[test]
fn a_planted_file_wins_no_recipient_no_key_and_no_run_of_a_plugin() {
    let sandbox = with_keys();
    let plant = "twinefish encrypt -T age-x25519.pub -T ssh-rsa.pub -T ssh-ed25519.pub -T plugin.pub data; rm toy.log";
    sandbox.shell(&format!("{WITH_PLUGIN} {plant}")).ok();
    let revoke = format!("{WITH_PLUGIN} twinefish revoke -i age-x25519 --old-to rsa-test data.twf");
    sandbox.refuses(&revoke, 1, "would run a plugin that only the untrusted file names");
    sandbox.refuses(&revoke, 1, "every slot that cannot be kept");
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
            line_of(&sandbox, name).parse::<twinefish::public_keys::PublicKey>().unwrap(),
        );
    }
    let mut planted = Vec::new();
    twinefish::encrypt(&secrets, &twinefish::Options::default(), &b"x"[..], &mut planted).unwrap();
    sandbox.write("planted", planted);
    let given = "-i age-x25519 --passphrase-file pw planted";
    sandbox.refuses(
        &format!("twinefish revoke --old-to rsa-test {given}"),
        1,
        "(a passphrase): none of the given",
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
    sandbox.refuses(&format!("{grant} {}", keys(255)), 1, "more than 256 key slots");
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

#[test]
fn a_dry_run_says_who_would_gain_and_lose_and_changes_nothing() {
    let sandbox = with_keys();
    sandbox.shell("twinefish encrypt -k key -T ssh-rsa.pub -T age-x25519.pub -o a data").ok();
    let rsa = "ssh-rsa SHA256:nJKbwzMzTva2Lv0zT9m2tObmgRdTJ78GnHTU+ztMrY4 rsa-test";
    let age = line_of(&sandbox, "age-x25519.pub");
    for (args, expected) in [
        ("grant -k key --new-passphrase", "a: a new passphrase would gain access\n".into()),
        ("grant -k key --new-to-file ssh-rsa.pub", "a: no change\n".into()),
        (
            "revoke -i age-x25519 --old-to rsa-test --drop-slots",
            format!("a: {rsa} would lose access\na: a key would lose access\n"),
        ),
        (
            "rekey -i ssh-rsa --new-key-file key --new-to-file ssh-rsa.pub --new-passphrase-file pw",
            format!("a: a new passphrase would gain access\na: {age} would lose access\n"),
        ),
        (
            "rekey -k key --new-key-file key --new-to-file ssh-rsa.pub --new-to-file age-x25519.pub",
            "a: would get a new file key, with no change to who has access\n".into(),
        ),
    ] {
        let shown = sandbox.unchanged_by(|| sandbox.run(&format!("{args} --dry-run a"))).text();
        assert_eq!(shown, expected, "{args}");
    }
    sandbox.refuses(
        "twinefish revoke -i ssh-rsa --old-to rsa-test --dry-run a",
        1,
        "cannot keep the access",
    );
}

#[test]
fn a_comment_stands_for_its_key_in_every_file_unless_that_is_in_doubt() {
    let sandbox = with_keys();
    let make = r#"mkdir d; echo "$(cat age-x25519.pub) bob" >bob.pub
        twinefish -T ssh-rsa.pub -T bob.pub <data >d/named.twf
        twinefish -T ssh-rsa.pub -i age-x25519 <data >d/bare.twf
        twinefish -T ssh-rsa.pub -t "$(cat age-x25519.pub) carol" <data >other.twf"#;
    sandbox.shell(make).ok();
    let revoke = "twinefish revoke -i ssh-rsa --old-to bob";
    sandbox.refuses(&format!("{revoke} --old-to bobb -r d"), 1, "--old-to bobb matches no slot");
    let before = sandbox.read("other.twf");
    sandbox
        .shell(&format!("{revoke} -r d other.twf"))
        .says(1, "other.twf: cannot tell whether to revoke");
    assert!(sandbox.read("other.twf") == before);
    for file in ["d/named.twf", "d/bare.twf"] {
        assert_eq!(opened_by(&sandbox, file, TEAM), [false, false, true, false]);
    }
}

#[test]
fn the_allowed_list_holds_wherever_a_slot_is_added_and_may_be_long() {
    let sandbox = with_keys();
    let staff = (0..300).map(|_| PrivateKey::generate_x25519().public_key().unwrap()).join("\n");
    sandbox.write("staff", format!("{staff}\n{}", line_of(&sandbox, "ssh-rsa.pub")));
    sandbox.run("encrypt -T ssh-rsa.pub data").ok();
    let grant = "twinefish grant -i ssh-rsa -T staff data.twf";
    sandbox.refuses(&format!("{grant} --new-to-file age-x25519.pub"), 1, "not on the allowed list");
    sandbox.refuses(grant, 2, "with --new-to-file");
    sandbox.shell(&format!("{grant} --new-to $(head -n 1 staff)")).ok();
    sandbox.refuses("twinefish encrypt -T staff -o all data", 1, "more than 256 recipients");

    let edit = format!("{WITH_PLUGIN} VISUAL='echo a >>' twinefish edit -T ssh-rsa.pub new.twf");
    sandbox.refuses(&format!("{edit} -i age-x25519"), 1, "age-x25519 is not on the allowed list");
    sandbox.refuses(&format!("{edit} -i plugin"), 1, "plugin is not on the allowed list");
    sandbox.shell(&format!("{edit} -i plugin -T plugin.pub")).success();
    assert_eq!(inspected(&sandbox, "new.twf")["slots"].as_array().unwrap().len(), 2);
}

#[test]
fn a_tokens_own_slot_is_carried_and_a_mix_of_kinds_is_pointed_out() {
    let sandbox = with_keys();
    let run = |args: &str| sandbox.shell(&format!("{WITH_PLUGIN} twinefish {args}"));
    run("encrypt -i plugin -T age-pq.pub data").says(0, "not be post-quantum");
    run("revoke -i plugin --old-to-file age-pq.pub data.twf")
        .says(0, "opened by the key in plugin");
    run("verify -i plugin data.twf").success();
    run("encrypt -f -T age-pq.pub data").ok();
    run("grant -i age-pq --new-to-file ssh-rsa.pub data.twf")
        .says(0, "data.twf: the file will not be post-quantum");
}

#[test]
fn a_signed_grant_keeps_the_secret_that_it_was_given_again() {
    let sandbox = with_keys();
    let script = format!(
        "twinefish keygen -o second
         twinefish encrypt {CHEAP} -i age-x25519 -k key --passphrase-file pw --sign ssh-ed25519 data
         twinefish grant -i age-x25519 --sign ssh-ed25519 --drop-slots --new-key-file key \
             --new-passphrase-file pw --new-key-file second data.twf"
    );
    sandbox.shell(&script).ok();
    let secrets = ["-i age-x25519", "-k key", "--passphrase-file pw", "-k second"];
    assert_eq!(opened_by(&sandbox, "data.twf", secrets), [true; 4]);
}

#[test]
fn two_fingerprints_in_one_flag_revoke_nobody() {
    let sandbox = with_keys();
    sandbox.run("encrypt -i age-x25519 -T ssh-rsa.pub -T ssh-ed25519.pub data").ok();
    let both = "twinefish inspect -i age-x25519 data.twf | grep -o 'SHA256:[^ ]*'";
    let script = format!("twinefish revoke -i age-x25519 --old-to \"$({both})\" data.twf");
    sandbox.refuses(&script, 2, "more than one fingerprint");
}

#[test]
fn a_revoke_that_fails_does_not_say_who_remains() {
    let sandbox = with_keys();
    sandbox.shell("twinefish encrypt -a -i age-x25519 -k key data; echo text >>data.twf").ok();
    let revoke = "twinefish revoke -i age-x25519 --old-key-file key data.twf 2>&1";
    assert!(
        !String::from_utf8_lossy(&sandbox.shell(revoke).code(1).get_output().stdout)
            .contains("can still be opened")
    );
}

#[test]
fn a_fingerprint_revokes_its_key_and_no_other() {
    let sandbox = with_keys();
    sandbox.run("encrypt -i age-x25519 -T ssh-rsa.pub -T ssh-ed25519.pub data").ok();
    let rsa = "SHA256:nJKbwzMzTva2Lv0zT9m2tObmgRdTJ78GnHTU+ztMrY4";
    sandbox.run(&format!("revoke -i age-x25519 --old-to {rsa} data.twf")).success();
    assert_eq!(opened_by(&sandbox, "data.twf", TEAM), [true, true, false, false]);
}

#[test]
fn a_private_key_is_not_taken_for_a_comment_and_so_not_printed() {
    let sandbox = with_keys();
    sandbox.run("encrypt -k key data").ok();
    for key in ["cat ssh-ed25519", "tail -n 1 age-x25519"] {
        let script = format!("twinefish revoke -k key --old-to \"$({key})\" data.twf");
        sandbox.refuses(&script, 1, "it is a private key");
    }
    sandbox.refuses("twinefish revoke -k key --old-to bob data.twf", 1, "see who has access");
}

#[test]
fn a_signed_grant_gives_nobody_a_second_slot_and_loses_nobody() {
    let sandbox = with_keys();
    let grant = "twinefish grant -i age-x25519 --sign ssh-ed25519 data.twf";
    let script = format!(
        "twinefish encrypt -T age-x25519.pub -T ssh-ed25519.pub --sign ssh-ed25519 data
         {grant} --new-to-file age-x25519.pub --new-to-file ssh-rsa.pub"
    );
    sandbox.shell(&script).ok();
    assert_eq!(opened_by(&sandbox, "data.twf", TEAM), [true, true, true, false]);
    assert_eq!(inspected(&sandbox, "data.twf")["slots"].as_array().unwrap().len(), 4);
    // With nobody to add, a key that is given again needs no new version either.
    sandbox.shell(&format!("{grant} --new-key-file key")).ok();
    sandbox.unchanged_by(|| sandbox.shell(&format!("{grant} --new-key-file key"))).ok();
}

#[test]
fn a_post_quantum_newcomer_among_others_is_pointed_out() {
    let sandbox = with_keys();
    sandbox.run("encrypt -i age-x25519 data").ok();
    let grant = "grant -i age-x25519 --new-to-file age-pq.pub data.twf";
    sandbox.run(grant).says(0, "will not be post-quantum");
    sandbox.run("grant -i age-x25519 --new-key-file key data.twf").ok();
}

#[test]
fn a_slot_of_an_unknown_kind_is_named_and_not_dropped_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("a.twf", std::fs::read(test_data("format-v1/three-slots.twf")).unwrap());
    sandbox.refuses("twinefish revoke -k key --old-passphrase a.twf", 1, "(a slot of unknown kind");
}
