//! Checks one build of the port against the vectors, and takes its figures.

use anyhow::{Context, Result, ensure};

use super::card::{Card, Expander};
use super::clocks::Clocks;
use crate::vectors::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    pub encrypt: Clocks,
    pub decrypt: Clocks,
    /// `None` if the host expands the key.
    pub set_key: Option<Clocks>,
    pub rom_len: u64,
    pub key_memory_len: u64,
    pub working_len: u64,
}

/// Fails unless every vector comes out right in both directions, and all take the same time.
pub fn measure(class: u16, expander: Expander, vectors: &[Vector]) -> Result<Figures> {
    let mut card = Card::new(class, expander)?;
    // A card that has key setup plays the host.
    let mut host =
        (expander == Expander::Host).then(|| Card::new(class, Expander::Card)).transpose()?;

    let mut times = Vec::new();
    for vector in vectors {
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
        times.push((set_key, encrypt, decrypt));
    }

    times.dedup();
    ensure!(times.len() <= 1, "the time depends on the key or the block: {times:?}");
    let (set_key, encrypt, decrypt) = times.pop().context("there are no vectors")?;
    Ok(Figures {
        encrypt,
        decrypt,
        set_key,
        rom_len: card.rom_len()?,
        key_memory_len: card.key_memory_len(),
        working_len: card.working_len(),
    })
}
