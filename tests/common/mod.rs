//! What the tests of the library and of the program share.

use std::path::PathBuf;

pub const CHUNK: usize = 65_536;
/// A header with one key slot.
pub const HEADER: usize = 122;

/// The plaintext of every test file: the bytes `i mod 251`.
pub fn pattern(len: usize) -> Vec<u8> {
    let mut bytes = Vec::from_iter(0..251).repeat(len.div_ceil(251));
    bytes.truncate(len);
    bytes
}

pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

/// The key of `file`, and those that follow from it for the first chunk.
pub fn file_keys(file: &[u8], file_key: &[u8; 32]) -> [(&'static str, [u8; 32]); 5] {
    let payload_key =
        blake3::derive_key("twinefish v1 payload", &[file_key, &file[13..15]].concat());
    let mut chunk_keys = [[0; 32]; 2];
    let mut stream = blake3::Hasher::new_keyed(&payload_key).update(&[0; 8]).finalize_xof();
    stream.fill(chunk_keys.as_flattened_mut());
    [
        ("file key", *file_key),
        ("header key", blake3::derive_key("twinefish v1 header", file_key)),
        ("payload key", payload_key),
        ("MAC key", chunk_keys[0]),
        ("cipher key", chunk_keys[1]),
    ]
}
