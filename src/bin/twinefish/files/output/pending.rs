//! A file that is being written, and will appear whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twinefish::Source;

use super::attributes::Access;
use super::read_back::Comparer;
use super::{Guard, Overwrite, directory_of, names};
use crate::files::input::Uncounted;
use crate::sys::{self, Stat, TemporaryName};

/// Lives beside its target, with mode 0600. Dropped before it is named, it leaves nothing behind.
pub struct Pending {
    file: File,
    /// `None` if the file has no name at all, so that even SIGKILL leaves nothing.
    temporary: Option<(PathBuf, TemporaryName)>,
    pub target: PathBuf,
    pub overwrite: Overwrite,
    pub guard: Guard,
}

impl Pending {
    pub fn create(target: &Path, overwrite: Overwrite) -> io::Result<Self> {
        let (file, temporary) = match sys::create_unnamed(directory_of(target)) {
            Some(file) => (file, None),
            None => create_named(target).map(|(file, name)| (file, Some(name)))?,
        };
        Ok(Self { file, temporary, target: target.into(), overwrite, guard: Guard::default() })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn directory(&self) -> &Path {
        directory_of(&self.target)
    }

    /// Gives it the target's name, unless that is taken.
    pub fn name(&mut self) -> io::Result<()> {
        sys::honour_signals();
        if self.temporary.is_none() {
            match sys::link_unnamed(&self.file, &self.target) {
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {}
                linked => return linked,
            }
        }
        let target = self.target.clone();
        self.temporary_name()?.1.rename_exclusively(&target)
    }

    /// Puts it in the place of whatever has the target's name, atomically.
    pub fn replace(&mut self) -> io::Result<()> {
        sys::honour_signals();
        let target = self.target.clone();
        self.temporary_name()?.1.replace(&target)
    }

    /// Like `replace`, but returns false if the target turns out not to be `expected`.
    pub(super) fn replace_only(&mut self, expected: &Stat) -> io::Result<bool> {
        sys::honour_signals();
        let temporary = self.temporary_name()?.0.clone();
        let Some(is_replaced) = names::swap(&temporary, &self.target, expected) else {
            return self.replace().map(|()| true);
        };
        // This deletes the file that has the temporary name now.
        self.temporary = None;
        is_replaced
    }

    /// A link cannot replace a name, so even an unnamed file has a temporary one for an instant.
    pub(super) fn temporary_name(&mut self) -> io::Result<&(PathBuf, TemporaryName)> {
        let link = |name: &Path| sys::link_unnamed(&self.file, name).map(|()| name.to_owned());
        let temporary = match self.temporary.take() {
            Some(temporary) => temporary,
            None => match TemporaryName::make(directory_of(&self.target), link) {
                Ok(temporary) => temporary,
                // Some systems make unnamed files and cannot link them.
                Err(_) => {
                    let (file, temporary) = create_named(&self.target)?;
                    copy(&self.file, &file)?;
                    self.file = file;
                    temporary
                }
            },
        };
        Ok(self.temporary.insert(temporary))
    }
}

fn create_named(target: &Path) -> io::Result<(File, (PathBuf, TemporaryName))> {
    let create = |name: &Path| Ok((sys::create_private(name)?, name.to_owned()));
    let ((file, path), name) = TemporaryName::make(directory_of(target), create)?;
    Ok((file, (path, name)))
}

/// Copies a file with its attributes. Checks of the first say nothing of the copy, so
/// that is read back.
pub(super) fn copy(from: &File, mut to: &File) -> io::Result<()> {
    let (content, modified) = (Uncounted(from), Stat::of_file(from)?.modified);
    io::copy(&mut Source::At(&content, 0), &mut to)?;
    Access::of(from)?.give_to(to)?;
    modified.map_or(Ok(()), |time| to.set_modified(time))?;
    sys::sync_file(to)?;
    sys::forget_cached(to);
    let mut comparer = Comparer::new(&content);
    io::copy(&mut Source::At(&Uncounted(to), 0), &mut comparer)
        .and_then(|_| comparer.finish())
        .map_err(|error| io::Error::other(format!("its copy does not read back: {error}")))
}
