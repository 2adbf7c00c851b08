//! A folder for plaintext that another program needs as files.

use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use tempfile::Builder;

use crate::report::{Failure, ui};

const VARIABLE: &str = "TWINEFISH_PLAINTEXT_DIR";

/// Only its owner can enter it, and dropping it removes all that is in it.
///
/// Make a `SignalHold` first, so that no signal ends the program while it exists.
pub struct PrivateFolder {
    path: PathBuf,
    is_kept: bool,
}

impl PrivateFolder {
    /// Where the user says, or else in memory.
    pub fn new() -> Result<Self> {
        if let Some(place) = env::var_os(VARIABLE).filter(|place| !place.is_empty()) {
            let folder = path::absolute(&place).and_then(|place| Self::within(&place));
            return folder.with_context(|| {
                format!("{}: cannot create a private folder for the plaintext", ui::escape(place))
            });
        }
        let own = env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
        let places = own.into_iter().chain(["/dev/shm".into(), env::temp_dir()]);
        let mut in_memory = places.filter(|place| place.is_absolute() && is_in_memory(place));
        let Some(folder) = in_memory.find_map(|place| Self::within(&place).ok()) else {
            let cause = "found no folder in memory for the temporary plaintext, and writing it to \
                a disk could leave traces";
            let hint = format!("set {VARIABLE} to a folder on a RAM disk or an encrypted disk");
            bail!(Failure::refusal(cause).hint(hint));
        };
        Ok(folder)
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
