//! `scripts/bench-kernels` adds this module to the first release's library, and builds that as a
//! shared object for the `ratios` tool.
#![allow(unsafe_code)]

#[allow(dead_code, reason = "the caller chooses the work")]
mod work;

use std::slice::{from_raw_parts, from_raw_parts_mut};

use crate::Kernel;
use crate::cipher::mode::{cbc, ctr};
use crate::cipher::{BlockCipher, Family};

/// A cipher that is never freed. `variant` is a position in `Kernel::variants`.
#[unsafe(no_mangle)]
extern "C" fn released_new(twine: bool, variant: usize, serial: bool) -> *mut Box<dyn BlockCipher> {
    let family = if twine { Family::Twine } else { Family::Twofish };
    let kernel = Kernel::variants().nth(variant).expect("both builds have the same kernels");
    Box::into_raw(Box::new(if serial { family.serial_on(kernel) } else { family.on(kernel) }))
}

/// # Safety
///
/// `cipher` is from `released_new`, `key` has `key_len` bytes, and the buffers have `len` each.
#[unsafe(no_mangle)]
unsafe extern "C" fn released_run(
    cipher: *mut Box<dyn BlockCipher>,
    work: work::Work,
    key: *const u8,
    key_len: usize,
    input: *const u8,
    output: *mut u8,
    len: usize,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let (key, input) = (from_raw_parts(key, key_len), from_raw_parts(input, len));
        work::run(&mut **cipher, work, key, input, from_raw_parts_mut(output, len));
    }
}
