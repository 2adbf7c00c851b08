//! Nothing that depends on a key is left in a dropped cipher, or on a scrubbed stack.
//!
//! Searching for known subkeys would miss any form of them that a kernel invents. So these tests
//! do the same work under two keys, and look for bytes that differ.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::mem::{ManuallyDrop, MaybeUninit};

use twinefish_ciphers::cipher::{Array, BlockCipherEncrypt};
use twinefish_ciphers::mode::{cbc, ctr};
use twinefish_ciphers::twofish::keying::{Full, Interleaved, Minimal, OnTheFly, Partial, Zero};
use twinefish_ciphers::wipe::{scrubbed, scrubbed_shallow};
use twinefish_ciphers::{BlockCipher, Kernel, Twine, Twofish, twine, twofish};

const KEYS: [&[u8; 16]; 2] = [b"the first key...", b"ANOTHER ONE, TOO"];

/// Copies whatever bytes lie at `place`.
#[inline(always)]
fn peek<T>(place: *const T, copy: &mut [u8]) {
    for (i, byte) in copy[..size_of::<T>()].iter_mut().enumerate() {
        // SAFETY: callers pass live memory. Rust does not define its padding and dead values, but
        // a volatile read gets what the hardware holds, which is the subject of these tests.
        *byte = unsafe { place.cast::<u8>().add(i).read_volatile() };
    }
}

fn check_wiped_on_drop<C: BlockCipher>(name: &str, cipher: C) {
    let mut cipher = ManuallyDrop::new(cipher);
    let [mut first, mut second, mut dropped] = [(); 3].map(|()| vec![0; size_of::<C>()]);
    for (key, copy) in KEYS.into_iter().zip([&mut first, &mut second]) {
        cipher.set_key(key).unwrap();
        peek(&raw const cipher, copy);
    }
    // SAFETY: it is not used as a cipher again.
    unsafe { ManuallyDrop::drop(&mut cipher) };
    peek(&raw const cipher, &mut dropped);

    let secret: Vec<usize> = (0..first.len()).filter(|&i| first[i] != second[i]).collect();
    assert!(secret.len() >= 16, "{name} keeps its key elsewhere");
    assert_eq!(secret.iter().find(|&&i| dropped[i] != 0), None, "{name} leaves this byte");
}

#[test]
fn every_key_schedule_is_wiped_on_drop() {
    for kernel in Kernel::variants() {
        check_wiped_on_drop(&format!("Twofish on {kernel:?}"), Twofish::unkeyed(kernel));
        check_wiped_on_drop(&format!("TWINE on {kernel:?}"), Twine::unkeyed(kernel));
        if let Some(paper) = twine::Paper::<1>::unkeyed(kernel) {
            check_wiped_on_drop("the paper's method", paper);
        }
    }
    check_wiped_on_drop("Twofish's reference", twofish::Reference::default());
    check_wiped_on_drop("TWINE's reference", twine::Reference::default());
    check_wiped_on_drop("compact TWINE", twine::Compact::default());
    check_wiped_on_drop("on the fly", OnTheFly::default());
    check_wiped_on_drop("zero keying", Zero::default());
    check_wiped_on_drop("minimal keying", Minimal::default());
    check_wiped_on_drop("partial keying", Partial::default());
    check_wiped_on_drop("full keying", Full::default());
    check_wiped_on_drop("full keying, interleaved", Interleaved::default());
}

/// Twice what `scrubbed` reaches.
const STACK_LEN: usize = 128 * 1024;

/// Copies the stack below the caller.
#[inline(never)]
fn peek_stack(copy: &mut [u8]) {
    let stack = MaybeUninit::<[u8; STACK_LEN]>::uninit();
    peek(black_box(stack.as_ptr()), copy);
}

/// A cipher, a key for it, and room to work in.
type Job<'a, C> = &'a dyn Fn(&mut C, &[u8; 16], &mut [[u8; 9008]; 2]);

/// How many bytes of the stack depend on the key after `job`.
fn residue<C: BlockCipher>(cipher: &mut C, job: Job<C>) -> usize {
    #[inline(never)]
    fn run<C>(
        job: Job<C>,
        cipher: &mut C,
        key: &[u8; 16],
        data: &mut [[u8; 9008]; 2],
        copy: &mut [u8],
    ) {
        zeroize::zeroize_stack::<STACK_LEN>();
        black_box(job)(cipher, key, data);
        peek_stack(copy);
        black_box(());
    }
    // Both runs use the same addresses, or saved pointers would differ too.
    let (mut key, mut data, mut copy) = ([0; 16], Box::new([[0; _]; 2]), vec![0; STACK_LEN]);
    let [first, second] = KEYS.map(|new_key| {
        key = *new_key;
        data.as_flattened_mut().fill(1);
        cipher.set_key(&key).unwrap();
        run(job, cipher, &key, &mut data, &mut copy);
        copy.clone()
    });
    // A saved register may hold a loop's counter, but a secret is longer than a word.
    let differences = first.iter().zip(&second).filter(|(a, b)| a != b).count();
    differences.saturating_sub(8)
}

fn every_mode(cipher: &mut dyn BlockCipher, key: &[u8; 16], [input, output]: &mut [[u8; 9008]; 2]) {
    cipher.set_key(key).unwrap();
    for len in [16, 48, 1008, 9008] {
        let (input, output) = (&mut input[..len], &mut output[..len]);
        ctr::apply(cipher, 0, input, output);
        for ivs in [&key[..cipher.block_len()], &[7; 1024]] {
            cbc::encrypt(cipher, ivs, input);
            cbc::decrypt(cipher, ivs, input, output);
        }
    }
}

fn check_scrubbing<C: BlockCipher + BlockCipherEncrypt>(name: &str, mut cipher: C) {
    let cipher = &mut cipher;
    assert!(
        residue(cipher, &|cipher, key, data| every_mode(cipher, key, data)) > 0,
        "{name}: no control"
    );
    assert_eq!(
        residue(cipher, &|cipher, key, data| scrubbed(|| every_mode(cipher, key, data))),
        0,
        "{name}"
    );
    for len in [16, 48, 1008, 9008] {
        let both_ways: Job<C> = &|cipher, _, [first, second]| {
            scrubbed_shallow(|| {
                (cipher.encrypt(&mut first[..len]), cipher.decrypt(&mut second[..len]))
            });
        };
        assert_eq!(residue(cipher, both_ways), 0, "{name}, {len} bytes");
        let by_trait: Job<C> = &|cipher, _, [data, _]| {
            cipher.encrypt_blocks(Array::slice_as_chunks_mut(&mut data[..len]).0);
        };
        assert_eq!(residue(cipher, by_trait), 0, "{name}, {len} bytes by RustCrypto's trait");
    }
}

#[test]
fn scrubbing_reaches_as_deep_as_every_kernel() {
    for kernel in Kernel::variants() {
        check_scrubbing(&format!("Twofish on {kernel:?}"), Twofish::unkeyed(kernel));
        check_scrubbing(&format!("TWINE on {kernel:?}"), Twine::unkeyed(kernel));
    }
}
