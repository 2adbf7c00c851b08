//! Keeping from a terminal what would garble it, or give it commands.

use std::fs::File;
use std::io::IsTerminal;

use anyhow::{Result, bail};

use crate::report::Failure;

/// What an output holds, which decides whether a terminal may have it.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Binary,
    /// Text that is ours, and known to be harmless.
    Text,
    /// Plaintext, which may be either.
    Unknown,
}

pub fn refuse_binary_on_terminal(file: &File, content: Content) -> Result<()> {
    if content == Content::Binary && file.is_terminal() {
        let hint =
            "redirect it, name a file with -o, write text with --armor, or insist with `-o -`";
        bail!(Failure::refusal("binary data is not written to a terminal").hint(hint));
    }
    Ok(())
}

/// Checks plaintext on its way to a terminal.
#[derive(Default)]
pub struct TerminalFilter {
    previous: u8,
    has_refused: bool,
}

impl TerminalFilter {
    /// Whether `bytes` may be shown.
    pub fn admits(&mut self, bytes: &[u8]) -> bool {
        self.has_refused |=
            bytes.iter().any(|&byte| is_control(std::mem::replace(&mut self.previous, byte), byte));
        !self.has_refused
    }

    /// Why the writing was stopped, if this stopped it.
    pub fn refusal(&self) -> Option<Failure> {
        let cause = "the plaintext has control characters, and the output is a terminal";
        let hint = "redirect it, name a file with -o, or insist with `-o -`";
        self.has_refused.then(|| Failure::refusal(cause).hint(hint))
    }
}

/// Whether `byte` after `previous` is a C0 or C1 control in UTF-8, other than tab, LF and CR.
fn is_control(previous: u8, byte: u8) -> bool {
    match byte {
        b'\t' | b'\n' | b'\r' => false,
        0x80..=0x9F => previous == 0xC2,
        _ => byte.is_ascii_control(),
    }
}
