//! Running Argon2id.

use std::io;
use std::sync::mpsc;

use argon2::{Algorithm, Argon2, Block, Params, Version};
use memmap2::MmapMut;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};
use twinefish_ciphers::wipe::{scrubbed, wipe};
use zeroize::Zeroizing;

use crate::error::{Error, Result};
use crate::format::Cost;
use crate::format::slot::Salt;
use crate::options::Options;
use crate::secret::Secret32;
use crate::threads::{self, has_room_for};

const HUGE_PAGE_LEN: usize = 2 << 20;

pub fn argon2id(
    passphrase: Zeroizing<String>,
    salt: Salt,
    cost: Cost,
    options: &Options,
) -> Result<Secret32> {
    let refused = |_| Error::InvalidArgument("Argon2id does not take these parameters");
    let params =
        Params::new(cost.memory_kib(), cost.passes(), cost.lanes(), None).map_err(refused)?;
    let mut memory = allocate(cost.memory_len(), options.kdf_memory_available)?;
    let threads = options.threads.get().min(cost.lanes() as usize);
    in_pool(threads, move || {
        let mut hash = Secret32::zeroed();
        let result = Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(
                passphrase.as_bytes(),
                &salt,
                hash.bytes_mut(),
                blocks(&mut memory),
            );
        memory.par_chunks_mut(HUGE_PAGE_LEN).for_each(wipe);
        result.map(|()| hash)
    })?
    .map_err(refused)
}

/// Runs `work` in a rayon pool of its own, or on a caller that is a pool of one already.
fn in_pool<R: Send + 'static>(
    threads: usize,
    work: impl FnOnce() -> R + Send + 'static,
) -> Result<R> {
    if rayon::current_thread_index().is_some() && rayon::current_num_threads() == 1 {
        return Ok(scrubbed(work));
    }
    let threads = threads::affordable(threads);
    if threads == 0 {
        return Err(Error::System(io::Error::other("not enough memory to start a thread")));
    }
    // A channel, as `install` would let a caller in another pool take on more of that pool's jobs
    // while it holds a lock.
    let (sender, receiver) = mpsc::channel();
    let run_thread = |thread: ThreadBuilder| scrubbed(|| thread.run());
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(run_thread, |pool| pool.spawn(move || drop(sender.send(work()))))
        .map_err(io::Error::other)
        .and_then(|()| receiver.recv().map_err(io::Error::other))
        .map_err(Error::System)
}

/// A mapping and no `Vec`, because it needs no first pass to zero it and can have huge pages.
pub fn allocate(bytes: u64, available: Option<u64>) -> Result<MmapMut> {
    let memory = usize::try_from(bytes)
        .ok()
        .filter(|_| available.is_none_or(|available| bytes <= available))
        .and_then(|len| MmapMut::map_anon(len).ok());
    let memory = memory.filter(|_| has_room_for(0)).ok_or(Error::OutOfMemory { bytes })?;
    // Argon2id reads at random, so small pages miss the TLB all the time. It is only advice.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

#[allow(unsafe_code)]
fn blocks(memory: &mut [u8]) -> &mut [Block] {
    const { assert!(size_of::<Block>() == Block::SIZE && Block::SIZE == 1024) };
    // SAFETY: a `Block` is 128 `u64`s and, as its size shows, nothing else. Any bytes are valid.
    unsafe { memory.align_to_mut().1 }
}
