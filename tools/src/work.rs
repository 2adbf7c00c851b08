//! The work that is timed.

use twinefish_ciphers::BlockCipher;
use twinefish_ciphers::mode::{cbc, ctr};

/// The chains of the file format's CBC.
const CHAINS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Ctr,
    Encrypt,
    Decrypt,
    FormatCbcEncrypt,
    FormatCbcDecrypt,
    TextbookCbcEncrypt,
    KeySetup,
}

/// Sets `key`, unless it is empty, and works from `input` to `output`. The two that have no mode
/// work on `output` in place.
pub fn run(cipher: &mut dyn BlockCipher, work: Work, key: &[u8], input: &[u8], output: &mut [u8]) {
    static IVS: [u8; CHAINS * 16] = [0x5A; _];
    if !key.is_empty() {
        cipher.set_key(key).expect("the key has one of the cipher's lengths");
    }
    let chains = if work == Work::TextbookCbcEncrypt { 1 } else { CHAINS };
    let ivs = &IVS[..chains * cipher.block_len()];
    match work {
        Work::Ctr => ctr::apply(cipher, 0x0123_4567_89AB_0000, input, output),
        Work::Encrypt => cipher.encrypt(output),
        Work::Decrypt => cipher.decrypt(output),
        Work::FormatCbcEncrypt | Work::TextbookCbcEncrypt => {
            output.copy_from_slice(input);
            cbc::encrypt(cipher, ivs, output);
        }
        Work::FormatCbcDecrypt => cbc::decrypt(cipher, ivs, input, output),
        Work::KeySetup => {}
    }
}
