//! The new secrets of `rekey` and `grant`.

use std::sync::OnceLock;

use anyhow::Result;

use super::ChosenSecrets;
use crate::report::Failure;

/// Their passphrase is asked for when a file first needs it, so after the old one, and once.
pub struct NewSecrets {
    chosen: ChosenSecrets,
    asked: OnceLock<Result<ChosenSecrets, Failure>>,
}

impl NewSecrets {
    /// A dry run asks for no passphrase, as it would write none.
    pub fn new(chosen: ChosenSecrets, is_dry_run: bool) -> Self {
        let never_asks = is_dry_run && chosen.asks;
        let asked = if never_asks { OnceLock::from(Ok(chosen.clone())) } else { OnceLock::new() };
        Self { chosen, asked }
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
