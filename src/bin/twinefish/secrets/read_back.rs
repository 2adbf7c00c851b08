//! Checking files that were written anew, each perhaps for other people.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{Context, Result};
use twinefish::{Encrypted, Header, Options, ReadAt, Secrets, Source};

use crate::sync::lock;

/// The secrets of the outputs that wait for their check, by the hash of their input's header.
/// Copies of one file have the same header, so each has a list.
#[derive(Default)]
pub struct ReadBack(Mutex<HashMap<blake3::Hash, Vec<Secrets>>>);

impl ReadBack {
    /// Notes that the file with the header `old` is being written anew with `secrets`.
    pub fn expect(&self, old: &Header, secrets: &Secrets) {
        lock(&self.0).entry(blake3::hash(old.as_bytes())).or_default().push(secrets.clone());
    }

    /// Verifies `output` as it now is on disk.
    pub fn check(&self, input: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        let old = blake3::hash(Encrypted::new(Source::At(input, 0))?.header().as_bytes());
        let new = Encrypted::new(Source::At(output, 0))?;
        let mut all = lock(&self.0);
        let waiting = all.entry(old).or_default();
        let opens = |(index, secrets): (_, &Secrets)| {
            Some((index, secrets.unlock(new.header(), options).ok()?))
        };
        let (index, file_key) =
            waiting.iter().enumerate().find_map(opens).context("it does not open")?;
        waiting.swap_remove(index);
        drop(all);
        new.unlock_with_key(file_key, options)?.verify()?;
        Ok(())
    }
}
