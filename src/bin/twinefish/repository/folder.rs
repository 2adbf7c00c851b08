//! A folder for plaintext that another program needs as files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use tempfile::Builder;

use crate::ui;

/// Only its owner can enter it, and dropping it removes all that is in it.
///
/// Make a `SignalHold` first, so that no signal ends the program while it exists.
pub struct PrivateFolder {
    path: PathBuf,
    is_kept: bool,
}

impl PrivateFolder {
    /// In memory if the system has such a place, and otherwise with a warning.
    pub fn new() -> Result<Self> {
        let own = env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
        let places = own.into_iter().chain(["/dev/shm".into(), env::temp_dir()]);
        let mut in_memory = places.filter(|place| place.is_absolute() && is_in_memory(place));
        if let Some(folder) = in_memory.find_map(|place| Self::within(&place).ok()) {
            return Ok(folder);
        }
        let place = env::temp_dir();
        let name = ui::escape(&place);
        ui::warn(format_args!("no folder is in memory, so the plaintext goes to disk, in {name}"));
        Self::within(&place).with_context(|| format!("{name}: cannot make a folder"))
    }

    fn within(place: &Path) -> io::Result<Self> {
        let mut builder = Builder::new();
        // On Windows each user has a temporary folder that is closed to the others.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self { path: builder.prefix("twinefish-").tempdir_in(place)?.keep(), is_kept: false })
    }

    /// An absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves it in place after all.
    pub fn keep(&mut self) {
        self.is_kept = true;
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        if !self.is_kept
            && let Err(error) = fs::remove_dir_all(&self.path)
            && error.kind() != io::ErrorKind::NotFound
        {
            let name = ui::escape(&self.path);
            ui::note(format_args!("{name} may still hold plaintext: cannot remove it: {error}"));
        }
    }
}

#[cfg(target_os = "linux")]
fn is_in_memory(place: &Path) -> bool {
    const TMPFS_AND_RAMFS: [u32; 2] = [0x0102_1994, 0x8584_58F6];
    rustix::fs::statfs(place).is_ok_and(|found| TMPFS_AND_RAMFS.contains(&(found.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
fn is_in_memory(_: &Path) -> bool {
    false
}
