//! What each output of a mirror was made from, and how it was left.
//!
//! A record is a file in the user's cache, for one folder of plaintext and one of ciphertext,
//! whichever way the files go. It holds only hashes, and none of a key or a passphrase. Entries
//! are added at its end as the work is done, so that a run which is cut short loses few.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{env, mem};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::version::{Version, header_digest, shortened};
use crate::files::folder::{Folder, Location};
use crate::files::input::Input;
use crate::files::output::commit::Commit;
use crate::files::output::staged::Staged;
use crate::files::output::stand_in::Written;
use crate::files::output::target::{FileTarget, Overwrite};
use crate::report::{Failure, ui};
use crate::sync::lock;
use crate::sys::{self, Stat};

const MAGIC: &[u8] = b"twinefish mirror record 1\n";
const ENTRY_LEN: usize = 64;

/// It stands for no file, and says that the mirror is shared.
const SHARED_ENTRY: [u8; ENTRY_LEN] = [0xff; ENTRY_LEN];

/// Room for 16 million entries.
const MAX_LEN: u64 = 1 << 30;

/// A plaintext and an encrypted file that held the same when they were left.
#[derive(Clone, Copy, PartialEq)]
pub struct Pairing {
    pub plain: Version,
    pub encrypted: Version,
    /// A digest of the encrypted file's header.
    pub header: u64,
    pub label: Label,
}

/// Whom an encrypted file is for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Label {
    /// A digest of its public keys and its format.
    pub settings: u64,
    /// A random number for its keys and passphrase, so that one header tells for all that have it.
    /// It is 0 if another program or machine has written it, and the settings are then those of the
    /// last version that was written here.
    pub secrets: u64,
}

impl Label {
    pub fn is_known(self) -> bool {
        self.secrets != 0
    }
}

/// Which side the inputs are on.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Plain,
    Encrypted,
}

/// The records that one run uses.
pub struct Records {
    inputs: Side,
    by_name: HashMap<String, Arc<Record>>,
    real_paths: HashMap<PathBuf, PathBuf>,
    has_lasting_ids: HashMap<u64, bool>,
    /// The last input's and output's folders, their record, and a hash of the way to them.
    last: Option<([Arc<Folder>; 2], Arc<Record>, blake3::Hasher)>,
}

struct Record {
    path: PathBuf,
    inputs: Side,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// With each, whether this run has met it.
    entries: HashMap<u64, (Pairing, bool)>,
    /// How many its file has, those that later ones supersede included.
    stored: usize,
    unsaved: Vec<u8>,
    is_revised: bool,
    is_shared: bool,
    failure: Option<io::Error>,
}

/// An input's place in a record, and its version before it is read.
#[derive(Clone)]
pub struct Memo {
    record: Arc<Record>,
    key: u64,
    pub input: Version,
    /// For the entry that it will get, if it is encrypted.
    pub label: Option<Label>,
}

impl Records {
    pub fn new(inputs: Side) -> Self {
        let (by_name, real_paths, has_lasting_ids) = Default::default();
        Self { inputs, by_name, real_paths, has_lasting_ids, last: None }
    }

    /// `input` is at `from`, and its output at `to`.
    pub fn memo(&mut self, input: &Input, from: &Location, to: &Location) -> Result<Memo> {
        let folders = [&from.folder, &to.folder].map(Arc::clone);
        let last = match self.last.take() {
            Some(last) if last.0 == folders => last,
            _ => self.find(&folders).map(|(record, way)| (folders, record, way))?,
        };
        let (_, record, way) = self.last.insert(last);
        let (record, mut key) = (Arc::clone(record), way.clone());
        for side in self.inputs.plain_first([from, to]) {
            key.update(b"/").update(side.name.as_encoded_bytes());
        }
        let version =
            self.version(self.inputs, &input.stat, from).with_context(|| from.to_string())?;
        let key = u64::from_le_bytes(shortened(key.finalize()));
        Ok(Memo { record, key, input: version, label: None })
    }

    /// The version of the file at `location`, which is on this `side`.
    pub fn version(&mut self, side: Side, stat: &Stat, location: &Location) -> io::Result<Version> {
        if side == Side::Plain {
            return Version::of_plain(stat, || location.follow());
        }
        let has_lasting_id = match self.has_lasting_ids.get(&stat.id.device) {
            Some(&known) => known,
            None => sys::has_unique_id(&location.follow()?),
        };
        self.has_lasting_ids.insert(stat.id.device, has_lasting_id);
        Version::of_encrypted(stat, has_lasting_id, || location.follow())
    }

    /// The record is that of the folder which the user has named, and of its copy.
    fn find(&mut self, [from, to]: &[Arc<Folder>; 2]) -> Result<(Arc<Record>, blake3::Hasher)> {
        let depth = from.ancestors().count() - 1;
        let (mut name, mut way) = (blake3::Hasher::new(), blake3::Hasher::new());
        for folder in self.inputs.plain_first([from, to]) {
            let path = self.real_path(folder);
            let top = path.ancestors().nth(depth).unwrap_or(&path);
            name.update(top.as_os_str().as_encoded_bytes()).update(b"\0");
            way.update(path.strip_prefix(top)?.as_os_str().as_encoded_bytes()).update(b"\0");
        }
        let name = hex::encode(shortened::<16>(name.finalize()));
        if !self.by_name.contains_key(&name) {
            let path = cache().join(&name);
            let state = State::load(&path).with_context(|| ui::escape(&path))?.into();
            self.by_name
                .insert(name.clone(), Arc::new(Record { path, inputs: self.inputs, state }));
        }
        Ok((Arc::clone(&self.by_name[&name]), way))
    }

    /// A folder that is still to be made has one too.
    fn real_path(&mut self, folder: &Folder) -> PathBuf {
        let (path, named) = (folder.path(), folder.ancestors().last().unwrap_or(folder).path());
        let below = path.strip_prefix(&named).unwrap_or(&path);
        let resolve =
            |named: &PathBuf| Path::new(".").join(named).canonicalize().unwrap_or(named.clone());
        self.real_paths
            .entry(named)
            .or_insert_with_key(resolve)
            .components()
            .chain(below.components())
            .collect()
    }

    /// The entries for which this run has had no input, and how many others there are.
    pub fn unmet(&self) -> (Vec<Pairing>, usize) {
        let (mut unmet, mut met) = (Vec::new(), 0);
        for record in self.by_name.values() {
            for (entry, is_met) in lock(&record.state).entries.values() {
                if *is_met { met += 1 } else { unmet.push(*entry) }
            }
        }
        (unmet, met)
    }

    /// Gives each of those the label that `labels` has for its header, or else drops it.
    pub fn revise_unmet(&self, labels: &HashMap<u64, Label>) {
        for record in self.by_name.values() {
            let mut state = lock(&record.state);
            state.entries.retain(|_, (entry, is_met)| {
                *is_met || labels.get(&entry.header).map(|label| entry.label = *label).is_some()
            });
            state.is_revised = true;
        }
    }

    /// Saves what is left, and returns what went wrong with saving, which loses no data.
    pub fn finish(self) -> Option<anyhow::Error> {
        let finish = |record: Arc<Record>| {
            record.save();
            let mut state = lock(&record.state);
            let is_wasteful = state.is_revised || state.stored > 2 * state.entries.len();
            let saved = state.failure.take().map_or(Ok(()), |error| Err(error.into()));
            let saved =
                saved.and_then(|()| if is_wasteful { state.rewrite(&record.path) } else { Ok(()) });
            saved.with_context(|| ui::escape(&record.path)).err()
        };
        self.by_name.into_values().filter_map(finish).last()
    }
}

impl Side {
    fn plain_first<T>(self, [input, output]: [T; 2]) -> [T; 2] {
        if self == Self::Plain { [input, output] } else { [output, input] }
    }
}

fn cache() -> PathBuf {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = named.or_else(|| Some(env::home_dir()?.join(".cache")));
    cache.unwrap_or_else(|| "/nonexistent".into()).join("twinefish").join("mirrors")
}

impl Memo {
    pub fn entry(&self) -> Option<Pairing> {
        let mut state = lock(&self.record.state);
        let (entry, is_met) = state.entries.get_mut(&self.key)?;
        *is_met = true;
        Some(*entry)
    }

    /// Whether the plaintext takes changes from the mirror too, so that others may be writing it.
    pub fn is_shared(&self) -> bool {
        lock(&self.record.state).is_shared
    }

    pub fn mark_as_shared(&self) {
        let mut state = lock(&self.record.state);
        if !mem::replace(&mut state.is_shared, true) {
            state.unsaved.extend(SHARED_ENTRY);
        }
    }

    pub fn put(&self, entry: Pairing) {
        let mut state = lock(&self.record.state);
        if state.entries.insert(self.key, (entry, true)).is_none_or(|(old, _)| old != entry) {
            state.unsaved.extend(entry.to_bytes(self.key));
        }
    }

    /// Notes the output that has just been committed, unless it was changed from how it was `left`.
    pub fn note(&self, Written { input, output, .. }: &Written, left: &Stat) -> Option<()> {
        let file = output.file().ok()?;
        let stat = Stat::of_file(file).ok().filter(|stat| stat.looks_unwritten_since(left))?;
        let (version, header) = match self.record.inputs {
            Side::Plain => {
                let version =
                    Version::of_encrypted(&stat, sys::has_unique_id(file), || file.try_clone());
                (version, header_digest(file)?)
            }
            Side::Encrypted => {
                (Version::of_plain(&stat, || file.try_clone()), header_digest(input.file())?)
            }
        };
        let [plain, encrypted] = self.record.inputs.plain_first([self.input, version.ok()?]);
        self.put(Pairing { plain, encrypted, header, label: self.label_for(header) });
        Some(())
    }

    /// Decrypting learns nothing of whom a file is for, so it passes on what was known.
    pub fn label_for(&self, header: u64) -> Label {
        let known = |old: Pairing| {
            if old.header == header { old.label } else { Label { secrets: 0, ..old.label } }
        };
        self.label.or_else(|| self.entry().map(known)).unwrap_or_default()
    }

    pub fn save(&self) {
        self.record.save();
    }
}

impl Record {
    fn save(&self) {
        let mut state = lock(&self.state);
        let unsaved = mem::take(&mut state.unsaved);
        if unsaved.is_empty() || state.failure.is_some() {
            return;
        }
        let append = || File::options().append(true).open(&self.path)?.write_all(&unsaved);
        let saved = if state.stored == 0 {
            state.rewrite(&self.path).map_err(io::Error::other)
        } else {
            append()
        };
        state.stored = state.entries.len().max(state.stored + unsaved.len() / ENTRY_LEN);
        state.failure = saved.err();
    }
}

impl State {
    /// One that is missing or damaged is empty.
    fn load(path: &Path) -> Result<Self> {
        let Ok(file) = sys::open_regular(path, true) else { return Ok(Self::default()) };
        let (len, mut state) = (Stat::of_file(&file)?.len, Self::default());
        let refusal =
            |cause| Failure::refusal(cause).hint("delete it; the next run makes a new one");
        if len > MAX_LEN {
            bail!(refusal("the mirror's record is longer than 1 GiB"));
        }
        let (mut file, mut magic, mut bytes) =
            (BufReader::new(file), [0; MAGIC.len()], [0; ENTRY_LEN]);
        if file.read_exact(&mut magic).is_err() || magic != MAGIC {
            return Ok(state);
        }
        while file.read_exact(&mut bytes).is_ok() {
            state.stored += 1;
            if bytes == SHARED_ENTRY {
                state.is_shared = true;
                continue;
            }
            let (key, entry) = Pairing::from_bytes(&bytes);
            state
                .entries
                .try_reserve(1)
                .map_err(|_| refusal("not enough memory for the mirror's record"))?;
            state.entries.insert(key, (entry, false));
        }
        // Nothing can be added after an entry that was cut short.
        if len != (MAGIC.len() + state.stored * ENTRY_LEN) as u64 {
            state.stored = 0;
        }
        Ok(state)
    }

    fn rewrite(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(cache())?;
        let target =
            FileTarget { overwrite: Overwrite::Forced, ..FileTarget::new(Location::named(path)?) };
        let (mut staged, mut file) = Staged::create(target)?;
        file.write_all(MAGIC)?;
        if self.is_shared {
            file.write_all(&SHARED_ENTRY)?;
        }
        for entries in &self.entries.iter().chunks(1024) {
            file.write_all(
                &entries.flat_map(|(&key, (entry, _))| entry.to_bytes(key)).collect_vec(),
            )?;
        }
        sys::close(file)?;
        staged.take_name()
    }
}

impl Pairing {
    fn to_bytes(self, key: u64) -> Vec<u8> {
        let numbers =
            [key, self.header, self.label.settings, self.label.secrets].map(u64::to_le_bytes);
        [numbers.as_flattened(), &self.plain.0, &self.encrypted.0].concat()
    }

    fn from_bytes(bytes: &[u8; ENTRY_LEN]) -> (u64, Self) {
        let number = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let version = |index: usize| Version(bytes.as_chunks().0[index]);
        let label = Label { settings: number(2), secrets: number(3) };
        (number(0), Self { plain: version(2), encrypted: version(3), header: number(1), label })
    }
}
