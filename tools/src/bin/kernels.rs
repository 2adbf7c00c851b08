//! Times every kernel that this CPU has, in turns in one process.
//!
//! Usage: `kernels [WORD]...`. With words, it runs only the rows that have all of them.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Result, ensure};
use twinefish_ciphers::twine::Paper;
use twinefish_ciphers::{Family, Kernel};
use twinefish_tools::work::{self, Work};
use twinefish_tools::{Task, least_cycles, noise, unkeyed};

const CHUNK_LEN: usize = 64 * 1024;
const TIME_FOR_A_ROW: Duration = Duration::from_millis(250);

/// One line of the table. Every run starts by setting a key.
struct Row {
    name: String,
    family: Family,
    kernel: Kernel,
    key_len: usize,
    work: Work,
    len: usize,
    /// Whether it is for TWINE's one-block method alone, whose keys are just the round keys.
    is_paper: bool,
}

fn rows() -> Vec<Row> {
    let works = [
        ("CTR", Work::Ctr, CHUNK_LEN),
        ("ECB encryption", Work::Encrypt, CHUNK_LEN),
        ("ECB decryption", Work::Decrypt, CHUNK_LEN),
        ("format CBC encryption", Work::FormatCbcEncrypt, CHUNK_LEN),
        ("format CBC decryption", Work::FormatCbcDecrypt, CHUNK_LEN),
        // Shorter, or one sample would outlast a time slice.
        ("textbook CBC encryption", Work::TextbookCbcEncrypt, 4096),
        ("short CTR", Work::Ctr, 16),
        ("short CTR", Work::Ctr, 100),
        ("short CTR", Work::Ctr, 512),
        ("short CTR", Work::Ctr, 4096),
        ("key setup", Work::KeySetup, 0),
    ];
    let ctr_and_key_setup = [works[0], works[works.len() - 1]];
    let ciphers = [
        ("Twofish-256", Family::Twofish, 32, &works[..]),
        ("Twofish-128", Family::Twofish, 16, &ctr_and_key_setup[..]),
        ("TWINE-128", Family::Twine, 16, &works[..]),
        ("TWINE-80", Family::Twine, 10, &works[works.len() - 1..]),
    ];
    let mut rows = Vec::new();
    for (cipher, family, key_len, works) in ciphers {
        for &(what, work, len) in works {
            for kernel in Kernel::variants() {
                let name = format!("{cipher} {what} | {len} | {kernel:?}");
                let row = Row { name, family, kernel, key_len, work, len, is_paper: false };
                if family == Family::Twine
                    && work == Work::KeySetup
                    && kernel == Kernel::default()
                    && kernel != Kernel::PORTABLE
                {
                    let name = format!("{cipher} round keys | 0 | {kernel:?}");
                    rows.push(Row { name, is_paper: true, ..row });
                }
                rows.push(row);
            }
        }
    }
    rows
}

/// All rows work on the same buffers, which start on a cache line.
#[repr(align(64))]
struct Buffers([[u8; CHUNK_LEN]; 2]);

fn task<'a>(row: &Row, buffers: &'a RefCell<Buffers>) -> Task<'a> {
    let &Row { family, kernel, work, len, is_paper, .. } = row;
    let mut cipher = match Paper::<1>::unkeyed(kernel) {
        Some(paper) if is_paper => Box::new(paper),
        _ => unkeyed(family, kernel),
    };
    let key = noise(1, row.key_len);
    Box::new(move || {
        let [input, output] = &mut buffers.borrow_mut().0;
        work::run(&mut *cipher, work, &key, &input[..len], &mut output[..len]);
    })
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut rows = rows();
    rows.retain(|row| words.iter().all(|word| row.name.contains(word)));
    ensure!(!rows.is_empty(), "no row has all of those words");

    let buffers = RefCell::new(Buffers([[0; CHUNK_LEN]; 2]));
    buffers.borrow_mut().0.as_flattened_mut().copy_from_slice(&noise(2, 2 * CHUNK_LEN));
    let tasks = rows.iter().map(|row| task(row, &buffers)).collect();
    let (cycles, hertz) = least_cycles(tasks, TIME_FOR_A_ROW * (rows.len() as u32 + 2));

    println!(
        "With key setup, at {:.2} GHz: cycles a byte from 4096 bytes on, else cycles\n",
        hertz / 1e9
    );
    println!("| Work | Bytes | Kernel | Cycles |");
    println!("| --- | ---: | --- | ---: |");
    for (row, cycles) in rows.iter().zip(cycles) {
        let (unit, digits) = if row.len >= 4096 { (row.len as f64, 2) } else { (1.0, 0) };
        println!("| {} | {:.digits$} |", row.name, cycles / unit);
    }
    Ok(())
}
