//! Writing armor.

use std::io::{self, Write};

use base64::Engine;

use super::{BEGIN, END, base64};

const LINE_LEN: usize = 64;
const BYTES_PER_LINE: usize = LINE_LEN / 4 * 3;

/// Armors what is written to it. Without [`finish`](Self::finish) there is no END marker.
pub struct ArmorWriter<W> {
    output: W,
    /// Less than a line of bytes, waiting for more.
    partial_line: Vec<u8>,
    text: Vec<u8>,
}

/// Appends `bytes` in lines, of which only the last may be short.
fn push_lines(text: &mut Vec<u8>, bytes: &[u8]) -> io::Result<()> {
    /// Long enough for the vector encoder, and short enough to stay in the first-level cache.
    const LINES_AT_ONCE: usize = 128;

    let engine = base64();
    let mut encoded = [0; LINES_AT_ONCE * LINE_LEN];
    for bytes in bytes.chunks(LINES_AT_ONCE * BYTES_PER_LINE) {
        let len = engine.encode_slice(bytes, &mut encoded).map_err(io::Error::other)?;
        let (whole_lines, short_line) = encoded[..len].as_chunks::<LINE_LEN>();
        for line in whole_lines {
            text.extend_from_slice(line);
            text.push(b'\n');
        }
        if !short_line.is_empty() {
            text.extend_from_slice(short_line);
            text.push(b'\n');
        }
    }
    Ok(())
}

impl<W: Write> ArmorWriter<W> {
    pub fn new(output: W) -> Self {
        Self { output, partial_line: Vec::new(), text: [BEGIN, b"\n"].concat() }
    }

    pub fn finish(mut self) -> io::Result<W> {
        push_lines(&mut self.text, &self.partial_line)?;
        self.text.extend([END, b"\n"].concat());
        self.output.write_all(&self.text)?;
        Ok(self.output)
    }
}

impl<W: Write> Write for ArmorWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = BYTES_PER_LINE - self.partial_line.len();
        let Some((first, rest)) = bytes.split_at_checked(room) else {
            self.partial_line.extend(bytes);
            return Ok(bytes.len());
        };
        let (whole_lines, rest) = rest.as_chunks::<BYTES_PER_LINE>();
        self.partial_line.extend(first);
        push_lines(&mut self.text, &self.partial_line)?;
        push_lines(&mut self.text, whole_lines.as_flattened())?;
        rest.clone_into(&mut self.partial_line);
        self.output.write_all(&self.text)?;
        self.text.clear();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
