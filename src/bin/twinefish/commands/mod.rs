//! A file or a folder for each command, and what some of them share.

mod access;
mod bench;
pub mod completions;
mod decrypt;
mod edit;
mod empty_input;
mod encrypt;
mod git;
mod inspect;
mod json;
mod keygen;
mod mirror;
mod pack;
mod raw;
mod revision;
mod settings;
mod unpack;
mod verify;
mod work_tree;
mod writing;

use anyhow::Result;

use super::args::Command;
use super::args::pack::ArchiveCommand;
use super::args::repository::Repository;
use super::files::output;
use super::report::Tally;

pub fn run(command: Command, tally: &Tally) -> Result<()> {
    match command {
        Command::Encrypt(args) => encrypt::run(&args, tally),
        Command::Decrypt(args) => decrypt::run(&args, tally),
        Command::Archive(ArchiveCommand::Pack(args)) => pack::run(&args, tally),
        Command::Archive(ArchiveCommand::Unpack(args)) => unpack::run(&args, tally),
        Command::Repository(Repository::Edit(args)) => edit::run(&args, tally),
        Command::Repository(Repository::Sync(args)) => access::sync::run(&args, tally),
        Command::Repository(Repository::Git(command)) => git::run(command, tally),
        Command::Verify(args) => verify::run(&args, tally),
        Command::Inspect(args) => inspect::run(&args, tally),
        Command::Grant(args) => access::grant::run(&args, tally),
        Command::Revoke(args) => access::revoke::run(&args, tally),
        Command::Rekey(args) => access::rekey::run(&args, tally),
        Command::Keygen(args) => keygen::run(&args),
        Command::Raw(direction) => raw::run(direction, tally),
        Command::Bench(args) => bench::run(&args),
        Command::Completions { shell } => output::print(completions::script(shell)),
    }
}
