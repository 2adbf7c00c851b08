//! The `twinefish` program: everything that prints, prompts, exits or opens a path.

mod allocator;
mod args;
mod commands;
mod files;
#[cfg(test)]
mod generated;
mod report;
mod secrets;
mod sync;
mod sys;

use std::process::ExitCode;

use twinefish::ciphers::wipe::scrubbed;

use crate::report::{Tally, ui};

fn main() -> ExitCode {
    run().into()
}

/// Runs the command that the arguments ask for, and returns the exit status.
fn run() -> u8 {
    sys::prepare_process();
    let mut tally = Tally::default();
    let words: Vec<_> = std::env::args_os().collect();
    let cli = match args::parse(&words) {
        Ok(cli) => cli,
        Err(help_or_error) => {
            return tally.or_report(ui::show_usage(&help_or_error)).unwrap_or(tally.exit_status());
        }
    };
    ui::set_quiet(cli.quiet);
    tally.is_verbose = cli.verbose;
    tally.or_report(scrubbed(|| {
        args::stray_secret::check(&words, &cli.command)?;
        commands::run(cli.command, &tally)
    }));
    tally.show_total();
    tally.exit_status()
}
