//! `--delete` and `--dry-run`.

use super::{MIRROR, files_in, with_docs};
use crate::mounts::{Exfat, can};
use crate::support::fault::{self, Fault, UNLINKS};
use crate::support::trace::Traced;
use crate::support::{Outcome, Sandbox};

const DELETE: &str = "encrypt -k key -r docs --output-dir cloud --update --delete";

/// Mirrored, and then changed by `script`.
fn mirrored_before(script: &str) -> Sandbox {
    let sandbox = with_docs();
    sandbox.shell(&format!("twinefish {MIRROR}; {script}")).ok();
    sandbox
}

fn all_in(sandbox: &Sandbox, folder: &str) -> String {
    let script = format!("cd {folder}; find . -mindepth 1 -printf '%P\\n' | LC_ALL=C sort | xargs");
    sandbox.shell(&script).text().trim().into()
}

#[test]
fn it_removes_what_is_gone_or_has_changed_type_and_nothing_else() {
    for (change, flags, expected) in [
        ("rm docs/a", "", "sub sub/b.twf sub/c.tmp.twf"),
        ("rm -r docs/sub", "", "a.twf"),
        ("rm docs/sub/*", "", "a.twf sub"),
        ("rm -r docs/sub; touch docs/sub", "", "a.twf sub.twf"),
        ("rm docs/a; mv docs/sub docs/a", "", "a a/b.twf a/c.tmp.twf"),
        ("rm -r docs/sub; touch cloud/docs/sub/note cloud/docs/x", "", "a.twf sub sub/note x"),
        ("rm -r docs/sub", "--exclude '*.tmp'", "a.twf sub sub/c.tmp.twf"),
        ("rm -r docs/sub", "--exclude docs/sub/b", "a.twf sub sub/b.twf"),
        ("rm -r docs/sub", "--exclude sub/", "a.twf sub sub/b.twf sub/c.tmp.twf"),
        ("true", "--exclude a --exclude sub", "a.twf sub sub/b.twf sub/c.tmp.twf"),
        (
            "rm -r docs/*; mkfifo docs/a; ln -s gone docs/sub",
            "-q",
            "a.twf sub sub/b.twf sub/c.tmp.twf",
        ),
    ] {
        let sandbox = mirrored_before(change);
        sandbox.shell(&format!("twinefish {DELETE} {flags}")).ok();
        assert_eq!(all_in(&sandbox, "cloud/docs"), expected, "{change} {flags}");
    }
}

#[test]
fn it_works_only_below_each_arguments_own_folder_and_follows_no_link() {
    let sandbox = mirrored_before(
        "mkdir -p away cloud/other cloud/docs/gone; touch away/x.twf cloud/{,other/}x.twf
         ln -s ../../away cloud/docs/link; ln -s ../../../away cloud/docs/gone/link
         ln -s ../../away/x.twf cloud/docs/y.twf",
    );
    sandbox.unchanged_by(|| sandbox.run(DELETE).ok());
}

#[test]
fn arguments_that_share_a_folder_keep_each_others_outputs() {
    let sandbox = with_docs();
    sandbox.write("more/sub/d", "d");
    sandbox.write("named/e", "e");
    let args = "encrypt -k key -r docs/. more/. named data pw --output-dir cloud --update --delete";
    sandbox.run(args).ok();
    sandbox.shell(&format!("rm docs/sub/b; twinefish {args} --exclude pw")).ok();
    assert_eq!(
        files_in(&sandbox, "cloud"),
        "a.twf data.twf named/e.twf pw.twf sub/c.tmp.twf sub/d.twf"
    );
}

#[test]
fn it_removes_nothing_if_an_input_cannot_be_read_or_an_argument_is_empty() {
    for (change, more) in [
        ("chmod 0 docs/sub", ""),
        ("echo new >docs/sub/b; chmod 0 docs/sub/b", ""),
        ("true", "missing"),
        ("touch docs/$(printf x%.0s {1..253})", ""),
        ("rm -r docs/sub; touch docs/.DS_Store", "--exclude .DS_Store"),
        ("rm -r docs/sub", ""),
        ("rm -r docs/sub; mkdir docs/lost+found cloud/docs/lost+found", ""),
        ("mkdir disk cloud/disk", "disk"),
        ("mkdir -m 0 cloud/docs/gone", ""),
    ] {
        let sandbox = mirrored_before(&format!("rm docs/a; {change}"));
        sandbox.run(&format!("{DELETE} {more}")).says(1, "nothing is removed from the mirror");
        sandbox.shell("chmod -R u+rwx docs cloud").ok();
        assert_eq!(
            files_in(&sandbox, "cloud"),
            "docs/a.twf docs/sub/b.twf docs/sub/c.tmp.twf",
            "{change}"
        );
    }
}

#[test]
fn it_is_wrong_usage_where_it_could_remove_a_source() {
    let sandbox = mirrored_before("ln -s docs/sub link; touch docs/sub/kept.twf");
    for (args, message) in [
        ("-r docs --output-dir cloud --remove", "--remove"),
        ("-r docs", "--output-dir"),
        ("-r docs/a -f -o data", "--output-dir"),
        ("docs/a --output-dir cloud", "--recursive"),
        ("-r docs --output-dir .", "is or contains the input docs"),
        ("-r docs/. --output-dir docs", "is or contains the input docs"),
        ("-r link --output-dir docs", "is or contains the input link"),
        ("-r docs/sub --output-dir link", "is or contains the input docs/sub"),
        (
            "-r docs cloud/docs/a.twf --output-dir cloud",
            "is or contains the input cloud/docs/a.twf",
        ),
    ] {
        sandbox.refuses(&format!("twinefish encrypt -k key --delete {args}"), 2, message);
    }
    sandbox.refuses("twinefish encrypt -k key docs/a -f -o data --dry-run", 2, "--output-dir");
    sandbox.refuses(
        "twinefish -d -k key -r cloud --output-dir docs --delete",
        2,
        "only when encrypting",
    );
}

#[test]
fn a_secret_in_use_is_not_removed() {
    let sandbox = mirrored_before("cp key cloud/docs/key.twf");
    sandbox.unchanged_by(|| {
        sandbox
            .run("encrypt -k cloud/docs/key.twf -r docs --output-dir cloud --update --delete")
            .ok()
    });
}

#[test]
fn without_it_a_change_of_type_is_refused() {
    for (change, was) in [
        ("rm -r docs/sub; touch docs/sub", "it was a folder"),
        ("rm docs/a; mkdir docs/a; touch docs/a/b", "it was a file"),
    ] {
        let sandbox = mirrored_before(change);
        sandbox.refuses(&format!("twinefish {MIRROR} --update"), 1, was);
        sandbox.refuses(&format!("twinefish {MIRROR} --update"), 1, "let --delete do so");
    }
}

#[test]
fn a_dry_run_prints_what_the_run_then_does() {
    let sandbox = mirrored_before("mv docs/sub docs/moved");
    let printed = sandbox.unchanged_by(|| sandbox.run(&format!("{DELETE} --dry-run")).text());
    assert_eq!(
        printed,
        "cloud/docs/moved: would be made\n\
         cloud/docs/moved/b.twf: would be written\n\
         cloud/docs/moved/c.tmp.twf: would be written\n\
         cloud/docs/sub/b.twf: would be removed\n\
         cloud/docs/sub/c.tmp.twf: would be removed\n\
         cloud/docs/sub: would be removed\n"
    );
    sandbox.run(&format!("{DELETE} -v")).says(0, "total: 2 files (24 B), 1 up to date, 3 removed");
    assert_eq!(sandbox.run(&format!("{DELETE} --dry-run")).text(), "");
}

#[test]
fn nothing_goes_before_the_new_outputs_are_on_the_disk() {
    if !fault::available() {
        return;
    }
    for fault in [Fault::DiskFull, Fault::Sync, Fault::KillAt(&[libc::SYS_fsync, libc::SYS_syncfs])]
    {
        let sandbox = mirrored_before("mv docs/a docs/z");
        assert!(!sandbox.faulty(&[fault], DELETE).status().unwrap().success());
        assert!(sandbox.has("cloud/docs/a.twf"), "{fault:?}");
    }
}

#[test]
fn changes_after_the_plan_do_not_widen_it() {
    if !fault::available() {
        return;
    }
    for (change, status, survivor) in [
        ("mv docs/a docs/z", 0, "cloud/docs/a.twf"),
        ("echo new >cloud/docs/sub/c.tmp.twf", 1, "cloud/docs/sub/c.tmp.twf"),
        ("echo new >cloud/docs/sub/d.twf", 1, "cloud/docs/sub/d.twf"),
        (
            "cp -a cloud/docs/sub away; mv cloud/docs/sub moved; ln -s ../../away cloud/docs/sub",
            1,
            "away/c.tmp.twf",
        ),
    ] {
        let sandbox = mirrored_before("rm -r docs/sub");
        let program = Traced::start(sandbox.faulty(&[Fault::Report(UNLINKS, 0)], DELETE));
        assert_eq!(program.next_report(), Some(0));
        sandbox.shell(change).ok();
        program.run_to_end().code(status);
        assert!(sandbox.has(survivor), "{change}");
    }
}

#[test]
fn two_folders_that_exfat_takes_for_one_do_not_remove_each_others_files() {
    let sandbox = with_docs();
    let Some(_stick) = Exfat::mount(&sandbox) else { return };
    let run = || sandbox.run(&DELETE.replace("cloud", "stick"));
    run().ok();
    sandbox.write("docs/SUB/other", "other");
    for _ in 0..2 {
        run().says(1, "cannot tell it from another folder");
        assert!(sandbox.has("stick/docs/sub/b.twf"));
    }
}

#[test]
fn moving_its_input_does_not_undo_a_change_of_access() {
    let grant =
        "twinefish keygen -o key2; twinefish grant -k key --new-key-file key2 cloud/docs/a.twf";
    let sandbox = mirrored_before(&format!("{grant}; mv docs/a docs/z"));
    sandbox.refuses(&format!("twinefish {DELETE}"), 1, "may have been changed on purpose");
    sandbox.run(&format!("{DELETE} --force")).ok();
    assert!(!sandbox.has("cloud/docs/a.twf"));
}

#[test]
fn a_source_that_is_mounted_in_the_mirror_is_seen() {
    let sandbox = mirrored_before("touch docs/only.twf");
    if can(&sandbox, "unshare -m mount --bind docs cloud/docs") {
        let script =
            format!("unshare -m sh -c 'mount --bind docs cloud/docs && twinefish {DELETE}'");
        sandbox.refuses(&script, 2, "cloud/docs is or contains the input docs");
    }
}

#[test]
fn a_folder_of_the_mirror_that_cannot_be_read_stops_it() {
    let sandbox = mirrored_before("rm docs/a");
    let script = format!("chmod 300 cloud/docs/sub; twinefish {DELETE}");
    sandbox.shell(&script).says(1, "nothing is removed from the mirror");
    assert!(sandbox.has("cloud/docs/a.twf"));
}
