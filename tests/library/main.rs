//! The library, on files in memory. It needs no cargo feature.

mod adapters;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod failures;
mod frozen;
#[cfg(feature = "public-keys")]
mod key_files;
#[cfg(feature = "public-keys")]
mod private_key_work;
mod properties;
#[cfg(feature = "public-keys")]
mod public_keys;
mod raw;
mod salvage;
mod secrecy;
mod secrets;
mod support;
mod trailing;
mod wiping;
