//! `twinefish rekey`

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, bail};
use twinefish::{Cipher, Cost, Encrypted, Header, Options, ReadAt, Secrets, Sink, Source};

use crate::args::Rekey;
use crate::failure::Failure;
use crate::files::Place;
use crate::files::batch::{self, Work};
use crate::files::inputs::{Input, Wanted};
use crate::files::job::{Coverage, Fate, Job, Overwrite, Target};
use crate::files::reader::Reader;
use crate::files::screen::Content;
use crate::secrets::{self, Given, Unlocker};
use crate::sync::lock;
use crate::sys::{FileId, Kind, Stat};
use crate::ui;

pub fn run(args: &Rekey) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let ((old, new), inputs, secret_files) = args.inputs.gather(Wanted::Encrypted, |sources| {
        Ok((Given::read(&args.secrets, sources)?, Given::read_new(&args.new_secrets, sources)?))
    })?;
    let plan = |input: Input| {
        let target = in_place(&input, &secret_files).with_context(|| input.place.name())?;
        Ok(Job { input, target })
    };
    let jobs: Vec<_> = inputs.into_iter().map(plan).filter_map(ui::or_report).collect();
    args.recipe.warn_of_a_short_key();
    let work = Rekeying {
        args,
        options: &options,
        old: Unlocker::new(old, &options),
        new_slots: new.count(),
        has_new_passphrase: new.has_passphrase(),
        given: Mutex::new(Some(new)),
        new: OnceLock::new(),
    };
    batch::run(&work, &jobs, Content::Binary, Fate::Replaced, &options);
    Ok(())
}

fn in_place(input: &Input, secret_files: &HashSet<FileId>) -> Result<Target> {
    let (Place::Path(path), Kind::Regular) = (&input.place, input.stat.kind) else {
        bail!(
            Failure::usage("rekey works on regular files")
                .hint("for a stream, pipe `decrypt` into `encrypt`")
        );
    };
    if Stat::of_name(path)?.kind == Kind::Link {
        bail!(
            Failure::refusal("left as it is, because it is a symbolic link")
                .hint("name the file that it leads to")
        );
    }
    if secret_files.contains(&input.stat.id) {
        bail!(Failure::refusal("is a passphrase or key file in use"));
    }
    Ok(Target::File { path: path.clone(), overwrite: Overwrite::Forced })
}

struct Rekeying<'a> {
    args: &'a Rekey,
    options: &'a Options,
    old: Unlocker,
    new_slots: usize,
    has_new_passphrase: bool,
    /// Becomes `new` once a file has opened, so that the old passphrase is asked for first.
    given: Mutex<Option<Given>>,
    new: OnceLock<Result<Secrets, Failure>>,
}

impl Rekeying<'_> {
    fn new_secrets(&self) -> Result<&Secrets> {
        let ask =
            || lock(&self.given).take().context("no new secret")?.for_writing("New passphrase: ");
        Ok(self
            .new
            .get_or_init(|| ask().map_err(|error| Failure::of(&error)))
            .as_ref()
            .map_err(Failure::clone)?)
    }

    /// The file's own settings, but for those that flags change.
    fn options_for(&self, file: &Encrypted) -> Result<Options> {
        let mut options = self.options.clone();
        (options.cipher, options.mode) = (file.header().cipher(), file.header().mode());
        options.armor = file.is_armored() && !self.args.no_armor;
        options.cost = file.header().cost().filter(|_| self.has_new_passphrase).unwrap_or_default();
        self.args.recipe.apply(&mut options)?;
        Ok(options)
    }

    fn warn_of_what_stays_weak(&self, header: &Header, options: &Options, name: &str) {
        if options.cipher == Cipher::Twine80 && self.args.recipe.cipher.is_none() {
            ui::warn(format_args!(
                "{name}: it keeps twine-80, whose key is too short today; --cipher changes it"
            ));
        }
        let work = |cost: Cost| u64::from(cost.memory_kib()) * u64::from(cost.passes());
        let (cost, default) = (options.cost, Cost::default());
        let is_low = cost.memory_kib() < default.memory_kib() || work(cost) < work(default);
        if self.has_new_passphrase && is_low && header.cost() == Some(cost) {
            ui::warn(format_args!(
                "{name}: it keeps an Argon2id cost below the default; \
                 --kdf-memory and --kdf-passes raise it"
            ));
        }
    }
}

impl Work for Rekeying<'_> {
    const LABEL: &'static str = "rekeying";
    const MODE_MASK: u32 = 0o7777;

    fn transform(
        &self,
        job: &Job,
        input: &Reader,
        output: Sink,
        share: &Options,
    ) -> Result<Coverage> {
        let name = job.input.place.name();
        let file = input.header(Encrypted::new)?;
        let (before, after) = (file.header().slots().len(), self.new_slots);
        if after < before && !self.args.drop_slots {
            let hint = "give every secret that should still open it, or add --drop-slots";
            bail!(
                Failure::refusal(format_args!(
                    "it has {before} key slots, and would be left with {after}"
                ))
                .hint(hint)
            );
        }
        let file_key = self.old.unlock(file.header(), || name.clone())?;
        let mut options = self.options_for(&file)?;
        let secrets = self.new_secrets()?;
        self.warn_of_what_stays_weak(file.header(), &options, &name);
        secrets::prepare(secrets, &options)?;
        options.threads = share.threads;
        Ok(Coverage::of(file.unlock_with_key(file_key, share)?.rekey(secrets, &options, output)?))
    }

    fn check(&self, _: &dyn ReadAt, output: &dyn ReadAt, options: &Options) -> Result<()> {
        let file = Encrypted::new(Source::At(output, 0))?;
        file.unlock(self.new_secrets()?, options)?.verify()?;
        Ok(())
    }
}
