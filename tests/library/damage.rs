//! Damage never passes, and no unauthenticated byte comes out.

use twinefish::{Damage, Error, Mode};

use crate::support::{CHUNK, HEADER, decrypted, encrypted, options, pattern, source, stride};

#[test]
fn every_bit_flip_and_every_truncation_of_a_small_file_is_refused() {
    for &mode in Mode::ALL {
        let options = options(mode, 2);
        let good = encrypted(&pattern(21), &options);
        let flipped = |bit: usize| {
            let mut file = good.clone();
            file[bit / 8] ^= 1 << (bit % 8);
            (file, bit < 64)
        };
        let cut = |len| (good[..len].to_vec(), len == 0);
        for (file, has_no_magic) in (0..8 * good.len()).map(flipped).chain((0..good.len()).map(cut))
        {
            match decrypted(source(&file, None), &options) {
                (Err(Error::NotTwinefish(_)), released) => {
                    assert!(has_no_magic && released.is_empty())
                }
                (Err(Error::Damaged(_)), released) => assert!(!has_no_magic && released.is_empty()),
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn with_any_thread_count_the_first_bad_chunk_is_reported_and_nothing_after_it_is_written() {
    let plaintext = pattern(20 * CHUNK + 5);
    for &mode in Mode::ALL {
        let [file, other] = [(); 2].map(|()| encrypted(&plaintext, &options(mode, 2)));
        let [chunks, others] =
            [&file, &other].map(|file| file[HEADER..].chunks(stride(mode)).collect::<Vec<_>>());
        let edited = |edit: &dyn Fn(&mut Vec<usize>)| {
            let mut order = (0..=20).collect();
            edit(&mut order);
            let chunk = |&i: &usize| if i < 100 { chunks[i] } else { others[i - 100] };
            [&file[..HEADER]]
                .into_iter()
                .chain(order.iter().map(chunk))
                .collect::<Vec<_>>()
                .concat()
        };
        let cases = [
            ("swapped", 6, edited(&|order| order.swap(6, 17))),
            ("repeated", 4, edited(&|order| order.insert(4, 3))),
            ("dropped", 0, edited(&|order| order.retain(|&i| i != 0))),
            ("foreign", 11, edited(&|order| (order[11], order[19]) = (111, 119))),
        ];
        for (name, first_bad, damaged) in cases {
            for (threads, read_len) in
                [(1, None), (2, Some(70_000)), (3, None), (64, None), (64, Some(9000))]
            {
                let (result, released) =
                    decrypted(source(&damaged, read_len), &options(mode, threads));
                let Err(Error::Damaged(Damage::Chunk { index, bytes, .. })) = result else {
                    panic!("{name}: {result:?}")
                };
                let start = HEADER + first_bad * stride(mode);
                assert_eq!(
                    (index, bytes),
                    (first_bad as u64, start as u64..(start + stride(mode)) as u64),
                    "{name}"
                );
                assert!(released == plaintext[..first_bad * CHUNK], "{name} on {threads} threads");
            }
        }
    }
}

#[test]
fn less_than_a_tag_is_a_missing_chunk_and_a_whole_tag_is_a_chunk() {
    let options = options(Mode::Ctr, 1);
    let file = encrypted(&pattern(100), &options);
    let message = |len: usize| {
        decrypted(source(&file[..HEADER + len].to_vec(), None), &options).0.unwrap_err().to_string()
    };
    assert_eq!(message(31), "cut short: its final chunk is missing");
    assert_eq!(message(32), "chunk 0 is damaged or cut short (bytes 122 to 153)");
}

#[test]
fn inspecting_notices_a_length_that_no_cbc_file_has() {
    let file = encrypted(&pattern(20), &options(Mode::Cbc, 1));
    assert_eq!(twinefish::inspect(&file[..]).unwrap().plaintext_len, 23);
    assert!(matches!(twinefish::inspect(&file[..file.len() - 1]), Err(Error::Damaged(_))));
}
