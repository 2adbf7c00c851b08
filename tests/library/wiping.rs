//! What goes back to the allocator. An image at exit cannot see a block that was unmapped.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io;

use twinefish::ciphers::Family;
use twinefish::ciphers::wipe::scrubbed;
use twinefish::raw::{self, Iv, Padding, Raw};
use twinefish::{Decryptor, Encrypted, Encryptor, Mode, decrypt, encrypt};

use crate::support::{SECRETS, encrypted, file_keys, options, source};

/// A reference, because a copy on the stack could reach the heap in some value's padding, and be found.
type Needle = &'static [u8];

const PLAINTEXT: Needle = b"must not linger!";

thread_local! {
    static WANTED: Cell<Option<Needle>> = const { Cell::new(None) };
    static WAS_FOUND: Cell<bool> = const { Cell::new(false) };
}

/// Searches each block that a thread frees for what that thread wants. Growing a block frees it.
struct Searcher;

#[global_allocator]
static ALLOCATOR: Searcher = Searcher;

// SAFETY: every block comes from `System`, and goes back to it with the same layout.
unsafe impl GlobalAlloc for Searcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises about `layout` are those that `System` needs.
        unsafe {
            if WANTED.get().is_some() { System.alloc_zeroed(layout) } else { System.alloc(layout) }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if let Some(needle) = WANTED.get() {
            // SAFETY: the block is still allocated, and started as zeros. Reading the padding of
            // what it held is outside the language's rules, which is why only a test does it.
            let bytes = unsafe { std::slice::from_raw_parts(block, layout.size()) };
            WAS_FOUND.set(WAS_FOUND.get() || memchr::memmem::find(bytes, needle).is_some());
        }
        // SAFETY: the caller got `block` from `alloc` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

fn frees<R>(needle: Needle, work: impl FnOnce() -> R) -> bool {
    WANTED.set(Some(needle));
    drop(work());
    WANTED.set(None);
    WAS_FOUND.take()
}

#[test]
fn no_plaintext_is_freed() {
    assert!(frees(PLAINTEXT, || std::hint::black_box(PLAINTEXT.to_vec())), "the search is blind");
    let plaintext = PLAINTEXT.repeat(40_000);
    for &mode in Mode::ALL {
        let options = options(mode, 1);
        let file = encrypted(&plaintext, &options);
        let open = || Encrypted::new(source(&file, Some(50_000))).unwrap();
        let file_key = SECRETS.unlock(open().header(), &options).unwrap();
        let raw = Raw::new(Family::Twofish, &[1; 16], raw::Mode::Ecb(Padding::Zero), &options);
        assert!(!frees(PLAINTEXT, || {
            encrypt(&SECRETS, &options, &plaintext[..], io::sink()).unwrap();
            decrypt(&SECRETS, &options, &file[..], io::sink()).unwrap();
            open()
                .unlock(&SECRETS, &options)
                .unwrap()
                .rekey(&SECRETS, &options, &mut io::sink())
                .unwrap();
            open().salvage(file_key, &options, &mut io::sink()).unwrap();
            let mut encryptor = Encryptor::new(&SECRETS, &options, io::sink()).unwrap();
            let mut decryptor = Decryptor::new(&SECRETS, &options, &file[..]).unwrap();
            // `copy` leaves its own buffer on the stack, from where padding could take it to the heap.
            scrubbed(|| io::copy(&mut decryptor, &mut encryptor).unwrap());
            raw.as_ref()
                .unwrap()
                .encrypt(Iv::None, source(&plaintext, None), &mut io::sink())
                .unwrap();
        }));
    }
}

#[test]
fn no_key_of_a_file_is_freed() {
    let options = options(Mode::Cbc, 1);
    let file = encrypted(b"one chunk", &options);
    let header = Encrypted::new(source(&file, None)).unwrap().header().clone();
    let file_key = SECRETS.unlock(&header, &options).unwrap();
    for (name, key) in file_keys(&file, file_key.as_bytes()) {
        let decrypt = || decrypt(&SECRETS, &options, &file[..], io::sink()).unwrap();
        assert!(!frees(key[..16].to_vec().leak(), decrypt), "the {name}");
    }
}
