//! Erasing secrets from memory.

/// Zeroes a table at the speed of `memset`. `Zeroize` writes one element at a time, which would
/// cost more than making a key schedule.
pub fn wipe<T: Copy + Default>(secret: &mut [T]) {
    wipe_with(secret, T::default());
}

/// [`wipe`] for a type that has no default.
pub(crate) fn wipe_with<T: Copy>(secret: &mut [T], blank: T) {
    secret.fill(blank);
    zeroize::optimization_barrier(secret);
}

/// How much stack [`scrubbed`] zeroes. A microcontroller has little.
const DEPTH: usize = match (usize::BITS, cfg!(target_os = "none")) {
    (16, _) => 128_u32,
    (32, true) => 1024,
    _ => 64 * 1024,
} as usize;

/// Runs `work`, then zeroes the stack that it used: moved values and spilled registers leave
/// copies there that no destructor reaches.
///
/// It zeroes 64 KiB, which covers every kernel in an optimised build. On a microcontroller it
/// zeroes 1 KiB, or 128 bytes if pointers have 16 bits, and the kernels' batches, which need more,
/// erase their own.
pub fn scrubbed<R>(work: impl FnOnce() -> R) -> R {
    scrubbed_to::<DEPTH, R>(work)
}

/// [`scrubbed`] for calls of `encrypt` and `decrypt` alone, where its time would matter. It zeroes
/// at most 12 KiB.
pub fn scrubbed_shallow<R>(work: impl FnOnce() -> R) -> R {
    scrubbed_to::<{ if DEPTH < 12 * 1024 { DEPTH } else { 12 * 1024 } }, R>(work)
}

/// Runs bitsliced batches. On a microcontroller they go deeper than [`scrubbed`] does, so there it
/// zeroes their stack at once. Raising [`DEPTH`] would cost that memory to those who never run one.
#[inline(always)]
pub(crate) fn scrubbed_on_microcontroller(batches: impl FnOnce()) {
    const BATCH_DEPTH: usize = 3 * 1024;
    if DEPTH < BATCH_DEPTH { scrubbed_to::<BATCH_DEPTH, ()>(batches) } else { batches() }
}

/// [`scrubbed`] for work that is known to use at most `LEN` bytes of stack.
#[inline(always)]
fn scrubbed_to<const LEN: usize, R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let result = in_own_frame(work);
    zeroize::zeroize_stack::<LEN>();
    result
}
