//! From flags and prompts to the library's [`Secrets`].

mod prompt;
mod reader;
mod unlocker;

use std::sync::LazyLock;

use anyhow::Result;
use twinefish::{Error, Options, Secrets};

pub use reader::{Origin, SecretReader};
pub use unlocker::Unlocker;

use super::args::secrets::{NewSecretFlags, SecretFlags};
use super::progress::{self, Measure};
use super::{sys, ui};

/// The secrets that flags gave, and whether to ask for a passphrase too.
pub struct ChosenSecrets {
    secrets: Secrets,
    asks: bool,
}

impl ChosenSecrets {
    pub fn read(flags: &SecretFlags, reader: &mut SecretReader) -> Result<Self> {
        let passphrase =
            Origin::any_of(&flags.passphrase_file, flags.passphrase_fd, &flags.passphrase_env);
        let key_files = flags.key_file.iter().cloned().map(Origin::File);
        let keys = key_files.chain(flags.key_env.iter().cloned().map(Origin::Variable));
        Self::new(passphrase, keys.collect(), flags.passphrase, reader)
    }

    pub fn read_new(flags: &NewSecretFlags, reader: &mut SecretReader) -> Result<Self> {
        let passphrase = Origin::any_of(
            &flags.new_passphrase_file,
            flags.new_passphrase_fd,
            &flags.new_passphrase_env,
        );
        let keys = flags.new_key_file.iter().cloned().map(Origin::File).collect();
        Self::new(passphrase, keys, flags.new_passphrase, reader)
    }

    fn new(
        passphrase: Option<Origin>,
        keys: Vec<Origin>,
        ask: bool,
        reader: &mut SecretReader,
    ) -> Result<Self> {
        let mut secrets = Secrets::default();
        if let Some(origin) = &passphrase {
            secrets.set_passphrase(reader.passphrase(origin)?);
        }
        for origin in &keys {
            secrets.add_key(&reader.key(origin)?);
        }
        Ok(Self { secrets, asks: ask || (passphrase.is_none() && keys.is_empty()) })
    }

    pub fn has_passphrase(&self) -> bool {
        self.asks || self.secrets.passphrase().is_some()
    }

    /// How many slots they will write.
    pub fn count(&self) -> usize {
        self.secrets.keys().len() + usize::from(self.has_passphrase())
    }

    /// The secrets to encrypt with, after asking twice if need be.
    pub fn for_writing(mut self, prompt: &str) -> Result<Secrets> {
        if self.asks {
            self.secrets.set_passphrase(prompt::ask_twice(prompt)?);
        }
        if self.secrets.passphrase().is_some_and(|passphrase| passphrase.has_outer_space()) {
            ui::warn("the passphrase starts or ends with a space, which is part of it");
        }
        Ok(self.secrets)
    }
}

/// Runs Argon2id for writing now, if `secrets` have a passphrase.
pub fn prepare(secrets: &Secrets, options: &Options) -> twinefish::Result<()> {
    let Some(passphrase) = secrets.passphrase() else { return Ok(()) };
    with_argon2id(options, |options| passphrase.prepare(options))
}

/// Calls `work`, which may run Argon2id, under a spinner and within the container's memory.
fn with_argon2id<T>(
    options: &Options,
    work: impl Fn(&Options) -> twinefish::Result<T>,
) -> twinefish::Result<T> {
    /// What the rest of the program needs.
    const MARGIN: u64 = 8 << 20;
    static AVAILABLE: LazyLock<Option<u64>> =
        LazyLock::new(|| sys::memory_limit().map(|limit| limit.saturating_sub(MARGIN)));

    let _spinner = progress::start("deriving the key from the passphrase", Measure::Unknown);
    let mut options = options.clone();
    options.kdf_memory_available = *AVAILABLE;
    match work(&options) {
        Err(Error::System(_)) if become_a_pool() => work(&options),
        result => result,
    }
}

/// Lets Argon2id run on this thread when no other can be started. That cannot be undone, which is
/// why the library leaves it to its caller.
fn become_a_pool() -> bool {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    pool.map(std::mem::forget).is_ok()
}
