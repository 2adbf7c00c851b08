//! Encrypting a file anew, with no more than a chunk of its plaintext at a time.

use super::encrypt::write_file;
use super::payload::Payload;
use super::pipeline::{Buffer, Flow};
use super::{Opened, Sink};
use crate::error::Result;
use crate::format::FileKey;
use crate::format::chunk::{CHUNK_LEN, Chunks};
use crate::format::options::Options;
use crate::format::secrets::Secrets;

impl Opened<'_> {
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
