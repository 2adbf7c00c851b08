//! Reading secrets from files, descriptors and variables.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use twinefish::{Key, Passphrase, SecretError, text};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::input::{Place, SecretsInUse};
use crate::sys::{self, Blocking, FileId, Stat};
use crate::ui;

type Bytes = Zeroizing<Vec<u8>>;

/// Where a secret is.
pub enum Origin {
    File(PathBuf),
    Descriptor(u16),
    Variable(OsString),
}

impl Origin {
    pub fn any_of(
        file: &Option<PathBuf>,
        descriptor: Option<u16>,
        variable: &Option<OsString>,
    ) -> Option<Self> {
        let variable = variable.clone().map(Self::Variable);
        file.clone().map(Self::File).or(descriptor.map(Self::Descriptor)).or(variable)
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => Place::new(path).name(),
            Self::Descriptor(number) => format!("descriptor {number}"),
            Self::Variable(name) => format!("${}", ui::escape(name)),
        }
    }
}

/// Reads each source once, however often it is named, and never one that carries the data.
pub struct SecretReader<'a> {
    data: &'a [Place],
    read: HashMap<FileId, Bytes>,
    in_use: SecretsInUse,
}

impl<'a> SecretReader<'a> {
    pub fn new(data: &'a [Place]) -> Self {
        Self { data, read: HashMap::new(), in_use: SecretsInUse::default() }
    }

    /// Wipes what was read, and returns where it came from.
    pub fn finish(self) -> SecretsInUse {
        self.in_use
    }

    pub fn passphrase(&mut self, origin: &Origin) -> Result<Passphrase> {
        let parsed = Passphrase::new(&*self.bytes(origin)?).map_err(|error| {
            let failure = Failure::refusal(format_args!("not a usable passphrase: {error}"));
            match error {
                SecretError::Empty => failure,
                _ => failure
                    .hint("a passphrase is one line of UTF-8 text; a key goes with --key-file"),
            }
        });
        parsed.with_context(|| origin.name())
    }

    pub fn key(&mut self, origin: &Origin) -> Result<Key> {
        let bytes = self.bytes(origin)?;
        let parsed = if let Origin::Variable(_) = origin {
            text::decode(&bytes).and_then(|text| text.parse())
        } else {
            Key::parse(&*bytes)
        };
        let hint =
            "make a key with `twinefish keygen`, or give a passphrase with --passphrase-file";
        parsed
            .map_err(|error| Failure::refusal(format_args!("not a key: {error}")).hint(hint))
            .with_context(|| origin.name())
    }

    /// What `origin` holds, or its first bytes if that is more than any secret.
    pub fn bytes(&mut self, origin: &Origin) -> Result<Bytes> {
        let mut read = || match origin {
            Origin::Variable(name) => {
                let value = std::env::var_os(name).context("the variable is not set")?;
                self.in_use.add_variable(name, value.as_encoded_bytes());
                Ok(Zeroizing::new(value.into_encoded_bytes()))
            }
            Origin::Descriptor(number) => {
                let file = sys::inherited(*number)?;
                self.read_once(Stat::of_file(&file)?, false, || Ok(file))
            }
            Origin::File(path) => {
                let place = Place::new(path);
                self.read_once(place.stat()?, place != Place::Stdin, || place.open())
            }
        };
        read().with_context(|| origin.name())
    }

    fn read_once(
        &mut self,
        stat: Stat,
        is_named: bool,
        open: impl FnOnce() -> io::Result<File>,
    ) -> Result<Bytes> {
        // A regular file can be both, if one of the two opens it anew.
        let is_consumed =
            |place: &&Place| !stat.is_storage() || (**place == Place::Stdin && !is_named);
        if self
            .data
            .iter()
            .filter(is_consumed)
            .any(|place| place.stat().is_ok_and(|data| data.id == stat.id))
        {
            bail!(Failure::usage("a secret cannot come from the stream that carries the data"));
        }
        if let Some(bytes) = self.read.get(&stat.id) {
            return Ok(bytes.clone());
        }
        let bytes = read_bounded(&open()?)?;
        self.in_use.add_file(&stat, &bytes);
        self.read.insert(stat.id, bytes.clone());
        Ok(bytes)
    }
}

/// Reads into one buffer that never grows, as growing would leave copies.
fn read_bounded(file: &File) -> io::Result<Bytes> {
    let mut buffer = vec![0; text::MAX_LEN + 1];
    let mut len = 0;
    let result = loop {
        match Blocking(file).read(&mut buffer[len..]) {
            Ok(more) if more == 0 || len + more == buffer.len() => {
                break Ok(Zeroizing::new(buffer[..len + more].to_vec()));
            }
            Ok(more) => len += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => break Err(error),
        }
    };
    twinefish::ciphers::wipe::wipe(&mut buffer);
    result
}
