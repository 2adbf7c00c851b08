//! Options with no command: the form that `tar -I` calls.

use std::borrow::Cow;
use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::groups::Part;
use super::secrets::{ReadFlags, TrustFlags};
use super::{Cli, Command, Decrypt, Encrypt, stray_secret, tips};

/// Takes the flags of both directions, since tar adds `-d` to the same command to read.
#[derive(Parser)]
#[command(
    name = "twinefish",
    about = "Encrypt stdin to stdout, or with -d decrypt it",
    override_usage = "twinefish [-e|-d] [OPTIONS]\n       twinefish <COMMAND> [OPTIONS] [FILE]..."
)]
struct FilterMode {
    /// Encrypt, which is the default
    #[arg(short)]
    e: bool,
    /// Decrypt
    #[arg(short, overrides_with = "d")]
    d: bool,
    /// Show no progress and no warnings
    #[arg(short, long)]
    quiet: bool,
    /// Print a line for each file, and a total
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    common: Encrypt,
    #[command(flatten)]
    part: Part,
    #[command(flatten)]
    trust: TrustFlags,
}

/// Parses a command, or failing that a filter.
pub fn parse(args: &[OsString]) -> Result<Cli, clap::Error> {
    let command = command_in(args);
    let parsed = match Cli::try_parse_from(args) {
        Err(error)
            if command.is_none()
                && matches!(
                    error.kind(),
                    ErrorKind::UnknownArgument | ErrorKind::MissingSubcommand
                ) =>
        {
            FilterMode::try_parse_from(args).and_then(FilterMode::into_cli)
        }
        parsed => parsed,
    };
    parsed.map_err(|error| {
        let command = command.as_deref().unwrap_or_else(|| command_meant_by(args));
        match tips::find(&error, command) {
            Some(tip) => tips::set(error, tip),
            None => stray_secret::hide_in(error, command, args),
        }
    })
}

/// For arguments that start with flags. `raw` may be misplaced among them, with its key after it.
fn command_meant_by(args: &[OsString]) -> &'static str {
    let first_word = args.iter().skip(1).find(|word| !word.as_encoded_bytes().starts_with(b"-"));
    if first_word.is_some_and(|word| word == "raw") {
        "raw"
    } else if args.iter().any(|word| word == "-d") {
        "decrypt"
    } else {
        "encrypt"
    }
}

/// The word in the command's place, unless it is a flag. Only -q and -v can come before it.
fn command_in(args: &[OsString]) -> Option<Cow<'_, str>> {
    let is_global = |word: &str| match word.as_bytes() {
        b"--quiet" | b"--verbose" => true,
        [b'-', letters @ ..] if !letters.is_empty() => {
            letters.iter().all(|letter| b"qv".contains(letter))
        }
        _ => false,
    };
    let mut words = args.iter().skip(1).map(|word| word.to_string_lossy());
    words.find(|word| !is_global(word)).filter(|word| !word.starts_with('-'))
}

impl FilterMode {
    fn into_cli(self) -> Result<Cli, clap::Error> {
        let Self { e, d, quiet, verbose, common, part, trust } = self;
        let refuse = |why| Err(Self::command().error(ErrorKind::ArgumentConflict, why));
        let command = if common.from_command {
            return refuse("--from-command works only with `twinefish encrypt`");
        } else if d && (common.mirroring.delete || common.mirroring.dry_run) {
            return refuse("--delete and --dry-run work only when encrypting");
        } else if d {
            let Encrypt { outputs, inputs, secrets, engine, .. } = common;
            let secrets = ReadFlags { own: secrets.own, trust };
            Command::Decrypt(Decrypt { outputs, inputs, secrets, part, engine })
        } else if part.offset.is_some() || part.length.is_some() || part.salvage {
            return refuse("--offset, --length and --salvage are for decrypting, with -d");
        } else if !e && common.inputs.files.iter().any(|file| file != "-") {
            return refuse(
                "to work on a file, start with a command such as `encrypt` or `decrypt`",
            );
        } else {
            Command::Encrypt(common)
        };
        Ok(Cli { command, quiet, verbose })
    }
}
