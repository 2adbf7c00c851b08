//! Noticing ciphertext that is still written as text, which would decrypt to garbage.

use anyhow::{Result, bail};
use twinefish::text;

use crate::report::Failure;

/// Enough of an input's start to tell.
pub const SAMPLE_LEN: usize = 256;

/// Real ciphertext is taken for text about once in 2 to this power.
const CERTAINTY_BITS: usize = 32;

/// A way to write bytes as text.
struct Encoding {
    name: &'static str,
    has: fn(char) -> bool,
    /// A random byte is one of its characters about once in 2 to this power.
    bits_each: usize,
    /// Into a file, as a decoder that fails in a pipe would look like the end of the data.
    remedy: &'static str,
}

/// From the fewest characters to the most.
const ENCODINGS: [Encoding; 3] = [
    Encoding {
        name: "hex",
        has: |c| c.is_ascii_hexdigit() || c == ':',
        bits_each: 3,
        remedy: "decode it first: xxd -r -p FILE > FILE.bin",
    },
    Encoding {
        name: "Base64",
        has: |c| c.is_ascii_alphanumeric() || "+/-_=".contains(c),
        bits_each: 2,
        remedy: "decode it first: tr -cd 'A-Za-z0-9+/_=-' < FILE | tr _- /+ | base64 -d > FILE.bin",
    },
    Encoding {
        name: "plain",
        has: |c| c.is_ascii_graphic(),
        bits_each: 1,
        remedy: "take the hex or Base64 out of it, and decode that with `xxd -r -p` or `base64 -d`",
    },
];

/// `sample` is the input's start. Its first `iv_len` bytes are no evidence, as an IV can be text.
pub fn refuse_text(sample: &[u8], iv_len: usize) -> Result<()> {
    let Ok(text) = text::decode(sample) else { return Ok(()) };
    let symbols = || text.trim_start_matches("0x").chars().filter(|c| !c.is_ascii_whitespace());
    // A line of dashes, as in PEM, is no data.
    let is_framed = text.contains("-----");
    let mut fitting = ENCODINGS.iter().skip(if is_framed { 2 } else { 0 });
    let Some(encoding) = fitting.find(|encoding| symbols().all(encoding.has)) else {
        return Ok(());
    };
    let evidence = text.get(iv_len..).unwrap_or_default();
    // Each byte of the padding and the line end is one value in 2⁸.
    let body = evidence.trim_end_matches(['=', '\r', '\n']);
    if body.len() * encoding.bits_each + (evidence.len() - body.len()) * 8 >= CERTAINTY_BITS {
        let cause = format!(
            "the input is {} text, but `raw decrypt` needs binary ciphertext",
            encoding.name
        );
        bail!(Failure::refusal(cause).hint(encoding.remedy));
    }
    Ok(())
}
