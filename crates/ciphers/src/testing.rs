//! The one checker that every implementation of either cipher goes through.

use super::BlockCipher;
use crate::simd::{Forms, Isa, Kernel, PerIsa};
use std::marker::PhantomData;
use std::prelude::rust_2024::*;

pub fn bytes(hex: &str) -> Vec<u8> {
    hex::decode(hex).unwrap()
}

/// Random bytes that depend only on `seed`.
pub fn noise(seed: usize, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

pub fn boxed(cipher: impl BlockCipher + 'static) -> Box<dyn BlockCipher> {
    Box::new(cipher)
}

/// A cipher on every kernel of this CPU, and in the form for AVX-512 on emulated vectors.
pub fn on_every_kernel<F: Forms>() -> Vec<(String, Box<dyn BlockCipher>)> {
    struct Build<F>(PhantomData<F>);
    impl<F: Forms> PerIsa for Build<F> {
        type Output = Box<dyn BlockCipher>;

        fn portable(self) -> Self::Output {
            boxed(F::Portable::default())
        }

        fn vector<I: Isa>(self, isa: I) -> Self::Output {
            boxed(F::vector(isa))
        }
    }
    let real = |kernel: Kernel| (format!("{kernel:?}"), kernel.dispatch(Build::<F>(PhantomData)));
    let emulated = [
        #[cfg(target_arch = "x86_64")]
        ("emulated avx512".into(), boxed(F::vector(crate::simd::Emulated::<false>))),
        #[cfg(target_arch = "x86_64")]
        ("emulated avx512+vbmi+gfni".into(), boxed(F::vector(crate::simd::Emulated::<true>))),
    ];
    Kernel::variants_under_test().map(real).chain(emulated).collect()
}

pub fn keyed(mut cipher: Box<dyn BlockCipher>, key: &[u8]) -> Box<dyn BlockCipher> {
    cipher.set_key(key).unwrap();
    cipher
}

/// Checks one key, plaintext and ciphertext in both directions.
pub fn check_answer(name: &str, cipher: &mut dyn BlockCipher, [key, plain, encrypted]: [&[u8]; 3]) {
    cipher.set_key(key).unwrap();
    let mut data = plain.to_vec();
    cipher.encrypt(&mut data);
    assert!(data == encrypted, "{name} encrypts {} bytes wrongly", plain.len());
    cipher.decrypt(&mut data);
    assert!(data == plain, "{name} decrypts {} bytes wrongly", plain.len());
}

/// Checks every count of blocks to just past two of the widest batches, each under a new key.
pub fn check_against(
    reference: &mut dyn BlockCipher,
    key_lens: &[usize],
    implementations: &mut [(String, Box<dyn BlockCipher>)],
) {
    let widest = implementations.iter().map(|(_, cipher)| cipher.batch_len()).max().unwrap();
    let most_blocks = 2 * widest / reference.block_len() + 3;
    for &key_len in key_lens {
        for blocks in 0..=most_blocks {
            let key = noise(1000 * key_len + blocks, key_len);
            let plain = noise(blocks, blocks * reference.block_len());
            let mut encrypted = plain.clone();
            reference.set_key(&key).unwrap();
            reference.encrypt(&mut encrypted);
            for (name, cipher) in implementations.iter_mut() {
                check_answer(name, &mut **cipher, [&key, &plain, &encrypted]);
            }
        }
    }
    for (name, cipher) in implementations {
        for len in 0..=33 {
            let accepted = cipher.set_key(&vec![0; len]).is_ok();
            assert_eq!(accepted, key_lens.contains(&len), "{name}, {len}-byte key");
        }
    }
}
