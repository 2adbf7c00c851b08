//! Each instruction set against the same operations on plain bytes.

use std::io::Write;
use std::prelude::rust_2024::*;

use super::{Isa, Kernel, PerIsa, Table, Vector};

/// Says whether it had anything to check.
struct Check;

fn bytes<V: Vector>(vector: V) -> Vec<u8> {
    let mut bytes = vec![0; V::LEN];
    vector.store(&mut bytes);
    bytes
}

fn check_look_ups<I: Isa>(isa: I, all: &[u8; 256]) {
    let plain = all.map(|x| x.wrapping_mul(167).rotate_left(3) ^ 0x5A);
    let looked_up =
        |vector| bytes(vector).iter().map(|&x| plain[usize::from(x)]).collect::<Vec<_>>();
    let mut table = Table::blank(isa);
    table.plain.0 = plain;
    I::Vector::prepare(&mut table);
    for inputs in all.chunks(I::Vector::LEN) {
        let pair = [isa.load(inputs), isa.load(inputs) ^ isa.splat(0xD7)];
        assert_eq!(I::Vector::look_up_pair(&pair, &table).map(bytes), pair.map(looked_up));
    }
    for row in all.as_chunks().0 {
        let vector = isa.splat_row(row);
        assert_eq!(vector.look_up_row([&table.plain]).map(bytes), [looked_up(vector)]);
    }
}

fn check_arithmetic<I: Isa>(isa: I, all: &[u8; 256]) {
    let double = |x: u8| (x << 1) ^ ((x >> 7) * 0x69);
    for inputs in all.chunks(I::Vector::LEN) {
        let each = |f: &dyn Fn(u8) -> u8| inputs.iter().map(|&x| f(x)).collect::<Vec<_>>();
        let vector = isa.load(inputs);
        assert_eq!(bytes(vector.double::<0x169>()), each(&|x| double(x) ^ 0x69));
        if let Some(product) = vector.product::<5, 0x169>() {
            assert_eq!(bytes(product), each(&|x| double(double(x)) ^ x));
        }
        assert_eq!(vector.nibbles().map(bytes), [each(&|x| x >> 4), each(&|x| x & 15)]);
        let words = inputs.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let rotated: Vec<u8> = words.flat_map(|word| word.rotate_left(9).to_le_bytes()).collect();
        assert_eq!(bytes(vector.rotate_words_left(9)), rotated);
    }
}

fn check_planes<I: Isa>(isa: I, all: &[u8; 256]) {
    let words = isa.load_array::<4>(all);
    let planes = I::Vector::to_planes(words);
    for (j, plane) in (0..).zip(planes) {
        let expected: Vec<_> = bytes(planes[0]).iter().map(|x| x / 4 * 4 + j).collect();
        assert_eq!(bytes(plane), expected);
    }
    assert_eq!(I::Vector::from_planes(planes).map(bytes), words.map(bytes));
}

impl PerIsa for Check {
    type Output = bool;

    fn portable(self) -> bool {
        false
    }

    fn vector<I: Isa>(self, isa: I) -> bool {
        let all = std::array::from_fn(|x| x as u8);
        check_look_ups(isa, &all);
        check_arithmetic(isa, &all);
        check_planes(isa, &all);
        true
    }
}

#[test]
fn vector_operations_match_their_definitions() {
    let checked = Kernel::variants_under_test().filter(|kernel| kernel.dispatch(Check)).count();
    assert_eq!(checked, Kernel::variants().count() - 1, "all but the portable kernel have vectors");
    if checked == 0 {
        writeln!(std::io::stderr(), "SKIPPED: this CPU has no vector operations to check").unwrap();
    }
}

/// These run on every x86-64 CPU, and so does the code that they share with the real ones.
#[test]
#[cfg(target_arch = "x86_64")]
fn the_emulated_vectors_match_the_same_definitions() {
    Check.vector(super::Emulated::<false>);
    Check.vector(super::Emulated::<true>);
}

#[test]
fn a_name_gives_the_best_form_unless_it_says_which() {
    for kernel in Kernel::variants() {
        let (name, form) = (kernel.name(), format!("{kernel:?}"));
        let exact = if form == name { format!("{name}-BASE") } else { form };
        assert_eq!(Kernel::named(&exact), Some(kernel));
        assert_eq!(Kernel::named(name), Kernel::variants().filter(|k| k.name() == name).last());
    }
    for unknown in ["", "-base", "portable-", "portable-best", "portable+gfni", "avx2+gfni-base"] {
        assert_eq!(Kernel::named(unknown), None, "{unknown}");
    }
}
