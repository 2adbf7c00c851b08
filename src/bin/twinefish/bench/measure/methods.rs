//! The implementations that can be measured, each checked before it is timed.

use std::cell::RefCell;
use std::hint::black_box;
use std::sync::LazyLock;

use super::Meter;
use super::timing::Task;
use crate::bench::records::Unavailable;
use anyhow::{Result, ensure};
use twinefish_ciphers::twofish::keying::{
    Full, LargeTables, Minimal, OnTheFly, Partial, Setup, Stepwise, Zero,
};
use twinefish_ciphers::{BlockCipher, Family, twine, twofish};
use twinefish_ciphers::{Kernel, Twine, Twofish};

/// One implementation, shared by the tasks that time it.
pub struct Method {
    /// Its name in the tables.
    pub name: &'static str,
    cipher: RefCell<Box<dyn BlockCipher>>,
}

/// A message on a cache line of its own, shared by the tasks that encrypt it.
pub struct Message(RefCell<Vec<u8>>);

/// Bytes that look random, and depend only on `seed`.
pub fn noise(seed: &str, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    blake3::Hasher::new().update(seed.as_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

impl Message {
    const ALIGNMENT: usize = 64;

    /// With room for two messages of `len` bytes.
    pub fn new(len: usize) -> Self {
        Self(RefCell::new(noise("message", 2 * (len + Self::ALIGNMENT))))
    }
}

/// The work that a task times: on a message in place, or from a second one into it.
pub type Transform = fn(&dyn BlockCipher, &mut [u8], &[u8]);

impl Method {
    /// Checks `cipher` against the reference in both directions, and leaves it with a key.
    pub fn checked(
        name: &'static str,
        mut cipher: Box<dyn BlockCipher>,
        family: Family,
        key_len: usize,
    ) -> Result<Self> {
        let mut reference: Box<dyn BlockCipher> = match family {
            Family::Twofish => Box::<twofish::Reference>::default(),
            Family::Twine => Box::<twine::Reference>::default(),
        };
        // A whole batch of the widest kernel, and a tail.
        let (key, plaintext) = (noise(name, key_len), noise("check", 67 * family.block_len()));
        let (mut expected, mut actual) = (plaintext.clone(), plaintext.clone());
        reference.set_key(&key)?;
        reference.encrypt(&mut expected);
        cipher.set_key(&key)?;
        cipher.encrypt(&mut actual);
        cipher.decrypt(&mut expected[..]);
        reference.decrypt(&mut actual);
        ensure!(
            actual == plaintext && expected == plaintext,
            "{name} disagrees with the reference"
        );
        Ok(Self { name, cipher: RefCell::new(cipher) })
    }

    /// The bytes that one key occupies.
    pub fn state_len(&self) -> usize {
        self.cipher.borrow().state_len()
    }

    /// Sets a new key of `key_len` bytes, if given, then transforms `len` bytes of `message`.
    pub fn task<'a>(
        &'a self,
        key_len: Option<usize>,
        transform: Transform,
        message: &'a Message,
        len: usize,
    ) -> Task<'a> {
        const KEYS: usize = 64;
        let keys = noise("keys", KEYS + key_len.unwrap_or(0));
        let mut turn = 0;
        Box::new(move |repeats| {
            let (cipher, mut message) = (&mut **self.cipher.borrow_mut(), message.0.borrow_mut());
            let start = message.as_ptr().addr().wrapping_neg() % Message::ALIGNMENT;
            let (message, source) =
                message[start..].split_at_mut(len.next_multiple_of(Message::ALIGNMENT));
            let (message, source) = (&mut message[..len], &source[..len]);
            for _ in 0..repeats {
                if let Some(key_len) = key_len {
                    turn = (turn + 1) % KEYS;
                    black_box(&mut *cipher).set_key(&keys[turn..][..key_len])?;
                }
                transform(cipher, black_box(message), source);
            }
            Ok(())
        })
    }

    /// Only encrypts the blocks of `len` bytes.
    pub fn encrypt_task<'a>(&'a self, message: &'a Message, len: usize) -> Task<'a> {
        self.task(None, |cipher, blocks, _| cipher.encrypt(blocks), message, len)
    }

    /// Only decrypts them.
    pub fn decrypt_task<'a>(&'a self, message: &'a Message, len: usize) -> Task<'a> {
        self.task(None, |cipher, blocks, _| cipher.decrypt(blocks), message, len)
    }

    /// Only sets a new key.
    pub fn key_task<'a>(&'a self, key_len: usize, message: &'a Message) -> Task<'a> {
        self.task(Some(key_len), |_, _, _| {}, message, 0)
    }
}

type Candidate = Result<Box<dyn BlockCipher>, String>;

fn boxed(cipher: impl BlockCipher + 'static) -> Box<dyn BlockCipher> {
    Box::new(cipher)
}

fn on(family: Family, kernel: Kernel) -> Box<dyn BlockCipher> {
    match family {
        Family::Twofish => boxed(Twofish::unkeyed(kernel)),
        Family::Twine => boxed(Twine::unkeyed(kernel)),
    }
}

fn keying_options() -> Vec<(&'static str, Candidate)> {
    static LARGE: LazyLock<Box<LargeTables>> = LazyLock::new(Box::default);
    vec![
        ("on-the-fly", Ok(boxed(OnTheFly::default()))),
        ("zero", Ok(boxed(Zero::default()))),
        ("minimal", Ok(boxed(Minimal::default()))),
        ("partial", Ok(boxed(Partial::default()))),
        ("full", Ok(boxed(Full::default()))),
        ("compiled", compiled(Stepwise)),
        ("partial-large", Ok(boxed(Partial::with_setup(&**LARGE)))),
        ("full-large", Ok(boxed(Full::with_setup(&**LARGE)))),
        ("compiled-large", compiled(&**LARGE)),
    ]
}

#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
fn compiled(setup: impl Setup + 'static) -> Candidate {
    super::compiled::Compiled::new(setup).map(boxed).map_err(|error| error.to_string())
}

#[cfg(not(all(feature = "compiled", target_arch = "x86_64")))]
fn compiled(_: impl Setup) -> Candidate {
    Err("it needs an x86-64 CPU and the cargo feature `compiled`".into())
}

impl Meter<'_> {
    /// Every method of `family` that can run here. The others are noted in the report.
    pub(super) fn methods(&mut self, family: Family, key_len: usize) -> Result<Vec<Method>> {
        let highest = self.kernel();
        let mut candidates = match family {
            Family::Twofish => keying_options(),
            Family::Twine => {
                let needs_shuffle = || "it needs SSSE3".to_owned();
                let x86 = if cfg!(target_arch = "x86_64") { highest } else { Kernel::PORTABLE };
                vec![
                    ("portable", Ok(on(Family::Twine, Kernel::PORTABLE))),
                    (
                        "ssse3-single",
                        twine::Paper::<1>::unkeyed(x86).map(boxed).ok_or_else(needs_shuffle),
                    ),
                    (
                        "ssse3-double",
                        twine::Paper::<2>::unkeyed(x86).map(boxed).ok_or_else(needs_shuffle),
                    ),
                ]
            }
        };
        let vector_kernels =
            Kernel::available().take_while(|&kernel| kernel != highest).chain([highest]).skip(1);
        candidates.extend(vector_kernels.map(|kernel| (kernel.name(), Ok(on(family, kernel)))));

        let mut methods = Vec::new();
        for (name, candidate) in candidates {
            match candidate {
                Ok(cipher) => methods.push(Method::checked(name, cipher, family, key_len)?),
                Err(_) if self.report.unavailable.iter().any(|known| known.method == name) => {}
                Err(reason) => {
                    self.report.unavailable.push(Unavailable { method: name.into(), reason })
                }
            }
        }
        Ok(methods)
    }

    pub(super) fn methods_by_key_len(
        &mut self,
        family: Family,
        key_lens: &[usize],
    ) -> Result<Vec<(Method, usize)>> {
        let mut cases = Vec::new();
        for &key_len in key_lens {
            cases
                .extend(self.methods(family, key_len)?.into_iter().map(|method| (method, key_len)));
        }
        Ok(cases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_method_is_never_timed() {
        let check = |family| {
            Method::checked("suspect", on(Family::Twine, Kernel::PORTABLE), family, 16).map(|_| ())
        };
        assert!(check(Family::Twine).is_ok());
        assert!(check(Family::Twofish).unwrap_err().to_string().contains("suspect disagrees"));
    }
}
