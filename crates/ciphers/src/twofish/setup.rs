//! Ways to fill the tables of partial and full keying.

use super::constants::MQ;
use super::key::List;
use super::lanes::{keyed_steps, per_lane, tabulate};

/// A way to fill the tables of [`Partial`](super::keying::Partial) and
/// [`Full`](super::keying::Full) keying. All ways give the same tables.
///
/// `s` is the list that the paper's `g` passes to `h`: two to four little-endian words. Table `j`
/// depends only on byte `j` of each.
pub trait Setup: Send + Sync {
    /// Tabulates each lane of `h` as far as its last XOR with a key byte.
    fn fill_partial(&self, s: &[[u8; 4]], tables: &mut [[u8; 256]; 4]);

    /// Tabulates each whole lane, times its column of the MDS matrix.
    fn fill_full(&self, s: &[[u8; 4]], tables: &mut [[u32; 256]; 4]);
}

impl<S: Setup + ?Sized> Setup for &S {
    fn fill_partial(&self, s: &[[u8; 4]], tables: &mut [[u8; 256]; 4]) {
        S::fill_partial(self, s, tables);
    }

    fn fill_full(&self, s: &[[u8; 4]], tables: &mut [[u32; 256]; 4]) {
        S::fill_full(self, s, tables);
    }
}

/// The ordinary setup: one look-up for each q.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stepwise;

impl Setup for Stepwise {
    fn fill_partial(&self, s: &[[u8; 4]], tables: &mut [[u8; 256]; 4]) {
        let s = List::new(s);
        tabulate(tables, |x| keyed_steps(x, &s).map(|y| y as u8));
    }

    fn fill_full(&self, s: &[[u8; 4]], tables: &mut [[u32; 256]; 4]) {
        #[inline(always)]
        fn fill(s: &List, tables: &mut [[u32; 256]; 4]) {
            tabulate(
                tables,
                #[inline(always)]
                |x| per_lane(&MQ, keyed_steps(x, s)),
            );
        }
        // The shortest key gets a loop of its own, with no branch and its bytes in registers.
        match *s {
            [first, second] => fill(&List::new(&[first, second]), tables),
            _ => fill(&List::new(s), tables),
        }
    }
}

#[cfg(not(target_pointer_width = "16"))]
pub use large::LargeTables;

#[cfg(not(target_pointer_width = "16"))]
mod large {
    use super::super::constants::{Q, Q_BEFORE};
    use super::super::lanes::{Bytes, leading_steps};
    use super::{List, MQ, Setup, per_lane, tabulate};

    /// A setup from 256 KiB that hold each lane's last two keyed q's, with every key byte between
    /// them. They depend on no key, so make one and lend it to all.
    pub struct LargeTables([[[u8; 256]; 256]; 4]);

    impl LargeTables {
        /// Computes the tables.
        pub fn new() -> Self {
            let mut tables = Self([[[0; 256]; 256]; 4]);
            for (lane, rows) in tables.0.iter_mut().enumerate() {
                let (first, second) = (&Q[Q_BEFORE[1][lane]], &Q[Q_BEFORE[0][lane]]);
                for (key_byte, row) in (0..=255).zip(rows) {
                    *row = first.map(|y| second[usize::from(y ^ key_byte)]);
                }
            }
            tables
        }

        #[inline(always)]
        fn keyed_steps(&self, x: Bytes, list: &List) -> Bytes {
            let x = leading_steps(x, list);
            let row = |j: usize| &self.0[j][usize::from(list.words[1][j])];
            let lane = |j: usize| usize::from(row(j)[x[j]] ^ list.words[0][j]);
            [lane(0), lane(1), lane(2), lane(3)]
        }
    }

    impl Default for LargeTables {
        fn default() -> Self {
            Self::new()
        }
    }

    impl Setup for LargeTables {
        fn fill_partial(&self, s: &[[u8; 4]], tables: &mut [[u8; 256]; 4]) {
            let s = List::new(s);
            tabulate(tables, |x| self.keyed_steps(x, &s).map(|y| y as u8));
        }

        fn fill_full(&self, s: &[[u8; 4]], tables: &mut [[u32; 256]; 4]) {
            let s = List::new(s);
            tabulate(tables, |x| per_lane(&MQ, self.keyed_steps(x, &s)));
        }
    }
}
