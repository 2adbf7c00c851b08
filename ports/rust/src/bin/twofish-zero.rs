//! Twofish-128, with its subkeys made in advance.

#![no_std]
#![no_main]

twinefish_firmware::firmware!(twinefish_ciphers::twofish::keying::Zero, key_len: 16, block_len: 16);
