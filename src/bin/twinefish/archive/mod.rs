//! A folder as one `.tar.zst`, in frames with an index.

pub fn run(command: crate::args::pack::Archive, _: &crate::tally::Tally) -> anyhow::Result<()> {
    match command {}
}
