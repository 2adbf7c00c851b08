//! The textbook modes across the pipeline's pieces.

use std::io::BufWriter;

use twinefish::Mode;
use twinefish::ciphers::mode::{cbc, ctr};
use twinefish::ciphers::{BlockCipher, Family, twine, twofish};
use twinefish::raw::{Chaining, Padding, Raw};

use crate::support::{CHUNK, options, pattern, source};

#[test]
fn a_stream_equals_one_call_on_the_whole_message() {
    let (key, options) = (pattern(16), options(Mode::Ctr, 3));
    let ciphers: [(_, Box<dyn BlockCipher>); 2] = [
        (Family::Twofish, Box::<twofish::keying::Full>::default()),
        (Family::Twine, Box::<twine::Compact>::default()),
    ];
    for (family, mut cipher) in ciphers {
        let block_len = family.block_len();
        cipher.set_key(&key).unwrap();
        // This counter wraps inside the first piece.
        let iv = &[[0xFF; 14].as_slice(), &[0xFA, 0x17]].concat()[16 - block_len..];
        for len in [0, 5, CHUNK - block_len, CHUNK - 1, CHUNK, 5 * CHUNK + 3] {
            let plaintext: Vec<u8> = pattern(len).iter().map(|byte| byte + 1).collect();
            let missing = block_len - len % block_len;
            let mut cases = vec![
                (Chaining::Ctr(iv), vec![]),
                (Chaining::Cbc(iv, Padding::Pkcs7), vec![missing as u8; missing]),
                (Chaining::Ecb(Padding::Zero), vec![0; missing % block_len]),
            ];
            cases
                .extend((missing == block_len).then(|| (Chaining::Cbc(iv, Padding::None), vec![])));
            for (chaining, padding) in cases {
                let mut expected = [plaintext.clone(), padding].concat();
                match chaining {
                    Chaining::Ctr(_) => {
                        ctr::apply(&*cipher, ctr::counter(iv), &plaintext, &mut expected)
                    }
                    Chaining::Cbc(..) => cbc::encrypt(&*cipher, iv, &mut expected),
                    _ => cipher.encrypt(&mut expected),
                }
                let run = |decrypt, input, read_len| {
                    let mut output = Vec::new();
                    Raw::new(family, &key, chaining, decrypt, &options)
                        .unwrap()
                        .run(source(input, read_len), &mut output)
                        .unwrap();
                    output
                };
                assert!(run(false, &plaintext, None) == expected, "{chaining:?}, {len} bytes");
                assert!(
                    run(true, &expected, Some(50_001)) == plaintext,
                    "{chaining:?}, {len} bytes"
                );
            }
        }
    }
}

#[test]
fn a_partial_block_and_bad_padding_are_damage() {
    let decrypt = |padding, input: Vec<u8>| {
        let raw =
            Raw::new(Family::Twine, &[0; 10], Chaining::Ecb(padding), true, &options(Mode::Ctr, 1));
        raw.unwrap().run(source(&input, None), &mut Vec::new()).unwrap_err().to_string()
    };
    assert_eq!(decrypt(Padding::None, vec![0; 9]), "it ends with a partial block");
    // The encryption of eight zeros.
    assert_eq!(
        decrypt(Padding::Pkcs7, 0x7393C133CDE3F8DB_u64.to_be_bytes().into()),
        "its padding is not valid"
    );
}

#[test]
fn all_but_the_last_block_before_damage_is_flushed() {
    let chaining = Chaining::Ecb(Padding::Pkcs7);
    let raw = Raw::new(Family::Twine, &[0; 10], chaining, true, &options(Mode::Ctr, 1)).unwrap();
    let mut output = BufWriter::with_capacity(2 * CHUNK, Vec::new());
    assert!(raw.run(source(&vec![0; CHUNK + 1], None), &mut output).is_err());
    assert_eq!(output.get_ref().len(), CHUNK - 8);
}
