//! What a run tells its user: the exit status, failures, messages and progress.

pub mod failure;
pub mod progress;
mod tally;
pub mod ui;

pub use failure::{Failure, Status};
pub use tally::Tally;
