//! TWINE-128.

#![no_std]
#![no_main]

twinefish_firmware::firmware!(twinefish_ciphers::twine::Compact, key_len: 16, block_len: 8);
