//! The tar archive inside a `.tar` or `.tar.zst` that another program made.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, bail};
use zstd::zstd_safe::{DCtx, DParameter, InBuffer, OutBuffer};

use super::Plaintext;
use crate::archive::errors::{self, explain};
use crate::archive::format::BLOCK_LEN;
use crate::report::{Failure, Status};

/// A window of 128 MiB, which is also the most that the zstd program allows unasked.
const MAX_WINDOW_LOG: u32 = 27;

pub fn open<'a>(mut plaintext: Plaintext<'a>) -> Result<Box<dyn BufRead + 'a>> {
    let start = plaintext.fill_buf().map_err(explain)?;
    let is_zstd =
        matches!(start, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..]);
    let mut tar: Box<dyn BufRead> = if is_zstd && !is_tar(start) {
        let expanded = Expanded::new(plaintext, MAX_WINDOW_LOG).map_err(explain)?;
        Box::new(BufReader::with_capacity(DCtx::out_size(), expanded))
    } else {
        Box::new(plaintext)
    };
    let mut first = Vec::new();
    tar.by_ref().take(BLOCK_LEN as u64).read_to_end(&mut first).map_err(explain)?;
    if !is_tar(&first) {
        bail!(
            Failure::new(Status::Unreadable, "its plaintext is neither a .tar nor a .tar.zst")
                .hint("`twinefish decrypt` writes it as it is")
        );
    }
    Ok(Box::new(io::Cursor::new(first).chain(tar)))
}

/// Whether `bytes` start with a header, or with the zeros of an empty archive.
fn is_tar(bytes: &[u8]) -> bool {
    let has_header = |block| {
        let mut archive = tar::Archive::new(block);
        archive.entries().is_ok_and(|entries| entries.raw(true).next().is_none_or(|e| e.is_ok()))
    };
    bytes.get(..BLOCK_LEN).is_some_and(has_header)
}

/// Expands zstd frames of any length, on one thread. Unlike the zstd crate's reader, it tells a
/// want of memory from damage.
pub struct Expanded<R> {
    stored: R,
    context: DCtx<'static>,
    is_inside_frame: bool,
}

impl<R: BufRead> Expanded<R> {
    pub fn new(stored: R, max_window_log: u32) -> io::Result<Self> {
        let mut context = DCtx::try_create().ok_or_else(|| errors::out_of_memory(()))?;
        let limit = DParameter::WindowLogMax(max_window_log);
        context.set_parameter(limit).map_err(errors::from_zstd)?;
        Ok(Self { stored, context, is_inside_frame: false })
    }
}

impl<R: BufRead> Read for Expanded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut output = OutBuffer::around(buffer);
        while output.pos() == 0 && output.capacity() > 0 {
            let mut input = InBuffer::around(self.stored.fill_buf()?);
            let has_ended = input.src.is_empty();
            if has_ended && !self.is_inside_frame {
                break;
            }
            let step = self.context.decompress_stream(&mut output, &mut input);
            self.is_inside_frame = step.map_err(errors::from_zstd)? != 0;
            let consumed = input.pos();
            self.stored.consume(consumed);
            if has_ended && self.is_inside_frame && output.pos() == 0 {
                return Err(io::Error::other("it ends inside a zstd frame"));
            }
        }
        Ok(output.pos())
    }
}
