//! Which list counts for a file, and what it does to each command.

use super::Team;
use crate::support::{CHEAP, Outcome, utf16};

#[test]
fn new_files_are_for_the_nearest_list() {
    let Some(team) = Team::new() else { return };
    team.run("list s/prod alice; mkdir s/dev; echo 1 | tee s/dev/x s/prod/x > s/x").ok();
    team.run("twinefish pack s/dev")
        .stderr("encrypting for everyone in s/.twinefish-recipients\n")
        .success();
    team.run("twinefish encrypt -r --remove s; test -f s/$LIST -a -f s/prod/$LIST").success();
    team.run("cd s/prod; twinefish encrypt -o y.twf --from-command -- echo 1").success();
    team.run("twinefish edit -k ../key s/prod/new.twf")
        .says(0, "a new file, encrypted for everyone in s/prod/");
    team.run("twinefish verify -k ../key s/prod/new.twf").code(3);
    for file in ["s/x.twf", "s/dev/x.twf", "s/dev.tar.zst.twf"] {
        assert_eq!(team.readers(file), "alice bob");
    }
    for file in ["s/prod/x.twf", "s/prod/y.twf", "s/prod/new.twf"] {
        assert_eq!(team.readers(file), "alice");
    }
    team.only_says("twinefish edit -i ~/bob s/prod/his.twf", 1, "not on the allowed list");
    team.run("twinefish sync --check").ok();
}

#[test]
fn flags_and_variables_come_before_a_list() {
    let Some(team) = Team::new() else { return };
    for command in [
        "twinefish encrypt -T ~/carol.pub -o s/b.twf < ../pw",
        "TWINEFISH_IDENTITY=~/carol twinefish encrypt -o s/b.twf < ../pw",
        "twinefish edit -T ~/carol.pub s/b.twf; twinefish edit -i ~/carol -T ~/carol.pub s/b.twf",
    ] {
        team.run(&format!("rm -f s/b.twf; {command}")).success();
        assert_eq!(team.readers("s/b.twf"), "carol");
    }
}

#[test]
fn the_search_ends_at_the_top_of_a_work_tree_and_there_is_none_outside() {
    let Some(team) = Team::new() else { return };
    team.run("list ~ mallory; git init -q s/inner; ln -s ~ s/away").ok();
    for output in ["x.twf", "../x.twf", "s/inner/x.twf", "s/away/x.twf", "s/x.key", "-"] {
        team.only_says(&format!("twinefish encrypt -o {output} < ../pw"), 2, "no terminal");
    }
}

#[test]
fn a_mirror_is_for_the_list_of_its_outputs_and_refuses_several() {
    let Some(team) = Team::new() else { return };
    let mirror = "twinefish encrypt -r ../docs --output-dir s --update";
    team.run(&format!("mkdir -p ../docs/prod; echo 1 | tee ../docs/x > ../docs/prod/x; {mirror}"))
        .says(0, "everyone in s/.twinefish-recipients");
    assert_eq!(team.readers("s/docs/prod/x.twf"), "alice bob");
    team.run("list s/docs/prod alice").ok();
    team.only_says(mirror, 2, "one run writes for one list");
    team.run(&format!("{mirror} --exclude prod; twinefish sync")).success();
    assert_eq!(team.readers("s/docs/prod/x.twf"), "alice");
}

#[test]
fn it_is_the_allowed_list_of_edit_grant_and_revoke() {
    let Some(team) = Team::new() else { return };
    let grant = "twinefish grant --new-to-file ~/carol.pub -r s";
    team.only_says(grant, 1, "add it to s/.twinefish-recipients");
    team.run("list s alice bob carol; twinefish edit s/a.twf")
        .says(0, " carol; `twinefish sync` adds");
    assert_eq!(team.readers("s/a.twf"), "alice bob");
    team.run(&format!("{grant}; list s alice")).ok();
    team.only_says("twinefish edit s/a.twf", 1, "bob is not on the allowed list");
    team.only_says("twinefish revoke --old-to bob s/a.twf", 1, "carol is not on the allowed list");
    team.run("twinefish revoke --old-to bob -T ~/alice.pub -T ~/carol.pub s/a.twf").success();
    assert_eq!(team.readers("s/a.twf"), "alice carol");
}

#[test]
fn a_rescue_goes_by_the_list_as_it_is_then() {
    let Some(team) = Team::new() else { return };
    for (name, meanwhile) in
        [("a", "cp ~/alice.pub"), ("b", "cp ~/alice.pub"), ("c", "truncate -s 0")]
    {
        let editor =
            format!("f() {{ echo new > $1; {meanwhile} s/.twinefish-recipients; false; }}; f");
        team.run(&format!("list s alice bob; VISUAL='{editor}' twinefish edit s/{name}.twf"))
            .says(1, "the edits are saved");
        assert_eq!(team.readers(&format!("s/{name}.rescued-1.twf")), "alice");
    }
}

#[test]
fn a_planted_list_only_narrows_access_until_setup() {
    let Some(team) = Team::cloned() else { return };
    team.run("list . alice mallory; echo bait | twinefish -T $LIST -o a.twf; echo 1 > x").ok();
    // Only the clone's own configuration can hold the mark.
    team.run("git config --global twinefish.trustLists true").ok();
    team.only_says("twinefish encrypt x", 2, "no terminal to ask for a passphrase");
    team.only_says("twinefish pack x", 2, "run `twinefish git setup`");
    team.only_says("twinefish edit new.twf", 2, "no terminal to ask for a passphrase");
    team.only_says("twinefish edit a.twf", 2, "mallory (listed only by a repository");
    team.only_says("twinefish sync --yes", 2, "run `twinefish git setup`");
    team.only_says("twinefish sync --check", 0, "");
    team.only_says("twinefish grant --new-to-file ~/bob.pub a.twf", 1, "not on the allowed list");
    team.on_terminal("twinefish edit a.twf").expect("mallory").answer("[y/N]", "y").ends(0, "");
    let mut session = team.on_terminal(&format!("twinefish encrypt {CHEAP} x"));
    session.answer("Passphrase", "words").answer("Confirm", "words").ends(0, "");
    team.run("twinefish edit -i ~/alice new.twf").success();
    assert_eq!([team.readers("x.twf"), team.readers("new.twf")], ["", "alice"]);
}

#[test]
fn a_list_starts_a_plugin_only_after_setup() {
    let Some(team) = Team::cloned() else { return };
    let plugin = "PATH=$PATH:~/plugins; list . alice; cat ../keys/plugin.pub >> $LIST";
    let prepare = r#"mkdir ~/plugins; install ../keys/age-plugin-toy ~/toy
        printf '#!/bin/sh\ntouch ~/started; cd; exec ~/toy "$@"' > ~/plugins/age-plugin-toy
        chmod +x ~/plugins/*; twinefish -T $LIST -o a.twf < ../pw; rm ~/started; cp a.twf b.twf"#;
    team.run(&format!("{plugin}; {prepare}")).success();
    for (command, status) in [
        ("encrypt -o x.twf ../pw", 2),
        ("edit new.twf", 2),
        ("edit a.twf", 1),
        ("sync --yes", 2),
        ("sync --check", 0),
        ("git merge-driver b.twf a.twf b.twf", 1),
    ] {
        team.only_says(&format!("{plugin}; twinefish {command}"), status, "");
    }
    team.run(&format!("{plugin}; twinefish git setup; twinefish edit a.twf; rm ~/started"))
        .success();
}

#[test]
fn a_cloned_folder_cannot_bring_a_mark_of_its_own() {
    let Some(team) = Team::cloned() else { return };
    let plant = "git init -q --bare s; list s mallory; git -C s config twinefish.trustLists true
        git -C s config core.bare false; git -C s config core.worktree .";
    team.run(plant).ok();
    team.only_says("cd s; twinefish encrypt -o x.twf ~/pw", 2, "no terminal");
}

#[test]
fn a_list_that_is_unusable_is_an_error_and_no_other_takes_its_place() {
    for (spoil, message) in [
        ("ln -s ~/mallory.pub s/$LIST", "a regular file, not a link"),
        ("ln -s nowhere s/$LIST", "a regular file, not a link"),
        ("mkdir s/$LIST", "a regular file, not a link"),
        ("mkfifo s/$LIST", "a regular file, not a link"),
        (": > s/$LIST", "it has no public keys"),
        ("echo '# nobody' > s/$LIST", "it has no public keys"),
        ("list s alice; echo '<<<<<<< HEAD' >> s/$LIST", "line 2"),
        ("truncate -s 3M s/$LIST", "larger than 2 MiB"),
    ] {
        let Some(team) = Team::new() else { return };
        team.run(&format!("list . alice bob mallory; rm s/$LIST; {spoil}")).ok();
        for command in [
            "encrypt -o s/x.twf ../pw",
            "edit s/a.twf",
            "edit s/new.twf",
            "sync --yes",
            "sync --check",
            "revoke --old-to bob s/a.twf",
        ] {
            team.only_says(&format!("twinefish {command}"), 1, message);
        }
    }
}

#[test]
fn a_list_counts_as_windows_and_editors_save_it() {
    let Some(team) = Team::new() else { return };
    let (sandbox, path) = (&team.0.0, "clone/s/.twinefish-recipients");
    let clean = String::from_utf8(sandbox.read(path)).unwrap();
    let crlf = clean.replace('\n', "\r\n");
    for saved in [
        format!("\u{FEFF}{crlf}").into_bytes(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(&clean, u16::to_be_bytes),
        clean.trim_end().into(),
        format!("# The team\n\n  {}", clean.replace('\n', " \t\n\n")).into_bytes(),
        [b"# \xC9quipe\n", clean.as_bytes(), clean.as_bytes()].concat(),
    ] {
        sandbox.write(path, saved);
        team.run("twinefish encrypt -f -o s/b.twf ../pw; twinefish sync --check").success();
        assert_eq!(team.readers("s/b.twf"), "alice bob");
    }
}

#[test]
fn a_list_chooses_nobody_for_a_new_file_whom_the_list_of_setup_lacks() {
    let Some(team) = Team::new() else { return };
    team.run("cp s/$LIST ~/team; twinefish git setup -T ~/team; list s alice bob mallory")
        .success();
    for command in ["edit s/n.twf", "encrypt -o s/n.twf ../pw", "pack -o s/n.twf ../pw"] {
        team.only_says(&format!("twinefish {command}"), 2, "mallory, who is not on the list");
    }
    team.run("list s alice; twinefish edit s/n.twf").success();
    assert_eq!(team.readers("s/n.twf"), "alice");
}

#[test]
fn setup_names_each_flag_and_value_that_it_drops() {
    let Some(team) = Team::new() else { return };
    team.run("cp s/$LIST ~/one; cp s/$LIST ~/two; twinefish git setup -T ~/one -T ~/two").success();
    team.run("twinefish git setup -T ~/one").says(0, "/two, and this one does not");
    team.run("twinefish git setup").says(0, "the earlier setup had --to-file /");
}

#[test]
fn a_new_file_that_will_not_open_for_its_author_is_pointed_out() {
    let Some(team) = Team::new() else { return };
    team.run("list s/prod bob; twinefish edit s/prod/n.twf")
        .says(0, "you will not be able to open");
}

#[test]
fn text_under_another_name_is_rescued_even_if_the_file_was_saved() {
    let Some(team) = Team::new() else { return };
    let editor = r#"VISUAL='f() { echo new >>"$1"; echo precious >"$1.new"; }; f'"#;
    team.run(&format!("{editor} twinefish edit s/a.twf")).says(1, "also saved under another name");
    let texts = team.run("twinefish decrypt -c s/a.twf s/a.new.rescued-1.twf").text();
    assert_eq!(texts, "old\nnew\nprecious\n");
}

#[test]
fn a_new_file_that_lacks_the_suffix_is_told_that_the_list_does_not_apply() {
    let Some(team) = Team::new() else { return };
    team.run("twinefish edit -i ~/alice s/token").says(0, "applies only to names that end in .twf");
    assert_eq!(team.readers("s/token"), "alice");
}
