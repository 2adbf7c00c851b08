//! A fixed-against-random timing test, for the kernels that valgrind cannot run.
//!
//! After Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?" (2017): time the same
//! work on a fixed secret and on random ones, in random order, and compare the two classes with
//! Welch's t-test. Table-based Twofish is the control: it must be caught.
//!
//! Usage: `timing [SAMPLES]`

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use twinefish::Kernel;
use twinefish::bench::methods::noise;
use twinefish::internal::{BlockCipher, Family, cbc, ctr};

/// Beyond this the classes differ for certain. It is dudect's bound.
const LEAK: f64 = 10.0;
const BATCH: usize = 500;
/// A whole batch of the widest kernel, and a tail.
const MESSAGE_LEN: usize = 1024 + 48;
const INPUT_LEN: usize = 32 + MESSAGE_LEN;

/// Welch's t over the samples that are no slower than `cutoff`.
fn welch_t(classes: &[Vec<f64>; 2], cutoff: f64) -> f64 {
    let [(mean_a, error_a), (mean_b, error_b)] = classes.each_ref().map(|samples| {
        let kept = || samples.iter().filter(|&&sample| sample <= cutoff);
        let count = kept().count() as f64;
        let mean = kept().sum::<f64>() / count;
        (mean, kept().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count * (count - 1.0)))
    });
    (mean_a - mean_b).abs() / (error_a + error_b).sqrt()
}

/// The largest t over several cutoffs, since interrupts hide a small leak in a long tail.
fn largest_t(classes: &[Vec<f64>; 2]) -> f64 {
    let mut all = classes.concat();
    all.sort_by(f64::total_cmp);
    [50, 75, 90, 99]
        .map(|percent| welch_t(classes, all[all.len() * percent / 100]))
        .into_iter()
        .fold(0.0, f64::max)
}

fn test(cipher: &mut dyn BlockCipher, key_len: usize, samples: usize) -> Result<f64> {
    let mut classes = [Vec::new(), Vec::new()];
    let (mut data, mut copy) = (vec![0; MESSAGE_LEN], vec![0; MESSAGE_LEN]);
    for batch in 0..samples / BATCH {
        // Both classes are made the same way, so that they lie alike in the caches.
        let choices = noise(&format!("classes {batch}"), BATCH);
        let mut inputs = noise(&format!("inputs {batch}"), BATCH * INPUT_LEN);
        for (input, choice) in inputs.chunks_mut(INPUT_LEN).zip(&choices) {
            let mask = black_box((choice & 1).wrapping_neg());
            input.iter_mut().for_each(|byte| *byte &= mask);
        }
        let mut times = [0.0; BATCH];
        for (input, time) in inputs.chunks(INPUT_LEN).zip(&mut times) {
            let (key, message) = input.split_at(32);
            data.copy_from_slice(message);
            let start = Instant::now();
            cipher.set_key(&key[..key_len])?;
            cipher.encrypt(&mut data);
            ctr::apply(
                cipher,
                ctr::counter(&key[..cipher.block_len()]) & !0xFFFF,
                message,
                &mut data,
            );
            cbc::decrypt(cipher, message, message, black_box(&mut copy));
            *time = start.elapsed().as_nanos() as f64;
        }
        for (time, choice) in times.into_iter().zip(choices) {
            classes[usize::from(choice & 1)].push(time);
        }
    }
    Ok(largest_t(&classes))
}

fn main() -> Result<()> {
    let samples = std::env::args().nth(1).map_or(Ok(1_000_000), |count| count.parse())?;
    ensure!(samples >= BATCH, "it takes at least {BATCH} samples");
    let mut as_expected = true;
    for kernel in Kernel::variants() {
        for (family, key_len) in [(Family::Twofish, 32), (Family::Twine, 16)] {
            let t = test(&mut *family.on(kernel), key_len, samples)?;
            let verdict = if t > LEAK { "leaks" } else { "no leak found" };
            println!("{kernel:17?} {:8} |t| = {t:7.1}  {verdict}", format!("{family:?}"));
            as_expected &= (t > LEAK) == (family == Family::Twofish && kernel == Kernel::PORTABLE);
        }
    }
    ensure!(as_expected, "only portable Twofish may leak, and it must be caught");
    Ok(())
}
