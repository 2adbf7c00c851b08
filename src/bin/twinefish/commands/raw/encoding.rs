//! Noticing ciphertext that is still written as text, which would decrypt to garbage.

use anyhow::{Result, bail};
use twinefish::text;

use crate::failure::Failure;

/// Enough of an input's start to tell.
pub const SAMPLE_LEN: usize = 256;

/// Real ciphertext is taken for text about once in 2 to this power.
const CERTAINTY_BITS: usize = 32;

/// `sample` is the input's start. Its first `iv_len` bytes are no evidence, as an IV can be text.
pub fn refuse_text(sample: &[u8], iv_len: usize) -> Result<()> {
    let Ok(text) = text::decode(sample) else { return Ok(()) };
    let is_hex = |c: char| c.is_ascii_hexdigit() || ": \t\r\n".contains(c);
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/-_= \t\r\n".contains(c);
    // A random byte passes for hex about once in 2³ times, and for Base64 once in 2².
    let (encoding, decoder, bits_each) = if text.trim_start_matches("0x").chars().all(is_hex) {
        ("hex", "xxd -r -p", 3)
    } else if text.chars().all(is_base64) {
        ("Base64", "base64 -d", 2)
    } else {
        return Ok(());
    };
    let evidence = text.get(iv_len..).unwrap_or_default();
    // Each byte of the padding and the line end is one value in 2⁸.
    let body = evidence.trim_end_matches(['=', '\r', '\n']);
    if body.len() * bits_each + (evidence.len() - body.len()) * 8 >= CERTAINTY_BITS {
        bail!(
            Failure::refusal(format_args!("it is text in {encoding}, and raw takes plain bytes"))
                .hint(format_args!("decode it first: {decoder} FILE | twinefish raw decrypt ..."))
        );
    }
    Ok(())
}
