//! Messages on stderr, and the exit status that they add up to.

use std::ffi::OsStr;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use console::{Color, style};

use super::failure::{self, Failure, Status};
use super::{progress, sys};
use crate::sync::lock;

static QUIET: AtomicBool = AtomicBool::new(false);
static WORST: Mutex<Option<Status>> = Mutex::new(None);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
    if quiet {
        progress::hide();
    }
}

pub fn warn(message: impl Display) {
    if !QUIET.load(Ordering::Relaxed) {
        print(&line("warning:", Color::Yellow, message));
    }
}

/// Shows an error that is not the end of the matter, such as a first wrong passphrase.
pub fn show(failure: &Failure) {
    let hint = failure.next_step().map(|hint| line("hint:", Color::Cyan, hint));
    print(&(line("error:", Color::Red, failure) + &hint.unwrap_or_default()));
}

/// Shows an error and counts it toward the exit status.
pub fn report(error: &anyhow::Error) {
    if failure::is_broken_pipe(error) {
        progress::suspend(sys::die_of_broken_pipe);
    }
    let failure = Failure::of(error);
    show(&failure);
    count(failure.status());
}

/// The value, or `None` after reporting the error.
pub fn or_report<T>(result: anyhow::Result<T>) -> Option<T> {
    result.inspect_err(report).ok()
}

pub fn count(status: Status) {
    let mut worst = lock(&WORST);
    *worst = Some(status).max(*worst);
}

pub fn exit_status() -> u8 {
    lock(&WORST).map_or(0, Status::code)
}

/// Prints what clap has to say, and returns the exit status.
pub fn show_usage(help_or_error: &clap::Error) -> u8 {
    match help_or_error.print() {
        _ if help_or_error.use_stderr() => count(Status::Usage),
        Err(error) => report(&twinefish::Error::Write(error).into()),
        Ok(()) => {}
    }
    exit_status()
}

/// A name as it is safe to print: it cannot move the cursor, or pass for another.
pub fn escape(name: impl AsRef<OsStr>) -> String {
    let mut escaped = String::new();
    for chunk in name.as_ref().as_encoded_bytes().utf8_chunks() {
        for c in chunk.valid().chars() {
            let reorders_text = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders_text {
                escaped.extend(c.escape_default());
            } else {
                escaped.push(c);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(escaped, "\\x{byte:02x}");
        }
    }
    escaped
}

fn line(label: &str, color: Color, message: impl Display) -> String {
    format!("{} {}\n", style(label).for_stderr().fg(color).bold(), escape(message.to_string()))
}

fn print(lines: &str) {
    // With stderr gone there is nowhere to complain. The exit status still tells.
    let _ = progress::suspend(|| io::stderr().write_all(lines.as_bytes()));
}
