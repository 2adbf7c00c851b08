//! The exit status, added up from all that went wrong.

use std::sync::Mutex;

use crate::failure::{self, Failure, Status};
use crate::sync::lock;
use crate::{progress, sys, ui};

/// `main` owns it and lends it to the command. An error that ends the command is simply returned;
/// this takes those that the command goes on after, such as one file's among many.
#[derive(Default)]
pub struct Tally {
    worst: Mutex<Option<Status>>,
}

impl Tally {
    /// Shows an error and counts it toward the exit status.
    pub fn report(&self, error: &anyhow::Error) {
        if failure::is_broken_pipe(error) {
            progress::suspend(sys::die_of_broken_pipe);
        }
        let failure = Failure::of(error);
        ui::show(&failure);
        let mut worst = lock(&self.worst);
        *worst = Some(failure.status()).max(*worst);
    }

    /// The value, or `None` after reporting the error.
    pub fn or_report<T>(&self, result: anyhow::Result<T>) -> Option<T> {
        result.inspect_err(|error| self.report(error)).ok()
    }

    pub fn exit_status(&self) -> u8 {
        lock(&self.worst).map_or(0, Status::code)
    }
}
