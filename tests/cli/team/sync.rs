//! `sync`, and `sync --check`.

use serde_json::{Value, json};

use super::Team;
use crate::support::{CHEAP, Outcome};

#[test]
fn adding_people_needs_a_yes_and_without_one_nothing_changes() {
    let Some(team) = Team::new() else { return };
    assert_eq!(team.only_says("twinefish sync", 0, ""), "");
    team.run("list t alice; cp s/a.twf t; list s alice bob carol").ok();
    let plan = team.only_says("twinefish sync", 2, "--yes");
    assert!(
        plan.contains(" carol gains access\n") && plan.contains(" bob loses access\n"),
        "{plan}"
    );
    team.0.0.unchanged_by(|| team.on_terminal("twinefish sync").answer("[y/N]", "n").ends(2, ""));
    let mut session = team.on_terminal("twinefish sync > ../plan");
    session.expect("carol gains access").answer("[y/N]", "y").ends(0, "");
    assert_eq!([team.readers("s/a.twf"), team.readers("t/a.twf")], ["alice bob carol", "alice"]);
}

#[test]
fn a_loss_means_a_fresh_file_key_and_needs_a_yes_only_if_it_is_the_users() {
    let Some(team) = Team::new() else { return };
    team.run("cp s/a.twf ../before; list s bob").ok();
    team.only_says("twinefish sync", 2, "removing you");
    team.run("list s alice; twinefish sync").ok();
    assert_eq!(team.readers("s/a.twf"), "alice");
    let last_tag = |file| team.run(&format!("tail -c 32 {file}")).ok();
    assert_ne!(last_tag("s/a.twf"), last_tag("../before"));
    team.run("list s bob; twinefish sync --yes").ok();
    assert_eq!(team.readers("s/a.twf"), "bob");
}

#[test]
fn the_yes_is_to_that_very_plan() {
    let Some(team) = Team::new() else { return };
    team.run("cp s/a.twf s/b.twf; list s alice bob carol").ok();
    let mut session = team.on_terminal("twinefish sync");
    session.expect("[y/N]");
    team.run("list s alice mallory; twinefish -i ~/alice < ../pw | tee s/c.twf > s/b.twf").ok();
    session.type_in("y\n").ends(1, "b.twf: left as it is, because it was modified after `sync`");
    let readers = ["s/a.twf", "s/b.twf", "s/c.twf"].map(|file| team.readers(file));
    assert_eq!(readers, ["alice bob carol", "alice", "alice"]);
}

#[test]
fn a_copied_file_a_planted_one_and_an_old_version_give_nobody_access() {
    let Some(team) = Team::new() else { return };
    team.run("list open alice bob mallory; cp s/a.twf open").ok();
    team.only_says("twinefish sync", 2, "needs your confirmation");
    team.run("rm -r open; cp s/a.twf ../old; list s alice; twinefish sync").ok();
    for (plant, who) in [
        ("cp ../old s/a.twf", "bob"),
        ("twinefish -T ~/alice.pub -T ~/mallory.pub < ../pw > s/a.twf", "mallory"),
    ] {
        team.run(plant).ok();
        team.only_says("twinefish edit s/a.twf", 1, "not on the allowed list");
        let found = team.only_says("twinefish sync --check", 1, "differs from its list");
        assert!(found.ends_with(&format!("{who} would lose access\n")), "{found}");
        team.run("twinefish sync").ok();
        assert_eq!(team.readers("s/a.twf"), "alice");
    }
}

#[test]
fn keys_hidden_recipients_and_signatures_follow_the_rules_for_carrying() {
    let Some(team) = Team::new() else { return };
    team.run("twinefish grant --new-key-file ../key s/a.twf").ok();
    team.only_says("twinefish sync --check -i ~/alice $KEY", 0, "");
    team.only_says("twinefish sync --check", 1, "differs from its list");
    team.run("list s alice").ok();
    team.only_says("twinefish sync", 1, "(a key): none of the given");
    team.run("twinefish sync -i ~/alice $KEY; twinefish verify $KEY s/a.twf").ok();

    team.run("twinefish -i ~/alice -T ~/mallory.pub --hide-recipients < ../pw > s/a.twf").ok();
    team.only_says("twinefish sync --check", 1, "differs from its list");
    team.only_says("twinefish sync --yes", 1, "(a hidden recipient): none of the given");
    team.run("twinefish sync --drop-slots").ok();
    assert_eq!(team.readers("s/a.twf"), "alice");

    let sign = "--sign ../keys/ssh-ed25519";
    team.run(&format!("twinefish -i ~/alice {sign} < ../pw > s/a.twf; list s alice bob")).ok();
    team.only_says("twinefish sync --yes", 1, "the file is signed");
    team.only_says("twinefish sync --yes --sign ../keys/ssh-rsa", 6, "refusing to sign");
    team.run(&format!("twinefish sync --yes {sign}")).ok();
    team.run("twinefish verify -i ~/bob --signer ../keys/ssh-ed25519.pub s/a.twf").ok();
}

#[test]
fn a_file_that_does_not_open_is_skipped_only_if_its_list_omits_the_user() {
    let Some(team) = Team::new() else { return };
    team.run("list s/prod bob; twinefish encrypt -o s/prod/b.twf ../pw").success();
    for sync in ["twinefish sync", "twinefish sync --check"] {
        team.run("list s/prod bob").ok();
        team.only_says(sync, 0, "s/prod/b.twf: skipped");
        team.only_says(&format!("HOME=/nonexistent; {sync}"), 3, "s/a.twf: ");
        team.run("list s/prod alice bob").ok();
        team.only_says(sync, 3, "ask someone who can open it");
    }
    team.run("rm -r s/prod; echo plain > s/b.twf").ok();
    team.only_says("twinefish sync --check", 3, "b.twf: not a twinefish file");
}

#[test]
fn check_finds_conflict_markers_and_twins_that_git_does_not_ignore() {
    let Some(team) = Team::new() else { return };
    let check = "twinefish sync --check";
    team.run("twinefish decrypt s/a.twf").ok();
    team.only_says(check, 1, "the unencrypted file ./s/a could");
    team.run("echo /s/a > .gitignore").ok();
    team.only_says(check, 0, "");
    team.run("git add -f s/a; rm s/a").ok();
    team.only_says(&format!("cd s; {check} a.twf"), 1, "could be committed");
    team.run(r#"git rm -q --cached s/a; VISUAL='echo ">>>>>>> theirs" >>' twinefish edit s/a.twf"#)
        .success();
    team.only_says(check, 1, "conflict markers");
}

#[test]
fn finding_no_file_under_a_list_fails_and_the_rest_of_a_work_tree_is_no_obstacle() {
    let Some(team) = Team::new() else { return };
    team.run("mkdir other; twinefish $KEY < ../pw > other/x.twf; ln -s ../other s/link").ok();
    for sync in ["twinefish sync", "twinefish sync --check"] {
        team.only_says(sync, 0, "");
        team.only_says(
            &format!("{sync} other"),
            1,
            "found no .twf file that a recipients list covers",
        );
        team.only_says(&format!("{sync} s other/x.twf"), 1, "not a .twf file that a");
        team.only_says(&format!("{sync} s missing"), 1, "No such file");
    }
    team.run("mv s/$LIST .; commit; git branch odd.twf; twinefish sync --check --exclude other")
        .ok();
}

#[test]
fn json_has_a_line_for_each_file() {
    let Some(team) = Team::new() else { return };
    team.run("list t alice carol; cp s/a.twf t; touch t/a").ok();
    let printed = team.only_says("twinefish sync --check --json s t", 1, "");
    let lines: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    let right = json!({
        "path": "s/a.twf", "status": 0, "skipped": false, "gains": [], "losses": [],
        "conflict_markers": false, "plaintext_twin": null,
    });
    let key = |name| team.run(&format!("cat ~/{name}.pub")).text().trim().to_owned();
    let wrong = json!({
        "path": "t/a.twf", "status": 1, "skipped": false, "gains": [key("carol")],
        "losses": [key("bob")], "conflict_markers": false, "plaintext_twin": "t/a",
        "error": "it differs from its list; the unencrypted file t/a could be committed, as git does not ignore it",
    });
    assert_eq!(lines, [right, wrong]);
}

#[test]
fn a_protected_key_that_cannot_be_asked_about_is_not_taken_for_a_strangers() {
    let Some(team) = Team::new() else { return };
    let protect = format!("twinefish -a --passphrase-file ../pw {CHEAP} <~/alice >~/locked");
    team.run(&protect).ok();
    team.only_says("twinefish sync --check -i ~/locked", 2, "s/a.twf: ");
}

#[test]
fn check_asks_for_a_files_passphrase_only_if_a_flag_says_so() {
    let Some(team) = Team::new() else { return };
    team.run(&format!("twinefish grant --new-passphrase-file ../pw {CHEAP} s/a.twf")).ok();
    team.on_terminal("twinefish sync --check").ends(1, "a passphrase");
}
