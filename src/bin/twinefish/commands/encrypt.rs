//! `twinefish encrypt`

use std::io::{self, Read};

use anyhow::{Result, bail};
use twinefish::{Error, Options, ReadAt, Secrets, Sink, Source, encrypt_from};
use zeroize::Zeroizing;

use crate::args::Encrypt;
use crate::failure::Failure;
use crate::files::batch::{self, Work};
use crate::files::compare;
use crate::files::inputs::{SUFFIX, Wanted};
use crate::files::job::{Coverage, Job, Overwrite};
use crate::files::plan::Planner;
use crate::files::reader::Reader;
use crate::files::screen::Content;
use crate::secrets::{self, Given};
use crate::ui;

pub fn run(args: &Encrypt) -> Result<()> {
    let Encrypt { outputs, .. } = args;
    outputs.check(&args.inputs)?;
    if outputs.stdout && args.inputs.may_be_several() {
        bail!(
            Failure::usage("-c takes one input, as encrypted files cannot be joined")
                .hint("join them first, with tar")
        );
    }
    let mut options = args.engine.options(args.secrets.no_kdf_limit)?;
    args.recipe.apply(&mut options)?;
    let (given, inputs, secret_files) =
        args.inputs.gather(Wanted::Plain, |sources| Given::read(&args.secrets, sources))?;

    let content = if options.armor { Content::Text } else { Content::Binary };
    let mut planner =
        Planner::new(&inputs, &secret_files, Overwrite::by_flag(outputs.force), content);
    let jobs = planner.jobs(inputs, outputs.remove, |input| {
        outputs.path_for(input, |path| Ok(Some(path.with_added_extension(SUFFIX))))
    });
    if jobs.is_empty() {
        return Ok(());
    }
    args.recipe.warn_of_a_short_key();
    let secrets = given.for_writing("Passphrase: ")?;
    // Here Argon2id has all threads, and fails once and not for each file.
    secrets::prepare(&secrets, &options)?;
    batch::run(&Encryption(secrets), &jobs, content, outputs.fate(), &options);
    Ok(())
}

struct Encryption(Secrets);

impl Work for Encryption {
    const LABEL: &'static str = "encrypting";
    const MODE_MASK: u32 = 0o777;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        options: &Options,
    ) -> Result<Coverage> {
        let (head, source) = peek(input.source(), 32).map_err(Error::Read)?;
        if twinefish::looks_encrypted(&head) {
            ui::warn(format_args!("{}: it is a twinefish file already", job.input.place.name()));
        }
        encrypt_from(&self.0, options, source, output)?;
        Ok(Coverage::Whole)
    }

    fn check(&self, input: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        compare::check_pair(output, input, options, |header| Ok(self.0.unlock(header, options)?))
    }
}

/// The first `len` bytes of `source`, and a source that still starts with them.
fn peek(source: Source, len: usize) -> io::Result<(Zeroizing<Vec<u8>>, Source)> {
    // With room to spare, `read_to_end` neither moves nor probes past it.
    let mut head = Zeroizing::new(Vec::with_capacity(len + 64));
    let whole = match source {
        Source::At(file, start) => {
            Source::At(file, start).take(len as u64).read_to_end(&mut head)?;
            Source::At(file, start)
        }
        mut stream => {
            stream.by_ref().take(len as u64).read_to_end(&mut head)?;
            // A terminal that has said that its input ended would wait for more if asked again.
            let rest = stream.take(if head.len() < len { 0 } else { u64::MAX });
            Source::stream(io::Cursor::new(head.clone()).chain(rest))
        }
    };
    Ok((head, whole))
}
