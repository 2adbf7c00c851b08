//! The textbook modes across the pipeline's pieces.

use std::io::BufWriter;

use twinefish::ciphers::mode::{cbc, cfb, cfb8, ctr, ctr_le, ofb};
use twinefish::ciphers::{BlockCipher, Family, twine, twofish};
use twinefish::raw::{Iv, Mode, Padding, Raw};
use twinefish::{Error, Result};

use crate::support::{CHUNK, options, pattern, source};

fn raw(family: Family, key: &[u8], mode: Mode) -> Raw {
    Raw::new(family, key, mode, &options(twinefish::Mode::Ctr, 3)).unwrap()
}

/// `read_len` makes the input a stream.
fn decrypt(raw: &Raw, iv: Iv, input: &Vec<u8>, read_len: Option<usize>) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    raw.decrypt(iv, source(input, read_len), &mut output).map(|()| output)
}

fn encrypt(raw: &Raw, iv: Iv, input: &Vec<u8>) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    raw.encrypt(iv, source(input, None), &mut output).map(|()| output)
}

/// The whole message in one call to the mode.
fn at_once(cipher: &dyn BlockCipher, mode: Mode, iv: &[u8], plaintext: &[u8]) -> Vec<u8> {
    let missing = iv.len() - plaintext.len() % iv.len();
    let mut output = plaintext.to_vec();
    if let Mode::Ecb(padding) | Mode::Cbc(padding) = mode {
        output.extend(match padding {
            Padding::Pkcs7 => vec![missing as u8; missing],
            Padding::Iso7816 => [vec![0x80], vec![0; missing - 1]].concat(),
            _ => vec![0; missing % iv.len()],
        });
    }
    match mode {
        Mode::Ecb(_) => cipher.encrypt(&mut output),
        Mode::Cbc(_) => cbc::encrypt(cipher, iv, &mut output),
        Mode::Cfb => cfb::encrypt(cipher, iv, plaintext, &mut output),
        Mode::Cfb8 => cfb8::encrypt(cipher, iv, plaintext, &mut output),
        Mode::Ofb => ofb::apply(cipher, &mut iv.to_vec(), plaintext, &mut output),
        Mode::Ctr => ctr::apply(cipher, ctr::counter(iv), plaintext, &mut output),
        Mode::CtrLe => ctr_le::apply(cipher, ctr_le::counter(iv), plaintext, &mut output),
        _ => panic!("{mode:?} has no test"),
    }
    output
}

#[test]
fn a_stream_equals_one_call_on_the_whole_message() {
    let key = pattern(16);
    let ciphers: [(_, Box<dyn BlockCipher>); 2] = [
        (Family::Twofish, Box::<twofish::keying::Full>::default()),
        (Family::Twine, Box::<twine::Compact>::default()),
    ];
    for (family, mut cipher) in ciphers {
        let block_len = family.block_len();
        cipher.set_key(&key).unwrap();
        // As a counter in either order, this wraps inside the first piece.
        let block = [vec![0xFE], vec![0xFF; block_len - 2], vec![0xFE]].concat();
        for len in [0, 5, CHUNK - block_len, CHUNK - 1, CHUNK, CHUNK + 3, 5 * CHUNK + 3] {
            let plaintext: Vec<u8> = pattern(len).iter().map(|byte| byte + 1).collect();
            let mut modes = vec![Mode::Cfb, Mode::Ofb, Mode::Ctr, Mode::CtrLe];
            modes.extend([Padding::Pkcs7, Padding::Iso7816].map(Mode::Cbc));
            modes.push(Mode::Ecb(Padding::Zero));
            modes.extend((len % block_len == 0).then_some(Mode::Cbc(Padding::None)));
            // Encrypting a block for each byte is slow.
            modes.extend([0, 5, CHUNK + 3].contains(&len).then_some(Mode::Cfb8));
            for mode in modes {
                let raw = raw(family, &key, mode);
                let iv = if let Mode::Ecb(_) = mode { Iv::None } else { Iv::Given(&block) };
                let expected = at_once(&*cipher, mode, &block, &plaintext);
                assert!(encrypt(&raw, iv, &plaintext).unwrap() == expected, "{mode:?}, {len}");
                for read_len in [None, Some(50_001)] {
                    let decrypted = decrypt(&raw, iv, &expected, read_len).unwrap();
                    assert!(decrypted == plaintext, "{mode:?}, {len} bytes");
                }
            }
        }
    }
}

#[test]
fn a_prefix_is_a_new_iv_and_then_the_same_ciphertext() {
    for (family, mode) in [(Family::Twofish, Mode::Cbc(Padding::Pkcs7)), (Family::Twine, Mode::Cfb)]
    {
        let raw = raw(family, &pattern(16), mode);
        for plaintext in [0, 5 * CHUNK + 3].map(pattern) {
            let message = encrypt(&raw, Iv::Prefix, &plaintext).unwrap();
            assert!(message != encrypt(&raw, Iv::Prefix, &plaintext).unwrap());
            let (iv, ciphertext) = message.split_at(family.block_len());
            assert!(encrypt(&raw, Iv::Given(iv), &plaintext).unwrap() == ciphertext);
            for read_len in [None, Some(5)] {
                assert!(decrypt(&raw, Iv::Prefix, &message, read_len).unwrap() == plaintext);
            }
        }
    }
}

#[test]
fn an_iv_that_does_not_suit_the_mode_is_refused() {
    let ecb = Mode::Ecb(Padding::Zero);
    for (mode, iv) in [
        (ecb, Iv::Prefix),
        (ecb, Iv::Given(&[0; 8])),
        (Mode::Ofb, Iv::None),
        (Mode::Cfb, Iv::Given(&[0; 16])),
        (Mode::CtrLe, Iv::Given(&[])),
    ] {
        let (raw, data) = (raw(Family::Twine, &[0; 10], mode), pattern(16));
        for result in [encrypt(&raw, iv, &data), decrypt(&raw, iv, &data, None)] {
            assert!(matches!(result, Err(Error::InvalidArgument(_))), "{mode:?}, {iv:?}");
        }
    }
}

#[test]
fn a_partial_block_a_partial_iv_and_bad_padding_are_damage() {
    let damage = |mode, iv, input: &[u8]| match decrypt(
        &raw(Family::Twine, &[0; 10], mode),
        iv,
        &input.to_vec(),
        None,
    ) {
        Err(Error::Damaged(damage)) => damage.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        damage(Mode::Ecb(Padding::None), Iv::None, &[0; 9]),
        "the data ends with a partial block"
    );
    assert_eq!(damage(Mode::Ofb, Iv::Prefix, &[0; 7]), "the data ends inside the IV");
    let encrypted_zeros = 0x7393C133CDE3F8DB_u64.to_be_bytes();
    for padding in [Padding::Pkcs7, Padding::Iso7816] {
        for input in [&encrypted_zeros[..], &[]] {
            assert_eq!(damage(Mode::Ecb(padding), Iv::None, input), "the padding is not valid");
        }
    }
}

#[test]
fn all_but_the_last_block_before_damage_is_flushed() {
    let raw = raw(Family::Twine, &[0; 10], Mode::Ecb(Padding::Pkcs7));
    let mut output = BufWriter::with_capacity(2 * CHUNK, Vec::new());
    assert!(raw.decrypt(Iv::None, source(&vec![0; CHUNK + 1], None), &mut output).is_err());
    assert_eq!(output.get_ref().len(), CHUNK - 8);
}
