//! Counting what an archive does not keep, so that each sort of thing takes one line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;

use crate::sys::{self, Special};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Omission {
    File(Special),
    Acl,
    ExtendedAttributes,
}

/// How many files each omission concerns, and the first of them.
#[derive(Default)]
pub struct NotKept(BTreeMap<Omission, (u64, String)>);

impl NotKept {
    pub fn add_file(&mut self, special: Special, place: &dyn Display) {
        self.add(Omission::File(special), place);
    }

    pub fn add_attributes_of(&mut self, file: &File, place: &dyn Display) {
        let names = sys::extended_attribute_names(file);
        let names = names.split_inclusive(|&byte| byte == 0);
        let is_acl = |name: &[u8]| name.starts_with(b"system.posix_acl_");
        if names.clone().any(is_acl) {
            self.add(Omission::Acl, place);
        }
        if !names.clone().all(is_acl) {
            self.add(Omission::ExtendedAttributes, place);
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(omission, (count, first))| {
            let (part, noun) = match omission {
                Omission::File(Special::Device) => ("", "device"),
                Omission::File(Special::Fifo) => ("", "FIFO"),
                Omission::File(Special::Socket) => ("", "socket"),
                Omission::Acl => ("the ACL of ", "member"),
                Omission::ExtendedAttributes => ("the extended attributes of ", "member"),
            };
            match count {
                1 => format!("left out of the archive: {part}1 {noun}, {first}"),
                _ => format!("left out of the archive: {part}{count} {noun}s, such as {first}"),
            }
        })
    }

    fn add(&mut self, omission: Omission, place: &dyn Display) {
        self.0.entry(omission).or_insert_with(|| (0, place.to_string())).0 += 1;
    }
}
