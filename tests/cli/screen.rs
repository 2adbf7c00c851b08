//! What reaches a real pseudo-terminal and stderr: data, messages and progress.

use std::fs::File;
use std::io::{Read, Write};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::assert::OutputAssertExt;

use crate::support::fault::{self, Fault};
use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox, pattern, test_data};

#[test]
fn a_terminal_gets_only_text_unless_the_user_insists() {
    let sandbox = Sandbox::new();
    let show = |plaintext: &str, flags: &str| {
        sandbox.write("text", plaintext);
        sandbox.run("encrypt -f -k key text").ok();
        Session::start(sandbox.command(&format!("decrypt -k key {flags} text.twf")))
    };
    show("na\u{EF}ve\t\u{100}\u{A0}\r\n", "-c").ends(0, "na\u{EF}ve\t\u{100}\u{A0}");
    for control in ["\x1B", "\x7F", "\u{9B}", "\0"] {
        let text = format!("secret{control}");
        assert!(!show(&text, "-c").ends(1, "has control characters").contains("secret"));
        show(&text, "-o -").ends(0, &text);
    }
    Session::start(sandbox.command("encrypt -k key -o /dev/tty text"))
        .ends(1, "not written to a terminal");
    Session::start(sandbox.command("encrypt -k key -o - text")).ends(0, "TWF");
    Session::start(sandbox.command("encrypt -k key -ac text")).ends(0, "-----END");
}

#[test]
fn text_can_be_typed_in_and_armor_pasted_back() {
    let sandbox = Sandbox::new();
    let script = format!("twinefish encrypt -a --passphrase-file pw {CHEAP} >note");
    Session::start(sandbox.script(&script)).type_in("hi\n\x04").ends(0, "");
    let mut session = Session::start(sandbox.command("decrypt -o out"));
    session
        .type_in(sandbox.read("note"))
        .type_in("\x04")
        .answer("Passphrase for stdin", PASSPHRASE)
        .ends(0, "");
    assert_eq!(sandbox.read("out"), b"hi\n");
}

#[test]
fn one_terminal_can_be_both_input_and_output() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(sandbox.command("encrypt -a -k key"));
    sandbox.write("screen", session.type_in("hi\n\x04").ends(0, "-----END"));
    assert_eq!(sandbox.decrypted("screen"), b"hi\n");
}

#[test]
fn a_usage_error_shows_control_characters_as_text() {
    let sandbox = Sandbox::new();
    let hostile = "x\x1B]0;title\x07\u{9B}2J\r\nerror: forged\u{202E}";
    for start in
        ["", "encrypt --", "encrypt --cipher=", "encrypt --kdf-memory=", "completions bash "]
    {
        let line = format!("{start}{hostile}");
        let mut command = sandbox.command("");
        command.args(line.splitn(1 + start.matches(' ').count(), ' '));
        let said = String::from_utf8(command.assert().code(2).get_output().stderr.clone()).unwrap();
        assert!(said.contains(r"x\u{1b}]0;title\u{7}\u{9b}2J\r\nerror: forged\u{202e}"), "{said}");
        assert!(said.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()), "{said:?}");
    }
}

#[test]
fn a_key_given_where_a_name_belongs_is_not_shown() {
    let sandbox = Sandbox::new();
    let file = |name| std::fs::read_to_string(test_data(name)).unwrap();
    let (hex, base64) = ("5e".repeat(32), format!("{}AAA=", "k/+9".repeat(10)));
    let (age, ssh) = (file("keys/age-x25519"), file("keys/ssh-ed25519"));
    for key in [&hex, &base64, &format!("# a comment\r\n{hex}\r\n"), &age, &ssh] {
        let secret = key.lines().rev().find(|line| !line.starts_with('-')).unwrap();
        for args in [r#"verify -k key -- "$K""#, r#"keygen "$K""#, r#"encrypt --cipher="$K""#] {
            let said = sandbox.script(&format!("twinefish {args}")).env("K", key).output().unwrap();
            let said = String::from_utf8(said.stderr).unwrap();
            assert!(said.contains("not shown") && !said.contains(&secret[..12]), "{said}");
        }
    }
    sandbox.write(&hex, "named by its hash");
    sandbox.run(&format!("verify -k key {hex}")).says(5, &hex);
}

#[test]
fn a_full_stderr_that_does_not_block_loses_no_message() {
    let sandbox = Sandbox::new();
    for (args, message) in [("verify -k key pw", "not a twinefish"), ("verify --no", "'--no'")] {
        let (mut reader, mut writer) = std::io::pipe().unwrap();
        rustix::io::ioctl_fionbio(&writer, true).unwrap();
        while writer.write(&[b' '; 4096]).is_ok() {}
        let mut child = sandbox.command(args).stderr(writer).spawn().unwrap();
        sleep(Duration::from_millis(300));
        let mut said = String::new();
        reader.read_to_string(&mut said).unwrap();
        assert!(!child.wait().unwrap().success() && said.contains(message), "{}", said.trim());
    }
}

/// Starts `command`, which reads the FIFO `slow`, and gives it 1 MiB. The input stays open.
fn fed_slowly(sandbox: &Sandbox, command: std::process::Command) -> (Session, File) {
    sandbox.shell("rm -f slow; mkfifo slow").ok();
    let session = Session::start(command);
    let mut producer = File::create(sandbox.path("slow")).unwrap();
    producer.write_all(&pattern(1 << 20)).unwrap();
    (session, producer)
}

#[test]
fn progress_shows_once_the_work_lasts_and_with_a_true_rate() {
    let sandbox = Sandbox::new();
    let (mut session, producer) = fed_slowly(&sandbox, sandbox.command("encrypt -k key slow"));
    session.expect("encrypting").expect("B/s");
    drop(producer);
    let screen = session.ends(0, "");
    // No more than 1 MiB has been read, in no less than a quarter of a second.
    let rate = screen.split_once("B/s").unwrap().0.rsplit_once(", ").unwrap().1;
    let (number, unit) = rate.split_once(' ').unwrap();
    let is_possible = unit == "Ki" || (unit == "Mi" && number.parse::<f64>().unwrap() < 16.0);
    assert!(is_possible, "{screen:?}");
    assert!(screen.ends_with("\r\x1B[2K"), "the bar is cleared");
    assert!(!screen.contains("\x1B[36m"), "NO_COLOR is set");
}

#[test]
fn no_progress_shows_when_quiet_or_over_a_password_prompt_or_without_a_thread() {
    let sandbox = Sandbox::new();
    let mut commands = vec![
        sandbox.command("encrypt -q -f -k key slow"),
        sandbox.script("stty -echo; twinefish encrypt -f -k key slow; stty echo"),
    ];
    if fault::available() {
        commands.push(sandbox.faulty(&[Fault::NoThreads], "encrypt -f -k key slow"));
    }
    for command in commands {
        let (mut session, producer) = fed_slowly(&sandbox, command);
        sleep(Duration::from_millis(500));
        drop(producer);
        assert_eq!(session.ends(0, ""), "");
    }
}
