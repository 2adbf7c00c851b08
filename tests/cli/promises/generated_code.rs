//! When the program makes memory executable.

use std::os::unix::process::ExitStatusExt;

use libc::{PROT_EXEC, PROT_WRITE};

use crate::support::Sandbox;
use crate::support::fault::{self, Fault};

const BENCH: &str = "bench -q --quick --lengths 16 --methods compiled";

/// Whether the program, which must otherwise succeed, makes one of `calls` for all of `rights`.
fn asks_for(rights: i32, calls: &'static [i64], sandbox: &Sandbox, args: &str) -> bool {
    let output = sandbox.faulty(&[Fault::KillAtRights(calls, rights)], args).output().unwrap();
    let was_killed = output.status.signal() == Some(libc::SIGSYS);
    assert!(was_killed || output.status.success(), "{args}: {output:?}");
    was_killed
}

#[test]
fn only_bench_generates_code_and_never_in_writable_memory() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    let generates_code = |args| asks_for(PROT_EXEC, &[libc::SYS_mprotect], &sandbox, args);
    assert!(generates_code(BENCH));
    assert!(
        !generates_code("encrypt -k key data") && !generates_code("decrypt -k key -f data.twf")
    );
    let both = PROT_WRITE | PROT_EXEC;
    assert!(!asks_for(both, &[libc::SYS_mmap, libc::SYS_mprotect], &sandbox, BENCH));
}
