use super::{cbc, ctr, padding, xor};
use crate::simd::Kernel;
use crate::testing::{boxed, bytes, keyed, noise, on_every_kernel};
use crate::{BlockCipher, Twofish, twine, twofish};
use std::prelude::rust_2024::*;

fn every_cipher() -> impl Iterator<Item = (String, Box<dyn BlockCipher>)> {
    let all = [on_every_kernel::<twofish::Kernels>(), on_every_kernel::<twine::Kernels>()];
    all.into_iter().flatten().map(|(name, cipher)| (name, keyed(cipher, &noise(1, 16))))
}

#[test]
fn ctr_carries_and_wraps_like_other_libraries() {
    let key: Vec<u8> = (0..32).collect();
    let cases = [
        (0xFFFF_FFFF, "BF1D3DD176E297E70E912E93BCA8873C6441E06101C7453365B70B15FEABFAB0"),
        (u64::MAX.into(), "8FC1A2943C4514B09B04B24A594F3EDD20EFE2EC15AD80D998CBCEF075A3C020"),
        (u128::MAX, "0EB49ED4E1E780098BFF4578B84D7A18F8B57F360690243720B994692F18EE0E"),
    ];
    for kernel in Kernel::variants_under_test() {
        for (counter, expected) in cases {
            let mut data = [0; 32];
            ctr::apply(
                &*keyed(boxed(Twofish::unkeyed(kernel)), &key),
                counter,
                &[0; 32],
                &mut data,
            );
            assert_eq!(data[..], bytes(expected), "{kernel:?}");
        }
    }
}

#[test]
fn ctr_encrypts_consecutive_counters_from_any_start() {
    for (name, cipher) in every_cipher() {
        let block_len = cipher.block_len();
        let random = ctr::counter(&noise(6, 16)) & !0xFFFF;
        // A fused kernel starts afresh where the last byte, or the last fifteen or sixteen bits, wrap.
        let wraps = [0, 1, 255, 0x3E00, 0x7E00, 0x7F80, 0xFD00].map(|low| random | low);
        let carries = [0xFFFF_FF80, u128::from(u64::MAX) - 2, u128::MAX - 300];
        for start in wraps.into_iter().chain(carries) {
            let counter = |i| start.wrapping_add(i).to_be_bytes()[16 - block_len..].to_vec();
            let mut keystream: Vec<u8> = (0..1200).flat_map(counter).collect();
            cipher.encrypt(&mut keystream);
            for len in
                [0, 1, 15, 16, 17, 255, 256, 257, 2048, 4095, 4096, 4097, 9001, 1200 * block_len]
            {
                let mut data = noise(5, len);
                ctr::apply(&*cipher, start, &noise(2, len), &mut data);
                xor(&mut data, &noise(2, len));
                assert!(data == keystream[..len], "{name}, start {start:x}, {len} bytes");
            }
        }
    }
}

#[test]
fn cbc_follows_its_definition_with_one_chain_and_with_many() {
    for (name, cipher) in every_cipher() {
        let block_len = cipher.block_len();
        for (chains, blocks) in [
            (1, 0),
            (1, 70),
            (3, 70),
            (64, 1),
            (64, 63),
            (64, 64),
            (64, 131),
            (64, 600),
            (300, 610),
        ] {
            let ivs = noise(3, chains * block_len);
            let plaintext = noise(4, blocks * block_len);
            let mut history = ivs.clone();
            for block in plaintext.chunks(block_len) {
                let mut block = block.to_vec();
                xor(&mut block, &history[history.len() - ivs.len()..]);
                cipher.encrypt(&mut block);
                history.extend(block);
            }

            let mut ciphertext = plaintext.clone();
            cbc::encrypt(&*cipher, &ivs, &mut ciphertext);
            assert_eq!(ciphertext, history[ivs.len()..], "{name}");
            let mut decrypted = vec![0; plaintext.len()];
            cbc::decrypt(&*cipher, &ivs, &ciphertext, &mut decrypted);
            assert_eq!(decrypted, plaintext, "{name}");
        }
    }
}

#[test]
fn padding_is_read_back_and_any_wrong_byte_is_refused() {
    for len in 0..8 {
        let mut block = vec![0xEE; padding::padded_len(len, 8)];
        padding::pad(&mut block, len);
        assert_eq!(padding::padding_len(&block), 8 - len);
        for wrong in len..8 {
            let mut block = block.clone();
            block[wrong] ^= 0x40;
            assert_eq!(padding::padding_len(&block), 0);
        }
    }
    assert_eq!(padding::padding_len(&[0; 8]), 0);
    assert_eq!(padding::padding_len(&[9; 8]), 0);
}
