//! When the program makes memory executable.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};

use libc::{PROT_EXEC, PROT_WRITE};
use seccompiler::SeccompCmpOp::MaskedEq;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch,
};

use crate::support::{Sandbox, fault};

const BENCH: &str = "bench -q --quick --lengths 16 --methods compiled";

/// Whether the program, which must otherwise succeed, makes one of `calls` for all of `rights`.
fn asks_for(rights: i32, calls: &[i64], sandbox: &Sandbox, args: &str) -> bool {
    let rights = rights as u64;
    let condition = SeccompCondition::new(2, SeccompCmpArgLen::Dword, MaskedEq(rights), rights);
    let rule = SeccompRule::new(vec![condition.unwrap()]).unwrap();
    let rules = calls.iter().map(|&call| (call, vec![rule.clone()])).collect();
    let (allow, kill) = (SeccompAction::Allow, SeccompAction::KillProcess);
    let filter = SeccompFilter::new(rules, allow, kill, TargetArch::x86_64).unwrap();
    let (filter, mut command) = (BpfProgram::try_from(filter).unwrap(), sandbox.command(args));
    let apply = move || seccompiler::apply_filter(&filter);
    // SAFETY: applying a filter only makes system calls, which is safe between fork and exec.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(move || apply().map_err(|_| io::ErrorKind::Unsupported.into()))
    };
    let output = command.output().unwrap();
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
