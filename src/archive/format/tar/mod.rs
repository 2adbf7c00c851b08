//! Tar's headers, by POSIX (the page on `pax`) and GNU tar's manual ("Tar Internals").
//!
//! A member is a header block and then its data, filled up to whole blocks with zeros. What a
//! header has no room for comes before it, as the data of other headers: GNU's long names, and
//! pax records. A file with holes stores only its extents, and a sparse map of them.
//!
//! All of these forms are read. Those that GNU tar and bsdtar agree on are written.

mod block;
mod pax;
mod read;
mod sparse;
#[cfg(test)]
mod tests;
mod write;

pub use block::{BLOCK_LEN, padding_len, starts_an_archive};
pub use read::{HeaderReader, Headers, read_parts};
pub use sparse::{Extents, data_len, storable_extents, without_holes};
pub use write::headers_to_bytes;
