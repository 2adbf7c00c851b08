//! `twinefish raw`

mod encoding;
mod key;

use std::path::Path;

use anyhow::{Context, Result, bail};
use twinefish::ciphers::Family;
use twinefish::raw::{Iv, Mode, Padding, Raw};
use twinefish::text::from_hex;
use twinefish::{Error, Options, Sink};

use super::empty_input;
use crate::args::groups::Inputs;
use crate::args::raw::{FamilyName, ModeName, PaddingName, RawDirection, RawFlags, name_of};
use crate::files::batch::{self, InputAction, Job, Outcome, Work};
use crate::files::input::listing::{Listing, Wanted};
use crate::files::input::{Place, Reader};
use crate::files::output::plan::{Naming, Planner};
use crate::files::output::{Content, Overwrite, shared_stream};
use crate::report::{Failure, Tally};

pub fn run(direction: RawDirection, tally: &Tally) -> Result<()> {
    match direction {
        RawDirection::Encrypt(args) => {
            let (mode, iv, writes_iv) = (mode(&args)?, given_iv(&args)?, args.iv_prefix);
            transform(&args, mode, Content::Binary, tally, |raw| RawEncryption {
                raw,
                iv,
                writes_iv,
            })
        }
        RawDirection::Decrypt(args) => {
            if args.iv.is_some() && args.iv_prefix {
                bail!(Failure::usage(
                    "--iv-prefix reads the IV from the data, so it takes no --iv"
                ));
            }
            let (mode, iv, reads_iv) = (mode(&args)?, given_iv(&args)?, args.iv_prefix);
            let prefix_len = if reads_iv { family(&args).block_len() } else { 0 };
            let work = |raw| RawDecryption { raw, iv, prefix_len };
            transform(&args, mode, Content::Unknown, tally, work)
        }
    }
}

fn transform<W: Work>(
    args: &RawFlags,
    mode: Mode,
    content: Content,
    tally: &Tally,
    work: impl FnOnce(Raw) -> W,
) -> Result<()> {
    let options = args.engine.options(false)?;
    let files = Inputs { files: args.file.iter().cloned().collect(), ..Inputs::default() };
    let key_file = args.key_file.as_deref();
    check_exists(key_file, "the file given to --key-file", "to give the key itself, use --key")?;
    check_exists(
        args.file.as_deref(),
        "the input file",
        "if that was a key, give it with --key, as one argument",
    )?;
    let (key, Listing { inputs, .. }, in_use) =
        files.gather(Wanted::Plain, tally, |reader| key::read(args, reader))?;
    let work = work(Raw::new(family(args), &key, mode, &options)?);

    let mut planner = Planner::new(&inputs, &in_use, Overwrite::by_flag(args.force), content);
    let jobs = planner.jobs(inputs, Naming::Given(args.output.as_deref()), tally);
    if content == Content::Binary {
        jobs.iter().try_for_each(|job| shared_stream::keep_for_ciphertext(&job.target))?;
    }
    batch::run(&work, &jobs, content, InputAction::Keep, &options, tally);
    Ok(())
}

/// A path that names nothing may be a misplaced key, so the error calls it `what` instead.
fn check_exists(path: Option<&Path>, what: &'static str, hint: &str) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let found = Place::new(path).stat().map_err(|error| Failure::refusal(error).hint(hint));
    found.map(drop).context(what)
}

fn family(args: &RawFlags) -> Family {
    match args.cipher {
        FamilyName::Twofish => Family::Twofish,
        FamilyName::Twine => Family::Twine,
    }
}

fn mode(args: &RawFlags) -> Result<Mode> {
    let padding = match args.padding {
        None | Some(PaddingName::Pkcs7 | PaddingName::Pkcs5) => Padding::Pkcs7,
        Some(PaddingName::Iso7816) => Padding::Iso7816,
        Some(PaddingName::Zero) => Padding::Zero,
        Some(PaddingName::None) => Padding::None,
    };
    Ok(match args.mode {
        ModeName::Ecb => Mode::Ecb(padding),
        ModeName::Cbc => Mode::Cbc(padding),
        _ if args.padding.is_some() && padding != Padding::None => {
            bail!(Failure::usage(name_of(args.mode).to_uppercase() + " has no padding"))
        }
        ModeName::Cfb => Mode::Cfb,
        ModeName::Cfb8 => Mode::Cfb8,
        ModeName::Ofb => Mode::Ofb,
        ModeName::Ctr => Mode::Ctr,
        ModeName::CtrLe => Mode::CtrLe,
    })
}

/// The block of `--iv`, once the flags for the IV are known to suit the mode and the cipher.
fn given_iv(args: &RawFlags) -> Result<Option<Vec<u8>>> {
    match (args.mode, args.iv.is_some() || args.iv_prefix) {
        (ModeName::Ecb, true) => bail!(Failure::usage("ECB takes no --iv or --iv-prefix")),
        (ModeName::Ecb, false) | (_, true) => {}
        (_, false) => bail!(Failure::usage("all modes but ECB need --iv or --iv-prefix")),
    }
    let Some(digits) = &args.iv else { return Ok(None) };
    let iv = from_hex(digits).ok_or(Failure::usage("--iv takes an even number of hex digits"))?;
    match (iv.len(), family(args).block_len()) {
        (len, block_len) if len == block_len => Ok(Some(iv.to_vec())),
        (len, block_len) => bail!(Failure::usage(format_args!(
            "the IV must be one block of {block_len} bytes, not {len}"
        ))),
    }
}

struct RawEncryption {
    raw: Raw,
    iv: Option<Vec<u8>>,
    writes_iv: bool,
}

impl Work for RawEncryption {
    const LABEL: &'static str = "encrypting";
    const MODE_MASK: u32 = 0o777;
    const AUTHENTICATES: bool = false;

    fn transform(&self, job: &Job, input: &Reader, output: Sink, _: &Options) -> Result<Outcome> {
        let (_, source) = empty_input::peek_file(job, input, 1)?;
        let iv = match (&self.iv, self.writes_iv) {
            (None, false) => Iv::None,
            (None, true) => Iv::Prefix,
            (Some(iv), false) => Iv::Given(iv),
            (Some(iv), true) => {
                output.write_all(iv).map(|()| Iv::Given(iv)).map_err(Error::Write)?
            }
        };
        self.raw.encrypt(iv, source, output)?;
        Ok(Outcome::unchecked())
    }
}

struct RawDecryption {
    raw: Raw,
    iv: Option<Vec<u8>>,
    /// The length of an IV that comes before the ciphertext.
    prefix_len: usize,
}

impl Work for RawDecryption {
    const LABEL: &'static str = "decrypting";
    const MODE_MASK: u32 = 0o700;
    const AUTHENTICATES: bool = false;

    fn transform(&self, job: &Job, input: &Reader, output: Sink, _: &Options) -> Result<Outcome> {
        let (sample, source) = empty_input::peek_file(job, input, encoding::SAMPLE_LEN)?;
        encoding::refuse_text(&sample, self.prefix_len)?;
        let given = self.iv.as_deref().map_or(Iv::None, Iv::Given);
        self.raw.decrypt(if self.prefix_len > 0 { Iv::Prefix } else { given }, source, output)?;
        Ok(Outcome::unchecked())
    }
}
