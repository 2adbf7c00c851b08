//! The new secrets of `rekey` and `grant`.

use std::sync::OnceLock;

use anyhow::Result;

use super::ChosenSecrets;
use crate::failure::Failure;

/// Their passphrase is asked for when a file first needs it, so after the old one, and once.
pub struct NewSecrets {
    chosen: ChosenSecrets,
    asked: OnceLock<Result<ChosenSecrets, Failure>>,
}

impl NewSecrets {
    pub fn new(chosen: ChosenSecrets) -> Self {
        Self { chosen, asked: OnceLock::new() }
    }

    /// With their passphrase if that has been asked for.
    pub fn so_far(&self) -> &ChosenSecrets {
        self.asked.get().and_then(|asked| asked.as_ref().ok()).unwrap_or(&self.chosen)
    }

    pub fn asked(&self) -> Result<&ChosenSecrets> {
        let ask = || {
            let mut chosen = self.chosen.clone();
            chosen
                .ask_to_write("New passphrase: ")
                .map(|()| chosen)
                .map_err(|error| Failure::of(&error))
        };
        Ok(self.asked.get_or_init(ask).as_ref().map_err(Failure::clone)?)
    }
}
