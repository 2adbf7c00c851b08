//! `twinefish unpack`

mod extract;
mod list;
mod selection;
mod source;
mod spool;

use std::path::Path;
use std::slice;

use anyhow::{Context, Result};

use crate::args::pack::Unpack;
use crate::files::input::{self, Input, Place};
use crate::files::output::plan::Planner;
use crate::files::output::{Content, Guard, Overwrite};
use crate::report::Tally;
use crate::report::progress::{self, Measure};
use crate::secrets::{Keyring, SecretReader, Unlocker};
use extract::{Destination, Policy};
use selection::Selection;
use source::ArchiveSource;

pub fn run(args: &Unpack, tally: &Tally) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let place = args.file.as_deref().map_or(Place::Stdin, Place::new);
    let mut reader = SecretReader::new(slice::from_ref(&place));
    let unlocker = Unlocker::new(Keyring::read(&args.secrets, &options, &mut reader)?, &options);
    let in_use = reader.finish();
    let inputs = [Input::new(place.clone())?];
    let mut planner = Planner::new(&inputs, &in_use, Overwrite::Never, Content::Text);
    let listing = args.list.then(|| planner.target(None)).transpose()?;

    let selection = Selection::new(&args.members);
    let admits = selection.as_ref().map(|selection| |path: &[u8]| selection.admits(path));
    let filter = admits.as_ref().map(|admits| admits as _);
    let total = input::total_len(inputs.iter()).filter(|_| filter.is_none());
    let _bar = progress::start("unpacking", Measure::Bytes(total));
    let input = inputs[0].open().with_context(|| place.name())?;
    let spool = source::spool(&input, filter.is_some() && !args.list);
    let archive = ArchiveSource::open(&input, &spool, args.salvage, &unlocker, &options, tally);
    let archive = archive.with_context(|| place.name())?;

    if let Some(target) = listing {
        list::run(&archive, place.name(), filter, &target, args.json)?;
    } else {
        let folder = args.directory.as_deref().unwrap_or(Path::new(""));
        let policy = Policy {
            force: args.force,
            guard: Guard::new(&inputs, &in_use),
            hides_unknown_folders: archive.may_lack_folders(),
        };
        let destination = Destination::create(folder, policy, &options, tally)?;
        let extracted = extract::run(&archive, selection.as_ref(), destination, tally);
        extracted.with_context(|| place.name())?;
    }
    let missing = selection.iter().flat_map(|asked| asked.missing(archive.has_unnamed_losses()));
    missing.for_each(|error| tally.report(&error));
    Ok(())
}
