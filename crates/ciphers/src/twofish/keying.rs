//! The designers' keying options, which trade memory and key setup for speed.
//!
//! | Option | Bytes for a key | Made in advance |
//! | --- | --- | --- |
//! | [`OnTheFly`] | 51 | nothing |
//! | [`Zero`] | 180 | the subkeys |
//! | [`Minimal`] | 1,204 | those, and the S-boxes but for two q's |
//! | [`Partial`] | 1,184 | those, and the S-boxes but for one q |
//! | [`Full`] | 4,256 | those, and the S-boxes times the MDS matrix |
//!
//! Each works on one block at a time, and its `default()` has no key yet. [`Interleaved`] is full
//! keying on several blocks at a time. All index memory with secrets, so none is constant-time on a
//! CPU that has a cache.

use cipher::consts::{U1, U16, U32};

use super::key::{KeyLists, List};
use super::lanes::{
    Bytes, Keying, LaneTables, Subkeys, compute_subkey_pair, finish, h, leading_steps, per_lane,
    step, sum, tabulate,
};
pub use super::scalar::Interleaved;
use super::scalar::transform;
#[cfg(not(target_pointer_width = "16"))]
pub use super::setup::LargeTables;
pub use super::setup::{Setup, Stepwise};
use super::{BLOCK_LEN, SUBKEY_PAIRS};
use crate::api::{keyed_constructor, rustcrypto_traits};
use crate::{BlockCipher, KeyLengthError};

/// The smart-card option: nothing in advance, not even the subkeys.
#[derive(Clone, Default)]
pub struct OnTheFly(KeyLists);

impl Keying for OnTheFly {
    fn expand(&mut self, key: &KeyLists) {
        self.0.clone_from(key);
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        h(x, &self.0.s)
    }

    /// Not inlined, or the compiler would compute the subkeys once, ahead of the loop over blocks.
    #[inline(never)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        compute_subkey_pair(core::hint::black_box(&self.0), i)
    }
}

/// Zero keying: subkeys, and no table.
#[derive(Clone, Default)]
pub struct Zero {
    s: List,
    subkeys: Subkeys,
}

impl Keying for Zero {
    fn expand(&mut self, key: &KeyLists) {
        self.subkeys.expand(key);
        self.s.clone_from(&key.s);
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        h(x, &self.s)
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.subkeys.0[i]
    }
}

/// Minimal keying: byte tables of all keyed steps but the last.
#[derive(Clone, Default)]
pub struct Minimal {
    tables: LaneTables<u8>,
    rest: Zero,
}

impl Keying for Minimal {
    fn expand(&mut self, key: &KeyLists) {
        self.rest.expand(key);
        tabulate(&mut self.tables.0, |x| {
            step(leading_steps(x, &key.s), &key.s, 1).map(|y| y as u8)
        });
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        finish(step(per_lane(&self.tables.0, x).map(usize::from), &self.rest.s, 0))
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.rest.subkey_pair(i)
    }
}

/// Partial keying: byte tables of all keyed steps.
#[derive(Clone)]
pub struct Partial<S = Stepwise> {
    tables: LaneTables<u8>,
    subkeys: Subkeys,
    setup: S,
}

impl<S: Setup> Partial<S> {
    /// Partial keying with no key yet, whose tables `setup` will fill.
    pub fn with_setup(setup: S) -> Self {
        Self { tables: LaneTables::default(), subkeys: Subkeys::default(), setup }
    }
}

impl Default for Partial {
    fn default() -> Self {
        Self::with_setup(Stepwise)
    }
}

impl<S: Setup> Keying for Partial<S> {
    fn expand(&mut self, key: &KeyLists) {
        self.subkeys.expand(key);
        self.setup.fill_partial(key.s.as_slice(), &mut self.tables.0);
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        finish(per_lane(&self.tables.0, x).map(usize::from))
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.subkeys.0[i]
    }
}

/// Full keying: whole lanes with their MDS columns, so `g` is four look-ups.
#[derive(Clone)]
pub struct Full<S = Stepwise> {
    tables: LaneTables<u32>,
    subkeys: Subkeys,
    setup: S,
}

impl<S: Setup> Full<S> {
    /// Full keying with no key yet, whose tables `setup` will fill.
    pub fn with_setup(setup: S) -> Self {
        Self { tables: LaneTables::default(), subkeys: Subkeys::default(), setup }
    }

    /// The secret tables: `g(x)` is the XOR of `tables[j][byte j of x]`.
    pub fn tables(&self) -> &[[u32; 256]; 4] {
        &self.tables.0
    }

    /// The secret subkeys, as the pairs `K[2i]` and `K[2i + 1]`.
    pub fn subkeys(&self) -> &[[u32; 2]; SUBKEY_PAIRS] {
        &self.subkeys.0
    }
}

impl Default for Full {
    fn default() -> Self {
        Self::with_setup(Stepwise)
    }
}

impl<S: Setup> Keying for Full<S> {
    fn expand(&mut self, key: &KeyLists) {
        self.subkeys.expand(key);
        self.setup.fill_full(key.s.as_slice(), &mut self.tables.0);
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        sum(&self.tables.0, x)
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.subkeys.0[i]
    }
}

/// Makes each option a public cipher.
macro_rules! ciphers {
    ($($name:ident $(<$setup:ident>)?),+) => {$(
        impl $(<$setup: Setup>)? BlockCipher for $name $(<$setup>)? {
            fn block_len(&self) -> usize {
                BLOCK_LEN
            }

            fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
                self.expand(&KeyLists::new(key)?);
                Ok(())
            }

            fn encrypt(&self, blocks: &mut [u8]) {
                transform::<1, false>(self, blocks);
            }

            fn decrypt(&self, blocks: &mut [u8]) {
                transform::<1, true>(self, blocks);
            }
        }
        keyed_constructor!($name);
        rustcrypto_traits!($name, block: U16, key: U32, at_once: U1);
    )+};
}
ciphers!(OnTheFly, Zero, Minimal, Partial<S>, Full<S>);
