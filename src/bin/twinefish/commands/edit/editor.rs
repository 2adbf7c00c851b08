//! Running the user's editor, whose variable is a command for the shell.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::known_editors;
use crate::report::{Failure, ui};
use crate::sys::{self, DependentChild, Offspring, SignalHold};

const DEFAULT: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// Nobody reads a file and closes it sooner than this.
const AT_ONCE: Duration = Duration::from_secs(2);

/// Edits `path`, which is in a private folder. Fails if the editor does, or if a signal comes.
pub fn run(path: &Path, is_unchanged: impl Fn() -> bool, hold: &SignalHold) -> Result<()> {
    let is_set = |editor: &OsString| !editor.as_encoded_bytes().trim_ascii().is_empty();
    let editor = ["VISUAL", "EDITOR"].into_iter().filter_map(env::var_os).find(is_set);
    let editor = editor.unwrap_or(DEFAULT.into());
    let mut command = shell_command(&editor, path);
    let state = path.with_file_name(known_editors::STATE_FOLDER);
    command.envs(known_editors::STATE_VARIABLES.map(|name| (name, &state)));
    let started = Instant::now();
    let (child, offspring) =
        Offspring::of(|| DependentChild::spawn(&mut command, sys::shared_stdin()))
            .context("cannot start a shell to run the editor")?;
    // The editor has had a typed Ctrl-C too. It may go on, with work that it has not yet saved.
    let status = child.wait_or_end(|| hold.has_signal() && !hold.has_typed_signal())?;
    if status.success() && started.elapsed() < AT_ONCE && !offspring.has_ended() && is_unchanged() {
        ui::note("the editor has gone into the background; waiting until it ends");
        while !offspring.has_ended() && !hold.has_signal() {}
    }
    if hold.has_signal() {
        bail!("editing was interrupted by a signal");
    }
    if !status.success() {
        let editor = ui::escape(editor);
        let failure = Failure::refusal(format_args!("the editor ({editor}) failed with {status}"));
        let is_missing = status.code() == Some(127);
        bail!(if is_missing {
            failure.hint("set $VISUAL to an editor that is installed")
        } else {
            failure
        });
    }
    Ok(())
}

/// As with git, the path is an argument of the shell's, and never part of its script.
#[cfg(unix)]
fn shell_command(editor: &OsStr, path: &Path) -> Command {
    // The shell must wait for the editor through a Ctrl-C.
    let mut script = vec![OsStr::new("trap : INT QUIT; ")];
    // A lone program takes the shell's place, so that a request to end reaches it.
    let is_lone = !editor.as_encoded_bytes().iter().any(|byte| b";&|<>()`#\n".contains(byte));
    let editor = &*known_editors::with_flags(editor);
    if is_lone {
        script.extend(["case $(set -- ".as_ref(), editor]);
        script.extend([r#"; command -v "$1") in */*) exec "#.as_ref(), editor]);
        script.push(r#" "$@";; esac; "#.as_ref());
    }
    script.extend([editor, r#" "$@""#.as_ref()]);
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(OsString::from_iter(script)).arg("sh").arg(path);
    command
}

/// `cmd` expands a variable only once, so between quotes the path stays text.
#[cfg(windows)]
fn shell_command(editor: &OsStr, path: &Path) -> Command {
    use std::os::windows::process::CommandExt;

    let editor = &*known_editors::with_flags(editor);
    let script = [r#"/D /V:OFF /S /C ""#.as_ref(), editor, r#" "%TWINEFISH_EDITED%"""#.as_ref()];
    let mut command = Command::new("cmd");
    command.env("TWINEFISH_EDITED", path).raw_arg(OsString::from_iter(script));
    command
}
