//! A directory with a key, a passphrase and some data, and commands that run in it.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo::CommandCargoExt;
use tempfile::TempDir;

use super::{Outcome, PASSPHRASE, pattern};

/// Holds `twinefish` for shell scripts, by way of cargo's runner if there is one.
static BIN: LazyLock<PathBuf> = LazyLock::new(|| {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bin");
    let (path, command) = (directory.join("twinefish"), program());
    fs::create_dir_all(&directory).unwrap();
    let _ = fs::remove_file(&path);
    if is_emulated() {
        // Without -p, a shell sets its effective user to its real one.
        fs::write(&path, format!("#!/bin/bash -p\nexec {command:?} \"$@\"\n")).unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
    } else {
        symlink(command.get_program(), path).unwrap();
    }
    directory
});

/// Unlike `cargo_bin_cmd!`, this honours the runner, so that qemu emulates the program too.
fn program() -> Command {
    Command::cargo_bin("twinefish").unwrap()
}

pub fn is_emulated() -> bool {
    !program().get_program().as_encoded_bytes().ends_with(b"twinefish")
}

/// Starts with `key`, `pw` and `data`, which has several chunks.
pub struct Sandbox {
    directory: TempDir,
    /// The user's cache, which no snapshot shows.
    pub cache: TempDir,
}

impl Sandbox {
    pub const DATA_LEN: usize = 300_000;

    pub fn new() -> Self {
        // Made before any process starts: one that held the script open would make it busy.
        LazyLock::force(&BIN);
        let sandbox =
            Self { directory: tempfile::tempdir().unwrap(), cache: tempfile::tempdir().unwrap() };
        sandbox.write("key", hex::encode(pattern(32)));
        sandbox.write("pw", PASSPHRASE);
        sandbox.write("data", Self::data());
        sandbox
    }

    /// With `data.twf` in place of `data`, encrypted with these flags.
    pub fn encrypted(flags: &str) -> Self {
        let sandbox = Self::new();
        sandbox.run(&format!("encrypt -q {flags} data")).ok();
        fs::remove_file(sandbox.path("data")).unwrap();
        sandbox
    }

    pub fn data() -> Vec<u8> {
        pattern(Self::DATA_LEN)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).symlink_metadata().is_ok()
    }

    pub fn stat(&self, name: &str) -> fs::Metadata {
        self.path(name).symlink_metadata().unwrap()
    }

    pub fn mode(&self, name: &str) -> u32 {
        self.stat(name).permissions().mode() & 0o7777
    }

    pub fn flip(&self, name: &str, at: usize) {
        let mut content = self.read(name);
        content[at] ^= 1;
        self.write(name, content);
    }

    /// What `name` decrypts to under `key`.
    pub fn decrypted(&self, name: &str) -> Vec<u8> {
        self.run(&format!("decrypt -k key -c {name}")).ok()
    }

    /// Every name under the directory, with a hash of a regular file's content.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<blake3::Hash>> {
        let entries = walkdir::WalkDir::new(self.directory.path()).into_iter().map(Result::unwrap);
        let hash = |entry: &walkdir::DirEntry| {
            entry.file_type().is_file().then(|| blake3::hash(&self.read(entry.path())))
        };
        entries.map(|entry| (entry.path().into(), hash(&entry))).collect()
    }

    /// Checks that `action` leaves every file as it was, and no other behind.
    #[track_caller]
    pub fn unchanged_by<R>(&self, action: impl FnOnce() -> R) -> R {
        let before = self.snapshot();
        let result = action();
        assert_eq!(self.snapshot(), before);
        result
    }

    /// Checks that `script` fails like this, with nothing on stdout and nothing changed.
    #[track_caller]
    pub fn refuses(&self, script: &str, status: i32, message: &str) {
        assert_eq!(self.unchanged_by(|| self.shell(script)).says(status, message), b"", "{script}");
    }

    /// The program with these arguments, split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = program();
        command.args(args.split_whitespace());
        self.confine(command)
    }

    pub fn script(&self, script: &str) -> Command {
        let mut command = Command::new("bash");
        command.args(["-euo", "pipefail", "-c", script]);
        self.confine(command)
    }

    pub fn run(&self, args: &str) -> Assert {
        self.command(args).assert()
    }

    pub fn shell(&self, script: &str) -> Assert {
        self.script(script).assert()
    }

    /// Starts the program with a pipe for its stdin.
    pub fn start(&self, args: &str) -> Child {
        self.command(args).stdin(Stdio::piped()).spawn().unwrap()
    }

    /// No controlling terminal, default signals, and file permissions that bind root too.
    fn confine(&self, mut command: Command) -> Command {
        const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
        const CAP_DAC_READ_SEARCH: libc::c_ulong = 2;
        let path = format!("{}:{}", BIN.display(), std::env::var("PATH").unwrap());
        command
            .current_dir(self.directory.path())
            .env("XDG_CACHE_HOME", self.cache.path())
            .env("PATH", path)
            .env("NO_COLOR", "1")
            // Nobody's own keys are tried, and no program of theirs is asked.
            .env("HOME", self.path("nobody"))
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("SSH_ASKPASS")
            .env_remove("SSH_ASKPASS_REQUIRE")
            .env_remove("SSH_AUTH_SOCK")
            .env_remove("TWINEFISH_KERNEL")
            .env_remove("TWINEFISH_KEY_FILE")
            .env_remove("TWINEFISH_IDENTITY");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // SAFETY: these are plain system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::umask(0o022);
                // Faults pick descriptors by number, so none may be inherited.
                for descriptor in 3..256 {
                    libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
                }
                for signal in [libc::SIGINT, libc::SIGHUP, libc::SIGQUIT] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                for capability in [CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH] {
                    libc::prctl(libc::PR_CAPBSET_DROP, capability);
                }
                Ok(())
            });
        }
        command
    }
}
