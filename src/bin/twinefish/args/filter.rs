//! Options with no command: the form that `tar -I` calls.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::groups::Part;
use super::secrets::{ReadFlags, TrustFlags};
use super::{Cli, Command, Decrypt, Encrypt, raw, stray_passphrase, tips};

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
    let starts_with_option =
        args.get(1).is_some_and(|first| first.as_encoded_bytes().starts_with(b"-"));
    let parsed = match Cli::try_parse_from(args) {
        Err(error)
            if starts_with_option
                && matches!(
                    error.kind(),
                    ErrorKind::UnknownArgument | ErrorKind::MissingSubcommand
                ) =>
        {
            FilterMode::try_parse_from(args).and_then(FilterMode::into_cli)
        }
        parsed => parsed,
    };
    let command = args.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    parsed
        .map_err(|error| tips::add_to(error, command))
        .map_err(|error| raw::without_typed_words(stray_passphrase::hide_in(error), args))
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
