//! What lies where in the plaintext:
//!
//! ```text
//! opening (marker frame)... [padding...] index... trailer
//! ```
//!
//! The frames are zstd's, and hold the tar archive. The rest is in zstd's skippable frames.

/// An empty zstd frame, for programs that tell formats by their first bytes.
pub const OPENING: [u8; 9] = [0x28, 0xB5, 0x2F, 0xFD, 0x20, 0, 1, 0, 0];

/// The most that a frame holds. Frames are compressed apart, so smaller ones compress worse.
pub const MAX_FRAME_LEN: usize = 4 << 20;

/// The longest that a frame can be when compressed.
pub const MAX_STORED_LEN: usize = MAX_FRAME_LEN + MAX_FRAME_LEN / 128;

/// The length of a skippable frame that holds nothing.
pub const SKIPPABLE_LEN: usize = 8;

/// Names this layout, and its version.
const TAG: [u8; 8] = *b"twfpack1";

/// The skippable frames, by their magic numbers.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Skippable {
    Marker = 0x184D_2A5A,
    Padding = 0x184D_2A5B,
    Index = 0x184D_2A5C,
    Trailer = 0x184D_2A5D,
}

impl Skippable {
    /// The start of a frame that holds `len` bytes.
    pub fn head(self, len: u32) -> [u8; SKIPPABLE_LEN] {
        (u64::from(len) << 32 | self as u64).to_le_bytes()
    }

    pub fn wrap(self, parts: &[&[u8]]) -> Vec<u8> {
        let content = parts.concat();
        [&self.head(content.len() as u32), &content[..]].concat()
    }

    pub fn starts(self, bytes: &[u8]) -> bool {
        bytes.starts_with(&(self as u32).to_le_bytes())
    }

    /// Takes such a frame off the start of `bytes`, and returns what it holds.
    pub fn take<'a>(self, bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
        self.starts(bytes.split_off(..4)?).then_some(())?;
        let len = u32::from_le_bytes(take(bytes)?);
        bytes.split_off(..usize::try_from(len).ok()?)
    }

    /// What follows the tag and `position` in a frame that starts with those.
    fn after_tag(self, mut bytes: &[u8], position: u64) -> Option<&[u8]> {
        self.take(&mut bytes)?.strip_prefix(&TAG)?.strip_prefix(&position.to_le_bytes())
    }
}

/// Takes `N` bytes off the start of `bytes`.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// Goes before each frame, so that a reader can hand the frame to a thread unopened, and can find
/// its way after damage. It holds its own position, which an archive inside the archive does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub position: u64,
    pub stored_len: u32,
    /// If not, the frame goes on with a long member.
    pub starts_with_header: bool,
}

impl Marker {
    pub const LEN: usize = SKIPPABLE_LEN + 21;

    pub fn to_bytes(self) -> Vec<u8> {
        let (position, stored_len) = (self.position.to_le_bytes(), self.stored_len.to_le_bytes());
        Skippable::Marker.wrap(&[&TAG, &position, &stored_len, &[self.starts_with_header.into()]])
    }

    /// The marker that `bytes` start with, if it belongs at `position`.
    pub fn parse(bytes: &[u8], position: u64) -> Option<Self> {
        let mut fields = Skippable::Marker.after_tag(bytes, position)?;
        let stored_len = u32::from_le_bytes(take(&mut fields)?);
        let is_valid = stored_len <= MAX_STORED_LEN as u32 && matches!(fields, [0 | 1]);
        is_valid.then_some(Self { position, stored_len, starts_with_header: fields == [1] })
    }
}

/// Ends the plaintext, and says where the index is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trailer {
    /// Where it is itself, and so where the index ends.
    pub position: u64,
    pub frames_end: u64,
    pub index_start: u64,
}

impl Trailer {
    pub const LEN: usize = SKIPPABLE_LEN + 32;

    pub fn to_bytes(self) -> Vec<u8> {
        let fields = [self.position, self.frames_end, self.index_start].map(u64::to_le_bytes);
        Skippable::Trailer.wrap(&[&TAG, fields.as_flattened()])
    }

    /// The trailer that `bytes` start with, if it belongs at `position`. Its claims are unchecked.
    pub fn parse(bytes: &[u8], position: u64) -> Option<Self> {
        let mut fields = Skippable::Trailer.after_tag(bytes, position)?;
        let mut next = || take(&mut fields).map(u64::from_le_bytes);
        Some(Self { position, frames_end: next()?, index_start: next()? })
    }
}

/// How many bytes of padding frames an archive of `len` bytes gets.
pub fn padding_len(len: u64) -> u64 {
    const MIN_PADDED_LEN: u64 = 4096;
    let padding = |least: u64| padme(least.max(MIN_PADDED_LEN)) - len;
    match padding(len) {
        // No frame is as short as that.
        1..8 => padding(len + SKIPPABLE_LEN as u64),
        enough => enough,
    }
}

/// Padmé (Nikitin et al., 2019) rounds up to a floating-point number whose mantissa is no longer
/// than its exponent.
fn padme(len: u64) -> u64 {
    let exponent = len.ilog2();
    let mantissa_bits = exponent.ilog2() + 1;
    len.next_multiple_of(1 << (exponent - mantissa_bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_rounded_up_by_padme() {
        for (len, padded) in [
            (100, 4096),
            (4088, 4096),
            (4089, 4352),
            (4096, 4096),
            (4097, 4352),
            (1_000_000, 1_015_808),
            ((1 << 30) + 1, (1 << 30) + (1 << 25)),
        ] {
            assert_eq!(len + padding_len(len), padded, "{len}");
        }
        assert!((4096..300_000).all(|len| padding_len(len) * 100 <= len * 12));
    }

    #[test]
    fn a_marker_or_a_trailer_counts_only_where_it_was_written() {
        let marker = Marker { position: 9, stored_len: 70, starts_with_header: true };
        assert_eq!(marker.to_bytes().len(), Marker::LEN);
        assert_eq!([9, 10].map(|at| Marker::parse(&marker.to_bytes(), at)), [Some(marker), None]);

        let trailer = Trailer { position: 900, frames_end: 100, index_start: 800 };
        let bytes = trailer.to_bytes();
        assert_eq!(bytes.len(), Trailer::LEN);
        assert_eq!([900, 901].map(|at| Trailer::parse(&bytes, at)), [Some(trailer), None]);
    }
}
