//! `edit`, with scripts for editors.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

use assert_cmd::assert::{Assert, OutputAssertExt};
use rustix::process::Signal;

use crate::support::fault::{self, Fault};
use crate::support::terminal::Session;
use crate::support::{
    CHEAP, Outcome, PASSPHRASE, Sandbox, finish, is_emulated, send, skip, test_data, wait_until,
};

const APPEND: &str = r#"echo new >> "$1""#;

/// Has `.env.twf`, encrypted with these flags, and the test keys in `keys/`.
fn sandbox(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let keys = test_data("keys");
    sandbox.shell(&format!("cp -r {keys:?} keys; mkdir home")).ok();
    sandbox.shell(&format!("echo old | twinefish encrypt -q {flags} -o .env.twf")).ok();
    sandbox
}

/// `edit` with an editor that notes its file's path in `edited`, and then runs `script`.
fn command(sandbox: &Sandbox, args: &str, script: &str) -> Command {
    sandbox.write("editor", format!("printf %s \"$1\" > edited\n{script}"));
    let mut command = sandbox.command(&format!("edit {args}"));
    command.env("VISUAL", "sh editor").env("HOME", sandbox.path("home"));
    command
}

/// Also checks that the editor's folder has gone.
fn edit(sandbox: &Sandbox, args: &str, script: &str) -> Assert {
    let result = command(sandbox, args, script).assert();
    assert!(!sandbox.has("edited") || !has_folder(sandbox));
    result
}

fn has_folder(sandbox: &Sandbox) -> bool {
    let edited = String::from_utf8(sandbox.read("edited")).unwrap();
    Path::new(&edited).parent().unwrap().exists()
}

/// Checks that the editor never opens, and that the file stays.
#[track_caller]
fn refuses(sandbox: &Sandbox, args: &str, status: i32, message: &str) {
    let mut command = command(sandbox, args, APPEND);
    sandbox.unchanged_by(|| command.assert()).says(status, message);
}

/// Returns once the editor has run `script`, and has only to wait.
fn start(sandbox: &Sandbox, script: &str) -> Child {
    let script = format!("{script}\necho $$ > pid; mv pid waiting; exec sleep 600");
    let child = command(sandbox, "-k key .env.twf", &script).spawn().unwrap();
    wait_until("the editor waits", || sandbox.has("waiting"));
    child
}

#[test]
fn the_plaintext_is_private_and_keeps_its_name_and_the_swap_files_go() {
    let sandbox = sandbox("-k key");
    let script = r#"cd "${1%/*}"; ls -A; stat -c %a . .env; cat .env
        cp .env .env.swp; mkdir undo; cp .env undo/1; mv .env .env~; echo new > .env
        mkdir "$TWINEFISH_EDITOR_STATE"
        for left in .DS_Store '#.env#' .env.swn .env.bak "$TWINEFISH_EDITOR_STATE/history"; do
            echo "$left" > "$left"
        done"#;
    let shown = edit(&sandbox, "-k key .env.twf", script).says(0, "opened by the key in key\n");
    assert_eq!(shown, b".env\n700\n600\nold\n");
    assert_eq!(sandbox.decrypted(".env.twf"), b"new\n");
}

#[test]
fn the_plaintext_goes_to_a_disk_only_where_the_user_says() {
    let sandbox = sandbox("-k key");
    let mut asked = command(&sandbox, "-k key .env.twf", APPEND);
    asked.env("TWINEFISH_PLAINTEXT_DIR", "home").assert().success();
    assert!(
        sandbox.read("edited").starts_with(sandbox.path("home").as_os_str().as_encoded_bytes())
    );

    let mut usual = command(&sandbox, "-k key .env.twf", r#"stat -f -c %T "$1""#);
    let kind = usual.env("XDG_RUNTIME_DIR", sandbox.path("home")).assert().says(0, "");
    assert!([&b"tmpfs\n"[..], b"ramfs\n"].contains(&&kind[..]));
    if fault::available() {
        let no_memory = Fault::FailWith(&[libc::SYS_statfs], libc::EIO);
        let mut command = sandbox.faulty(&[no_memory], "edit -k key .env.twf");
        command.env("VISUAL", "touch opened; :");
        sandbox.unchanged_by(|| command.assert()).says(1, "set TWINEFISH_PLAINTEXT_DIR");
    }
}

#[test]
fn every_kind_of_slot_is_carried_with_the_format_and_the_permissions() {
    let others = "-T keys/age-x25519.pub -T keys/ssh-rsa.pub -T keys/ssh-ed25519.pub";
    let own = "-k key --passphrase-file pw";
    let sandbox = sandbox(&format!("{own} {others} {CHEAP} --cipher twine --mode cbc -a"));
    let describe = "stat -c %a .env.twf; twinefish inspect .env.twf | grep -v plaintext";
    let before = sandbox.shell(&format!("chmod 640 .env.twf; {describe}")).text();
    edit(&sandbox, &format!("{own} {others} .env.twf"), APPEND).says(0, "ed25519-test");
    assert_eq!(sandbox.shell(describe).text(), before);
    let identities = ["-i keys/age-x25519", "-i keys/ssh-rsa", "-i keys/ssh-ed25519"];
    for secret in identities.into_iter().chain(["-k key", "--passphrase-file pw"]) {
        assert_eq!(sandbox.run(&format!("decrypt -c {secret} .env.twf")).ok(), b"old\nnew\n");
    }
}

#[test]
fn a_file_is_not_touched_unless_its_plaintext_changes() {
    let sandbox = sandbox("-k key");
    let describe = || sandbox.shell("stat -c '%i %y %z' .env.twf; ls -A | grep twf").text();
    let before = describe();
    for (script, status, message) in [
        (r#"echo old > "$1""#, 0, "nothing changed"),
        ("exit 3", 1, "failed with exit status: 3\n"),
        ("kill -KILL $$", 1, "failed with signal: 9"),
        ("no-such-editor", 1, "set $VISUAL to an editor"),
        (r#"rm "$1""#, 1, "the editor removed its temporary file"),
    ] {
        edit(&sandbox, "-k key .env.twf", script).says(status, message);
        assert_eq!(describe(), before);
    }
}

#[test]
fn what_cannot_be_done_is_refused_before_the_editor_opens() {
    let sandbox = sandbox("-k key -T keys/age-x25519.pub");
    let files = "twinefish keygen -o other; ln -s .env.twf link.twf; mkdir locked
        cp .env.twf locked; chmod 500 locked; head -c -1 .env.twf > cut.twf
        (echo 'Dear Bob,'; twinefish -a -k key < pw) > mail.twf";
    sandbox.shell(files).ok();
    for (args, status, message) in [
        ("-k other .env.twf", 3, "wrong key"),
        ("-i keys/age-x25519 .env.twf", 1, "cannot keep the access of slot 1 (a key)"),
        ("-k key -T keys/ssh-rsa.pub .env.twf", 1, "not on the allowed list"),
        ("-k key --signer keys/ssh-rsa.pub .env.twf", 6, "sign"),
        ("-k key -i keys/age-x25519 --sign keys/ssh-locked .env.twf", 2, "no terminal"),
        ("-k key -i keys/age-x25519 cut.twf", 4, "cut.twf"),
        ("-k key data", 5, "not a twinefish file"),
        ("-k key mail.twf", 1, "other text around its armor"),
        ("-k key link.twf", 1, "symbolic link"),
        ("-k key locked/.env.twf", 1, "Permission denied"),
        ("-k key locked/new.twf", 1, "cannot write in its folder"),
        ("-k key locked", 1, "is a folder"),
        ("-k key .env", 1, "the encrypted file is .env.twf"),
        ("-k key -", 2, "only regular files"),
    ] {
        refuses(&sandbox, args, status, message);
    }
    sandbox.shell("chmod 700 locked").ok();
    edit(&sandbox, "-i keys/age-x25519 --drop-slots .env.twf", APPEND).says(0, "opened by age1");
    sandbox.run("verify -k key .env.twf").says(3, "wrong key");
}

#[test]
fn a_signed_file_is_signed_again_or_knowingly_not() {
    let sandbox = sandbox("-k key --sign keys/ssh-rsa");
    let verify = || sandbox.run("verify -k key --signer keys/ssh-ed25519.pub .env.twf");
    refuses(&sandbox, "-k key .env.twf", 1, "the file is signed");
    edit(&sandbox, "-k key --sign keys/ssh-ed25519 .env.twf", APPEND).success();
    verify().ok();
    edit(&sandbox, "-k key --drop-signature .env.twf", APPEND).success();
    verify().code(6);
}

#[test]
fn a_missing_file_is_created_for_the_secrets_and_recipients() {
    let sandbox = sandbox("-k key");
    let args = "-k key -T keys/age-pq.pub -a new.twf";
    edit(&sandbox, args, "").says(0, "nothing changed");
    assert!(!sandbox.has("new.twf"));
    edit(&sandbox, args, APPEND).says(0, "a new file");
    assert!(sandbox.read("new.twf").starts_with(b"-----BEGIN"));
    assert_eq!(sandbox.decrypted("new.twf"), b"new\n");
    assert_eq!(sandbox.run("decrypt -c -i keys/age-pq new.twf").ok(), b"new\n");
    sandbox.shell("cat keys/age-pq.pub keys/ssh-ecdsa.pub > team").ok();
    refuses(
        &sandbox,
        "-T team other.twf",
        1,
        "someone on this list would be unable to open the file: line 2",
    );
    edit(&sandbox, "-k key -T team new.twf", APPEND).success();
}

#[test]
fn flags_change_the_format_and_an_80_bit_key_is_not_inherited() {
    let sandbox = sandbox(&format!("--passphrase-file pw {CHEAP} --cipher twine-80"));
    for (flags, settings) in [
        ("", "twine-128, ctr"),
        ("--cipher twine-80 --mode cbc", "twine-80, cbc"),
        ("--kdf-passes 2", "memory 32 KiB, passes 2"),
    ] {
        edit(&sandbox, &format!("--passphrase-file pw {flags} .env.twf"), APPEND).success();
        assert!(sandbox.run("inspect .env.twf").text().contains(settings), "{flags}");
    }
}

#[test]
fn other_people_get_the_new_text_only_by_a_list_a_trusted_signature_or_a_yes() {
    let (me, both) = ("-i keys/age-x25519", "-T keys/age-x25519.pub -T keys/ssh-rsa.pub");
    let sandbox = sandbox(both);
    refuses(&sandbox, &format!("{me} .env.twf"), 2, "can also be opened by ssh-rsa SHA256:");
    for answer in ["", "n", "yep"] {
        let mut session = Session::start(command(&sandbox, &format!("{me} .env.twf"), APPEND));
        session.expect("rsa-test").answer("[y/N]", answer).ends(2, "hint: ");
        assert!(!sandbox.has("edited"));
    }
    let mut session = Session::start(command(&sandbox, &format!("{me} .env.twf"), APPEND));
    session.answer("[y/N]", "Y").ends(0, "");
    edit(&sandbox, &format!("{me} -i keys/ssh-rsa .env.twf"), APPEND).success();
    edit(&sandbox, &format!("{me} {both} --sign keys/ssh-ed25519 .env.twf"), APPEND).success();

    refuses(&sandbox, &format!("{me} --drop-signature .env.twf"), 2, "can also be opened by");
    for trust in ["--sign keys/ssh-ed25519", "--signer keys/ssh-ed25519.pub --drop-signature"] {
        edit(&sandbox, &format!("{me} {trust} .env.twf"), APPEND).success();
    }
    let text = sandbox.run("decrypt -c -i keys/ssh-rsa .env.twf").text();
    assert_eq!(text, format!("old\n{}", "new\n".repeat(5)));
}

#[test]
fn edits_are_rescued_when_the_editor_fails_or_the_file_changes() {
    let sandbox = sandbox("-k key");
    let mishaps = [
        ("exit 1", "old\n"),
        ("kill -KILL $$", "old\n"),
        ("echo moved | twinefish -k key -f -o .env.twf", "moved\n"),
        ("echo rewritten | twinefish -k key > .env.twf", "rewritten\n"),
    ];
    for (number, (mishap, left)) in (1..).zip(mishaps) {
        let rescued = format!(".env.rescued-{number}.twf");
        edit(&sandbox, "-k key .env.twf", &format!("echo {number} > \"$1\"; {mishap}"))
            .says(1, &format!("the edits are saved in {rescued}\n"));
        assert_eq!(sandbox.decrypted(&rescued), format!("{number}\n").as_bytes());
        assert_eq!(sandbox.decrypted(".env.twf"), left.as_bytes());
    }
    edit(&sandbox, "-k key new.twf", &format!("{APPEND}; echo taken > new.twf")).says(1, "exists");
    assert_eq!(sandbox.read("new.twf"), b"taken\n");
    assert_eq!(sandbox.decrypted("new.rescued-1.twf"), b"new\n");
}

#[test]
fn edits_are_rescued_for_those_who_have_access_at_that_moment() {
    let (me, bob) = ("-i keys/age-x25519", "keys/ssh-ed25519");
    let list = format!("-T keys/age-x25519.pub -T {bob}.pub -T keys/age-pq.pub");
    for (meanwhile, readers) in [
        (format!("twinefish revoke {me} --old-to-file {bob}.pub .env.twf"), [3, 3, 3]),
        (format!("twinefish grant {me} --new-to-file keys/age-pq.pub .env.twf"), [0, 0, 3]),
        (format!("twinefish grant {me} --new-to-file keys/ssh-rsa.pub .env.twf"), [0, 3, 3]),
        ("echo planted | twinefish -T keys/ssh-rsa.pub > .env.twf".into(), [3, 3, 3]),
    ] {
        let sandbox = sandbox(&format!("{me} -T {bob}.pub"));
        edit(&sandbox, &format!("{me} {list} .env.twf"), &format!("{meanwhile}; {APPEND}"))
            .says(1, "saved in .env.rescued-1.twf");
        assert_eq!(sandbox.run(&format!("-d -c {me} .env.rescued-1.twf")).ok(), b"old\nnew\n");
        for (key, status) in [bob, "keys/age-pq", "keys/ssh-rsa"].into_iter().zip(readers) {
            sandbox.run(&format!("verify -i {key} .env.rescued-1.twf")).code(status);
        }
    }
}

#[test]
fn the_edits_of_a_file_that_has_gone_are_not_for_a_default_identity_that_it_never_had() {
    let sandbox = sandbox(&format!("--passphrase-file pw {CHEAP}"));
    sandbox.shell("mkdir home/.ssh; cp keys/ssh-ed25519 home/.ssh/id_ed25519").ok();
    let mut session =
        Session::start(command(&sandbox, ".env.twf", &format!("{APPEND}; rm .env.twf")));
    session.answer("Passphrase", PASSPHRASE).ends(1, "the edits are saved");
    sandbox.run("verify --passphrase-file pw .env.rescued-1.twf").ok();
    sandbox.run("verify -i keys/ssh-ed25519 .env.rescued-1.twf").code(3);
}

#[test]
fn whatever_the_editor_left_beside_its_copy_is_rescued() {
    for (script, rescued) in [
        (r#"echo new > "$1.save"; echo new > "$1.save.1"; exit 1"#, ".env.save"),
        (r#"echo new > "$1"; mv "$1" "${1%/*}/renamed""#, "renamed"),
        (r#"echo new > "${1%/*}/other"; echo junk > "$1.swp""#, "other"),
        (r#"cd "${1%/*}"; mkdir -p a/b; echo new > a/b/deep"#, "deep"),
        (r#"echo new > "$1.bak""#, ".env.bak"),
    ] {
        let (sandbox, rescued) = (sandbox("-k key"), format!("{rescued}.rescued-1.twf"));
        edit(&sandbox, "-k key .env.twf", script).says(1, &format!("are saved in {rescued}\n"));
        assert_eq!(sandbox.decrypted(&rescued), b"new\n");
        assert_eq!(sandbox.decrypted(".env.twf"), b"old\n");
    }
}

#[test]
fn a_file_larger_than_the_memory_limit_is_edited_and_rescued() {
    if is_emulated() {
        return skip("an emulator needs more memory itself");
    }
    let sandbox = sandbox("-k key");
    let script = "head -c 48M /dev/zero | twinefish -k key -o big.twf; ulimit -d 32000
        export TWINEFISH_PLAINTEXT_DIR=home
        VISUAL='echo more >>' twinefish edit -j 2 -k key big.twf
        VISUAL='f() { echo last >> $1; false; }; f' twinefish edit -j 2 -k key big.twf ||
            twinefish decrypt -j 2 -k key --offset -10 big.rescued-1.twf";
    assert_eq!(sandbox.shell(script).says(0, "the edits are saved"), b"more\nlast\n");
}

#[test]
fn edits_go_elsewhere_when_their_own_folder_takes_nothing() {
    let sandbox = sandbox("-k key");
    sandbox.shell("mkdir work; mv .env.twf work").ok();
    edit(&sandbox, "-k key work/.env.twf", &format!("{APPEND}; chmod 500 work"))
        .says(1, "home/.env.rescued-1.twf");
    sandbox.shell("chmod 700 work").ok();
    assert_eq!(sandbox.decrypted("work/.env.twf"), b"old\n");
    assert_eq!(sandbox.decrypted("home/.env.rescued-1.twf"), b"old\nnew\n");
}

#[test]
fn edits_that_cannot_be_read_stay_where_they_are() {
    let sandbox = sandbox("-k key");
    command(&sandbox, "-k key .env.twf", &format!("{APPEND}; chmod 0 \"$1\""))
        .assert()
        .says(1, "the edits remain as plaintext in /");
    let collect = r#"file=$(cat edited); chmod 600 "$file"; cat "$file"; rm -r "${file%/*}""#;
    assert_eq!(sandbox.shell(collect).ok(), b"old\nnew\n");
}

#[test]
fn a_signal_ends_the_editor_and_rescues_the_edits() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let sandbox = sandbox("-k key");
        let child = start(&sandbox, APPEND);
        send(&child, signal);
        finish(child).says(1, "the edits are saved in .env.rescued-1.twf");
        assert_eq!(sandbox.decrypted(".env.rescued-1.twf"), b"old\nnew\n");
        assert_eq!(sandbox.decrypted(".env.twf"), b"old\n");
        assert!(!has_folder(&sandbox));
        sandbox.shell("kill -0 $(cat waiting)").says(1, "No such process");
    }
}

#[test]
fn with_no_edits_a_signal_has_its_usual_effect() {
    let sandbox = sandbox("-k key");
    let mut child = start(&sandbox, r#"cp "$1" "$1.swp""#);
    send(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert!(!has_folder(&sandbox) && !sandbox.has(".env.rescued-1.twf"));
}

#[test]
fn an_editor_that_survives_ctrl_c_can_still_save() {
    let sandbox = sandbox(&format!("--passphrase-file pw {CHEAP}"));
    let script = format!(
        "trap 'echo caught' INT; echo editing; until [ -e go ]; do sleep .01; done; sleep .1; {APPEND}"
    );
    let mut session = Session::start(command(&sandbox, ".env.twf", &script));
    session.answer("Passphrase for .env.twf", PASSPHRASE).expect("can be opened by a passphrase");
    session.expect("editing").type_in("\x03").expect("caught");
    sandbox.write("go", "");
    session.ends(1, "the edits are saved");
    let rescued = sandbox.run("decrypt -c --passphrase-file pw .env.rescued-1.twf");
    assert_eq!(rescued.ok(), b"old\nnew\n");
}

#[test]
fn the_editor_is_a_shell_command_and_the_name_stays_text() {
    let sandbox = sandbox("-k key");
    let name = "-a 'b' \"$(touch hit)\";.twf";
    sandbox.shell(r#"printf '#!/bin/sh\necho $WORD $# >> "$1"' > 'my ed'; chmod +x 'my ed'"#).ok();
    for editor in ["'./my ed'", "WORD=set './my ed'", "true && echo list >>", ":"] {
        let mut command = sandbox.command("edit -k key --");
        command.arg(name).env("VISUAL", "").env("EDITOR", editor).assert().success();
    }
    assert_eq!(
        sandbox.command("decrypt -c -k key --").arg(name).assert().ok(),
        b"1\nset 1\nlist\n"
    );
    assert!(!sandbox.has("hit"));
}

#[test]
fn the_editor_gets_no_secret() {
    let sandbox = sandbox(&format!("-k key --passphrase-file pw {CHEAP}"));
    let script = "KEY=$(cat key) VISUAL='echo ${KEY-none}; ls /dev/fd/7; :' \
        twinefish edit --key-env KEY --passphrase-fd 7 .env.twf 7< pw";
    assert_eq!(sandbox.shell(script).says(0, "No such file"), b"none\n");
}
