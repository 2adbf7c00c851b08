//! Messages on stderr.

use std::ffi::OsStr;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use console::{Color, style};

use super::failure::{Failure, Status};
use super::progress;

static QUIET: AtomicBool = AtomicBool::new(false);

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

/// Shows an error without counting it toward the exit status, which is for a `Tally` to do.
pub fn show(failure: &Failure) {
    let hint = failure.next_step().map(|hint| line("hint:", Color::Cyan, hint));
    print(&(line("error:", Color::Red, failure) + &hint.unwrap_or_default()));
}

/// Prints what clap has to say, and returns the exit status.
pub fn show_usage(help_or_error: &clap::Error) -> anyhow::Result<u8> {
    match help_or_error.print() {
        _ if help_or_error.use_stderr() => Ok(Status::Usage.code()),
        Err(error) => Err(twinefish::Error::Write(error).into()),
        Ok(()) => Ok(0),
    }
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
