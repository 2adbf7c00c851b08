//! Directories as paths. Each name is checked before it is used, which stops an archive from
//! leading elsewhere, but not another process that renames a folder meanwhile.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::windows::fs::{FileTypeExt, OpenOptionsExt, symlink_dir, symlink_file};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FILE_WRITE_ATTRIBUTES,
};

use super::file::kind_of;
use crate::sys::{FileKind, Stat};

pub struct Directory(PathBuf);

impl Directory {
    /// In a canonical path, names such as `NUL` stand for no device.
    pub fn open(path: &Path) -> io::Result<Self> {
        Path::new(".").join(path).canonicalize().map(Self)
    }

    fn join(&self, name: &OsStr) -> io::Result<PathBuf> {
        // To Windows these start another folder, a drive or a hidden stream.
        if name.as_encoded_bytes().iter().any(|byte| b"\\:".contains(byte)) {
            return Err(ErrorKind::InvalidFilename.into());
        }
        Ok(self.0.join(name))
    }

    pub fn child(&self, name: &OsStr) -> io::Result<Self> {
        match self.stat_of(name)?.kind {
            FileKind::Directory => self.join(name).map(Self),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    pub fn as_file(&self) -> io::Result<File> {
        let open = |access| {
            File::options()
                .access_mode(access)
                .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
                .open(&self.0)
        };
        open(FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES).or_else(|_| open(FILE_READ_ATTRIBUTES))
    }

    pub fn stat(&self) -> io::Result<Stat> {
        Stat::of_path(&self.0)
    }

    pub fn stat_of(&self, name: &OsStr) -> io::Result<Stat> {
        Stat::of_name(&self.join(name)?)
    }

    pub fn list(&self) -> io::Result<Vec<(OsString, FileKind)>> {
        let describe = |entry: fs::DirEntry| Ok((entry.file_name(), kind_of(entry.file_type()?)));
        fs::read_dir(&self.0)?.map(|entry| describe(entry?)).collect()
    }

    pub fn open_regular(&self, name: &OsStr, follows_link: bool) -> io::Result<(File, Stat)> {
        let file = open_regular(&self.join(name)?, follows_link)?;
        Stat::of_file(&file).map(|stat| (file, stat))
    }

    /// Windows flushes only through a handle that may write.
    pub fn open_to_sync(&self, name: &OsStr) -> io::Result<File> {
        self.open_regular(name, false)?;
        File::options().write(true).open(self.join(name)?)
    }

    pub fn read_link(&self, name: &OsStr) -> io::Result<OsString> {
        Ok(fs::read_link(self.join(name)?)?.into())
    }

    pub fn create(&self, name: &OsStr) -> io::Result<File> {
        create_private(&self.join(name)?)
    }

    pub fn make_directory(&self, name: &OsStr, _mode: u32) -> io::Result<()> {
        fs::create_dir(self.join(name)?)
    }

    /// A link to a folder is another thing than a link to a file, so its target should exist.
    pub fn symlink(&self, target: &OsStr, name: &OsStr) -> io::Result<()> {
        let target: PathBuf = Path::new(target).components().collect();
        let link = if self.0.join(&target).is_dir() { symlink_dir } else { symlink_file };
        link(target, self.join(name)?)
    }

    pub fn hard_link(&self, (from, old): (&Self, &OsStr), name: &OsStr) -> io::Result<()> {
        fs::hard_link(from.join(old)?, self.join(name)?)
    }

    pub fn rename(&self, old: &OsStr, new: &OsStr) -> io::Result<()> {
        fs::rename(self.join(old)?, self.join(new)?)
    }

    pub fn rename_exclusively(&self, old: &OsStr, new: &OsStr) -> io::Result<()> {
        let mut temporary = tempfile::TempPath::try_from_path(self.join(old)?)?;
        temporary.disable_cleanup(true);
        Ok(temporary.persist_noclobber(self.join(new)?)?)
    }

    pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
        let path = self.join(name)?;
        match path.symlink_metadata()?.file_type().is_symlink_dir() {
            true => fs::remove_dir(path),
            false => fs::remove_file(path),
        }
    }

    pub fn remove_directory(&self, name: &OsStr) -> io::Result<()> {
        fs::remove_dir(self.join(name)?)
    }

    // The rest has no counterpart here.

    pub fn set_link_owner(&self, _: &OsStr, _: (u32, u32)) -> io::Result<()> {
        Ok(())
    }

    pub fn set_link_time(&self, _: &OsStr, _: SystemTime) -> io::Result<()> {
        Ok(())
    }

    pub fn sync(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn check_writable(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn free_space(&self) -> Option<u64> {
        None
    }
}

pub fn open_regular(path: &Path, follows_link: bool) -> io::Result<File> {
    if !follows_link && Stat::of_name(path)?.kind != FileKind::Regular {
        return Err(io::Error::other("it is no longer a regular file"));
    }
    File::open(path)
}

pub fn create_private(path: &Path) -> io::Result<File> {
    File::create_new(path)
}
