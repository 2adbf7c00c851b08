//! Argon2id: what it may cost, and running it.

use argon2::{Algorithm, Argon2, Block, Params, Version};
use memmap2::MmapMut;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::secret::Secret32;
use crate::threads::{affordable_threads, has_room_for};
use crate::wipe::{scrubbed, wipe};

pub type Salt = [u8; 16];

/// What Argon2id spends on each guess at a passphrase.
///
/// The default is 256 MiB, 3 passes and 4 lanes, on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cost {
    memory_kib: u32,
    passes: u32,
    lanes: u32,
}

impl Default for Cost {
    fn default() -> Self {
        Self { memory_kib: 256 * 1024, passes: 3, lanes: 4 }
    }
}

impl Cost {
    /// A cost of at least one pass, 1 to 255 lanes, and at least 8 KiB a lane.
    pub fn new(memory_kib: u32, passes: u32, lanes: u32) -> Result<Self> {
        let cause = if passes == 0 {
            "Argon2id needs at least one pass"
        } else if !(1..=255).contains(&lanes) {
            "Argon2id needs 1 to 255 lanes"
        } else if memory_kib < 8 * lanes {
            "Argon2id needs at least 8 KiB of memory a lane"
        } else {
            return Ok(Self { memory_kib, passes, lanes });
        };
        Err(Error::InvalidArgument(cause))
    }

    /// The memory that it fills, in KiB.
    pub const fn memory_kib(self) -> u32 {
        self.memory_kib
    }

    /// How often it fills that memory.
    pub const fn passes(self) -> u32 {
        self.passes
    }

    /// Into how many parts, which can run at once, it splits that memory.
    pub const fn lanes(self) -> u32 {
        self.lanes
    }

    /// Refuses a cost that a hostile file could use to exhaust a reader.
    #[doc(hidden)]
    pub fn check_limit(self) -> Result<()> {
        const GIB: u64 = 1024 * 1024;
        let [memory, passes, lanes] = [self.memory_kib, self.passes, self.lanes].map(u64::from);
        let cause = if memory > 2 * GIB {
            "its memory is over 2 GiB"
        } else if memory * passes > 16 * GIB {
            "memory times passes is over 16 GiB"
        } else if passes * lanes > 4096 {
            "passes times lanes is over 4,096"
        } else {
            return Ok(());
        };
        Err(Error::TooCostly(cause))
    }
}

/// Argon2id on at most `threads` threads, and on fewer if the system has no more to give.
pub fn argon2id(passphrase: &[u8], salt: &Salt, cost: Cost, threads: usize) -> Result<Secret32> {
    let refused = |_| Error::InvalidArgument("Argon2id does not take these parameters");
    let params = Params::new(cost.memory_kib, cost.passes, cost.lanes, None).map_err(refused)?;
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
    let mut memory = allocate(u64::from(cost.memory_kib) * 1024)?;
    let mut hash = Secret32::zeroed();
    in_thread_pool(affordable_threads(threads.min(cost.lanes as usize)), || {
        let out = hash.bytes_mut();
        let result =
            argon2.hash_password_into_with_memory(passphrase, salt, out, blocks(&mut memory));
        memory.par_chunks_mut(1 << 21).for_each(wipe);
        result
    })?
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

fn in_thread_pool<R: Send>(mut threads: usize, mut work: impl FnMut() -> R + Send) -> Result<R> {
    while threads > 0 {
        let run_thread = |thread: ThreadBuilder| scrubbed(|| thread.run());
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        match builder.build_scoped(run_thread, |pool| pool.install(&mut work)) {
            Ok(result) => return Ok(result),
            Err(_) => threads /= 2,
        }
    }
    // With no thread to be had, this one becomes a pool. That lasts, so it is done only once.
    if rayon::current_thread_index().is_none() {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        std::mem::forget(pool.map_err(|error| Error::System(std::io::Error::other(error)))?);
    }
    Ok(scrubbed(work))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_are_valid_exactly_within_the_formats_bounds() {
        for (memory, passes, lanes) in [(8, 1, 1), (2040, 1, 255), (u32::MAX, u32::MAX, 255)] {
            assert!(Cost::new(memory, passes, lanes).is_ok());
        }
        for (memory, passes, lanes) in
            [(7, 1, 1), (2039, 1, 255), (8, 0, 1), (8, 1, 0), (4096, 1, 256)]
        {
            assert!(matches!(Cost::new(memory, passes, lanes), Err(Error::InvalidArgument(_))));
        }
    }

    #[test]
    fn it_runs_on_as_many_threads_as_it_is_given() {
        assert_eq!(
            [1, 3].map(|threads| in_thread_pool(threads, rayon::current_num_threads).unwrap()),
            [1, 3]
        );
    }

    #[test]
    fn the_limits_are_inclusive() {
        let check = |memory, passes, lanes| Cost::new(memory, passes, lanes).unwrap().check_limit();
        assert!(check(2 << 20, 8, 4).is_ok());
        assert!(check(64, 1024, 4).is_ok());
        for (memory, passes, lanes) in
            [((2 << 20) + 1, 1, 1), ((1 << 20) + 1, 16, 1), (64, 1025, 4)]
        {
            assert!(matches!(check(memory, passes, lanes), Err(Error::TooCostly(_))));
        }
    }
}
