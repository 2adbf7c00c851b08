//! Pax records: `LENGTH KEY=VALUE\n`. The length, which counts itself, alone says where a record
//! ends, as a value may hold any bytes.

use std::str::FromStr;

use jiff::SignedDuration;

const FRACTION_DIGITS: usize = 9;

/// What records say in place of a header's fields. Those of other keys are passed over.
#[derive(Clone, Default)]
pub struct PaxRecords {
    pub path: Option<Vec<u8>>,
    pub link_path: Option<Vec<u8>>,
    pub size: Option<u64>,
    pub uid: Option<i128>,
    pub gid: Option<i128>,
    pub mtime: Option<SignedDuration>,
    /// What a record was about whose value cannot be read. That costs only its member.
    pub bad_field: Option<&'static str>,
    pub sparse: SparseRecords,
    /// The path of a file that began in an earlier volume.
    pub continued: Option<Vec<u8>>,
    /// An incremental archive's list of what is in a directory.
    pub dumpdir: Option<Vec<u8>>,
}

/// GNU's records for a file with holes.
#[derive(Clone, Default, PartialEq)]
pub struct SparseRecords {
    /// The major and the minor one. Before 1.0, they were left out.
    pub version: (u64, u64),
    /// The real one. The header has another, for programs that would extract the data as it is.
    pub path: Option<Vec<u8>>,
    pub file_len: Option<u64>,
    /// Offsets and lengths in turn, before version 1.0.
    pub map: Vec<u64>,
}

impl PaxRecords {
    /// Adds the records in `bytes`. `None` if one is malformed.
    pub fn add(&mut self, mut bytes: &[u8]) -> Option<()> {
        // Some programs count zeros after the last record into the header's size.
        while !matches!(bytes, [] | [0, ..]) {
            let len_digits = split_at_first(b' ', bytes)?.0;
            let record = bytes.split_off(..decimal::<usize>(len_digits)?)?;
            let text = record.get(len_digits.len() + 1..)?.strip_suffix(b"\n")?;
            let (key, value) = split_at_first(b'=', text)?;
            self.set(key, value)?;
        }
        Some(())
    }

    fn set(&mut self, key: &[u8], value: &[u8]) -> Option<()> {
        let text = || (!value.is_empty()).then(|| value.to_vec());
        let mut bad = |field| self.bad_field.replace(field).and(None);
        let sparse = &mut self.sparse;
        match key {
            b"path" => self.path = text(),
            b"linkpath" => self.link_path = text(),
            b"size" => self.size = unless_empty(value, decimal)?,
            b"uid" => self.uid = unless_empty(value, decimal).unwrap_or_else(|| bad("owner")),
            b"gid" => self.gid = unless_empty(value, decimal).unwrap_or_else(|| bad("owner")),
            b"mtime" => {
                self.mtime = unless_empty(value, time).unwrap_or_else(|| bad("time").and(None))
            }
            b"GNU.volume.filename" => self.continued = text(),
            b"GNU.dumpdir" => self.dumpdir = text(),
            b"GNU.sparse.major" => sparse.version.0 = decimal(value)?,
            b"GNU.sparse.minor" => sparse.version.1 = decimal(value)?,
            b"GNU.sparse.name" => sparse.path = text(),
            b"GNU.sparse.size" | b"GNU.sparse.realsize" => sparse.file_len = Some(decimal(value)?),
            // Version 0.0 has two records for each extent, and 0.1 has one for all.
            b"GNU.sparse.offset" | b"GNU.sparse.numbytes" => {
                let is_in_turn = key.ends_with(b"offset") == sparse.map.len().is_multiple_of(2);
                sparse.map.push(decimal(value).filter(|_| is_in_turn)?);
            }
            b"GNU.sparse.map" => {
                sparse.map =
                    value.split(|&byte| byte == b',').map(decimal).collect::<Option<_>>()?;
            }
            _ => {}
        }
        Some(())
    }
}

/// The record for a modification time.
pub fn mtime_record(time: SignedDuration) -> String {
    let (sign, time) = (if time.is_negative() { "-" } else { "" }, time.unsigned_abs());
    let rest = format!(" mtime={sign}{}.{:09}\n", time.as_secs(), time.subsec_nanos());
    // Its length always has two digits.
    format!("{}{rest}", rest.len() + 2)
}

pub fn decimal<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// Seconds since 1970, with a decimal fraction of which nine digits count.
fn time(text: &[u8]) -> Option<SignedDuration> {
    // Python writes a time close to 1970 with an exponent.
    if text.contains(&b'e') {
        return SignedDuration::try_from_secs_f64(decimal(text)?).ok();
    }
    let (seconds, fraction) = split_at_first(b'.', text).unwrap_or((text, b""));
    fraction.iter().all(u8::is_ascii_digit).then_some(())?;
    let digits = fraction.iter().chain(&[b'0'; FRACTION_DIGITS]).take(FRACTION_DIGITS);
    let nanos = digits.fold(0, |nanos, digit| 10 * nanos + i32::from(digit - b'0'));
    let sign = if seconds.starts_with(b"-") { -1 } else { 1 };
    Some(SignedDuration::new(decimal(seconds)?, sign * nanos))
}

/// An empty value takes back that of an earlier record.
fn unless_empty<T>(value: &[u8], parse: fn(&[u8]) -> Option<T>) -> Option<Option<T>> {
    if value.is_empty() { Some(None) } else { parse(value).map(Some) }
}

fn split_at_first(separator: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    memchr::memchr(separator, bytes).map(|at| (&bytes[..at], &bytes[at + 1..]))
}
