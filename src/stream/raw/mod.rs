//! The textbook modes, with no header and no authentication, for other programs' data.

mod last_block;

pub use last_block::Padding;

use super::pipeline::{self, Buffer, Flow, Piece};
use super::{Sink, Source};
use crate::cipher::mode::{cbc, ctr};
use crate::cipher::{BlockCipher, Family};
use crate::error::{Damage, Error, Result};
use crate::format::options::Options;
use crate::wipe::scrubbed;

const PIECE_LEN: usize = 65_536;

const PARTIAL_BLOCK: Damage = Damage::Raw("it ends with a partial block");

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
        let mut cipher = match chaining {
            Chaining::Cbc(..) if !decrypt => family.serial_on(options.kernel),
            _ => family.on(options.kernel),
        };
        scrubbed(|| cipher.set_key(key))?;
        Ok(Self { cipher, chaining, decrypt, threads: options.threads.get() })
    }

    /// Transforms all of `source`.
    pub fn run(&self, source: Source, sink: Sink) -> Result<()> {
        let run = |sink: Sink| match self.chaining {
            Chaining::Ecb(padding) => self.ecb(padding, source, sink),
            Chaining::Cbc(iv, padding) => self.cbc(iv, padding, source, sink),
            Chaining::Ctr(iv) => self.ctr(iv, source, sink),
        };
        match self.chaining {
            Chaining::Ecb(padding) | Chaining::Cbc(_, padding) if self.decrypt => {
                padding.strip(self.cipher.block_len(), sink, run)
            }
            _ => run(sink),
        }
    }

    fn ecb(&self, padding: Padding, source: Source, sink: Sink) -> Result<()> {
        pipeline::run(source, PIECE_LEN, sink, self.threads, || {
            |piece, output| {
                let blocks = self.push_blocks(piece, padding, output)?;
                if self.decrypt {
                    self.cipher.decrypt(blocks)
                } else {
                    self.cipher.encrypt(blocks)
                }
                Ok(Flow::Continue)
            }
        })
    }

    fn cbc(&self, iv: &[u8], padding: Padding, source: Source, sink: Sink) -> Result<()> {
        let mut previous = iv.to_vec();
        pipeline::run_in_order(source, PIECE_LEN, sink, |piece, output| {
            let ciphertext = if self.decrypt {
                let plaintext = self.whole_blocks(output.grow(piece.bytes.len()))?;
                cbc::decrypt(&*self.cipher, &previous, piece.bytes, plaintext);
                piece.bytes
            } else {
                let blocks = self.push_blocks(piece, padding, output)?;
                cbc::encrypt(&*self.cipher, &previous, blocks);
                blocks
            };
            ciphertext.rchunks(iv.len()).next().unwrap_or_default().clone_into(&mut previous);
            Ok(Flow::Continue)
        })
    }

    fn ctr(&self, iv: &[u8], source: Source, sink: Sink) -> Result<()> {
        let (first_counter, blocks_per_piece) = (ctr::counter(iv), (PIECE_LEN / iv.len()) as u128);
        pipeline::run(source, PIECE_LEN, sink, self.threads, || {
            |Piece { index, bytes, .. }, output| {
                let counter = first_counter.wrapping_add(u128::from(index) * blocks_per_piece);
                ctr::apply(&*self.cipher, counter, bytes, output.grow(bytes.len()));
                Ok(Flow::Continue)
            }
        })
    }

    /// Copies `piece` to `output`, with its padding if it ends a plaintext.
    fn push_blocks<'b>(
        &self,
        piece: Piece,
        padding: Padding,
        output: &'b mut Buffer,
    ) -> Result<&'b mut [u8]> {
        let padding = if piece.is_last && !self.decrypt { padding } else { Padding::None };
        self.whole_blocks(padding.push(piece.bytes, self.cipher.block_len(), output))
    }

    fn whole_blocks<'b>(&self, data: &'b mut [u8]) -> Result<&'b mut [u8]> {
        let is_whole = data.len().is_multiple_of(self.cipher.block_len());
        is_whole.then_some(data).ok_or(PARTIAL_BLOCK.into())
    }
}
