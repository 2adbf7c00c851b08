//! Reading a whole file: to decrypt it, to verify it, or to encrypt it anew.

use std::io::{self, Read, Write};

use super::encrypt::write_file;
use super::pipeline::{self, Buffer, Flow, Piece};
use super::{Opened, Sink, Source};
use crate::error::{Damage, Result};
use crate::format::FileKey;
use crate::format::chunk::{Authentic, CHUNK_LEN, Chunks, TAG_LEN};
use crate::format::header::Header;
use crate::format::options::Options;
use crate::format::secrets::Secrets;

pub const NO_FINAL_CHUNK: Damage = Damage::CutShort("its final chunk is missing");

/// Decrypts all of `input`, binary or armored, to `output`.
///
/// Only authenticated bytes are written. But they are written as they come, so after an error
/// `output` may hold the start of the plaintext.
pub fn decrypt(
    secrets: &Secrets,
    options: &Options,
    input: impl Read + Send,
    mut output: impl Write + Send,
) -> Result<()> {
    let file = Opened::new(Source::Stream(Box::new(input)))?;
    let file_key = secrets.unlock(&file.header, options)?;
    file.decrypt(&file_key, options, &mut output)
}

/// What it takes to read the chunks under one header.
#[derive(Clone, Copy)]
pub(super) struct Payload<'a> {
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

impl Opened<'_> {
    /// Writes the plaintext.
    pub fn decrypt(self, file_key: &FileKey, options: &Options, sink: Sink) -> Result<()> {
        let payload = Payload::authenticated(&self.header, file_key, options)?;
        payload.run(self.chunks, sink, |mut chunks| {
            move |piece, output| {
                let chunk = payload.open(&mut chunks, piece)?;
                chunk.decrypt(output.grow(chunk.len));
                Ok(Flow::Continue)
            }
        })
    }

    /// Fails exactly where [`decrypt`](Self::decrypt) would, without making the plaintext.
    pub fn verify(self, file_key: &FileKey, options: &Options) -> Result<()> {
        let payload = Payload::authenticated(&self.header, file_key, options)?;
        payload.run(self.chunks, &mut io::sink(), |mut chunks| {
            move |piece, _| payload.open(&mut chunks, piece).map(|_| Flow::Continue)
        })
    }

    /// Writes the same plaintext as a new file under `secrets`, with a fresh file key.
    pub fn rekey(
        self,
        file_key: &FileKey,
        secrets: &Secrets,
        options: &Options,
        sink: Sink,
    ) -> Result<()> {
        let payload = Payload::authenticated(&self.header, file_key, options)?;
        let (new_key, suite) = (FileKey::generate()?, options.suite());
        write_file(&new_key, secrets, options, sink, |sink| {
            payload.run(self.chunks, sink, |mut old| {
                let mut new = Chunks::new(&new_key, suite, options.kernel);
                let mut scratch = None;
                move |piece, output| {
                    let chunk = payload.open(&mut old, piece)?;
                    let plaintext = match &mut scratch {
                        Some(buffer) => buffer,
                        None => scratch.insert(Buffer::new(CHUNK_LEN)?),
                    };
                    plaintext.truncate(0);
                    chunk.decrypt(plaintext.grow(chunk.len));
                    new.seal(piece.index, plaintext, output.grow(suite.stored_len(chunk.len)))?;
                    Ok(Flow::Continue)
                }
            })
        })
    }
}
