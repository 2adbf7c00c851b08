//! The implementations that can be measured, each checked before it is timed.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use twinefish_ciphers::twine::Paper;
use twinefish_ciphers::twofish::keying::{
    Full, Interleaved, LargeTables, Minimal, OnTheFly, Partial, Setup, Stepwise, Zero,
};
use twinefish_ciphers::{BlockCipher, Family, Kernel, Twine, Twofish, twine, twofish};

use super::huge::HugeTable;
use super::timing::TimedTask;
use crate::sys;

const CACHE_LINE_LEN: usize = 64;

/// Keys are overlapping runs of this noise. There are so many that no cache remembers one.
static KEYS: LazyLock<Vec<u8>> = LazyLock::new(|| noise("keys", KEY_COUNT + 32));
const KEY_COUNT: usize = 1 << 20;

/// Bytes that look random, and depend only on `seed`.
pub fn noise(seed: &str, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    blake3::Hasher::new().update(seed.as_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

/// The implementation called `name`, on no kernel above `highest`, or why it cannot run.
pub fn build(name: &str, family: Family, highest: Kernel) -> Result<Box<dyn BlockCipher>, String> {
    static LARGE: LazyLock<Box<LargeTables>> = LazyLock::new(Box::default);
    let x86 = if cfg!(target_arch = "x86_64") { highest } else { Kernel::PORTABLE };
    Ok(match name {
        "on-the-fly" => Box::<OnTheFly>::default(),
        "zero" => Box::<Zero>::default(),
        "minimal" => Box::<Minimal>::default(),
        "partial" => Box::<Partial>::default(),
        "full" => Box::<Full>::default(),
        "compiled" => compiled(Stepwise)?,
        "partial-large" => Box::new(Partial::with_setup(&**LARGE)),
        "full-large" => Box::new(Full::with_setup(&**LARGE)),
        "compiled-large" => compiled(&**LARGE)?,
        "full-huge" => {
            let table = (HugeTable::LEN as u64 <= spare_memory()).then(HugeTable::new).flatten();
            Box::new(Full::with_setup(table.ok_or("it needs 256 MiB of memory")?))
        }
        "full-interleaved" => Box::<Interleaved>::default(),
        "ssse3-single" => Box::new(Paper::<1>::unkeyed(x86).ok_or("it needs SSSE3")?),
        "ssse3-double" => Box::new(Paper::<2>::unkeyed(x86).ok_or("it needs SSSE3")?),
        _ => {
            let kernel = kernels(highest).find(|kernel| kernel.name() == name);
            let kernel =
                kernel.ok_or_else(|| format!("the highest kernel is {}", highest.name()))?;
            match family {
                Family::Twofish => Box::new(Twofish::unkeyed(kernel)),
                Family::Twine => Box::new(Twine::unkeyed(kernel)),
            }
        }
    })
}

/// This CPU's kernels, up to `highest`.
pub fn kernels(highest: Kernel) -> impl Iterator<Item = Kernel> {
    Kernel::available().take_while(move |kernel| kernel.name() != highest.name()).chain([highest])
}

#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
fn compiled(setup: impl Setup + 'static) -> Result<Box<dyn BlockCipher>, String> {
    Ok(Box::new(super::compiled::Compiled::new(setup).map_err(|error| error.to_string())?))
}

#[cfg(not(all(feature = "compiled", target_arch = "x86_64")))]
fn compiled(_: impl Setup) -> Result<Box<dyn BlockCipher>, String> {
    Err("it needs an x86-64 CPU and the cargo feature `compiled`".into())
}

/// Room for a message and a second one, shared by the tasks that encrypt it.
pub struct MessageBuffers(RefCell<Vec<u8>>);

impl MessageBuffers {
    pub fn new(max_len: usize) -> Self {
        Self(RefCell::new(noise("message", 2 * (max_len + CACHE_LINE_LEN))))
    }
}

/// The work that a task times: on a message in place, or from a second one into it.
pub type CipherWork = fn(&dyn BlockCipher, &mut [u8], &[u8]);
pub const ENCRYPT: CipherWork = |cipher, blocks, _| cipher.encrypt(blocks);
pub const DECRYPT: CipherWork = |cipher, blocks, _| cipher.decrypt(blocks);

/// One implementation at one key length, shared by the tasks that time it.
pub struct Method {
    pub name: &'static str,
    pub key_len: usize,
    family: Family,
    cipher: RefCell<Box<dyn BlockCipher>>,
    last_key: Cell<usize>,
}

impl Method {
    pub fn checked(
        name: &'static str,
        cipher: Box<dyn BlockCipher>,
        family: Family,
        key_len: usize,
    ) -> Result<Self> {
        let method = Self { name, key_len, family, cipher: cipher.into(), last_key: 0.into() };
        method.check().map(|()| method)
    }

    /// Compares it with the reference in both directions, and leaves it with a key.
    pub fn check(&self) -> Result<()> {
        let mut reference: Box<dyn BlockCipher> = match self.family {
            Family::Twofish => Box::<twofish::Reference>::default(),
            Family::Twine => Box::<twine::Reference>::default(),
        };
        let (key, cipher) = (noise(self.name, self.key_len), &mut **self.cipher.borrow_mut());
        let plaintext = noise("check", cipher.batch_len() + 3 * cipher.block_len());
        let (mut expected, mut actual) = (plaintext.clone(), plaintext.clone());
        reference.set_key(&key)?;
        reference.encrypt(&mut expected);
        cipher.set_key(&key)?;
        cipher.encrypt(&mut actual);
        let encrypts = actual == expected;
        cipher.decrypt(&mut actual);
        ensure!(encrypts && actual == plaintext, "{} disagrees with the reference", self.name);
        Ok(())
    }

    /// The bytes that one key occupies.
    pub fn state_len(&self) -> usize {
        self.cipher.borrow().state_len()
    }

    /// Transforms `len` bytes of `message` under the key that it has.
    pub fn task<'a>(
        &'a self,
        transform: CipherWork,
        message: &'a MessageBuffers,
        len: usize,
    ) -> TimedTask<'a> {
        self.any_task(false, transform, message, len)
    }

    /// Sets a new key first.
    pub fn keyed_task<'a>(
        &'a self,
        work: CipherWork,
        message: &'a MessageBuffers,
        len: usize,
    ) -> TimedTask<'a> {
        self.any_task(true, work, message, len)
    }

    /// Only sets a new key.
    pub fn key_task<'a>(&'a self, message: &'a MessageBuffers) -> TimedTask<'a> {
        self.any_task(true, |_, _, _| {}, message, 0)
    }

    fn any_task<'a>(
        &'a self,
        sets_key: bool,
        transform: CipherWork,
        message: &'a MessageBuffers,
        len: usize,
    ) -> TimedTask<'a> {
        let keys = &KEYS[..];
        Box::new(move |repeats| {
            let (cipher, mut message) = (&mut **self.cipher.borrow_mut(), message.0.borrow_mut());
            let start = message.as_ptr().addr().wrapping_neg() % CACHE_LINE_LEN;
            let (message, source) =
                message[start..].split_at_mut(len.next_multiple_of(CACHE_LINE_LEN));
            let (message, source) = (&mut message[..len], &source[..len]);
            for _ in 0..repeats {
                if sets_key {
                    self.last_key.update(|key| (key + 1) % KEY_COUNT);
                    black_box(&mut *cipher)
                        .set_key(&keys[self.last_key.get()..][..self.key_len])?;
                }
                transform(cipher, black_box(message), source);
            }
            Ok(())
        })
    }
}

/// The bytes that a measurement can fill without being killed for it.
pub fn spare_memory() -> u64 {
    const REST_OF_THE_PROGRAM: u64 = 16 << 20;
    sys::memory_limit().map_or(u64::MAX, |limit| limit.saturating_sub(REST_OF_THE_PROGRAM))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_method_is_never_timed() {
        let twine = || Box::new(Twine::unkeyed(Kernel::PORTABLE));
        let check = |family| Method::checked("suspect", twine(), family, 16).map(drop);
        assert!(check(Family::Twine).is_ok());
        assert!(check(Family::Twofish).unwrap_err().to_string().contains("suspect disagrees"));
    }
}
