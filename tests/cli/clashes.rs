//! An output that would destroy something.

use crate::support::{Outcome, Sandbox};

#[test]
fn an_existing_output_is_refused_before_any_prompt_and_replaced_with_force() {
    let sandbox = Sandbox::new();
    sandbox.write("data.twf", "precious");
    sandbox.refuses("twinefish encrypt data", 1, "data.twf: already exists\nhint: --force");
    sandbox.shell("ln data.twf old; twinefish encrypt -k key --force data").ok();
    assert!(sandbox.decrypted("data.twf") == Sandbox::data());
    assert_eq!(sandbox.read("old"), b"precious");
}

#[test]
fn force_follows_symbolic_links_and_keeps_them() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkdir sub; ln -s sub/second first; ln -s target sub/second; ln -s loop loop")
        .ok();
    sandbox.refuses("twinefish encrypt -k key -o first data", 1, "already exists");
    sandbox.refuses("twinefish encrypt -k key -f -o loop data", 1, "too many levels");
    for _dangling_and_then_not in 0..2 {
        sandbox.run("encrypt -k key -f -o first data").ok();
        assert!(sandbox.stat("first").is_symlink() && sandbox.stat("sub/second").is_symlink());
        assert!(sandbox.decrypted("sub/target") == Sandbox::data());
    }
}

#[test]
fn the_input_is_never_the_output_by_any_route() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("ln -s data.twf soft; ln data.twf hard").ok();
    let raw = "raw encrypt --cipher twofish --mode ecb";
    for command in ["encrypt", "decrypt", raw] {
        for route in [
            "-f -o data.twf data.twf",
            "-f -o ./data.twf data.twf",
            "-f -o soft data.twf",
            "-f -o data.twf soft",
            "-f -o hard data.twf",
            "-f -o hard <data.twf",
            "-o - data.twf >>data.twf",
            "<data.twf >>hard",
        ] {
            sandbox.refuses(
                &format!("twinefish {command} -k key {route}"),
                1,
                "the output is the same file as an input",
            );
        }
    }
    sandbox.refuses("twinefish inspect data.twf >>data.twf", 1, "the same file as an input");
}

#[test]
fn a_secrets_file_is_never_overwritten_or_removed() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln key hard").ok();
    for args in [
        "-k key -f -o key data",
        "-k key -f -o hard data",
        "-k key -c data >>key",
        "--passphrase-file pw -f -o pw data",
        "--passphrase-fd 5 -f -o pw data 5<pw",
        "-k key --remove key",
        "-k hard --remove ./key",
        "--passphrase-file pw --remove pw",
    ] {
        sandbox.refuses(&format!("twinefish encrypt {args}"), 1, "a passphrase or key file in use");
    }
    sandbox.shell("twinefish encrypt -k key key; twinefish encrypt -k key <key >piped").ok();
    assert_eq!(
        ["key.twf", "piped"].map(|name| sandbox.decrypted(name)),
        [(); 2].map(|()| sandbox.read("key"))
    );
}

#[test]
fn one_job_never_destroys_anothers_input_or_output() {
    let sandbox = Sandbox::new();
    sandbox.shell("echo one | twinefish -k key >a.twf; echo two | twinefish -k key >a.TWF").ok();
    sandbox
        .run("decrypt -k key -f --remove a.twf ./a.TWF")
        .says(1, "a: is the output of another input too");
    assert_eq!(
        (sandbox.read("a"), sandbox.decrypted("a.TWF")),
        (b"one\n".to_vec(), b"two\n".to_vec())
    );

    sandbox.write("data.twf", "another input");
    sandbox
        .run("encrypt -k key -f data data.twf")
        .says(1, "data.twf: the output is the same file as an input");
    assert_eq!(sandbox.read("data.twf"), sandbox.decrypted("data.twf.twf"));
}

#[test]
fn a_file_is_known_to_hold_a_secret_in_use_by_its_content_too() {
    let sandbox = Sandbox::new();
    let by_variable = "K=$(cat only.key) twinefish encrypt --key-env K";
    sandbox.shell("twinefish keygen -o only.key").ok();
    sandbox.refuses(&format!("{by_variable} -f -o only.key data"), 1, "key file in use");
    sandbox.refuses(&format!("{by_variable} --remove only.key"), 1, "key file in use");
    sandbox.shell(&format!("{by_variable} -r --remove .")).says(0, "only.key: skipped");
    assert_eq!(sandbox.shell("ls").text(), "data.twf\nkey.twf\nonly.key\npw.twf\n");
}

#[test]
fn a_file_that_has_more_slots_is_replaced_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.shell("twinefish keygen -o spare; twinefish encrypt -k key -k spare data").ok();
    for args in ["encrypt data", "pack data", "encrypt --from-command cat"] {
        let replace = format!("<data twinefish {args} -f -o data.twf -k key");
        sandbox.shell(&format!("{replace} -k spare")).ok();
        sandbox.refuses(&replace, 1, "data.twf has 2 key slots and would be left with 1");
        sandbox.shell(&format!("{replace} --drop-slots")).ok();
    }
    let mirror = "encrypt -f --output-dir . data -k key";
    sandbox.run(&format!("{mirror} -k spare")).ok();
    sandbox.run(mirror).says(0, "data.twf: had 2 key slots and now has 1");
}
