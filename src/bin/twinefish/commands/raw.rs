//! `twinefish raw`

use anyhow::{Result, bail};
use twinefish::ciphers::Family;
use twinefish::raw::{self, Chaining, Padding};
use twinefish::text::{self, from_hex};
use twinefish::{Error, Key, Options, Sink};
use zeroize::Zeroizing;

use crate::args::groups::Inputs;
use crate::args::raw::{FamilyName, PaddingName, Raw, RawDirection};
use crate::args::values::TextbookMode;
use crate::batch::{self, InputAction, Job, Outcome, Work};
use crate::failure::Failure;
use crate::input::Reader;
use crate::input::walk::Wanted;
use crate::output::plan::Planner;
use crate::output::{Content, Overwrite};
use crate::secrets::{Origin, SecretReader};
use crate::tally::Tally;

type Bytes = Zeroizing<Vec<u8>>;

pub fn run(direction: RawDirection, tally: &Tally) -> Result<()> {
    match direction {
        RawDirection::Encrypt(args) => transform::<false>(&args, tally),
        RawDirection::Decrypt(args) => transform::<true>(&args, tally),
    }
}

fn transform<const DECRYPT: bool>(args: &Raw, tally: &Tally) -> Result<()> {
    let options = args.engine.options(false)?;
    let iv =
        args.iv.as_deref().map(|iv| from_hex(iv).ok_or_else(|| not_hex("--iv"))).transpose()?;
    let chaining = chaining(args, iv.as_ref().map(|iv| &iv[..]))?;
    let files = Inputs { files: args.file.iter().cloned().collect(), ..Inputs::default() };
    let (key, inputs, in_use) = files.gather(Wanted::Plain, tally, |reader| key(args, reader))?;
    let family = if args.cipher == FamilyName::Twofish { Family::Twofish } else { Family::Twine };
    let raw = raw::Raw::new(family, &key, chaining, DECRYPT, &options)
        .map_err(|error| explain(error, args))?;

    let content = if DECRYPT { Content::Unknown } else { Content::Binary };
    let jobs = Planner::new(&inputs, &in_use, Overwrite::by_flag(args.force), content).jobs(
        inputs,
        false,
        tally,
        |_| Ok(args.output.clone()),
    );
    batch::run(&Textbook::<DECRYPT>(raw), &jobs, content, InputAction::Keep, &options, tally);
    Ok(())
}

fn chaining<'a>(args: &Raw, iv: Option<&'a [u8]>) -> Result<Chaining<'a>> {
    let padding = match args.padding {
        None | Some(PaddingName::Pkcs7) => Padding::Pkcs7,
        Some(PaddingName::Zero) => Padding::Zero,
        Some(PaddingName::None) => Padding::None,
    };
    Ok(match (args.mode, iv) {
        (TextbookMode::Ecb, None) => Chaining::Ecb(padding),
        (TextbookMode::Ecb, Some(_)) => bail!(Failure::usage("ECB takes no --iv")),
        (_, None) => bail!(Failure::usage("CBC and CTR need --iv")),
        (TextbookMode::Cbc, Some(iv)) => Chaining::Cbc(iv, padding),
        (TextbookMode::Ctr, Some(iv)) if args.padding.is_none() || padding == Padding::None => {
            Chaining::Ctr(iv)
        }
        (TextbookMode::Ctr, _) => bail!(Failure::usage("CTR has no padding")),
    })
}

fn key(args: &Raw, reader: &mut SecretReader) -> Result<Bytes> {
    let key = match &args.key_file {
        Some(path) => {
            let content = reader.bytes(&Origin::File(path.clone()))?;
            let text = text::decode(&content).unwrap_or_default();
            let hex = from_hex(&text);
            // A file from `keygen` is longer than any raw key, so none is taken for the other.
            let from_keygen =
                || text.parse::<Key>().ok().map(|key| Zeroizing::new(key.as_bytes().to_vec()));
            hex.or_else(from_keygen).unwrap_or(content)
        }
        None => args.key.as_deref().and_then(from_hex).ok_or_else(|| not_hex("--key"))?,
    };
    if !args.pad_key {
        return Ok(key);
    }
    if args.cipher != FamilyName::Twofish {
        bail!(Failure::usage("--pad-key is for Twofish, as TWINE has no rule for short keys"));
    }
    let padded_len =
        if is_short(key.len()) { key.len().next_multiple_of(8).max(16) } else { key.len() };
    let mut padded = Zeroizing::new(vec![0; padded_len]);
    padded[..key.len()].copy_from_slice(&key);
    Ok(padded)
}

/// Whether `--pad-key` can make a Twofish key of it.
fn is_short(key_len: usize) -> bool {
    (1..32).contains(&key_len)
}

/// Unlike clap's own message, this does not repeat the value.
fn not_hex(flag: &str) -> Failure {
    Failure::usage(format_args!("{flag} takes an even number of hex digits"))
}

/// A bad key on the command line is wrong usage; in a file, it is an unusable file.
fn explain(error: Error, args: &Raw) -> anyhow::Error {
    let Error::KeyLength { given, .. } = error else { return error.into() };
    let mut failure = match &args.key_file {
        Some(path) => {
            Failure::refusal(format_args!("{}: {error}", Origin::File(path.clone()).name()))
        }
        None => Failure::usage(&error),
    };
    if args.cipher == FamilyName::Twofish && is_short(given) {
        failure = failure.hint("--pad-key fills a short key with zeros");
    }
    failure.into()
}

struct Textbook<'a, const DECRYPT: bool>(raw::Raw<'a>);

impl<const DECRYPT: bool> Work for Textbook<'_, DECRYPT> {
    const LABEL: &'static str = if DECRYPT { "decrypting" } else { "encrypting" };
    const MODE_MASK: u32 = if DECRYPT { 0o700 } else { 0o777 };

    fn transform(&self, _: &Job, input: &Reader, output: Sink, _: &Options) -> Result<Outcome> {
        self.0.run(input.source(), output)?;
        Ok(Outcome::Whole)
    }
}
