//! Runs the commands of `docs/recipes.md`, so that they cannot go stale.

use crate::support::{Outcome, Sandbox, skip};

/// Stand-ins: the remote host is a directory, and the password manager knows one passphrase.
const STAND_INS: &str = r#"
    ssh() { shift; (mkdir -p remote && cd remote && bash -c "$*"); }
    pass() { cat pw; echo; echo 'user: someone'; }
    export HOME=$PWD GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL=$PWD/gitconfig
"#;

/// The `sh` blocks under a heading.
fn blocks(heading: &str) -> Vec<String> {
    let page = include_str!("../../docs/recipes.md");
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let blocks = section.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
    // Without the sandbox's strict mode, so that a recipe must bring its own.
    blocks.map(|block| format!("{STAND_INS}\nset +euo pipefail\n{block}")).collect()
}

fn has(sandbox: &Sandbox, tool: &str) -> bool {
    let found = sandbox.script(&format!("command -v {tool}")).output().unwrap().status.success();
    assert!(found || std::env::var_os("CI").is_none(), "CI must install {tool}");
    if !found {
        skip(&format!("{tool} is not installed"));
    }
    found
}

#[test]
fn nightly_backup() {
    let sandbox = Sandbox::new();
    if !has(&sandbox, "zstd") {
        return;
    }
    let [setup, backup, check, restore] = blocks("A nightly backup").try_into().unwrap();
    sandbox.write("documents/report", Sandbox::data());
    for step in [&setup, &backup, &check, &restore] {
        sandbox.shell(step).ok();
    }
    assert!(sandbox.read("restored/documents/report") == Sandbox::data());

    let good = sandbox.read("remote/nightly.twf");
    sandbox.shell("rm -r documents restored").ok();
    sandbox.shell(&backup).failure();
    assert!(
        sandbox.read("remote/nightly.twf") == good,
        "a failed tar replaced the last good backup"
    );
    sandbox.flip("remote/nightly.twf", good.len() - 1);
    sandbox.shell(&check).says(4, "damaged");
    sandbox.shell(&restore).failure();
    assert!(!sandbox.has("restored"));
}

#[test]
fn secret_in_a_ci_job() {
    let sandbox = Sandbox::new();
    let [prepare, job] = blocks("A secret in a CI job").try_into().unwrap();
    sandbox.write("deploy.env", "TOKEN=1");
    sandbox.shell(&prepare).ok();
    sandbox
        .shell(&format!("rm deploy.env; export DEPLOY_KEY=$(cat ci.key); rm ci.key\n{job}"))
        .ok();
    assert_eq!(sandbox.read("deploy.env"), b"TOKEN=1");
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
fn git_diff() {
    let sandbox = Sandbox::new();
    if !has(&sandbox, "git") {
        return;
    }
    let commit = "git init -q; echo old | twinefish -k key >a.twf; git add a.twf; cp key repo.key";
    let change = "echo new | twinefish -k key >a.twf";
    let diff = sandbox
        .shell(&format!("{STAND_INS}\n{commit}\n{change}\n{}", blocks("`git diff`").concat()))
        .text();
    assert!(diff.ends_with("-old\n+new\n"), "{diff}");
}

#[test]
fn tar_filter() {
    let sandbox = Sandbox::new();
    sandbox.write("photos/cat.jpg", "meow");
    assert_eq!(
        sandbox.shell(&blocks("A filter for tar").concat()).text(),
        "photos/\nphotos/cat.jpg\n"
    );
}
