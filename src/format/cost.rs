//! What Argon2id may be asked to spend.

use crate::error::{Error, Result};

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
            "Argon2id needs at least 8 KiB of memory per lane"
        } else {
            return Ok(Self { memory_kib, passes, lanes });
        };
        Err(Error::InvalidArgument(cause))
    }

    /// The memory that it fills, in KiB.
    pub const fn memory_kib(self) -> u32 {
        self.memory_kib
    }

    /// The same in bytes.
    pub const fn memory_len(self) -> u64 {
        self.memory_kib as u64 * 1024
    }

    /// How often it fills that memory.
    pub const fn passes(self) -> u32 {
        self.passes
    }

    /// Into how many parts, which can run at once, it splits that memory.
    pub const fn lanes(self) -> u32 {
        self.lanes
    }

    /// Refuses a cost that a hostile file could use to exhaust a reader: one above 2 GiB of
    /// memory, 16 GiB of memory times passes, or 4,096 passes times lanes.
    pub fn check_limit(self) -> Result<()> {
        const GIB: u64 = 1024 * 1024;
        let [memory, passes, lanes] = [self.memory_kib, self.passes, self.lanes].map(u64::from);
        let cause = if memory > 2 * GIB {
            "Argon2id's memory is over 2 GiB"
        } else if memory * passes > 16 * GIB {
            "Argon2id's memory times passes is over 16 GiB"
        } else if passes * lanes > 4096 {
            "Argon2id's passes times lanes is over 4,096"
        } else {
            return Ok(());
        };
        Err(Error::TooCostly(cause))
    }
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
