//! `--from-command`: another program's output as an input.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, bail};

use crate::report::{Failure, progress, ui};
use crate::sys::{self, Blocking, DependentChild};

/// Reads as a stream that ends only if the program succeeds. Dropping it ends the program.
pub struct Producer {
    /// What messages call it.
    pub name: String,
    /// How much has been read.
    pub len: u64,
    stdout: File,
    child: DependentChild,
    failure: Option<ExitStatus>,
}

impl Producer {
    pub fn start(words: &[PathBuf]) -> Result<Self> {
        let (program, arguments) = words.split_first().context("there is no command")?;
        let name = ui::escape(program);
        let mut command = Command::new(program);
        command.args(arguments).stdout(Stdio::piped());
        let child = DependentChild::spawn(&mut command, sys::shared_stdin()).map_err(|error| {
            let failure = Failure::refusal(format_args!("{name}: cannot run it: {error}"));
            let hint = "no shell is used: give the program and its arguments as separate words, \
                or use `bash -o pipefail -c '...'`";
            if name.contains(' ') { failure.hint(hint) } else { failure }
        })?;
        let stdout = sys::file_of(child.take_stdout().context("the command has no stdout")?);
        sys::enlarge_pipe(&stdout);
        Ok(Self { name, len: 0, stdout, child, failure: None })
    }

    /// Fails if the program's failure is what stopped the reading.
    pub fn check(&self) -> Result<()> {
        let Some(status) = self.failure else { return Ok(()) };
        bail!(Failure::refusal(format_args!(
            "{}: it failed ({status}), so the output was not completed",
            self.name
        )))
    }
}

impl Read for Producer {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = Blocking(&self.stdout).read(buffer)?;
        if len == 0 && !buffer.is_empty() {
            let status = self.child.wait()?;
            if !status.success() {
                self.failure = Some(status);
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        self.len += len as u64;
        progress::advance(len);
        Ok(len)
    }
}
