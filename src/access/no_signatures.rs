//! Stands in for signatures without the cargo feature `public-keys`. No file is signed then, as
//! the header refuses a signature slot, so these types have no values.

use crate::error::Result;
use crate::format::{FileKey, Header};
use crate::options::Options;

#[derive(Clone)]
pub enum Signing {}

impl Signing {
    pub fn sign_chunk(&self, _: u64, _: &mut [u8]) {
        match *self {}
    }
}

#[derive(Clone)]
pub enum Verified {}

impl Verified {
    pub fn of(_: &Header, _: &FileKey, _: &Options) -> Result<Option<Self>> {
        Ok(None)
    }

    pub fn holds_for_chunk(&self, _: u64, _: &[u8]) -> bool {
        match *self {}
    }
}
