//! Which files are under a list, and how each differs from it.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use twinefish::public_keys::PublicKey;
use twinefish::{Encrypted, Options, Unlocked};

use crate::args::repository::SyncArgs;
use crate::commands::work_tree::{LIST_NAME, Lists};
use crate::files::Excluded;
use crate::files::batch::schedule;
use crate::files::input::listing::{Listing, Search, Unlisted, Wanted};
use crate::files::input::{Input, Place, SecretsInUse};
use crate::report::{Failure, Status, ui};
use crate::secrets::Holder;
use crate::secrets::carry::Carrier;

pub const SKIPPED: &str = "skipped, as you cannot open it and are not on its recipients list";

/// The `.twf` files at `places` that are under a list, and what cannot be read there.
pub fn files_under_lists(
    args: &SyncArgs,
    places: &[Place],
    lists: &Lists,
    in_use: &SecretsInUse,
) -> Result<Listing> {
    let globs = [&args.exclusions.exclude[..], &[".git".into()]].concat();
    let excluded = &Excluded::new(&globs, &args.paths)?;
    let search =
        Search { wanted: Some(Wanted::Encrypted), excluded, output_directory: None, in_use };
    let mut listing = search.list(places);
    let has_list = |place: &Place| place.path().is_some_and(|path| lists.find(&path).is_some());
    for input in listing.inputs.extract_if(.., |input| !has_list(&input.place)).collect_vec() {
        if input.is_named {
            let failure =
                Failure::refusal(format_args!("not a .twf file that a {LIST_NAME} list covers"));
            let (place, position) = (input.place, 0);
            listing.failures.push(Unlisted { place, failure, position, is_passed_over: false });
        }
    }
    // What a link leads to goes by the list of its own folder.
    for Unlisted { place, failure, .. } in listing.failures.extract_if(.., |it| it.is_passed_over) {
        let is_under_one = |path: PathBuf| {
            !path.is_dir() && path.parent().is_some_and(|folder| lists.find_in(folder).is_some())
        };
        if place.path().is_some_and(is_under_one) {
            ui::warn(format_args!("{place}: {failure}"));
        }
    }
    if listing.is_empty() {
        let hint = format!(
            "put a {LIST_NAME} file in a git work tree; it covers its own folder and those below"
        );
        bail!(Failure::refusal("found no .twf file that a recipients list covers").hint(hint));
    }
    Ok(listing)
}

/// What `look` makes of each of `items`, in their order, with the threads shared among them.
pub fn each<T: Sync, R: Send + Sync>(
    items: &[T],
    input: impl Fn(&T) -> &Input,
    options: &Options,
    look: impl Fn(&T, &Options) -> R + Sync,
) -> Vec<R> {
    let slots = items.iter().map(|item| (item, OnceLock::new())).collect_vec();
    let is_small = |(item, _): &(&T, _)| schedule::is_small(input(item));
    schedule::in_groups(&slots, is_small, options, |group, options| {
        for (item, result) in group {
            result.get_or_init(|| look(item, options));
        }
    });
    slots.into_iter().filter_map(|(_, result)| result.into_inner()).collect()
}

/// `None` if the user cannot open `file`, and is known not to be on its list.
pub fn open<'a>(
    carrier: &Carrier,
    file: Encrypted<'a>,
    name: &str,
    options: &Options,
) -> Result<Option<Unlocked<'a>>> {
    let error = match carrier.unlocker.open(file, name, options) {
        Ok(file) => return Ok(Some(file)),
        Err(error) => error,
    };
    let (failure, user) = (Failure::of(&error), carrier.unlocker.keyring());
    if !matches!(failure.status(), Status::WrongSecret | Status::Usage) {
        return Err(error);
    }
    // A key that is still locked may be anyone's, unless its public half shows.
    let is_known = user.locked.iter().all(|key| key.1.public_key().is_some())
        && user.identities.len() + user.locked.len() > 0;
    let mut listed = carrier.allowed.iter().flat_map(|list| &list.listed.keys);
    match (is_known, listed.any(|key| user.may_own(key))) {
        (true, false) => Ok(None),
        _ if !user.locked.is_empty() && failure.status() == Status::Usage => Err(error),
        (_, is_listed) => {
            let hint = match is_listed {
                true => {
                    "you are on the file's recipients list but have no access yet; ask someone \
                     who can open it to run `twinefish sync`"
                }
                false => "give your identity with -i",
            };
            bail!(Failure::new(Status::WrongSecret, failure).hint(hint))
        }
    }
}

/// A file's slots, held against its list.
pub struct Difference {
    /// Those on the list, and the keys and passphrase that the user has given.
    pub staying: Vec<Holder>,
    /// Those whom the list omits, and the slots that might be anyone's.
    pub leaving: Vec<Holder>,
    pub missing: Vec<PublicKey>,
}

impl Difference {
    pub fn of(carrier: &Carrier, holders: Vec<Holder>) -> Result<Self> {
        let list = carrier.allowed.as_ref().context("no recipients list covers this file")?;
        list.listed.check_all_can_receive()?;
        let missing = list.missing_from(&holders);
        let (staying, leaving) = holders.into_iter().partition(|holder| match &holder.key {
            Some(key) => list.has(key),
            None => holder.is_known(),
        });
        Ok(Self { staying, leaving, missing })
    }
}
