//! A fixed-against-random timing test, for the kernels that valgrind cannot run.
//!
//! After Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?" (2017): time the same
//! work on a fixed secret and on random ones, in random order, and compare the two classes with
//! Welch's t-test. Table-based Twofish is the control: it must be caught.
//!
//! A second control is a loop of plain vector operations, with no branch or address in it. Where
//! that differs too, the CPU's own speed depends on the data. Zeros draw the least power, so they
//! are tried as the key, as the message, and as both.
//!
//! Usage: `timing [SAMPLES [KERNEL]]`

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use twinefish_ciphers::twofish::keying::Interleaved;
use twinefish_ciphers::{BlockCipher, Family, Kernel};
use twinefish_tools::plain_vectors::PlainVectors;
use twinefish_tools::secret_work::{self, MESSAGE_LEN};
use twinefish_tools::{noise, unkeyed};

/// Beyond this the classes differ for certain. It is dudect's bound.
const LEAK: f64 = 10.0;
const BATCH: usize = 500;
const KEY_LEN: usize = 16;
const INPUT_LEN: usize = 2 * KEY_LEN + MESSAGE_LEN;
/// Several times any first-level cache.
const EVICTION_LEN: usize = 192 * 1024;

/// Does some work on a key and a message, with two buffers to use. Returns when timing started.
type Scenario = fn(&mut dyn BlockCipher, &[u8], &[u8], [&mut [u8]; 2]) -> Result<Instant>;

/// Key setup and every mode: batches, fused CTR and the one-block kernel.
fn warm(
    cipher: &mut dyn BlockCipher,
    key: &[u8],
    message: &[u8],
    [data, other]: [&mut [u8]; 2],
) -> Result<Instant> {
    data.copy_from_slice(message);
    let start = Instant::now();
    secret_work::run(cipher, key, message, [data, other])?;
    Ok(start)
}

/// One block after a neighbour has had the cache. Tables that stay cached would leak nothing.
fn cold(
    cipher: &mut dyn BlockCipher,
    key: &[u8],
    message: &[u8],
    [data, other]: [&mut [u8]; 2],
) -> Result<Instant> {
    cipher.set_key(key)?;
    black_box(black_box(other).iter().step_by(64).fold(0, |all, byte| all | byte));
    data[..16].copy_from_slice(&message[..16]);
    let start = Instant::now();
    cipher.encrypt(black_box(&mut data[..16]));
    Ok(start)
}

/// Welch's t and the difference of the means, over the samples that are no slower than `cutoff`.
fn welch(classes: &[Vec<f64>; 2], cutoff: f64) -> (f64, f64) {
    let [(mean_a, error_a), (mean_b, error_b)] = classes.each_ref().map(|samples| {
        let kept = || samples.iter().filter(|&&sample| sample <= cutoff);
        let count = kept().count() as f64;
        let mean = kept().sum::<f64>() / count;
        (mean, kept().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count * (count - 1.0)))
    });
    ((mean_a - mean_b).abs() / (error_a + error_b).sqrt(), mean_a - mean_b)
}

/// The largest t over several cutoffs, since interrupts hide a small leak in a long tail.
fn strongest(classes: &[Vec<f64>; 2]) -> (f64, f64) {
    let mut all = classes.concat();
    all.sort_by(f64::total_cmp);
    let results = [50, 75, 90, 99].map(|percent| welch(classes, all[all.len() * percent / 100]));
    results
        .into_iter()
        .fold((0.0, 0.0), |best, result| if result.0 > best.0 { result } else { best })
}

fn test(
    cipher: &mut dyn BlockCipher,
    key_len: usize,
    scenario: Scenario,
    fixed: &[u8],
    samples: usize,
) -> Result<(f64, f64)> {
    let mut classes = [Vec::new(), Vec::new()];
    let (mut data, mut other) = (vec![0; MESSAGE_LEN], vec![1; EVICTION_LEN]);
    for batch in 0..samples / BATCH {
        // Both classes are made the same way, so that they lie alike in the caches.
        let choices = noise(2 * batch as u64, BATCH);
        let mut inputs = noise(2 * batch as u64 + 1, BATCH * INPUT_LEN);
        for (input, choice) in inputs.chunks_mut(INPUT_LEN).zip(&choices) {
            let mask = black_box((choice & 1).wrapping_neg());
            input
                .iter_mut()
                .zip(fixed)
                .for_each(|(byte, fixed)| *byte = (*byte & mask) | (fixed & !mask));
        }
        let mut times = [0.0; BATCH];
        for (input, time) in inputs.chunks(INPUT_LEN).zip(&mut times) {
            let (key, message) = input.split_at(2 * KEY_LEN);
            *time = scenario(cipher, &key[..key_len], message, [&mut data, &mut other])?
                .elapsed()
                .as_nanos() as f64;
        }
        for (time, choice) in times.into_iter().zip(choices) {
            classes[usize::from(choice & 1)].push(time);
        }
    }
    Ok(strongest(&classes))
}

fn main() -> Result<()> {
    let samples = std::env::args().nth(1).map_or(Ok(100_000), |count| count.parse())?;
    ensure!(samples >= BATCH, "it takes at least {BATCH} samples");
    let is_chosen =
        |kernel: &Kernel| std::env::args().nth(2).is_none_or(|name| name == format!("{kernel:?}"));
    let kernels: Vec<Kernel> = Kernel::variants().filter(is_chosen).collect();
    ensure!(!kernels.is_empty(), "this CPU has only {:?}", Vec::from_iter(Kernel::variants()));
    let (zeros, constant) = (vec![0; INPUT_LEN], noise(u64::MAX, INPUT_LEN));
    let (key, message) = (0..2 * KEY_LEN, 2 * KEY_LEN..INPUT_LEN);
    let zero_key = [&zeros[key.clone()], &constant[message.clone()]].concat();
    let zero_message = [&constant[key], &zeros[message]].concat();
    let cases: [(&str, Scenario, _); 6] = [
        ("constant, warm", warm, &constant),
        ("constant, cold", cold, &constant),
        ("zeros, warm", warm, &zeros),
        ("zeros, cold", cold, &zeros),
        ("zero key", warm, &zero_key),
        ("zero message", warm, &zero_message),
    ];
    let headings = String::from_iter(cases.iter().map(|(name, ..)| format!("{name:>17}")));
    println!("{:26}{headings}", "|t| (ns beyond random)");
    let differs = |kernel: &str, name: &str, cipher: &mut dyn BlockCipher, key_len| {
        print!("{kernel:17} {name:8}");
        let mut differs = false;
        for (_, scenario, fixed) in cases {
            let (t, difference) = test(cipher, key_len, scenario, fixed, samples)?;
            print!(" {t:6.1} ({difference:+7.2})");
            differs |= t > LEAK;
        }
        println!("  {}", if differs { "differs" } else { "no difference found" });
        anyhow::Ok(differs)
    };
    let tables_differ = differs("tables", "Twofish", &mut Interleaved::default(), 2 * KEY_LEN)?;
    let mut a_kernel_differs = false;
    for kernel in kernels {
        let name = format!("{kernel:?}");
        for (family, key_len) in [(Family::Twofish, 2 * KEY_LEN), (Family::Twine, KEY_LEN)] {
            a_kernel_differs |=
                differs(&name, &format!("{family:?}"), &mut *unkeyed(family, kernel), key_len)?;
        }
        if let Some(mut control) = PlainVectors::as_wide_as(kernel)
            && differs(&name, "control", &mut control, 2 * KEY_LEN)?
        {
            println!(
                "The control differs, so on this CPU the time of plain {name} code depends on its data."
            );
        }
    }
    ensure!(tables_differ, "the tables' leak was not caught, so this run shows nothing");
    ensure!(
        !a_kernel_differs,
        "a kernel's time depends on its secrets; `trace` shows whether its code is the cause"
    );
    Ok(())
}
