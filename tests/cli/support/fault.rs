//! Making chosen system calls fail in the program, with seccomp.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use libc::{EAGAIN, EIO, ENOSPC, EOPNOTSUPP, EPERM};
use seccompiler::SeccompCmpOp::{Ge, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::{Sandbox, is_emulated, skip};

#[cfg(target_arch = "x86_64")]
pub const RENAMES: &[i64] = &[libc::SYS_rename, libc::SYS_renameat, libc::SYS_renameat2];
#[cfg(not(target_arch = "x86_64"))]
pub const RENAMES: &[i64] = &[libc::SYS_renameat2];

#[cfg(target_arch = "x86_64")]
pub const UNLINKS: &[i64] = &[libc::SYS_unlink, libc::SYS_unlinkat];
#[cfg(not(target_arch = "x86_64"))]
pub const UNLINKS: &[i64] = &[libc::SYS_unlinkat];

/// The loader and a single input use the descriptors below this.
const FIRST_OUTPUT_DESCRIPTOR: u64 = 4;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    DiskFull,
    /// The output reads back empty.
    LyingDisk,
    /// Reads find nothing in the descriptors from this one on.
    ReadsEmptyFrom(u64),
    Close,
    Sync,
    /// Syncing a single output's directory fails with this error.
    DirectorySync(i32),
    /// Reads fail from this offset on.
    BadSectorsFrom(u64),
    NoUnnamedFiles,
    NoHardLinks,
    /// As for a user without privileges before Linux 6.10.
    NoLinksByDescriptor,
    NoExclusiveRename,
    NoThreads,
    /// Fails any of these calls with this error.
    FailWith(&'static [i64], i32),
    /// Kills the program, as SIGKILL would, at the first of these calls.
    KillAt(&'static [i64]),
    /// The same, but only where the call asks for memory with all of these `PROT_` rights.
    #[cfg(all(feature = "compiled", target_arch = "x86_64"))]
    KillAtRights(&'static [i64], i32),
    /// Stops the program before each of these calls, and gives its tracer the number.
    Report(&'static [i64], u32),
}

fn filter(
    calls: &[i64],
    condition: Option<(u8, SeccompCmpOp, u64)>,
    action: SeccompAction,
) -> BpfProgram {
    let rule = |(argument, operator, value)| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value);
        SeccompRule::new(vec![condition.unwrap()]).unwrap()
    };
    let rules = calls.iter().map(|&call| (call, condition.clone().map(rule).into_iter().collect()));
    let arch = std::env::consts::ARCH.try_into().unwrap();
    SeccompFilter::new(rules.collect(), SeccompAction::Allow, action, arch)
        .unwrap()
        .try_into()
        .unwrap()
}

impl Fault {
    fn filters(self) -> Vec<BpfProgram> {
        let fail = |calls, condition, errno: i32| {
            filter(calls, condition, SeccompAction::Errno(errno as u32))
        };
        let on_output = || Some((0, Ge, FIRST_OUTPUT_DESCRIPTOR));
        let unnamed = libc::O_TMPFILE as u64;
        let has_unnamed_flag = |argument| Some((argument, MaskedEq(unnamed), unnamed));
        match self {
            Self::DiskFull => vec![fail(&[libc::SYS_write], on_output(), ENOSPC)],
            Self::LyingDisk => vec![fail(&[libc::SYS_pread64], on_output(), 0)],
            Self::ReadsEmptyFrom(first) => {
                vec![fail(&[libc::SYS_pread64], Some((0, Ge, first)), 0)]
            }
            Self::Close => vec![fail(&[libc::SYS_close], on_output(), EIO)],
            Self::Sync => vec![fail(&[libc::SYS_fsync, libc::SYS_syncfs], None, EIO)],
            Self::DirectorySync(errno) => {
                vec![fail(&[libc::SYS_fsync], Some((0, Ge, FIRST_OUTPUT_DESCRIPTOR + 1)), errno)]
            }
            Self::BadSectorsFrom(offset) => {
                vec![fail(&[libc::SYS_pread64], Some((3, Ge, offset)), EIO)]
            }
            Self::NoUnnamedFiles => vec![
                fail(&[libc::SYS_openat], has_unnamed_flag(2), EOPNOTSUPP),
                #[cfg(target_arch = "x86_64")]
                fail(&[libc::SYS_open], has_unnamed_flag(1), EOPNOTSUPP),
            ],
            Self::NoHardLinks => vec![fail(&[libc::SYS_linkat], None, EPERM)],
            Self::NoLinksByDescriptor => {
                vec![fail(
                    &[libc::SYS_linkat],
                    Some((4, Ge, libc::AT_EMPTY_PATH as u64)),
                    libc::ENOENT,
                )]
            }
            Self::NoExclusiveRename => {
                vec![fail(&[libc::SYS_renameat2], Some((4, Ge, 1)), libc::EINVAL)]
            }
            Self::NoThreads => vec![fail(&[libc::SYS_clone, libc::SYS_clone3], None, EAGAIN)],
            Self::Report(calls, number) => vec![filter(calls, None, SeccompAction::Trace(number))],
            Self::FailWith(calls, errno) => vec![fail(calls, None, errno)],
            Self::KillAt(calls) => vec![filter(calls, None, SeccompAction::KillProcess)],
            #[cfg(all(feature = "compiled", target_arch = "x86_64"))]
            Self::KillAtRights(calls, rights) => {
                let has_rights = (2, MaskedEq(rights as u64), rights as u64);
                vec![filter(calls, Some(has_rights), SeccompAction::KillProcess)]
            }
        }
    }
}

/// False, after saying so, if faults cannot be injected here.
pub fn available() -> bool {
    if is_emulated() {
        skip("an emulator makes system calls of its own, which a filter would break");
    }
    !is_emulated()
}

impl Sandbox {
    /// The program, with `faults` in force.
    pub fn faulty(&self, faults: &[Fault], args: &str) -> Command {
        let filters: Vec<_> = faults.iter().flat_map(|fault| fault.filters()).collect();
        let mut command = self.command(args);
        let apply = move || filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter));
        // SAFETY: applying a filter only makes system calls, which is safe between fork and exec.
        unsafe { command.pre_exec(move || apply().map_err(|_| io::ErrorKind::Unsupported.into())) };
        command
    }
}
