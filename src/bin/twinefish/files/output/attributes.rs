//! Who may use an output. What replaces a file never lets in anyone whom that file kept out.

use std::fs::File;
use std::io;

use anyhow::{Context, Result, bail};

use super::target::{FileTarget, Overwrite};
use crate::report::Failure;
use crate::sys::{self, Acl, FileKind, Stat};

pub const NO_PERMISSIONS: &str = "cannot set its permissions";

const GROUP_AND_OTHERS: u32 = 0o077;
const SET_ID: u32 = 0o6000;
const STICKY: u32 = 0o1000;

pub struct Access {
    /// The user and the group.
    owner: (u32, u32),
    pub mode: u32,
    acl: Option<Acl>,
}

impl Access {
    pub fn of(file: &File) -> io::Result<Self> {
        let Stat { owner, mode, .. } = Stat::of_file(file)?;
        Ok(Self { owner, mode, acl: Acl::of_file(file) })
    }

    /// Gives a new `file` only the permission bits.
    pub fn give_mode_to(&self, file: &File) -> io::Result<()> {
        // With an ACL, the group's bits are the most that any entry allows, and not its own rights.
        let is_misleading = self.acl.is_some() && Acl::of_file(file).is_none();
        sys::set_mode(file, if is_misleading { self.mode & !GROUP_AND_OTHERS } else { self.mode })
    }

    /// Gives `file` as much as this user and its file system allow, and narrows its permissions to
    /// make up for the rest. Returns whether it got the owner and the group.
    pub fn give_to(&self, file: &File) -> io::Result<bool> {
        let mut owner = Stat::of_file(file)?.owner;
        if owner != self.owner {
            // Only root can give a file away, but a member of a group can give it that group.
            let _ = sys::set_owner(file, self.owner)
                .or_else(|_| sys::set_owner(file, (owner.0, self.owner.1)));
            owner = Stat::of_file(file)?.owner;
        }
        let has_group = owner.1 == self.owner.1;
        let mut mode = if owner == self.owner { self.mode } else { self.mode & !SET_ID };
        if !self.acl.as_ref().is_some_and(|acl| has_group && acl.give_to(file, mode).is_ok()) {
            // Its directory may have given it an ACL of its own.
            let has_other_acl = Acl::of_file(file).is_some() && Acl::remove_from(file).is_err();
            if self.acl.is_some() || has_other_acl {
                mode &= !GROUP_AND_OTHERS;
            } else if !has_group {
                mode = sys::mode_for_another_group(mode);
            }
        }
        sys::set_mode(file, mode)?;
        Ok(owner == self.owner)
    }

    /// Whether someone who can read a file with this access could not read one with the `new`.
    fn locks_out(&self, new: &Self) -> bool {
        const GROUP_READS: u32 = 0o040;
        const ALL_READ: u32 = 0o044;
        let (old_user, (user, group)) = (self.owner.0, new.owner);
        let owner_reads = [user, 0].contains(&old_user)
            || (new.mode & GROUP_READS != 0 && sys::is_member(old_user, group));
        let is_narrower = self.mode & ALL_READ & !new.mode != 0;
        new.mode & ALL_READ != ALL_READ && (is_narrower || !owner_reads)
    }
}

/// Gives `new` the access of `old`, which it is to replace, unless someone could then no longer
/// read it. Returns whether it got the owner and the group.
pub fn keep_access(old: &File, new: &File) -> Result<bool> {
    let access = Access::of(old).context(NO_PERMISSIONS)?;
    let has_owner = access.give_to(new).context(NO_PERMISSIONS)?;
    if (!has_owner || access.acl.is_some()) && access.locks_out(&Access::of(new)?) {
        let cause = "left as it is, because its owner, group or ACL cannot be kept, \
                     and some who can read it would be locked out";
        let hint = "run this as root, or as the file's owner once `chgrp` has given it their group";
        bail!(Failure::refusal(cause).hint(hint));
    }
    Ok(has_owner)
}

/// Makes `file` fit to replace what is at `target`: open to no more people and, with
/// `takes_owner`, owned by the same.
pub fn inherit_from_replaced(file: &File, target: &FileTarget, takes_owner: bool) -> Result<()> {
    let FileTarget { location, overwrite: Overwrite::Forced, .. } = target else { return Ok(()) };
    let Ok(old @ Stat { kind: FileKind::Regular, .. }) = location.stat() else { return Ok(()) };
    let inherit = || {
        let mut mode = Stat::of_file(file)?.mode & (old.mode | !GROUP_AND_OTHERS);
        // In a directory such as /tmp, a stranger may have planted the old file to own the new one.
        let directory = location.folder.open()?.stat()?;
        let may_be_planted = directory.mode & STICKY != 0 && old.owner.0 != directory.owner.0;
        if !takes_owner || may_be_planted {
            return sys::set_mode(file, mode);
        }
        // A file that cannot be opened may have an ACL that keeps some out.
        let acl = location.open().inspect_err(|_| mode &= !GROUP_AND_OTHERS).ok();
        let acl = acl.and_then(|old| Acl::of_file(&old));
        Access { owner: old.owner, mode, acl }.give_to(file).map(drop)
    };
    inherit().context(NO_PERMISSIONS)
}

/// Gives a new `file` a `mode` that was meant for `group`. Those rights must not pass to whichever
/// group the file has got, so it takes that group or else a narrower mode.
pub fn set_mode_for_group(file: &File, mode: u32, group: u32) -> io::Result<()> {
    let narrow = sys::mode_for_another_group(mode);
    let take_group = || {
        let (user, own) = Stat::of_file(file)?.owner;
        let is_taken = || Stat::of_file(file).is_ok_and(|now| now.owner.1 == group);
        io::Result::Ok(own == group || (sys::set_owner(file, (user, group)).is_ok() && is_taken()))
    };
    sys::set_mode(file, if narrow == mode || take_group()? { mode } else { narrow })
}
