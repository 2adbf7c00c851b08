//! Drives a netlist through its ports as `ports/verilog/README.md` describes them, and compares
//! its results with the vectors.
//!
//! Blocks follow each other with no gap, and inputs carry noise whenever they should not matter.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};

use super::cores::{Core, Design};
use super::netlist::{LANES, Netlist};
use crate::vectors::{Vector, vectors};

const RANDOM_COUNT: usize = 100;

/// More clocks than any core should take.
const PATIENCE: u64 = 1_000;

const TWOFISH_SETUP_CLOCKS: u64 = 17;

/// The nibbles at `twine80_serial`'s ports, clock by clock.
const KEY_ORDER: [usize; 20] =
    [10, 9, 12, 19, 18, 2, 1, 4, 11, 13, 3, 6, 5, 8, 15, 14, 17, 16, 0, 7];
const BLOCK_ORDER: [usize; 16] = [1, 3, 7, 5, 11, 9, 13, 4, 15, 0, 2, 8, 12, 6, 14, 10];
const RESULT_ORDER: [usize; 16] = [2, 6, 4, 0, 14, 10, 8, 3, 12, 1, 11, 7, 5, 9, 15, 13];

/// Checks every direction that the core has, and gives the clocks from a block's start to that of
/// the block that takes its place.
pub fn check(core: &Core, netlist: &mut Netlist) -> Result<u64> {
    let mut clocks = 0;
    for vectors in vectors(core.cipher, RANDOM_COUNT).chunks(LANES) {
        let batch = Batch::new(vectors);
        clocks = clocks.max(match core.design {
            Design::Twine { decrypts } => twine(netlist, &batch, decrypts)?,
            Design::TwineSerial => twine80_serial(netlist, &batch)?,
            Design::Twofish { .. } | Design::TwofishSerial => {
                twofish(netlist, &batch, core.blocks_at_once())?
            }
        });
    }
    Ok(clocks)
}

/// A vector for each lane, as the numbers that the ports carry.
struct Batch<'a> {
    vectors: &'a [Vector],
    keys: Vec<u128>,
    plaintexts: Vec<u128>,
    ciphertexts: Vec<u128>,
}

impl<'a> Batch<'a> {
    fn new(vectors: &'a [Vector]) -> Self {
        let number = |bytes: &[u8]| bytes.iter().fold(0, |n, &byte| n << 8 | u128::from(byte));
        Self {
            vectors,
            keys: vectors.iter().map(|vector| number(&vector.key)).collect(),
            plaintexts: vectors.iter().map(|vector| number(&vector.plaintext)).collect(),
            ciphertexts: vectors.iter().map(|vector| number(&vector.ciphertext)).collect(),
        }
    }

    fn compare(&self, results: &[u128], decrypted: bool) -> Result<()> {
        self.vectors.iter().zip(results).try_for_each(|(vector, result)| {
            let bytes = &result.to_be_bytes()[size_of::<u128>() - vector.plaintext.len()..];
            if decrypted { vector.check_decrypted(bytes) } else { vector.check_encrypted(bytes) }
        })
    }
}

fn twine(netlist: &mut Netlist, batch: &Batch, decrypts: bool) -> Result<u64> {
    netlist.set("key", &batch.keys)?;
    let mut clocks = one_block(netlist, batch, false)?;
    if decrypts {
        netlist.set("key", &netlist.get("final_key")?)?;
        clocks = clocks.max(one_block(netlist, batch, true)?);
        ensure!(netlist.get("final_key")?.starts_with(&batch.keys), "the key did not come back");
    }
    netlist.set("key", &batch.keys)?;
    one_block(netlist, batch, false)?;
    // Long enough for the round constant to come round again, if it were still stepping.
    stays_idle(netlist, 64)?;
    Ok(clocks)
}

fn twofish(netlist: &mut Netlist, batch: &Batch, at_once: u64) -> Result<u64> {
    netlist.set("key", &batch.keys)?;
    netlist.set_flag("start", false)?;
    let setup_clocks = pulse_and_wait(netlist, "load_key", "ready")?;
    ensure!(setup_clocks == TWOFISH_SETUP_CLOCKS, "key setup took {setup_clocks} clocks");
    let clocks = overlapping_blocks(netlist, batch, at_once)?;
    // Long enough for one block's count of rounds to come round again.
    stays_idle(netlist, 32)?;
    Ok(clocks)
}

/// Keeps `at_once` blocks under way, until each has been followed by one in the other direction.
///
/// Neighbours differ in direction, and each starts a round and a clock after the last. So no two
/// stages of the core hold the same, and a mix-up between them shows.
fn overlapping_blocks(netlist: &mut Netlist, batch: &Batch, at_once: u64) -> Result<u64> {
    let mut under_way = VecDeque::new();
    let (mut started, mut slowest) = (0, 0);
    for clock in 0..PATIENCE {
        let done = netlist.flag("done")?;
        if done {
            let (began, decrypt) = under_way.pop_front().context("`done` rose with no block")?;
            batch.compare(&netlist.get("result")?, decrypt)?;
            slowest = slowest.max(clock - began);
        }

        let (turn, stage) = (started / at_once, started % at_once);
        let start = match turn {
            0 => clock == stage * (at_once + 1),
            1 => done,
            _ if under_way.is_empty() => return Ok(slowest),
            _ => false,
        };
        netlist.set_flag("start", start)?;
        if start {
            let decrypt = (turn + stage) % 2 == 1;
            offer_block(netlist, batch, decrypt)?;
            under_way.push_back((clock, decrypt));
            started += 1;
        } else {
            netlist.scramble(&["block", "decrypt"])?;
        }
        netlist.clock()?;
    }
    bail!("the blocks were not done in {PATIENCE} clocks")
}

fn offer_block(netlist: &mut Netlist, batch: &Batch, decrypt: bool) -> Result<()> {
    netlist.set_flag("decrypt", decrypt)?;
    netlist.set("block", if decrypt { &batch.ciphertexts } else { &batch.plaintexts })
}

fn one_block(netlist: &mut Netlist, batch: &Batch, decrypt: bool) -> Result<u64> {
    offer_block(netlist, batch, decrypt)?;
    let clocks = pulse_and_wait(netlist, "start", "done")?;
    batch.compare(&netlist.get("result")?, decrypt)?;
    Ok(clocks)
}

/// Raises `request` for one clock, and counts that clock and the rest until `answer` is high.
pub fn pulse_and_wait(netlist: &mut Netlist, request: &str, answer: &str) -> Result<u64> {
    netlist.set_flag(request, true)?;
    netlist.clock()?;
    netlist.set_flag(request, false)?;
    netlist.scramble(&["key", "block", "decrypt"])?;
    Ok(1 + wait_for(netlist, answer)?)
}

fn wait_for(netlist: &mut Netlist, flag: &str) -> Result<u64> {
    for clocks in 0..PATIENCE {
        if netlist.flag(flag)? {
            return Ok(clocks);
        }
        netlist.clock()?;
    }
    bail!("`{flag}` did not rise in {PATIENCE} clocks")
}

pub fn stays_idle(netlist: &mut Netlist, clocks: u64) -> Result<()> {
    for _ in 0..clocks {
        netlist.clock()?;
        ensure!(!netlist.flag("done")?, "`done` rose with no block");
    }
    Ok(())
}

fn twine80_serial(netlist: &mut Netlist, batch: &Batch) -> Result<u64> {
    exchange(netlist, batch)?;
    let mut clocks = 0;
    // The first block starts from power-up, and the second from the end of the first.
    for _ in 0..2 {
        clocks = wait_for(netlist, "done")? + 1 + KEY_ORDER.len() as u64;
        netlist.clock()?;
        batch.compare(&exchange(netlist, batch)?, false)?;
    }
    Ok(clocks)
}

/// Shifts a key and a block into `twine80_serial`, and the last result out.
fn exchange(netlist: &mut Netlist, batch: &Batch) -> Result<Vec<u128>> {
    let nibbles = |values: &[u128], index: usize, count: usize| -> Vec<u128> {
        values.iter().map(|value| value >> (4 * (count - 1 - index)) & 0xF).collect()
    };
    let mut results = vec![0; LANES];
    netlist.set_flag("load", true)?;
    for (clock, &key_index) in KEY_ORDER.iter().enumerate() {
        netlist.set("key", &nibbles(&batch.keys, key_index, KEY_ORDER.len()))?;
        if let Some(step) = clock.checked_sub(KEY_ORDER.len() - BLOCK_ORDER.len()) {
            netlist
                .set("block", &nibbles(&batch.plaintexts, BLOCK_ORDER[step], BLOCK_ORDER.len()))?;
        }
        if let Some(index) = RESULT_ORDER.get(clock) {
            for (result, nibble) in results.iter_mut().zip(netlist.get("result")?) {
                *result |= nibble << (4 * (RESULT_ORDER.len() - 1 - index));
            }
        }
        netlist.clock()?;
    }
    netlist.set_flag("load", false)?;
    netlist.scramble(&["key", "block"])?;
    Ok(results)
}
