//! Old content that lives on under another name, after its input was removed or replaced.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::files::folder::{Folder, Location};
use crate::files::input::{Place, Reader};
use crate::report::Failure;
use crate::sync::lock;
use crate::sys::{self, FileId, Stat};

/// How NFS and FUSE start the name under which they keep a deleted file while it is open.
const HIDING_PREFIXES: [&str; 2] = [".nfs", ".fuse_hidden"];

/// They delete it some time after it has been closed.
const MAX_WAIT: Duration = Duration::from_secs(2);

/// Where an input was, and what it was like.
type Gone = (Location, Stat);

#[derive(Default)]
pub struct Remains {
    hard_links: Mutex<HashMap<FileId, Location>>,
    perhaps_hidden: Mutex<HashMap<Arc<Folder>, Vec<Gone>>>,
}

impl Remains {
    /// Notes an input that has just been removed or replaced.
    pub fn note(&self, input: &Reader) {
        let Place::File(location) = &input.place else { return };
        let is_gone = Stat::of_file(input.file()).is_ok_and(|now| now.links == 0);
        if is_gone {
            lock(&self.hard_links).remove(&input.stat.id);
        }
        if !is_gone && input.stat.links > 1 {
            lock(&self.hard_links).insert(input.stat.id, location.clone());
        } else if !is_gone || sys::may_change_id(input.file()) {
            // FUSE does not count the hidden name.
            let mut hidden = lock(&self.perhaps_hidden);
            hidden
                .entry(Arc::clone(&location.folder))
                .or_default()
                .push((location.clone(), input.stat));
        }
    }

    /// For the end of a run, since that may take the other links too, and has closed its inputs.
    pub fn failures(self) -> Vec<Failure> {
        let (start, mut failures) = (Instant::now(), Vec::new());
        for (id, location) in lock(&self.hard_links).iter() {
            let cause = format!("{location}: done, but other hard links keep its old content");
            let hint = format!("`find FOLDER -inum {}` lists them", id.inode);
            failures.push(Failure::refusal(cause).hint(hint));
        }
        for (folder, gone) in lock(&self.perhaps_hidden).iter() {
            while start.elapsed() < MAX_WAIT && !still_hidden(folder, gone).is_empty() {
                thread::sleep(Duration::from_millis(10));
            }
            failures.extend(still_hidden(folder, gone));
        }
        failures.sort_by_cached_key(Failure::to_string);
        failures
    }
}

fn still_hidden(folder: &Arc<Folder>, gone: &[Gone]) -> Vec<Failure> {
    let describe = |(name, _): (OsString, _)| {
        let is_hiding = |prefix: &&str| name.as_encoded_bytes().starts_with(prefix.as_bytes());
        let hidden = HIDING_PREFIXES.iter().any(is_hiding).then(|| folder.join(&name))?;
        let found = hidden.stat().ok()?;
        let (input, _) = gone.iter().find(|(_, stat)| found.looks_unwritten_since(stat))?;
        let cause =
            format!("{input}: done, but this file system keeps its old content as {hidden}");
        Some(Failure::refusal(cause).hint("that goes once the program that has it open closes it"))
    };
    folder.list().unwrap_or_default().into_iter().filter_map(describe).collect()
}
