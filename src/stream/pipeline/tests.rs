//! The two ends on their own, for what a whole run shows only by chance.

use std::io::{self, Read};

use super::intake::Intake;
use super::outlet::Outlet;
use super::{Buffer, PIECES_PER_JOB};
use crate::stream::Source;

const PIECE_LEN: usize = 10_000;
const JOB_LEN: usize = PIECES_PER_JOB * PIECE_LEN;

fn buffer(bytes: &[u8]) -> Buffer {
    let mut buffer = Buffer::new(JOB_LEN).unwrap();
    buffer.push(bytes);
    buffer
}

/// Each job's first piece, its length, and whether the input ends with it.
fn jobs(source: Source) -> Vec<(u64, usize, bool)> {
    let (intake, mut input) = (Intake::new(source, PIECE_LEN).unwrap(), buffer(b""));
    let next = || {
        let job = intake.next_job(&mut input, &|| false)?;
        Some((job.first_piece, input.len(), job.end.is_some()))
    };
    std::iter::from_fn(next).take(10).collect()
}

#[test]
fn no_job_follows_the_one_that_meets_the_end() {
    let file = vec![0; 2 * JOB_LEN + 5];
    for source in [Source::At(&file, 0), Source::Stream(Box::new(&file[..]))] {
        assert_eq!(jobs(source), [(0, JOB_LEN, false), (4, JOB_LEN, false), (8, 5, true)]);
    }
}

#[test]
fn only_the_first_read_is_short() {
    struct NotesRoom<'a>(&'a mut Vec<usize>);
    impl Read for NotesRoom<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.push(buffer.len());
            Ok(buffer.len())
        }
    }
    let mut rooms = Vec::new();
    jobs(Source::Stream(Box::new(NotesRoom(&mut rooms))));
    assert_eq!(rooms[..4], [8192, JOB_LEN - 8192, JOB_LEN, JOB_LEN]);
}

#[test]
fn the_run_stops_only_when_its_last_job_is_due() {
    let mut written = Vec::new();
    let outlet = Outlet::new(&mut written);
    outlet.deliver(2, buffer(b"past the end"), None);
    outlet.deliver(1, buffer(b"second"), Some(Ok(())));
    assert!(!outlet.has_stopped());
    outlet.deliver(0, buffer(b"first, "), None);
    assert!(outlet.has_stopped() && outlet.take_buffer().is_none());
    outlet.finish().unwrap();
    assert_eq!(written, b"first, second");
}
