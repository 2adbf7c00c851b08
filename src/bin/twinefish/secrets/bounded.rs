//! Reading a secret of unknown length, and leaving no copy of it.

use std::io::{self, ErrorKind, Read};

use zeroize::Zeroizing;

pub type Bytes = Zeroizing<Vec<u8>>;

/// Reads `max_len` bytes and one more. The buffer is replaced and not grown, which would leave copies.
pub fn read_bounded(mut source: impl Read, max_len: usize) -> io::Result<Bytes> {
    let (mut buffer, mut len) = (Zeroizing::new(vec![0; 1024]), 0);
    while len <= max_len {
        if len == buffer.len() {
            let mut larger = Zeroizing::new(vec![0; (4 * len).min(max_len + 1)]);
            larger[..len].copy_from_slice(&buffer);
            buffer = larger;
        }
        match source.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(more) => len += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    buffer.truncate(len);
    Ok(buffer)
}
