//! What a run adds up to: its exit status, and the total for `--verbose`.

use std::fmt::Display;
use std::sync::Mutex;

use indicatif::HumanBytes;

use super::failure::{self, Failure, Status};
use super::{progress, ui};
use crate::sync::lock;
use crate::sys;

/// `main` owns it and lends it to the command. An error that ends the command is simply returned;
/// this takes those that the command goes on after, such as one file's among many.
#[derive(Default)]
pub struct Tally {
    pub is_verbose: bool,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    worst: Option<Status>,
    errors: u64,
    done: u64,
    bytes: u64,
    skipped: u64,
    removed: u64,
}

impl Tally {
    /// Counts a file of `len` bytes as done.
    pub fn count_done(&self, what: impl Display, len: u64) {
        let mut counts = lock(&self.counts);
        counts.done += 1;
        counts.bytes = counts.bytes.saturating_add(len);
        if self.is_verbose {
            ui::note(format_args!("{what} ({})", HumanBytes(len)));
        }
    }

    /// Counts a file that needed no work.
    pub fn count_skipped(&self, name: impl FnOnce() -> String) {
        lock(&self.counts).skipped += 1;
        if self.is_verbose {
            ui::note(format_args!("{}: up to date", name()));
        }
    }

    /// Counts something that was removed from a mirror.
    pub fn count_removed(&self, what: impl Display) {
        lock(&self.counts).removed += 1;
        if self.is_verbose {
            ui::note(format_args!("{what}: removed"));
        }
    }

    /// Forgets the files that are done, as the work on them starts again.
    pub fn start_again(&self) {
        let mut counts = lock(&self.counts);
        (counts.done, counts.bytes) = (0, 0);
    }

    pub fn show_total(&self) {
        let Counts { errors, done, bytes, skipped, removed, .. } = *lock(&self.counts);
        let plural = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let mut total = format!("total: {} ({})", plural(done, "file"), HumanBytes(bytes));
        if skipped > 0 {
            total += &format!(", {skipped} up to date");
        }
        if removed > 0 {
            total += &format!(", {removed} removed");
        }
        if errors > 0 {
            total += &format!(", {}", plural(errors, "error"));
        }
        if self.is_verbose {
            ui::note(total);
        }
    }

    /// Shows an error and counts it toward the exit status.
    pub fn report(&self, error: &anyhow::Error) {
        if failure::is_broken_pipe(error) {
            progress::suspend(sys::die_of_broken_pipe);
        }
        let failure = Failure::of(error);
        ui::show(&failure);
        let mut counts = lock(&self.counts);
        counts.errors += 1;
        counts.worst = Some(failure.status()).max(counts.worst);
    }

    /// The value, or `None` after reporting the error.
    pub fn or_report<T>(&self, result: anyhow::Result<T>) -> Option<T> {
        result.inspect_err(|error| self.report(error)).ok()
    }

    pub fn exit_status(&self) -> u8 {
        lock(&self.counts).worst.map_or(0, Status::code)
    }
}
