//! Firmware that runs one cipher on the vectors that a simulator feeds it.
//!
//! It reads a key, encrypts a block and decrypts another, over and over.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

#[cfg_attr(target_arch = "avr", path = "avr.rs")]
#[cfg_attr(not(target_arch = "avr"), path = "cortex_m0.rs")]
pub mod host;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    host::halt()
}

/// Makes the whole program for a cipher and a key length.
///
/// The three operations are functions with plain names, so that the simulator can time them.
#[macro_export]
macro_rules! firmware {
    ($cipher:ty, key_len: $key_len:expr, block_len: $block_len:expr) => {
        use twinefish_ciphers::BlockCipher;
        use $crate::host;

        #[inline(never)]
        #[unsafe(no_mangle)]
        extern "C" fn set_key(cipher: &mut $cipher, key: &[u8; $key_len]) {
            assert!(cipher.set_key(key).is_ok());
        }

        #[inline(never)]
        #[unsafe(no_mangle)]
        extern "C" fn encrypt(cipher: &$cipher, block: &mut [u8; $block_len]) {
            cipher.encrypt(block);
        }

        #[inline(never)]
        #[unsafe(no_mangle)]
        extern "C" fn decrypt(cipher: &$cipher, block: &mut [u8; $block_len]) {
            cipher.decrypt(block);
        }

        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            let mut cipher = <$cipher>::default();
            let mut key = [0; $key_len];
            let mut block = [0; $block_len];
            loop {
                host::receive(&mut key);
                set_key(&mut cipher, &key);

                host::receive(&mut block);
                encrypt(&cipher, &mut block);
                host::send(&block);

                host::receive(&mut block);
                decrypt(&cipher, &mut block);
                host::send(&block);
            }
        }
    };
}
