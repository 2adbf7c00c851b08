//! An open output.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use twinefish::Error;

use super::terminal_filter::{TerminalFilter, refuse_binary_on_terminal};
use super::{Content, Pending, Target, commit};
use crate::report::progress;
use crate::sys::{self, Blocking, Kind, Stat};

/// Dropped before it is committed, it leaves no file behind.
pub struct Writer {
    /// What messages call it.
    name: String,
    destination: Destination,
    filter: Option<TerminalFilter>,
}

enum Destination {
    Direct(File),
    Pending(Pending),
}

impl Writer {
    pub fn open(target: &Target, content: Content) -> Result<Self> {
        let file = match target {
            Target::File { path, overwrite, guard } => {
                let mut pending = Pending::create(path, *overwrite).context("cannot create")?;
                pending.guard = guard.clone();
                return Ok(Self {
                    name: target.name(),
                    destination: Destination::Pending(pending),
                    filter: None,
                });
            }
            Target::Descriptor { number, .. } => sys::inherited(*number)?,
            Target::Direct(path) => {
                File::options().write(true).open(path).context("cannot open")?
            }
        };
        sys::enlarge_pipe(&file);
        let content = if matches!(target, Target::Descriptor { insisted: true, .. }) {
            Content::Text
        } else {
            content
        };
        refuse_binary_on_terminal(&file, content)?;
        let is_terminal = file.is_terminal();
        if is_terminal {
            progress::hide();
        }
        let filter = (content == Content::Unknown && is_terminal).then(TerminalFilter::default);
        Ok(Self { name: target.name(), destination: Destination::Direct(file), filter })
    }

    pub fn file(&self) -> &File {
        match &self.destination {
            Destination::Direct(file) => file,
            Destination::Pending(pending) => pending.file(),
        }
    }

    /// Explains an error that stopped the writing: under this output's name if it is to blame,
    /// and otherwise under the input's.
    pub fn explain(&self, error: anyhow::Error, input_name: String) -> anyhow::Error {
        match (self.filter.as_ref().and_then(TerminalFilter::refusal), error.downcast_ref()) {
            (Some(refusal), _) => anyhow::Error::new(refusal).context(input_name),
            (None, Some(Error::Write(_))) => error.context(self.name.clone()),
            (None, _) => error.context(input_name),
        }
    }

    /// Finishes the output and, if it is a file, syncs and names it.
    pub fn commit(self) -> Result<()> {
        self.finish()?.map_or(Ok(()), commit::alone)
    }

    /// Checks that everything was written, and returns a file that still needs its name.
    pub fn finish(self) -> Result<Option<Pending>, Error> {
        let close = || match self.destination {
            Destination::Direct(file) => {
                // A disk takes writes into its cache, and fails them later.
                if Stat::of_file(&file)?.kind == Kind::BlockDevice {
                    sys::sync_file(&file)?;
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
        if self.filter.as_mut().is_some_and(|filter| !filter.admits(bytes)) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Blocking(self.file()).write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a command's own text to stdout.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let target = Target::STDOUT;
    let write = || {
        let mut writer = Writer::open(&target, Content::Text)?;
        writer.write_all(text.as_ref()).map_err(Error::Write)?;
        anyhow::Ok(writer.finish().map(drop)?)
    };
    write().context(target.name())
}
