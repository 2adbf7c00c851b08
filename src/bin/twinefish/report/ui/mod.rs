//! Messages on stderr, and making any text safe for a terminal.

mod keys;

use std::ffi::OsStr;
use std::fmt::{Display, Write as _};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::error::ContextValue;
use console::{Color, style};
use itertools::Itertools;
use serde_json::Value;

use super::failure::{Failure, Status};
use super::progress;
use crate::sys;

static QUIET: AtomicBool = AtomicBool::new(false);
static IS_MUTED: AtomicBool = AtomicBool::new(false);
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
    if quiet {
        progress::hide();
    }
}

/// From now on only errors are shown. Returns false if something has been printed already.
pub fn mute() -> bool {
    set_quiet(true);
    IS_MUTED.store(true, Ordering::Relaxed);
    !HAS_PRINTED.load(Ordering::Relaxed)
}

pub fn warn(message: impl Display) {
    if !QUIET.load(Ordering::Relaxed) {
        print(&line("warning:", Color::Yellow, message));
    }
}

/// A line that the user asked for, such as those of `--verbose`.
pub fn note(message: impl Display) {
    if !IS_MUTED.load(Ordering::Relaxed) {
        print(&(escape(message.to_string()) + "\n"));
    }
}

/// Shows an error without counting it toward the exit status, which is for a `Tally` to do.
pub fn show(failure: &Failure) {
    let hint = failure.next_step().map(|hint| line("hint:", Color::Cyan, hint));
    print(&(line("error:", Color::Red, failure) + &hint.unwrap_or_default()));
}

/// Prints what clap has to say, and returns the exit status.
pub fn show_usage(help_or_error: &clap::Error) -> anyhow::Result<u8> {
    if !help_or_error.use_stderr() {
        help_or_error.print().map_err(twinefish::Error::Write)?;
        return Ok(0);
    }
    print(&usage_error(help_or_error));
    Ok(Status::Usage.code())
}

/// clap quotes arguments as they are, and `*` can make an argument of any file's name.
fn usage_error(error: &clap::Error) -> String {
    // With its styles, since plain text would have lost the arguments' escape sequences too.
    let mut text = error.render().ansi().to_string();
    let quoted = error.context().filter_map(|(_, value)| match value {
        ContextValue::String(argument) => Some(argument),
        _ => None,
    });
    for argument in quoted {
        text = text.replace(argument, &escape(argument));
    }
    let text = console::strip_ansi_codes(&text).split('\n').map(escape).join("\n");
    let text = keys::masked(&text);
    match text.strip_prefix("error:") {
        Some(rest) => label("error:", Color::Red) + rest,
        None => text,
    }
}

/// `value` as one line of JSON, with its line end, that is safe to print.
pub fn json_line(value: &Value) -> String {
    escape_json(&format!("{value}\n"))
}

/// The same, indented over many lines.
pub fn json_document(value: &Value) -> String {
    escape_json(&format!("{value:#}\n"))
}

/// serde_json escapes only what JSON requires: the characters before the space.
fn escape_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > ' ' && acts_on_terminal(c) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

fn acts_on_terminal(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let ends_line = matches!(c, '\u{2028}' | '\u{2029}');
    c.is_control() || reorders_text || ends_line
}

/// A name as it is safe to print: it cannot move the cursor, or pass for another.
pub fn escape(name: impl AsRef<OsStr>) -> String {
    let mut escaped = String::new();
    for chunk in name.as_ref().as_encoded_bytes().utf8_chunks() {
        for c in chunk.valid().chars() {
            if acts_on_terminal(c) {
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

fn label(text: &str, color: Color) -> String {
    style(text).for_stderr().fg(color).bold().to_string()
}

fn line(kind: &str, color: Color, message: impl Display) -> String {
    format!("{} {}\n", label(kind, color), keys::masked(&escape(message.to_string())))
}

fn print(lines: &str) {
    HAS_PRINTED.store(true, Ordering::Relaxed);
    // With stderr gone there is nowhere to complain. The exit status still tells.
    let _ = progress::suspend(|| sys::write_to_stderr(lines.as_bytes()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_means_the_same_with_no_character_that_a_terminal_acts_on() {
        let value = serde_json::json!({ "\u{9B}": ["é\\\x7F\x1B\n\u{202E}\u{2028}"] });
        assert_eq!(
            json_line(&value),
            r#"{"\u009b":["é\\\u007f\u001b\n\u202e\u2028"]}"#.to_owned() + "\n"
        );
        for json in [json_line(&value), json_document(&value)] {
            assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), value);
            assert!(!json.replace('\n', "").contains(acts_on_terminal));
        }
    }
}
