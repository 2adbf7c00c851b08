//! The stored chunks that follow a header, for every way of reading them.

use super::pipeline::{self, Buffer, Flow, Piece};
use super::{Sink, Source};
use crate::error::{Damage, Result};
use crate::format::FileKey;
use crate::format::chunk::{Authentic, CHUNK_LEN, Chunks, TAG_LEN};
use crate::format::header::Header;
use crate::format::options::Options;

pub const NO_FINAL_CHUNK: Damage = Damage::CutShort("its final chunk is missing");

/// What it takes to read the chunks under one header.
#[derive(Clone, Copy)]
pub struct Payload<'a> {
    pub header: &'a Header,
    pub file_key: &'a FileKey,
    pub options: &'a Options,
}

impl<'a> Payload<'a> {
    pub fn authenticated(
        header: &'a Header,
        file_key: &'a FileKey,
        options: &'a Options,
    ) -> Result<Self> {
        header.authenticate(file_key)?;
        Ok(Self { header, file_key, options })
    }

    /// The length of a stored full chunk.
    pub fn stride(self) -> usize {
        self.header.suite.stored_len(CHUNK_LEN)
    }

    pub fn chunks(self) -> Chunks {
        Chunks::new(self.file_key, self.header.suite, self.options.kernel)
    }

    /// Runs the pipeline over stored chunks.
    pub fn run<T: FnMut(Piece, &mut Buffer) -> Result<Flow>>(
        self,
        source: Source,
        sink: Sink,
        new_transform: impl Fn(Chunks) -> T + Sync,
    ) -> Result<()> {
        let threads = self.options.threads.get();
        pipeline::run(source, self.stride(), sink, threads, || new_transform(self.chunks()))
    }

    /// Authenticates a stored chunk, or says what is wrong with it.
    pub fn open<'c>(self, chunks: &'c mut Chunks, piece: Piece<'c>) -> Result<Authentic<'c>> {
        let Piece { index, bytes, is_last } = piece;
        if bytes.len() < TAG_LEN {
            return Err(NO_FINAL_CHUNK.into());
        }
        chunks.authenticate(index, bytes)?.ok_or_else(|| {
            let start = self.header.stored_len() + index * self.stride() as u64;
            Damage::Chunk { index, bytes: start..start + bytes.len() as u64, is_last }.into()
        })
    }
}
