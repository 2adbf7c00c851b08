//! From flags and prompts to the library's [`Secrets`].

mod prompt;
mod sources;
mod unlocker;

use std::any::Any;
use std::sync::Arc;

use anyhow::Result;
use twinefish::{Cost, Error, Secrets};

pub use sources::{Origin, Sources};
pub use unlocker::Unlocker;

use super::args::groups::{NewSecretFlags, SecretFlags};
use super::progress::{self, Measure};
use super::{sys, ui};

/// The secrets that flags gave, and whether to ask for a passphrase too.
pub struct Given {
    secrets: Secrets,
    asks: bool,
}

impl Given {
    pub fn read(flags: &SecretFlags, sources: &mut Sources) -> Result<Self> {
        let passphrase =
            Origin::any_of(&flags.passphrase_file, flags.passphrase_fd, &flags.passphrase_env);
        let key_files = flags.key_file.iter().cloned().map(Origin::File);
        let keys = key_files.chain(flags.key_env.iter().cloned().map(Origin::Variable));
        Self::new(passphrase, keys.collect(), flags.passphrase, sources)
    }

    pub fn read_new(flags: &NewSecretFlags, sources: &mut Sources) -> Result<Self> {
        let passphrase = Origin::any_of(
            &flags.new_passphrase_file,
            flags.new_passphrase_fd,
            &flags.new_passphrase_env,
        );
        let keys = flags.new_key_file.iter().cloned().map(Origin::File).collect();
        Self::new(passphrase, keys, flags.new_passphrase, sources)
    }

    fn new(
        passphrase: Option<Origin>,
        keys: Vec<Origin>,
        ask: bool,
        sources: &mut Sources,
    ) -> Result<Self> {
        let mut secrets = Secrets::default();
        secrets.set_kdf_hook(Arc::new(before_argon2id));
        if let Some(origin) = &passphrase {
            secrets.set_passphrase(sources.passphrase(origin)?);
        }
        for origin in &keys {
            secrets.add_key(&sources.key(origin)?);
        }
        Ok(Self { secrets, asks: ask || (passphrase.is_none() && keys.is_empty()) })
    }

    pub fn has_passphrase(&self) -> bool {
        self.asks || self.secrets.passphrase().is_some()
    }

    /// How many slots they will write.
    pub fn count(&self) -> usize {
        self.secrets.key_count() + usize::from(self.has_passphrase())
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

fn before_argon2id(cost: Cost) -> twinefish::Result<Box<dyn Any>> {
    check_memory(cost.memory_len())?;
    Ok(Box::new(progress::start("deriving the key from the passphrase", Measure::Unknown)))
}

fn check_memory(bytes: u64) -> twinefish::Result<()> {
    /// What the rest of the program needs.
    const MARGIN: u64 = 8 << 20;
    match sys::memory_limit() {
        Some(limit) if bytes + MARGIN > limit => Err(Error::OutOfMemory { bytes }),
        _ => Ok(()),
    }
}
