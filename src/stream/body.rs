//! A file's bytes, whether they come as they are or in armor, and the header that starts them.

use std::io::{Read, Seek, SeekFrom};

use super::foreign;
use super::source::{ReadAt, Source};
use crate::error::{Damage, Error, Result};
use crate::format::armor::{self, ArmorReader};
use crate::format::header::{self, BAD_CHECKSUM, Header, MAGIC, PREFIX_LEN};

const CUT_SHORT: Damage = Damage::CutShort("it ends inside the header");

/// Whether `start`, the first 32 bytes of something or more, is how twinefish starts a file.
pub fn looks_encrypted(start: &[u8]) -> bool {
    start.starts_with(&MAGIC) || start.starts_with(armor::BEGIN)
}

pub struct Body<R> {
    form: BodyForm<R>,
    /// How many bytes have been read, without armor.
    position: u64,
}

enum BodyForm<R> {
    Binary(R),
    Armored(Box<ArmorReader<R>>),
}

impl<R: Read> Body<R> {
    /// Takes `input` as it is.
    pub fn binary(input: R) -> Self {
        Self { form: BodyForm::Binary(input), position: 0 }
    }

    /// Tells binary from armor, and reads the header and not a byte more.
    pub fn open(mut input: R, forgives_checksum: bool) -> Result<(Header, Self)> {
        let mut bytes = Vec::with_capacity(foreign::START_LEN);
        let mut read_start = |bytes: &mut Vec<u8>, len: usize| {
            input.by_ref().take(len as u64).read_to_end(bytes).map_err(Error::Read)
        };
        read_start(&mut bytes, MAGIC.len())?;
        let mut body = if !bytes.is_empty() && MAGIC.starts_with(&bytes) {
            Self { form: BodyForm::Binary(input), position: bytes.len() as u64 }
        } else {
            read_start(&mut bytes, foreign::START_LEN - MAGIC.len())?;
            let reader = ArmorReader::new(&bytes, input)?;
            let reader = reader.ok_or_else(|| Error::NotTwinefish(foreign::identify(&bytes)))?;
            let mut body = Self { form: BodyForm::Armored(Box::new(reader)), position: 0 };
            bytes.clear();
            body.read_up_to(&mut bytes, MAGIC.len())?;
            body
        };
        if !MAGIC.starts_with(&bytes) {
            return Err(
                Damage::Header("the armored data does not start with a twinefish header").into()
            );
        }
        let mut complete = |bytes: &mut Vec<u8>, len| {
            body.read_up_to(bytes, len)?;
            (bytes.len() == len).then_some(()).ok_or(Error::from(CUT_SHORT))
        };
        complete(&mut bytes, PREFIX_LEN)?;
        let len = header::stated_len(&bytes)?;
        complete(&mut bytes, len)?;
        let is_intact = header::checksum_holds(&bytes);
        match Header::parse(bytes) {
            result if is_intact => Ok((result?, body)),
            Ok(header) if forgives_checksum => Ok((header, body)),
            _ => Err(BAD_CHECKSUM.into()),
        }
    }

    pub fn is_armored(&self) -> bool {
        matches!(self.form, BodyForm::Armored(_))
    }

    /// Whether there is other text around its armor. Certain once all has been read.
    pub fn has_other_text(&self) -> bool {
        matches!(&self.form, BodyForm::Armored(reader) if reader.has_other_text)
    }

    /// Like [`Read::read`].
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let len = match &mut self.form {
            BodyForm::Binary(input) => input.read(buffer).map_err(Error::Read)?,
            BodyForm::Armored(reader) => reader.read(buffer)?,
        };
        self.position += len as u64;
        Ok(len)
    }

    /// [`read`](Self::read), as often as it is interrupted.
    pub fn read_retrying(&mut self, buffer: &mut [u8]) -> Result<usize> {
        loop {
            match self.read(buffer) {
                Err(error) if error.is_interruption() => {}
                result => return result,
            }
        }
    }

    /// Lengthens `bytes` to `len`, or as far as the input goes.
    pub fn read_up_to(&mut self, bytes: &mut Vec<u8>, len: usize) -> Result<()> {
        let mut filled = bytes.len();
        bytes.resize(len, 0);
        while filled < len
            && let more @ 1.. = self.read_retrying(&mut bytes[filled..])?
        {
            filled += more;
        }
        bytes.truncate(filled);
        Ok(())
    }

    /// Reads on to `position` or to the end, whichever comes first, and returns where that is.
    pub fn skip_to(&mut self, position: u64) -> Result<u64> {
        let mut buffer = vec![0; 64 * 1024];
        while let room @ 1.. = position.saturating_sub(self.position).min(buffer.len() as u64)
            && self.read_retrying(&mut buffer[..room as usize])? > 0
        {}
        Ok(self.position)
    }
}

impl<R: Read + Seek> Body<R> {
    /// `position` is within the file. Armor has no fixed measure, so it is read up to there.
    pub fn seek_to(&mut self, position: u64) -> Result<()> {
        match &mut self.form {
            BodyForm::Binary(input) => {
                let distance = position.wrapping_sub(self.position) as i64;
                input.seek_relative(distance).map_err(Error::Read)?;
                self.position = position;
            }
            BodyForm::Armored(reader) if position < self.position => {
                reader.rewind()?;
                self.position = 0;
            }
            BodyForm::Armored(_) => {}
        }
        self.skip_to(position).map(drop)
    }

    /// Up to `len` bytes from `position` on.
    pub fn read_at(&mut self, position: u64, len: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.seek_to(position)?;
        self.read_up_to(&mut bytes, len).map(|()| bytes)
    }

    /// Goes to the end, and returns the file's length.
    pub fn seek_to_end(&mut self) -> Result<u64> {
        let BodyForm::Binary(input) = &mut self.form else { return self.skip_to(u64::MAX) };
        let here = input.stream_position().map_err(Error::Read)?;
        let end = input.seek(SeekFrom::End(0)).map_err(Error::Read)?;
        self.position = self.position.saturating_add(end).saturating_sub(here);
        Ok(self.position)
    }
}

impl<'a> Body<Source<'a>> {
    /// What can be read at any offset, and the offset of the next byte.
    pub fn positioned(&self) -> Option<(&'a dyn ReadAt, u64)> {
        match self.form {
            BodyForm::Binary(Source::At(file, offset)) => Some((file, offset)),
            _ => None,
        }
    }

    /// The file's length, if it can be had without reading.
    pub fn known_len(&self) -> Result<Option<u64>> {
        let Some((file, offset)) = self.positioned() else { return Ok(None) };
        Ok(Some(self.position + file.size().map_err(Error::Read)?.saturating_sub(offset)))
    }
}
