//! Each table reduced to named cases and their figures, so that one piece of code compares them
//! all, and one draws them.

use super::noise::Figure;
use super::records::{BenchRun, Published, SweepRow};
use crate::args::size::format_size;

pub struct View {
    pub title: &'static str,
    /// Its table's name in a run.
    pub table: &'static str,
    /// Each figure's heading, and its name in a published entry.
    pub figures: &'static [(&'static str, &'static str)],
    /// Whether more is faster.
    pub is_rate: bool,
    /// Whether it is timed by the wall clock, so that other programs slow it.
    pub uses_every_core: bool,
    pub cases: fn(&BenchRun) -> Vec<Case<'_>>,
}

#[derive(Default)]
pub struct Case<'a> {
    pub name: String,
    /// What tells apart the cases of one name.
    pub variant: String,
    /// What may differ between two runs of one case, if it is known.
    pub how: String,
    /// Zero stands for one that was not measured.
    pub figures: Vec<f64>,
    pub spread: Option<f64>,
    pub published: &'a [Published],
}

impl Case<'_> {
    fn new(name: &str, variant: String, figures: &[f64], spread: Option<f64>) -> Self {
        Self { name: name.into(), variant, figures: figures.into(), spread, ..Self::default() }
    }

    pub fn figure(&self, index: usize) -> Figure {
        Figure::new(self.figures[index], self.spread)
    }
}

fn key_size(bits: u32) -> String {
    format!("{bits}-bit")
}

pub fn threads(count: usize) -> String {
    format!("{count} thread{}", if count == 1 { "" } else { "s" })
}

fn winners(run: &BenchRun, wins: fn(&&SweepRow) -> bool) -> Vec<Case<'_>> {
    Vec::from_iter(run.sweep.iter().filter(wins).map(|row| {
        let (name, cost) = (format_size(row.bytes), row.cost());
        let case = Case::new(&name, String::new(), &[cost.value], cost.spread);
        Case { how: row.method.clone(), ..case }
    }))
}

const PER_BYTE: &[(&str, &str)] = &[("Cycles a byte", "cycles_per_byte")];

pub const BEST_CLASSIC: View = View {
    title: "The best of the book's options",
    table: "sweep",
    figures: PER_BYTE,
    is_rate: false,
    uses_every_core: false,
    cases: |run| winners(run, |row| row.best_classic),
};

pub const BEST: View = View {
    title: "The best of all methods measured",
    cases: |run| winners(run, |row| row.best),
    ..BEST_CLASSIC
};

pub const KEYING: View = View {
    title: "Twofish's keying options and kernels",
    table: "keying",
    figures: &[("Cycles to key", "key_cycles"), ("Cycles a block", "block_cycles")],
    is_rate: false,
    uses_every_core: false,
    cases: |run| {
        Vec::from_iter(run.keying.iter().map(|row| {
            let figures = [row.key_cycles, row.block_cycles];
            let case = Case::new(&row.method, key_size(row.key_bits), &figures, row.spread);
            Case { published: &row.published, ..case }
        }))
    },
};

pub const TWINE: View = View {
    title: "TWINE",
    table: "twine",
    figures: &[
        ("Cycles to key", "key_cycles"),
        ("Encrypt, per byte", "encrypt_cycles_per_byte"),
        ("Decrypt, per byte", "decrypt_cycles_per_byte"),
    ],
    is_rate: false,
    uses_every_core: false,
    cases: |run| {
        let twine = run.twine.iter().map(|row| {
            let figures =
                [row.key_cycles, row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
            let case = Case::new(&row.method, key_size(row.key_bits), &figures, row.spread);
            Case { published: &row.published, ..case }
        });
        let aes = run.aes.iter().map(|row| {
            let figures = [0.0, row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
            let case = Case::new(&row.method, key_size(128), &figures, row.spread);
            Case { published: &row.published, ..case }
        });
        twine.chain(aes).collect()
    },
};

pub const HASH: View = View {
    title: "Twofish as a hash",
    table: "hash",
    figures: PER_BYTE,
    is_rate: false,
    uses_every_core: false,
    cases: |run| {
        Vec::from_iter(run.hash.iter().map(|row| {
            let case = Case::new(&row.method, String::new(), &[row.cycles_per_byte], row.spread);
            Case { published: &row.published, ..case }
        }))
    },
};

pub const STREAM: View = View {
    title: "The file pipeline in memory, tags included",
    table: "stream",
    figures: &[("Encrypt, GB/s", ""), ("Decrypt, GB/s", "")],
    is_rate: true,
    uses_every_core: true,
    cases: |run| {
        Vec::from_iter(run.stream.iter().map(|row| {
            let rates = [row.encrypt_bytes_per_second / 1e9, row.decrypt_bytes_per_second / 1e9];
            let variant = format!("{}, {}", row.mode, threads(row.threads));
            let how = row.bytes.map(format_size).unwrap_or_default();
            Case { how, ..Case::new(&row.cipher, variant, &rates, row.spread) }
        }))
    },
};

pub const KDF: View = View {
    title: "Argon2id",
    table: "kdf",
    figures: &[("Seconds", "")],
    is_rate: false,
    uses_every_core: true,
    cases: |run| {
        Vec::from_iter(run.kdf.iter().map(|row| {
            let variant = format!("{} passes, {} lanes", row.passes, row.lanes);
            let how = row.max_threads.map(threads).unwrap_or_default();
            Case { how, ..Case::new(&row.memory(), variant, &[row.seconds], row.spread) }
        }))
    },
};
