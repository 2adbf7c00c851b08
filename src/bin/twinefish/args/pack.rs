//! The arguments of `pack` and `unpack`.

#[derive(clap::Subcommand)]
pub enum Archive {}
