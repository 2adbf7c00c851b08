//! Writing a file.

use std::io::{Read, Write};

use super::pipeline::{self, Flow};
use super::{Sink, Source};
use crate::error::{Error, Result};
use crate::format::armor::ArmorWriter;
use crate::format::chunk::{CHUNK_LEN, Chunks};
use crate::format::options::Options;
use crate::format::secrets::Secrets;
use crate::format::{FileKey, header};

/// Encrypts all of `input` to `output`, so that any one of `secrets` decrypts it.
///
/// Neither needs a buffer. After an error the output has no final chunk, so it never decrypts.
pub fn encrypt(
    secrets: &Secrets,
    options: &Options,
    input: impl Read + Send,
    mut output: impl Write + Send,
) -> Result<()> {
    encrypt_source(secrets, options, Source::Stream(Box::new(input)), &mut output)
}

/// [`encrypt`] for any source.
pub fn encrypt_source(
    secrets: &Secrets,
    options: &Options,
    source: Source,
    sink: Sink,
) -> Result<()> {
    encrypt_under(&FileKey::generate()?, secrets, options, source, sink)
}

pub(super) fn encrypt_under(
    file_key: &FileKey,
    secrets: &Secrets,
    options: &Options,
    source: Source,
    sink: Sink,
) -> Result<()> {
    let suite = options.suite();
    write_file(file_key, secrets, options, sink, |sink| {
        pipeline::run(source, CHUNK_LEN, sink, options.threads.get(), || {
            let mut chunks = Chunks::new(file_key, suite, options.kernel);
            move |piece, output| {
                let stored = output.grow(suite.stored_len(piece.bytes.len()));
                chunks.seal(piece.index, piece.bytes, stored).map(|()| Flow::Continue)
            }
        })
    })
}

/// Writes a header and then the chunks of `write_chunks`, in armor if that is wanted.
pub(super) fn write_file(
    file_key: &FileKey,
    secrets: &Secrets,
    options: &Options,
    sink: Sink,
    write_chunks: impl FnOnce(Sink) -> Result<()>,
) -> Result<()> {
    let header = header::encode(options.suite(), &secrets.wrap(file_key, options)?, file_key);
    let write = |sink: Sink| {
        sink.write_all(&header).map_err(Error::Write)?;
        write_chunks(sink)
    };
    if !options.armor {
        return write(sink);
    }
    let mut armor = ArmorWriter::new(sink);
    write(&mut armor)?;
    armor.finish().map_err(Error::Write)
}
