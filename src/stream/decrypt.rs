//! Reading a whole file, to decrypt it or only to verify it.

use std::io::{self, Read, Write};

use super::payload::Payload;
use super::pipeline::Flow;
use super::{Opened, Sink, Source};
use crate::error::Result;
use crate::format::FileKey;
use crate::format::options::Options;
use crate::format::secrets::Secrets;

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
}
