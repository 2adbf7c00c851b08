//! The stored chunks that follow a header, for every way of reading them.

use std::io::Read;

use twinefish_ciphers::wipe::scrubbed;

use super::Body;
use super::pipeline::{Buffer, Chunking, Flow, Piece};
use crate::access::Verified;
use crate::error::{Damage, Error, Result};
use crate::format::chunk::{Authentic, Chunks};
use crate::format::layout::{self, Layout};
use crate::format::{FileKey, Header};
use crate::options::Options;

pub const NO_FINAL_CHUNK: Damage = Damage::CutShort("its final chunk is missing");

/// How many bytes after a file are counted in a stream, which may never end.
const MAX_COUNTED: u64 = 1 << 30;

/// What it takes to read the chunks under one header.
pub struct Payload {
    pub layout: Layout,
    pub file_key: FileKey,
    pub options: Options,
    pub signature: Option<Verified>,
}

/// Opens chunks on one thread.
pub struct ChunkOpener {
    layout: Layout,
    chunks: Chunks,
    signature: Option<Verified>,
    /// Whether a chunk that fails may be a final one with other bytes after it.
    pub looks_for_the_end: bool,
}

impl Payload {
    pub fn authenticated(header: &Header, file_key: FileKey, options: &Options) -> Result<Self> {
        header.authenticate(&file_key)?;
        Self::without_checking_the_mac(header, file_key, options)
    }

    pub fn without_checking_the_mac(
        header: &Header,
        file_key: FileKey,
        options: &Options,
    ) -> Result<Self> {
        let signature = Verified::of(header, &file_key, options)?;
        Ok(Self { layout: header.layout(), file_key, options: options.clone(), signature })
    }

    /// Into stored chunks, from `first_index` on.
    pub fn chunking(&self, first_index: u64) -> Chunking {
        Chunking { first_index, ..Chunking::new(self.layout.stride()) }
    }

    pub fn opener(&self) -> ChunkOpener {
        let chunks = Chunks::new(&self.file_key, self.layout, self.options.kernel);
        ChunkOpener {
            layout: self.layout,
            chunks,
            signature: self.signature.clone(),
            looks_for_the_end: true,
        }
    }

    /// For one thread: hands each chunk that is authentic to `work`.
    pub fn transform<W: FnMut(u64, &Authentic, &mut Buffer) -> Result<()>>(
        &self,
        mut work: W,
    ) -> impl FnMut(Piece, &mut Buffer) -> Result<Flow> + use<W> {
        let (mut opener, ignores_trailing) = (self.opener(), self.options.ignore_trailing_bytes);
        move |piece, output| {
            let (chunk, flow) = opener.open(piece)?;
            // A run that is going to fail must not write what looks like a whole plaintext.
            if flow == Flow::Continue || ignores_trailing {
                work(piece.index, &chunk, output)?;
            }
            Ok(flow)
        }
    }

    pub fn decryption(&self) -> impl FnMut(Piece, &mut Buffer) -> Result<Flow> + Send + use<> {
        self.transform(|_, chunk, output| {
            chunk.decrypt(output.grow(chunk.len));
            Ok(())
        })
    }

    /// Fails if the chunks ended before the input did. Without a `known_len` it reads on in `body`.
    pub fn check_end(
        &self,
        flow: Flow,
        known_len: Option<u64>,
        body: &mut Body<impl Read>,
    ) -> Result<()> {
        match flow {
            Flow::EndsAt(end) if !self.options.ignore_trailing_bytes => {
                let file_len = known_len.map_or_else(|| body.skip_to(end + MAX_COUNTED), Ok)?;
                let len = file_len.saturating_sub(end);
                let is_exact = known_len.is_some() || len < MAX_COUNTED;
                Err(Damage::TrailingBytes { len, is_exact }.into())
            }
            _ => Ok(()),
        }
    }

    /// The length of the whole plaintext, proven by its final chunk, and how that chunk ended.
    /// `read(offset, len)` gives that part of the file.
    pub fn find_end(
        &self,
        file_len: u64,
        mut read: impl FnMut(u64, usize) -> Result<Vec<u8>>,
    ) -> Result<(u64, Flow)> {
        let (last_index, last_len) = self.layout.final_chunk(file_len);
        let mut opener = scrubbed(|| self.opener());
        // `None` for a full chunk.
        let mut end_in = |index: u64| {
            let is_last = index == last_index;
            let len = if is_last { last_len } else { self.layout.stride() };
            let bytes = &read(self.layout.chunk_start(index), len)?;
            scrubbed(|| {
                let (chunk, flow) = opener.open(Piece { index, bytes, before: &[], is_last })?;
                let end = (layout::plaintext_start(index) + chunk.len as u64, flow);
                Ok((chunk.len < layout::CHUNK_LEN).then_some(end))
            })
        };
        let damage = match end_in(last_index) {
            Err(Error::Damaged(damage)) => damage,
            end => return end?.ok_or(NO_FINAL_CHUNK.into()),
        };
        // If other bytes follow the file, it ends where the authentic chunks do.
        let mut candidates = 0..last_index;
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            match end_in(middle) {
                Ok(Some(end)) => return Ok(end),
                Ok(None) => candidates.start = middle + 1,
                Err(Error::Damaged(_)) => candidates.end = middle,
                Err(error) => return Err(error),
            }
        }
        Err(damage.into())
    }
}

impl ChunkOpener {
    /// Authenticates a stored chunk, or says what is wrong with it.
    pub fn open<'a>(&'a mut self, piece: Piece<'a>) -> Result<(Authentic<'a>, Flow)> {
        let Piece { index, bytes, is_last, .. } = piece;
        if bytes.len() < self.layout.trailer_len() {
            return Err(NO_FINAL_CHUNK.into());
        }
        let (keys, start) = (self.chunks.select(index)?, self.layout.chunk_start(index));
        let find_final = || self.looks_for_the_end.then(|| keys.find_final(bytes)).flatten();
        let is_signed_right = |chunk: &Authentic| {
            self.signature
                .as_ref()
                .is_none_or(|signature| signature.holds_for_chunk(index, chunk.trailer))
        };
        let Some(chunk) = keys.authenticate(bytes).or_else(find_final).filter(is_signed_right)
        else {
            let bytes = start..start + bytes.len() as u64;
            return Err(Damage::Chunk { index, bytes, is_last }.into());
        };
        let end = Flow::EndsAt(start + chunk.stored_len() as u64);
        let flow = if chunk.stored_len() < bytes.len() { end } else { Flow::Continue };
        Ok((chunk, flow))
    }
}
