//! The library, on files in memory. It needs no cargo feature.

mod adapters;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod failures;
mod frozen;
mod properties;
#[cfg(feature = "public-keys")]
mod public_keys;
mod raw;
mod salvage;
mod secrets;
mod support;
mod trailing;
mod wiping;
