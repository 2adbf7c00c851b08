//! The key of `raw`. The wrong one gives garbage and no error, so a doubtful one gets a warning.

use anyhow::{Result, bail};
use clap::ValueEnum;
use twinefish::ciphers::{BlockCipher, Kernel, KeyLengthError, Twine, Twofish};
use twinefish::text;
use zeroize::Zeroizing;

use super::key_format::{self, Bytes, LINE_ENDS};
use crate::args::raw::{FamilyName, KeyFormat, RawFlags, name_of};
use crate::failure::{Failure, Status};
use crate::secrets::{Origin, SecretReader};
use crate::ui;

/// A key of a length that the cipher takes.
pub fn read(args: &RawFlags, reader: &mut SecretReader) -> Result<Bytes> {
    if args.pad_key && args.cipher != FamilyName::Twofish {
        bail!(Failure::usage("--pad-key is for Twofish, as TWINE has no rule for short keys"));
    }
    // A bad key on the command line is wrong usage; in a file, it is an unusable file.
    let (content, name, format, status) = match args.key_file.clone().map(Origin::File) {
        Some(file) => (reader.bytes(&file)?, file.name(), args.key_format, Status::Failed),
        None => {
            let typed = Zeroizing::new(args.key.clone().unwrap_or_default().into_encoded_bytes());
            (typed, "--key".into(), args.key_format.or(Some(KeyFormat::Hex)), Status::Usage)
        }
    };
    let written = WrittenKey { content: &content, args };
    let refuse = |cause: &dyn ToString, hints: Vec<String>| {
        let failure = Failure::new(status, format_args!("{name}: {}", cause.to_string()));
        if hints.is_empty() { failure } else { failure.hint(hints.join("; ")) }
    };

    let (key, read_as) = match format {
        None => key_format::guess(&content),
        Some(format) => match key_format::decode(&content, format) {
            Ok(key) => (key, format),
            Err(error) => bail!(refuse(&error, written.other_readings(&[], format))),
        },
    };
    let fitted = written.fit(&key).map_err(|error| {
        let mut hints = written.other_readings(&key, read_as);
        if format.is_none() && read_as == KeyFormat::Bytes {
            hints.extend(written.signs_of_text().map(String::from));
        }
        if args.cipher == FamilyName::Twofish && is_short(key.len()) {
            hints.push("--pad-key fills a short key with zeros".into());
        }
        refuse(&error, hints)
    })?;

    if format.is_none() {
        let doubts = written.doubts(&key, read_as);
        if !doubts.is_empty() {
            ui::warn(format_args!(
                "{name}: read as {}, a key of {} bytes, but {}; choose with --key-format",
                name_of(read_as),
                key.len(),
                doubts.join(", and ")
            ));
        }
    } else if read_as == KeyFormat::Text && key.trim_ascii().len() < key.len() {
        ui::warn(format_args!("{name}: the key starts or ends with a space, which is part of it"));
    }
    Ok(fitted)
}

/// Whether `--pad-key` can make a Twofish key of it.
fn is_short(key_len: usize) -> bool {
    (1..32).contains(&key_len)
}

/// A key as it was given, and the flags that say which lengths will do.
struct WrittenKey<'a> {
    content: &'a [u8],
    args: &'a RawFlags,
}

impl WrittenKey<'_> {
    /// `key` as the cipher takes it: with the zeros of `--pad-key`.
    fn fit(&self, key: &[u8]) -> Result<Bytes, KeyLengthError> {
        let is_padded = self.args.pad_key && is_short(key.len());
        let len = if is_padded { key.len().next_multiple_of(8).max(16) } else { key.len() };
        let mut fitted = Zeroizing::new(vec![0; len]);
        // The cipher knows its lengths, and zeros leave nothing to wipe.
        match self.args.cipher {
            FamilyName::Twofish => Twofish::unkeyed(Kernel::default()).set_key(&fitted)?,
            FamilyName::Twine => Twine::unkeyed(Kernel::default()).set_key(&fitted)?,
        }
        fitted[..key.len()].copy_from_slice(key);
        Ok(fitted)
    }

    /// Why `key`, which is a guess, may not be the one that was meant.
    fn doubts(&self, key: &[u8], read_as: KeyFormat) -> Vec<String> {
        let mut doubts = Vec::new();
        match read_as {
            KeyFormat::Bytes => doubts.extend(self.signs_of_text().map(String::from)),
            KeyFormat::Hex if self.is_list_of_keys() => {
                doubts.push("each of its lines could be a key".into());
            }
            _ => {}
        }
        doubts.extend(self.other_readings(key, read_as));
        doubts
    }

    /// A remark on each format that gives a usable key other than `key`.
    fn other_readings(&self, key: &[u8], read_as: KeyFormat) -> Vec<String> {
        let decode = |format| key_format::decode(self.content, format).ok();
        let is_plausible = |format: &KeyFormat| match format {
            _ if *format == read_as => false,
            // Hex digits are Base64 too, but a real key in Base64 is never all hex digits.
            KeyFormat::Base64 => decode(KeyFormat::Hex).is_none() && !self.is_nearly_hex(),
            // Where the two differ, the bytes have a line end or a byte order mark.
            KeyFormat::Bytes => decode(KeyFormat::Text).is_none_or(|text| self.fit(&text).is_err()),
            KeyFormat::Hex | KeyFormat::Text => true,
        };
        let formats = KeyFormat::value_variants().iter().copied().filter(is_plausible);
        let remark = |format| {
            let other = decode(format).filter(|other| **other != key && self.fit(other).is_ok())?;
            Some(format!("--key-format {} gives a key of {} bytes", name_of(format), other.len()))
        };
        formats.filter_map(remark).collect()
    }

    /// Signs that the content is text, and not meant byte for byte.
    fn signs_of_text(&self) -> impl Iterator<Item = &'static str> {
        // In any encoding of one byte, such as Latin-1. Random bytes seldom pass for this.
        let is_line =
            |line: &[u8]| !line.iter().any(|byte| byte.is_ascii_control() && *byte != b'\t');
        let has_line_end = matches!(self.content.last(), Some(b'\n' | b'\r'))
            && self.content.split(|byte| b"\r\n".contains(byte)).all(is_line);
        let marks: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];
        let has_mark = marks.iter().any(|mark| self.content.starts_with(mark))
            && text::decode(self.content).is_ok();
        let signs_of_text = [
            (self.is_nearly_hex(), "it looks like hex with a digit missing or mistyped"),
            (has_line_end, "its line end counts as part of the key"),
            (has_mark, "its byte order mark counts as part of the key"),
        ];
        signs_of_text.into_iter().filter_map(|(applies, sign)| applies.then_some(sign))
    }

    /// Whether it is not hex, though at most one character in ten is no hex digit.
    fn is_nearly_hex(&self) -> bool {
        let Ok(text) = text::decode(self.content) else { return false };
        let characters = text.chars().filter(|&c| c != ':' && !c.is_whitespace());
        let strays = characters.clone().filter(|c| !c.is_ascii_hexdigit()).count();
        let count = characters.count();
        count > 0 && strays <= count / 10 && text::from_hex(&text).is_none()
    }

    /// Whether it has several lines of hex that are each a 128-bit key, as a key and its IV are.
    fn is_list_of_keys(&self) -> bool {
        let text = text::decode(self.content).unwrap_or_default();
        let lines = text.split(LINE_ENDS).filter_map(text::from_hex);
        lines.filter(|line| line.len() == 16).count() > 1
    }
}
