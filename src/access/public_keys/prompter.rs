//! What a key needs from the program around it: answers from the user, and its plugin run.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};

use zeroize::Zeroizing;

use crate::error::{Error, Result};

/// Talks to the user. A plugin chooses its own words, so escape them before they reach a terminal.
pub trait Prompter: Send + Sync {
    /// Shows a message, such as a request to touch a token.
    fn tell(&self, message: &str);

    /// Asks for a line that may be seen.
    fn ask(&self, question: &str) -> Result<String>;

    /// Asks for a passphrase or a PIN.
    fn ask_secret(&self, question: &str) -> Result<Zeroizing<Vec<u8>>>;

    /// Starts `plugin`, calls `talk` with its stdin and stdout, closes them and waits for it.
    ///
    /// Write your own to keep secrets out of its environment, or to end it on a signal.
    fn run_plugin(
        &self,
        plugin: &mut Command,
        talk: &mut dyn FnMut(&mut dyn Write, &mut dyn Read),
    ) -> io::Result<ExitStatus> {
        let mut child = plugin.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        if let Some((mut stdin, mut stdout)) = child.stdin.take().zip(child.stdout.take()) {
            talk(&mut stdin, &mut stdout);
        }
        child.wait()
    }
}

/// The prompter of a key that has been given none.
pub struct Nobody;

const UNANSWERED: &str = "this key needs input from the user, but no prompter is set";

impl Prompter for Nobody {
    fn tell(&self, _: &str) {}

    fn ask(&self, _: &str) -> Result<String> {
        Err(Error::InvalidArgument(UNANSWERED))
    }

    fn ask_secret(&self, _: &str) -> Result<Zeroizing<Vec<u8>>> {
        Err(Error::InvalidArgument(UNANSWERED))
    }
}
