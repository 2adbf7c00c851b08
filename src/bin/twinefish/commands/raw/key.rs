//! The key of `raw`. A wrong one gives garbage and no error, so its format is never guessed.
//! No error here holds any of the key.

use anyhow::{Result, bail};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT};
use twinefish::ciphers::{BlockCipher, Kernel, KeyLengthError, Twine, Twofish};
use twinefish::{Options, SecretError, text};
use zeroize::Zeroizing;

use crate::args::raw::{FamilyName, KeyFormat, RawFlags};
use crate::report::{Failure, Status};
use crate::secrets::{Holds, Origin, SecretReader};

type Bytes = Zeroizing<Vec<u8>>;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Why something is not a key in some format.
#[derive(Debug, PartialEq, thiserror::Error)]
enum FormatError {
    #[error(transparent)]
    NotText(#[from] SecretError),
    #[error("it is not an even number of hex digits")]
    NotHex,
    #[error("it is not valid Base64")]
    NotBase64,
    #[error("it has several parts that could each be a key, such as a key followed by an IV")]
    SeveralKeys,
    #[error("it starts or ends with a space, which may or may not be part of the key")]
    OuterSpace,
}

/// A key of a length that the cipher takes.
pub fn read(args: &RawFlags, reader: &mut SecretReader) -> Result<Bytes> {
    if args.pad_key && args.cipher != FamilyName::Twofish {
        bail!(Failure::usage(
            "--pad-key works only with Twofish, as TWINE has no rule for short keys"
        ));
    }
    // A bad key on the command line is wrong usage; in a file, it is an unusable file.
    let (content, name, status) = match &args.key_file {
        Some(path) => {
            let origin = Origin::file("--key-file", path);
            let file = reader.key_file(&origin, Holds::Key, &Options::default())?;
            (file.open()?, origin.name(), Status::Failed)
        }
        None => {
            let typed = Zeroizing::new(args.key.clone().unwrap_or_default().into_encoded_bytes());
            (typed, "--key".into(), Status::Usage)
        }
    };
    let refuse = |cause: String| Failure::new(status, format_args!("{name}: {cause}"));

    let key = decode(&content, args.key_format).map_err(|error| {
        refuse(error.to_string()).hint(match error {
            FormatError::SeveralKeys => {
                "give the IV separately with --iv; if the parts are all one key, add \
                 --key-format hex"
            }
            FormatError::OuterSpace => {
                "take the space out, or keep every byte with --key-format bytes"
            }
            _ => "--key-format says how the key is written: hex, base64, text or bytes",
        })
    })?;
    let fitted = fit(&key, args).map_err(|error| {
        let failure = refuse(error.to_string());
        if args.key_format == Some(KeyFormat::Bytes) && key.ends_with(b"\n") {
            failure.hint("use --key-format text to leave out the final newline")
        } else if args.cipher == FamilyName::Twofish && is_short(key.len()) {
            failure.hint("--pad-key fills a short key with zeros")
        } else {
            failure
        }
    })?;
    Ok(fitted)
}

/// Whether `--pad-key` can make a Twofish key of it.
fn is_short(key_len: usize) -> bool {
    (1..32).contains(&key_len)
}

/// `key` as the cipher takes it: with the zeros of `--pad-key`.
fn fit(key: &[u8], args: &RawFlags) -> Result<Bytes, KeyLengthError> {
    let is_padded = args.pad_key && is_short(key.len());
    let len = if is_padded { key.len().next_multiple_of(8).max(16) } else { key.len() };
    let mut fitted = Zeroizing::new(vec![0; len]);
    // The cipher knows its lengths, and zeros leave nothing to wipe.
    match args.cipher {
        FamilyName::Twofish => Twofish::unkeyed(Kernel::default()).set_key(&fitted)?,
        FamilyName::Twine => Twine::unkeyed(Kernel::default()).set_key(&fitted)?,
    }
    fitted[..key.len()].copy_from_slice(key);
    Ok(fitted)
}

fn decode(content: &[u8], format: Option<KeyFormat>) -> Result<Bytes, FormatError> {
    match format {
        _ if content.len() > text::MAX_LEN => Err(SecretError::TooLong.into()),
        None if is_list_of_keys(&text::decode(content)?) => Err(FormatError::SeveralKeys),
        None | Some(KeyFormat::Hex) => {
            text::from_hex(&joined(&text::decode(content)?)?).ok_or(FormatError::NotHex)
        }
        Some(KeyFormat::Base64) => from_base64(&joined(&text::decode(content)?)?),
        Some(KeyFormat::Text) => from_text(&text::decode(content)?),
        Some(KeyFormat::Bytes) => Ok(Zeroizing::new(content.into())),
    }
}

/// Whether several lines, or several words, are each a 128-bit key in hex.
fn is_list_of_keys(text: &str) -> bool {
    let is_key = |part: &&str| text::from_hex(part).is_some_and(|bytes| bytes.len() == 16);
    let words = uncommented(text).flat_map(|line| line.split([' ', '\t', ':']));
    uncommented(text).filter(is_key).count() > 1 || words.filter(is_key).count() > 1
}

/// In either alphabet, with or without its `=`.
fn from_base64(text: &str) -> Result<Bytes, FormatError> {
    let mut key = Zeroizing::new(vec![0; base64::decoded_len_estimate(text.len())]);
    let len = [STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT]
        .iter()
        .find_map(|alphabet| alphabet.decode_slice(text, &mut key).ok());
    key.truncate(len.ok_or(FormatError::NotBase64)?);
    Ok(key)
}

/// The one line that is not blank.
fn from_text(text: &str) -> Result<Bytes, FormatError> {
    let mut lines = text.split(LINE_ENDS).filter(|line| !line.trim().is_empty());
    match (lines.next(), lines.next()) {
        (None, _) => Err(SecretError::Empty.into()),
        (Some(_), Some(_)) => Err(SecretError::SeveralLines.into()),
        (Some(line), None) if line.trim_ascii() != line => Err(FormatError::OuterSpace),
        (Some(line), None) => Ok(Zeroizing::new(line.into())),
    }
}

/// The lines without their `#` comments and outer spaces.
fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    text.split(LINE_ENDS).filter_map(|line| line.split('#').next()).map(str::trim)
}

fn joined(text: &str) -> Result<Zeroizing<String>, SecretError> {
    let mut joined = Zeroizing::new(String::with_capacity(text.len()));
    joined.extend(uncommented(text));
    if joined.is_empty() { Err(SecretError::Empty) } else { Ok(joined) }
}
