//! The new secrets of `rekey` and `grant`.

use std::sync::OnceLock;

use anyhow::Result;

use super::Audience;
use crate::report::Failure;

/// Their passphrase is asked for when a file first needs it, so after the old one, and once.
pub struct NewSecrets {
    audience: Audience,
    asked: OnceLock<Result<Audience, Failure>>,
}

impl NewSecrets {
    /// A dry run asks for no new passphrase, as it would write none. A protected key is opened
    /// all the same, to learn which files have it already.
    pub fn new(mut audience: Audience, is_dry_run: bool) -> Result<Self> {
        audience.own.unlock_for_writing()?;
        let never_asks = is_dry_run && audience.own.asks;
        let asked = if never_asks { OnceLock::from(Ok(audience.clone())) } else { OnceLock::new() };
        Ok(Self { audience, asked })
    }

    /// With their passphrase if that has been asked for.
    pub fn so_far(&self) -> &Audience {
        self.asked.get().and_then(|asked| asked.as_ref().ok()).unwrap_or(&self.audience)
    }

    pub fn asked(&self) -> Result<&Audience> {
        let ask = || {
            let mut audience = self.audience.clone();
            audience
                .ask_to_write("New passphrase: ")
                .map(|()| audience)
                .map_err(|error| Failure::of(&error))
        };
        Ok(self.asked.get_or_init(ask).as_ref().map_err(Failure::clone)?)
    }
}
