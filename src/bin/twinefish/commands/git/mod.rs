//! `twinefish git`: the two drivers that git runs, and the setup that tells it to.

mod diff;
mod merge;
mod setup;

use std::env;

use anyhow::Result;
use twinefish::Options;

use crate::args::repository::{DriverFlags, Git};
use crate::report::Tally;
use crate::secrets::carry::Carrier;
use crate::secrets::{SecretReader, prompt};
use crate::sys;

pub fn run(command: Git, tally: &Tally) -> Result<()> {
    // A pager would get the keys that are typed, and run a passphrase as its commands. git tells of
    // its own. One at the end of a pipe shows only by the state of the terminal.
    let is_paged = env::var_os("GIT_PAGER_IN_USE").is_some()
        || (matches!(command, Git::DiffDriver(_)) && sys::is_screen_in_use());
    if is_paged {
        prompt::give_up_terminal("a pager is using the terminal (try `git --no-pager`)");
    }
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
