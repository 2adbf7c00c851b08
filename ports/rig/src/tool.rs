//! Runs outside programs: assemblers, simulators and synthesis.

use std::io::{self, ErrorKind, Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

/// A program, and the Debian package that has it.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub program: &'static str,
    pub package: &'static str,
}

impl Tool {
    /// Runs the program with the arguments that `configure` adds, and returns what it printed.
    pub fn run(self, configure: impl FnOnce(&mut Command) -> &mut Command) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.pipe(&[], configure)?).into())
    }

    /// Like [`Self::run`], with bytes for standard input and from standard output.
    pub fn pipe(
        self,
        input: &[u8],
        configure: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Vec<u8>> {
        let Self { program, package } = self;
        output(configure(&mut Command::new(program)), input).map_err(|error| {
            if is_missing(&error) {
                anyhow!("{program} is missing: install the Debian package {package}")
            } else {
                error
            }
        })
    }
}

/// Runs `command` on `input`, and returns its standard output. A failure shows all that it printed.
pub fn output(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    // A file, since a pipe would fill up while we wait for the output.
    let mut stdin = tempfile::tempfile().map_err(|error| anyhow!("no temporary file: {error}"))?;
    stdin.write_all(input)?;
    stdin.rewind()?;

    let output =
        command.stdin(stdin).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed with {}\n{}{}",
        output.status,
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    Ok(output.stdout)
}

/// Whether [`output`] failed because there is no such program.
pub fn is_missing(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::NotFound)
}

/// Checks for a file that a package installs, such as a header or a cell library.
pub fn require_file(path: &str, package: &str) -> Result<()> {
    ensure!(std::fs::exists(path)?, "{path} is missing: install the Debian package {package}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_tool_names_its_package() {
        let tool = Tool { program: "no-such-assembler", package: "assemblers" };
        assert_eq!(
            tool.run(|command| command).unwrap_err().to_string(),
            "no-such-assembler is missing: install the Debian package assemblers"
        );
    }

    #[test]
    fn a_failure_shows_what_the_tool_said() {
        let tool = Tool { program: "sh", package: "dash" };
        let error = tool.pipe(b"echo bad operand >&2; exit 3", |command| command).unwrap_err();
        assert!(error.to_string().ends_with("exit status: 3\nbad operand\n"), "{error}");
    }
}
