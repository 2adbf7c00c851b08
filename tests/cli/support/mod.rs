//! What the tests share: a directory to work in, faults to inject, and a terminal.
#![allow(unsafe_code)]

pub mod fault;
mod sandbox;
pub mod terminal;
pub mod trace;

use std::io::Write;
use std::process::Child;
use std::time::{Duration, Instant};

use assert_cmd::assert::Assert;
use predicates::str::contains;
use rustix::process::{Pid, Signal};

pub use crate::common::{CHUNK, HEADER, file_keys, pattern, test_data};
pub use sandbox::{Sandbox, is_emulated};

/// A full chunk as CTR stores it.
pub const STORED: usize = CHUNK + 32;

pub const PASSPHRASE: &str = "correct horse café";
/// Flags for an Argon2id that takes no time.
pub const CHEAP: &str = "--kdf-memory 32K --kdf-passes 1";

/// Says that a test is skipped, past the harness, which hides `eprintln!`.
pub fn skip(why: &str) {
    let thread = std::thread::current();
    let notice = format!("SKIPPED: {}: {why}\n", thread.name().unwrap_or("a test"));
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn send(child: &Child, signal: Signal) {
    rustix::process::kill_process(Pid::from_child(child), signal).unwrap();
}

pub fn finish(child: Child) -> Assert {
    Assert::new(child.wait_with_output().unwrap())
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// The same numbers for the same seed.
pub struct Dice(blake3::OutputReader);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof())
    }

    /// `bound` is at most 256.
    pub fn below(&mut self, bound: usize) -> usize {
        let mut byte = [0];
        self.0.fill(&mut byte);
        usize::from(byte[0]) % bound
    }
}

/// The usual things to ask of a finished run.
pub trait Outcome {
    /// It succeeded with nothing on stderr. Returns its stdout.
    fn ok(self) -> Vec<u8>;
    fn text(self) -> String;
    /// It ended with `status`, and said `message`. Returns its stdout.
    fn says(self, status: i32, message: &str) -> Vec<u8>;
}

impl Outcome for Assert {
    #[track_caller]
    fn ok(self) -> Vec<u8> {
        self.success().stderr("").get_output().stdout.clone()
    }

    #[track_caller]
    fn text(self) -> String {
        String::from_utf8(self.ok()).unwrap()
    }

    #[track_caller]
    fn says(self, status: i32, message: &str) -> Vec<u8> {
        self.code(status).stderr(contains(message)).get_output().stdout.clone()
    }
}
