//! The members that the MEMBER arguments ask for.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsString;

use twinefish::archive::{TOP, is_under, normalize};

use super::source::name_of;
use crate::report::{Failure, Status};

/// Each path that was asked for, and whether anything has matched it.
pub struct Selection(BTreeMap<Vec<u8>, Cell<bool>>);

impl Selection {
    /// `None` if `members` ask for everything.
    pub fn new(members: &[OsString]) -> Option<Self> {
        let path = |member: &OsString| {
            let is_separator = |&byte: &u8| std::path::is_separator(byte.into());
            normalize(
                &member.as_encoded_bytes().split(is_separator).collect::<Vec<_>>().join(&b'/'),
            )
        };
        let paths = members.iter().map(|member| (path(member), Cell::new(false)));
        (!members.is_empty()).then(|| Self(paths.collect()))
    }

    /// Whether `path`, or a folder that it is in, was asked for.
    pub fn admits(&self, path: &[u8]) -> bool {
        let folders = memchr::memchr_iter(b'/', path).map(|end| &path[..end]);
        let matches =
            folders.chain([path, TOP]).flat_map(spellings).filter_map(|asked| self.0.get(&*asked));
        matches.map(|has_matched| has_matched.set(true)).count() > 0
    }

    /// Whether something that was asked for lies under `folder`.
    pub fn is_on_the_way(&self, folder: &[u8]) -> bool {
        let has_something_under = |folder: Cow<[u8]>| {
            let first_under = self.0.range([&folder[..], b"/"].concat()..).next();
            first_under.is_some_and(|(path, _)| is_under(path, &folder))
        };
        folder == TOP || spellings(folder).any(has_something_under)
    }

    /// An error for each path that nothing has matched, which damage `may_have_hidden`.
    pub fn missing(&self, may_have_hidden: bool) -> impl Iterator<Item = anyhow::Error> {
        self.0.iter().filter(|(_, has_matched)| !has_matched.get()).map(move |(path, _)| {
            let failure = if may_have_hidden {
                Failure::new(
                    Status::Damaged,
                    "not found; it may have been in the damaged part of the archive",
                )
            } else {
                Failure::refusal("not in the archive").hint("--list shows the members' paths")
            };
            anyhow::Error::new(failure).context(name_of(path))
        })
    }
}

/// A member can be asked for as it is, or as `--list` shows it.
fn spellings(path: &[u8]) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let is_plain = path.iter().all(|byte| (b' '..=b'~').contains(byte));
    [path.into()].into_iter().chain((!is_plain).then(|| name_of(path).into_bytes().into()))
}
