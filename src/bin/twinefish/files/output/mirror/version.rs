//! Telling one version of a file from every other, if possible without reading it.

use std::fs::File;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{io, thread};

use jiff::SignedDuration;
use twinefish::{Encrypted, Source};

use crate::files::input::{Input, Uncounted};
use crate::sys::{self, Stat};

/// How far the clock that stamps files may lag behind the real one.
const TICK: Duration = Duration::from_millis(20);

/// The coarsest step of any file system's times, which is FAT's.
const COARSEST_STEP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version(pub [u8; 16]);

impl Version {
    /// Its times tell, or else all of its content.
    pub fn of_plain(stat: &Stat, open: impl FnOnce() -> io::Result<File>) -> io::Result<Self> {
        if has_fine_change_time(stat) {
            return Ok(Self::stamped(stat));
        }
        Ok(Self::new(stat, Uncounted(&open()?).digest()?.as_bytes()))
    }

    /// Its times tell, if it `has_lasting_id`, or else its header, which no two files share.
    pub fn of_encrypted(
        stat: &Stat,
        has_lasting_id: bool,
        open: impl FnOnce() -> io::Result<File>,
    ) -> io::Result<Self> {
        if has_lasting_id && has_fine_change_time(stat) {
            return Ok(Self::stamped(stat));
        }
        Ok(Self::new(stat, &header_digest(&open()?).unwrap_or(0).to_le_bytes()))
    }

    /// No program can put the change time back. A device's number is left out, as it may differ
    /// after a restart.
    fn stamped(stat: &Stat) -> Self {
        let (seconds, nanoseconds) = stat.changed;
        let fields = [stat.id.inode.cast_signed(), seconds, nanoseconds];
        Self::new(stat, fields.map(i64::to_le_bytes).as_flattened())
    }

    fn new(stat: &Stat, evidence: &[u8]) -> Self {
        let modified =
            stat.modified.and_then(|time| SignedDuration::system_until(UNIX_EPOCH, time).ok());
        let mut hasher = blake3::Hasher::new();
        hasher.update(&stat.len.to_le_bytes());
        hasher.update(&modified.unwrap_or_default().as_nanos().to_le_bytes());
        Self(shortened(hasher.update(evidence).finalize()))
    }
}

/// FAT, exFAT and sshfs count in seconds or hundredths, and keep no change time of their own.
fn has_fine_change_time(stat: &Stat) -> bool {
    stat.changed.1 % 10_000_000 != 0
}

pub fn shortened<const N: usize>(hash: blake3::Hash) -> [u8; N] {
    std::array::from_fn(|index| hash.as_bytes()[index])
}

/// `None` if it has no header.
pub fn header_digest(file: &File) -> Option<u64> {
    let content = Uncounted(file);
    let header = blake3::hash(Encrypted::new(Source::At(&content, 0)).ok()?.header().as_bytes());
    Some(u64::from_le_bytes(shortened(header)))
}

/// Whether `copy` has the modification time of `original`, as nearly as its file system can.
pub fn have_same_time(original: &Stat, copy: &Stat) -> bool {
    let Some((original_time, copy_time)) = original.modified.zip(copy.modified) else {
        return false;
    };
    let distance = copy_time.duration_since(original_time).unwrap_or_else(|early| early.duration());
    // NTFS counts in tenths of a microsecond.
    distance < if has_fine_change_time(copy) { Duration::from_micros(1) } else { COARSEST_STEP }
}

/// Whether `file` has the time of its last write, and not that of an original which a mirror or a
/// copy has passed on. `None` if its file system does not tell.
pub fn has_own_time(file: &File) -> Option<bool> {
    let (stat, created) = (Stat::of_file(file).ok()?, file.metadata().ok()?.created().ok()?);
    Some((created..=change_time(&stat)?).contains(&stat.modified?))
}

fn change_time(&Stat { changed: (seconds, nanos), .. }: &Stat) -> Option<SystemTime> {
    sys::time_at(SignedDuration::new(seconds, nanos as i32))
}

/// Returns once no later write to any of `inputs` can get the change time that it was listed with.
pub fn wait_for_clock(inputs: &[Input]) {
    let latest = inputs.iter().filter_map(|input| change_time(&input.stat)).max();
    if latest.is_some_and(|latest| latest > SystemTime::now() - TICK) {
        thread::sleep(TICK);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::files::input::Place;

    fn file(content: &str) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        file.write_all(content.as_bytes()).map(|()| file)
    }

    #[test]
    fn content_counts_only_where_the_change_time_is_rounded() {
        for (nanos, is_read) in [(1, false), (0, true), (370_000_000, true)] {
            let stat = Stat { changed: (5, nanos), ..Stat::of_path(".".as_ref()).unwrap() };
            let version = |content| Version::of_plain(&stat, || file(content)).unwrap();
            assert_eq!(version("one") != version("two"), is_read, "{nanos}");
        }
    }

    #[test]
    fn an_encrypted_file_is_known_by_its_header_where_its_inode_may_change() {
        let old = Stat { changed: (5, 1), ..Stat::of_path(".".as_ref()).unwrap() };
        let new = Stat { id: sys::FileId { inode: old.id.inode + 1, ..old.id }, ..old };
        let version = |stat| Version::of_encrypted(stat, false, || file("")).unwrap();
        assert!(version(&old) == version(&new));
    }

    #[test]
    fn no_input_is_read_in_the_tick_in_which_it_was_written() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let input = Input::new(Place::new(file.path())).unwrap();
        let written = change_time(&input.stat).unwrap();
        wait_for_clock(&[input]);
        assert!(SystemTime::now() >= written + TICK);
    }

    #[test]
    fn every_part_of_a_stamp_counts_but_the_device() {
        let old = Stat { changed: (5, 1), ..Stat::of_path(".".as_ref()).unwrap() };
        let differs = |change: fn(&mut Stat)| {
            let mut new = old;
            change(&mut new);
            Version::stamped(&new) != Version::stamped(&old)
        };
        assert!(differs(|stat| stat.len += 1) && differs(|stat| stat.id.inode += 1));
        assert!(differs(|stat| stat.changed.0 += 1) && differs(|stat| stat.changed.1 += 1));
        assert!(differs(|stat| stat.modified = Some(UNIX_EPOCH)));
        assert!(!differs(|stat| stat.id.device += 1));
    }
}
