//! Running Argon2id as a program should: visibly, and within its container's memory.

use std::sync::LazyLock;

use twinefish::{Error, Header, Options, Secrets};

use crate::report::progress::{self, Measure};
use crate::sys;

/// Runs Argon2id for writing now, if `secrets` have a passphrase.
pub fn prepare(secrets: &Secrets, options: &Options) -> twinefish::Result<()> {
    let Some(passphrase) = secrets.passphrase() else { return Ok(()) };
    with_argon2id(options, |options| passphrase.prepare(options))
}

/// Calls `work`, which tries `secrets` on `header`: by [`with_argon2id`] if that may be needed.
pub fn trying<T>(
    secrets: &Secrets,
    header: &Header,
    options: &Options,
    work: impl Fn(&Options) -> twinefish::Result<T>,
) -> twinefish::Result<T> {
    let may_derive = secrets.passphrase().is_some() && header.cost().is_some();
    if may_derive { with_argon2id(options, work) } else { work(options) }
}

/// Calls `work`, which may run Argon2id, under a spinner and within the container's memory.
pub fn with_argon2id<T>(
    options: &Options,
    work: impl Fn(&Options) -> twinefish::Result<T>,
) -> twinefish::Result<T> {
    /// What the rest of the program needs.
    const MARGIN: u64 = 8 << 20;
    static AVAILABLE: LazyLock<Option<u64>> =
        LazyLock::new(|| sys::memory_limit().map(|limit| limit.saturating_sub(MARGIN)));

    let _spinner = progress::start("deriving the key from the passphrase", Measure::Unknown);
    let mut options = options.clone();
    options.kdf_memory_available = *AVAILABLE;
    match work(&options) {
        Err(Error::System(_)) if become_a_pool() => work(&options),
        result => result,
    }
}

/// Lets Argon2id run on this thread when no other can be started. That cannot be undone, which is
/// why the library leaves it to its caller.
fn become_a_pool() -> bool {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    pool.map(std::mem::forget).is_ok()
}
