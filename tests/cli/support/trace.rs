//! Stopping the program at chosen moments, with ptrace.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use assert_cmd::assert::Assert;
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;

use super::{Outcome, finish};

/// The program's main thread, which is stopped whenever the test runs.
pub struct Traced {
    child: Child,
    pub pid: Pid,
}

impl Traced {
    /// Starts it, and stops it before its first instruction.
    pub fn start(mut command: Command) -> Self {
        // SAFETY: one system call, which is safe between fork and exec.
        unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
        let child = command.spawn().unwrap();
        let pid = Pid::from_raw(child.id().cast_signed());
        assert!(matches!(waitpid(pid, None), Ok(WaitStatus::Stopped(..))));
        let events = Options::PTRACE_O_TRACEEXIT | Options::PTRACE_O_TRACESECCOMP;
        ptrace::setoptions(pid, events).unwrap();
        Self { child, pid }
    }

    /// Runs it to the next call that a `Fault::Report` names, and returns that report's number.
    /// `None` if it is about to exit.
    pub fn next_report(&self) -> Option<usize> {
        ptrace::cont(self.pid, None).unwrap();
        match waitpid(self.pid, None).unwrap() {
            // A child has ended, which the program learns by waiting for it.
            WaitStatus::Stopped(_, Signal::SIGCHLD) => self.next_report(),
            WaitStatus::PtraceEvent(.., libc::PTRACE_EVENT_EXIT) => None,
            WaitStatus::PtraceEvent(..) => Some(ptrace::getevent(self.pid).unwrap() as usize),
            other => panic!("{other:?}"),
        }
    }

    /// Runs it past all further reports.
    pub fn run_to_end(self) -> Assert {
        while self.next_report().is_some() {}
        self.detach()
    }

    /// Lets it run by itself to its end.
    pub fn detach(self) -> Assert {
        ptrace::detach(self.pid, None).unwrap();
        finish(self.child)
    }

    /// Lets it exit, and checks that it succeeded in silence.
    pub fn finish(self) {
        self.detach().ok();
    }
}
