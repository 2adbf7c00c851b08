//! Directories as paths, for Windows. Each name is checked before it is used, which stops an
//! archive from leading elsewhere, but not another process that changes the folder meanwhile.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use jiff::SignedDuration;
use twinefish::archive::Attributes;

use super::Kept;
use crate::sys::{self, Kind, Stat, os_name};

pub fn can_set_owners() -> bool {
    false
}

pub struct Directory(PathBuf);

impl Directory {
    /// In a canonical path, names such as `NUL` stand for no device.
    pub fn open(path: &Path) -> io::Result<Self> {
        path.canonicalize().map(Self)
    }

    fn join(&self, name: &[u8]) -> io::Result<PathBuf> {
        // To Windows these start another folder, a drive or a hidden stream.
        if name.contains(&b'\\') || name.contains(&b':') {
            return Err(ErrorKind::InvalidFilename.into());
        }
        Ok(self.0.join(os_name(name)))
    }

    pub fn child(&self, name: &[u8]) -> io::Result<Self> {
        match self.kind_of(name)? {
            Kind::Directory => self.join(name).map(Self),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn kind_of(&self, name: &[u8]) -> io::Result<Kind> {
        Ok(Stat::of_name(&self.join(name)?)?.kind)
    }

    pub fn open_file(&self, name: &[u8]) -> io::Result<File> {
        File::open(self.join(name)?)
    }

    pub fn make_directory(&self, name: &[u8], _is_private: bool) -> io::Result<()> {
        fs::create_dir(self.join(name)?)
    }

    pub fn create(&self, name: &[u8]) -> io::Result<File> {
        File::create_new(self.join(name)?)
    }

    pub fn create_unnamed(&self) -> Option<File> {
        None
    }

    pub fn link_unnamed(&self, _: &File, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    #[expect(deprecated, reason = "it is the only portable way")]
    pub fn symlink(&self, target: &[u8], name: &[u8]) -> io::Result<()> {
        fs::soft_link(os_name(target), self.join(name)?)
    }

    pub fn hard_link(&self, (from, old): (&Self, &[u8]), name: &[u8]) -> io::Result<()> {
        fs::hard_link(from.join(old)?, self.join(name)?)
    }

    pub fn rename(&self, old: &[u8], name: &[u8]) -> io::Result<()> {
        fs::rename(self.join(old)?, self.join(name)?)
    }

    pub fn remove_file(&self, name: &[u8]) -> io::Result<()> {
        fs::remove_file(self.join(name)?)
    }

    pub fn sync(&self) -> io::Result<()> {
        sys::sync_directory(&self.0)
    }

    // The rest has no portable form.

    pub fn sync_file_system(&self) -> Option<io::Result<()>> {
        None
    }

    pub fn free_space(&self) -> Option<u64> {
        None
    }

    pub fn stat(&self) -> io::Result<Stat> {
        Stat::of_path(&self.0)
    }

    pub fn set_mode(&self, _: u32) -> io::Result<()> {
        Ok(())
    }

    pub fn set_attributes(&self, _: &Attributes, _: bool) -> io::Result<Kept> {
        Ok(Kept { owner: Ok(()), time: Ok(()) })
    }

    pub fn set_link_owner(&self, _: &[u8], _: (u32, u32)) -> io::Result<()> {
        Ok(())
    }

    pub fn set_link_time(&self, _: &[u8], _: SignedDuration) -> io::Result<()> {
        Ok(())
    }
}

pub fn set_attributes(file: &File, attributes: &Attributes, _: bool) -> io::Result<Kept> {
    sys::set_mode(file, attributes.mode)?;
    let (is_early, distance) =
        (attributes.modified.is_negative(), attributes.modified.unsigned_abs());
    let time =
        if is_early { UNIX_EPOCH.checked_sub(distance) } else { UNIX_EPOCH.checked_add(distance) };
    let time = time.map_or(Err(ErrorKind::InvalidInput.into()), |time| file.set_modified(time));
    Ok(Kept { owner: Ok(()), time })
}
