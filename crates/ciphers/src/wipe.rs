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

const IS_32_BIT_MICROCONTROLLER: bool = usize::BITS == 32 && cfg!(target_os = "none");

/// How much stack [`scrubbed`] zeroes. A microcontroller has little.
const DEPTH: usize = match (usize::BITS, IS_32_BIT_MICROCONTROLLER) {
    (16, _) => 128_u32,
    (_, true) => 1024,
    _ => 64 * 1024,
} as usize;

/// Runs `work`, then zeroes the stack that it used: moved values and spilled registers leave
/// copies there that no destructor reaches.
///
/// It zeroes 64 KiB, which covers every kernel in an optimised build. On a 32-bit microcontroller
/// it zeroes 1 KiB, and the kernel's batches, which need more, erase their own. If pointers have
/// 16 bits it zeroes 128 bytes, which does not cover the kernel.
pub fn scrubbed<R>(work: impl FnOnce() -> R) -> R {
    scrubbed_to::<DEPTH, R>(work)
}

/// [`scrubbed`] for calls of `encrypt` and `decrypt` alone, where its time would matter. It zeroes
/// at most 12 KiB.
pub fn scrubbed_shallow<R>(work: impl FnOnce() -> R) -> R {
    scrubbed_to::<{ if DEPTH < 12 * 1024 { DEPTH } else { 12 * 1024 } }, R>(work)
}

/// Runs bitsliced batches. On a 32-bit microcontroller they go deeper than [`scrubbed`] does, so
/// there it zeroes their stack. Raising [`DEPTH`] would cost that memory to those who never run one.
#[inline(always)]
pub(crate) fn scrubbed_on_microcontroller(batches: impl FnOnce()) {
    const BATCH_DEPTH: usize = 4 * 1024;
    if IS_32_BIT_MICROCONTROLLER { scrubbed_to::<BATCH_DEPTH, ()>(batches) } else { batches() }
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
