//! Running an age plugin, and putting its questions to the user.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;

use twinefish::Error;
use twinefish::public_keys::Prompter;

use super::bounded::Bytes;
use super::prompt;
use crate::report::ui;
use crate::sys::DependentChild;

/// Acts for one key, which it names. It asks on the terminal alone: `SSH_ASKPASS` may answer
/// anything with the passphrase of another key, and a token locks after a few wrong PINs.
pub struct PluginHost(String);

impl PluginHost {
    pub fn named(name: impl Into<String>) -> Arc<Self> {
        Arc::new(Self(name.into()))
    }

    fn prompt(&self, question: &str) -> String {
        format!("{} for {}: ", question.trim_end_matches([':', ' ']), self.0)
    }
}

impl Prompter for PluginHost {
    fn tell(&self, message: &str) {
        ui::note(format_args!("{}: {message}", self.0));
    }

    fn ask(&self, question: &str) -> twinefish::Result<String> {
        prompt::ask_shown(&self.prompt(question)).map_err(|error| Error::Custom(error.into()))
    }

    fn ask_secret(&self, question: &str) -> twinefish::Result<Bytes> {
        prompt::ask_hidden(&self.prompt(question)).map_err(|error| Error::Custom(error.into()))
    }

    fn run_plugin(
        &self,
        plugin: &mut Command,
        talk: &mut dyn FnMut(&mut dyn Write, &mut dyn Read),
    ) -> io::Result<ExitStatus> {
        let child = DependentChild::spawn(plugin.stdout(Stdio::piped()), Stdio::piped())?;
        if let Some((mut stdin, mut stdout)) = child.take_stdin().zip(child.take_stdout()) {
            talk(&mut stdin, &mut stdout);
        }
        child.wait_briefly()
    }
}
