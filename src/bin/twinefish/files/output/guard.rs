//! What even `--force` does not replace.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use anyhow::{Result, bail};
use itertools::Itertools;
use twinefish::Source;

use crate::files::input::{Input, Place, SecretsInUse, Uncounted};
use crate::report::Failure;
use crate::sys::{self, FileId, Kind, Stat};

/// Checks the file at an output's name: when the output is planned, and again at the last moment.
#[derive(Clone, Default)]
pub struct Guard {
    protected: Arc<Protected>,
    /// A file of this time or later is kept.
    pub keeps_from: Option<SystemTime>,
}

#[derive(Default)]
struct Protected {
    secrets: SecretsInUse,
    inputs: HashSet<FileId>,
    inputs_by_len: HashMap<u64, SameLength>,
    inputs_have_unique_ids: bool,
}

#[derive(Default)]
struct SameLength {
    places: Vec<Place>,
    digests: OnceLock<HashSet<blake3::Hash>>,
}

impl Guard {
    pub fn new(inputs: &[Input], secrets: &SecretsInUse) -> Self {
        let files = inputs.iter().filter(|input| input.stat.kind == Kind::Regular);
        let mut inputs_by_len = HashMap::<_, SameLength>::new();
        for file in files.clone() {
            inputs_by_len.entry(file.stat.len).or_default().places.push(file.place.clone());
        }
        let has_unique_ids = |file: &Input| match &file.place {
            Place::Path(path) => sys::has_unique_ids(path),
            Place::Stdin => sys::has_unique_ids(Path::new("/dev/stdin")),
        };
        let protected = Protected {
            secrets: secrets.clone(),
            inputs: inputs.iter().map(|input| input.stat.id).collect(),
            inputs_by_len,
            inputs_have_unique_ids: files.unique_by(|file| file.stat.id.device).all(has_unique_ids),
        };
        Self { protected: Arc::new(protected), keeps_from: None }
    }

    /// Fails if writing over `file` would lose an input or a secret. Stdout has no `path`.
    pub fn check(&self, path: Option<&Path>, file: &Stat) -> Result<()> {
        let Protected { secrets, inputs, .. } = &*self.protected;
        let cause = if !file.is_storage() {
            return Ok(());
        } else if path.map_or(secrets.came_from(file), |path| secrets.is_held_by(path, file)) {
            "the output is a passphrase or key file in use"
        } else if inputs.contains(&file.id) {
            "the output is the same file as an input"
        } else if path.is_some_and(|path| self.protected.may_be_an_input(path, file)) {
            "the output is the same file as an input, \
             or a copy that this file system cannot tell from it"
        } else if self.keeps_from.is_some_and(|time| file.modified >= Some(time)) {
            "left as it is, because it has become newer than its input"
        } else {
            return Ok(());
        };
        bail!(Failure::refusal(cause))
    }
}

impl Protected {
    /// Through FUSE or a network, two spellings of one name can look like two files. There, only
    /// different content shows that they are.
    fn may_be_an_input(&self, path: &Path, file: &Stat) -> bool {
        let Some(inputs) = self.inputs_by_len.get(&file.len) else { return false };
        if file.len == 0 || (self.inputs_have_unique_ids && sys::has_unique_ids(path)) {
            return false;
        }
        let open = |place: &Place| match place {
            Place::Path(path) => sys::open_regular(path, true),
            Place::Stdin => place.open(),
        };
        let digest_all = || inputs.places.iter().filter_map(|place| digest(open(place))).collect();
        digest(sys::open_regular(path, true))
            .is_some_and(|digest| inputs.digests.get_or_init(digest_all).contains(&digest))
    }
}

fn digest(file: io::Result<File>) -> Option<blake3::Hash> {
    let file = file.ok()?;
    Some(blake3::Hasher::new().update_reader(Source::At(&Uncounted(&file), 0)).ok()?.finalize())
}
