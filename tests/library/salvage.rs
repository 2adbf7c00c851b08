//! Salvage on a failing disk and on damaged armor.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use twinefish::{Damage, Encrypted, Error, Losses, Mode, ReadAt, Source};

use crate::support::{CHUNK, HEADER, SECRETS, encrypted, options, pattern, source, stride};

pub fn salvaged(source: Source) -> (Losses, Vec<u8>) {
    let (file, options, mut output) =
        (Encrypted::for_salvage(source).unwrap(), options(Mode::Ctr, 4), Vec::new());
    let file_key = SECRETS.unlock(file.header(), &options).unwrap();
    (file.salvage(file_key, &options, &mut output).unwrap(), output)
}

fn losses(edit: impl FnOnce(&mut Losses)) -> Losses {
    let mut losses = Losses::default();
    edit(&mut losses);
    losses
}

/// Fails any read that touches the bad bytes.
struct Disk(Vec<u8>, Range<u64>);

impl ReadAt for Disk {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        if offset < self.1.end && offset + buffer.len() as u64 > self.1.start {
            return Err(io::Error::other("a bad sector"));
        }
        self.0.read_at(buffer, offset)
    }

    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }
}

#[test]
fn an_unreadable_sector_costs_its_own_chunk_and_no_other() {
    let plaintext = pattern(6 * CHUNK + 9);
    let file = encrypted(&plaintext, &options(Mode::Cbc, 1));
    // Reads start at chunk 4, which is inside a sector.
    for (index, lost) in [(2, 2 * CHUNK..3 * CHUNK), (4, 4 * CHUNK..5 * CHUNK)] {
        let chunk = |index: usize| (HEADER + index * stride(Mode::Cbc)) as u64;
        let sectors_within = chunk(index).next_multiple_of(512)..chunk(index + 1) / 512 * 512;
        let (found, output) = salvaged(Source::At(&Disk(file.clone(), sectors_within), 0));
        let zeroed = std::iter::once(lost.start as u64..lost.end as u64).collect();
        assert_eq!(found, losses(|all| all.zeroed = zeroed));
        assert!(output == [&plaintext[..lost.start], &[0; CHUNK], &plaintext[lost.end..]].concat());
    }
}

#[test]
fn an_interrupted_read_is_no_bad_sector() {
    /// Two reads in three are interrupted.
    struct Busy(Vec<u8>, AtomicUsize);
    impl ReadAt for Busy {
        fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
            match self.1.fetch_add(1, Ordering::Relaxed) % 3 {
                0 => self.0.read_at(buffer, offset),
                _ => Err(io::ErrorKind::Interrupted.into()),
            }
        }
        fn size(&self) -> io::Result<u64> {
            self.0.size()
        }
    }
    let file = Busy(encrypted(&pattern(2 * CHUNK), &options(Mode::Ctr, 1)), AtomicUsize::new(0));
    assert!(salvaged(Source::At(&file, 0)) == (Losses::default(), pattern(2 * CHUNK)));
}

#[test]
fn a_forged_checksum_does_not_hide_a_bad_mac() {
    let mut file = encrypted(b"whole", &options(Mode::Ctr, 1));
    file[HEADER - 9] ^= 1;
    let checksum = blake3::hash(&file[..HEADER - 8]);
    file[HEADER - 8..HEADER].copy_from_slice(&checksum.as_bytes()[..8]);
    assert_eq!(
        salvaged(source(&file, None)),
        (losses(|all| all.header_is_damaged = true), b"whole".to_vec())
    );
}

#[test]
fn armor_is_salvaged_as_far_as_it_can_be_read() {
    let (plaintext, mut options) = (pattern(3 * CHUNK), options(Mode::Ctr, 1));
    options.armor = true;
    let mut file = encrypted(&plaintext, &options);
    file[200_000] = b'*';
    let (found, output) = salvaged(source(&file, None));
    assert_eq!(found, losses(|all| all.end_lost_from = Some(2 * CHUNK as u64)));
    assert!(output == plaintext[..2 * CHUNK]);
}

#[test]
fn neighbouring_losses_are_joined_and_a_bad_last_chunk_is_dropped() {
    let mut file = encrypted(&pattern(200 * CHUNK + 9), &options(Mode::Ctr, 2));
    let bad_chunks = (0..200).filter(|index| index % 5 >= 2).chain([200]);
    bad_chunks.for_each(|index| file[HEADER + index * stride(Mode::Ctr)] ^= 1);
    let (found, output) = salvaged(source(&file, None));
    let at = |index: u64| index * CHUNK as u64;
    let zeroed = (0..200).step_by(5).map(|index| at(index + 2)..at(index + 5)).collect();
    assert_eq!(found, losses(|all| (all.zeroed, all.end_lost_from) = (zeroed, Some(at(200)))));
    assert_eq!(output.len(), 200 * CHUNK);
}

#[test]
fn the_reader_reports_each_lost_range_in_its_place_and_goes_on() {
    let (plaintext, options) = (pattern(5 * CHUNK + 9), options(Mode::Ctr, 1));
    let mut file = encrypted(&plaintext, &options);
    [0, 2, 3, 5].iter().for_each(|index| file[HEADER + index * stride(Mode::Ctr)] ^= 1);
    let at = |index: u64| index * CHUNK as u64;
    for source in [Source::At(&file, 0), Source::stream(&file[..])] {
        let damaged = Encrypted::for_salvage(source).unwrap();
        let file_key = SECRETS.unlock(damaged.header(), &options).unwrap();
        let mut salvager = damaged.salvager(file_key, &options).unwrap();
        let (mut intact, mut lost) = (Vec::new(), Vec::new());
        while let Err(error) = salvager.read_to_end(&mut intact) {
            let Error::Damaged(Damage::Lost { start, end }) = error.into() else { panic!() };
            assert_eq!(salvager.position(), end.unwrap_or(start));
            lost.push((intact.len() / CHUNK, start, end));
        }
        let chunk = |after, index| (after, at(index), Some(at(index + 1)));
        assert_eq!(lost, [chunk(0, 0), chunk(1, 2), chunk(1, 3), (2, at(5), None)]);
        assert!(
            intact == [&plaintext[CHUNK..2 * CHUNK], &plaintext[4 * CHUNK..5 * CHUNK]].concat()
        );
        assert_eq!(salvager.losses(), &salvaged(Source::At(&file, 0)).0);
    }
}
