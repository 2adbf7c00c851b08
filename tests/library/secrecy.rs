//! What the ciphertext shows of the plaintext.

use std::collections::HashSet;

use twinefish::{Cipher, Mode};

use crate::support::{CHUNK, HEADER, encrypted, options, pattern};

#[test]
fn equal_plaintext_leaves_no_pattern_within_a_file_or_between_two() {
    let (zeros, mut seen) = (vec![0; 3 * CHUNK], HashSet::new());
    for (&cipher, &mode) in Cipher::ALL.iter().flat_map(|c| Mode::ALL.iter().map(move |m| (c, m))) {
        let mut options = options(mode, 1);
        options.cipher = cipher;
        let files = [(); 2].map(|()| encrypted(&zeros, &options));
        // Every chunk's length is a multiple of 8, so equal blocks would line up. By chance, two
        // of all these are equal once in some hundred million runs.
        let mut blocks = files.iter().flat_map(|file| file[HEADER..].as_chunks::<8>().0);
        assert!(blocks.all(|block| seen.insert(*block)), "{cipher} {mode}");
        assert_eq!(files[0].len(), encrypted(&pattern(zeros.len()), &options).len());
    }
}
