//! The reading end: cuts the input into numbered jobs.

use std::io::{self, Read};
use std::sync::Mutex;

use super::{Buffer, PIECES_PER_JOB};
use crate::error::{Error, Result};
use crate::stream::Source;
use crate::threads::lock;

/// The first read is this short, so that a small input touches little memory.
const FIRST_READ_LEN: usize = 8192;

pub struct Job {
    pub number: u64,
    pub first_piece: u64,
    /// Set if the input ends, or fails, after this job's bytes.
    pub end: Option<Result<()>>,
}

pub struct Intake<'a> {
    state: Mutex<State<'a>>,
    piece_len: usize,
}

struct State<'a> {
    source: Source<'a>,
    jobs: u64,
    pieces: u64,
    /// The start of a piece that a stream has not finished.
    carried: Buffer,
    has_ended: bool,
}

impl<'a> Intake<'a> {
    pub fn new(source: Source<'a>, piece_len: usize) -> Result<Self> {
        let carried = Buffer::new(piece_len)?;
        let state = State { source, jobs: 0, pieces: 0, carried, has_ended: false };
        Ok(Self { state: Mutex::new(state), piece_len })
    }

    /// Reads the next job into `input`. `None` after the last one.
    pub fn next_job(&self, input: &mut Buffer, has_stopped: &dyn Fn() -> bool) -> Option<Job> {
        let job_len = PIECES_PER_JOB * self.piece_len;
        let mut state = lock(&self.state);
        if state.has_ended {
            return None;
        }
        let (number, first_piece) = (state.jobs, state.pieces);
        state.jobs += 1;
        input.truncate(0);
        let first_read_len = if number == 0 { FIRST_READ_LEN } else { job_len };
        let fill = |source: &mut Source, input: &mut Buffer, enough| {
            fill(source, input, first_read_len..job_len, enough, has_stopped)
        };

        let end = if let Source::At(file, offset) = &mut state.source {
            // Only the claim needs the lock, so threads read side by side.
            let mut claimed = Source::At(*file, *offset);
            *offset += job_len as u64;
            state.pieces += PIECES_PER_JOB as u64;
            drop(state);
            let end = fill(&mut claimed, input, job_len);
            lock(&self.state).has_ended |= end.is_some();
            end
        } else {
            // One whole piece is enough: output should not wait for a slow producer.
            input.push(&state.carried);
            let end = fill(&mut state.source, input, self.piece_len);
            state.pieces += (input.len() / self.piece_len) as u64;
            state.has_ended = end.is_some();
            state.carried.truncate(0);
            state.carried.push(input.chunks_exact(self.piece_len).remainder());
            end
        };
        Some(Job { number, first_piece, end })
    }
}

/// Reads until `input` holds `enough`, offering the source room for `room.start` bytes and, once
/// those are there, for `room.end`. Returns how the input ended, if it did.
fn fill(
    source: &mut Source,
    input: &mut Buffer,
    room: std::ops::Range<usize>,
    enough: usize,
    has_stopped: &dyn Fn() -> bool,
) -> Option<Result<()>> {
    while input.len() < enough {
        let len = input.len();
        let room = if len < room.start { room.start } else { room.end };
        let read = source.read(input.grow(room - len));
        input.truncate(len + read.as_ref().unwrap_or(&0));
        match read {
            Ok(0) => return Some(Ok(())),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted && !has_stopped() => {}
            Err(error) => return Some(Err(Error::from_reader(error))),
        }
    }
    None
}
