//! The files in `tests/data`, which every release must read alike.

use std::fs;

use assert_cmd::assert::OutputAssertExt;

use crate::support::{Outcome, Sandbox, pattern, test_data};

fn check_corpus(name: &str) {
    let (sandbox, corpus) = (Sandbox::new(), test_data(name));
    let manifest = fs::read_to_string(corpus.join("manifest.tsv")).unwrap();
    assert_eq!(
        manifest.lines().count(),
        fs::read_dir(&corpus).unwrap().count(),
        "a file has no row"
    );
    for row in manifest.lines().skip(1) {
        let [file, secret, status, released, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let secret = if secret == "key" { "-k key" } else { "--passphrase-file pw" };
        let (status, released): (i32, _) =
            (status.parse().unwrap(), pattern(released.parse().unwrap()));
        let run = |command| {
            let run =
                sandbox.command(&format!("{command} {secret}")).arg(corpus.join(file)).assert();
            run.says(status, if status == 0 { "" } else { file })
        };
        assert!(run("decrypt -c") == released, "{row}");
        assert_eq!(run("verify"), b"");
        if status != 0 {
            sandbox.unchanged_by(|| run("decrypt -o out"));
        }
    }
}

#[test]
fn a_second_implementations_files_give_their_status_and_their_bytes() {
    check_corpus("format-v1");
}

#[test]
fn the_files_of_release_0_1_open_whole() {
    check_corpus("release-0.1");
}

#[test]
fn the_files_of_other_tools_are_named_as_such() {
    let sandbox = Sandbox::new();
    let files: Vec<_> =
        fs::read_dir(test_data("foreign")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 10);
    for file in files {
        let tool = file.file_name().unwrap().to_str().unwrap().split(['-', '.']).next().unwrap();
        let run =
            sandbox.unchanged_by(|| sandbox.command("decrypt -k key -o out").arg(&file).assert());
        run.says(5, &format!("\nhint: try `{tool} "));
    }
}

#[test]
fn a_text_mode_transfer_is_named_as_such() {
    let sandbox = Sandbox::encrypted("-k key");
    let file = sandbox.read("data.twf");
    let with_head = |head: &[u8]| [head, &file[8..]].concat();
    for mangled in [
        with_head(b"\x89TWF\n\x1A\n"),
        with_head(b"\x89TWF\r\r\n\x1A\r\n"),
        with_head(b"\x09TWF\r\n\x1A\n"),
        String::from_utf8_lossy(&file).as_bytes().to_vec(),
        crate::support::utf16(&String::from_utf8_lossy(&file), u16::to_le_bytes),
    ] {
        sandbox.write("mangled.twf", mangled);
        sandbox.refuses(
            "twinefish decrypt -k key mangled.twf",
            5,
            "mangled by a text-mode transfer",
        );
    }
    sandbox.refuses(
        "head -c 99 data.twf | base64 | twinefish -d -k key",
        5,
        "with no BEGIN marker",
    );
    sandbox.refuses("echo see the TWF | twinefish -d -k key", 5, "stdin: not a twinefish file\n");
    sandbox.refuses("twinefish -d -k key", 5, "it is empty");
    sandbox.refuses("head -c 3 data.twf | twinefish -d -k key", 4, "cut short");
}
