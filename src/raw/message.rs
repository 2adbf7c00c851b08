//! One message's way through the pipeline: on all threads if a piece needs only the input before
//! it, and in order if it needs the output.

use std::num::NonZeroUsize;

use twinefish_ciphers::BlockCipher;
use twinefish_ciphers::mode::{cbc, cfb, cfb8, ctr, ctr_le, ofb};
use zeroize::Zeroizing;

use super::last_block::Padding;
use crate::error::{Damage, Result};
use crate::stream::pipeline::{self, Buffer, Chunking, Flow, Piece};
use crate::stream::{Body, Sink, Source};

/// A textbook mode. Those without a [`Padding`] take data of any length, and keep that length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Each block on its own. It alone has no IV.
    Ecb(Padding),
    /// Cipher block chaining, as one chain. Encrypts on one thread.
    Cbc(Padding),
    /// Cipher feedback of whole blocks: libmcrypt's `ncfb`. Encrypts on one thread.
    Cfb,
    /// Cipher feedback of single bytes: libmcrypt's `cfb`. Encrypts on one thread.
    Cfb8,
    /// Output feedback of whole blocks: libmcrypt's `nofb`. Runs on one thread.
    Ofb,
    /// A big-endian counter across the whole block, which starts at the IV and wraps.
    Ctr,
    /// The same, little-endian.
    CtrLe,
}

const PIECE_LEN: usize = 65_536;

const PARTIAL_BLOCK: Damage = Damage::Raw("the data ends with a partial block");

type InputBody<'a, 'b> = &'a mut Body<Source<'b>>;

/// One direction of a mode, from an IV and an input to an output that is as long.
type FromIv = fn(&dyn BlockCipher, &[u8], &[u8], &mut [u8]);

pub struct Message<'a> {
    pub cipher: &'a dyn BlockCipher,
    pub mode: Mode,
    /// One block, or empty for ECB.
    pub iv: &'a [u8],
    pub threads: NonZeroUsize,
}

impl Message<'_> {
    pub fn encrypt(&self, input: InputBody, sink: Sink) -> Result<()> {
        match self.mode {
            Mode::Ecb(padding) => self.in_parallel(input, sink, |piece, output| {
                self.cipher.encrypt(self.push_blocks(piece, padding, output)?);
                Ok(())
            }),
            Mode::Cbc(padding) => self.in_order(input, sink, |feedback, piece, output| {
                let blocks = self.push_blocks(piece, padding, output)?;
                cbc::encrypt(self.cipher, feedback, blocks);
                feed_back(blocks, feedback);
                Ok(())
            }),
            Mode::Cfb => self.encrypt_with_feedback(cfb::encrypt, input, sink),
            Mode::Cfb8 => self.encrypt_with_feedback(cfb8::encrypt, input, sink),
            Mode::Ofb => self.in_order(input, sink, |feedback, piece, output| {
                ofb::apply(self.cipher, feedback, piece.bytes, output.grow(piece.bytes.len()));
                Ok(())
            }),
            Mode::Ctr => self.count(ctr::apply, ctr::counter(self.iv), input, sink),
            Mode::CtrLe => self.count(ctr_le::apply, ctr_le::counter(self.iv), input, sink),
        }
    }

    pub fn decrypt(&self, input: InputBody, sink: Sink) -> Result<()> {
        let block_len = self.cipher.block_len();
        match self.mode {
            Mode::Ecb(padding) => padding.strip(block_len, sink, |sink| {
                self.in_parallel(input, sink, |piece, output| {
                    self.cipher.decrypt(self.push_blocks(piece, Padding::None, output)?);
                    Ok(())
                })
            }),
            Mode::Cbc(padding) => padding.strip(block_len, sink, |sink| {
                self.in_parallel(input, sink, |piece, output| {
                    let plaintext = self.whole_blocks(output.grow(piece.bytes.len()))?;
                    cbc::decrypt(self.cipher, self.block_before(piece), piece.bytes, plaintext);
                    Ok(())
                })
            }),
            Mode::Cfb => self.decrypt_with_feedback(cfb::decrypt, input, sink),
            Mode::Cfb8 => self.decrypt_with_feedback(cfb8::decrypt, input, sink),
            // Their keystreams do not depend on the data, so each is its own inverse.
            Mode::Ofb | Mode::Ctr | Mode::CtrLe => self.encrypt(input, sink),
        }
    }

    fn encrypt_with_feedback(&self, encrypt: FromIv, input: InputBody, sink: Sink) -> Result<()> {
        self.in_order(input, sink, |feedback, piece, output| {
            let ciphertext = output.grow(piece.bytes.len());
            encrypt(self.cipher, feedback, piece.bytes, ciphertext);
            feed_back(ciphertext, feedback);
            Ok(())
        })
    }

    fn decrypt_with_feedback(&self, decrypt: FromIv, input: InputBody, sink: Sink) -> Result<()> {
        self.in_parallel(input, sink, |piece, output| {
            let plaintext = output.grow(piece.bytes.len());
            decrypt(self.cipher, self.block_before(piece), piece.bytes, plaintext);
            Ok(())
        })
    }

    /// Runs a counter mode whose counter starts at `first`.
    fn count(
        &self,
        apply: fn(&dyn BlockCipher, u128, &[u8], &mut [u8]),
        first: u128,
        input: InputBody,
        sink: Sink,
    ) -> Result<()> {
        let blocks_per_piece = (PIECE_LEN / self.cipher.block_len()) as u128;
        self.in_parallel(input, sink, |Piece { index, bytes, .. }, output| {
            let counter = first.wrapping_add(u128::from(index) * blocks_per_piece);
            apply(self.cipher, counter, bytes, output.grow(bytes.len()));
            Ok(())
        })
    }

    fn in_parallel(
        &self,
        input: InputBody,
        sink: Sink,
        step: impl Fn(Piece, &mut Buffer) -> Result<()> + Sync,
    ) -> Result<()> {
        let chunking = Chunking { overlap: self.cipher.block_len(), ..Chunking::new(PIECE_LEN) };
        let new_transform =
            || |piece: Piece, output: &mut Buffer| step(piece, output).map(|()| Flow::Continue);
        pipeline::run(input, chunking, sink, self.threads, new_transform).map(drop)
    }

    /// `step` gets a block that starts as the IV, to leave as the next piece needs it.
    fn in_order(
        &self,
        input: InputBody,
        sink: Sink,
        step: impl Fn(&mut [u8], Piece, &mut Buffer) -> Result<()>,
    ) -> Result<()> {
        // In OFB it holds keystream.
        let mut feedback = Zeroizing::new(self.iv.to_vec());
        let transform = |piece: Piece, output: &mut Buffer| {
            step(&mut feedback, piece, output).map(|()| Flow::Continue)
        };
        pipeline::run_in_order(input, Chunking::new(PIECE_LEN), sink, transform).map(drop)
    }

    /// The block of input before `piece`. The IV stands before the first.
    fn block_before<'a>(&'a self, piece: Piece<'a>) -> &'a [u8] {
        if piece.index == 0 { self.iv } else { piece.before }
    }

    /// Copies `piece` to `output`, with `padding` if it is the last.
    fn push_blocks<'a>(
        &self,
        piece: Piece,
        padding: Padding,
        output: &'a mut Buffer,
    ) -> Result<&'a mut [u8]> {
        let padding = if piece.is_last { padding } else { Padding::None };
        self.whole_blocks(padding.push(piece.bytes, self.cipher.block_len(), output))
    }

    fn whole_blocks<'a>(&self, data: &'a mut [u8]) -> Result<&'a mut [u8]> {
        let is_whole = data.len().is_multiple_of(self.cipher.block_len());
        is_whole.then_some(data).ok_or(PARTIAL_BLOCK.into())
    }
}

/// Keeps the last block of `ciphertext`. A piece that has none is the last.
fn feed_back(ciphertext: &[u8], feedback: &mut [u8]) {
    if let Some(block) = ciphertext.rchunks_exact(feedback.len()).next() {
        feedback.copy_from_slice(block);
    }
}
