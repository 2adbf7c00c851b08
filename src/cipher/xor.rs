//! XOR over slices of equal length, plainly and at a kernel's width.

use crate::simd::{Isa, Row, Vector};

#[inline(always)]
pub fn xor(target: &mut [u8], mask: &[u8]) {
    for (byte, mask) in target.iter_mut().zip(mask) {
        *byte ^= mask;
    }
}

#[inline(always)]
pub fn xor_pattern(target: &mut [u8], source: &[u8], pattern: &Row) {
    target.copy_from_slice(source);
    for row in target.chunks_mut(pattern.len()) {
        xor(row, pattern);
    }
}

/// [`xor`] for a vector kernel.
pub fn vector_xor<I: Isa>(isa: I, target: &mut [u8], mask: &[u8]) {
    isa.enable(
        #[inline(always)]
        || {
            let mut targets = target.chunks_exact_mut(I::Vector::LEN);
            let masks = mask.chunks_exact(I::Vector::LEN);
            let rest = masks.remainder();
            for (target, mask) in targets.by_ref().zip(masks) {
                (isa.load(target) ^ isa.load(mask)).store(target);
            }
            xor(targets.into_remainder(), rest);
        },
    );
}

/// [`xor_pattern`] for a vector kernel.
pub fn vector_xor_pattern<I: Isa>(isa: I, target: &mut [u8], source: &[u8], pattern: &Row) {
    isa.enable(
        #[inline(always)]
        || {
            let mut targets = target.chunks_exact_mut(I::Vector::LEN);
            let sources = source.chunks_exact(I::Vector::LEN);
            let rest = sources.remainder();
            for (target, source) in targets.by_ref().zip(sources) {
                (isa.load(source) ^ isa.splat_row(pattern)).store(target);
            }
            xor_pattern(targets.into_remainder(), rest, pattern);
        },
    );
}
