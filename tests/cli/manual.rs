//! Runs the worked examples of the manual's topic pages, so that they cannot go stale.

use crate::public_keys::with_keys;
use crate::support::terminal::Session;
use crate::support::{CHEAP, CHUNK, Outcome, STORED, Sandbox};

const USAGE: &str = include_str!("../../docs/usage.md");
const PUBLIC_KEYS: &str = include_str!("../../docs/public-keys.md");

/// The `sh` blocks between `heading` and the next heading.
fn examples<'a, const N: usize>(page: &'a str, heading: &str) -> [&'a str; N] {
    let (_, rest) = page.split_once(&format!("# {heading}\n")).unwrap();
    let blocks = rest.split("\n##").next().unwrap().split("```sh\n").skip(1);
    Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap())).try_into().unwrap()
}

#[test]
fn a_file_comes_back_by_passphrase() {
    let sandbox = Sandbox::new();
    let [with_passphrase, _] = examples(USAGE, "Using twinefish");
    sandbox.write("report.pdf", "report");
    let script = with_passphrase.replace(" encrypt ", &format!(" encrypt {CHEAP} "));
    let mut session = Session::start(sandbox.script(&script));
    session.answer("Passphrase", "pw").answer("Confirm", "pw");
    session.answer("Passphrase", "pw").ends(0, "");
    assert_eq!(sandbox.read("copy.pdf"), b"report");
}

#[test]
fn a_file_comes_back_by_key() {
    let sandbox = Sandbox::new();
    let [_, with_key] = examples(USAGE, "Using twinefish");
    sandbox.write("notes.txt", "notes");
    sandbox.shell(with_key).ok();
    assert_eq!(sandbox.read("notes.txt"), b"notes");
    assert!(sandbox.has("notes.txt.twf"));
}

#[test]
fn ranges_and_salvage_give_their_parts() {
    let sandbox = Sandbox::new();
    let [script] = examples(USAGE, "Ranges and salvage");
    let mut log = Sandbox::data().repeat(4);
    sandbox.write("server.log", &log);
    sandbox.shell("cp key my.key; twinefish -e -k key server.log; cp *.twf damaged.twf").ok();
    sandbox.flip("damaged.twf", STORED / 2);

    let ranges = sandbox.shell(script).says(4, "damaged.twf");
    assert!(ranges == [&log[1 << 20..][..4096], &log[log.len() - 4096..]].concat());
    log[..CHUNK].fill(0);
    assert!(sandbox.read("recovered") == log);
}

#[test]
fn a_folder_is_encrypted_in_place_and_back() {
    let sandbox = Sandbox::new();
    let [script] = examples(include_str!("../../docs/files.md"), "Files");
    sandbox.write("documents/a/report", "report");
    sandbox.write("documents/draft.tmp", "draft");
    let (there, back) = script.trim_end().rsplit_once('\n').unwrap();
    sandbox.shell(there).ok();
    assert!(sandbox.has("documents/a/report.twf") && !sandbox.has("documents/a/report"));
    assert!(sandbox.has("documents/draft.tmp"));
    sandbox.shell(back).ok();
    assert_eq!(sandbox.read("documents/a/report"), b"report");
}

#[test]
fn a_mirror_is_restored_and_shared() {
    let sandbox = Sandbox::new();
    let [script] = examples(include_str!("../../docs/mirrors.md"), "Mirrors");
    sandbox.write("documents/a/report", "report");
    sandbox.shell(script).ok();
    assert_eq!(sandbox.read("restored/documents/a/report"), b"report");

    let [take_turn] = examples(include_str!("../../docs/mirrors.md"), "Sharing a mirror");
    sandbox.write("documents/a/report", "revised");
    sandbox.shell(take_turn).ok();
    let shared = sandbox.shell("twinefish decrypt -k my.key -c cloud/documents/a/report.twf");
    assert_eq!(shared.text(), "revised");
}

#[test]
fn an_archive_gives_all_members_or_one() {
    let sandbox = Sandbox::new();
    let [script] = examples(include_str!("../../docs/archives.md"), "Archives");
    sandbox.write("photos/2019/cat.jpg", "cat");
    sandbox.write("photos/dog.jpg", "dog");
    assert!(sandbox.shell(script).text().contains("photos/dog.jpg"));
    assert_eq!(sandbox.read("restored/photos/dog.jpg"), b"dog");
    assert_eq!(sandbox.read("one/photos/2019/cat.jpg"), b"cat");
    assert!(!sandbox.has("one/photos/dog.jpg"));
}

#[test]
fn a_protected_identity_is_found_by_default() {
    let sandbox = Sandbox::new();
    let [script] = examples(include_str!("../../docs/keys.md"), "Keeping and finding keys");
    sandbox.write("plan.pdf", "plan");
    let script = script.replace("--protect", &format!("--protect {CHEAP}"));
    let mut session = Session::start(sandbox.script(&script));
    session.answer("Passphrase", "pw").answer("Confirm", "pw");
    session.answer("Passphrase", "pw").answer("Passphrase", "pw").ends(0, "");
    assert_eq!(sandbox.read("copy.pdf"), b"plan");
}

#[test]
fn a_file_is_shared_and_access_is_granted_and_revoked() {
    let sandbox = with_keys();
    let [share] = examples(PUBLIC_KEYS, "Public keys, access and signatures");
    let [change] = examples(PUBLIC_KEYS, "Who has access");
    sandbox.shell("cp ssh-ed25519.pub alice.pub; cp ssh-rsa.pub bob.pub; cp data plan.pdf").ok();
    sandbox.shell(share).success();
    assert!(sandbox.read("copy.pdf") == Sandbox::data());

    let (grant, revoke) = change.trim_end().rsplit_once('\n').unwrap();
    sandbox.shell(grant).success();
    sandbox.run("verify -i ssh-rsa plan.pdf.twf").ok();
    sandbox.shell(revoke).success();
    sandbox.run("verify -i ssh-rsa plan.pdf.twf").code(3);
    sandbox.run("verify -i ssh-ed25519 plan.pdf.twf").ok();
}
