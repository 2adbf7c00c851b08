//! The designers' other keying options, which trade key setup for speed. Only `bench` uses them.

use std::marker::PhantomData;
use std::sync::LazyLock;

use super::constants::{MQ, Q, Q_BEFORE};
use super::key::{KeyLists, List};
use super::keying::{
    Bytes, Full, Keying, LaneTables, Setup, Stepwise, Subkeys, compute_subkey_pair, h,
    leading_steps, per_lane, step, sum, tabulate,
};
use super::scalar::Scalar;
use crate::cipher::BlockCipher;

/// An implementation, or why it cannot run here.
type Candidate = Result<Box<dyn BlockCipher>, String>;

/// Each option by name, on one block at a time as in the book.
pub fn all() -> Vec<(&'static str, Candidate)> {
    fn scalar<K: Keying>() -> Candidate {
        Ok(Box::new(Scalar::<K, 1>::default()))
    }
    vec![
        ("on-the-fly", scalar::<OnTheFly>()),
        ("zero", scalar::<Zero>()),
        ("minimal", scalar::<Minimal>()),
        ("partial", scalar::<Partial<Stepwise>>()),
        ("full", scalar::<Full<Stepwise>>()),
        ("compiled", compiled::<Stepwise>()),
        ("partial-large", scalar::<Partial<LargeTables>>()),
        ("full-large", scalar::<Full<LargeTables>>()),
        ("compiled-large", compiled::<LargeTables>()),
    ]
}

#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
fn compiled<S: Setup>() -> Candidate {
    match super::compiled::Compiled::<S>::new() {
        Ok(compiled) => Ok(Box::new(compiled)),
        Err(error) => Err(error.to_string()),
    }
}

#[cfg(not(all(feature = "compiled", target_arch = "x86_64")))]
fn compiled<S: Setup>() -> Candidate {
    Err("it needs an x86-64 CPU and the cargo feature `compiled`".into())
}

/// The smart-card option: nothing in advance, not even the subkeys.
#[derive(Default)]
struct OnTheFly(KeyLists);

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
        compute_subkey_pair(std::hint::black_box(&self.0), i)
    }
}

/// Subkeys, and no table.
#[derive(Default)]
struct Zero {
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

/// Byte tables of all keyed steps but the last.
#[derive(Default)]
struct Minimal {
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
        sum(&MQ, step(per_lane(&self.tables.0, x).map(usize::from), &self.rest.s, 0))
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.rest.subkey_pair(i)
    }
}

/// Byte tables of all keyed steps.
#[derive(Default)]
struct Partial<S> {
    tables: LaneTables<u8>,
    subkeys: Subkeys,
    setup: PhantomData<S>,
}

impl<S: Setup> Keying for Partial<S> {
    fn expand(&mut self, key: &KeyLists) {
        let setup = S::default();
        self.subkeys.expand(key);
        tabulate(&mut self.tables.0, |x| setup.keyed_steps(x, &key.s).map(|y| y as u8));
    }

    #[inline(always)]
    fn g(&self, x: Bytes) -> u32 {
        sum(&MQ, per_lane(&self.tables.0, x).map(usize::from))
    }

    #[inline(always)]
    fn subkey_pair(&self, i: usize) -> [u32; 2] {
        self.subkeys.0[i]
    }
}

/// Setup from 256 KiB, shared by all keys, that hold each lane's last two q's with every key byte
/// between them.
struct LargeTables(&'static [[u8; 256]; 4 * 256]);

impl Default for LargeTables {
    fn default() -> Self {
        static TABLES: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| {
            let row = |lane: usize, key_byte: u8| {
                let (first, second) = (&Q[Q_BEFORE[1][lane]], &Q[Q_BEFORE[0][lane]]);
                first.map(|y| second[usize::from(y ^ key_byte)])
            };
            (0..4).flat_map(|lane| (0..=255).map(move |key_byte| row(lane, key_byte))).collect()
        });
        Self(&TABLES.as_chunks().0[0])
    }
}

impl Setup for LargeTables {
    #[inline(always)]
    fn keyed_steps(&self, x: Bytes, list: &List) -> Bytes {
        let x = leading_steps(x, list);
        let row = |j: usize| &self.0[256 * j + usize::from(list.words[1][j])];
        let lane = |j: usize| usize::from(row(j)[x[j]] ^ list.words[0][j]);
        [lane(0), lane(1), lane(2), lane(3)]
    }
}
