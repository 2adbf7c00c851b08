use super::reference::Reference;
use super::schedule::RoundKeys;
use super::{Compact, KEY_LENS, Kernels, Paper};
use crate::BlockCipher;
use crate::mode::{cbc, ctr};
use crate::simd::Kernel;
use crate::testing::{boxed, bytes, check_against, check_answer, keyed, noise, on_every_kernel};
use std::prelude::rust_2024::*;

const KEY_80: &str = "00112233445566778899";
const KEY_128: &str = "00112233445566778899AABBCCDDEEFF";

fn implementations() -> Vec<(String, Box<dyn BlockCipher>)> {
    let mut all =
        vec![("reference".into(), Box::new(Reference::default()) as Box<dyn BlockCipher>)];
    all.extend(on_every_kernel::<Kernels>());
    all.push(("compact".into(), boxed(Compact::default())));
    all.extend(Paper::<1>::unkeyed(Kernel::default()).map(|paper| ("single".into(), boxed(paper))));
    all.extend(Paper::<2>::unkeyed(Kernel::default()).map(|paper| ("double".into(), boxed(paper))));
    all
}

#[test]
fn both_key_schedules_give_the_known_round_keys() {
    let pack = |nibbles: [u8; 8]| nibbles.iter().fold(0, |key, &n| (key << 4) | u32::from(n));
    for (key, expected) in [
        (KEY_80, [0x01236778, 0x2345898C, 0x4567112F, 0x3532006E]),
        (KEY_128, [0x116789EF, 0x3388ABC0, 0x55ADCDFA, 0x65AEA007]),
    ] {
        let mut reference = Reference::default();
        reference.set_key(&bytes(key)).unwrap();
        assert_eq!([0, 1, 2, 35].map(|round| pack(reference.rk[round])), expected);
        assert_eq!(RoundKeys::new(&bytes(key)).unwrap().0[..], reference.rk);
    }
}

#[test]
fn every_implementation_gives_the_known_answers() {
    let mut answers = vec![
        [KEY_80, "0123456789ABCDEF", "7C1F0F80B1DF9C28"],
        [KEY_128, "0123456789ABCDEF", "979FF9B379B5A9B8"],
    ];
    let lines = include_str!("../../tests/data/twine.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        answers.push(line.split(' ').collect::<Vec<_>>().try_into().unwrap());
    }
    assert_eq!(answers.len(), 66);
    for (name, mut cipher) in implementations() {
        for [key, plain, encrypted] in answers.iter().map(|answer| answer.map(bytes)) {
            check_answer(&name, &mut *cipher, [&key, &plain, &encrypted]);
        }
    }
}

#[test]
fn every_implementation_equals_the_reference_at_every_length() {
    check_against(&mut Reference::default(), &KEY_LENS, &mut implementations());
}

#[test]
fn counter_mode_equals_the_reference_from_every_place_in_a_run() {
    for key_len in KEY_LENS {
        let key = noise(key_len, key_len);
        let reference = keyed(boxed(Reference::default()), &key);
        // The counter's other bytes are mixed, and a carry crosses them when the first run ends.
        let first = 0x9E37_79B9_7FFF_FF00;
        let (input, mut expected) = (noise(0, 8 * 1024), vec![0; 8 * 1024]);
        ctr::apply(&*reference, first, &input, &mut expected);
        for (name, twine) in on_every_kernel::<Kernels>() {
            let twine = keyed(twine, &key);
            for (skipped, len) in (0..256).flat_map(|n| [(n, n), (n, 23 * n)]) {
                let (part, mut output) = (8 * skipped..8 * skipped + len, vec![0; len]);
                ctr::apply(&*twine, first + skipped as u128, &input[part.clone()], &mut output);
                assert!(output == expected[part], "{name}, {len} bytes from block {skipped}");
            }
        }
    }
}

#[test]
fn textbook_cbc_equals_the_reference() {
    for key_len in KEY_LENS {
        let encrypt = |cipher| {
            let mut data = noise(1, 8 * 20);
            cbc::encrypt(&*keyed(cipher, &noise(2, key_len)), &noise(3, 8), &mut data);
            data
        };
        let expected = encrypt(boxed(Reference::default()));
        for (name, cipher) in implementations() {
            assert_eq!(encrypt(cipher), expected, "{name}");
        }
    }
}
