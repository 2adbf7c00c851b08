//! Seeded property tests.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use twinefish::{Cipher, Encrypted, Kernel, Mode, Offset, Options, Range};

use crate::support::{
    CHUNK, HEADER, InPieces, SECRETS, decrypted, encrypted, options, pattern, range_of, seeded,
    source, stride, unlocked,
};

/// Mostly at the edge of a chunk.
pub fn position() -> impl Strategy<Value = usize> {
    let near_an_edge = (0..10usize, -17..=17isize)
        .prop_map(|(chunks, off)| (chunks * CHUNK).saturating_add_signed(off));
    prop_oneof![3 => near_an_edge, 1 => (0..10usize).prop_map(|chunks| chunks * CHUNK), 1 => 0..10 * CHUNK]
}

pub fn read_len() -> impl Strategy<Value = usize> {
    prop_oneof![7..100usize, 100..300_000usize]
}

pub fn any_options() -> impl Strategy<Value = Options> {
    let kernels: Vec<_> = Kernel::variants().collect();
    (select(Cipher::ALL), select(Mode::ALL), 1..6usize, select(kernels)).prop_map(
        |(cipher, mode, threads, kernel)| {
            let mut options = options(mode, threads);
            (options.cipher, options.kernel) = (cipher, kernel);
            options
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_plaintext_comes_back(
        len in position(),
        mut writing in any_options(),
        reading in any_options(),
        armor: bool,
        read_lens in (read_len(), prop::option::of(read_len())),
    ) {
        writing.armor = armor;
        let (plaintext, mut file) = (pattern(len), Vec::new());
        twinefish::encrypt(&SECRETS, &writing, InPieces::new(&plaintext, read_lens.0), &mut file)?;
        let (result, released) = decrypted(source(&file, read_lens.1), &reading);
        prop_assert!(result.is_ok() && released == plaintext);

        file.extend(&b"and a note"[..if armor { len % 2 } else { 0 }]);
        let report = unlocked(source(&file, read_lens.1), &reading)?.verify()?;
        prop_assert_eq!(report.has_other_text, armor && len % 2 == 1);
        let summary = Encrypted::new(source(&file, read_lens.1))?.summarize()?;
        prop_assert_eq!((summary.armored, summary.chunks as usize), (armor, len / CHUNK + 1));
        let slack = if writing.mode == Mode::Cbc { 15 } else { 0 };
        prop_assert!((len..=len + slack).contains(&(summary.plaintext_len as usize)));
    }

    #[test]
    fn any_mutation_is_refused(len in position(), options in any_options(), at: Index, cut in 0..3usize, inserted: Vec<u8>) {
        let plaintext = pattern(len);
        let good = encrypted(&plaintext, &options);
        let (mut file, at) = (good.clone(), at.index(good.len() + 1));
        file.splice(at..good.len().min(at + cut), inserted.into_iter().take(3 - cut));
        prop_assume!(file != good);
        let (result, released) = decrypted(source(&file, None), &options);
        prop_assert!(result.is_err() && released.len() <= at && plaintext.starts_with(&released));
        let verified = twinefish::verify(&SECRETS, &options, &file[..]);
        prop_assert_eq!(format!("{verified:?}"), format!("{result:?}"));
    }

    #[test]
    fn rekeying_keeps_the_plaintext(len in position(), old in any_options(), new in any_options()) {
        let (plaintext, mut rekeyed) = (pattern(len), Vec::new());
        let file = encrypted(&plaintext, &old);
        unlocked(source(&file, None), &old)?.rekey(&SECRETS, &new, &mut rekeyed)?;
        prop_assert_eq!(twinefish::inspect(&rekeyed[..])?.cipher, new.cipher);
        let (result, released) = decrypted(source(&rekeyed, None), &old);
        prop_assert!(result.is_ok() && released == plaintext && rekeyed != file);
    }

    #[test]
    fn a_range_is_a_slice_of_the_plaintext_whatever_is_damaged_outside_it(
        total in position(),
        (distance, from_end, len) in (position(), any::<bool>(), prop::option::of(position())),
        (mode, threads, read_len) in (select(Mode::ALL), 1..4usize, prop::option::of(read_len())),
    ) {
        let (plaintext, options) = (pattern(total), options(mode, threads));
        let (offset, start) = match from_end {
            true => (Offset::FromEnd(distance as u64), total.saturating_sub(distance)),
            false => (Offset::FromStart(distance as u64), distance.min(total)),
        };
        let end = total.min(start + len.unwrap_or(total));
        let range = Range { offset, len: len.map(|len| len as u64) };
        let mut file = encrypted(&plaintext, &options);
        for chunk in (0..total / CHUNK).filter(|chunk| (chunk + 1) * CHUNK <= start || chunk * CHUNK >= end) {
            file[HEADER + chunk * stride(mode)] ^= 1;
        }
        prop_assert!(range_of(source(&file, read_len), range, &options)? == plaintext[start..end]);

        // Without its last byte, only a range that stops before the final chunk can be vouched for.
        file.pop();
        let is_independent = !from_end && len.is_some_and(|len| len == 0 || distance + len <= total / CHUNK * CHUNK);
        prop_assert_eq!(range_of(source(&file, read_len), range, &options).is_ok(), is_independent);
    }
}
