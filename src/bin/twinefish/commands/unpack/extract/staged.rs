//! A file or a link that is whole before it has its name.

use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use twinefish::archive::Attributes;

use crate::commands::unpack::system::{self, Directory, Kept};
use crate::sys::{self, Stat, TemporaryName};

/// Like an output's `Pending`, but reached through its directory's handle and not by a path.
/// Dropped before it is named, it leaves nothing behind.
pub struct Staged {
    directory: Arc<Directory>,
    /// `None` if it has no name at all, so that even SIGKILL leaves nothing.
    temporary: Option<(Vec<u8>, TemporaryName)>,
    /// `None` for a link.
    file: Option<(File, Attributes)>,
}

impl Staged {
    /// An empty file that only its owner can read, and that is to have these `attributes`.
    pub fn file(directory: Arc<Directory>, attributes: Attributes) -> io::Result<Self> {
        match directory.create_unnamed() {
            Some(file) => Ok(Self { directory, temporary: None, file: Some((file, attributes)) }),
            None => Self::named_file(directory, attributes),
        }
    }

    fn named_file(directory: Arc<Directory>, attributes: Attributes) -> io::Result<Self> {
        let (file, temporary) = with_temporary_name(&directory, |name| directory.create(name))?;
        Ok(Self { directory, temporary: Some(temporary), file: Some((file, attributes)) })
    }

    /// The link that `create` makes under a name.
    pub fn link(
        directory: Arc<Directory>,
        create: impl Fn(&[u8]) -> io::Result<()>,
    ) -> io::Result<Self> {
        let ((), temporary) = with_temporary_name(&directory, create)?;
        Ok(Self { directory, temporary: Some(temporary), file: None })
    }

    pub fn content(&self) -> io::Result<&File> {
        self.file.as_ref().map(|(file, _)| file).ok_or(ErrorKind::InvalidInput.into())
    }

    /// How many more bytes its file system has room for.
    pub fn free_space(&self) -> Option<u64> {
        self.directory.free_space()
    }

    /// Gives a file its attributes, and checks that all was written.
    pub fn seal(&self, sets_owner: bool) -> io::Result<Kept> {
        let (file, attributes) = self.file.as_ref().ok_or(ErrorKind::InvalidInput)?;
        let kept = system::set_attributes(file, attributes, sets_owner)?;
        // An unnamed file must stay open. Closing a copy reports the same errors.
        sys::close(file.try_clone()?).map(|()| kept)
    }

    /// Gives it `name`, unless that is taken.
    pub fn name(&mut self, name: &[u8]) -> io::Result<()> {
        sys::honour_signals();
        let directory = Arc::clone(&self.directory);
        let linked = match &self.temporary {
            Some((temporary, _)) => directory.hard_link((&directory, temporary), name),
            None => directory.link_unnamed(self.content()?, name),
        };
        match (linked, &self.temporary) {
            (Err(error), _) if error.kind() == ErrorKind::AlreadyExists => Err(error),
            (Ok(()), None) => Ok(()),
            (Ok(()), Some((temporary, _))) => directory.remove_file(temporary),
            (Err(_), None) => self.copy_to_named().and_then(|()| self.name(name)),
            // Where there are no hard links, an empty file claims the name.
            (Err(_), Some((temporary, _))) => {
                directory.create(name)?;
                directory.rename(temporary, name).inspect_err(|_| drop(directory.remove_file(name)))
            }
        }
    }

    /// Puts it in the place of whatever has `name`, atomically.
    pub fn replace(&mut self, name: &[u8]) -> io::Result<()> {
        sys::honour_signals();
        if let Some((temporary, _)) = &self.temporary {
            return self.directory.rename(temporary, name);
        }
        // A link cannot replace a name, so the file has a temporary one for an instant.
        let link = |name: &[u8]| self.directory.link_unnamed(self.content()?, name);
        match with_temporary_name(&self.directory, link) {
            Ok(((), temporary)) => self.temporary = Some(temporary),
            Err(_) => self.copy_to_named().and_then(|()| self.content()?.sync_all())?,
        }
        self.replace(name)
    }

    /// For a system that makes unnamed files and cannot link them.
    fn copy_to_named(&mut self) -> io::Result<()> {
        let (file, attributes) = self.file.as_mut().ok_or(ErrorKind::InvalidInput)?;
        let named = Self::named_file(Arc::clone(&self.directory), *attributes)?;
        file.rewind()?;
        io::copy(file, &mut named.content()?)?;
        // What this file system does not keep has been reported for the original.
        named.seal(Stat::of_file(file)?.owner != Stat::of_file(named.content()?)?.owner)?;
        *self = named;
        Ok(())
    }
}

impl Drop for Staged {
    /// The temporary name is also removed by its path, but a path can be too long to use.
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.temporary {
            let _ = self.directory.remove_file(temporary);
        }
    }
}

/// Syncs all of `staged`, and their directories.
pub fn sync<'a>(staged: impl Iterator<Item = &'a Staged> + Clone) -> io::Result<()> {
    /// From this many files, one sync of their file system beats one sync each.
    const MANY: usize = 8;
    let mut files = staged.clone().filter_map(|staged| staged.content().ok());
    let mut directories = staged.map(|staged| &staged.directory).unique_by(|d| Arc::as_ptr(d));
    let mut devices = files.clone().map(|file| Stat::of_file(file).ok().map(|stat| stat.id.device));
    if files.clone().count() >= MANY
        && devices.all_equal()
        && let Some(synced) = directories.clone().next().and_then(|first| first.sync_file_system())
    {
        return synced;
    }
    files.try_for_each(File::sync_all)?;
    directories.try_for_each(|directory| directory.sync())
}

/// Calls `create` with unused names until one works. A signal then removes that name.
fn with_temporary_name<R>(
    directory: &Directory,
    create: impl Fn(&[u8]) -> io::Result<R>,
) -> io::Result<(R, (Vec<u8>, TemporaryName))> {
    let create = |path: &Path| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        Ok((create(name)?, name.to_vec()))
    };
    let ((made, name), removal) = TemporaryName::make(directory.path(), create)?;
    Ok((made, (name, removal)))
}
