//! Modes of operation, each written once over [`BlockCipher`](super::BlockCipher).
//!
//! ECB is the cipher itself. The others hand it many blocks at a time wherever they can.

pub mod cbc;
pub mod ctr;
pub mod padding;
#[cfg(test)]
mod tests;
