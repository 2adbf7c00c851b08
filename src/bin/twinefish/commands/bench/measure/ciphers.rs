//! The tables with a row for each method: Twofish's keying, TWINE, and Twofish as a hash.

use std::hint::black_box;

use anyhow::Result;
use twinefish_ciphers::{Family, twine, twofish};

use super::meter::{Meter, timed};
use super::methods::{CipherWork, DECRYPT, ENCRYPT, MessageBuffers, noise};
use super::timing::{TimedTask, widest_spread};
use crate::commands::bench::published;
use crate::commands::bench::records::{HashRow, KeyingRow, TwineRow};

/// Many batches of the widest kernel, and still within the first-level cache.
pub const MESSAGE_LEN: usize = 16 * 1024;

pub fn keying(meter: &mut Meter) -> Result<Vec<KeyingRow>> {
    let methods = meter.methods(Family::Twofish, &twofish::KEY_LENS)?;
    let message = &MessageBuffers::new(MESSAGE_LEN);
    let tasks = methods.iter().flat_map(|method| {
        [method.key_task(message), method.task(ENCRYPT, message, MESSAGE_LEN)]
            .map(|task| timed(method, task))
    });
    let measured = meter.time("keying", &methods, tasks.collect())?;
    let rows =
        methods.iter().zip(measured.as_chunks().0).map(|(method, &[key, encrypt])| KeyingRow {
            method: method.name.into(),
            key_bits: 8 * method.key_len as u32,
            key_cycles: key.cycles,
            block_cycles: encrypt.cycles / (MESSAGE_LEN / twofish::BLOCK_LEN) as f64,
            state_bytes: method.state_len() as u64,
            spread: widest_spread(&[key, encrypt]),
            published: published::keying(method.name, method.key_len),
        });
    Ok(rows.collect())
}

pub fn twine(meter: &mut Meter) -> Result<Vec<TwineRow>> {
    let methods = meter.methods(Family::Twine, &twine::KEY_LENS)?;
    let message = &MessageBuffers::new(MESSAGE_LEN);
    let tasks = methods.iter().flat_map(|method| {
        let [encrypt, decrypt] =
            [ENCRYPT, DECRYPT].map(|way| method.task(way, message, MESSAGE_LEN));
        [method.key_task(message), encrypt, decrypt].map(|task| timed(method, task))
    });
    let measured = meter.time("twine", &methods, tasks.collect())?;
    let rows =
        methods.iter().zip(measured.as_chunks().0).map(|(method, &[key, encrypt, decrypt])| {
            TwineRow {
                method: method.name.into(),
                key_bits: 8 * method.key_len as u32,
                key_cycles: key.cycles,
                encrypt_cycles_per_byte: encrypt.cycles / MESSAGE_LEN as f64,
                decrypt_cycles_per_byte: decrypt.cycles / MESSAGE_LEN as f64,
                spread: widest_spread(&[key, encrypt, decrypt]),
                published: published::twine(method.name, method.key_len),
            }
        });
    Ok(rows.collect())
}

/// One step of the Davies-Meyer hash, once its 16 bytes of text have been set as the key.
const COMPRESS: CipherWork = |cipher, chaining_value, _| {
    let mut block = [0; twofish::BLOCK_LEN];
    block.copy_from_slice(chaining_value);
    cipher.encrypt(&mut block);
    chaining_value.iter_mut().zip(block).for_each(|(byte, mask)| *byte ^= mask);
};

pub fn hash(meter: &mut Meter) -> Result<Vec<HashRow>> {
    const STEP_LEN: usize = twofish::BLOCK_LEN;
    let methods = meter.methods(Family::Twofish, &[STEP_LEN])?;
    let (chaining_value, text) = (&MessageBuffers::new(STEP_LEN), &noise("text", MESSAGE_LEN));
    let mut cases: Vec<_> = methods.iter().map(|method| (method.name, STEP_LEN)).collect();
    let mut tasks: Vec<_> = methods
        .iter()
        .map(|method| timed(method, method.keyed_task(COMPRESS, chaining_value, STEP_LEN)))
        .collect();
    if meter.args.allows("blake3") {
        cases.push(("blake3", MESSAGE_LEN));
        let task: TimedTask = Box::new(|repeats| {
            (0..repeats).for_each(|_| _ = black_box(blake3::hash(black_box(text))));
            Ok(())
        });
        tasks.push(task.into());
    }
    let measured = meter.time("hash", &methods, tasks)?;
    let rows = cases.into_iter().zip(measured).map(|((name, len), measurement)| HashRow {
        method: name.into(),
        cycles_per_byte: measurement.cycles / len as f64,
        spread: measurement.spread,
        published: published::hash(name),
    });
    Ok(rows.collect())
}
