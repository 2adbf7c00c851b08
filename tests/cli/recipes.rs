//! Runs the commands of `docs/recipes.md`, so that they cannot go stale.

use crate::public_keys::{has, with_keys};
use crate::support::{Outcome, Sandbox, skip};

/// A password manager that knows one passphrase.
const STAND_INS: &str = "pass() { cat pw; echo; echo 'user: someone'; }";

/// The `sh` blocks under a heading.
fn blocks(heading: &str) -> Vec<String> {
    let page = include_str!("../../docs/recipes.md");
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let blocks = section.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
    // Without the sandbox's strict mode, so that a recipe must bring its own.
    blocks.map(|block| format!("{STAND_INS}\nset +euo pipefail\n{block}")).collect()
}

fn with_backup_key() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell("cp key backup.key").ok();
    sandbox
}

#[test]
fn encrypted_mirror() {
    let sandbox = with_backup_key();
    let [mirror] = blocks("An encrypted mirror").try_into().unwrap();
    let [drill] = blocks("A restore drill").try_into().unwrap();
    sandbox.write("documents/draft.tmp", "scratch");
    for (version, name) in [("first", "old"), ("second", "new")] {
        sandbox.shell(&format!("rm -f documents/old; touch documents/{name}")).ok();
        sandbox.write("documents/a/report", version);
        sandbox.shell(&mirror).ok();
    }
    sandbox.shell(&drill).ok();
    assert_eq!(sandbox.read("restored/documents/a/report"), b"second");
    assert!(!sandbox.has("restored/documents/draft.tmp"));
    sandbox.write("documents/late", "not in the mirror");
    sandbox.shell(&format!("rm -r restored; {drill}")).code(1);
}

#[test]
fn parts_of_a_limited_size() {
    let sandbox = with_backup_key();
    let [split, join] = blocks("Parts of a limited size").try_into().unwrap();
    sandbox.write("video.mkv", Sandbox::data());
    sandbox.shell(&split.replace("100M", "100K")).ok();
    sandbox.shell(&join).ok();
    assert!(sandbox.read("restored.mkv") == Sandbox::data());
    sandbox.shell("rm restored.mkv video.mkv.twf.part-ac").ok();
    sandbox.refuses(&join, 4, "cut short");
}

#[test]
fn archive_that_can_be_repaired() {
    let sandbox = with_backup_key();
    if !has("par2") {
        return;
    }
    let [protect, repair] = blocks("An archive that can be repaired").try_into().unwrap();
    sandbox.write("photos.tar", Sandbox::data());
    sandbox.shell(&protect).success();
    sandbox.flip("photos.tar.twf", 20);
    sandbox.flip("photos.tar.twf", 200_000);
    sandbox.shell(&repair).success();
    assert!(sandbox.decrypted("photos.tar.twf") == Sandbox::data());
}

#[test]
fn backup_that_its_host_cannot_read() {
    let sandbox = Sandbox::new();
    let [setup, backup, check, restore] = blocks("A backup that its host").try_into().unwrap();
    sandbox.write("documents/report", Sandbox::data());
    for step in [&setup, "mv backup.id away", &backup, "mv away backup.id", &check, &restore] {
        sandbox.shell(step).ok();
    }
    assert!(sandbox.read("restored/documents/report") == Sandbox::data());
    sandbox.shell("rm -r documents").ok();
    sandbox.refuses(&backup, 1, "tar: it failed");
}

#[test]
fn whole_system() {
    let sandbox = with_backup_key();
    if !["rsync", "setfacl", "python3", "zstd"].into_iter().all(has) {
        return;
    }
    let device = "mkdir -p snapshot/{dev,bin,log} new-disk; mknod snapshot/dev/node c 240 7";
    if !sandbox.shell(device).get_output().status.success() {
        return skip("only root can make a device");
    }
    let system = r#"cd snapshot; mkfifo dev/fifo; cp ../data bin/ping; ln bin/ping bin/same
        ln -s ../dev/node bin/link; truncate -s 9M log/holes; chown -h 3000000:12 bin/link dev/fifo
        chmod 4755 bin/ping; setfacl -m u:1234:r bin/ping; setfacl -d -m g:77:rx log
        python3 -c 'import os
os.setxattr("log", "user.note", b"two\nlines")
os.setxattr("bin/ping", "security.capability", bytes.fromhex("01000002 00200000") + bytes(12))'"#;
    sandbox.shell(system).ok();
    let steps = blocks("A whole system").into_iter().map(|step| step.replace("/mnt/", ""));
    let [backup, restore, compare] = Vec::from_iter(steps).try_into().unwrap();
    sandbox.shell(&backup).code(1);
    sandbox.shell("mkdir snapshot/etc").ok();
    sandbox.shell(&backup).ok();
    sandbox.shell(&restore).ok();
    assert_eq!(sandbox.shell(&compare).text(), "");

    // The comparison does see a lost capability.
    let remove =
        r#"python3 -c 'import os; os.removexattr("new-disk/bin/ping", "security.capability")'"#;
    assert!(sandbox.shell(&format!("{remove}\n{compare}")).text().contains("bin/"));
}

#[test]
fn folder_as_one_file() {
    let sandbox = with_backup_key();
    for name in ["cat.jpg", "dog.jpg", "draft.tmp"] {
        sandbox.write(format!("photos/{name}"), name);
    }
    let listed = sandbox.shell(&blocks("A folder as one file").concat()).text();
    assert!(listed.contains("photos/dog.jpg") && !listed.contains("draft"), "{listed}");
    assert!(
        sandbox.read("restored/photos/cat.jpg") == b"cat.jpg"
            && !sandbox.has("restored/photos/dog.jpg")
    );
}

#[test]
fn team() {
    let sandbox = with_keys();
    let keys = "cp age-x25519 me.key; cp ssh-rsa.pub carol.pub
        (cat age-x25519.pub; sed s/ed25519-test/bob@laptop/ ssh-ed25519.pub) >team.txt";
    sandbox.write("secrets/token", "1234");
    let audit = sandbox
        .shell(&format!("{keys}\n{}", blocks("A team").concat()))
        .says(0, "can still be opened by");
    assert!(String::from_utf8(audit).unwrap().contains("rsa-test"));
    assert_eq!(sandbox.run("decrypt -i ssh-rsa -c secrets/token.twf").text(), "1234");
    sandbox.refuses("twinefish verify -i ssh-ed25519 secrets/token.twf", 3, "wrong key");
}

#[test]
fn signed_release() {
    let sandbox = with_keys();
    let [publish, receive] = blocks("A signed release").try_into().unwrap();
    let prepare =
        "mkdir customers; cp age-pq.pub customers/acme.pub; cp ssh-rsa.pub customers/b.pub
        cp age-pq customer.key; cp ssh-ed25519 release_key; cp ssh-ed25519.pub release_key.pub
        tar cf release.tar data";
    for step in [prepare, &publish, "cp customers/acme.tar.twf .", &receive] {
        sandbox.shell(step).ok();
    }
    assert!(sandbox.read("release/data") == Sandbox::data());
    let seen = sandbox.run("inspect -i customer.key acme.tar.twf").text();
    assert_eq!(seen.matches("recipient").count(), 1, "{seen}");
}

#[test]
fn secret_in_a_ci_job() {
    let sandbox = Sandbox::new();
    let [prepare, job] = blocks("A secret in a CI job").try_into().unwrap();
    sandbox.write("clone/deploy.env", "TOKEN=1");
    let left = sandbox.shell(&format!("HOME=$PWD; cd clone\n{prepare}\nls")).text();
    assert_eq!(left, "deploy.env.twf\n");
    sandbox.shell(&format!("export DEPLOY_KEY=$(cat ci.key); rm ci.key; cd clone\n{job}")).ok();
    assert_eq!(sandbox.read("clone/deploy.env"), b"TOKEN=1");
}

#[test]
fn password_manager() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "notes");
    assert_eq!(sandbox.shell(&blocks("A password manager").concat()).text(), "notes");
    sandbox.run("verify --passphrase-file pw notes.txt.twf").ok();
}

#[test]
fn recovery_key() {
    let sandbox = Sandbox::new();
    let [encrypt, recover] = blocks("A recovery key").try_into().unwrap();
    sandbox.write("diary.txt", "dear diary");
    let mut session =
        crate::support::terminal::Session::start(sandbox.script(&format!("{encrypt}\n{recover}")));
    session.answer("Passphrase", "lost").answer("Confirm", "lost");
    session.answer("New passphrase", "found").answer("Confirm", "found").ends(0, "");
    for secret in ["-k recovery.key", "--passphrase-file <(echo found)"] {
        assert_eq!(
            sandbox.shell(&format!("twinefish decrypt -c {secret} diary.txt.twf")).text(),
            "dear diary"
        );
    }
}

#[test]
fn tar_filter() {
    let sandbox = with_backup_key();
    sandbox.write("photos/cat.jpg", "meow");
    assert_eq!(
        sandbox.shell(&blocks("A filter for tar").concat()).text(),
        "photos/\nphotos/cat.jpg\n"
    );
}

#[test]
fn protected_key_that_the_keychain_unlocks() {
    let sandbox = Sandbox::new();
    let [make, askpass, export] = blocks("A protected key").try_into().unwrap();
    sandbox
        .write("bin/secret-tool", "#!/bin/sh\n[ \"$*\" = 'lookup twinefish identity' ] && cat pw");
    let make = make.replace("--protect", "--protect --passphrase-file pw --kdf-memory 32K");
    let public = "twinefish keygen --public ~/.config/twinefish/identity";
    let uses = format!("twinefish -t \"$({public})\" <data | twinefish -d");
    let script =
        format!("chmod +x bin/*; PATH=$PWD/bin:$PATH\n{make}\n{askpass}\n{export}\n{uses}");
    assert!(sandbox.shell(&script).ok() == Sandbox::data());
}
