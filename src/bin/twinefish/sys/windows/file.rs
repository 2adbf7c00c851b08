//! Files.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::Path;

use windows_sys::Win32::Foundation::ERROR_INVALID_HANDLE;
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS,
    FILE_FLAG_OPEN_REPARSE_POINT, FILE_READ_ATTRIBUTES, FILE_TYPE_DISK, FileBasicInfo,
    GetFileInformationByHandle, GetFileInformationByHandleEx, GetFileType,
};

use super::check;
use crate::sys::{FileId, FileKind, Stat};

impl Stat {
    /// Follows symbolic links.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        Self::new(&open_to_ask(path, 0)?)
    }

    /// Does not follow a symbolic link.
    pub fn of_name(path: &Path) -> io::Result<Self> {
        Self::new(&open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT)?)
    }

    /// A redirection that has no metadata, as from outside Wine, can still be read or written.
    pub fn of_file(file: &File) -> io::Result<Self> {
        match Self::new(file) {
            Err(error) if error.raw_os_error() == Some(ERROR_INVALID_HANDLE as i32) => {
                Ok(Self::STREAM)
            }
            stat => stat,
        }
    }

    fn new(file: &File) -> io::Result<Self> {
        // SAFETY: the handle is open.
        if unsafe { GetFileType(file.as_raw_handle()) } != FILE_TYPE_DISK {
            return Ok(Self::STREAM);
        }
        let metadata = file.metadata()?;
        let mut about = BY_HANDLE_FILE_INFORMATION::default();
        // SAFETY: the handle is open, and the answer has somewhere to go.
        check(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut about) })?;
        let inode = u64::from(about.nFileIndexHigh) << 32 | u64::from(about.nFileIndexLow);
        Ok(Self {
            id: FileId { device: about.dwVolumeSerialNumber.into(), inode },
            kind: kind_of(metadata.file_type()),
            len: metadata.len(),
            modified: metadata.modified().ok(),
            changed: change_time(file)?,
            links: about.nNumberOfLinks.into(),
            ..Self::STREAM
        })
    }

    /// Consoles, pipes and `NUL` have no metadata.
    const STREAM: Self = Self {
        id: FileId { device: 0, inode: 0 },
        kind: FileKind::Stream,
        special: None,
        len: 0,
        may_have_holes: false,
        modified: None,
        changed: (0, 0),
        links: 1,
        mode: 0o600,
        owner: (0, 0),
    };
}

pub(super) fn kind_of(kind: fs::FileType) -> FileKind {
    match kind {
        _ if kind.is_symlink() => FileKind::Link,
        _ if kind.is_dir() => FileKind::Directory,
        _ => FileKind::Regular,
    }
}

/// Opens a file or a directory, even one that may not be read.
fn open_to_ask(path: &Path, flags: u32) -> io::Result<File> {
    let flags = flags | FILE_FLAG_BACKUP_SEMANTICS;
    File::options().access_mode(FILE_READ_ATTRIBUTES).custom_flags(flags).open(path)
}

/// In seconds and nanoseconds since 1970, as on Unix.
fn change_time(file: &File) -> io::Result<(i64, i64)> {
    const TICKS_A_SECOND: i64 = 10_000_000;
    const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;
    let mut times = FILE_BASIC_INFO::default();
    let (start, len) = ((&raw mut times).cast(), size_of_val(&times) as u32);
    // SAFETY: the handle is open, and `len` bytes of the type asked for may be written at `start`.
    check(unsafe {
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, start, len)
    })?;
    let ticks = times.ChangeTime;
    Ok((ticks / TICKS_A_SECOND - SECONDS_FROM_1601_TO_1970, ticks % TICKS_A_SECOND * 100))
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

pub fn wait_for_input(_: &File) -> bool {
    true
}

pub fn wait_for_room(_: &File) {
    std::thread::yield_now();
}

// The rest has no counterpart here.

pub fn set_mode(_: &File, _: u32) -> io::Result<()> {
    Ok(())
}

pub fn set_owner(_: &File, _: (u32, u32)) -> io::Result<()> {
    Ok(())
}

pub fn close(_: File) -> io::Result<()> {
    Ok(())
}

pub fn can_set_owners() -> bool {
    false
}
