//! Whole files over readers and writers, on all cores and in constant memory.

mod anew;
mod bad_sectors;
mod body;
mod decryptor;
mod encrypted;
mod encryptor;
mod foreign;
mod new_file;
mod payload;
pub mod pipeline;
mod range;
mod salvage;
mod sealer;
mod source;
mod tail;
mod unlocked;
mod whole;

pub use body::{Body, looks_encrypted};
pub use decryptor::Decryptor;
pub use encrypted::{Encrypted, Summary};
pub use encryptor::Encryptor;
pub use new_file::NewFile;
pub use range::{Offset, Range};
pub use salvage::{Losses, Salvager};
pub use source::{ReadAt, Sink, Source};
pub use unlocked::{Report, Unlocked};
pub use whole::{decrypt, encrypt, encrypt_from, inspect, verify};
