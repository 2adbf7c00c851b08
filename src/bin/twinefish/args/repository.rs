//! The arguments of `edit` and `git`.

#[derive(clap::Subcommand)]
pub enum Repository {}
