//! Twofish-128, with 4 KiB of tables for a key: too much for the AVR.

#![no_std]
#![no_main]

twinefish_firmware::firmware!(twinefish_ciphers::twofish::keying::Full, key_len: 16, block_len: 16);
