//! The one place that starts other programs. None gets our secrets, or outlives us.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::ending::{Cleanup, honour_signals};
use super::{FileId, Stat, close_on_exec, inherited, signals};
use crate::sync::{lock, side_thread};

/// How long it has to tidy up after being asked to end, before it is killed.
const GRACE: Duration = Duration::from_secs(1);
/// A wait that blocked would hold the lock, and keep a signal from ending the child.
const POLL: Duration = Duration::from_millis(5);

/// Where this run's secrets came from. They are the process's, as its environment is.
static SECRET_VARIABLES: Mutex<Vec<OsString>> = Mutex::new(Vec::new());
static SECRET_FILES: Mutex<Vec<FileId>> = Mutex::new(Vec::new());

/// From now on no child inherits this variable.
pub fn withhold_variable(name: &OsStr) {
    lock(&SECRET_VARIABLES).push(name.into());
}

/// From now on no child inherits a descriptor of this file or pipe.
pub fn withhold_file(id: FileId) {
    lock(&SECRET_FILES).push(id);
}

fn is_withheld(file: &Stat) -> bool {
    lock(&SECRET_FILES).contains(&file.id)
}

/// Our stdin, for a child to share, unless a secret came from it.
pub fn shared_stdin() -> Stdio {
    let stdin = inherited(0).and_then(|stdin| Stat::of_file(&stdin));
    if stdin.is_ok_and(|stdin| is_withheld(&stdin)) { Stdio::null() } else { Stdio::inherit() }
}

/// It is ended when this is dropped, or the program dies of a signal.
pub struct DependentChild {
    child: Arc<Mutex<Child>>,
    _ending: Cleanup,
}

impl DependentChild {
    /// The calling thread must outlive the result: Linux kills the child when that thread ends,
    /// which covers SIGKILL too.
    pub fn spawn(command: &mut Command, stdin: Stdio) -> io::Result<Self> {
        for name in lock(&SECRET_VARIABLES).iter() {
            command.env_remove(name);
        }
        close_on_exec(is_withheld);
        signals::kill_with_this_thread(command.stdin(stdin));
        let (child, _ending) = Cleanup::after(|| {
            let child = Arc::new(Mutex::new(command.spawn()?));
            Ok((Arc::clone(&child), move || end(&mut lock(&child))))
        })?;
        Ok(Self { child, _ending })
    }

    /// Runs `command` to its end on an `input` that fits in a pipe, and returns what it wrote to
    /// those of its outputs that are piped.
    pub fn output(command: &mut Command, input: &[u8]) -> io::Result<Output> {
        let child = Self::spawn(command, Stdio::piped())?;
        // If it ends without reading this, its status says why.
        let _ = child.take_stdin().map(|mut stdin| stdin.write_all(input));
        // Either pipe could fill up while the other is waited for.
        let stderr = lock(&child.child).stderr.take();
        let reader = stderr.map(|pipe| side_thread()?.spawn(|| read_all(pipe))).transpose()?;
        let stdout = child.take_stdout().map(read_all).transpose()?.unwrap_or_default();
        let stderr = reader.and_then(|reader| reader.join().ok()).transpose()?.unwrap_or_default();
        Ok(Output { status: child.wait()?, stdout, stderr })
    }

    pub fn take_stdin(&self) -> Option<ChildStdin> {
        lock(&self.child).stdin.take()
    }

    pub fn take_stdout(&self) -> Option<ChildStdout> {
        lock(&self.child).stdout.take()
    }

    pub fn wait(&self) -> io::Result<ExitStatus> {
        self.wait_or_end(|| false)
    }

    /// For one that has no more to do: it is ended if it lingers.
    pub fn wait_briefly(&self) -> io::Result<ExitStatus> {
        let since = Instant::now();
        self.wait_or_end(|| since.elapsed() > GRACE)
    }

    /// Waits for it to end by itself, or ends it once `should_end` says so.
    pub fn wait_or_end(&self, should_end: impl Fn() -> bool) -> io::Result<ExitStatus> {
        let since = Instant::now();
        loop {
            if should_end() {
                end(&mut lock(&self.child));
            }
            let status = lock(&self.child).try_wait()?;
            if let Some(status) = status {
                // Ctrl-C reaches us both, and is no failure of the child's.
                honour_signals();
                return Ok(status);
            }
            // Most have all but ended, and a plugin is waited for once a file.
            thread::sleep(since.elapsed().min(POLL));
        }
    }
}

fn read_all(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes).map(|_| bytes)
}

fn end(child: &mut Child) {
    let is_running = |child: &mut Child| matches!(child.try_wait(), Ok(None));
    if !is_running(child) {
        return;
    }
    signals::ask_to_end(child);
    let asked = Instant::now();
    while is_running(child) && asked.elapsed() < GRACE {
        thread::sleep(POLL);
    }
    if child.kill().is_ok() {
        let _ = child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    /// Returns once the shell has run `setup`.
    fn sleeper(setup: &str) -> DependentChild {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; echo; exec sleep 600")]).stdout(Stdio::piped());
        let child = DependentChild::spawn(&mut shell, Stdio::null()).unwrap();
        child.take_stdout().unwrap().read_exact(&mut [0]).unwrap();
        child
    }

    #[test]
    fn it_is_asked_to_end_and_killed_if_it_will_not() {
        for (setup, signal) in [(":", libc::SIGTERM), ("trap '' TERM", libc::SIGKILL)] {
            assert_eq!(sleeper(setup).wait_or_end(|| true).unwrap().signal(), Some(signal));
        }
    }

    #[test]
    fn both_outputs_are_read_however_long_they_are() {
        let mut shell = Command::new("sh");
        shell.args(["-c", "head -c 200000 /dev/zero >&2; cat"]);
        shell.stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = DependentChild::output(&mut shell, b"hello").unwrap();
        assert_eq!((&output.stdout[..], output.stderr.len()), (&b"hello"[..], 200_000));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn it_ends_with_its_parent_even_if_nothing_cleans_up() {
        let child = thread::spawn(|| sleeper(":")).join().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGKILL));
    }
}
