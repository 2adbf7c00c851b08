//! An open output.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result, bail};
use twinefish::Error;

use super::pending::Pending;
use super::plan::Target;
use crate::cli::failure::Failure;
use crate::cli::progress;
use crate::cli::sys::{self, Kind, Stat};

/// What an output holds, which decides whether a terminal may have it.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Binary,
    /// Text that is ours, and known to be harmless.
    Text,
    /// Plaintext, which may be either.
    Unknown,
}

pub struct Writer {
    kind: Destination,
    /// Set while control characters must be kept from a terminal. It holds the last byte written.
    screened: Option<u8>,
}

enum Destination {
    Direct(File),
    Pending(Pending),
}

#[derive(Debug, thiserror::Error)]
#[error("the plaintext has control characters, and the output is a terminal")]
struct ControlCharacters;

const FORCE_TERMINAL: &str = "redirect it, name a file with -o, or insist with `-o -`";

pub fn refuse_binary_on_terminal(file: &File, content: Content) -> Result<()> {
    if content == Content::Binary && file.is_terminal() {
        let hint =
            "redirect it, name a file with -o, write text with --armor, or insist with `-o -`";
        bail!(Failure::refusal("binary data is not written to a terminal").hint(hint));
    }
    Ok(())
}

impl Writer {
    pub fn open(target: &Target, content: Content) -> Result<Self> {
        let file = match target {
            Target::File { path, .. } => {
                let pending = Pending::create(path).context("cannot create")?;
                return Ok(Self { kind: Destination::Pending(pending), screened: None });
            }
            Target::Stdout { .. } => sys::inherited(1)?,
            Target::Direct(path) => {
                File::options().write(true).open(path).context("cannot open")?
            }
        };
        sys::enlarge_pipe(&file);
        let content =
            if *target == (Target::Stdout { insisted: true }) { Content::Text } else { content };
        refuse_binary_on_terminal(&file, content)?;
        let is_terminal = file.is_terminal();
        if is_terminal {
            progress::hide();
        }
        let screened = (content == Content::Unknown && is_terminal).then_some(0);
        Ok(Self { kind: Destination::Direct(file), screened })
    }

    pub fn file(&self) -> &File {
        match &self.kind {
            Destination::Direct(file) => file,
            Destination::Pending(pending) => pending.file(),
        }
    }

    /// Checks that everything was written, and returns a file that still needs its name.
    pub fn finish(self) -> Result<Option<Pending>, Error> {
        let close = || match self.kind {
            Destination::Direct(file) => {
                // A disk takes writes into its cache, and fails them later.
                if Stat::of_file(&file)?.kind == Kind::BlockDevice {
                    file.sync_all()?;
                }
                sys::close(file).map(|()| None)
            }
            // An unnamed file must stay open. Closing a copy reports the same errors.
            Destination::Pending(pending) => {
                sys::close(pending.file().try_clone()?).map(|()| Some(pending))
            }
        };
        close().map_err(Error::Write)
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

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(previous) = &mut self.screened
            && bytes.iter().any(|&byte| is_control(std::mem::replace(previous, byte), byte))
        {
            return Err(io::Error::other(ControlCharacters));
        }
        let (mut file, mut rest) = (self.file(), bytes);
        while !rest.is_empty() {
            match file.write(rest) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(len) => rest = &rest[len..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => sys::wait_for_room(file),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `error` under the output's name if writing failed, and otherwise under the input's.
pub fn blame(
    error: anyhow::Error,
    input: impl FnOnce() -> String,
    target: &Target,
) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::Write(cause))
            if cause.get_ref().is_some_and(|inner| inner.is::<ControlCharacters>()) =>
        {
            anyhow::Error::new(Failure::refusal(ControlCharacters).hint(FORCE_TERMINAL))
                .context(input())
        }
        Some(Error::Write(_)) => error.context(target.name()),
        _ => error.context(input()),
    }
}

/// Writes a command's own text to stdout.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let target = Target::Stdout { insisted: false };
    let write = || {
        let mut writer = Writer::open(&target, Content::Text)?;
        writer.write_all(text.as_ref()).map_err(Error::Write)?;
        anyhow::Ok(writer.finish().map(drop)?)
    };
    write().context(target.name())
}
