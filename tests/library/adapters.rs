//! The encryptor as a `Write`, and the decryptor as a `Read` and a `Seek`.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use twinefish::{Cipher, Damage, Decryptor, Encryptor, Error, Mode};

use crate::properties::{any_options, position, read_len};
#[cfg(feature = "public-keys")]
use crate::public_keys::{private, signed_by};
use crate::support::{
    CHUNK, HEADER, InPieces, SECRETS, encrypted, options, pattern, seeded, stride,
};

fn any_seek() -> impl Strategy<Value = SeekFrom> {
    let distance = || {
        (position(), any::<bool>()).prop_map(|(len, back)| len as i64 * if back { -1 } else { 1 })
    };
    prop_oneof![
        position().prop_map(|position| SeekFrom::Start(position as u64)),
        distance().prop_map(SeekFrom::Current),
        distance().prop_map(SeekFrom::End),
    ]
}

fn read_up_to(reader: &mut impl Read, len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(len as u64).read_to_end(&mut bytes).map(|_| bytes)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_written_and_flushed_is_read_back(
        writes in vec((position(), any::<bool>()), 0..12),
        mut options in any_options(),
        armor: bool,
        read_len in read_len(),
    ) {
        options.armor = armor;
        let plaintext = pattern(writes.iter().map(|(len, _)| len).sum());
        let (mut rest, mut encryptor) = (&plaintext[..], Encryptor::new(&SECRETS, &options, Vec::new())?);
        for (len, flushes) in writes {
            encryptor.write_all(rest.split_off(..len).unwrap())?;
            if flushes {
                encryptor.flush()?;
            }
        }
        let file = encryptor.finish()?;
        twinefish::verify(&SECRETS, &options, &file[..])?;
        let mut decryptor = Decryptor::new(&SECRETS, &options, InPieces::new(&file, read_len))?;
        prop_assert!(read_up_to(&mut decryptor, usize::MAX)? == plaintext);
    }

    #[test]
    fn seeking_is_as_in_the_plaintext(
        len in position(),
        mut options in any_options(),
        armor: bool,
        steps in vec((any_seek(), position()), 1..8),
    ) {
        options.armor = armor;
        let mut model = Cursor::new(pattern(len));
        // The file need not start where its input does.
        let mut input = Cursor::new([b"abc", &encrypted(model.get_ref(), &options)[..]].concat());
        input.set_position(3);
        let mut decryptor = Decryptor::new(&SECRETS, &options, input)?;
        for (seek, len) in steps {
            prop_assert_eq!(decryptor.seek(seek).ok(), model.seek(seek).ok());
            prop_assert!(read_up_to(&mut decryptor, len)? == read_up_to(&mut model, len)?);
        }
    }
}

#[test]
fn every_suite_goes_there_and_back_at_every_boundary_signed_or_not() {
    #[cfg(feature = "public-keys")]
    let all_secrets = [SECRETS.clone(), signed_by(private("ssh-ed25519"))];
    #[cfg(not(feature = "public-keys"))]
    let all_secrets = [SECRETS.clone()];
    // The ends of nothing, a block, a chunk, a job of four chunks, and two jobs.
    let ends = [1, 8, 16, CHUNK, 4 * CHUNK, 8 * CHUNK];
    let plaintext = pattern(8 * CHUNK + 1);
    for (&cipher, &mode) in Cipher::ALL.iter().flat_map(|c| Mode::ALL.iter().map(move |m| (c, m))) {
        for (index, len) in ends.iter().flat_map(|end| end - 1..=end + 1).enumerate() {
            for secrets in &all_secrets {
                let mut options = options(mode, 1 + index % 2);
                options.cipher = cipher;
                let mut encryptor = Encryptor::new(secrets, &options, Vec::new()).unwrap();
                encryptor.write_all(&plaintext[..len]).unwrap();
                let file = Cursor::new(encryptor.finish().unwrap());
                let mut decryptor = Decryptor::new(secrets, &options, file).unwrap();
                let read = read_up_to(&mut decryptor, usize::MAX).unwrap();
                assert!(read == plaintext[..len], "{cipher} {mode} {len}");
                assert_eq!(decryptor.seek(SeekFrom::End(0)).unwrap(), len as u64);
            }
        }
    }
}

#[test]
fn without_finish_a_file_never_verifies() {
    for (len, armor) in [(0, false), (5, true), (CHUNK, false), (20 * CHUNK + 5, false)] {
        let (mut options, mut file) = (options(Mode::Ctr, 2), Vec::new());
        options.armor = armor;
        let mut encryptor = Encryptor::new(&SECRETS, &options, &mut file).unwrap();
        encryptor.write_all(&pattern(len)).and_then(|()| encryptor.flush()).unwrap();
        drop(encryptor);
        assert!(armor || file.len() == HEADER + len / CHUNK * stride(Mode::Ctr));
        assert!(matches!(twinefish::verify(&SECRETS, &options, &file[..]), Err(Error::Damaged(_))));
    }
}

#[test]
fn after_a_failed_write_it_cannot_be_finished() {
    /// Fails its second write, and no other.
    struct Hiccup(usize);
    impl Write for Hiccup {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += 1;
            if self.0 == 2 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(bytes.len()) }
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut encryptor = Encryptor::new(&SECRETS, &options(Mode::Ctr, 2), Hiccup(0)).unwrap();
    let error = encryptor.write_all(&pattern(100 * CHUNK)).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    assert!(encryptor.write(b"more").is_err() && encryptor.finish().is_err());
}

#[test]
fn damage_is_never_taken_for_the_end_and_a_seek_gets_past_it() {
    let (plaintext, options) = (pattern(60 * CHUNK + 5), options(Mode::Cbc, 2));
    let mut file = encrypted(&plaintext, &options);
    file[HEADER + 50 * stride(Mode::Cbc)] ^= 1;
    file.truncate(HEADER + 60 * stride(Mode::Cbc));
    let mut decryptor = Decryptor::new(&SECRETS, &options, Cursor::new(file)).unwrap();
    let mut released = Vec::new();
    let error = Error::from(decryptor.read_to_end(&mut released).unwrap_err());
    assert!(matches!(error, Error::Damaged(Damage::Chunk { index: 50, .. })));
    assert!(released == plaintext[..50 * CHUNK] && decryptor.read(&mut [0]).is_err());

    decryptor.seek(SeekFrom::Start(51 * CHUNK as u64)).unwrap();
    assert!(read_up_to(&mut decryptor, CHUNK).unwrap() == plaintext[51 * CHUNK..][..CHUNK]);
    assert!(decryptor.seek(SeekFrom::End(0)).is_err());
    decryptor.seek(SeekFrom::Start(u64::MAX)).unwrap();
    assert!(decryptor.read(&mut [0]).is_err());
}

#[test]
fn a_short_read_after_a_seek_takes_one_chunk_from_a_reader_that_is_not_send() {
    struct Counted<'a>(Cursor<Vec<u8>>, &'a Cell<usize>);
    impl Read for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|len| self.1.update(|count| count + len))
        }
    }
    impl Seek for Counted<'_> {
        fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
            self.0.seek(target)
        }
    }
    let (options, count) = (options(Mode::Ctr, 2), Cell::new(0));
    let mut input = Counted(Cursor::new(encrypted(&pattern(40 * CHUNK), &options)), &count);
    let mut decryptor = Decryptor::new(&SECRETS, &options, &mut input).unwrap();
    decryptor.seek(SeekFrom::Start(20 * CHUNK as u64)).unwrap();
    decryptor.read_exact(&mut [0; 100]).unwrap();
    assert_eq!(count.get(), HEADER + stride(Mode::Ctr));

    drop(decryptor);
    input.rewind().unwrap();
    twinefish::decrypt(&SECRETS, &options, input, io::sink()).unwrap();
}

#[test]
fn a_flush_reaches_the_writer_behind_it() {
    let mut output = io::BufWriter::new(Vec::new());
    let mut encryptor = Encryptor::new(&SECRETS, &options(Mode::Ctr, 1), &mut output).unwrap();
    encryptor.flush().unwrap();
    drop(encryptor);
    assert_eq!(output.get_ref().len(), HEADER);
}
