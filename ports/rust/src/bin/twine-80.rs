//! TWINE-80.

#![no_std]
#![no_main]

twinefish_firmware::firmware!(twinefish_ciphers::twine::Compact, key_len: 10, block_len: 8);
