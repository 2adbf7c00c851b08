//! The flags with which well-known editors wait until the user is done, and keep no text outside
//! the private folder: in their history, registers, undo files or backups.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::sys::DependentChild;

/// In the private folder, for editors that must keep their state somewhere.
pub const STATE_FOLDER: &str = ".twinefish-editor";

/// These hold its path. micro has flags too, but would write those into the user's settings.
pub const STATE_VARIABLES: [&str; 2] = ["TWINEFISH_EDITOR_STATE", "MICRO_CONFIG_HOME"];

const STATE: &str =
    if cfg!(windows) { r#""%TWINEFISH_EDITOR_STATE%""# } else { r#""$TWINEFISH_EDITOR_STATE""# };

/// Programs and shell keywords that run the command which follows their own arguments.
const WRAPPERS: [&str; 19] = [
    "command", "env", "exec", "ionice", "nice", "nohup", "setsid", "stdbuf", "taskset", "time",
    "timeout", "winpty", "!", "{", "do", "elif", "else", "if", "then",
];

const SHELLS: [&str; 6] = ["sh", "bash", "dash", "fish", "ksh", "zsh"];

/// What `program` needs, written so that both `sh` and `cmd` read it alike: the flag that makes it
/// wait, and those that keep the text in its place.
fn flags_of(program: &str) -> Option<(&'static str, String)> {
    // A configuration file can undo the flags, and its hooks can turn the settings back on.
    let vim =
        r#"-n -i NONE -c "set viminfo= noundofile nobackup nowritebackup undodir=. backupdir=.""#;
    let emacs = "--eval \"(progn (setq make-backup-files nil auto-save-default nil \
                 undo-tree-auto-save-history nil desktop-save nil) (savehist-mode 0))\"";
    Some(match program {
        "vim" | "nvim" | "rvim" | "vimx" => ("", vim.into()),
        "gvim" | "mvim" | "evim" => ("-f", vim.into()),
        // Its history and backups are off unless a configuration file turns them on.
        "nano" => ("", "--ignorercfiles".into()),
        "emacs" => ("", emacs.into()),
        "code" | "code-insiders" | "code-oss" | "codium" | "cursor" => {
            ("--wait", format!("--user-data-dir {STATE}"))
        }
        "subl" | "zed" | "zeditor" | "mate" | "bbedit" | "gedit" | "xed" => ("--wait", "".into()),
        "kate" => ("--block", "".into()),
        "geany" => ("--new-instance", "--no-session".into()),
        "notepad++" => ("-multiInst", "-nosession".into()),
        _ => return None,
    })
}

/// `command`, which is for a shell, with the flags that its editor needs. They go right after the
/// editor's name, and so take effect before any of the user's own.
pub fn with_flags(command: &OsStr) -> OsString {
    command.to_str().map_or(command.into(), |command| flagged(command).into())
}

fn flagged(command: &str) -> String {
    // From the end, so that the earlier offsets hold. Either of two editors may be the one to run.
    let mut flagged = command.to_owned();
    for (end, word) in program_words(command).into_iter().rev() {
        let (program, rest) = (identify(&word), flagged.split_off(end));
        if let Some((waiting, keeping)) = flags_of(&program) {
            // Some refuse a flag that is given twice.
            let own = rest.split([';', '|', '&']).next().unwrap_or_default();
            let waits = own.split_whitespace().any(|word| word == waiting || word == "-w");
            flagged += &format!(" {} {keeping}", if waits { "" } else { waiting });
        }
        let script = SHELLS.contains(&&*program).then(|| with_flagged_script(&rest)).flatten();
        flagged += &script.unwrap_or(rest);
    }
    flagged
}

/// A shell's `arguments`, if they are `-c` and a script that starts a known editor.
fn with_flagged_script(arguments: &str) -> Option<String> {
    let (end, words) = word_ends(arguments).find(|(_, words)| words.len() == 2)?;
    let (flag, script) = (&words[0], flagged(&words[1]));
    if !flag.starts_with('-') || !flag.ends_with('c') || script == words[1] {
        return None;
    }
    Some(format!(" {flag} {}{}", shlex::try_quote(&script).ok()?, &arguments[end..]))
}

/// The words of `command` that a shell would run as programs, each with the offset of its end.
fn program_words(command: &str) -> Vec<(usize, String)> {
    let program = |(end, mut words): (usize, Vec<String>)| {
        words.pop().filter(|_| is_before_a_program(&words)).map(|last| (end, last))
    };
    word_ends(command).filter_map(program).collect()
}

/// Each offset in `command` at which a word ends, and the words up to there.
fn word_ends(command: &str) -> impl Iterator<Item = (usize, Vec<String>)> {
    const SEPARATORS: [char; 3] = [' ', '\t', ';'];
    let ends = command.match_indices(SEPARATORS).map(|(end, _)| end).chain([command.len()]);
    ends.filter(|&end| !command[..end].ends_with(SEPARATORS)).filter_map(|end| {
        // To `cmd`, a backslash is part of a path.
        let start =
            if cfg!(windows) { command[..end].replace('\\', "/") } else { command[..end].into() };
        // This fails inside quotes.
        Some((end, shlex::split(&start)?))
    })
}

fn is_before_a_program(words: &[String]) -> bool {
    let ends_a_command =
        |word: &String| word.ends_with(';') || word.ends_with("()") || word == "&&" || word == "||";
    let own = words.rsplit(ends_a_command).next().unwrap_or_default();
    // A wrapper may have flags, a value after each, and numbers.
    let (mut is_wrapped, mut follows_a_flag) = (false, false);
    own.iter().all(|word| {
        let is_wrapper = WRAPPERS.iter().any(|name| Path::new(word).ends_with(name));
        let is_flag = is_wrapped && word.starts_with('-');
        let is_number = is_wrapped && word.starts_with(|first: char| first.is_ascii_digit());
        let fits = is_wrapper || is_flag || is_number || follows_a_flag || word.contains('=');
        (is_wrapped, follows_a_flag) = (is_wrapped || is_wrapper, is_flag);
        fits
    })
}

/// Which editor `word` starts. Links such as Debian's `editor` and macOS's `nano` lead to another.
fn identify(word: &str) -> String {
    let name_of = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // As in `vim.basic`, `code.cmd` and `emacs-29.1`.
        let name = name.split('.').next().unwrap_or_default();
        if name.starts_with("emacs-") { "emacs" } else { name }.to_owned()
    };
    let (typed, path) = (name_of(word.as_ref()), find(word));
    let real = path.as_deref().map(name_of);
    match (&*typed, real.as_deref()) {
        (_, Some("pico")) => "pico".into(),
        _ if flags_of(&typed).is_some() => typed,
        // It may be a script that starts vim, or an editor that takes none of vim's flags.
        (_, Some("vi")) if path.as_deref().is_some_and(is_vim) => "vim".into(),
        _ => real.unwrap_or(typed),
    }
}

/// The file that a shell would run for `word`, with links resolved.
fn find(word: &str) -> Option<PathBuf> {
    if word.contains('/') {
        return fs::canonicalize(word).ok();
    }
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).find_map(|folder| fs::canonicalize(folder.join(word)).ok())
}

fn is_vim(program: &Path) -> bool {
    let mut command = Command::new(program);
    command.arg("--version").stdout(Stdio::piped()).stderr(Stdio::null());
    let version = DependentChild::output(&mut command, &[]);
    version.is_ok_and(|said| said.stdout.starts_with(b"VIM") || said.stdout.starts_with(b"NVIM"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_follow_the_editors_name_wherever_a_shell_would_run_it() {
        for (command, expected) in [
            ("subl", "subl --wait"),
            ("subl --wait", "subl --wait"),
            ("subl -w -n", "subl -w -n"),
            ("'/opt/my apps/subl' -n", "'/opt/my apps/subl' --wait -n"),
            ("A=1 env B='x y' ~/bin/kate", "A=1 env B='x y' ~/bin/kate --block"),
            ("/usr/bin/env -u X nice -n 5 kate", "/usr/bin/env -u X nice -n 5 kate --block"),
            ("env sed -i s/a/subl", "env sed -i s/a/subl"),
            ("stdbuf -o0 timeout 1h kate", "stdbuf -o0 timeout 1h kate --block"),
            (
                "f() { if true; then kate $1; else gedit  $1; fi; }; f",
                "f() { if true; then kate --block $1; else gedit --wait $1; fi; }; f",
            ),
            (r#"sh -c 'exec kate "$@"' sh"#, r#"sh -c 'exec kate --block  "$@"' sh"#),
            ("sh -c 'echo kate' *", "sh -c 'echo kate' *"),
            ("subl $1 || zed", "subl --wait $1 || zed --wait"),
            ("cd /; gedit", "cd /; gedit --wait"),
            ("true && gedit", "true && gedit --wait"),
            ("sed -i s/a/subl", "sed -i s/a/subl"),
            ("echo 'x; subl y' >", "echo 'x; subl y' >"),
        ] {
            let words = |line: &str| shlex::split(line).unwrap();
            assert_eq!(words(with_flags(command.as_ref()).to_str().unwrap()), words(expected));
        }
    }
}
