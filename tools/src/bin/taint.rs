//! Under valgrind, shows whether any branch or address depends on a key or on data.
//!
//! Secrets are marked undefined, so memcheck reports each use of one in a condition or an address.
//! Table-based Twofish is the control: it must be caught.

use anyhow::{Result, ensure};
use crabgrind::memcheck::{MemState, mark_memory};
use crabgrind::valgrind::{RunningMode, count_errors, running_mode};
use twinefish::bench::methods::noise;
use twinefish::internal::{BlockCipher, Chunks, Family, FileKey, Suite, cbc, ctr, padding};
use twinefish::{Cipher, Kernel, Mode};

fn secret(len: usize) -> Result<Vec<u8>> {
    let mut bytes = noise("secret", len);
    ensure!(
        mark_memory(bytes.as_mut_ptr().cast(), len, MemState::Undefined).is_ok(),
        "memcheck is not running"
    );
    Ok(bytes)
}

/// Key setup, and every mode in both directions, on short messages, tails and whole batches.
fn exercise_modes(cipher: &mut dyn BlockCipher, key_len: usize) -> Result<()> {
    let block_len = cipher.block_len();
    cipher.set_key(&secret(key_len)?)?;
    for blocks in [1, 2, 15, 16, 17, 33, 64, 65, 300] {
        let (mut data, mut copy) = (secret(blocks * block_len)?, secret(blocks * block_len)?);
        let ivs = secret(64 * block_len)?;
        cipher.encrypt(&mut data);
        cipher.decrypt(&mut data);
        ctr::apply(cipher, ctr::counter(&ivs[..block_len]) & !0xFFFF, &data[1..], &mut copy[1..]);
        for ivs in [&ivs[..block_len], &ivs] {
            cbc::encrypt(cipher, ivs, &mut data);
            cbc::decrypt(cipher, ivs, &data, &mut copy);
        }
        std::hint::black_box(padding::padding_len(&copy[..block_len]));
    }
    Ok(())
}

/// The file path itself, from the file key to the tag.
fn exercise_chunks(suite: Suite, kernel: Kernel) -> Result<()> {
    let mut chunks = Chunks::new(&FileKey::from_bytes(secret(32)?[..].try_into()?), suite, kernel);
    for len in [1, 1000, 65_536] {
        chunks.seal(7, &secret(len)?, &mut vec![0; suite.stored_len(len)])?;
    }
    Ok(())
}

fn main() -> Result<()> {
    ensure!(running_mode() != RunningMode::Native, "run this under valgrind");
    let mut as_expected = true;
    for kernel in Kernel::variants() {
        for &cipher in Cipher::ALL {
            let (family, before) = (cipher.family(), count_errors());
            exercise_modes(&mut *family.on(kernel), cipher.key_len())?;
            exercise_modes(&mut *family.serial_on(kernel), cipher.key_len())?;
            for &mode in Mode::ALL {
                exercise_chunks(Suite { cipher, mode }, kernel)?;
            }
            let leaks = count_errors() - before;
            let is_control = family == Family::Twofish && kernel == Kernel::PORTABLE;
            println!("{kernel:9?} {cipher:12} {leaks:8} secret branches or addresses");
            as_expected &= (leaks > 0) == is_control;
        }
    }
    ensure!(as_expected, "only portable Twofish may leak, and it must be caught");
    Ok(())
}
