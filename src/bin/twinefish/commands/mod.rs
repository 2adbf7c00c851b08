//! One file a command, and the settings that they share.

mod decrypt;
mod encrypt;
mod inspect;
mod keygen;
mod raw;
mod rekey;
mod settings;
mod verify;

use anyhow::Result;
use clap::CommandFactory;

use super::args::{Cli, Command};
use super::bench;
use super::files::writer;

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Encrypt(args) => encrypt::run(&args),
        Command::Decrypt(args) => decrypt::run(&args),
        Command::Archive(command) => crate::archive::run(command),
        Command::Repository(command) => crate::repository::run(command),
        Command::Verify(args) => verify::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Rekey(args) => rekey::run(&args),
        Command::Keygen(args) => keygen::run(&args),
        Command::Raw(direction) => raw::run(direction),
        Command::Bench(args) => bench::run(&args),
        Command::Completions { shell } => writer::print(completion_script(shell)),
    }
}

pub fn completion_script(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "twinefish", &mut script);
    script
}
