//! Windows. This module is type-checked, and has never been run.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::os::windows::fs::FileExt;
use std::os::windows::io::AsHandle;
use std::path::Path;

use same_file::Handle;
use zeroize::Zeroizing;

use super::{FileId, Kind, Stat};

impl Stat {
    pub fn of_path(path: &Path) -> io::Result<Self> {
        Ok(Self::new(&fs::metadata(path)?, Handle::from_path(path)))
    }

    pub fn of_name(path: &Path) -> io::Result<Self> {
        Ok(Self::new(&fs::symlink_metadata(path)?, Handle::from_path(path)))
    }

    pub fn of_file(file: &File) -> io::Result<Self> {
        match (file.metadata(), Handle::from_file(file.try_clone()?)) {
            (Ok(metadata), handle @ Ok(_)) => Ok(Self::new(&metadata, handle)),
            _ => Ok(Self::STREAM),
        }
    }

    /// Consoles and pipes have no metadata.
    const STREAM: Self = Self {
        id: FileId { device: 0, inode: 0 },
        kind: Kind::Stream,
        len: 0,
        modified: None,
        changed: (0, 0),
        links: 1,
        mode: 0o600,
        owner: (0, 0),
    };

    fn new(metadata: &Metadata, handle: io::Result<Handle>) -> Self {
        let kind = match metadata.file_type() {
            kind if kind.is_symlink() => Kind::Link,
            kind if kind.is_dir() => Kind::Directory,
            _ => Kind::Regular,
        };
        // A handle shows its volume and file index only to a hasher.
        let inode = BuildHasherDefault::<DefaultHasher>::new().hash_one(handle.ok());
        let id = FileId { device: 0, inode };
        Self { id, kind, len: metadata.len(), modified: metadata.modified().ok(), ..Self::STREAM }
    }
}

pub struct Terminal;

impl Terminal {
    pub fn open() -> io::Result<Self> {
        File::open("CONIN$").map(|_| Self)
    }

    pub fn ask(&mut self, prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
        rpassword::prompt_password(prompt).map(|line| Zeroizing::new(line.into_bytes()))
    }
}

pub fn inherited(descriptor: u16) -> io::Result<File> {
    match descriptor {
        0 => io::stdin().as_handle().try_clone_to_owned().map(File::from),
        1 => io::stdout().as_handle().try_clone_to_owned().map(File::from),
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

pub fn create_private(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn check_writable(directory: &Path) -> io::Result<()> {
    fs::metadata(directory).map(drop)
}

pub fn die_of_broken_pipe() {
    std::process::exit(141)
}

pub fn max_open_files() -> usize {
    usize::MAX
}

pub fn wait_for_input(_: &File) -> bool {
    true
}

pub fn wait_for_room(_: &File) {
    std::thread::yield_now();
}

// The rest has no counterpart here.

pub fn prepare_process() {}

pub fn watch_signals() {}

pub fn honour_signals() {}

pub fn set_mode(_: &File, _: u32) -> io::Result<()> {
    Ok(())
}

pub fn set_owner(_: &File, _: (u32, u32)) -> io::Result<()> {
    Ok(())
}

pub fn close(_: File) -> io::Result<()> {
    Ok(())
}

pub fn sync_directory(_: &Path) -> io::Result<()> {
    Ok(())
}
