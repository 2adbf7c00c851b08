//! Work that is the same in every build, so that its time tells of the machine alone.
//!
//! The chain waits at every step, so it gives the core's rate. The control has nothing to wait for,
//! so it takes up to twice as long when a neighbour on the same physical core wants its turns.

use std::hint::black_box;

pub const CHAIN_CYCLES: u32 = 1 << 17;
const LINK_CYCLES: u32 = 1 << 10;

pub fn run_chain() {
    let (mut x, operands) = black_box((3, [5, 7]));
    for _ in 0..CHAIN_CYCLES / LINK_CYCLES {
        x = link(x, operands);
    }
    black_box(x);
}

/// Additions and XORs of registers, each waiting for the last. Multiplications would not do, as
/// they take from 2 to 6 cycles, nor would constants, which recent cores fold.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code)]
fn link(mut x: usize, [a, b]: [usize; 2]) -> usize {
    // SAFETY: these instructions touch only `x`, their operands and the flags.
    unsafe {
        std::arch::asm!(
            ".rept {pairs}",
            #[cfg(target_arch = "x86_64")]
            "add {x}, {a}\nxor {x}, {b}",
            #[cfg(target_arch = "aarch64")]
            "add {x}, {x}, {a}\neor {x}, {x}, {b}",
            ".endr",
            pairs = const LINK_CYCLES / 2,
            x = inout(reg) x,
            a = in(reg) a,
            b = in(reg) b,
            options(nomem, nostack),
        );
    }
    x
}

/// The same, as far as the optimiser makes it so.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn link(x: usize, [a, b]: [usize; 2]) -> usize {
    (0..LINK_CYCLES / 2).fold(x, |x, _| x.wrapping_add(a) ^ b)
}

/// No-ops, which feel a neighbour more than additions or loads do. Saved runs hold their cost and
/// are compared by it, so this must never change.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code)]
pub fn run_control() {
    // SAFETY: these instructions touch only `turns` and the flags.
    unsafe {
        std::arch::asm!(
            ".p2align 6",
            "2:",
            ".rept 192\nnop\n.endr",
            #[cfg(target_arch = "x86_64")]
            "dec {turns}\njnz 2b",
            #[cfg(target_arch = "aarch64")]
            "subs {turns}, {turns}, 1\nb.ne 2b",
            turns = inout(reg) 256usize => _,
            options(nomem, nostack),
        );
    }
}

/// Without assembly there is only the chain.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub fn run_control() {
    run_chain();
}
