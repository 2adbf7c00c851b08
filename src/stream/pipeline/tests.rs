//! The pipeline with more threads than this machine may have, and what a file shows only by chance.

use std::io::{self, Read};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use super::{Buffer, Chunking, Flow, PIECES_PER_SEGMENT, Piece, run_with_helpers};
use crate::error::{Error, Result};
use crate::stream::{Body, Sink, Source};

const CHUNKING: Chunking = Chunking::new(10_000);
const SEGMENT_LEN: usize = PIECES_PER_SEGMENT * CHUNKING.piece_len;

fn copy(piece: Piece, output: &mut Buffer) -> Result<Flow> {
    output.push(piece.bytes);
    Ok(Flow::Continue)
}

fn run(
    source: Source,
    chunking: Chunking,
    sink: Sink,
    helpers: usize,
    transform: impl Fn(Piece, &mut Buffer) -> Result<Flow> + Sync,
) -> Result<Flow> {
    run_with_helpers(&mut Body::binary(source), chunking, sink, || helpers, || &transform)
}

fn both_sources(input: &Vec<u8>) -> [Source<'_>; 2] {
    // The stream has a short read in the middle of a piece.
    let (first, second) = input.split_at(input.len() / 3);
    [Source::At(input, 0), Source::stream(first.chain(second))]
}

#[test]
fn each_piece_comes_once_with_the_bytes_before_it_and_the_output_is_in_order() {
    let chunking = Chunking { overlap: 16, first_index: 7, ..CHUNKING };
    for (len, helpers) in
        [(0, 3), (5, 0), (SEGMENT_LEN, 1), (30 * SEGMENT_LEN + 5, 0), (30 * SEGMENT_LEN, 63)]
    {
        let input: Vec<u8> = (0..len).map(|i| (i % 251) as u8).collect();
        for source in both_sources(&input) {
            let (mut output, indexes) = (Vec::new(), Mutex::new(Vec::new()));
            let flow = run(source, chunking, &mut output, helpers, |piece, output| {
                let start = (piece.index as usize - 7) * chunking.piece_len;
                // Threads that read a file may have claimed segments past its end.
                if start <= len {
                    assert_eq!(piece.before, &input[start.saturating_sub(16)..start]);
                    indexes.lock().unwrap().push(piece.index);
                }
                copy(piece, output)
            });
            let mut indexes = indexes.into_inner().unwrap();
            indexes.sort();
            assert!(flow.unwrap() == Flow::Continue && output == input);
            assert_eq!(indexes, Vec::from_iter(7..=7 + (len / chunking.piece_len) as u64));
        }
    }
}

#[test]
fn the_first_failure_in_order_ends_the_run_even_if_it_comes_last_in_time() {
    let input = vec![1; 30 * SEGMENT_LEN];
    for source in both_sources(&input) {
        let mut output = Vec::new();
        let result = run(source, CHUNKING, &mut output, 15, |piece, output| {
            copy(piece, output)?;
            match piece.index {
                ..9 => Ok(Flow::Continue),
                9 => {
                    std::thread::sleep(Duration::from_millis(30));
                    Err(Error::WrongSecret)
                }
                _ => Err(Error::SecondArmor),
            }
        });
        assert!(matches!(result, Err(Error::WrongSecret)));
        assert_eq!(output.len(), 9 * CHUNKING.piece_len);
    }
}

#[test]
fn only_the_reads_of_the_first_segment_are_short() {
    struct NotesRoom<'a>(&'a mut Vec<usize>);
    impl Read for NotesRoom<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.push(buffer.len());
            Ok(if self.0.len() < 5 { buffer.len() } else { 0 })
        }
    }
    let mut rooms = Vec::new();
    run(Source::stream(NotesRoom(&mut rooms)), CHUNKING, &mut io::sink(), 1, copy).unwrap();
    let carried = 16_384 % CHUNKING.piece_len;
    assert_eq!(rooms, [8192, 8192, SEGMENT_LEN - carried, SEGMENT_LEN, SEGMENT_LEN]);
}

#[test]
fn what_has_been_read_is_transformed_while_the_stream_stalls() {
    /// Ends only once a piece has been transformed.
    struct Stalled(mpsc::Receiver<()>);
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.recv_timeout(Duration::from_secs(60)).map(|()| 0).map_err(io::Error::other)
        }
    }
    for helpers in [0, 1] {
        let (sender, receiver) = mpsc::channel();
        let source = Source::stream(io::repeat(0).take(15_000).chain(Stalled(receiver)));
        let flow = run(source, CHUNKING, &mut io::sink(), helpers, |piece, output| {
            sender.send(()).unwrap();
            copy(piece, output)
        });
        assert_eq!(flow.unwrap(), Flow::Continue);
    }
}
