//! Where a secret is, and what to call that place without giving a secret away.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::input::Place;
use crate::ui;

/// Where a secret is.
pub enum Origin {
    File(PathBuf),
    Descriptor(u16),
    Variable(OsString),
}

/// The length below which a name cannot be a key, which takes 43 characters or more.
const SHORTER_THAN_A_KEY: usize = 24;

/// Fewer small letters than this are guessed in moments, and are far more often a name.
const SHORTER_THAN_A_PASSPHRASE: usize = 8;

impl Origin {
    pub fn any_of(
        file: &Option<PathBuf>,
        descriptor: Option<u16>,
        variable: &Option<OsString>,
    ) -> Option<Self> {
        let variable = variable.clone().map(Self::Variable);
        file.clone().map(Self::File).or(descriptor.map(Self::Descriptor)).or(variable)
    }

    pub fn all_of(files: &[PathBuf], variables: &[OsString]) -> Vec<Self> {
        let variables = variables.iter().cloned().map(Self::Variable);
        files.iter().cloned().map(Self::File).chain(variables).collect()
    }

    /// As its flag gave it.
    pub fn argument(&self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::Descriptor(number) => number.to_string(),
            Self::Variable(name) => name.to_string_lossy().into(),
        }
    }

    /// What messages call it, once it is known to exist.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => Place::new(path).name(),
            Self::Descriptor(number) => format!("descriptor {number}"),
            Self::Variable(name) => format!("${}", ui::escape(name)),
        }
    }

    /// What to call it when it could not be read. A name that leads nowhere may be the secret
    /// itself, given by mistake, and errors end up in logs. `may_be_short` is for a passphrase.
    pub fn name_if_unread(&self, may_be_short: bool) -> String {
        let is_short = |name: &OsStr| match name.as_encoded_bytes() {
            name if may_be_short => {
                name.len() < SHORTER_THAN_A_PASSPHRASE && name.iter().all(u8::is_ascii_lowercase)
            }
            name => name.len() < SHORTER_THAN_A_KEY,
        };
        match self {
            Self::File(path) if !is_short(path.as_os_str()) && !is_plainly_a_path(path) => {
                "the file of a secret (not shown, as its name may be the secret itself)".into()
            }
            Self::Variable(name) if !is_short(name) && !is_plainly_a_variable(name) => {
                "the variable of a secret (not shown, as its name may be the secret itself)".into()
            }
            _ => self.name(),
        }
    }
}

fn is_plainly_a_path(path: &Path) -> bool {
    let has_no_spaces = !path.to_string_lossy().contains(char::is_whitespace);
    let is_suffix = |suffix: &OsStr| {
        ["key", "txt", "pub", "pem", "age", "pw", "pass"].iter().any(|known| suffix == *known)
    };
    let is_in_a_folder = path.parent().is_some_and(Path::is_dir)
        && path.file_name().is_some_and(|name| name.len() < SHORTER_THAN_A_KEY);
    path.symlink_metadata().is_ok()
        || (has_no_spaces && (is_in_a_folder || path.extension().is_some_and(is_suffix)))
}

/// Capitals and underscores. Digits pass only beside an underscore, which hex and Base64 lack.
fn is_plainly_a_variable(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    let is_usual = |byte: &u8| {
        byte.is_ascii_uppercase()
            || *byte == b'_'
            || (byte.is_ascii_digit() && name.contains(&b'_'))
    };
    name.iter().all(is_usual)
}
