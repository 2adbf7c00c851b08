//! The tar archive inside a `.tar` or `.tar.zst` that another program made.

use std::io::{self, BufRead, BufReader, Read};

use zstd::Decoder;
use zstd::zstd_safe::DCtx;

use crate::archive::error::{ArchiveError, Result};
use crate::archive::format::tar::{BLOCK_LEN, starts_an_archive};

/// A window of 128 MiB, which is also the most that the zstd program allows unasked.
const MAX_WINDOW_LOG: u32 = 27;

pub fn open<'a>(mut plaintext: impl BufRead + 'a) -> Result<Box<dyn BufRead + 'a>> {
    let start = plaintext.fill_buf()?;
    let is_zstd =
        matches!(start, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..]);
    let mut tar: Box<dyn BufRead> = if is_zstd && !starts_an_archive(start) {
        let mut expanded = Decoder::with_buffer(plaintext)?;
        expanded.window_log_max(MAX_WINDOW_LOG)?;
        Box::new(BufReader::with_capacity(DCtx::out_size(), expanded))
    } else {
        Box::new(plaintext)
    };
    let mut first = Vec::new();
    tar.by_ref().take(BLOCK_LEN as u64).read_to_end(&mut first)?;
    // An empty archive is zeros alone. A disk's image may start with zeros too.
    if !starts_an_archive(&first)
        || (first.iter().all(|&byte| byte == 0) && has_more_than_zeros(&mut tar)?)
    {
        return Err(ArchiveError::NotAnArchive);
    }
    Ok(Box::new(io::Cursor::new(first).chain(tar)))
}

fn has_more_than_zeros(input: &mut dyn BufRead) -> io::Result<bool> {
    input.bytes().find(|byte| !matches!(byte, Ok(0))).transpose().map(|byte| byte.is_some())
}
