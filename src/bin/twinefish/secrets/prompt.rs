//! Asking for a passphrase on the controlling terminal, never on stdin.

use anyhow::{Context, Result, bail};
use twinefish::Passphrase;

use crate::failure::Failure;
use crate::progress;
use crate::sys::Terminal;

fn open_terminal() -> Result<Terminal, Failure> {
    let hint = "give a secret with --key-file, --passphrase-file or --passphrase-env";
    Terminal::open()
        .map_err(|_| Failure::usage("no terminal to ask for a passphrase on").hint(hint))
}

fn read(terminal: &mut Terminal, prompt: &str) -> Result<Passphrase> {
    let line = terminal.ask(prompt).context("cannot read the passphrase")?;
    Passphrase::new(&*line).context("the passphrase cannot be used")
}

pub fn ask(prompt: &str) -> Result<Passphrase> {
    progress::suspend(|| read(&mut open_terminal()?, prompt))
}

/// The echo stays off between the two, so that typing ahead shows nothing.
pub fn ask_twice(prompt: &str) -> Result<Passphrase> {
    progress::suspend(|| {
        let mut terminal = open_terminal()?;
        let passphrase = read(&mut terminal, prompt)?;
        if read(&mut terminal, "Confirm passphrase: ")? != passphrase {
            bail!(Failure::refusal("the passphrases do not match"));
        }
        Ok(passphrase)
    })
}
