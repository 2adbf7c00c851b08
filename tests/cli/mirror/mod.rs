//! `--output-dir`, `--update`, `--exclude` and `--verbose`: a tree into another tree.

mod delete;
mod model;
mod sharing;
mod update;

use crate::support::{Outcome, Sandbox};

const MIRROR: &str = "encrypt -k key -r docs --output-dir cloud";

fn with_docs() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["docs/a", "docs/sub/b", "docs/sub/c.tmp"] {
        sandbox.write(name, name);
    }
    sandbox
}

fn files_in(sandbox: &Sandbox, folder: &str) -> String {
    sandbox
        .shell(&format!("cd {folder}; find . -type f -printf '%P\\n' | LC_ALL=C sort | xargs"))
        .text()
        .trim()
        .into()
}

#[test]
fn outputs_are_placed_as_cp_places_copies() {
    for (inputs, expected) in [
        ("docs", "docs/a.twf docs/sub/b.twf docs/sub/c.tmp.twf"),
        ("./docs//sub/", "sub/b.twf sub/c.tmp.twf"),
        ("$PWD/docs/sub docs/a", "a.twf sub/b.twf sub/c.tmp.twf"),
        ("docs/.", "a.twf sub/b.twf sub/c.tmp.twf"),
        ("docs/sub/..", "a.twf sub/b.twf sub/c.tmp.twf"),
        ("data docs/sub/b", "b.twf data.twf"),
    ] {
        let sandbox = with_docs();
        sandbox.shell(&format!("twinefish encrypt -k key -r {inputs} --output-dir new/cloud")).ok();
        assert_eq!(files_in(&sandbox, "new/cloud"), expected, "{inputs}");
    }
}

#[test]
fn a_tree_moves_there_and_back() {
    let sandbox = with_docs();
    sandbox.write("docs/-", "a dash");
    sandbox.shell("cp -r docs before").ok();
    sandbox.run(&format!("{MIRROR} --remove")).ok();
    assert_eq!(files_in(&sandbox, "docs"), "");
    sandbox
        .shell("twinefish decrypt -k key -r cloud/docs --output-dir .; diff -r before docs")
        .ok();
}

#[test]
fn the_output_directory_is_not_walked_and_any_other_encrypted_file_is_mirrored() {
    let sandbox = with_docs();
    sandbox.write("docs/cloud/note", "not ours");
    sandbox.write("docs/old.twf", "encrypted twice");
    sandbox.run("encrypt -k key -r docs --output-dir docs/cloud").ok();
    assert_eq!(
        files_in(&sandbox, "docs/cloud"),
        "docs/a.twf docs/old.twf.twf docs/sub/b.twf docs/sub/c.tmp.twf note"
    );
}

#[test]
fn two_inputs_never_share_an_output_even_if_it_looks_up_to_date() {
    let sandbox = with_docs();
    sandbox.write("a", "another");
    for _ in 0..2 {
        sandbox
            .run("encrypt -k key --update --output-dir cloud a docs/a")
            .says(1, "cloud/a.twf: is the output of another input too");
        assert_eq!(sandbox.decrypted("cloud/a.twf"), b"another");
    }
    sandbox.shell("cp a A; twinefish encrypt -k key --output-dir cases a A").ok();
    assert_eq!(files_in(&sandbox, "cases"), "A.twf a.twf");
}

#[test]
fn links_in_the_mirror_are_replaced_and_never_followed() {
    for flag in ["--force", "--update"] {
        let sandbox = with_docs();
        sandbox.shell("mkdir -p real/docs away; ln -s real cloud; cd real/docs; ln -s ../../data a.twf; ln -s ../../away sub").ok();
        sandbox.refuses(&format!("twinefish {MIRROR}"), 1, "cloud/docs/sub: is a symbolic link");
        sandbox.run(&format!("{MIRROR} {flag}")).ok();
        assert_eq!(files_in(&sandbox, "real"), "docs/a.twf docs/sub/b.twf docs/sub/c.tmp.twf");
        assert!(sandbox.read("data") == Sandbox::data() && files_in(&sandbox, "away").is_empty());
    }
}

#[test]
fn a_link_that_leads_to_the_inputs_stays() {
    let sandbox = with_docs();
    sandbox.shell("ln -s docs link").ok();
    let script = "twinefish encrypt -k key -r link --update --output-dir .";
    sandbox.refuses(script, 1, "link: is a symbolic link on the way to an input");
}

#[test]
fn what_is_in_the_way_is_named_and_stays() {
    let sandbox = with_docs();
    sandbox.shell("mkdir -p cloud/docs; mkfifo cloud/docs/a.twf; cp pw cloud/docs/sub").ok();
    for message in ["a.twf: is not a regular file", "cloud/docs/sub: is not a folder"] {
        sandbox.refuses(&format!("twinefish {MIRROR} -f"), 1, message);
    }
    sandbox.shell("twinefish -k key <pw >...twf").ok();
    sandbox.refuses(
        "twinefish decrypt -k key -f --output-dir cloud ...twf",
        1,
        "not a name for a file",
    );
}

#[test]
fn outputs_among_their_inputs_are_not_mirrored_again() {
    for (args, expected) in [
        ("docs --output-dir .", "a a.twf sub/b sub/b.twf sub/c.tmp sub/c.tmp.twf"),
        ("docs/. --output-dir docs", "a a.twf sub/b sub/b.twf sub/c.tmp sub/c.tmp.twf"),
        (
            "docs --output-dir docs",
            "a docs/a.twf docs/sub/b.twf docs/sub/c.tmp.twf sub/b sub/c.tmp",
        ),
    ] {
        let sandbox = with_docs();
        let run = || sandbox.run(&format!("encrypt -k key -r --update {args}")).ok();
        run();
        sandbox.unchanged_by(run);
        assert_eq!(files_in(&sandbox, "docs"), expected, "{args}");
    }
}

#[test]
fn a_link_to_data_that_the_mirror_lacks_fails_the_run_and_any_other_is_named() {
    for (target, status) in [("../data", 1), ("a", 0), ("sub", 0), ("nowhere", 0)] {
        let sandbox = with_docs();
        let script = format!("ln -s {target} docs/link; twinefish {MIRROR}");
        sandbox.shell(&script).says(status, "docs/link: skipped, as it is a symbolic link");
    }
}

#[test]
fn a_restore_has_the_sources_times_and_empty_folders() {
    let sandbox = with_docs();
    let times = |top: &str| {
        sandbox.shell(&format!("cd {top}; find docs -printf '%p %T@\\n' | sort")).text()
    };
    sandbox.shell("mkdir -p docs/empty/deeper; touch -d '1969-07-20 20:17:40.123456789' docs/{a,sub,empty}").ok();
    sandbox.run(MIRROR).ok();
    sandbox.write("cloud/docs/.git/config", "no part of the mirror");
    sandbox
        .shell("touch -r docs cloud/docs; twinefish decrypt -k key -r cloud/docs --output-dir back")
        .ok();
    assert_eq!(times("back"), times("."));
}

#[test]
fn they_are_wrong_usage_without_files_on_both_sides() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("mkfifo fifo").ok();
    for args in [
        "--update --remove data.twf",
        "--update -c data.twf",
        "--update -o out <data.twf",
        "--update -o fifo data.twf",
        "--update --salvage data.twf",
        "--update --length 1 -o out data.twf",
        "--output-dir d <data.twf",
        "--output-dir d -o out data.twf",
        "--output-dir d --offset 1 data.twf",
    ] {
        let flag = args.split(' ').next().unwrap();
        sandbox.refuses(&format!("twinefish decrypt -k key {args}"), 2, flag);
    }
}

#[test]
fn exclusions_are_lines_of_a_gitignore_in_the_walked_folder() {
    for (globs, expected) in [
        ("'*.tmp'", "#a#.twf a.twf sub/a.twf sub/b.twf"),
        ("sub/ --exclude '#*#'", "a.twf"),
        ("/a --exclude 'sub/*' --exclude '!b' --exclude b/", "#a#.twf sub/b.twf"),
        ("'**/a'", "#a#.twf sub/b.twf sub/c.tmp.twf"),
    ] {
        let sandbox = with_docs();
        sandbox
            .shell(&format!("touch docs/#a# docs/sub/a; twinefish {MIRROR} --exclude {globs}"))
            .ok();
        assert_eq!(files_in(&sandbox, "cloud/docs"), expected, "{globs}");
    }
    let sandbox = with_docs();
    sandbox.refuses(&format!("twinefish {MIRROR} --exclude '[z-a]'"), 2, "--exclude");
    sandbox.shell("twinefish encrypt -k key --exclude '*.tmp' docs/sub/*").ok();
    assert_eq!(files_in(&sandbox, "docs/sub"), "b b.twf c.tmp");
}

#[test]
fn an_exclusion_may_be_written_as_a_path() {
    for (inputs, glob, expected) in [
        ("docs", "docs/sub", "docs/a.twf"),
        ("docs", "./docs/sub/", "docs/a.twf"),
        ("docs", "$PWD/docs/sub/b", "docs/a.twf docs/sub/c.tmp.twf"),
        ("$PWD/docs", "'docs/*/*.tmp'", "docs/a.twf docs/sub/b.twf"),
        ("docs", "'docs/sub/*' --exclude '!docs/sub/b'", "docs/a.twf docs/sub/b.twf"),
        ("docs/a docs/sub", "./docs/sub", "a.twf"),
        ("docs/a docs/sub/b", "docs/a", "b.twf"),
        ("docs/a docs/sub/b", "docs/sub", "a.twf"),
        ("docs data", "docs/", "data.twf"),
        ("docs", "./sub", "docs/a.twf"),
        ("docs", "docs", "docs/a.twf docs/sub/b.twf docs/sub/c.tmp.twf"),
        ("$PWD/docs/sub", "/$(cut -d/ -f2 <<<$PWD)", "sub/b.twf sub/c.tmp.twf"),
        ("odd", "'odd/[1] x/a*'", "odd/[1] x/ab.twf"),
    ] {
        let sandbox = with_docs();
        ["odd/[1] x/a*", "odd/[1] x/ab"].iter().for_each(|name| sandbox.write(name, name));
        let args = format!("-r {inputs} --output-dir cloud --exclude {glob}");
        sandbox.shell(&format!("twinefish encrypt -k key {args}")).ok();
        assert_eq!(files_in(&sandbox, "cloud"), expected, "{glob}");
    }
}

#[test]
fn verbose_gives_a_line_for_each_file_and_a_total() {
    let sandbox = with_docs();
    sandbox.run("encrypt -k key --update docs/a").ok();
    sandbox.run("encrypt -v -k key --update docs/a missing data").code(1).stdout("").stderr(
        "error: missing: No such file or directory (os error 2)\n\
         docs/a: up to date\n\
         data -> data.twf (292.97 KiB)\n\
         total: 1 file (292.97 KiB), 1 up to date, 1 error\n",
    );
    sandbox
        .shell("echo hello | twinefish -v -k key")
        .says(0, "stdin -> stdout (6 B)\ntotal: 1 file");
}

#[test]
fn a_folder_or_a_name_that_is_too_long_for_an_output_is_named_with_its_remedy() {
    let sandbox = with_docs();
    sandbox.shell("mkdir -p cloud/docs/a.twf").ok();
    sandbox.run(&format!("{MIRROR} -f")).says(1, "cloud/docs/a.twf: is a folder\nhint:");
    sandbox.write(format!("docs/{}", "n".repeat(255)), "text");
    sandbox.run(&format!("{MIRROR} -f")).says(1, "give its input a shorter name");
}

#[test]
fn a_mirrors_folders_follow_their_sources_times_and_a_restore_leaves_yours() {
    let sandbox = with_docs();
    let script = format!(
        "twinefish {MIRROR}; twinefish decrypt -k key -r cloud/docs --output-dir back
         touch -d @1000 docs/sub; touch -d @2000 back/docs/sub; twinefish {MIRROR} --update
         twinefish decrypt -k key -r cloud/docs --output-dir back --update
         stat -c %Y {{cloud,back}}/docs/sub"
    );
    assert_eq!(sandbox.shell(&script).text(), "1000\n2000\n");
}
