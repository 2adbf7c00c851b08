//! The index: a table of members for each frame that starts with a header.
//!
//! Each table is compressed by itself, and expanded only while it is being read. So an index costs
//! the memory that it takes in the file, whatever it claims.

use std::ops::Range;

use super::layout::{MAX_FRAME_LEN, OPENING, Skippable, take};
use super::member::{Entry, MAX_PATH_LEN, MemberKind};

/// Each member takes 512 bytes of its frame at least.
const MAX_TABLE_ENTRIES: usize = MAX_FRAME_LEN / 512;

/// The kinds that a table can list, by their numbers.
const KINDS: [MemberKind; 4] =
    [MemberKind::File, MemberKind::Directory, MemberKind::Symlink, MemberKind::Hardlink];

/// A table, before compression. Like goes with like, which compresses best.
pub fn table_to_bytes(entries: &[Entry]) -> Vec<u8> {
    let mut bytes = (entries.len() as u32).to_le_bytes().to_vec();
    let number = |kind| KINDS.iter().take_while(|&&other| other != kind).count() as u8;
    bytes.extend(entries.iter().map(|entry| number(entry.kind)));
    bytes.extend(entries.iter().flat_map(|entry| entry.len.to_le_bytes()));
    for entry in entries {
        for text in [Some(&entry.path), entry.kind.is_link().then_some(&entry.target)] {
            bytes.extend(text.into_iter().flat_map(|text| text.iter().chain(&[0])));
        }
    }
    bytes
}

pub fn parse_table(mut bytes: &[u8]) -> Option<Vec<Entry>> {
    let count = usize::try_from(u32::from_le_bytes(take(&mut bytes)?)).ok()?;
    (1..=MAX_TABLE_ENTRIES).contains(&count).then_some(())?;
    let kinds = bytes.split_off(..count)?;
    let lens = bytes.split_off(..8 * count)?.as_chunks().0;
    let entry = |(&kind, &len)| {
        let kind = *KINDS.get(usize::from(kind))?;
        let path = take_text(&mut bytes)?;
        let target = if kind.is_link() { take_text(&mut bytes)? } else { Vec::new() };
        Some(Entry { kind, len: u64::from_le_bytes(len), path, target })
    };
    let entries = kinds.iter().zip(lens).map(entry).collect::<Option<_>>()?;
    bytes.is_empty().then_some(entries)
}

fn take_text(bytes: &mut &[u8]) -> Option<Vec<u8>> {
    let text = std::ffi::CStr::from_bytes_until_nul(bytes).ok()?.to_bytes();
    *bytes = &bytes[text.len() + 1..];
    (text.len() <= MAX_PATH_LEN).then(|| text.into())
}

/// A table that is still compressed, and the frames that its members lie in.
#[derive(Clone, Debug, PartialEq)]
pub struct Section<'a> {
    /// From the first one's marker on.
    pub frames: Range<u64>,
    pub table: &'a [u8],
}

/// The index's frame for the compressed `table` of the frame whose marker is at `position`.
pub fn section_to_bytes(position: u64, table: &[u8]) -> Vec<u8> {
    Skippable::Index.wrap(&[&position.to_le_bytes(), table])
}

/// The sections of `index`, with `None` for a malformed one. Those before it cover the frames in
/// order, with no gap or overlap, so that an index cannot have a frame read twice.
pub fn sections(mut index: &[u8], frames_end: u64) -> impl Iterator<Item = Option<Section<'_>>> {
    fn take_section<'a>(index: &mut &'a [u8]) -> Option<(u64, &'a [u8])> {
        let mut content = Skippable::Index.take(index)?;
        Some((u64::from_le_bytes(take(&mut content)?), content))
    }
    let mut expected = OPENING.len() as u64;
    let mut next = move |index: &mut _| {
        let (start, table) = take_section(index)?;
        let end = if index.is_empty() { frames_end } else { take_section(&mut { *index })?.0 };
        let is_in_order = start == expected && start < end && end <= frames_end;
        expected = end;
        is_in_order.then_some(Section { frames: start..end, table })
    };
    std::iter::from_fn(move || {
        let section = (!index.is_empty()).then(|| next(&mut index))?;
        if section.is_none() {
            index = &[];
        }
        Some(section)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries() -> Vec<Entry> {
        let entry = |kind, len, path: &[u8], target: &[u8]| Entry {
            kind,
            len,
            path: path.into(),
            target: target.into(),
        };
        vec![
            entry(MemberKind::Directory, 0, b"a", b""),
            entry(MemberKind::File, u64::MAX, b"a/\xff\n", b""),
            entry(MemberKind::Symlink, 0, b"a/up", b".."),
        ]
    }

    #[test]
    fn a_table_is_read_whole_or_not_at_all() {
        let bytes = table_to_bytes(&entries());
        assert_eq!(parse_table(&bytes), Some(entries()));
        assert!((0..bytes.len()).all(|len| parse_table(&bytes[..len]).is_none()));
        assert_eq!(parse_table(&[&bytes[..], &[0]].concat()), None);
    }

    #[test]
    fn a_table_holds_no_more_than_a_frame_could() {
        let table = |count| parse_table(&table_to_bytes(&vec![entries().remove(0); count]));
        assert_eq!([0, 8192, 8193].map(|count| table(count).is_some()), [false, true, false]);
    }

    #[test]
    fn sections_cover_the_frames_in_order() {
        let frames = |positions: &[u64]| {
            let index: Vec<_> =
                positions.iter().flat_map(|&at| section_to_bytes(at, b"")).collect();
            sections(&index, 100).map(|section| Some(section?.frames)).collect::<Vec<_>>()
        };
        assert_eq!(frames(&[9, 50]), [Some(9..50), Some(50..100)]);
        assert_eq!(frames(&[9, 50, 9, 50]), [Some(9..50), None]);
        for lie in [&[10][..], &[9, 9], &[9, 101]] {
            assert_eq!(frames(lie), [None]);
        }
    }
}
