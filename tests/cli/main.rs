//! The program, run as a user runs it. Each test checks the status, the message and the disk.
#![cfg(target_os = "linux")]

mod armor;
mod bench;
mod clashes;
#[path = "../common/mod.rs"]
mod common;
mod durability;
mod everyday;
mod frozen;
mod input_faults;
mod inspect;
mod limits;
mod many_files;
mod output_faults;
mod partial;
mod prompt;
mod raw;
mod recipes;
mod rekey;
mod remove;
mod secrets;
mod signals;
mod streams;
mod support;
mod usage;
mod wiping;
