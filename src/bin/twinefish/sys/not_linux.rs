//! The answers of systems that lack what Linux has.

use std::ffi::OsStr;
use std::fs::{File, TryLockError};
use std::io;
use std::num::NonZeroU64;

use super::Directory;

impl Directory {
    pub fn create_unnamed(&self) -> Option<File> {
        None
    }

    pub fn link_unnamed(&self, _: &File, _: &OsStr) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn exchange(&self, _: &OsStr, _: &OsStr) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub fn sync_file_system(_: &File) -> Option<io::Result<()>> {
    None
}

pub fn has_unique_id(_: &File) -> bool {
    false
}

pub fn may_change_id(_: &File) -> bool {
    cfg!(windows)
}

pub fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Only Linux's are read.
pub enum Acl {}

impl Acl {
    pub fn of_file(_: &File) -> Option<Self> {
        None
    }

    pub fn give_to(&self, _: &File, _: u32) -> io::Result<()> {
        match *self {}
    }

    pub fn as_mode(&self, _: u32) -> u32 {
        match *self {}
    }

    pub fn remove_from(_: &File) -> io::Result<()> {
        Ok(())
    }
}

pub fn is_open_for_writing(_: &File) -> bool {
    false
}

pub fn ancestor_has_open(_: &str) -> Option<bool> {
    None
}

pub fn forget_cached(_: &File) {}

pub fn forget_cached_before(_: &File, _: NonZeroU64) {}

pub fn read_ahead(_: &File) {}

pub fn enlarge_pipe(_: &File) {}

pub fn memory_limit() -> Option<u64> {
    None
}
