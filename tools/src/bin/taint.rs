//! Under valgrind, shows whether any branch or address depends on a key or on data.
//!
//! Secrets are marked undefined, so memcheck reports each use of one in a condition or an address.
//! Table-based Twofish is the control: it must be caught.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use crabgrind::memcheck::{MemState, mark_memory};
use crabgrind::valgrind::{RunningMode, count_errors, running_mode};
use twinefish::raw::{self, Iv, Padding, Raw};
use twinefish::{Cipher, FileKey, Mode, Options, Recipient, Secrets, Slot, Source};
use twinefish_ciphers::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt};
use twinefish_ciphers::mode::{cbc, cfb, cfb8, ctr, ctr_le, iso7816, ofb, padding};
use twinefish_ciphers::twofish::keying::Interleaved;
use twinefish_ciphers::{BlockCipher, Family, Kernel, Twine, Twofish};
use twinefish_tools::{noise, unkeyed};

fn mark_secret(bytes: &[u8]) {
    let marked = mark_memory(bytes.as_ptr().cast_mut().cast(), bytes.len(), MemState::Undefined);
    assert!(marked.is_ok(), "memcheck is not running");
}

fn secret(len: usize) -> Vec<u8> {
    let bytes = noise(1, len);
    mark_secret(&bytes);
    bytes
}

/// Key setup, and every mode in both directions, on single blocks, tails, whole batches and the
/// whole runs that fused CTR takes.
fn exercise_modes(cipher: &mut dyn BlockCipher, key_len: usize) -> Result<()> {
    let block_len = cipher.block_len();
    cipher.set_key(&secret(key_len))?;
    for blocks in [1, 2, 15, 16, 17, 33, 64, 65, 300, 1100] {
        let (mut data, mut copy) = (secret(blocks * block_len), secret(blocks * block_len));
        let ivs = secret(64 * block_len);
        cipher.encrypt(&mut data);
        cipher.decrypt(&mut data);
        // Only the counter's last two bytes are public.
        for public in [0, 0x7E80] {
            let counter = (ctr::counter(&ivs[..block_len]) & !0xFFFF) | public;
            ctr::apply(cipher, counter, &data[1..], &mut copy[1..]);
        }
        for ivs in [&ivs[..block_len], &ivs] {
            cbc::encrypt(cipher, ivs, &mut data);
            cbc::decrypt(cipher, ivs, &data, &mut copy);
        }
        let iv = &ivs[..block_len];
        for mode in [cfb::encrypt, cfb::decrypt, cfb8::decrypt] {
            mode(cipher, iv, &data[1..], &mut copy[1..]);
        }
        // It encrypts a block for each byte, so a little is enough.
        cfb8::encrypt(cipher, iv, &data[..block_len], &mut copy[..block_len]);
        ofb::apply(cipher, &mut iv.to_vec(), &data[1..], &mut copy[1..]);
        ctr_le::apply(cipher, ctr_le::counter(iv), &data[1..], &mut copy[1..]);
        for padding_len in [padding::padding_len, iso7816::padding_len] {
            std::hint::black_box(padding_len(&copy[..block_len]));
        }
    }
    Ok(())
}

/// RustCrypto's traits, on one block, and on more than they take at once.
fn exercise_traits(cipher: &(impl BlockCipherEncrypt + BlockCipherDecrypt)) {
    let mut data = secret(5000);
    let blocks = Array::slice_as_chunks_mut(&mut data).0;
    cipher.encrypt_block(&mut blocks[0]);
    cipher.decrypt_block(&mut blocks[0]);
    cipher.encrypt_blocks(blocks);
    cipher.decrypt_blocks(blocks);
    std::hint::black_box(blocks);
}

/// `raw` in every mode, both ways. There is no padding, since its length decides the output's.
fn exercise_raw(cipher: Cipher, kernel: Kernel) -> Result<()> {
    use raw::Mode::{Cbc, Cfb, Cfb8, Ctr, CtrLe, Ecb, Ofb};
    let mut options = Options::default();
    (options.kernel, options.threads) = (kernel, NonZeroUsize::MIN);
    let (key, data) = (secret(cipher.key_len()), secret(160));
    let iv = noise(2, cipher.family().block_len());
    for mode in [Ecb(Padding::None), Cbc(Padding::None), Cfb, Cfb8, Ofb, Ctr, CtrLe] {
        let raw = Raw::new(cipher.family(), &key, mode, &options)?;
        let iv = if matches!(mode, Ecb(_)) { Iv::None } else { Iv::Given(&iv) };
        raw.encrypt(iv, Source::stream(&data[..]), &mut std::io::sink())?;
        raw.decrypt(iv, Source::stream(&data[..]), &mut std::io::sink())?;
    }
    Ok(())
}

/// Marks the file key as the library hands it over.
struct Marker;

impl Recipient for Marker {
    fn make_slot(&self, file_key: &FileKey, _: &Options) -> twinefish::Result<Slot> {
        mark_secret(file_key.as_bytes());
        Slot::new(100, Vec::new())
    }
}

/// The file path itself, from the file key to the tags.
fn exercise_files(cipher: Cipher, mode: Mode, kernel: Kernel) -> Result<()> {
    let (mut secrets, mut options) = (Secrets::default(), Options::default());
    secrets.add_recipient(Marker);
    (options.cipher, options.mode, options.kernel) = (cipher, mode, kernel);
    options.threads = NonZeroUsize::MIN;
    for len in [1, 65_536 + 1000] {
        twinefish::encrypt(&secrets, &options, &secret(len)[..], std::io::sink())?;
    }
    Ok(())
}

fn main() -> Result<()> {
    ensure!(running_mode() != RunningMode::Native, "run this under valgrind");
    let leaks_in = |kernel: &str, cipher: Cipher, work: &dyn Fn() -> Result<()>| {
        let before = count_errors();
        work()?;
        let leaks = count_errors() - before;
        println!("{kernel:9} {cipher:12} {leaks:8} secret branches or addresses");
        anyhow::Ok(leaks)
    };
    let mut leaks = 0;
    for kernel in Kernel::variants() {
        for &cipher in Cipher::ALL {
            leaks += leaks_in(&format!("{kernel:?}"), cipher, &|| {
                exercise_modes(&mut *unkeyed(cipher.family(), kernel), cipher.key_len())?;
                let key = secret(cipher.key_len());
                match cipher.family() {
                    Family::Twofish => exercise_traits(&Twofish::with_kernel(&key, kernel)?),
                    Family::Twine => exercise_traits(&Twine::with_kernel(&key, kernel)?),
                }
                exercise_raw(cipher, kernel)?;
                Mode::ALL.iter().try_for_each(|&mode| exercise_files(cipher, mode, kernel))
            })?;
        }
    }
    let control = Cipher::Twofish256;
    let by_tables = || exercise_modes(&mut Interleaved::default(), control.key_len());
    ensure!(leaks_in("tables", control, &by_tables)? > 0, "the tables' leak was not caught");
    ensure!(leaks == 0, "a kernel leaks");
    Ok(())
}
