//! An open output.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use twinefish::Error;

use super::job::Target;
use super::patient::Patient;
use super::pending::Pending;
use super::screen::{Content, Screen, refuse_binary_on_terminal};
use crate::failure::Failure;
use crate::progress;
use crate::sys::{self, Kind, Stat};

pub struct Writer {
    destination: Destination,
    screen: Option<Screen>,
}

enum Destination {
    Direct(File),
    Pending(Pending),
}

impl Writer {
    pub fn open(target: &Target, content: Content) -> Result<Self> {
        let file = match target {
            Target::File { path, .. } => {
                let pending = Pending::create(path).context("cannot create")?;
                return Ok(Self { destination: Destination::Pending(pending), screen: None });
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
        let screen = (content == Content::Unknown && is_terminal).then(Screen::default);
        Ok(Self { destination: Destination::Direct(file), screen })
    }

    pub fn file(&self) -> &File {
        match &self.destination {
            Destination::Direct(file) => file,
            Destination::Pending(pending) => pending.file(),
        }
    }

    /// Checks that everything was written, and returns a file that still needs its name.
    pub fn finish(self) -> Result<Option<Pending>, Error> {
        let close = || match self.destination {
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

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(screen) = &mut self.screen {
            screen.check(bytes)?;
        }
        Patient(self.file()).write_all(bytes)?;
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
    let Some(Error::Write(cause)) = error.downcast_ref() else { return error.context(input()) };
    match cause.get_ref().and_then(|inner| inner.downcast_ref::<Failure>()) {
        Some(screened_out) => anyhow::Error::new(screened_out.clone()).context(input()),
        None => error.context(target.name()),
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
