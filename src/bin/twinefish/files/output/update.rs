//! `--update`: telling from times alone whether an output is up to date.

use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::sys::Stat;

/// How far the clock that stamps files may lag behind the real one.
const TICK: Duration = Duration::from_millis(20);

/// The coarsest step of any file system's times, which is FAT's.
const COARSEST_STEP: Duration = Duration::from_secs(2);

/// Which outputs are replaced.
#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    /// Those that are not later than every change to their input.
    Stale,
    /// Those that are older than their input. Plaintext that is not may have been edited.
    Older,
}

impl Update {
    pub fn skips(self, input: &Stat, output: &Stat) -> bool {
        let (Some(modified), Some(written)) = (input.modified, output.modified) else {
            return self == Self::Older;
        };
        match self {
            Self::Stale => written > modified && written > latest_change(input),
            Self::Older => written >= modified,
        }
    }
}

/// A time in whole seconds has probably been rounded down.
fn latest_change(file: &Stat) -> SystemTime {
    let (seconds, nanoseconds) = file.changed;
    let fraction = if nanoseconds == 0 {
        COARSEST_STEP
    } else {
        Duration::from_nanos(nanoseconds.unsigned_abs())
    };
    let since_1970 = Duration::from_secs(seconds.max(0).unsigned_abs()).saturating_add(fraction);
    UNIX_EPOCH.checked_add(since_1970).unwrap_or_else(SystemTime::now)
}

/// The time for an output whose input is about to be read. No later write gets an earlier stamp.
pub fn reading_begins() -> SystemTime {
    // One wait lets the lagging clock catch up, so a file made just before the run counts as read.
    static START: LazyLock<SystemTime> = LazyLock::new(|| {
        let now = SystemTime::now();
        thread::sleep(TICK);
        now
    });
    let start = *START;
    start.max(SystemTime::now() - TICK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_or_a_rounded_time_makes_an_output_stale_but_never_older() {
        let file = |modified_ms: u64, changed| Stat {
            modified: Some(UNIX_EPOCH + Duration::from_millis(modified_ms)),
            changed,
            ..Stat::of_path(".".as_ref()).unwrap()
        };
        for (input, written_ms, skipped) in [
            (file(5_000, (5, 1)), 5_001, [true, true]),
            (file(5_000, (4, 1)), 5_000, [false, true]),
            (file(5_000, (4, 1)), 4_999, [false, false]),
            (file(1_000, (9, 1)), 5_000, [false, true]),
            (file(4_000, (4, 0)), 5_900, [false, true]),
            (file(4_000, (4, 0)), 6_001, [true, true]),
        ] {
            let skips = |update: Update| update.skips(&input, &file(written_ms, (0, 0)));
            assert_eq!(
                [Update::Stale, Update::Older].map(skips),
                skipped,
                "{input:?} {written_ms}"
            );
        }
    }
}
