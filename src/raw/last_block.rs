//! Filling a stream's last block, and taking that filling off again.

use std::io::{self, Write};

use twinefish_ciphers::mode::{iso7816, padding};
use zeroize::Zeroizing;

use crate::error::{Damage, Error, Result};
use crate::stream::Sink;
use crate::stream::pipeline::Buffer;

const BAD_PADDING: Damage = Damage::Raw("the padding is not valid");

/// How the last block is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Padding {
    /// One to a block of bytes, each holding their count. Java calls it PKCS#5.
    Pkcs7,
    /// The byte 0x80, then zeros: ISO/IEC 7816-4, and Botan's `OneAndZeros`.
    Iso7816,
    /// Zeros, if the block is partial. Decrypting drops all zeros that end the last block.
    Zero,
    /// Nothing: the data is whole blocks.
    None,
}

impl Padding {
    /// Adds `input` and its padding to `output`, and returns them.
    pub(super) fn push<'a>(
        self,
        input: &[u8],
        block_len: usize,
        output: &'a mut Buffer,
    ) -> &'a mut [u8] {
        let data = output.grow(match self {
            Self::Pkcs7 | Self::Iso7816 => padding::padded_len(input.len(), block_len),
            Self::Zero => input.len().next_multiple_of(block_len),
            Self::None => input.len(),
        });
        data[..input.len()].copy_from_slice(input);
        match self {
            Self::Pkcs7 => padding::pad(data, input.len()),
            Self::Iso7816 => iso7816::pad(data, input.len()),
            Self::Zero | Self::None => data[input.len()..].fill(0),
        }
        data
    }

    /// Passes the whole blocks of `write_blocks` on to `sink`, less their padding.
    pub(super) fn strip(
        self,
        block_len: usize,
        sink: Sink,
        write_blocks: impl FnOnce(Sink) -> Result<()>,
    ) -> Result<()> {
        let padding_len: fn(&[u8]) -> Option<usize> = match self {
            Self::Pkcs7 => |block| Some(padding::padding_len(block)).filter(|&len| len > 0),
            Self::Iso7816 => |block| Some(iso7816::padding_len(block)).filter(|&len| len > 0),
            Self::Zero => |block| Some(block.iter().rev().take_while(|&&byte| byte == 0).count()),
            Self::None => return write_blocks(sink),
        };
        let held = Zeroizing::new(Vec::with_capacity(block_len));
        let mut holder = LastBlockBuffer { sink, block_len, held };
        write_blocks(&mut holder)?;
        let LastBlockBuffer { sink, held, .. } = holder;
        let rest = &held[..held.len() - padding_len(&held).ok_or(BAD_PADDING)?];
        sink.write_all(rest).and_then(|()| sink.flush()).map_err(Error::Write)
    }
}

/// Holds back the last block written, since only the end of the input shows that it is the last.
struct LastBlockBuffer<'a> {
    sink: Sink<'a>,
    block_len: usize,
    held: Zeroizing<Vec<u8>>,
}

impl Write for LastBlockBuffer<'_> {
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
