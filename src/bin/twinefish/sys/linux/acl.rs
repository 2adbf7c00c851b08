//! POSIX access control lists, which Linux keeps in an extended attribute.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::XattrFlags;
use rustix::io::Errno;

const NAME: &str = "system.posix_acl_access";

/// A version of four bytes, then entries of eight: a tag, the rights, and a user or group.
pub struct Acl(Vec<u8>);

impl Acl {
    /// `None` if the permission bits say all.
    pub fn of_file(file: &File) -> Option<Self> {
        Self::read(|buffer| rustix::fs::fgetxattr(file, NAME, buffer))
    }

    pub fn of_name(path: &Path) -> Option<Self> {
        Self::read(|buffer| rustix::fs::lgetxattr(path, NAME, buffer))
    }

    fn read(get: impl Fn(&mut [u8]) -> Result<usize, Errno>) -> Option<Self> {
        const MAX_LEN: usize = 65_536;
        get(&mut []).ok()?;
        let mut bytes = vec![0; MAX_LEN];
        let len = get(&mut bytes).ok()?;
        bytes.truncate(len);
        Some(Self(bytes))
    }

    /// Sets it on `file`, cut down so that at no moment does it allow more than `mode`.
    pub fn give_to(&self, file: &File, mode: u32) -> io::Result<()> {
        const MASK: u8 = 0x10;
        const OTHERS: u8 = 0x20;
        let mut bytes = self.0.clone();
        for [tag, _, rights, ..] in bytes.get_mut(4..).unwrap_or_default().as_chunks_mut::<8>().0 {
            match *tag {
                MASK => *rights &= (mode >> 3) as u8,
                OTHERS => *rights &= mode as u8,
                _ => {}
            }
        }
        Ok(rustix::fs::fsetxattr(file, NAME, &bytes, XattrFlags::empty())?)
    }

    pub fn remove_from(file: &File) -> io::Result<()> {
        Ok(rustix::fs::fremovexattr(file, NAME)?)
    }
}
