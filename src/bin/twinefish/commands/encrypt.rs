//! `twinefish encrypt`

use std::io::{self, Read};

use anyhow::{Result, bail};
use twinefish::{Error, Options, ReadAt, Secrets, Sink, Source, encrypt_from};
use zeroize::Zeroizing;

use crate::args::Encrypt;
use crate::batch::{self, Job, Outcome, Work, compare};
use crate::failure::Failure;
use crate::input::walk::Wanted;
use crate::input::{Reader, SUFFIX};
use crate::output::plan::Planner;
use crate::output::{Content, Overwrite};
use crate::secrets::{self, ChosenSecrets};
use crate::tally::Tally;
use crate::ui;

pub fn run(args: &Encrypt, tally: &Tally) -> Result<()> {
    let Encrypt { outputs, .. } = args;
    outputs.check(&args.inputs)?;
    if outputs.stdout && args.inputs.may_be_several() {
        bail!(
            Failure::usage("-c takes one input, as encrypted files cannot be joined")
                .hint("join them first, with tar")
        );
    }
    let mut options = args.engine.options(args.secrets.no_kdf_limit)?;
    args.format.apply(&mut options)?;
    let (chosen, inputs, in_use) = args
        .inputs
        .gather(Wanted::Plain, tally, |reader| ChosenSecrets::read(&args.secrets, reader))?;

    let content = if options.armor { Content::Text } else { Content::Binary };
    let mut planner = Planner::new(&inputs, &in_use, Overwrite::by_flag(outputs.force), content);
    let jobs = planner.jobs(inputs, outputs.remove, tally, |input| {
        outputs.path_for(input, |path| Ok(Some(path.with_added_extension(SUFFIX))))
    });
    if jobs.is_empty() {
        return Ok(());
    }
    args.format.warn_of_a_short_key();
    let secrets = chosen.for_writing("Passphrase: ")?;
    // Here Argon2id has all threads, and fails once and not for each file.
    secrets::prepare(&secrets, &options)?;
    batch::run(&Encryption(secrets), &jobs, content, outputs.input_action(), &options, tally);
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
    ) -> Result<Outcome> {
        let (head, source) = peek(input.source(), 32).map_err(Error::Read)?;
        if twinefish::looks_encrypted(&head) {
            ui::warn(format_args!("{}: it is a twinefish file already", job.input.place.name()));
        }
        encrypt_from(&self.0, options, source, output)?;
        Ok(Outcome::Whole)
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
