//! The textbook modes, with no header and no authentication, for other programs' data.

use std::io::{self, Write};
use std::sync::Mutex;

use zeroize::Zeroizing;

use super::pipeline::{self, Buffer, Flow, Piece};
use super::{Sink, Source};
use crate::cipher::mode::{cbc, ctr, padding};
use crate::cipher::{BlockCipher, Family};
use crate::error::{Damage, Error, Result};
use crate::format::options::Options;
use crate::threads::lock;
use crate::wipe::scrubbed;

const PIECE_LEN: usize = 65_536;

const PARTIAL_BLOCK: Damage = Damage::Raw("it ends with a partial block");
const BAD_PADDING: Damage = Damage::Raw("its padding is not valid");

/// A textbook mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chaining<'a> {
    /// Each block on its own.
    Ecb(Padding),
    /// One chain from this IV.
    Cbc(&'a [u8], Padding),
    /// A big-endian counter across the whole block, from this one.
    Ctr(&'a [u8]),
}

/// How the last block is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    /// One to a block of bytes, each holding their count.
    Pkcs7,
    /// Zeros, if the block is partial. Decrypting drops all zeros that end the last block.
    Zero,
    /// Nothing: the data is whole blocks.
    None,
}

/// A cipher with its key, in one mode and one direction.
pub struct Raw<'a> {
    cipher: Box<dyn BlockCipher>,
    chaining: Chaining<'a>,
    decrypt: bool,
    threads: usize,
}

impl<'a> Raw<'a> {
    /// Checks the key and the IV.
    pub fn new(
        family: Family,
        key: &[u8],
        chaining: Chaining<'a>,
        decrypt: bool,
        options: &Options,
    ) -> Result<Self> {
        if let Chaining::Cbc(iv, _) | Chaining::Ctr(iv) = chaining
            && iv.len() != family.block_len()
        {
            return Err(Error::InvalidArgument(
                "the IV must be one block: 16 bytes for Twofish, 8 for TWINE",
            ));
        }
        let is_chain = matches!(chaining, Chaining::Cbc(..));
        let mut cipher = if is_chain && !decrypt {
            family.serial_on(options.kernel)
        } else {
            family.on(options.kernel)
        };
        scrubbed(|| cipher.set_key(key))?;
        // Each piece of a chain starts from the last block of the one before.
        let threads = if is_chain { 1 } else { options.threads.get() };
        Ok(Self { cipher, chaining, decrypt, threads })
    }

    /// Transforms all of `source`.
    pub fn run(&self, source: Source, sink: Sink) -> Result<()> {
        let (iv, padding) = match self.chaining {
            Chaining::Ecb(padding) => (&[][..], padding),
            Chaining::Cbc(iv, padding) => (iv, padding),
            Chaining::Ctr(iv) => (iv, Padding::None),
        };
        let chain = Mutex::new(iv.to_vec());
        let run = |sink: Sink| {
            pipeline::run(source, PIECE_LEN, sink, self.threads, || {
                |piece, output| {
                    self.transform(piece, padding, &chain, output).map(|()| Flow::Continue)
                }
            })
        };
        if !self.decrypt || padding == Padding::None {
            return run(sink);
        }
        let mut unpadder = Unpadder::new(sink, self.cipher.block_len());
        run(&mut unpadder)?;
        unpadder.finish(padding)
    }

    fn transform(
        &self,
        piece: Piece,
        padding: Padding,
        chain: &Mutex<Vec<u8>>,
        output: &mut Buffer,
    ) -> Result<()> {
        let (cipher, input) = (&*self.cipher, piece.bytes);
        let block_len = cipher.block_len();
        let padding = if piece.is_last && !self.decrypt { padding } else { Padding::None };
        let data = push_padded(output, input, padding, block_len);
        match self.chaining {
            Chaining::Ctr(iv) => {
                let blocks_before = u128::from(piece.index) * (PIECE_LEN / block_len) as u128;
                ctr::apply(cipher, ctr::counter(iv).wrapping_add(blocks_before), input, data);
            }
            _ if !data.len().is_multiple_of(block_len) => return Err(PARTIAL_BLOCK.into()),
            Chaining::Ecb(_) if self.decrypt => cipher.decrypt(data),
            Chaining::Ecb(_) => cipher.encrypt(data),
            Chaining::Cbc(..) => {
                let mut previous = lock(chain);
                let ciphertext = if self.decrypt {
                    cbc::decrypt(cipher, &previous, input, data);
                    input
                } else {
                    cbc::encrypt(cipher, &previous, data);
                    data
                };
                ciphertext.rchunks(block_len).next().unwrap_or_default().clone_into(&mut previous);
            }
        }
        Ok(())
    }
}

fn push_padded<'a>(
    output: &'a mut Buffer,
    input: &[u8],
    padding: Padding,
    block_len: usize,
) -> &'a mut [u8] {
    let data = output.grow(match padding {
        Padding::Pkcs7 => padding::padded_len(input.len(), block_len),
        Padding::Zero => input.len().next_multiple_of(block_len),
        Padding::None => input.len(),
    });
    data[..input.len()].copy_from_slice(input);
    match padding {
        Padding::Pkcs7 => padding::pad(data, input.len()),
        Padding::Zero | Padding::None => data[input.len()..].fill(0),
    }
    data
}

/// Holds back the last block written, since only the end of the input shows that it is the last.
/// It takes whole blocks.
struct Unpadder<'a> {
    sink: Sink<'a>,
    block_len: usize,
    held: Zeroizing<Vec<u8>>,
}

impl<'a> Unpadder<'a> {
    fn new(sink: Sink<'a>, block_len: usize) -> Self {
        Self { sink, block_len, held: Zeroizing::new(Vec::with_capacity(block_len)) }
    }

    fn finish(self, padding: Padding) -> Result<()> {
        let padding_len = match padding {
            Padding::Pkcs7 => {
                Some(padding::padding_len(&self.held)).filter(|&len| len > 0).ok_or(BAD_PADDING)?
            }
            _ => self.held.iter().rev().take_while(|&&byte| byte == 0).count(),
        };
        let rest = &self.held[..self.held.len() - padding_len];
        self.sink.write_all(rest).and_then(|()| self.sink.flush()).map_err(Error::Write)
    }
}

impl Write for Unpadder<'_> {
    fn write(&mut self, blocks: &[u8]) -> io::Result<usize> {
        let (earlier, last) = blocks.split_at(blocks.len().saturating_sub(self.block_len));
        self.sink.write_all(&self.held)?;
        self.sink.write_all(earlier)?;
        last.clone_into(&mut self.held);
        Ok(blocks.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
