//! An input that is empty by accident must not replace the last copy of the data.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail};
use twinefish::{Encrypted, Error, ReadAt, Source};
use zeroize::Zeroizing;

use crate::files::batch::Job;
use crate::files::input::{Place, Reader, Uncounted};
use crate::files::output::Target;
use crate::files::{Excluded, IF_EMPTY, may_be_unmounted};
use crate::report::Failure;
use crate::sys::{self, FileKind, Stat};

/// The first bytes of an input, and a source that still starts with them.
type Peeked<'a> = (Zeroizing<Vec<u8>>, Source<'a>);

/// Looks at the first `len` bytes of a job's input. A file that is named is taken at its word,
/// unless the shell has emptied it for this very command.
pub fn peek_file<'a>(job: &Job, input: &'a Reader, len: usize) -> Result<Peeked<'a>> {
    let is_named = job.input.is_named;
    let is_stream = match &input.place {
        // A walk takes no link, and so no descriptor.
        Place::File(at) => {
            is_named && input.stat.len == 0 && sys::descriptor_at(&at.path()).is_some()
        }
        Place::Stdin | Place::Path(_) => true,
    };
    if is_stream || input.stat.kind != FileKind::Regular {
        return peek_stream(input.source(), &job.target, len);
    }
    let (head, source) = peek(input.source(), len).map_err(Error::Read)?;
    // A walk may well come upon the log of its own run.
    if head.is_empty() && (is_named || holds_data(&job.target)) {
        check_not_emptied(&input.stat)?;
    }
    Ok((head, source))
}

/// For what `pack` is given. An empty folder may be a disk that is not mounted.
pub fn check_packed(path: &Path, stat: &Stat, excluded: &Excluded, target: &Target) -> Result<()> {
    if stat.kind != FileKind::Directory {
        return check_not_emptied(stat);
    }
    let is_empty = !excluded.matches_argument(path, true) && may_be_unmounted(path, excluded);
    if is_empty { check_may_be_empty(target) } else { Ok(()) }
}

/// For a folder with nothing to pack.
pub fn check_may_be_empty(target: &Target) -> Result<()> {
    if holds_data(target) {
        bail!(refusal(target).hint(IF_EMPTY));
    }
    Ok(())
}

/// Fails for a file that `>` has emptied for this very command.
pub fn check_not_emptied(file: &Stat) -> Result<()> {
    let is_emptied = |output: File| {
        !sys::appends(&output) && Stat::of_file(&output).is_ok_and(|stat| stat.id == file.id)
    };
    if file.len == 0 && [1, 2].into_iter().flat_map(sys::inherited).any(is_emptied) {
        let cause = "the shell has emptied it, as this command's output is sent there";
        let hint = "restore it and leave out the `>` or, if it is a log, write `>>`";
        bail!(Failure::refusal(cause).hint(hint));
    }
    Ok(())
}

fn refusal(target: &Target) -> Failure {
    Failure::refusal(format_args!(
        "it is empty, so it does not replace the data in {}",
        target.name()
    ))
}

/// Looks at the first `len` bytes of a stream. One that has none probably had a producer that failed.
pub fn peek_stream<'a>(stream: Source<'a>, target: &Target, len: usize) -> Result<Peeked<'a>> {
    let (head, source) = peek(stream, len).map_err(Error::Read)?;
    if head.is_empty() && holds_data(target) {
        bail!(refusal(target).hint("if that is meant, give an empty file as the input"));
    }
    Ok((head, source))
}

/// Whether writing to `target` would destroy anything.
pub fn holds_data(target: &Target) -> bool {
    let is_disk =
        |stat: io::Result<Stat>| stat.is_ok_and(|stat| stat.kind == FileKind::BlockDevice);
    match target {
        Target::Descriptor { number, .. } => {
            is_disk(sys::inherited(*number).and_then(|file| Stat::of_file(&file)))
        }
        Target::Direct(path) => is_disk(Stat::of_path(path)) || sys::is_raw_disk(path),
        Target::File(_) => {
            let has_no_plaintext = |file| {
                let old = Uncounted(&file);
                anyhow::Ok(
                    old.size()? == 0
                        || Encrypted::new(Source::At(&old, 0))?.summarize()?.plaintext_len == 0,
                )
            };
            target
                .open_replaced()
                .is_some_and(|old| !old.is_ok_and(|old| has_no_plaintext(old).unwrap_or(false)))
        }
    }
}

fn peek(source: Source, len: usize) -> io::Result<Peeked> {
    // With room to spare, `read_to_end` neither moves nor probes past it.
    let mut head = Zeroizing::new(Vec::with_capacity(len + 64));
    let whole = match source {
        Source::At(file, start) => {
            Source::At(file, start).take(len as u64).read_to_end(&mut head)?;
            Source::At(file, start)
        }
        mut stream => {
            stream.by_ref().take(len as u64).read_to_end(&mut head)?;
            // A terminal that has said that its input ended would wait for more if asked again.
            let rest = stream.take(if head.len() < len { 0 } else { u64::MAX });
            Source::stream(io::Cursor::new(head.clone()).chain(rest))
        }
    };
    Ok((head, whole))
}
