//! Reading secrets from files, descriptors and variables.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};

use anyhow::{Context, Result, bail};
use twinefish::public_keys::MAX_LIST_LEN;
use twinefish::{Key, Passphrase, SecretError, text};
use zeroize::Zeroizing;

use super::origin::{Container, Origin};
use super::prompt;
use crate::files::input::{Place, SecretsInUse};
use crate::report::Failure;
use crate::sys::{self, Blocking, FileId, Stat};

type Bytes = Zeroizing<Vec<u8>>;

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

    /// `None` if `origin` is a terminal. The passphrase must then be asked for, with the echo off
    /// and, if it is a new one, twice.
    pub fn passphrase(&mut self, origin: &Origin) -> Result<Option<Passphrase>> {
        let read = |file: &File| {
            if file.is_terminal() { Ok(None) } else { Ok(Some(read_bounded(file, text::MAX_LEN)?)) }
        };
        let Some(bytes) = self.read_secret(origin, read)? else { return Ok(None) };
        let parsed = Passphrase::new(&*bytes).map_err(|error| {
            let failure = Failure::refusal(format_args!("not a usable passphrase: {error}"));
            match error {
                SecretError::Empty => failure,
                _ => failure
                    .hint("a passphrase is one line of UTF-8 text; a key goes with --key-file"),
            }
        });
        parsed.map(Some).with_context(|| origin.name())
    }

    pub fn key(&mut self, origin: &Origin) -> Result<Key> {
        let bytes = self.bytes(origin)?;
        let parsed = if let Container::Variable(_) = origin.container {
            text::decode(&bytes).and_then(|text| text.parse())
        } else {
            Key::parse(&*bytes)
        };
        parsed.map_err(|error| not_a_key(error, &bytes)).with_context(|| origin.name())
    }

    /// What `origin` holds, or its first bytes if that is more than any secret.
    pub fn bytes(&mut self, origin: &Origin) -> Result<Bytes> {
        let read = |file: &File| match file.is_terminal() {
            true => prompt::ask_for_lines(&origin.name()).map(Some),
            false => Ok(Some(read_bounded(file, text::MAX_LEN)?)),
        };
        Ok(self.read_secret(origin, read)?.unwrap_or_default())
    }

    /// A file of public keys. It is no secret, so a backup of its folder must not leave it out.
    pub fn list_bytes(&mut self, origin: &Origin) -> Result<Bytes> {
        let secrets_alone = self.in_use.clone();
        let bytes = self.read(origin, |file| Ok(Some(read_bounded(file, MAX_LIST_LEN)?)));
        self.in_use = secrets_alone;
        Ok(bytes.with_context(|| origin.name())?.unwrap_or_default())
    }

    fn read_secret(
        &mut self,
        origin: &Origin,
        read: impl FnOnce(&File) -> Result<Option<Bytes>>,
    ) -> Result<Option<Bytes>> {
        self.read(origin, read).with_context(|| origin.name_if_unread())
    }

    /// `read` is given the file, if `origin` is one that has not been read yet.
    fn read(
        &mut self,
        origin: &Origin,
        read: impl FnOnce(&File) -> Result<Option<Bytes>>,
    ) -> Result<Option<Bytes>> {
        match &origin.container {
            Container::Variable(name) => {
                let value = std::env::var_os(name).context("the variable is not set")?;
                self.in_use.add_variable(name, value.as_encoded_bytes());
                Ok(Some(Zeroizing::new(value.into_encoded_bytes())))
            }
            Container::Descriptor(number) => {
                let file = sys::inherited(*number)?;
                self.read_once(Stat::of_file(&file)?, false, || read(&file))
            }
            Container::File(path) => {
                let place = Place::new(path);
                self.in_use.add_links_on(path);
                self.read_once(place.stat()?, !place.is_stdin(), || read(&place.open()?))
            }
        }
    }

    fn read_once(
        &mut self,
        stat: Stat,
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
            bail!(Failure::usage("a secret cannot come from the stream that carries the data"));
        }
        if let Some(bytes) = self.read.get(&stat.id) {
            self.in_use.add_file(&stat, bytes);
            return Ok(Some(bytes.clone()));
        }
        let bytes = read()?;
        if let Some(bytes) = &bytes {
            self.in_use.add_file(&stat, bytes);
            self.read.insert(stat.id, bytes.clone());
        }
        Ok(bytes)
    }
}

fn not_a_key(error: SecretError, content: &[u8]) -> Failure {
    let text = text::decode(content).unwrap_or_default();
    let is_hex_key =
        |word: &str| word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (cause, hint) = if text::holds_public_key(&text) {
        ("it is a public key".into(), "encrypt to it with --to-file")
    } else if text.contains("AGE-SECRET-KEY-") || text.contains("PRIVATE KEY-----") {
        ("it is the private key of a pair".into(), "use it with --identity")
    } else if error == SecretError::Empty
        && text.split(|c: char| !c.is_ascii_hexdigit()).any(is_hex_key)
    {
        (
            "its key is in a comment, as when its lines are joined into one".into(),
            "give the 64 digits alone, as `twinefish keygen --bare` prints them",
        )
    } else {
        (
            error.to_string(),
            "make a key with `twinefish keygen`, or give a passphrase with --passphrase-file",
        )
    };
    Failure::refusal(format_args!("not a key: {cause}")).hint(hint)
}

/// Reads `max_len` bytes and one more. The buffer is replaced and not grown, which would leave copies.
fn read_bounded(file: &File, max_len: usize) -> io::Result<Bytes> {
    let (mut buffer, mut len) = (Zeroizing::new(vec![0; 1024]), 0);
    while len <= max_len {
        if len == buffer.len() {
            let mut larger = Zeroizing::new(vec![0; (4 * len).min(max_len + 1)]);
            larger[..len].copy_from_slice(&buffer);
            buffer = larger;
        }
        match Blocking(file).read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(more) => len += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    buffer.truncate(len);
    Ok(buffer)
}
