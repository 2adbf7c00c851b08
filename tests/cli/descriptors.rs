//! Descriptors and terminals that stand for files.

use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox, pattern};

#[test]
fn an_output_that_names_a_descriptor_is_written_through_it() {
    let sandbox = Sandbox::new();
    sandbox.shell("echo two | twinefish -k key -o s.twf; ln -s /dev/fd/3 link").ok();
    for (name, number) in [
        ("/dev/fd/3", 3),
        ("/proc/self/fd/3", 3),
        ("/proc/thread-self/fd/3", 3),
        ("link", 3),
        ("/dev/stderr", 2),
        ("//dev/./stdout", 1),
    ] {
        for force in ["", "-f"] {
            let script = format!(
                "echo one >all
                {{ twinefish decrypt -k key {force} -o {name} s.twf; echo three >&{number}; }} {number}>>all"
            );
            sandbox.shell(&script).ok();
            assert_eq!(sandbox.read("all"), b"one\ntwo\nthree\n", "{script}");
        }
    }
    for (args, status, message) in [
        ("-o /dev/fd/3", 1, "Bad file descriptor"),
        ("-o /dev/fd/3 3<all", 1, "descriptor 3: cannot write"),
        ("-o /dev/fd/3 3<>all", 1, "old bytes would follow"),
        ("-o /dev/fd/3 3>>s.twf", 1, "the same file as an input"),
        ("-o /dev/fd/3 3>>key", 1, "key file in use"),
        ("--remove -o /dev/fd/3 3>>all", 2, "needs a regular file"),
        ("-o /proc/$$/fd/4", 1, "another process has open"),
    ] {
        let script = format!("exec 4>>all; twinefish decrypt -k key -f s.twf {args}; exit");
        sandbox.refuses(&script, status, message);
    }
}

#[test]
fn no_message_gets_into_the_ciphertext() {
    let sandbox = Sandbox::new();
    for command in ["encrypt -v --cipher twine-80 -c data", "pack -v -c data"] {
        sandbox.shell(&format!("twinefish {command} -k key >file 2>&1")).ok();
        sandbox.shell(&format!("twinefish {command} -k key 2>&1 | cat >piped")).ok();
        sandbox.run("verify -k key file piped").ok();
    }
    let noisy = "twinefish encrypt -k key --from-command -- sh -c 'echo a; echo b >&2' 2>&1";
    let shown = String::from_utf8(sandbox.shell(noisy).says(1, "")).unwrap();
    assert!(shown.starts_with("error: stdout: stderr goes to the same place"), "{shown}");
}

#[test]
fn an_encrypted_file_is_not_appended_to_another() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.refuses("twinefish -k key <pw >>data.twf", 1, "two cannot be joined");
    sandbox.refuses("twinefish -k key <key 1<>pw", 1, "old bytes would follow");
    sandbox.shell("echo Dear Bob, >mail; twinefish -a -k key <pw >>mail").ok();
    assert_eq!(sandbox.decrypted("mail"), PASSPHRASE.as_bytes());
}

#[test]
fn a_passphrase_from_a_terminal_is_asked_for_and_not_shown() {
    let sandbox = Sandbox::new();
    for flag in ["--passphrase-fd 0", "--passphrase-file /dev/stdin", "--passphrase-file /dev/tty"]
    {
        let mut session = Session::start(sandbox.command(&format!("-e -f {CHEAP} {flag} data")));
        session.answer("Passphrase", PASSPHRASE).answer("Confirm", PASSPHRASE);
        assert!(!session.ends(0, "").contains("horse"));
        let mut session = Session::start(sandbox.command(&format!("verify {flag} data.twf")));
        assert!(!session.answer("Passphrase", PASSPHRASE).ends(0, "").contains("horse"));
        sandbox.run("verify --passphrase-file pw data.twf").ok();
    }
}

#[test]
fn a_key_from_a_terminal_is_not_shown() {
    let (sandbox, key) = (Sandbox::encrypted("-k key"), hex::encode(pattern(32)));
    let mut session = Session::start(sandbox.command("verify -k - data.twf"));
    session.expect("Key for stdin").type_in(format!("# mine\n\n{key}\n\x04"));
    assert!(!session.ends(0, "").contains(&key[..8]));
}

#[test]
fn a_line_that_the_terminal_has_cut_is_not_encrypted() {
    let sandbox = Sandbox::new();
    for (len, status) in [(4094, 0), (5000, 1)] {
        let mut session = Session::start(sandbox.command(&format!("encrypt -k key -o {len}")));
        for part in vec![b'a'; len].chunks(500) {
            session.type_in(part).screen();
        }
        session.type_in("\n\x04").ends(status, "");
        assert_eq!(sandbox.has(&len.to_string()), status == 0);
    }
    assert_eq!(sandbox.decrypted("4094").len(), 4095);
}
