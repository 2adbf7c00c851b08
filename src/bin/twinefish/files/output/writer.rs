//! An open output.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use twinefish::Error;

use super::staged::Staged;
use super::target::Target;
use super::terminal_filter::{Content, TerminalFilter, refuse_binary_on_terminal};
use super::{attributes, commit};
use crate::report::progress;
use crate::sys::{self, Blocking, FileKind, Stat};

/// Dropped before it is committed, it leaves no file behind.
pub struct Writer {
    target: Target,
    file: File,
    /// `None` if it is written directly.
    staged: Option<Staged>,
    filter: Option<TerminalFilter>,
}

impl Writer {
    pub fn open(target: &Target, content: Content) -> Result<Self> {
        let target = target.clone();
        let (file, content) = match &target {
            Target::File(destination) => {
                let (staged, file) =
                    Staged::create(destination.clone()).context("cannot create")?;
                return Ok(Self { target, file, staged: Some(staged), filter: None });
            }
            Target::Descriptor { number, insisted } => {
                (sys::inherited(*number)?, if *insisted { Content::Text } else { content })
            }
            Target::Direct(path) => {
                (File::options().write(true).open(path).context("cannot open")?, content)
            }
        };
        sys::enlarge_pipe(&file);
        refuse_binary_on_terminal(&file, content)?;
        let is_terminal = file.is_terminal();
        if is_terminal {
            progress::hide();
        }
        let filter = (content == Content::Unknown && is_terminal).then(TerminalFilter::default);
        Ok(Self { target, file, staged: None, filter })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Explains an error that stopped the writing: under this output's name if it is to blame,
    /// and otherwise under the input's.
    pub fn explain(&self, error: anyhow::Error, input_name: String) -> anyhow::Error {
        match (self.filter.as_ref().and_then(TerminalFilter::refusal), error.downcast_ref()) {
            (Some(refusal), _) => anyhow::Error::new(refusal).context(input_name),
            (None, Some(Error::Write(_))) => error.context(self.target.name()),
            (None, _) => error.context(input_name),
        }
    }

    /// Finishes the output and, if it is a file, syncs and names it. An error says which output.
    pub fn commit(self) -> Result<()> {
        self.commit_unless(|_| Ok(false))
    }

    /// Like `commit`, but a file that replaces nothing is not synced.
    pub fn commit_quickly(self) -> Result<()> {
        self.commit_unless(commit::if_new)
    }

    fn commit_unless(self, is_done: fn(&mut Staged) -> Result<bool>) -> Result<()> {
        let name = self.target.name();
        if let Target::File(target) = &self.target {
            attributes::inherit_from_replaced(&self.file, target, true).context(name.clone())?;
        }
        let Some(mut staged) = self.finish().context(name)? else { return Ok(()) };
        if is_done(&mut staged)? { Ok(()) } else { commit::alone(&mut staged) }
    }

    /// Checks that everything was written, and returns a file that still needs its name.
    pub fn finish(self) -> Result<Option<Staged>, Error> {
        let close = || {
            // A disk takes writes into its cache, and fails them later.
            if self.staged.is_none() && Stat::of_file(&self.file)?.kind == FileKind::BlockDevice {
                sys::sync_file(&self.file)?;
            }
            sys::close(self.file)
        };
        close().map(|()| self.staged).map_err(Error::Write)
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
