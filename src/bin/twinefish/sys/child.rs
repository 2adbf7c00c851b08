//! Another program that does not outlive this one.

use std::process::{Child, ChildStdout, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::ending::Cleanup;
use super::signals;
use crate::sync::lock;

/// How long it has to tidy up after being asked to end, before it is killed.
const GRACE: Duration = Duration::from_secs(1);
/// A wait that blocked would hold the lock, and keep a signal from ending the child.
const POLL: Duration = Duration::from_millis(5);

/// It is ended when this is dropped, or the program dies of a signal.
pub struct DependentChild {
    child: Arc<Mutex<Child>>,
    _ending: Cleanup,
}

impl DependentChild {
    /// The calling thread must outlive the result: Linux kills the child when that thread ends,
    /// which covers SIGKILL too.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        signals::kill_with_this_thread(command);
        let (child, _ending) = Cleanup::after(|| {
            let child = Arc::new(Mutex::new(command.spawn()?));
            Ok((Arc::clone(&child), move || end(&mut lock(&child))))
        })?;
        Ok(Self { child, _ending })
    }

    pub fn take_stdout(&self) -> Option<ChildStdout> {
        lock(&self.child).stdout.take()
    }

    pub fn wait(&self) -> io::Result<ExitStatus> {
        self.wait_or_end(|| false)
    }

    /// Waits for it to end by itself, or ends it once `should_end` says so.
    pub fn wait_or_end(&self, should_end: impl Fn() -> bool) -> io::Result<ExitStatus> {
        loop {
            if should_end() {
                end(&mut lock(&self.child));
            }
            if let Some(status) = lock(&self.child).try_wait()? {
                return Ok(status);
            }
            thread::sleep(POLL);
        }
    }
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
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use super::*;

    /// Returns once the shell has run `setup`.
    fn sleeper(setup: &str) -> DependentChild {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; echo; exec sleep 600")]).stdout(Stdio::piped());
        let child = DependentChild::spawn(&mut shell).unwrap();
        child.take_stdout().unwrap().read_exact(&mut [0]).unwrap();
        child
    }

    #[test]
    fn it_is_asked_to_end_and_killed_if_it_will_not() {
        for (setup, signal) in [(":", libc::SIGTERM), ("trap '' TERM", libc::SIGKILL)] {
            assert_eq!(sleeper(setup).wait_or_end(|| true).unwrap().signal(), Some(signal));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn it_ends_with_its_parent_even_if_nothing_cleans_up() {
        let child = thread::spawn(|| sleeper(":")).join().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGKILL));
    }
}
