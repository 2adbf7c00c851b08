//! Twofish-128, with nothing made in advance.

#![no_std]
#![no_main]

twinefish_firmware::firmware!(twinefish_ciphers::twofish::keying::OnTheFly, key_len: 16, block_len: 16);
