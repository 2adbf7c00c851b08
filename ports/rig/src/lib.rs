//! Checks and measures the ports of Twofish and TWINE.
//!
//! Each target's module has a `rows` that builds its ports, runs them in a simulator against
//! [`vectors`], and gives a [`row::Row`] for each. A port that gets a vector wrong, or software that
//! is not constant-time, gives an error and no figure.

pub mod avr;
pub mod hardware;
pub mod m6805;
pub mod rust;

mod elf;
mod profile;
pub mod report;
pub mod row;
pub mod tool;
pub mod vectors;

use std::path::PathBuf;

/// The path of `relative`, which starts from the `ports` directory.
///
/// `cargo run` says where this crate is. The tests name another place, to run a faulty copy.
pub fn ports_path(relative: &str) -> PathBuf {
    let rig = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    PathBuf::from(rig).with_file_name(relative)
}
