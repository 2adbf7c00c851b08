//! Finding the files that FILE arguments stand for.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::Arc;

use twinefish::{Encrypted, Error, Source};

use super::in_use::SecretsInUse;
use super::listed::Input;
use super::place::{Place, SUFFIX, has_suffix, looks_encrypted};
use crate::files::exclude::Excluded;
use crate::files::folder::{Folder, Location};
use crate::files::walk::Walk;
use crate::report::Failure;
use crate::sys::{FileKind, Stat};

const IS_A_LINK: &str = "it is a symbolic link";

/// Which files of a directory a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Plain,
    Encrypted,
    /// A mirror takes even what is encrypted already.
    All,
}

pub struct Search<'a> {
    /// `None` if directories are not to be walked.
    pub wanted: Option<Wanted>,
    pub excluded: &'a Excluded,
    /// Where the outputs go, if not beside their inputs.
    pub output_directory: Option<&'a Path>,
    pub in_use: &'a SecretsInUse,
}

/// What a search has found.
#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    pub failures: Vec<Unlisted>,
    /// What holds no data that the command could take, each with the reason.
    pub skipped: Vec<(Place, &'static str)>,
    /// For a mirror, the folders that were walked. Parents come before their children.
    pub folders: Vec<Entered>,
}

#[derive(Clone)]
pub struct Entered {
    pub folder: Arc<Folder>,
    pub stat: Stat,
    pub is_empty: bool,
}

/// Something that the command will not take, though the user may count on that.
pub struct Unlisted {
    pub place: Place,
    pub failure: Failure,
    /// How many inputs come before it.
    pub position: usize,
    /// If not, it cannot be read.
    pub is_passed_over: bool,
}

/// What a walk makes of a name.
enum Finding {
    Take(Stat),
    Ignore,
    Skip(&'static str),
    PassOver(Failure),
}

impl Listing {
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.failures.is_empty()
    }

    fn add_failure(&mut self, place: Place, failure: Failure, is_passed_over: bool) {
        self.failures.push(Unlisted {
            place,
            failure,
            position: self.inputs.len(),
            is_passed_over,
        });
    }
}

impl Search<'_> {
    pub fn list(&self, places: &[Place]) -> Listing {
        let mut listing = Listing::default();
        for place in places {
            let path = place.path();
            let folder = path.as_ref().filter(|path| self.wanted.is_some() && path.is_dir());
            if path.iter().any(|path| self.excluded.matches_argument(path, folder.is_some())) {
                continue;
            }
            match folder.zip(self.wanted) {
                Some((root, wanted)) => self.walk(root, wanted, &mut listing),
                None => match Input::named(place) {
                    Ok(input) => listing.inputs.push(input),
                    Err(error) => listing.add_failure(place.clone(), Failure::of(&error), false),
                },
            }
        }
        if listing.failures.iter().any(|unlisted| unlisted.is_passed_over) {
            let reached = self.take_reached(&mut listing.failures, places);
            let links = reached.into_iter().filter(|place| self.is_mirror() && is_link(place));
            listing.skipped.extend(links.map(|link| (link, IS_A_LINK)));
        }
        listing
    }

    fn walk(&self, root: &Path, wanted: Wanted, listing: &mut Listing) {
        let top = Folder::named(root);
        let own_output = self.output_directory.zip(top.own_name()).map(|(all, own)| all.join(own));
        let outputs = self.output_directory.into_iter().chain(own_output.as_deref());
        let outputs: Vec<_> =
            outputs.filter_map(|path| Some(Stat::of_path(path).ok()?.id)).collect();
        let holds_outputs = |folder: &Folder| {
            !outputs.is_empty() && folder.id().is_ok_and(|id| outputs.contains(&id))
        };
        let wanted = match wanted {
            Wanted::Plain if self.is_mirror() && !holds_outputs(&top) => Wanted::All,
            wanted => wanted,
        };
        let mut walk = Walk::new(root, self.excluded);
        self.enter(&mut walk, &top, listing);
        while let Some((location, kind)) = walk.next() {
            if kind == FileKind::Directory {
                let folder = location.as_folder();
                if !holds_outputs(&folder) {
                    self.enter(&mut walk, &folder, listing);
                }
                continue;
            }
            match self.judge(&location, kind, wanted) {
                Ok(Finding::Take(stat)) => listing.inputs.push(Input {
                    place: Place::File(location),
                    stat,
                    is_named: false,
                }),
                Ok(Finding::Ignore) => {}
                Ok(Finding::Skip(cause)) => listing.skipped.push((Place::File(location), cause)),
                Ok(Finding::PassOver(why)) => listing.add_failure(Place::File(location), why, true),
                Err(error) => {
                    listing.add_failure(Place::File(location), Failure::refusal(error), false)
                }
            }
        }
    }

    fn is_mirror(&self) -> bool {
        self.output_directory.is_some()
    }

    fn enter(&self, walk: &mut Walk, folder: &Arc<Folder>, listing: &mut Listing) {
        let entered = walk.enter(folder).and_then(|count| {
            if self.is_mirror() {
                let (stat, is_empty) = (folder.open()?.stat()?, count == 0);
                listing.folders.push(Entered { folder: Arc::clone(folder), stat, is_empty });
            }
            Ok(())
        });
        if let Err(error) = entered {
            listing.add_failure(Place::Path(folder.path()), Failure::refusal(error), false);
        }
    }

    fn judge(&self, location: &Location, kind: FileKind, wanted: Wanted) -> io::Result<Finding> {
        let is_wanted =
            wanted == Wanted::All || has_suffix(&*location.name) == (wanted == Wanted::Encrypted);
        let is_misnamed =
            || wanted == Wanted::Encrypted && location.follow().is_ok_and(looks_encrypted);
        let pass_over = |cause: &str, hint: &str| {
            let failure = Failure::refusal(format_args!("skipped, as {cause}"));
            Finding::PassOver(failure.hint(format!("{hint}, or leave it out with --exclude")))
        };
        Ok(if kind == FileKind::Link {
            // A link may hide a whole directory, whatever its name.
            let is_work = |stat: Stat| match stat.kind {
                FileKind::Regular => (is_wanted || is_misnamed()) && !self.in_use.came_from(&stat),
                kind => kind == FileKind::Directory,
            };
            match Stat::of_path(&location.path()).is_ok_and(is_work) {
                true => pass_over(IS_A_LINK, "add the link's target as an argument"),
                false if self.is_mirror() => Finding::Skip(IS_A_LINK),
                false => Finding::Ignore,
            }
        } else if is_wanted {
            let stat = location.stat()?;
            match stat.kind {
                FileKind::Regular if self.in_use.came_from(&stat) => {
                    Finding::Skip("it holds a secret in use")
                }
                FileKind::Regular => Finding::Take(stat),
                _ => Finding::Skip("it is not a regular file"),
            }
        } else if kind == FileKind::Regular && is_misnamed() {
            let cause =
                format!("its name does not end in .{SUFFIX}, though it is a twinefish file");
            pass_over(&cause, "rename it")
        } else if wanted == Wanted::Plain && kind == FileKind::Regular && is_foreign(location) {
            let cause = format!("its name ends in .{SUFFIX}, though it is not a twinefish file");
            pass_over(&cause, "rename it")
        } else {
            Finding::Ignore
        })
    }

    /// What was passed over is no failure if the run reaches it by way of another of its `places`.
    fn take_reached(&self, failures: &mut Vec<Unlisted>, places: &[Place]) -> Vec<Place> {
        let resolve = |place: &Place| place.path()?.canonicalize().ok();
        let named: HashSet<_> = places.iter().filter_map(resolve).collect();
        let is_walked = |real: &Path| {
            let mut roots = real.ancestors().filter(|folder| named.contains(*folder));
            roots.any(|root| {
                real.strip_prefix(root)
                    .is_ok_and(|below| !self.excluded.below(root).hide(below, real.is_dir()))
            })
        };
        let is_reached = |Unlisted { place, is_passed_over, .. }: &mut Unlisted| {
            // A link into a walked folder leads to something that the walk meets under its own name.
            let is_reached =
                |real: &Path| named.contains(real) || (is_link(place) && is_walked(real));
            *is_passed_over && resolve(place).is_some_and(|real| is_reached(&real))
        };
        failures.extract_if(.., is_reached).map(|reached| reached.place).collect()
    }
}

fn is_link(place: &Place) -> bool {
    place.path().is_some_and(|path| path.is_symlink())
}

/// Whether it is certainly no twinefish file, not even one that is damaged or amid other text.
fn is_foreign(location: &Location) -> bool {
    let is_refused =
        |file| matches!(Encrypted::new(Source::At(&file, 0)), Err(Error::NotTwinefish(_)));
    !location.open().is_ok_and(looks_encrypted) && location.open().is_ok_and(is_refused)
}
