//! The bytes of an archive, as `docs/archives.md` describes them. Nothing here touches a file.

pub mod index;
pub mod layout;
pub(super) mod member;
pub mod tar;
