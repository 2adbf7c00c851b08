//! Tab, pressed in the real shells.

use crate::support::terminal::Session;
use crate::support::{Outcome, Sandbox, skip};

/// What is typed before Tab, and the last argument after it. The folder has only `my file.twf`.
const CASES: [(&str, &str); 16] = [
    ("dec", "decrypt"),
    ("decrypt ", "my file.twf"),
    ("decrypt my\\ f", "my file.twf"),
    ("decrypt -f ", "my file.twf"),
    ("decrypt -k my", "my file.twf"),
    ("-d -k my", "my file.twf"),
    ("-k my", "my file.twf"),
    ("decrypt --salv", "--salvage"),
    ("encrypt --cipher twine-8", "twine-80"),
    ("encrypt --cipher=twine-8", "--cipher=twine-80"),
    ("encrypt --kdf-memory my", "my"),
    ("raw dec", "decrypt"),
    ("bench swe", "sweep"),
    ("bench my", "my"),
    ("bench --from my", "my file.twf"),
    ("keygen my", "my"),
];

/// `setup` loads `../script`, sets the prompt, and makes `twinefish` show its last argument.
fn press_tab_in(shell: &str, flags: &str, setup: &str) {
    let sandbox = Sandbox::new();
    if sandbox.shell(&format!("command -v {shell} || :")).ok().is_empty() {
        return skip(&format!("{shell} is not installed"));
    }
    sandbox.write("script", sandbox.run(&format!("completions {shell}")).ok());
    sandbox.write("setup", setup);
    sandbox.write("folder/my file.twf", "");
    let mut command = sandbox.script(&format!("cd folder; exec {shell} {flags}"));
    command.env("HOME", sandbox.path("")).env("INPUTRC", sandbox.path("none"));
    let mut session = Session::start(command);
    session.type_in("source ../setup\n");
    for (typed, completed) in CASES {
        session.expect("ready>").type_in(format!("twinefish {typed}\t\n")).expect(">>>");
        let screen = session.screen();
        let last = screen.rsplit_once("<<<").and_then(|(_, rest)| rest.split_once(">>>"));
        assert_eq!(last.unwrap().0, completed, "after {typed:?}");
    }
    session.expect("ready>").type_in("exit\n").wait();
}

#[test]
fn in_bash() {
    let setup = r#"source ../script; PS1='ready>'; twinefish() { echo "<<<${!#}>>>"; }"#;
    press_tab_in("bash", "--norc", setup);
}

#[test]
fn in_zsh() {
    let setup = r#"autoload compinit; compinit -D -u; source ../script; PS1='ready>'
        twinefish() { echo "<<<$argv[-1]>>>"; }"#;
    press_tab_in("zsh", "--no-rcs", setup);
}

#[test]
fn in_fish() {
    let setup = r#"source ../script; function fish_prompt; echo 'ready>'; end
        function twinefish; echo "<<<$argv[-1]>>>"; end"#;
    press_tab_in("fish", "--no-config", setup);
}
