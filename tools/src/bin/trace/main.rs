//! Shows whether the kernels take the same steps for different secrets, by single-stepping.
//!
//! valgrind cannot run AVX-512 or GFNI, and a timing test cannot tell a leak in the code from a CPU
//! whose speed follows its power draw. So this single-steps the work that `timing` times, and
//! compares every instruction and memory address across keys and messages. Where they are the same,
//! no difference in time comes from a branch or from the cache. Unlike valgrind, it speaks only for
//! the secrets that it tries.
//!
//! Three controls must be caught: a loop over a key byte, table-based Twofish, and with AVX-512 a
//! load under a secret mask.
//!
//! Usage: `trace [KERNEL]...`, which is every kernel of this CPU by default.

mod stepper;

use std::arch::x86_64::{__m512i, _mm512_maskz_loadu_epi8};
use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use twinefish_ciphers::twofish::keying::Interleaved;
use twinefish_ciphers::{BlockCipher, Family, Kernel};
use twinefish_tools::secret_work::{self, MESSAGE_LEN, SCRATCH_LEN};
use twinefish_tools::{noise, unkeyed};

use stepper::Trace;

const KEY_LENS: [(Family, &[usize]); 2] =
    [(Family::Twofish, &[16, 24, 32]), (Family::Twine, &[10, 16])];

/// Keys and messages: zeros, ones and random bytes for both, and zeros for each alone.
fn secrets(key_len: usize) -> [(Vec<u8>, Vec<u8>); 6] {
    let filled = |byte| (vec![byte; key_len], vec![byte; MESSAGE_LEN]);
    let random = |seed| (noise(seed, key_len), noise(!seed, MESSAGE_LEN));
    let (zero_key, zero_message) = ((filled(0).0, random(1).1), (random(2).0, filled(0).1));
    [filled(0), filled(0xFF), zero_key, zero_message, random(3), random(4)]
}

/// Traces `work` on each key and message, and says whether the traces differ.
fn differs(
    name: &str,
    key_len: usize,
    mut work: impl FnMut(&[u8], &[u8], [&mut [u8]; 2]),
) -> Result<bool> {
    // Every run has the same buffers, so that its addresses can be the same.
    let (mut key, mut message) = (vec![0; key_len], vec![0; MESSAGE_LEN]);
    let (mut data, mut scratch) = (message.clone(), vec![0; SCRATCH_LEN]);
    // The first call of a library function, or of a check for a CPU feature, takes another path.
    work(&key, &message, [&mut data, &mut scratch]);
    let mut traces: Vec<Trace> = Vec::new();
    for secret in secrets(key_len) {
        key.copy_from_slice(&secret.0);
        message.copy_from_slice(&secret.1);
        data.copy_from_slice(&message);
        scratch.iter_mut().zip(message.iter().cycle()).for_each(|(byte, from)| *byte = *from);
        traces.push(stepper::trace(&mut || work(&key, &message, [&mut data, &mut scratch]))?);
        if traces.last() != traces.first() {
            break;
        }
    }
    let differs = traces.last() != traces.first();
    let verdict = if differs { "differ" } else { "are the same for every secret" };
    println!("{name:30} {:8} steps {verdict}", traces[0].steps);
    Ok(differs)
}

fn cipher_differs(name: &str, cipher: &mut dyn BlockCipher, key_len: usize) -> Result<bool> {
    differs(name, key_len, |key, message, buffers| {
        secret_work::run(cipher, key, message, buffers).expect("the cipher takes this key length");
    })
}

#[target_feature(enable = "avx512f,avx512bw")]
fn load_under_mask(mask: u8, bytes: &[u8]) -> __m512i {
    // SAFETY: the mask lets it read at most the first eight bytes, which the slice has.
    unsafe { _mm512_maskz_loadu_epi8(mask.into(), bytes[..8].as_ptr().cast()) }
}

fn controls_are_caught() -> Result<bool> {
    let mut are_caught = differs("control: a loop", 1, |key, _, _| {
        (0..key[0]).for_each(|_| black_box(()));
    })?;
    are_caught &= cipher_differs("control: tables", &mut Interleaved::default(), 32)?;
    if is_x86_feature_detected!("avx512bw") {
        are_caught &= differs("control: a mask", 1, |key, message, _| {
            // SAFETY: the CPU has AVX-512BW, and so AVX-512F.
            black_box(unsafe { load_under_mask(key[0], message) });
        })?;
    }
    Ok(are_caught)
}

fn main() -> Result<()> {
    let named = |name: String| Kernel::named(&name).with_context(|| format!("no kernel {name}"));
    let mut kernels = std::env::args().skip(1).map(named).collect::<Result<Vec<_>>>()?;
    if kernels.is_empty() {
        kernels.extend(Kernel::variants());
    }
    ensure!(controls_are_caught()?, "a control was not caught, so this run shows nothing");
    let mut a_kernel_differs = false;
    for kernel in kernels {
        for (family, key_lens) in KEY_LENS {
            for &key_len in key_lens {
                let name = format!("{kernel:?} {family:?}-{}", 8 * key_len);
                a_kernel_differs |= cipher_differs(&name, &mut *unkeyed(family, kernel), key_len)?;
            }
        }
    }
    ensure!(!a_kernel_differs, "a kernel's branches or addresses depend on its secrets");
    Ok(())
}
