//! The flags with which well-known editors wait until the user is done, and keep no text outside
//! the private folder: in their history, registers, undo files or backups.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// These hold a path in the private folder, for editors that must keep their state somewhere.
/// micro has flags too, but would write those into the user's settings.
pub const STATE_VARIABLES: [&str; 2] = ["TWINEFISH_EDITOR_STATE", "MICRO_CONFIG_HOME"];

const STATE: &str =
    if cfg!(windows) { r#""%TWINEFISH_EDITOR_STATE%""# } else { r#""$TWINEFISH_EDITOR_STATE""# };

/// Programs that run the command which follows their own arguments.
const WRAPPERS: [&str; 6] = ["env", "exec", "command", "nice", "ionice", "nohup"];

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
    let Some((text, end, (waiting, keeping))) = command.to_str().and_then(|text| {
        program_words(text).find_map(|(end, word)| Some((text, end, flags_of(&identify(&word))?)))
    }) else {
        return command.into();
    };
    let (start, rest) = text.split_at(end);
    // Some refuse a flag that is given twice.
    let waits = rest.split_whitespace().any(|word| word == waiting || word == "-w");
    format!("{start} {} {keeping}{rest}", if waits { "" } else { waiting }).into()
}

/// The words of `command` that a shell would run as programs, each with the offset of its end.
fn program_words(command: &str) -> impl Iterator<Item = (usize, String)> {
    let ends = command.match_indices([' ', '\t', ';']).map(|(end, _)| end).chain([command.len()]);
    ends.filter_map(move |end| {
        // To `cmd`, a backslash is part of a path.
        let start =
            if cfg!(windows) { command[..end].replace('\\', "/") } else { command[..end].into() };
        // This fails inside quotes.
        let mut words = shlex::split(&start)?;
        let last = words.pop()?;
        is_before_a_program(&words).then_some((end, last))
    })
}

fn is_before_a_program(words: &[String]) -> bool {
    let ends_a_command = |word: &String| word.ends_with(';') || word == "&&" || word == "||";
    let own = words.rsplit(ends_a_command).next().unwrap_or_default();
    // A wrapper may have flags, and a value after each.
    let (mut is_wrapped, mut follows_a_flag) = (false, false);
    own.iter().all(|word| {
        let is_wrapper = WRAPPERS.iter().any(|name| Path::new(word).ends_with(name));
        let is_flag = is_wrapped && word.starts_with('-');
        let fits = is_wrapper || is_flag || follows_a_flag || word.contains('=');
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
    let version = Command::new(program).arg("--version").stdin(Stdio::null()).output();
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
