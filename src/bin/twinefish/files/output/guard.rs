//! What even `--force` does not replace.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::files::folder::Location;
use crate::files::input::{Input, Place, SecretsInUse, Uncounted};
use crate::report::Failure;
use crate::sys::{self, FileId, FileKind, Stat};

/// Checks the file at an output's name: when the output is planned, and again at the last moment.
#[derive(Clone, Default)]
pub struct Guard {
    protected: Option<Arc<Protected>>,
    pub expected: Expected,
}

/// What may be at the name.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Expected {
    #[default]
    Anything,
    Nothing,
    /// A file of this length and modification time.
    Unedited(u64, Option<SystemTime>),
}

impl Expected {
    pub fn as_it_is(file: Option<&Stat>) -> Self {
        file.map_or(Self::Nothing, |file| Self::Unedited(file.len, file.modified))
    }
}

struct Protected {
    secrets: SecretsInUse,
    inputs: HashSet<FileId>,
    inputs_by_len: HashMap<u64, SameLength>,
    /// One input on each file system.
    samples: Vec<Place>,
    inputs_have_unique_ids: OnceLock<bool>,
}

#[derive(Default)]
struct SameLength {
    places: Vec<Place>,
    digests: OnceLock<HashSet<blake3::Hash>>,
}

impl Guard {
    pub fn new(inputs: &[Input], secrets: &SecretsInUse) -> Self {
        let files = inputs.iter().filter(|input| input.stat.kind == FileKind::Regular);
        let mut inputs_by_len = HashMap::<_, SameLength>::new();
        for file in files.clone() {
            inputs_by_len.entry(file.stat.len).or_default().places.push(file.place.clone());
        }
        let samples = files.unique_by(|file| file.stat.id.device).map(|file| file.place.clone());
        let protected = Protected {
            secrets: secrets.clone(),
            inputs: inputs.iter().map(|input| input.stat.id).collect(),
            inputs_by_len,
            samples: samples.collect(),
            inputs_have_unique_ids: OnceLock::new(),
        };
        Self { protected: Some(Arc::new(protected)), expected: Expected::Anything }
    }

    /// Fails if writing over `file` would lose an input or a secret. Stdout has no `location`.
    pub fn check(&self, location: Option<&Location>, file: &Stat) -> Result<()> {
        let Some(protected @ Protected { secrets, inputs, .. }) = self.protected.as_deref() else {
            return Ok(());
        };
        let cause = if file.kind == FileKind::Link && secrets.came_from(file) {
            "the output is a link on the way to a passphrase or key file in use"
        } else if !file.is_storage() {
            return Ok(());
        } else if location.map_or(secrets.came_from(file), |at| secrets.is_held_by(at, file)) {
            "the output is a passphrase or key file in use"
        } else if inputs.contains(&file.id) {
            "the output is the same file as an input"
        } else if location.is_some_and(|at| protected.may_be_an_input(at, file)) {
            "the output is the same file as an input, \
             or a copy that this file system cannot tell from it"
        } else if ![Expected::Anything, Expected::as_it_is(Some(file))].contains(&self.expected) {
            "left as it is, because it has been edited meanwhile"
        } else {
            return Ok(());
        };
        bail!(Failure::refusal(cause))
    }
}

impl Protected {
    /// Through FUSE or a network, two spellings of one name can look like two files. There, only
    /// different content shows that they are.
    fn may_be_an_input(&self, location: &Location, stat: &Stat) -> bool {
        let Some(inputs) = self.inputs_by_len.get(&stat.len).filter(|_| stat.len > 0) else {
            return false;
        };
        let Ok(file) = location.open() else { return false };
        let has_unique_id =
            |place: &Place| place.open().is_ok_and(|file| sys::has_unique_id(&file));
        let all_have_unique_ids = || self.samples.iter().all(has_unique_id);
        if sys::has_unique_id(&file)
            && *self.inputs_have_unique_ids.get_or_init(all_have_unique_ids)
        {
            return false;
        }
        let digest = |file| Uncounted(&file).digest().ok();
        let digest_all = || inputs.places.iter().filter_map(|at| digest(at.open().ok()?)).collect();
        digest(file).is_some_and(|digest| inputs.digests.get_or_init(digest_all).contains(&digest))
    }
}
