//! Twofish on a 6805 smart card.

use anyhow::Result;

use crate::row::Row;

/// Builds, checks and measures each port.
pub fn rows() -> Result<Vec<Row>> {
    Ok(Vec::new())
}
