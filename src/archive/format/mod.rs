//! The bytes of an archive, as `docs/archives.md` describes them. Nothing here touches a file.

pub mod header;
pub mod index;
pub mod layout;
mod sparse;

use index::Entry;

/// Tar counts in blocks, and fills the last block of each file with zeros.
pub const BLOCK_LEN: usize = 512;

/// The path of the folder that all members are in.
pub const TOP: &[u8] = b".";

/// The bits of a folder's mode that let its group and others in.
pub const ENTERING: u32 = 0o011;

/// What tar's headers say of a member.
pub struct Member {
    pub entry: Entry,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attributes {
    /// The Unix permission bits.
    pub mode: u32,
    /// The Unix user and group, by number.
    pub owner: (u32, u32),
    /// Since 1970.
    pub modified: jiff::SignedDuration,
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
