//! Each instruction set against the same operations on plain bytes.

use super::{Aligned, Isa, Kernel, PerIsa, Vector};
use std::prelude::rust_2024::*;

struct Check;

fn bytes<V: Vector>(vector: V) -> Vec<u8> {
    let mut bytes = vec![0; V::LEN];
    vector.store(&mut bytes);
    bytes
}

impl PerIsa for Check {
    type Output = ();

    fn portable(self) {}

    fn vector<I: Isa>(self, isa: I) {
        let all: [u8; 256] = std::array::from_fn(|x| x as u8);
        let plain = all.map(|x| x.wrapping_mul(167).rotate_left(3) ^ 0x5A);
        let mut table = Aligned(plain);
        I::Vector::prepare(&mut table);
        for inputs in all.chunks(I::Vector::LEN) {
            let each = |f: &dyn Fn(u8) -> u8| inputs.iter().map(|&x| f(x)).collect::<Vec<_>>();
            let vector = isa.load(inputs);
            assert_eq!(bytes(vector.look_up(&table)), each(&|x| plain[usize::from(x)]));
            let double = |x: u8| (x << 1) ^ ((x >> 7) * 0x69);
            assert_eq!(bytes(vector.times::<5, 0x169>()), each(&|x| double(double(x)) ^ x));
            assert_eq!(vector.nibbles().map(bytes), [each(&|x| x >> 4), each(&|x| x & 15)]);
        }

        let words = isa.load_array::<4>(&all);
        let planes = I::Vector::to_planes(words);
        for (j, plane) in (0..).zip(planes) {
            let expected: Vec<_> = bytes(planes[0]).iter().map(|x| x / 4 * 4 + j).collect();
            assert_eq!(bytes(plane), expected);
        }
        assert_eq!(I::Vector::from_planes(planes).map(bytes), words.map(bytes));
    }
}

#[test]
fn vector_operations_match_their_definitions() {
    for kernel in Kernel::variants_under_test() {
        kernel.dispatch(Check);
    }
}
