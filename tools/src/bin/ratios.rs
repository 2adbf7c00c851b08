//! Times every kernel against the first release's, in turns in one process.
//!
//! Usage: `ratios RELEASED.so [WORD]...`. With words, it runs only the rows that have all of them.

use std::cell::RefCell;
use std::ffi::c_void;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use libloading::Library;
use twinefish_ciphers::twine::Paper;
use twinefish_ciphers::{Family, Kernel};
use twinefish_tools::work::{self, Work};
use twinefish_tools::{Task, least_cycles, noise, unkeyed};

const CHUNK_LEN: usize = 64 * 1024;
const TIME_FOR_A_ROW: Duration = Duration::from_millis(500);

/// The signatures in `released/exports.rs`.
type New = extern "C" fn(bool, usize, bool) -> *mut c_void;
type Run = unsafe extern "C" fn(*mut c_void, Work, *const u8, usize, *const u8, *mut u8, usize);

/// One line of the table. Every run starts by setting a key.
struct Row {
    name: String,
    family: Family,
    kernel: (usize, Kernel),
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
            for kernel in Kernel::variants().enumerate() {
                let name = format!("{cipher} {what} | {len} | {:?}", kernel.1);
                let row = Row { name, family, kernel, key_len, work, len, is_paper: false };
                if family == Family::Twine
                    && work == Work::KeySetup
                    && kernel.1 == Kernel::default()
                    && kernel.1 != Kernel::PORTABLE
                {
                    let name = format!("{cipher} round keys | 0 | {:?}", kernel.1);
                    rows.push(Row { name, is_paper: true, ..row });
                }
                rows.push(row);
            }
        }
    }
    rows
}

/// Both builds work on the same buffers, which start on a cache line.
#[repr(align(64))]
struct Buffers([[u8; CHUNK_LEN]; 2]);

/// The row's work in the released build and in this one, once they are seen to agree.
fn tasks<'a>(
    row: &'a Row,
    new: New,
    run: Run,
    buffers: &'a RefCell<Buffers>,
) -> Result<[Task<'a>; 2]> {
    let &Row { family, kernel: (variant, kernel), work, len, is_paper, .. } = row;
    let released =
        new(family == Family::Twine, variant, is_paper || work == Work::TextbookCbcEncrypt);
    let mut current = match Paper::<1>::unkeyed(kernel) {
        Some(paper) if is_paper => Box::new(paper),
        _ => unkeyed(family, kernel),
    };
    let [key, same_key] = [(); 2].map(|()| noise(1, row.key_len));
    let mut tasks: [Task; 2] = [
        Box::new(move || {
            let [input, output] = &mut buffers.borrow_mut().0;
            let (input, output) = (input[..len].as_ptr(), output[..len].as_mut_ptr());
            // SAFETY: the cipher is from `new`, and each pointer goes with its slice's length.
            unsafe { run(released, work, key.as_ptr(), key.len(), input, output, len) }
        }),
        Box::new(move || {
            let [input, output] = &mut buffers.borrow_mut().0;
            work::run(&mut *current, work, &same_key, &input[..len], &mut output[..len]);
        }),
    ];
    let [before, now] = tasks.each_mut().map(|task| {
        buffers.borrow_mut().0.as_flattened_mut().copy_from_slice(&noise(2, 2 * CHUNK_LEN));
        task();
        buffers.borrow().0[1].to_vec()
    });
    ensure!(before == now, "the two builds disagree on {}", row.name);
    Ok(tasks)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (path, words) = arguments.split_first().context("usage: ratios RELEASED.so [WORD]...")?;
    // SAFETY: the user vouches that this is the release with `released/exports.rs`, which has
    // these signatures. The library stays loaded until `main` ends.
    let (new, run, _library) = unsafe {
        let library = Library::new(path)?;
        (*library.get::<New>(b"released_new")?, *library.get::<Run>(b"released_run")?, library)
    };
    let mut rows = rows();
    rows.retain(|row| words.iter().all(|word| row.name.contains(word)));
    ensure!(!rows.is_empty(), "no row has all of those words");

    let buffers = RefCell::new(Buffers([[0; CHUNK_LEN]; 2]));
    let pairs = rows.iter().map(|row| tasks(row, new, run, &buffers));
    let tasks = pairs.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let (cycles, hertz) = least_cycles(tasks, TIME_FOR_A_ROW * (rows.len() as u32 + 2));

    println!(
        "With key setup, at {:.2} GHz: cycles a byte from 4096 bytes on, else cycles\n",
        hertz / 1e9
    );
    println!("| Work | Bytes | Kernel | Released | Now | Ratio |");
    println!("| --- | ---: | --- | ---: | ---: | ---: |");
    for (row, &[before, now]) in rows.iter().zip(cycles.as_chunks().0) {
        let (unit, digits) = if row.len >= 4096 { (row.len as f64, 2) } else { (1.0, 0) };
        let (before, now, ratio) = (before / unit, now / unit, before / now);
        println!("| {} | {before:.digits$} | {now:.digits$} | {ratio:.2} |", row.name);
    }
    Ok(())
}
