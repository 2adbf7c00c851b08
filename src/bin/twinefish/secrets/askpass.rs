//! `SSH_ASKPASS`: a program that asks for a key's passphrase, or looks it up.

use std::env;
use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};

use anyhow::Result;
use twinefish::text;

use super::bounded::{Bytes, read_bounded};
use super::prompt;
use crate::report::{Failure, progress, ui};
use crate::sys::{DependentChild, Terminal};

/// Asks on the terminal or by `SSH_ASKPASS`, whichever OpenSSH would choose.
pub fn ask(question: &str) -> Result<Bytes> {
    match program() {
        Some(program) => Ok(progress::suspend(|| run(&program, question))?),
        None => {
            let hint = "set SSH_ASKPASS to a program that prints the passphrase";
            terminal().map_err(|failure| failure.hint(hint))?;
            prompt::ask_hidden(question)
        }
    }
}

/// Whether [`ask`] uses the terminal.
pub fn is_on_terminal() -> bool {
    program().is_none() && terminal().is_ok()
}

/// Unlike OpenSSH, this needs no `DISPLAY`: a program that reads a keychain shows nothing.
fn program() -> Option<OsString> {
    let program = env::var_os("SSH_ASKPASS").filter(|program| !program.is_empty())?;
    let rule = env::var("SSH_ASKPASS_REQUIRE").unwrap_or_default().to_ascii_lowercase();
    match &rule[..] {
        "never" => None,
        "force" | "prefer" => Some(program),
        _ => terminal().is_err().then_some(program),
    }
}

fn terminal() -> Result<Terminal, Failure> {
    prompt::open(false, "for the key's passphrase")
}

/// The answer is the first line that it prints.
fn run(program: &OsStr, question: &str) -> Result<Bytes, Failure> {
    let failure = |cause| Failure::usage(format!("SSH_ASKPASS ({}) {cause}", ui::escape(program)));
    let mut command = Command::new(program);
    // A value that is left over from ssh would ask for a yes or a no.
    command.arg(question).env_remove("SSH_ASKPASS_PROMPT").stdout(Stdio::piped());
    let ask = |child: DependentChild| {
        let answer = child.take_stdout().map(|stdout| read_bounded(stdout, text::MAX_LEN));
        Ok((answer.transpose()?.unwrap_or_default(), child.wait()?))
    };
    let (mut answer, status) = DependentChild::spawn(&mut command, Stdio::null())
        .and_then(ask)
        .map_err(|error| failure(format!("cannot be run: {error}")))?;
    if !status.success() {
        return Err(failure(format!("gave no passphrase ({status})")));
    }
    let len = memchr::memchr2(b'\r', b'\n', &answer).unwrap_or(answer.len());
    answer.truncate(len);
    Ok(answer)
}
