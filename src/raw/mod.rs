//! The textbook modes, with no header and no authentication, for other programs' data.

mod last_block;

pub use last_block::Padding;

use std::num::NonZeroUsize;

use twinefish_ciphers::mode::{cbc, ctr};
use twinefish_ciphers::wipe::scrubbed;
use twinefish_ciphers::{BlockCipher, Family};

use crate::error::{Damage, Error, Result};
use crate::format::boxed_cipher;
use crate::options::Options;
use crate::stream::pipeline::{self, Buffer, Cut, Flow, Piece};
use crate::stream::{Body, Sink, Source};

const PIECE_LEN: usize = 65_536;

const PARTIAL_BLOCK: Damage = Damage::Raw("it ends with a partial block");

/// A textbook mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    threads: NonZeroUsize,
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
        let mut cipher = boxed_cipher(family, options.kernel);
        scrubbed(|| cipher.set_key(key))?;
        Ok(Self { cipher, chaining, decrypt, threads: options.threads })
    }

    /// Transforms all of `source`.
    pub fn run(&self, source: Source, sink: Sink) -> Result<()> {
        let run = |sink: Sink| self.run_on_blocks(&mut Body::binary(source), sink).map(drop);
        match self.chaining {
            Chaining::Ecb(padding) | Chaining::Cbc(_, padding) if self.decrypt => {
                padding.strip(self.cipher.block_len(), sink, run)
            }
            _ => run(sink),
        }
    }

    fn run_on_blocks(&self, input: &mut Body<Source>, sink: Sink) -> Result<Flow> {
        let cut = Cut { overlap: self.cipher.block_len(), ..Cut::new(PIECE_LEN) };
        if let (Chaining::Cbc(iv, padding), false) = (self.chaining, self.decrypt) {
            let mut previous = iv.to_vec();
            return pipeline::run_in_order(
                input,
                cut,
                sink,
                |piece: Piece, output: &mut Buffer| {
                    let blocks = self.push_blocks(piece, padding, output)?;
                    cbc::encrypt(&*self.cipher, &previous, blocks);
                    blocks.rchunks(iv.len()).next().unwrap_or_default().clone_into(&mut previous);
                    Ok(Flow::Continue)
                },
            );
        }
        pipeline::run(input, cut, sink, self.threads, || {
            |piece: Piece, output: &mut Buffer| {
                self.independently(piece, output).map(|()| Flow::Continue)
            }
        })
    }

    /// For all but CBC encryption, a piece needs nothing of the output before it.
    fn independently(&self, piece: Piece, output: &mut Buffer) -> Result<()> {
        let Piece { index, bytes, before, .. } = piece;
        match self.chaining {
            Chaining::Ecb(padding) if self.decrypt => {
                self.cipher.decrypt(self.push_blocks(piece, padding, output)?);
            }
            Chaining::Ecb(padding) => {
                self.cipher.encrypt(self.push_blocks(piece, padding, output)?)
            }
            Chaining::Cbc(iv, _) => {
                let plaintext = self.whole_blocks(output.grow(bytes.len()))?;
                cbc::decrypt(&*self.cipher, if index == 0 { iv } else { before }, bytes, plaintext);
            }
            Chaining::Ctr(iv) => {
                let blocks_before = u128::from(index) * (PIECE_LEN / iv.len()) as u128;
                let counter = ctr::counter(iv).wrapping_add(blocks_before);
                ctr::apply(&*self.cipher, counter, bytes, output.grow(bytes.len()));
            }
        }
        Ok(())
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
