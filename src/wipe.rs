//! Erasing secrets from memory.

/// Zeroes a table at the speed of `memset`. `Zeroize` writes one element at a time, which would
/// cost more than making a key schedule.
pub fn wipe<T: Copy + Default>(secret: &mut [T]) {
    wipe_with(secret, T::default());
}

/// [`wipe`] for a type that has no default.
pub fn wipe_with<T: Copy>(secret: &mut [T], blank: T) {
    secret.fill(blank);
    zeroize::optimization_barrier(secret);
}

/// Runs `work`, then zeroes the stack that it used: moved values and spilled registers leave
/// copies there that no destructor reaches.
pub fn scrubbed<R>(work: impl FnOnce() -> R) -> R {
    /// Enough for an optimised build, as the test of a memory image at exit shows.
    const DEPTH: usize = 64 * 1024;

    #[inline(never)]
    fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let result = in_own_frame(work);
    zeroize::zeroize_stack::<DEPTH>();
    result
}
