//! A block of a tar archive, and the fields of one that is a header.

use std::io::{BufRead, Read};
use std::ops::Range;

use crate::archive::error::{Result, malformed};

/// Tar counts in blocks.
pub const BLOCK_LEN: usize = 512;

/// Where a field lies in its block.
pub type Field = Range<usize>;

pub const NAME: Field = 0..100;
pub const MODE: Field = 100..108;
pub const UID: Field = 108..116;
pub const GID: Field = 116..124;
pub const SIZE: Field = 124..136;
pub const MTIME: Field = 136..148;
const CHECKSUM: Field = 148..156;
const TYPE_FLAG: usize = 156;
pub const LINK_NAME: Field = 157..257;
const MAGIC: Field = 257..265;
/// Only in POSIX's form. GNU's has other fields here, and the oldest form has none.
const PREFIX: Field = 345..500;

const POSIX_MAGIC: &[u8] = b"ustar\0";
const GNU_MAGIC: &[u8] = b"ustar  \0";

/// What a header stands for.
pub mod flag {
    pub const FILE: u8 = b'0';
    pub const HARD_LINK: u8 = b'1';
    pub const SYMLINK: u8 = b'2';
    pub const CHARACTER_DEVICE: u8 = b'3';
    pub const BLOCK_DEVICE: u8 = b'4';
    pub const DIRECTORY: u8 = b'5';
    pub const FIFO: u8 = b'6';
    /// Records for the next member.
    pub const PAX: u8 = b'x';
    pub const SOLARIS_PAX: u8 = b'X';
    /// Records for all later members.
    pub const GLOBAL_PAX: u8 = b'g';

    // The rest are GNU's.
    /// A directory in an incremental archive, with a list of what is in it.
    pub const DUMPDIR: u8 = b'D';
    pub const LONG_LINK_NAME: u8 = b'K';
    pub const LONG_NAME: u8 = b'L';
    /// The rest of a file that began in an earlier volume.
    pub const CONTINUATION: u8 = b'M';
    pub const SPARSE_FILE: u8 = b'S';
    pub const VOLUME_LABEL: u8 = b'V';
}

#[derive(PartialEq)]
pub struct Block(pub [u8; BLOCK_LEN]);

impl Block {
    pub const ZEROS: Self = Self([0; BLOCK_LEN]);

    /// A header in GNU's form, with no field set yet.
    pub fn gnu(flag: u8) -> Self {
        let mut header = Self::ZEROS;
        header.0[TYPE_FLAG] = flag;
        header.0[MAGIC].copy_from_slice(GNU_MAGIC);
        header
    }

    /// `None` if `tar` has ended.
    pub fn read(mut tar: &mut dyn BufRead) -> Result<Option<Self>> {
        let mut bytes = Vec::with_capacity(BLOCK_LEN);
        if (&mut tar).take(BLOCK_LEN as u64).read_to_end(&mut bytes)? == 0 {
            return Ok(None);
        }
        Ok(Some(Self(bytes.try_into().map_err(|_| malformed("it ends inside a tar header"))?)))
    }

    pub fn flag(&self) -> u8 {
        self.0[TYPE_FLAG]
    }

    pub fn is_gnu(&self) -> bool {
        self.0[MAGIC] == *GNU_MAGIC
    }

    pub fn path(&self) -> Vec<u8> {
        match self.text(PREFIX) {
            prefix @ [_, ..] if self.0[MAGIC].starts_with(POSIX_MAGIC) => {
                [prefix, b"/", self.text(NAME)].concat()
            }
            _ => self.text(NAME).into(),
        }
    }

    pub fn text(&self, field: Field) -> &[u8] {
        before_nul(&self.0[field])
    }

    /// Sets as much of `text` as fits.
    pub fn set_text(&mut self, field: Field, text: &[u8]) {
        let len = text.len().min(field.len());
        self.0[field][..len].copy_from_slice(&text[..len]);
    }

    /// A number is in octal, or else, after a set top bit, in big-endian two's complement. A blank
    /// field is 0. `None` if it is none of these, or out of `T`'s range.
    pub fn number<T: TryFrom<i128>>(&self, field: Field) -> Option<T> {
        let number = match &self.0[field] {
            [first @ 0x80..=0xFF, rest @ ..] => {
                let top = i128::from((first << 1).cast_signed() >> 1);
                rest.iter().fold(top, |number, &byte| number << 8 | i128::from(byte))
            }
            // Some old programs let the field before this one overflow by its NUL.
            [0, text @ ..] | text => {
                let mut digits = before_nul(text).trim_ascii().iter();
                digits.try_fold(0, |number, &digit| {
                    Some(number << 3 | i128::from(char::from(digit).to_digit(8)?))
                })?
            }
        };
        number.try_into().ok()
    }

    pub fn set_number(&mut self, field: Field, number: impl Into<i128>) {
        let (field, number) = (&mut self.0[field], number.into());
        let digit_count = field.len() - 1;
        if (0..1 << (3 * digit_count)).contains(&number) {
            for (place, digit) in field[..digit_count].iter_mut().rev().enumerate() {
                *digit = b'0' + (number >> (3 * place) & 7) as u8;
            }
        } else {
            field.copy_from_slice(&number.to_be_bytes()[size_of::<i128>() - field.len()..]);
            field[0] |= 0x80;
        }
    }

    /// Whether its checksum holds. Some old programs added the bytes up as signed ones.
    pub fn is_header(&self) -> bool {
        self.number(CHECKSUM).is_some_and(|stated: i32| {
            stated == self.sum(i32::from) || stated == self.sum(|byte| byte.cast_signed().into())
        })
    }

    pub fn with_checksum(mut self) -> Self {
        self.set_number(CHECKSUM, self.sum(i32::from));
        self
    }

    /// Of all bytes, with spaces in place of the checksum's own.
    fn sum(&self, value: impl Fn(u8) -> i32) -> i32 {
        let sum = |bytes: &[u8]| bytes.iter().map(|&byte| value(byte)).sum::<i32>();
        sum(&self.0) - sum(&self.0[CHECKSUM]) + sum(b"        ")
    }
}

/// Whether `bytes` start with a header, or with the zeros of an empty archive.
pub fn starts_an_archive(bytes: &[u8]) -> bool {
    let first = bytes.first_chunk().copied().map(Block);
    first.is_some_and(|block| block == Block::ZEROS || block.is_header())
}

/// How many zeros fill the last block of `len` bytes.
pub fn padding_len(len: u64) -> u64 {
    len.wrapping_neg() % BLOCK_LEN as u64
}

pub fn before_nul(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}
