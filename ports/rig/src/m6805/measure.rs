//! Checks one build of the port against the vectors, and takes its figures.

use anyhow::{Context, Result, ensure};

use super::card::Card;
use super::clocks::Clocks;
use super::settings::Settings;
use crate::profile::NOT_CONSTANT_TIME;
use crate::vectors::vectors;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    /// In the slower direction.
    pub block: Clocks,
    /// `None` if the host expands the key.
    pub set_key: Option<Clocks>,
    pub rom_len: u64,
    pub key_memory_len: u64,
    pub working_len: u64,
}

/// Fails unless every vector comes out right in both directions, by the same instructions.
pub fn measure(settings: Settings, random_count: usize) -> Result<Figures> {
    let mut card = Card::new(settings)?;
    // A card that has key setup plays the host.
    let host = Settings { host_expands: false, ..settings };
    let mut host = settings.host_expands.then(|| Card::new(host)).transpose()?;

    let mut runs = Vec::new();
    for vector in vectors(settings.cipher, random_count) {
        let set_key = match &mut host {
            None => Some(card.set_key(&vector.key)?),
            Some(host) => {
                host.set_key(&vector.key)?;
                card.load_expanded_key(&host.expanded_key()?);
                None
            }
        };
        let (ciphertext, encrypt) = card.encrypt(&vector.plaintext)?;
        vector.check_encrypted(&ciphertext)?;
        let (plaintext, decrypt) = card.decrypt(&vector.ciphertext)?;
        vector.check_decrypted(&plaintext)?;
        runs.push((set_key, encrypt, decrypt));
    }

    runs.dedup();
    ensure!(runs.len() <= 1, NOT_CONSTANT_TIME);
    let (set_key, encrypt, decrypt) = runs.pop().context("there are no vectors")?;
    let (encrypt, decrypt) = (encrypt.clocks, decrypt.clocks);
    Ok(Figures {
        block: Clocks {
            hc05: encrypt.hc05.max(decrypt.hc05),
            hmos: encrypt.hmos.max(decrypt.hmos),
        },
        set_key: set_key.map(|run| run.clocks),
        rom_len: card.rom_len()?,
        key_memory_len: card.key_memory_len(),
        working_len: card.working_len(),
    })
}
