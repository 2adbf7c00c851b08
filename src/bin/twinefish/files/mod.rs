//! Finding, reading and writing files, so that nothing is lost. `docs/files.md` has the rules.

pub mod batch;
pub mod input;
pub mod output;
