//! A file that is being written, and will appear whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use super::{Overwrite, directory_of};
use crate::sys::{self, Stat, TemporaryName};

/// Lives beside its target, with mode 0600. Dropped before it is named, it leaves nothing behind.
pub struct Pending {
    file: File,
    /// `None` if the file has no name at all, so that even SIGKILL leaves nothing.
    temporary: Option<TemporaryName>,
    pub target: PathBuf,
    pub overwrite: Overwrite,
}

impl Pending {
    pub fn create(target: &Path, overwrite: Overwrite) -> io::Result<Self> {
        match sys::create_unnamed(directory_of(target)) {
            Some(file) => Ok(Self { file, temporary: None, target: target.into(), overwrite }),
            None => Self::create_named(target, overwrite),
        }
    }

    fn create_named(target: &Path, overwrite: Overwrite) -> io::Result<Self> {
        let (file, name) = TemporaryName::make(directory_of(target), sys::create_private)?;
        Ok(Self { file, temporary: Some(name), target: target.into(), overwrite })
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
        if let Some(temporary) = &self.temporary {
            return temporary.rename_exclusively(&self.target);
        }
        match sys::link_unnamed(&self.file, &self.target) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                self.copy_to_named()?;
                self.name()
            }
            linked => linked,
        }
    }

    /// Puts it in the target's place, atomically.
    pub fn replace(&mut self) -> io::Result<()> {
        sys::honour_signals();
        if let Some(temporary) = &self.temporary {
            return temporary.replace(&self.target);
        }
        // A link cannot replace a name, so the file has a temporary one for an instant.
        match TemporaryName::make(self.directory(), |name| sys::link_unnamed(&self.file, name)) {
            Ok(((), name)) => self.temporary = Some(name),
            Err(_) => self.copy_to_named()?,
        }
        self.replace()
    }

    /// For a system that makes unnamed files and cannot link them.
    fn copy_to_named(&mut self) -> io::Result<()> {
        let mut named = Self::create_named(&self.target, self.overwrite)?;
        let stat = Stat::of_file(&self.file)?;
        self.file.rewind()?;
        if io::copy(&mut self.file, &mut named.file)? != stat.len {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        named.take_owner(&stat)?;
        sys::set_mode(&named.file, stat.mode)?;
        named.take_time(&stat)?;
        named.file.sync_all()?;
        *self = named;
        Ok(())
    }

    pub fn take_owner(&self, model: &Stat) -> io::Result<()> {
        if Stat::of_file(&self.file)?.owner == model.owner {
            return Ok(());
        }
        sys::set_owner(&self.file, model.owner)
    }

    pub fn take_time(&self, model: &Stat) -> io::Result<()> {
        model.modified.map_or(Ok(()), |time| self.file.set_modified(time))
    }
}
