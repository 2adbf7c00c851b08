//! Readers and writers that let the library down.

use std::error::Error as _;
use std::io::{self, BufWriter, Read, Write};

use twinefish::{Error, Mode, Offset, Range, ReadAt, Source, encrypt};

use crate::support::{
    CHUNK, HEADER, InPieces, SECRETS, encrypted, options, pattern, range_of, stride,
};

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::ConnectionReset.into())
    }
}

#[test]
fn after_a_failed_read_only_whole_chunks_are_written_and_none_is_final() {
    for threads in [1, 4] {
        let (plaintext, mut file) = (pattern(9 * CHUNK + 100), Vec::new());
        let result =
            encrypt(&SECRETS, &options(Mode::Ctr, threads), plaintext.chain(Broken), &mut file);
        assert!(
            matches!(result, Err(Error::Read(error)) if error.kind() == io::ErrorKind::ConnectionReset)
        );
        assert_eq!(file.len(), HEADER + 9 * stride(Mode::Ctr));
    }
}

#[test]
fn in_the_text_before_armor_a_failed_read_is_an_error_and_an_interrupted_one_is_not() {
    let mut options = options(Mode::Ctr, 1);
    options.armor = true;
    for text in [1, 5000].map(|lines| b"some text before any armor\n".repeat(lines)) {
        assert!(matches!(twinefish::inspect(text.chain(Broken)), Err(Error::Read(_))));
        let mail = [text, encrypted(b"hello", &options)].concat();
        twinefish::verify(&SECRETS, &options, InPieces::new(&mail, 1000)).unwrap();
    }
}

#[test]
fn a_failed_write_or_flush_is_an_error_even_with_endless_input() {
    for (threads, armor) in [(1, false), (4, false), (4, true)] {
        let mut options = options(Mode::Cbc, threads);
        options.armor = armor;
        let endless = encrypt(&SECRETS, &options, io::repeat(0), &mut vec![0; 1 << 20][..]);
        let buffered = encrypt(&SECRETS, &options, io::empty(), BufWriter::new(&mut [0; 10][..]));
        assert!(matches!((endless, buffered), (Err(Error::Write(_)), Err(Error::Write(_)))));
    }
}

#[test]
fn a_writer_that_panics_does_not_leave_other_threads_waiting() {
    struct Panics(usize);
    impl Write for Panics {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(1).expect("the writer's own panic");
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let run =
        std::thread::spawn(|| encrypt(&SECRETS, &options(Mode::Ctr, 4), io::repeat(0), Panics(5)));
    assert!(run.join().is_err());
}

#[test]
fn an_error_has_its_source_and_survives_being_an_io_error() {
    let error = twinefish::inspect(Broken).unwrap_err();
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::ConnectionReset);
    for (error, kind) in [
        (error, io::ErrorKind::ConnectionReset),
        (Error::WrongSecret, io::ErrorKind::PermissionDenied),
        (Error::SecondArmor, io::ErrorKind::InvalidData),
        ("ecb".parse::<Mode>().unwrap_err(), io::ErrorKind::InvalidInput),
    ] {
        let (before, converted) = (format!("{error:?}"), io::Error::from(error));
        assert_eq!(converted.kind(), kind);
        assert_eq!(format!("{:?}", Error::from(converted)), before);
    }
}

fn last_byte(source: Source) -> twinefish::Result<Vec<u8>> {
    range_of(source, Range { offset: Offset::FromEnd(1), len: None }, &options(Mode::Ctr, 1))
}

#[test]
fn a_failed_read_of_a_pipes_tail_is_an_error() {
    let file = encrypted(b"whole", &options(Mode::Ctr, 1));
    let result = last_byte(Source::Stream(Box::new(file.chain(Broken))));
    assert!(matches!(result, Err(Error::Read(_))));
}

#[test]
fn a_file_that_is_still_being_written_has_no_tail() {
    /// Had only the start of its first chunk when it was asked for its size.
    struct Growing(Vec<u8>);
    impl ReadAt for Growing {
        fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
            self.0.read_at(buffer, offset)
        }
        fn size(&self) -> io::Result<u64> {
            Ok(HEADER as u64 + 100)
        }
    }
    let file = Growing(encrypted(&pattern(2 * CHUNK), &options(Mode::Ctr, 1)));
    assert_eq!(
        last_byte(Source::At(&file, 0)).unwrap_err().to_string(),
        "chunk 0 is damaged or cut short (bytes 122 to 221)"
    );
}

#[test]
#[cfg(not(feature = "public-keys"))]
fn without_the_feature_for_public_keys_the_error_names_it() {
    for name in ["recipient.twf", "signed.twf"] {
        let file = std::fs::read(crate::support::test_data("public-keys").join(name)).unwrap();
        let error = twinefish::verify(&SECRETS, &Default::default(), &file[..]).unwrap_err();
        assert!(error.to_string().contains("the cargo feature `public-keys`"), "{error}");
    }
}
