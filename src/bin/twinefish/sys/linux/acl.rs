//! POSIX access control lists, which Linux keeps in an extended attribute.

use std::fs::File;
use std::io;

use rustix::fs::XattrFlags;

const NAME: &str = "system.posix_acl_access";

// The tags of its entries.
const NAMED_USER: u8 = 0x02;
const OWN_GROUP: u8 = 0x04;
const NAMED_GROUP: u8 = 0x08;
const MASK: u8 = 0x10;
const OTHERS: u8 = 0x20;

/// A version of four bytes, then entries of eight: a tag, the rights, and a user or group.
pub struct Acl(Vec<u8>);

impl Acl {
    /// `None` if the permission bits say all.
    pub fn of_file(file: &File) -> Option<Self> {
        let len = rustix::fs::fgetxattr(file, NAME, &mut [0; 0]).ok()?;
        // It may grow meanwhile, and must not then be taken for none.
        let mut bytes = vec![0; len.max(65_536)];
        let len = rustix::fs::fgetxattr(file, NAME, &mut bytes).ok()?;
        bytes.truncate(len);
        Some(Self(bytes))
    }

    /// Sets it on `file`, cut down so that at no moment does it allow more than `mode`.
    pub fn give_to(&self, file: &File, mode: u32) -> io::Result<()> {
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

    /// Its file's `mode`, cut down so that without the ACL it gives nobody more than they have.
    pub fn as_mode(&self, mode: u32) -> u32 {
        // The group's bits of such a file are the mask: the most that any entry allows.
        let mask = (mode >> 3) & 0o7;
        let (mut group, mut others) = (mask, mode & 0o7);
        for [tag, _, rights, ..] in self.0.get(4..).unwrap_or_default().as_chunks::<8>().0 {
            let rights = u32::from(*rights) & mask;
            match *tag {
                OWN_GROUP => group &= rights,
                NAMED_USER => (group, others) = (group & rights, others & rights),
                NAMED_GROUP => others &= rights,
                _ => {}
            }
        }
        (mode & !0o077) | (group << 3) | others
    }

    pub fn remove_from(file: &File) -> io::Result<()> {
        Ok(rustix::fs::fremovexattr(file, NAME)?)
    }
}
