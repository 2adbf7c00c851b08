//! The keystream modes on every kernel, against their definitions in NIST SP 800-38A.

use crate::mode::{cfb, cfb8, ctr_le, ofb};
use crate::testing::{keyed, noise, on_every_kernel};
use crate::{BlockCipher, twine, twofish};
use std::prelude::rust_2024::*;

/// Around a block of either cipher, and around a run.
const LENS: [usize; 13] = [0, 1, 7, 8, 9, 15, 16, 17, 513, 4095, 4096, 4097, 4200];

type Transform = fn(&dyn BlockCipher, &[u8], &[u8], &mut [u8]);

/// The next block to encrypt, from the last one, its encryption, and the ciphertext that gave.
type Feedback = fn(&[u8], &[u8], &[u8]) -> Vec<u8>;

/// Encrypts one segment at a time.
fn by_definition(
    cipher: &dyn BlockCipher,
    iv: &[u8],
    segment_len: usize,
    feedback: Feedback,
    plaintext: &[u8],
) -> Vec<u8> {
    let (mut block, mut ciphertext) = (iv.to_vec(), Vec::new());
    for segment in plaintext.chunks(segment_len) {
        let mut keystream = block.clone();
        cipher.encrypt(&mut keystream);
        let encrypted: Vec<u8> = segment.iter().zip(&keystream).map(|(a, b)| a ^ b).collect();
        block = feedback(&block, &keystream, &encrypted);
        ciphertext.extend(encrypted);
    }
    ciphertext
}

/// `segment_len` is a block if `None`. `iv` is cut to a block.
fn check(iv: &[u8], segment_len: Option<usize>, feedback: Feedback, both_ways: [Transform; 2]) {
    let all = [on_every_kernel::<twofish::Kernels>(), on_every_kernel::<twine::Kernels>()];
    for (name, cipher) in all.into_iter().flatten() {
        let cipher = &*keyed(cipher, &noise(1, 16));
        let (iv, segment_len) =
            (&iv[..cipher.block_len()], segment_len.unwrap_or(cipher.block_len()));
        let lens = LENS.into_iter().filter(|len| len / segment_len < 600);
        let plaintext = noise(2, lens.clone().max().unwrap());
        let ciphertext = by_definition(cipher, iv, segment_len, feedback, &plaintext);
        let [encrypt, decrypt] = both_ways;
        for len in lens {
            let mut output = noise(3, len);
            encrypt(cipher, iv, &plaintext[..len], &mut output);
            assert!(output == ciphertext[..len], "{name} encrypts {len} bytes wrongly");
            decrypt(cipher, iv, &ciphertext[..len], &mut output);
            assert!(output == plaintext[..len], "{name} decrypts {len} bytes wrongly");
        }
    }
}

const SHIFT_IN_CIPHERTEXT: Feedback = |block, _, fed| [&block[fed.len()..], fed].concat();

#[test]
fn cfb_feeds_back_blocks_of_ciphertext() {
    check(&noise(4, 16), None, SHIFT_IN_CIPHERTEXT, [cfb::encrypt, cfb::decrypt]);
}

#[test]
fn cfb8_feeds_back_bytes_of_ciphertext() {
    check(&noise(4, 16), Some(1), SHIFT_IN_CIPHERTEXT, [cfb8::encrypt, cfb8::decrypt]);
}

#[test]
fn ofb_feeds_back_its_keystream() {
    let apply: Transform =
        |cipher, iv, input, output| ofb::apply(cipher, &mut iv.to_vec(), input, output);
    check(&noise(4, 16), None, |_, keystream, _| keystream.to_vec(), [apply; 2]);
}

#[test]
fn ctr_le_carries_through_the_whole_block_and_wraps() {
    let increment: Feedback = |block, _, _| {
        let mut next = block.to_vec();
        for byte in &mut next {
            *byte = byte.wrapping_add(1);
            if *byte != 0 {
                break;
            }
        }
        next
    };
    let apply: Transform =
        |cipher, iv, input, output| ctr_le::apply(cipher, ctr_le::counter(iv), input, output);
    for start in [0x0102_FFFF_FFF0, u128::from(u64::MAX) - 2, u128::MAX - 200] {
        check(&start.to_le_bytes(), None, increment, [apply; 2]);
    }
}
