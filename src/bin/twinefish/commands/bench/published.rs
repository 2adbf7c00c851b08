//! The published figures, in cycles.

use super::records::Published;

const BOOK: &str = "Schneier, Kelsey, Whiting, Wagner, Hall and Ferguson, The Twofish Encryption \
    Algorithm (Wiley, 1999)";
const REPORT: &str = "the Twofish team's report of new performance figures, Tables 1 and 2 (RAM \
    from their AES conference slides): Pentium Pro/II, assembly";
const SLIDES: &str = "the Twofish team's AES conference slides: Pentium Pro/II, C";
const SMART_CARD: &str = "the Twofish team's report of new performance figures: 6805";
const TWINE_PAPER: &str = "Suzaki, Minematsu, Morioka and Kobayashi, TWINE: A Lightweight Block \
    Cipher for Multiple Platforms (SAC 2012)";

/// Bytes, the best keying option, cycles to key, cycles a block, and total cycles a byte.
pub const SWEEP: [(usize, &str, u32, u32, f64); 14] = [
    (16, "zero", 1250, 860, 131.9),
    (32, "zero", 1250, 860, 92.8),
    (64, "zero", 1250, 860, 73.3),
    (128, "minimal", 2400, 720, 63.5),
    (256, "partial", 4900, 460, 47.9),
    (512, "compiled", 8600, 258, 32.9),
    (1 << 10, "compiled", 8600, 258, 24.5),
    (2 << 10, "compiled", 8600, 258, 20.3),
    (4 << 10, "compiled", 8600, 258, 18.2),
    (8 << 10, "compiled", 8600, 258, 17.2),
    (16 << 10, "compiled", 8600, 258, 16.7),
    (32 << 10, "compiled", 8600, 258, 16.4),
    (64 << 10, "compiled", 8600, 258, 16.3),
    (1 << 20, "compiled", 8600, 258, 16.1),
];

/// Bytes, and the cycles to encrypt that the book prints, where they disagree with its last column.
const MISPRINTS: [(u64, f64); 3] = [(64, 4690.0), (128, 6880.0), (1 << 20, 270_532_608.0)];

/// The field that has the book's own figure, in an entry whose `encrypt_cycles` we recomputed.
pub const AS_PRINTED: &str = "encrypt_cycles_as_printed";

/// The source and the option; then cycles to key and cycles a block for keys of 128, 192 and 256
/// bits, and RAM. Zero stands for a figure that is not published.
type Keying = (&'static str, &'static str, [u32; 3], [u32; 3], u32);
const KEYING: [Keying; 14] = [
    (REPORT, "compiled", [8700, 11500, 14200], [285; 3], 4500),
    (REPORT, "full", [7600, 10400, 13200], [315; 3], 4500),
    (REPORT, "partial", [4900, 7600, 10500], [460; 3], 1400),
    (REPORT, "minimal", [2400, 5300, 8200], [720; 3], 1400),
    (REPORT, "zero", [1250, 1600, 2000], [860, 1130, 1420], 200),
    (REPORT, "compiled-large", [6500, 9200, 11900], [285; 3], 0),
    (REPORT, "full-large", [5300, 8000, 11000], [315; 3], 0),
    (REPORT, "partial-large", [2600, 5300, 8200], [460; 3], 0),
    (SLIDES, "full", [8000, 11200, 15700], [600, 0, 0], 0),
    (SLIDES, "partial", [7100, 9700, 14100], [800, 0, 0], 0),
    (SLIDES, "minimal", [3000, 7800, 12200], [1130, 0, 0], 0),
    (SLIDES, "zero", [2450, 3200, 4000], [1750, 0, 0], 0),
    (SMART_CARD, "on-the-fly", [1750, 0, 0], [26_500, 0, 0], 60),
    // For a block under these keys, the report says only about how much longer it takes.
    (SMART_CARD, "on-the-fly", [0, 2550, 3400], [0; 3], 0),
];

/// What the designers expected the 256 MiB table to save on a key, beyond the large tables.
pub const HUGE_TABLE_SAVING: f64 = 1000.0;

/// Cycles a byte to encrypt and to decrypt, for each of `TWINE_METHODS`; then cycles for TWINE's
/// 80-bit and 128-bit key schedule.
type Twine = (&'static str, [[f64; 2]; 4], [u32; 2]);
const TWINE_METHODS: [&str; 4] =
    ["ssse3-single", "ssse3-double", "aes-vector-permute", "aes-tables"];
const TWINE: [Twine; 6] = [
    ("Core i5 U560", [[9.47, 9.49], [4.77, 4.77], [6.66, 9.12], [14.26, 19.27]], [0, 0]),
    ("Core i7 2600S", [[11.10, 11.11], [5.55, 5.55], [7.42, 9.44], [14.04, 21.17]], [200, 290]),
    ("Core i3 2120", [[15.06, 15.06], [7.55, 7.53], [10.28, 12.37], [19.03, 28.68]], [0, 0]),
    ("Xeon E5620", [[13.62, 13.65], [6.87, 6.87], [14.72, 17.82], [31.60, 42.69]], [0, 0]),
    ("Core2 Quad Q9550", [[15.16, 15.60], [7.93, 7.95], [12.16, 14.39], [22.74, 30.94]], [0, 0]),
    ("Core2 Duo E6850", [[26.85, 26.86], [14.85, 14.86], [22.04, 25.82], [22.43, 30.76]], [0, 0]),
];

fn published<const N: usize>(source: impl Into<String>, figures: [(&str, f64); N]) -> Published {
    let known = figures.into_iter().filter(|&(_, figure)| figure != 0.0);
    let figures = known.map(|(field, figure)| (field.into(), figure)).collect();
    Published { source: source.into(), method: None, figures }
}

/// The book's row for Twofish-128 on a message of `len` bytes.
pub fn sweep(len: usize) -> Option<Published> {
    let &(_, method, key, block, per_byte) = SWEEP.iter().find(|row| row.0 == len)?;
    let encrypt = f64::from(block) * (len / 16) as f64;
    let figures =
        [("key_cycles", key.into()), ("encrypt_cycles", encrypt), ("cycles_per_byte", per_byte)];
    let source = format!("{BOOK}, Table 5.3: Pentium Pro, assembly");
    let mut entry = Published { method: Some(method.into()), ..published(source, figures) };
    mark_if_recomputed(len as u64, &mut entry);
    Some(entry)
}

/// Adds what the book prints to its `entry` for `len` bytes, if that is not what the entry has.
pub fn mark_if_recomputed(len: u64, entry: &mut Published) {
    let misprint = MISPRINTS.iter().find(|misprint| misprint.0 == len);
    if let Some(&(_, printed)) = misprint.filter(|_| entry.source.starts_with(BOOK)) {
        entry.figures.insert(AS_PRINTED.into(), printed);
    }
}

/// A warning for a table or chart that sets these `entries` beside a desktop's figures.
pub fn smart_card_note<'a>(mut entries: impl Iterator<Item = &'a Published>) -> Option<String> {
    let note = "The published figures for on-the-fly are a smart card's: the 8-bit 6805.";
    entries.any(|entry| entry.source_parts().1 == "6805").then(|| note.into())
}

pub fn keying(method: &str, key_len: usize) -> Vec<Published> {
    let size = key_len / 8 - 2;
    let rows = KEYING.iter().filter(|row| row.1 == method && row.2[size] != 0);
    rows.map(|&(source, _, key, block, ram)| {
        let figures =
            [("key_cycles", key[size]), ("block_cycles", block[size]), ("state_bytes", ram)];
        published(source, figures.map(|(field, figure)| (field, figure.into())))
    })
    .collect()
}

pub fn twine(method: &str, key_len: usize) -> Vec<Published> {
    let Some(column) = TWINE_METHODS.iter().position(|&name| name == method) else {
        return Vec::new();
    };
    let is_aes = method.starts_with("aes");
    let for_cpu = |&(cpu, speeds, key): &Twine| {
        let figures = [
            ("key_cycles", if is_aes { 0.0 } else { key[usize::from(key_len == 16)].into() }),
            ("encrypt_cycles_per_byte", speeds[column][0]),
            ("decrypt_cycles_per_byte", speeds[column][1]),
        ];
        published(format!("{TWINE_PAPER}, Table 14: {cpu}"), figures)
    };
    TWINE.iter().map(for_cpu).collect()
}

/// The book rates Twofish as a hash under zero keying.
pub fn hash(method: &str) -> Vec<Published> {
    let rates =
        [("Pentium Pro", 132.0), ("Pentium", 175.0)].into_iter().filter(|_| method == "zero");
    rates
        .map(|(cpu, rate)| published(format!("{BOOK}: {cpu}"), [("cycles_per_byte", rate)]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_books_columns_add_up_but_at_128_bytes() {
        for (len, ..) in SWEEP {
            let figures = sweep(len).unwrap().figures;
            let total = (figures["key_cycles"] + figures["encrypt_cycles"]) / len as f64;
            let expected = if len == 128 { 63.75 } else { figures["cycles_per_byte"] };
            assert!((total - expected).abs() < 0.051, "{len} bytes: {total}");
            assert_eq!(figures.contains_key(AS_PRINTED), [64, 128, 1 << 20].contains(&len));
        }
    }

    #[test]
    fn the_smart_card_has_its_key_setup_for_every_key_size() {
        let cycles = [16, 24, 32].map(|len| keying("on-the-fly", len)[0].figures["key_cycles"]);
        assert_eq!(cycles, [1750.0, 2550.0, 3400.0]);
    }
}
