//! The `twinefish` program: everything that prints, prompts, exits or opens a path.

mod archive;
mod args;
mod bench;
mod commands;
mod failure;
mod files;
#[cfg(test)]
mod generated;
mod progress;
mod repository;
mod secrets;
mod sync;
mod sys;
mod ui;

use std::process::ExitCode;

use twinefish::ciphers::wipe::scrubbed;

fn main() -> ExitCode {
    run().into()
}

/// Runs the command that the arguments ask for, and returns the exit status.
fn run() -> u8 {
    sys::prepare_process();
    let cli = match args::parse(std::env::args_os().collect()) {
        Ok(cli) => cli,
        Err(help_or_error) => return ui::show_usage(&help_or_error),
    };
    ui::set_quiet(cli.quiet);
    if let Err(error) = scrubbed(|| commands::run(cli.command)) {
        ui::report(&error);
    }
    ui::exit_status()
}
