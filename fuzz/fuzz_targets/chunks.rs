//! Whatever is done to a good file, decrypting it or a range of it yields no wrong byte.
#![no_main]

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use twinefish::{Cipher, Encrypted, Key, Mode, Offset, Options, Range, Secrets, Source};

struct Fixture {
    secrets: Secrets,
    options: Options,
    /// Plaintexts and their files.
    files: Vec<(Vec<u8>, Vec<u8>)>,
}

static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
    let (secrets, mut options) = (Secrets::from(Key::from_bytes(&[1; 32])), Options::default());
    options.threads = NonZeroUsize::MIN;
    let mut files = Vec::new();
    for suite in [(Cipher::Twofish128, Mode::Ctr), (Cipher::Twine80, Mode::Cbc)] {
        (options.cipher, options.mode) = suite;
        for len in [0, 100, 65_535, 65_536, 140_000] {
            let (plain, mut file) =
                ((0..len).map(|i| (i % 251) as u8).collect::<Vec<_>>(), Vec::new());
            twinefish::encrypt(&secrets, &options, &plain[..], &mut file).unwrap();
            files.push((plain, file));
        }
    }
    Fixture { secrets, options, files }
});

/// Where to cut, how much to cut out, and what to put there.
type Edit = (u32, u32, Vec<u8>);

libfuzzer_sys::fuzz_target!(|input: (u8, bool, i32, Option<u32>, Option<Edit>, Option<Edit>)| {
    let (which, is_stream, offset, len, first_edit, second_edit) = input;
    let Fixture { secrets, options, files } = &*FIXTURE;
    let (plain, good) = &files[usize::from(which) % files.len()];
    let mut file = good.clone();
    for (at, cut, inserted) in first_edit.into_iter().chain(second_edit) {
        let at = at as usize % (file.len() + 1);
        file.splice(at..file.len().min(at + cut as usize), inserted);
    }

    let mut released = Vec::new();
    let result = twinefish::decrypt(secrets, options, &file[..], &mut released);
    assert_eq!(result.is_ok(), file == *good);
    assert!(plain.starts_with(&released));

    let source = if is_stream { Source::Stream(Box::new(&file[..])) } else { Source::At(&file, 0) };
    let Ok(opened) = Encrypted::new(source).and_then(|file| file.unlock(secrets, options)) else {
        return;
    };
    let distance = offset.unsigned_abs() as usize % 200_000;
    let (offset, start) = match offset {
        ..0 => (Offset::FromEnd(distance as u64), plain.len().saturating_sub(distance)),
        0.. => (Offset::FromStart(distance as u64), plain.len().min(distance)),
    };
    let expected = &plain[start..plain.len().min(start + len.unwrap_or(u32::MAX) as usize)];
    let (range, mut part) = (Range { offset, len: len.map(u64::from) }, Vec::new());
    match opened.decrypt_range(range, Cursor::new(Vec::new()), &mut part) {
        Ok(()) => assert!(part == expected),
        Err(_) => assert!(file != *good && expected.starts_with(&part)),
    }
});
