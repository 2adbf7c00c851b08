//! An open output.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use twinefish::Error;

use super::early_sync::{EarlySync, STEP_LEN};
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
    /// Declared before `staged`, so that it has closed the file before that is deleted.
    early_sync: Option<EarlySync>,
    /// `None` if it is written directly.
    staged: Option<Staged>,
    filter: Option<TerminalFilter>,
    /// Whether a file is synced even if it replaces nothing.
    always_syncs: bool,
    /// How much has been written since an early sync was last due.
    unsynced_len: usize,
}

impl Writer {
    pub fn open(target: &Target, content: Content) -> Result<Self> {
        let writer = |file, staged, filter| Self {
            target: target.clone(),
            file,
            early_sync: None,
            staged,
            filter,
            always_syncs: true,
            unsynced_len: 0,
        };
        let (file, content) = match target {
            Target::File(destination) => {
                let (staged, file) =
                    Staged::create(destination.clone()).context("cannot create")?;
                return Ok(writer(file, Some(staged), None));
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
        Ok(writer(file, None, filter))
    }

    /// From now on, a file is synced only if it replaces another.
    pub fn skip_sync_if_new(&mut self) {
        self.always_syncs = false;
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
        let (name, always_syncs) = (self.target.name(), self.always_syncs);
        if let Target::File(target) = &self.target {
            attributes::inherit_from_replaced(&self.file, target, true).context(name.clone())?;
        }
        let Some(mut staged) = self.finish().context(name)? else { return Ok(()) };
        let is_done = !always_syncs && commit::if_new(&mut staged)?;
        if is_done { Ok(()) } else { commit::alone(&mut staged) }
    }

    /// Checks that everything was written, and returns a file that still needs its name.
    pub fn finish(self) -> Result<Option<Staged>, Error> {
        let close = || {
            self.early_sync.map_or(Ok(()), |mut early_sync| early_sync.finish())?;
            // A disk takes writes into its cache, and fails them later.
            if self.staged.is_none() && Stat::of_file(&self.file)?.kind == FileKind::BlockDevice {
                sys::sync_file(&self.file)?;
            }
            sys::close(self.file)
        };
        close().map(|()| self.staged).map_err(Error::Write)
    }

    /// Keeps the disk busy with a large file that is going to be synced.
    fn sync_early(&mut self, written_len: usize) -> io::Result<()> {
        self.unsynced_len = self.unsynced_len.saturating_add(written_len);
        let Some(staged) = self.staged.as_ref().filter(|_| self.unsynced_len >= STEP_LEN) else {
            return Ok(());
        };
        if let Some(early_sync) = &mut self.early_sync {
            if !early_sync.request()? {
                return Ok(());
            }
        } else if self.always_syncs || staged.target.location.stat().is_ok() {
            self.early_sync = EarlySync::start(&self.file);
        }
        self.unsynced_len = 0;
        Ok(())
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.filter.as_mut().is_some_and(|filter| !filter.admits(bytes)) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Blocking(self.file()).write_all(bytes)?;
        self.sync_early(bytes.len())?;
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
