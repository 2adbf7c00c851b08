//! Reading secrets from files, descriptors and variables.

use std::collections::HashMap;
use std::fs::File;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use twinefish::public_keys::MAX_LIST_LEN;
use twinefish::{Encrypted, Options, Passphrase, SecretError, SlotKind, Source, text};
use zeroize::Zeroizing;

use super::bounded::{Bytes, read_bounded};
use super::origin::{Container, Origin};
use super::prompt;
use super::protected::{Holds, KeyFile, Protected, is_twinefish_file};
use crate::files::input::{Place, SecretsInUse, Uncounted};
use crate::report::Failure;
use crate::sys::{self, Blocking, FileId, FileKind, Stat};

/// Reads each source once, however often it is named, and never one that carries the data.
pub struct SecretReader<'a> {
    data: &'a [Place],
    read: HashMap<FileId, Bytes>,
    /// By their content, so that a key which several flags name is asked about once.
    protected: HashMap<(blake3::Hash, Holds), Arc<Protected>>,
    in_use: SecretsInUse,
}

impl<'a> SecretReader<'a> {
    pub fn new(data: &'a [Place]) -> Self {
        let (read, protected, in_use) = Default::default();
        Self { data, read, protected, in_use }
    }

    /// False if the data are all files whose headers show no recipient.
    pub fn may_meet_recipients(&self) -> bool {
        let has_none = |place: &Place| {
            let file = sys::open_regular(&place.path()?, true).ok()?;
            let header = Encrypted::new(Source::At(&Uncounted(&file), 0)).ok()?.header().clone();
            Some(header.slots().iter().all(|slot| slot.kind() != SlotKind::Recipient))
        };
        let is_file = |place: &Place| place.stat().is_ok_and(|stat| stat.kind == FileKind::Regular);
        self.data.is_empty()
            || !self.data.iter().all(|place| is_file(place) && has_none(place) == Some(true))
    }

    /// Wipes what was read, and returns where it came from.
    pub fn finish(self) -> SecretsInUse {
        self.in_use
    }

    /// `None` if `origin` is a terminal. The passphrase must then be asked for, with the echo off
    /// and, if it is a new one, twice.
    pub fn passphrase(&mut self, origin: &Origin) -> Result<Option<Passphrase>> {
        let Some(bytes) = self.read_secret(origin, || Ok(None))? else { return Ok(None) };
        let parsed = Passphrase::new(&*bytes).map_err(|error| {
            let failure = Failure::refusal(format_args!("not a usable passphrase: {error}"));
            match error {
                SecretError::Empty => failure,
                _ => failure.hint(
                    "a passphrase must be one line of UTF-8 text; for a key file, use --key-file",
                ),
            }
        });
        parsed.map(Some).with_context(|| origin.name())
    }

    /// What `origin` holds, or its first bytes if that is more than any key file.
    pub fn key_file(
        &mut self,
        origin: &Origin,
        holds: Holds,
        options: &Options,
    ) -> Result<KeyFile> {
        let ask = || prompt::ask_for_lines(&origin.name()).map(Some);
        let content = self.read_secret(origin, ask)?.unwrap_or_default();
        Ok(match KeyFile::new(content.clone(), &origin.name(), holds, options)? {
            KeyFile::Protected(key) => {
                let first = self.protected.entry((blake3::hash(&content), holds)).or_insert(key);
                KeyFile::Protected(Arc::clone(first))
            }
            clear => clear,
        })
    }

    /// A file of public keys. It is no secret, so a backup of its folder must not leave it out.
    pub fn list_bytes(&mut self, origin: &Origin) -> Result<Bytes> {
        let read = |file: &File| Ok(Some(read_bounded(Blocking(file), MAX_LIST_LEN)?));
        Ok(self.read(origin, read).with_context(|| origin.name())?.0.unwrap_or_default())
    }

    /// Calls `read` for a key file that nobody named, which is in use only if that succeeds.
    pub fn if_usable(&mut self, path: &Path, read: impl FnOnce(&mut Self) -> Result<()>) {
        let Some(key) = regular_content(&Place::new(path)) else { return };
        // A protected key is itself the data when its passphrase is changed.
        let is_the_key = |data: &Place| {
            data.stat().is_ok_and(|stat| stat.len == key.len() as u64)
                && regular_content(data).as_ref() == Some(&key)
        };
        if !(is_twinefish_file(&key) && self.data.iter().any(is_the_key)) {
            let before = self.in_use.clone();
            if read(self).is_err() {
                self.in_use = before;
            }
        }
    }

    /// Reads a secret, which from then on is neither destroyed nor passed to another program.
    fn read_secret(
        &mut self,
        origin: &Origin,
        from_terminal: impl FnOnce() -> Result<Option<Bytes>>,
    ) -> Result<Option<Bytes>> {
        let read = |file: &File| match file.is_terminal() {
            true => from_terminal(),
            false => Ok(Some(read_bounded(Blocking(file), text::MAX_LEN)?)),
        };
        let (secret, stat) = self.read(origin, read).with_context(|| origin.name_if_unread())?;
        let Some(secret) = secret else { return Ok(None) };
        match &origin.container {
            Container::File(path) => self.in_use.add_links_on(path),
            Container::Descriptor(_) => {}
            Container::Variable(name) => {
                self.in_use.add_variable(&secret);
                sys::withhold_variable(name);
            }
        }
        if let Some(stat) = stat {
            self.in_use.add_file(&stat, &secret);
            sys::withhold_file(stat.id);
        }
        Ok(Some(secret))
    }

    /// `read` is given the file, if `origin` is one that has not been read yet.
    fn read(
        &mut self,
        origin: &Origin,
        read: impl FnOnce(&File) -> Result<Option<Bytes>>,
    ) -> Result<(Option<Bytes>, Option<Stat>)> {
        match &origin.container {
            Container::Variable(name) => {
                let value = std::env::var_os(name).context("the variable is not set")?;
                Ok((Some(Zeroizing::new(value.into_encoded_bytes())), None))
            }
            Container::Descriptor(number) => {
                let file = sys::inherited(*number)?;
                let stat = Stat::of_file(&file)?;
                Ok((self.read_once(&stat, false, || read(&file))?, Some(stat)))
            }
            Container::File(path) => {
                let place = Place::new(path);
                let (stat, is_named) = (place.stat()?, !place.is_stdin());
                Ok((self.read_once(&stat, is_named, || read(&place.open()?))?, Some(stat)))
            }
        }
    }

    fn read_once(
        &mut self,
        stat: &Stat,
        is_named: bool,
        read: impl FnOnce() -> Result<Option<Bytes>>,
    ) -> Result<Option<Bytes>> {
        // A regular file can be both, if one of the two opens it anew.
        let is_consumed = |place: &&Place| !stat.is_storage() || (place.is_stdin() && !is_named);
        if self
            .data
            .iter()
            .filter(is_consumed)
            .any(|place| place.stat().is_ok_and(|data| data.id == stat.id))
        {
            bail!(Failure::usage("a secret cannot be read from the same stream as the data"));
        }
        if let Some(bytes) = self.read.get(&stat.id) {
            return Ok(Some(bytes.clone()));
        }
        let bytes = read()?;
        self.read.extend(bytes.clone().map(|bytes| (stat.id, bytes)));
        Ok(bytes)
    }
}

/// `None` for what might never end, or could not be read again.
fn regular_content(place: &Place) -> Option<Bytes> {
    let is_regular = !place.is_stdin() && place.stat().ok()?.kind == FileKind::Regular;
    read_bounded(is_regular.then(|| place.open())?.ok()?, text::MAX_LEN).ok()
}
