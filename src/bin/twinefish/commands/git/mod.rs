//! `twinefish git`: the two drivers that git runs, and the setup that tells it to.

mod clone;
mod diff;
mod merge;
mod setup;

use anyhow::{Result, bail};
use twinefish::Options;

pub use clone::listed_at_setup;

use crate::args::repository::{DriverFlags, Git};
use crate::report::{Failure, Tally};

pub fn run(command: Git, tally: &Tally) -> Result<()> {
    match command {
        Git::Setup(flags) => setup::run(&flags),
        Git::DiffDriver(args) => diff::run(&args),
        Git::MergeDriver(args) => merge::run(&args, tally),
    }
}

impl DriverFlags {
    fn options(&self) -> Result<Options> {
        if self.secrets.drop_slots {
            bail!(Failure::usage("--drop-slots is not for git, as a merge never ends an access"));
        }
        self.engine.options(self.secrets.change.reading.no_kdf_limit)
    }
}
