//! Where this run's secrets came from, so that it does not destroy them.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

use zeroize::Zeroizing;

use crate::files::folder::Location;
use crate::sys::{FileId, Kind, Stat};

/// How much white space may differ between a secret and a file that holds it, as `$(cat FILE)`
/// drops line ends.
const SLACK: u64 = 16;

#[derive(Clone, Default)]
pub struct SecretsInUse {
    files: HashSet<FileId>,
    fingerprints: Vec<Fingerprint>,
}

/// Enough of a secret's text to know it again.
#[derive(Clone)]
struct Fingerprint {
    len: u64,
    digest: Zeroizing<blake3::Hash>,
}

impl Fingerprint {
    fn new(text: &[u8]) -> Self {
        Self { len: text.len() as u64, digest: Zeroizing::new(blake3::hash(text.trim_ascii())) }
    }
}

impl SecretsInUse {
    /// Notes a secret that was read from a file, a pipe or a descriptor.
    pub fn add_file(&mut self, stat: &Stat, content: &[u8]) {
        self.files.insert(stat.id);
        self.fingerprints.push(Fingerprint::new(content));
    }

    /// Notes the symbolic links by which `path` has reached a secret. Whoever replaces one of those
    /// chooses the secret of the next run.
    pub fn add_links_on(&mut self, path: &Path) {
        for step in path.ancestors() {
            if let (Ok(target), Ok(link)) = (step.read_link(), Stat::of_name(step))
                && self.files.insert(link.id)
            {
                self.add_links_on(&step.with_file_name(target));
            }
        }
    }

    pub fn add_variable(&mut self, content: &[u8]) {
        self.fingerprints.push(Fingerprint::new(content));
    }

    /// Whether a secret was read from this file.
    pub fn came_from(&self, file: &Stat) -> bool {
        self.files.contains(&file.id)
    }

    /// Whether destroying this file might destroy a secret. That goes by its content too: a file
    /// system may give one file two identities, and a secret may have come by way of a variable.
    pub fn is_held_by(&self, location: &Location, file: &Stat) -> bool {
        let is_about_as_long = |secret: &Fingerprint| secret.len.abs_diff(file.len) <= SLACK;
        let has_the_content = || {
            // With room to spare, `read_to_end` leaves no copy behind.
            let mut text = Zeroizing::new(Vec::with_capacity(file.len as usize + 64));
            let read = |opened: std::fs::File| opened.take(file.len).read_to_end(&mut text);
            location.follow().and_then(read).is_ok() && {
                let found = Fingerprint::new(&text);
                self.fingerprints.iter().any(|secret| secret.digest == found.digest)
            }
        };
        self.came_from(file)
            || (file.kind == Kind::Regular
                && self.fingerprints.iter().any(is_about_as_long)
                && has_the_content())
    }
}
