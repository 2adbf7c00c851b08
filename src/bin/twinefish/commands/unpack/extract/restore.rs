//! Giving what has been extracted the attributes that the archive has for it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::sync::LazyLock;

use twinefish::archive::Attributes;

use crate::files::output::attributes::set_mode_for_group;
use crate::sys::{self, Directory};

static SETS_OWNERS: LazyLock<bool> = LazyLock::new(sys::can_set_owners);

/// Whether a file has those attributes that it can do without. Its mode is not one of them.
pub struct Kept {
    pub owner: io::Result<()>,
    pub time: io::Result<()>,
}

/// For a file or a directory, which this closes, and so checks that all was written.
pub fn finish(file: File, attributes: &Attributes) -> io::Result<Kept> {
    let owner = if *SETS_OWNERS { sys::set_owner(&file, attributes.owner) } else { Ok(()) };
    set_mode_for_group(&file, attributes.mode, attributes.owner.1)?;
    let time = sys::time_at(attributes.modified).ok_or(ErrorKind::InvalidInput.into());
    let time = time.and_then(|time| sys::set_modified(&file, time));
    sys::close(file).map(|()| Kept { owner, time })
}

/// Not every file system keeps a link's time, and little depends on it.
pub fn finish_link(directory: &Directory, name: &OsStr, attributes: &Attributes) -> Kept {
    let owner =
        if *SETS_OWNERS { directory.set_link_owner(name, attributes.owner) } else { Ok(()) };
    let _ = sys::time_at(attributes.modified).map(|time| directory.set_link_time(name, time));
    Kept { owner, time: Ok(()) }
}
