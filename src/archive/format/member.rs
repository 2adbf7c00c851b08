//! What an archive says of a member, and the paths that name members.

use jiff::SignedDuration;

/// The longest path, and the longest target of a link.
pub const MAX_PATH_LEN: usize = 4096;

/// The path of the folder that all members are in.
pub const TOP: &[u8] = b".";

/// The bits of a folder's mode that let its group and others in.
pub const ENTERING: u32 = 0o011;

/// Those, and the bits that let them list it.
pub const LOOKING_IN: u32 = 0o055;

/// What tar's headers say of a member.
#[derive(Debug, PartialEq)]
pub struct Member {
    pub entry: Entry,
    pub attributes: Attributes,
}

/// What the index says of a member.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub kind: MemberKind,
    /// A file's length, holes included, and otherwise 0.
    pub len: u64,
    pub path: Vec<u8>,
    /// Where a link leads, and otherwise empty.
    pub target: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    File,
    Directory,
    Symlink,
    Hardlink,
    /// Only other programs' archives have these.
    Other(Unsupported),
}

impl MemberKind {
    pub fn is_link(self) -> bool {
        matches!(self, Self::Symlink | Self::Hardlink)
    }
}

/// Why a member cannot be extracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Unsupported {
    #[error("it is a device")]
    Device,
    #[error("it is a FIFO")]
    Fifo,
    #[error("it is the rest of a file that starts in an earlier volume")]
    Continuation,
    #[error("it is a sparse file in an unknown form")]
    SparseForm,
    #[error("its name or its link's target is longer than 4,096 bytes")]
    LongName,
    #[error("its {0} is malformed or out of range")]
    BadField(&'static str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attributes {
    /// The Unix permission bits.
    pub mode: u32,
    /// The Unix user and group, by number.
    pub owner: (u32, u32),
    /// Since 1970.
    pub modified: SignedDuration,
}

/// `path` without a final slash, empty names or `.`, so that equal paths have equal bytes. An
/// absolute path stays one.
pub fn normalize(path: &[u8]) -> Vec<u8> {
    let names: Vec<_> = names(path).filter(|&name| name != b".").collect();
    match names.join(&b'/') {
        joined if path.starts_with(b"/") => [b"/", &joined[..]].concat(),
        joined if joined.is_empty() => TOP.into(),
        joined => joined,
    }
}

/// The names between the slashes of `path`.
pub fn names(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/').filter(|name| !name.is_empty())
}

/// Whether `path` lies under `folder`. Both are normalized.
pub fn is_under(path: &[u8], folder: &[u8]) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with(b"/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalizing_hides_no_way_out() {
        for (path, normal) in
            [("./a//b/./", "a/b"), ("./", "."), ("", "."), ("//a", "/a"), ("a/../b", "a/../b")]
        {
            assert_eq!(normalize(path.as_bytes()), normal.as_bytes());
        }
    }
}
