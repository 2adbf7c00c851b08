//! The run of `encrypt` or `decrypt` over many files, with `--output-dir`, `--update` and `--delete`.

mod decrypting;
mod encrypting;
mod recipe;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::{mem, thread};

use anyhow::{Context, Result, bail};
use twinefish::Options;

pub use decrypting::Decrypting;
pub use encrypting::Encrypting;
pub use recipe::Recipe;

use crate::args::groups::{Inputs, Mirroring, Outputs};
use crate::files::batch::{self, Work};
use crate::files::input::listing::{Entered, Listing};
use crate::files::input::{Input, SecretsInUse};
use crate::files::output::mirror::{self, Mirror, Records, Side, Stray};
use crate::files::output::plan::{Flags, Job, Naming, Planner, Updater};
use crate::files::output::{self, Content, Guard, Overwrite};
use crate::files::{IF_EMPTY, may_be_unmounted};
use crate::report::{Failure, Tally, ui};
use crate::sync::side_thread;
use crate::sys::{FileId, Stat};

/// What `encrypt` or `decrypt` is asked to do.
pub struct Request<'a> {
    pub inputs: &'a Inputs,
    pub outputs: &'a Outputs,
    pub mirroring: &'a Mirroring,
    pub side: Side,
    pub naming: Naming<'a>,
    pub content: Content,
}

/// All that a run will change. Making it has changed nothing.
pub struct Changes<'a> {
    request: &'a Request<'a>,
    pub jobs: Vec<Job>,
    pub mirror: Option<Mirror>,
    pub strays: Vec<Stray>,
}

impl Request<'_> {
    /// Refuses what cannot be meant, before any secret is read.
    pub fn check(&self) -> Result<()> {
        self.inputs.check_for_public_keys()?;
        if self.outputs.output.is_some() && self.inputs.may_be_several() {
            bail!(Failure::usage("-o takes only one input; for several, use --output-dir"));
        }
        let Some(root) = self.outputs.output_dir.as_deref().filter(|_| self.mirroring.delete)
        else {
            return Ok(());
        };
        // A mount may put a source in the place of an argument's own output folder.
        let names = self
            .inputs
            .files
            .iter()
            .filter(|path| path.is_dir())
            .filter_map(|path| path.file_name());
        let own = names.map(|name| root.join(name)).filter(|path| !path.is_symlink());
        let outputs: HashMap<_, _> =
            own.chain([root.into()]).filter_map(|path| Some((id_of(&path)?, path))).collect();
        for source in &self.inputs.files {
            let real = source.canonicalize().unwrap_or_default();
            if let Some(output) = real.ancestors().find_map(|above| outputs.get(&id_of(above)?)) {
                let (output, source) = (ui::escape(output), ui::escape(source));
                let cause = format!(
                    "--delete could remove inputs, as the output folder {output} is or contains \
                     the input {source}"
                );
                bail!(
                    Failure::usage(cause)
                        .hint("give --output-dir a folder that holds none of the inputs")
                );
            }
        }
        Ok(())
    }

    /// Whether the outputs take their inputs' times, and go into a record.
    pub fn is_recorded(&self) -> bool {
        self.outputs.update || (self.outputs.output_dir.is_some() && !self.outputs.remove)
    }

    /// What cannot be done is reported, and left out.
    pub fn plan(
        &self,
        mut listing: Listing,
        in_use: &SecretsInUse,
        updater: Option<&mut dyn Updater>,
        tally: &Tally,
    ) -> Result<Changes<'_>> {
        let Self { outputs, mirroring, .. } = self;
        let mirror = outputs.output_dir.as_deref().map(|root| self.mirror(root, &listing, tally));
        let mirror = mirror.transpose()?;
        if updater.is_some() {
            mirror::wait_for_clock(&listing.inputs);
        }
        let overwrite = Overwrite::by_flag(outputs.force || outputs.update);
        let mut planner = Planner::new(&listing.inputs, in_use, overwrite, self.content);
        (planner.mirror, planner.updater) = (mirror.as_ref(), updater.map(|updater| updater as _));
        planner.flags = Flags {
            removes: outputs.remove,
            updates: outputs.update,
            spares_edits: outputs.update && self.side == Side::Encrypted,
            // Later runs will trust an update, so a crash must not leave it half written.
            syncs: outputs.update || mirroring.delete,
        };
        let is_given = outputs.output.is_some() || outputs.stdout;
        let naming = if is_given { Naming::Given(outputs.output.as_deref()) } else { self.naming };
        let (inputs, guard) = (mem::take(&mut listing.inputs), planner.guard().clone());
        let find_strays = || match mirror.as_ref().filter(|_| mirroring.delete) {
            Some(mirror) => self.strays(mirror, &listing, &guard),
            None => Ok(Vec::new()),
        };
        // Both mostly wait for the system to look up names, so they go side by side.
        let (jobs, strays) = thread::scope(|scope| {
            let search = mirroring.delete.then(|| side_thread()?.spawn_scoped(scope, find_strays));
            let jobs = planner.jobs(inputs, naming, tally);
            let found = search.and_then(Result::ok).and_then(|search| search.join().ok());
            (jobs, found.unwrap_or_else(find_strays))
        });
        let mut strays = tally.or_report(strays).unwrap_or_default();
        if !planner.is_complete() && !strays.is_empty() {
            strays.clear();
            tally.report(&unread_inputs().into());
        }
        Ok(Changes { request: self, jobs, mirror, strays })
    }

    fn mirror(&self, root: &Path, listing: &Listing, tally: &Tally) -> Result<Mirror> {
        let mut mirror = Mirror::new(root)?;
        mirror.replaces_links = self.outputs.force || self.outputs.update;
        mirror.refuses_new_types = self.side == Side::Plain && !self.mirroring.delete;
        // A tree that is decrypted may have folders that are no part of a mirror, such as `.git`.
        let with_inputs = listing.inputs.iter().filter_map(Input::location).map(|at| &*at.folder);
        let empty = listing.folders.iter().filter(|it| it.is_empty).map(|it| &*it.folder);
        let mut needed = HashSet::new();
        for folder in with_inputs.chain(empty).filter(|_| self.side == Side::Encrypted) {
            folder.ancestors().take_while(|&folder| needed.insert(folder)).for_each(drop);
        }
        let is_needed = |it: &&Entered| self.side == Side::Plain || needed.contains(&*it.folder);
        for folder in listing.folders.iter().filter(is_needed) {
            tally.or_report(mirror.add_folder(folder));
        }
        Ok(mirror)
    }

    fn strays(&self, mirror: &Mirror, listing: &Listing, guard: &Guard) -> Result<Vec<Stray>> {
        if !mirror.is_complete || listing.failures.iter().any(|failure| !failure.is_passed_over) {
            bail!(unread_inputs());
        }
        let excluded = self.inputs.exclusions.compile(&self.inputs.files)?;
        let strays = mirror.strays(&self.inputs.files, &excluded, guard);
        let strays = strays.context("nothing is removed from the mirror")?;
        let arguments = listing.folders.iter().filter(|it| it.folder.parent().is_none());
        let mut arguments = arguments.map(|it| it.folder.path()).filter(|_| !strays.is_empty());
        if let Some(empty) = arguments.find(|path| may_be_unmounted(path, &excluded)) {
            let cause = format!(
                "{}: the folder is empty, as an unmounted disk would be, so nothing is removed \
                 from the mirror",
                ui::escape(empty)
            );
            bail!(Failure::refusal(cause).hint(IF_EMPTY));
        }
        Ok(strays)
    }
}

impl Changes<'_> {
    /// `--dry-run`
    pub fn print(&self) -> Result<()> {
        let written =
            self.jobs.iter().map(|job| format!("{}: would be written\n", job.target.name()));
        let removed = self.strays.iter().filter_map(Stray::location);
        let removed = removed.map(|location| format!("{location}: would be removed\n"));
        let made = self
            .mirror
            .iter()
            .flat_map(Mirror::missing_folders)
            .map(|folder| format!("{folder}: would be made\n"));
        output::print(made.chain(written).chain(removed).collect::<String>())
    }

    /// Does the jobs, and only then removes anything from the mirror.
    pub fn run(&self, work: &impl Work, options: &Options, tally: &Tally) {
        let Request { outputs, mirroring, content, side, .. } = *self.request;
        let is_synced = outputs.remove || mirroring.delete;
        for error in self.mirror.iter().flat_map(|mirror| mirror.make_folders(is_synced)) {
            tally.report(&error);
        }
        if batch::run(work, &self.jobs, content, outputs.input_action(), options, tally) {
            for stray in &self.strays {
                tally
                    .or_report(stray.put_right())
                    .and(stray.location())
                    .inspect(|at| tally.count_removed(at));
            }
        } else if !self.strays.is_empty() {
            tally.report(&unread_inputs().into());
        }
        self.mirror.iter().for_each(|mirror| mirror.date_folders(side == Side::Encrypted));
    }
}

pub fn save(records: Records) {
    if let Some(error) = records.finish() {
        ui::warn(format_args!(
            "the record of this run cannot be saved, so the next --update will be slower, and will \
             replace no decrypted file: {error:#}"
        ));
    }
}

fn unread_inputs() -> Failure {
    Failure::refusal(
        "nothing is removed from the mirror, as some inputs could not be read or written",
    )
}

fn id_of(path: &Path) -> Option<FileId> {
    Stat::of_path(path).ok().map(|stat| stat.id)
}
