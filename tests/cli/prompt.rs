//! The prompt and the screen, on a real pseudo-terminal.

use std::io::Write;

use rustix::process::Signal;

use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox, pattern, send, wait_until};

fn under_the_passphrase() -> Sandbox {
    Sandbox::encrypted(&format!("--passphrase-file pw {CHEAP}"))
}

#[test]
fn encrypting_asks_twice_without_echo_and_never_on_stdin() {
    let sandbox = Sandbox::new();
    let mut session =
        Session::start(sandbox.script(&format!("cat data | twinefish encrypt -q {CHEAP} >out")));
    session
        .answer("Passphrase: ", "correct horse cafe\u{301}")
        .answer("Confirm passphrase: ", PASSPHRASE);
    assert_eq!(session.ends(0, ""), "Passphrase: \r\nConfirm passphrase: \r\n");
    assert!(sandbox.run("decrypt --passphrase-file pw -c out").ok() == Sandbox::data());
}

#[test]
fn a_typed_tab_is_kept_and_a_key_can_go_with_it() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(sandbox.command(&format!("encrypt -p -k key {CHEAP} data")));
    session.answer("Passphrase", "a\tb").answer("Confirm", "a\tb").ends(0, "");
    sandbox.shell("twinefish verify --passphrase-file <(printf 'a\\tb') data.twf").ok();
    assert!(
        !Session::start(sandbox.command("verify -p -k key data.twf"))
            .ends(0, "")
            .contains("Passphrase")
    );
}

#[test]
fn an_unusable_answer_encrypts_nothing() {
    let sandbox = Sandbox::new();
    let too_long = [&[b'x'; 5000][..], b"\n"].concat();
    for (keys, message) in [
        (&b"one\ntwo\n"[..], "do not match"),
        (b"\n", "it is empty"),
        (b"\x04", "it is empty"),
        (b"caf\xE9\n", "not valid UTF-8"),
        (&too_long, "longer than a terminal takes"),
    ] {
        sandbox.unchanged_by(|| {
            Session::start(sandbox.command("encrypt data"))
                .expect("Passphrase")
                .type_in(keys)
                .ends(1, message)
        });
    }
}

#[test]
fn decrypting_gives_three_tries() {
    let sandbox = under_the_passphrase();
    let prompt = "Passphrase for data.twf: ";
    let mut session = Session::start(sandbox.command("decrypt data.twf"));
    let screen = session
        .answer(prompt, "a")
        .answer(prompt, "b")
        .answer(prompt, "c ")
        .ends(3, "ends with a space");
    assert_eq!((screen.matches("wrong passphrase").count(), sandbox.has("data")), (3, false));

    let mut session = Session::start(sandbox.command("decrypt data.twf"));
    session.answer(prompt, "a").answer(prompt, "b").answer(prompt, PASSPHRASE).ends(0, "");
    assert!(sandbox.read("data") == Sandbox::data());
}

#[test]
fn one_prompt_serves_a_whole_folder_and_a_stray_file_does_not_ask_again() {
    let sandbox = Sandbox::new();
    (0..20).for_each(|i| sandbox.write(format!("taxes/{i}"), pattern(i)));
    let before = sandbox.snapshot();
    let mut session =
        Session::start(sandbox.command(&format!("encrypt -r --remove {CHEAP} taxes")));
    session.answer("Passphrase", "x").answer("Confirm", "x").ends(0, "");
    sandbox.run(&format!("encrypt --passphrase-file pw {CHEAP} -o taxes/stray.twf data")).ok();

    let mut session = Session::start(sandbox.command("decrypt -r --remove -j 1 taxes"));
    let screen = session.answer("Passphrase", "x").ends(3, "taxes/stray.twf: wrong passphrase");
    assert_eq!(screen.matches("Passphrase").count(), 1);
    sandbox.shell("rm taxes/stray.twf").ok();
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn nothing_is_asked_that_could_not_help() {
    let sandbox = under_the_passphrase();
    sandbox.run("encrypt -k key -o keyed.twf pw").ok();
    let costly = crate::support::test_data("format-v1/bad-too-costly.twf");
    for (args, status, message) in [
        ("verify keyed.twf", 2, "only a key"),
        ("verify -k key data.twf", 3, "-p asks for"),
        ("verify pw", 5, "not a twinefish file"),
        (&format!("verify {}", costly.display()), 5, "--no-kdf-limit"),
        ("encrypt -c pw", 1, "not written to a terminal"),
    ] {
        assert!(
            !Session::start(sandbox.command(args)).ends(status, message).contains("Passphrase")
        );
    }
}

#[test]
fn rekey_asks_for_the_old_passphrase_and_then_the_new() {
    let sandbox = under_the_passphrase();
    let mut session = Session::start(sandbox.command("rekey data.twf"));
    session
        .answer("Passphrase for", PASSPHRASE)
        .answer("New passphrase", "new")
        .answer("Confirm", "new")
        .ends(0, "");
    sandbox.shell("twinefish verify --passphrase-file <(echo new) data.twf").ok();
}

#[test]
fn the_echo_goes_off_again_after_the_job_is_resumed() {
    let sandbox = under_the_passphrase();
    let mut session = Session::start(sandbox.command("verify data.twf"));
    session.expect("Passphrase");
    session.turn_echo_on();
    send(&session.child, Signal::CONT);
    wait_until("the echo is off", || !session.echoes());
    session.type_in(format!("{PASSPHRASE}\n")).ends(0, "");
}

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
fn progress_shows_once_the_work_lasts_unless_quiet() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo slow").ok();
    for quiet in ["", "-q"] {
        let mut session =
            Session::start(sandbox.command(&format!("encrypt {quiet} -f -k key slow")));
        let mut producer = std::fs::File::create(sandbox.path("slow")).unwrap();
        producer.write_all(&pattern(1 << 20)).unwrap();
        if quiet.is_empty() {
            session.expect("encrypting").expect("B/s");
        } else {
            std::thread::sleep(std::time::Duration::from_millis(600));
        }
        drop(producer);
        let screen = session.ends(0, "");
        assert_eq!(screen.is_empty(), !quiet.is_empty());
        assert!(!screen.contains("\x1B[36m"), "NO_COLOR is set");
    }
}
