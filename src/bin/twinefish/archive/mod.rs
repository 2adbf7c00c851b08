//! A folder as one `.tar.zst`, in frames with an index.

pub fn run(command: crate::args::pack::Archive) -> anyhow::Result<()> {
    match command {}
}
