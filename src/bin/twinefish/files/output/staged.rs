//! A file or a link that is whole before it has its name.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use twinefish::Source;

use super::attributes::Access;
use super::read_back::Comparer;
use super::target::FileTarget;
use crate::files::input::Uncounted;
use crate::sys::{self, Directory, Stat, TemporaryName};

/// Lives beside its target. Dropped before it is named, it leaves nothing behind.
pub struct Staged {
    pub target: FileTarget,
    pub directory: Arc<Directory>,
    /// `None` for a symbolic link. It is closed first, as NFS and FUSE delete no open file.
    file: Option<File>,
    /// `None` if it has no name at all, so that even SIGKILL leaves nothing.
    temporary: Option<TemporaryName>,
}

impl Staged {
    /// An empty file that only its owner can read, and a handle to write it with. Closing that
    /// with [`sys::close`] tells whether all was written, while the file itself stays open.
    pub fn create(target: FileTarget) -> io::Result<(Self, File)> {
        let directory = target.location.folder.open()?;
        let (file, temporary) = match directory.create_unnamed() {
            Some(file) => (file, None),
            None => create_named(&directory).map(|(file, name)| (file, Some(name)))?,
        };
        let handle = file.try_clone()?;
        Ok((Self { target, directory, file: Some(file), temporary }, handle))
    }

    /// The link that `create` makes under a name. A hard link has a `file`, to be synced with it.
    pub fn link(
        target: FileTarget,
        file: Option<File>,
        create: impl FnOnce(&OsStr) -> io::Result<()>,
    ) -> io::Result<Self> {
        let directory = target.location.folder.open()?;
        let ((), temporary) = TemporaryName::make(&directory, create)?;
        Ok(Self { target, directory, file, temporary: Some(temporary) })
    }

    pub fn file(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or(ErrorKind::InvalidInput.into())
    }

    /// Gives it the target's name, unless that is taken.
    pub fn name(&mut self) -> io::Result<()> {
        sys::honour_signals();
        let (directory, name) =
            (Arc::clone(&self.directory), Arc::clone(&self.target.location.name));
        if self.temporary.is_none() {
            match directory.link_unnamed(self.file()?, &name) {
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {}
                linked => return linked,
            }
        }
        let temporary = self.temporary_name()?;
        sys::uninterrupted(|| {
            directory.rename_exclusively(temporary, &name).or_else(|_| {
                // With neither an exclusive rename nor hard links, an empty file claims the name.
                directory.create(&name)?;
                directory
                    .rename(temporary, &name)
                    .inspect_err(|_| drop(directory.remove_file(&name)))
            })
        })
    }

    /// Puts it in the place of the file at the target, atomically. If `is_expected` refuses that
    /// file under the name that it has by then, it is put back, and the result is false.
    pub(super) fn replace(
        &mut self,
        is_expected: impl FnOnce(&Directory, &OsStr) -> bool,
    ) -> io::Result<bool> {
        sys::honour_signals();
        let (directory, name) =
            (Arc::clone(&self.directory), Arc::clone(&self.target.location.name));
        let temporary = self.temporary_name()?;
        let is_replaced = sys::uninterrupted(|| {
            if directory.exchange(temporary, &name).is_err() {
                return directory.rename(temporary, &name).map(|()| true);
            }
            if is_expected(&directory, temporary) {
                return Ok(true);
            }
            let put_back = directory.exchange(temporary, &name);
            put_back.or_else(|_| directory.rename(temporary, &name)).map(|()| false)
        });
        // This deletes whichever file has the temporary name now.
        self.temporary = None;
        is_replaced
    }

    /// A link cannot replace a name, so even an unnamed file has a temporary one for an instant.
    pub(super) fn temporary_name(&mut self) -> io::Result<&OsStr> {
        let temporary = match self.temporary.take() {
            Some(temporary) => temporary,
            None => self.make_temporary_name()?,
        };
        Ok(&self.temporary.insert(temporary).name)
    }

    fn make_temporary_name(&mut self) -> io::Result<TemporaryName> {
        let (directory, unnamed) = (&self.directory, self.file()?);
        if let Ok(((), name)) =
            TemporaryName::make(directory, |name| directory.link_unnamed(unnamed, name))
        {
            return Ok(name);
        }
        // Some systems make unnamed files and cannot link them.
        let (file, name) = create_named(directory)?;
        copy(unnamed, &file)?;
        self.file = Some(file);
        Ok(name)
    }
}

fn create_named(directory: &Arc<Directory>) -> io::Result<(File, TemporaryName)> {
    TemporaryName::make(directory, |name| directory.create(name))
}

/// Copies a file with its attributes. Checks of the first say nothing of the copy, so
/// that is read back.
pub(super) fn copy(from: &File, mut to: &File) -> io::Result<()> {
    let (content, modified) = (Uncounted(from), Stat::of_file(from)?.modified);
    io::copy(&mut Source::At(&content, 0), &mut to)?;
    Access::of(from)?.give_to(to)?;
    modified.map_or(Ok(()), |time| sys::set_modified(to, time))?;
    sys::sync_file(to)?;
    sys::forget_cached(to);
    let mut comparer = Comparer::new(&content);
    io::copy(&mut Source::At(&Uncounted(to), 0), &mut comparer)
        .and_then(|_| comparer.finish())
        .map_err(|error| io::Error::other(format!("its copy does not read back: {error}")))
}
