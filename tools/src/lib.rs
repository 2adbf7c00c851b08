//! What the tools share: inputs, ciphers by family, and a way to time short work on a busy machine.

pub mod plain_vectors;
pub mod secret_work;
pub mod work;

use std::hint::black_box;
use std::time::{Duration, Instant};

use twinefish_ciphers::{BlockCipher, Family, Kernel, Twine, Twofish};

/// Random bytes that depend only on `seed`.
pub fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// The cipher on `kernel`, with no key yet.
pub fn unkeyed(family: Family, kernel: Kernel) -> Box<dyn BlockCipher> {
    match family {
        Family::Twofish => Box::new(Twofish::unkeyed(kernel)),
        Family::Twine => Box::new(Twine::unkeyed(kernel)),
    }
}

/// Work to be timed.
pub type Task<'a> = Box<dyn FnMut() + 'a>;

/// A sample is long beside the clock's own cost, and short beside a time slice.
const SAMPLE: Duration = Duration::from_micros(20);
const CHAIN_CYCLES: u32 = 40_000;

/// Takes [`CHAIN_CYCLES`]: each addition and each rotation waits one cycle for the last.
fn dependent_chain() {
    let (mut x, step) = black_box((1_u64, 3));
    for _ in 0..CHAIN_CYCLES / 2 {
        x = x.wrapping_add(step).rotate_left(5);
    }
    black_box(x);
}

fn seconds(task: &mut Task, repeats: u32) -> f64 {
    let start = Instant::now();
    (0..repeats).for_each(|_| task());
    start.elapsed().as_secs_f64() / f64::from(repeats)
}

/// Runs the tasks in turns for `duration`. Returns each one's cycles, and the cycles in a second.
///
/// Other work on the machine only ever adds time, so the least of many samples is the estimate.
pub fn least_cycles(mut tasks: Vec<Task>, duration: Duration) -> (Vec<f64>, f64) {
    tasks.push(Box::new(dependent_chain));
    let repeats_for = |task: &mut Task| {
        let once = (0..5).map(|_| seconds(task, 1)).fold(f64::MAX, f64::min);
        (SAMPLE.as_secs_f64() / once).clamp(1.0, 1000.0) as u32
    };
    let repeats: Vec<u32> = tasks.iter_mut().map(repeats_for).collect();
    let mut least = vec![f64::MAX; tasks.len()];
    let start = Instant::now();
    while start.elapsed() < duration {
        for ((task, &repeats), least) in tasks.iter_mut().zip(&repeats).zip(&mut least) {
            // The first sample warms the caches for the second.
            *least = least.min(seconds(task, repeats)).min(seconds(task, repeats));
        }
    }
    let hertz = f64::from(CHAIN_CYCLES) / least.pop().expect("the chain is the last task");
    (least.iter().map(|seconds| seconds * hertz).collect(), hertz)
}
