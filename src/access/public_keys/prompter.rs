//! Questions for the user, from a plugin or about a key that is encrypted.

use std::sync::Arc;

use age::secrecy::SecretString;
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
}

/// A [`Prompter`] if there is one, in the form that age calls.
#[derive(Clone, Default)]
pub struct AgeCallbacks(pub Option<Arc<dyn Prompter>>);

impl AgeCallbacks {
    pub fn prompter(&self) -> Result<&dyn Prompter> {
        let nobody = Error::InvalidArgument("this key has a question, and no prompter to ask it");
        self.0.as_deref().ok_or(nobody)
    }
}

impl age::Callbacks for AgeCallbacks {
    fn display_message(&self, message: &str) {
        self.0.iter().for_each(|prompter| prompter.tell(message));
    }

    fn confirm(&self, message: &str, yes: &str, no: Option<&str>) -> Option<bool> {
        let question = format!("{message} (y: {yes}; n: {})", no.unwrap_or("cancel"));
        Some(self.request_public_string(&question)?.trim_start().starts_with(['y', 'Y']))
    }

    fn request_public_string(&self, question: &str) -> Option<String> {
        self.0.as_ref()?.ask(question).ok()
    }

    fn request_passphrase(&self, question: &str) -> Option<SecretString> {
        let answer = self.0.as_ref()?.ask_secret(question).ok()?;
        str::from_utf8(&answer).ok().map(SecretString::from)
    }
}

/// What age or a plugin said, on one line and without the marks that isolate its arguments.
pub fn failure(error: impl ToString) -> Error {
    let message = error.to_string().replace(['\u{2068}', '\u{2069}'], "");
    Error::KeyFailed(message.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A plugin's program could not be found.
pub fn missing(plugin: &str) -> Error {
    Error::KeyFailed(format!("the plugin age-plugin-{plugin} is not on the PATH"))
}
