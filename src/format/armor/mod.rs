//! The text form: the whole file in Base64 between two markers.

mod alphabet;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use reader::ArmorReader;
pub use writer::ArmorWriter;

use base64::engine::general_purpose::PAD;

/// The line that starts armor.
pub const BEGIN: &[u8] = b"-----BEGIN TWINEFISH FILE-----";
const END: &[u8] = b"-----END TWINEFISH FILE-----";

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn base64() -> impl base64::Engine {
    base64::engine::Simd::standard(PAD)
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn base64() -> impl base64::Engine {
    base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, PAD)
}
