//! `twinefish git`: the two drivers that git runs, and the setup that tells it to.

mod clone;
mod diff;
mod merge;
mod setup;

use anyhow::Result;
use twinefish::Options;

pub use clone::listed_at_setup;

use crate::args::repository::{DriverFlags, Git};
use crate::report::Tally;
use crate::secrets::SecretReader;
use crate::secrets::carry::Carrier;

pub fn run(command: Git, tally: &Tally) -> Result<()> {
    match command {
        Git::Setup(flags) => setup::run(&flags),
        Git::DiffDriver(args) => diff::run(&args),
        Git::MergeDriver(args) => merge::run(&args, tally),
    }
}

impl DriverFlags {
    fn options(&self) -> Result<Options> {
        self.engine.options(self.change.reading.no_kdf_limit)
    }

    fn carrier(&self, options: &Options, reader: &mut SecretReader) -> Result<Carrier> {
        Carrier::with_no_list(&self.change, false, options, reader)?.allowing(&self.allowed, reader)
    }
}
