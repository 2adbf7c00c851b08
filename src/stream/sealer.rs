//! Writing a file: its header, its sealed chunks, and armor round both.

use std::io::{self, Write};

use twinefish_ciphers::Kernel;

use super::pipeline::{Buffer, Flow, Piece};
use crate::access::{Secrets, Signing};
use crate::error::{Error, Result};
use crate::format::armor::ArmorWriter;
use crate::format::chunk::Chunks;
use crate::format::layout::Layout;
use crate::format::{FileKey, Header};
use crate::options::Options;

/// What it takes to write the chunks under one header.
pub struct Sealer {
    file_key: FileKey,
    layout: Layout,
    kernel: Kernel,
    signing: Option<Signing>,
}

impl Sealer {
    /// For a new file, under a fresh key.
    pub fn new(secrets: &Secrets, options: &Options) -> Result<(Self, Header)> {
        Self::under(FileKey::generate()?, secrets, options)
    }

    fn under(file_key: FileKey, secrets: &Secrets, options: &Options) -> Result<(Self, Header)> {
        #[cfg_attr(not(feature = "public-keys"), expect(unused_mut))]
        let mut slots = secrets.make_slots(&file_key, options)?;
        #[cfg(feature = "public-keys")]
        let begin = |signer| Signing::begin(signer, &file_key, options.suite(), &mut slots);
        #[cfg(feature = "public-keys")]
        let signing = secrets.signer().map(begin).transpose()?;
        #[cfg(not(feature = "public-keys"))]
        let signing = None;
        let header = Header::new(options.suite(), slots, &file_key)?;
        let sealer = Self { file_key, layout: header.layout(), kernel: options.kernel, signing };
        Ok((sealer, header))
    }

    pub fn file_key(&self) -> &FileKey {
        &self.file_key
    }

    /// For one thread: turns a piece of plaintext into a stored chunk.
    pub fn transform(&self) -> impl FnMut(Piece, &mut Buffer) -> Result<Flow> + Send + use<> {
        let (layout, mut chunks) =
            (self.layout, Chunks::new(&self.file_key, self.layout, self.kernel));
        let signing = self.signing.clone();
        move |piece, output| {
            let stored = output.grow(layout.stored_len(piece.bytes.len()));
            let trailer = chunks.select(piece.index)?.seal(piece.bytes, stored);
            if let Some(signing) = &signing {
                signing.sign_chunk(piece.index, trailer);
            }
            Ok(Flow::Continue)
        }
    }
}

/// An output that has its header, and takes stored chunks.
pub enum Envelope<W> {
    Binary(W),
    Armored(ArmorWriter<W>),
}

impl<W: Write> Envelope<W> {
    pub fn begin(header: &Header, armor: bool, output: W) -> Result<Self> {
        let mut envelope =
            if armor { Self::Armored(ArmorWriter::new(output)) } else { Self::Binary(output) };
        envelope.write_all(header.as_bytes()).map_err(Error::Write)?;
        Ok(envelope)
    }

    /// Ends the armor, and flushes.
    pub fn finish(self) -> Result<W> {
        let output = match self {
            Self::Binary(output) => Ok(output),
            Self::Armored(armor) => armor.finish(),
        };
        output.and_then(|mut output| output.flush().map(|()| output)).map_err(Error::Write)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Binary(output) => output,
            Self::Armored(armor) => armor,
        }
    }
}

impl<W: Write> Write for Envelope<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;

    #[test]
    fn the_worked_example_is_written_byte_for_byte() {
        let hex = "9796546c64ab15ab7468b479f3b3c20d5840af05ac0f999ad7a089512d01572e";
        let file_key = FileKey::from_bytes(&hex::decode(hex).unwrap().try_into().unwrap());
        let secrets = Key::from_bytes(&std::array::from_fn(|i| i as u8)).into();
        let (sealer, header) = Sealer::under(file_key, &secrets, &Options::default()).unwrap();
        let piece = Piece { index: 0, bytes: &[0, 1, 2, 3, 4], before: &[], is_last: true };
        let mut chunk = Buffer::new(100).unwrap();
        sealer.transform()(piece, &mut chunk).unwrap();
        assert_eq!(
            [header.as_bytes(), &chunk].concat(),
            include_bytes!("../../tests/data/format-v1/example.twf")
        );
    }
}
