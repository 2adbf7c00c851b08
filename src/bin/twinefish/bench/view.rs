//! Each table reduced to named cases and their figures, so that one piece of code compares them
//! all, and one draws them.

use super::records::{Published, Report, SweepRow};
use crate::args::size::format_size;

pub struct View {
    pub title: &'static str,
    /// Each figure's heading, and its name in a published entry.
    pub figures: &'static [(&'static str, &'static str)],
    /// Whether more is faster.
    pub is_rate: bool,
    pub cases: fn(&Report) -> Vec<Case<'_>>,
}

pub struct Case<'a> {
    pub name: String,
    /// What tells apart the cases of one name.
    pub variant: String,
    /// Zero stands for one that was not measured.
    pub figures: Vec<f64>,
    pub published: &'a [Published],
}

fn case<'a>(name: &str, variant: String, figures: &[f64], published: &'a [Published]) -> Case<'a> {
    Case { name: name.into(), variant, figures: figures.into(), published }
}

fn key_size(bits: u32) -> String {
    format!("{bits}-bit key")
}

fn winners(run: &Report, wins: fn(&&SweepRow) -> bool) -> Vec<Case<'_>> {
    let rows = run.sweep.iter().filter(wins);
    rows.map(|row| case(&format_size(row.bytes), String::new(), &[row.cycles_per_byte], &[]))
        .collect()
}

const PER_BYTE: &[(&str, &str)] = &[("Cycles a byte", "cycles_per_byte")];

pub const BEST_CLASSIC: View = View {
    title: "The best of the book's options",
    figures: PER_BYTE,
    is_rate: false,
    cases: |run| winners(run, |row| row.best_classic),
};

pub const BEST: View = View {
    title: "The best of all methods",
    cases: |run| winners(run, |row| row.best),
    ..BEST_CLASSIC
};

pub const KEYING: View = View {
    title: "Twofish's keying options and kernels",
    figures: &[("Cycles to key", "key_cycles"), ("Cycles a block", "block_cycles")],
    is_rate: false,
    cases: |run| {
        Vec::from_iter(run.keying.iter().map(|row| {
            let figures = [row.key_cycles, row.block_cycles];
            case(&row.method, key_size(row.key_bits), &figures, &row.published)
        }))
    },
};

pub const TWINE: View = View {
    title: "TWINE",
    figures: &[
        ("Cycles to key", "key_cycles"),
        ("Encrypt, per byte", "encrypt_cycles_per_byte"),
        ("Decrypt, per byte", "decrypt_cycles_per_byte"),
    ],
    is_rate: false,
    cases: |run| {
        let twine = run.twine.iter().map(|row| {
            let figures =
                [row.key_cycles, row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
            case(&row.method, key_size(row.key_bits), &figures, &row.published)
        });
        let aes = run.aes.iter().map(|row| {
            let figures = [0.0, row.encrypt_cycles_per_byte, row.decrypt_cycles_per_byte];
            case(&row.method, key_size(128), &figures, &row.published)
        });
        twine.chain(aes).collect()
    },
};

pub const HASH: View = View {
    title: "Twofish as a hash",
    figures: PER_BYTE,
    is_rate: false,
    cases: |run| {
        let rows = run.hash.iter();
        rows.map(|row| case(&row.method, String::new(), &[row.cycles_per_byte], &row.published))
            .collect()
    },
};

pub const STREAM: View = View {
    title: "The file pipeline in memory, tags included",
    figures: &[("Encrypt, GB/s", ""), ("Decrypt, GB/s", "")],
    is_rate: true,
    cases: |run| {
        Vec::from_iter(run.stream.iter().map(|row| {
            let rates = [row.encrypt_bytes_per_second / 1e9, row.decrypt_bytes_per_second / 1e9];
            case(&row.cipher, format!("{}, -j {}", row.mode, row.threads), &rates, &[])
        }))
    },
};

pub const KDF: View = View {
    title: "Argon2id",
    figures: &[("Seconds", "")],
    is_rate: false,
    cases: |run| {
        Vec::from_iter(run.kdf.iter().map(|row| {
            let variant = format!("{} passes, {} lanes", row.passes, row.lanes);
            case(&row.memory(), variant, &[row.seconds], &[])
        }))
    },
};
