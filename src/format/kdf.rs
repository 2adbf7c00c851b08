//! Running Argon2id.

use argon2::{Algorithm, Argon2, Block, Params, Version};
use memmap2::MmapMut;
use rayon::prelude::*;

use super::cost::Cost;
use crate::error::{Error, Result};
use crate::secret::Secret32;
use crate::threads::{has_room_for, in_pool};
use crate::wipe::wipe;

pub type Salt = [u8; 16];

const HUGE_PAGE_LEN: usize = 2 << 20;

/// Argon2id on at most `threads` threads, and on fewer if the system has no more to give.
pub fn argon2id(passphrase: &[u8], salt: &Salt, cost: Cost, threads: usize) -> Result<Secret32> {
    let refused = |_| Error::InvalidArgument("Argon2id does not take these parameters");
    let params =
        Params::new(cost.memory_kib(), cost.passes(), cost.lanes(), None).map_err(refused)?;
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
    let mut memory = allocate(cost.memory_len())?;
    let mut hash = Secret32::zeroed();
    in_pool(threads.min(cost.lanes() as usize), || {
        let out = hash.bytes_mut();
        let result =
            argon2.hash_password_into_with_memory(passphrase, salt, out, blocks(&mut memory));
        memory.par_chunks_mut(HUGE_PAGE_LEN).for_each(wipe);
        result
    })
    .map_err(Error::System)?
    .map_err(refused)?;
    Ok(hash)
}

/// A mapping, because it can fail without aborting and needs no first pass to zero it.
fn allocate(bytes: u64) -> Result<MmapMut> {
    let memory = usize::try_from(bytes).ok().and_then(|len| MmapMut::map_anon(len).ok());
    let memory = memory.filter(|_| has_room_for(0)).ok_or(Error::OutOfMemory { bytes })?;
    // Argon2id reads at random, so small pages miss the TLB all the time. It is only advice.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

#[allow(unsafe_code)]
fn blocks(memory: &mut [u8]) -> &mut [Block] {
    // SAFETY: a `Block` is an array of `u64`, for which any bytes are valid.
    unsafe { memory.align_to_mut().1 }
}
