//! `unpack --list`

use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use twinefish::Error;
use twinefish::archive::{Entry, Filter, MemberKind, TOP};

use super::source::{ArchiveSource, name_of};
use crate::files::output::{Content, Target, Writer};
use crate::report::ui;

pub fn run(
    archive: &ArchiveSource,
    name: String,
    filter: Filter,
    target: &Target,
    is_json: bool,
) -> Result<()> {
    let output = Writer::open(target, Content::Text).with_context(|| target.name())?;
    let mut output = BufWriter::with_capacity(64 << 10, output);
    let line = if is_json { as_json } else { as_text };
    let print = |entry: &Entry| match &entry.path[..] {
        // The folder that the members are in is none of them.
        TOP if entry.kind == MemberKind::Directory => Ok(()),
        _ => Ok(output.write_all(line(entry).as_bytes()).map_err(Error::Write)?),
    };
    archive.list(filter, print).map_err(|error| output.get_ref().explain(error, name))?;
    let flushed = output.into_inner().map_err(|error| Error::Write(error.into_error()));
    flushed.and_then(Writer::finish).map(drop).with_context(|| target.name())
}

fn as_text(entry: &Entry) -> String {
    name_of(&entry.path) + if entry.kind == MemberKind::Directory { "/\n" } else { "\n" }
}

fn as_json(entry: &Entry) -> String {
    let kind = match entry.kind {
        MemberKind::File => "file",
        MemberKind::Directory => "directory",
        MemberKind::Symlink => "symlink",
        MemberKind::Hardlink => "hardlink",
        MemberKind::Other(_) => "other",
    };
    let path = String::from_utf8_lossy(&entry.path);
    let mut line = serde_json::json!({ "path": path, "type": kind, "bytes": entry.len });
    if entry.kind.is_link() {
        line["target"] = String::from_utf8_lossy(&entry.target).into();
    }
    ui::json_line(&line)
}
