//! Secrets in a repository: editing them, and git's drivers.

pub fn run(
    command: crate::args::repository::Repository,
    _: &crate::tally::Tally,
) -> anyhow::Result<()> {
    match command {}
}
