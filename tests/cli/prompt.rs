//! The prompt, on a real pseudo-terminal.

use std::time::Duration;

use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox, pattern};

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
        (&b"1\n2\n3\n4\n5\n6\n"[..], "error: the passphrases do not match"),
        (b"a\x1B[D\n\x1B\nb\x08\n", "error: the passphrase has an arrow key"),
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
        ("verify -k key data.twf", 3, "add -p"),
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
fn the_echo_goes_off_again_if_another_program_turns_it_on() {
    let sandbox = under_the_passphrase();
    let mut session = Session::start(sandbox.command("verify data.twf"));
    session.expect("Passphrase").turn_echo_on();
    assert!(!session.answer("Passphrase", PASSPHRASE).ends(0, "").contains("horse"));
}

#[test]
fn a_slip_in_a_new_passphrase_gets_another_try_and_paste_markers_are_dropped() {
    let sandbox = Sandbox::new();
    Session::start(sandbox.command(&format!("encrypt {CHEAP} data")))
        .answer("Passphrase", "one")
        .answer("Confirm", "two")
        .expect("do not match")
        .answer("Passphrase", "corect\x1B[D")
        .expect("arrow key")
        // The paste has its own line end.
        .answer("Passphrase", &format!("\x1B[200~{PASSPHRASE}"))
        .answer("Confirm", &format!("\x1B[201~{PASSPHRASE}"))
        .ends(0, "");
    sandbox.run("verify --passphrase-file pw data.twf").ok();
}

#[test]
fn whatever_modes_it_finds_it_works_and_puts_them_back() {
    let sandbox = under_the_passphrase();
    let script = "stty raw -iexten -iutf8 istrip igncr; stty -g >before
        twinefish verify data.twf; stty -g >after";
    let mut session = Session::start(sandbox.script(script));
    session.expect("Passphrase").type_in(format!("{PASSPHRASE}\u{E9}\x7F\r")).ends(0, "");
    assert_eq!(sandbox.read("before"), sandbox.read("after"));
}

#[test]
fn started_in_the_background_it_asks_after_fg() {
    let sandbox = under_the_passphrase();
    let mut session = Session::shell(&sandbox, "bash --norc +o history -b");
    session.type_in("twinefish verify data.twf &\r").expect("Stopped").type_in("fg\r");
    session.expect("Passphrase").type_in(format!("{PASSPHRASE}\r"));
    session.expect("ready>").type_in("exit\r");
    assert!(!session.ends(0, "").contains("horse"));
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_asks_again() {
    let sandbox = under_the_passphrase();
    // Unlike bash, dash leaves the modes as a stopped job left them.
    let mut session = Session::shell(&sandbox, "sh -i");
    session.type_in("twinefish verify data.twf\r").expect("Passphrase").type_in("half\x1A");
    session.expect("ready>").type_in("fg # echoed\r").expect("echoed");
    session.answer("Passphrase", PASSPHRASE).expect("ready>").type_in("exit\r");
    assert!(!session.ends(0, "").contains("horse"));
}

#[test]
fn two_runs_on_one_terminal_ask_in_turn() {
    let sandbox = under_the_passphrase();
    let second = format!("until [ -e go ]; do sleep 0.01; done; twinefish encrypt {CHEAP} -o new");
    let mut session =
        Session::start(sandbox.script(&format!("twinefish -dc data.twf | ({second})")));
    session.expect("Passphrase for");
    sandbox.write("go", "");
    // Time for the second to ask, which it must not.
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(session.screen(), "Passphrase for data.twf: ");
    session.type_in(format!("{PASSPHRASE}\n")).answer("Passphrase: ", "horse");
    assert!(!session.answer("Confirm", "horse").ends(0, "").contains("horse"));
    sandbox.shell("twinefish verify --passphrase-file <(echo horse) new").ok();
}

#[test]
fn a_prompt_on_another_terminal_keeps_nobody_waiting() {
    let sandbox = under_the_passphrase();
    let mut sessions = [(); 2].map(|()| Session::start(sandbox.command("verify data.twf")));
    for session in &mut sessions {
        session.expect("Passphrase");
    }
    for session in &mut sessions {
        session.type_in(format!("{PASSPHRASE}\n")).ends(0, "");
    }
}

#[test]
fn a_paste_opens_a_file_whether_or_not_its_markers_were_sealed_in() {
    let pasted = "\x1B[200~words\x1B[201~";
    for sealed in ["words", pasted] {
        let sandbox = Sandbox::new();
        sandbox.write("pw", sealed);
        sandbox.run(&format!("encrypt --passphrase-file pw {CHEAP} data")).ok();
        Session::start(sandbox.command("verify data.twf")).answer("Passphrase", pasted).ends(0, "");
    }
}

#[test]
fn an_interrupted_rekey_is_repeated_with_the_old_passphrase_and_the_new() {
    let sandbox = Sandbox::new();
    sandbox.write("new", "second");
    for (passphrase, name) in [("new", "a"), ("pw", "b")] {
        let args = format!("encrypt --passphrase-file {passphrase} {CHEAP} -o {name}.twf key");
        sandbox.run(&args).ok();
    }
    let mut session = Session::start(sandbox.command("rekey a.twf b.twf"));
    session.answer("Passphrase", PASSPHRASE).answer("New passphrase", "second");
    session.answer("Confirm", "second").ends(0, "a.twf: skipped");
    sandbox.run("verify --passphrase-file new a.twf b.twf").ok();
}
