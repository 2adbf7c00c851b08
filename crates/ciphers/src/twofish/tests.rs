use std::prelude::rust_2024::*;
use twofish::cipher::{BlockCipherEncrypt, KeyInit};

use super::key::KeyLists;
use super::keying::{Full, Interleaved, LargeTables, Minimal, OnTheFly, Partial, Zero};
use super::reference::Reference;
use super::{KEY_LENS, Kernels, Twofish, lanes};
use crate::BlockCipher;
use crate::mode::xor;
use crate::simd::Kernel;
use crate::testing::{boxed, bytes, check_against, check_answer, noise, on_every_kernel};

fn implementations() -> Vec<(String, Box<dyn BlockCipher>)> {
    static LARGE: std::sync::LazyLock<LargeTables> = std::sync::LazyLock::new(LargeTables::new);
    let others = [
        ("reference", boxed(Reference::default())),
        ("on-the-fly", boxed(OnTheFly::default())),
        ("zero", boxed(Zero::default())),
        ("minimal", boxed(Minimal::default())),
        ("partial", boxed(Partial::default())),
        ("full", boxed(Full::default())),
        ("full-interleaved", boxed(Interleaved::default())),
        ("partial-large", boxed(Partial::with_setup(&*LARGE))),
        ("full-large", boxed(Full::with_setup(&*LARGE))),
    ];
    let mut all = on_every_kernel::<Kernels>();
    all.extend(others.map(|(name, cipher)| (name.into(), cipher)));
    all
}

#[test]
fn the_last_step_is_the_same_without_its_table() {
    for x in 0..256 {
        let x = [x, x ^ 0x35, 255 - x, x * 7 % 256];
        assert_eq!(lanes::finish_without_table(x), lanes::finish(x));
    }
}

#[test]
fn the_key_schedule_gives_the_designers_intermediate_values() {
    let key = bytes("0123456789ABCDEFFEDCBA987654321000112233445566778899AABBCCDDEEFF");
    let s = [0x8E4447F7, 0x45661061, 0xB255BC4B, 0xB89FF6F2];
    let mut reference = Reference::default();
    reference.set_key(&key).unwrap();
    assert_eq!(reference.s, s);
    assert_eq!(reference.k[..4], [0x5EC769BF, 0x44D13C60, 0x76CD39B1, 0x16750474]);
    assert_eq!(reference.k[38..], [0xEE7515E6, 0xF0D54DCD]);
    assert_eq!(KeyLists::new(&key).unwrap().s.words.map(u32::from_le_bytes), s);
}

#[test]
fn every_implementation_passes_the_designers_chained_test() {
    let ends = [
        "5D9D4EEFFA9151575524F115815A12E0",
        "E75449212BEEF9F4A390BD860A640941",
        "37FE26FF1CF66175F5DDF4C33B97A205",
    ];
    for (name, mut cipher) in implementations() {
        for (key_len, end) in KEY_LENS.into_iter().zip(ends) {
            let (mut key, mut block) = (vec![0; key_len], vec![0; 16]);
            for _ in 1..49 {
                cipher.set_key(&key).unwrap();
                key = [&block[..], &key].concat()[..key_len].to_vec();
                cipher.encrypt(&mut block);
            }
            check_answer(&name, &mut *cipher, [&key, &block, &bytes(end)]);
        }
    }
}

#[test]
fn every_implementation_equals_the_reference_at_every_length() {
    check_against(&mut Reference::default(), &KEY_LENS, &mut implementations());
}

#[test]
fn the_reference_agrees_with_rustcrypto() {
    for seed in 0..300 {
        let (key, plain) = (noise(seed, KEY_LENS[seed % 3]), noise(seed + 1000, 16));
        let mut block = plain[..].try_into().unwrap();
        twofish::Twofish::new_from_slice(&key).unwrap().encrypt_block(&mut block);
        check_answer("reference", &mut Reference::default(), [&key, &plain, &block]);
    }
}

/// The designers' Monte Carlo test: the key and the last output of the last of `records`.
fn monte_carlo(
    cipher: &mut dyn BlockCipher,
    test: &str,
    len: usize,
    records: usize,
) -> [Vec<u8>; 2] {
    let (chained, decrypt) = (test.starts_with("cbc"), test.ends_with("d_m"));
    let (mut key, mut iv, mut input) = (vec![0; len], [0; 16], [0; 16]);
    let mut outputs = [[0; 16]; 2];
    for _ in 0..records {
        xor(&mut key, &outputs.as_flattened()[32 - len..]);
        cipher.set_key(&key).unwrap();
        for _ in 0..10_000 {
            let mut block = input;
            match (chained, decrypt) {
                (false, false) => cipher.encrypt(&mut block),
                (false, true) => cipher.decrypt(&mut block),
                (true, false) => {
                    xor(&mut block, &iv);
                    cipher.encrypt(&mut block);
                }
                (true, true) => {
                    cipher.decrypt(&mut block);
                    xor(&mut block, &iv);
                }
            }
            (input, iv) = if chained && !decrypt { (iv, block) } else { (block, input) };
            outputs = [outputs[1], block];
        }
    }
    [key, outputs[1].to_vec()]
}

/// A kernel is slow on one block at a time, so those run only record 0, and the tables run all.
#[test]
fn the_kernels_pass_the_designers_monte_carlo_tests() {
    let table = include_str!("../../tests/data/twofish-monte-carlo.txt");
    let rows: Vec<Vec<_>> = table.lines().skip(2).map(|row| row.split(' ').collect()).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let (test, len) = (row[0], row[1].parse::<usize>().unwrap() / 8);
        for kernel in Kernel::variants_under_test() {
            let [_, first] = monte_carlo(&mut Twofish::unkeyed(kernel), test, len, 1);
            assert_eq!(first, bytes(row[2]), "{row:?} on {kernel:?}");
        }
        let last = monte_carlo(&mut Full::default(), test, len, 400);
        assert_eq!(last, [bytes(row[3]), bytes(row[4])], "{row:?}");
    }
}
