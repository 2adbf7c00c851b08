//! The program, run as a user runs it. Each test checks the status, the message and the disk.
#![cfg(target_os = "linux")]

mod access;
mod access_model;
mod armor;
mod bench;
mod clashes;
#[path = "../common/mod.rs"]
mod common;
mod completions;
mod descriptors;
mod durability;
mod edit;
mod editors;
mod empty_input;
mod everyday;
mod from_command;
mod frozen;
mod git;
mod input_faults;
mod inspect;
mod limits;
mod many_files;
mod migration;
mod mirror;
mod mounts;
mod output_faults;
mod ownership;
mod pack;
mod partial;
mod prompt;
mod public_keys;
mod races;
mod raw;
mod recipes;
mod rekey;
mod remove;
mod screen;
mod secrets;
mod signals;
mod signatures;
mod streams;
mod support;
mod usage;
mod wiping;
