//! Uses every public item of release 0.1, under any cargo features.
//!
//! A program written against that release must keep working, so this file is never changed. Later
//! releases get files of their own.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use twinefish::{
    Cipher, Cost, Damage, Error, Foreign, Kernel, Key, Mode, Options, Passphrase, Result,
    SecretError, Secrets, SlotKind, Summary, Twine, Twofish, decrypt, encrypt, inspect,
};

fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn comparable<T: Clone + Eq>() {}
fn value<T: Copy + Eq>() {}
fn choice<T: Copy + Eq + Hash + Default>() {}
fn error<T: StdError + Display>() {}

/// Fails to compile if a trait is lost.
const _: &[fn()] = &[
    shared::<(Error, Secrets, Twofish, Twine)>,
    plain::<(Cipher, Cost, Damage, Foreign, Kernel, Key, Mode, Options)>,
    plain::<(Passphrase, SecretError, SlotKind, Summary)>,
    comparable::<(Damage, Summary)>,
    value::<(Foreign, Kernel, SecretError, SlotKind)>,
    choice::<(Cipher, Cost, Mode)>,
    error::<Error>,
    error::<Damage>,
    error::<SecretError>,
];

/// Its caller knows no more of the reader and the writer than the release asked for.
fn round_trip(
    secrets: &Secrets,
    options: &Options,
    input: impl Read + Send,
    output: impl Write + Send,
) -> Result<Summary> {
    let mut file = Vec::new();
    encrypt(secrets, options, input, &mut file)?;
    decrypt(secrets, options, &file[..], output)?;
    inspect(&file[..])
}

#[test]
fn files() -> Result<(), Box<dyn StdError>> {
    let mut options = Options::default();
    assert_eq!((options.cipher, options.mode), (Cipher::Twofish256, Mode::Ctr));
    assert_eq!((options.cost, options.kernel), (Cost::default(), Kernel::default()));
    assert_eq!((options.armor, options.kdf_limit), (false, true));
    options.cipher = Cipher::Twine128;
    options.mode = Mode::Cbc;
    options.cost = Cost::new(64, 1, 2)?;
    options.armor = true;
    options.kdf_limit = false;
    options.kernel = Kernel::PORTABLE;
    options.threads = NonZeroUsize::MIN;

    let mut secrets = Secrets::default();
    secrets.add_key(&Key::generate()?);
    secrets.set_passphrase(Passphrase::new("words")?);
    let mut plaintext = Vec::new();
    let summary = round_trip(&secrets, &options.clone(), &b"hello"[..], &mut plaintext)?;
    assert_eq!(plaintext, b"hello");

    let Summary {
        version, cipher, mode, armored, slots, header_len, chunks, plaintext_len, ..
    } = summary;
    assert_eq!((version, cipher, mode, armored), (1u8, Cipher::Twine128, Mode::Cbc, true));
    assert_eq!(slots, Vec::from([SlotKind::Passphrase(options.cost), SlotKind::Key]));
    assert_eq!([header_len, chunks, plaintext_len], [217u64, 1, 7]);
    assert_ne!(SlotKind::Unknown(9u8), SlotKind::Key);

    for secrets in [Secrets::from(Key::generate()?), Secrets::from(Passphrase::new("words")?)] {
        assert_eq!(round_trip(&secrets, &options, io::empty(), io::sink())?.slots.len(), 1);
    }
    Ok(())
}

#[test]
fn names_and_costs() {
    const CIPHERS: &[Cipher] = Cipher::ALL;
    const MODES: &[Mode] = Mode::ALL;
    const CONSTANT: (&str, usize, &str) =
        (Cipher::Twine80.name(), Cipher::Twine80.key_len(), Mode::Cbc.name());
    assert_eq!(CONSTANT, ("twine-80", 10, "cbc"));
    for (cipher, id, name) in [
        (Cipher::Twofish128, 1, "twofish-128"),
        (Cipher::Twofish192, 2, "twofish-192"),
        (Cipher::Twofish256, 3, "twofish-256"),
        (Cipher::Twine80, 4, "twine-80"),
        (Cipher::Twine128, 5, "twine-128"),
    ] {
        assert!(CIPHERS.contains(&cipher) && cipher as u8 == id && cipher.to_string() == name);
    }
    for (mode, id, name) in [(Mode::Ctr, 1, "ctr"), (Mode::Cbc, 2, "cbc")] {
        assert!(MODES.contains(&mode) && mode as u8 == id && mode.to_string() == name);
    }

    const fn parts(cost: Cost) -> [u32; 3] {
        [cost.memory_kib(), cost.passes(), cost.lanes()]
    }
    assert_eq!(parts(Cost::new(64u32, 2u32, 3u32).unwrap()), [64, 2, 3]);
    assert!(matches!(Cost::new(64, 0, 1), Err(Error::InvalidArgument(_))));
}

#[test]
fn secrets() {
    let parsed: Result<Key, SecretError> = Key::parse("2a".repeat(32));
    let bytes: [u8; 32] = *parsed.unwrap().as_bytes();
    assert_eq!(Key::from_bytes(&bytes).as_bytes(), &[42; 32]);

    fn equal<T: Eq>(a: &T, b: &T) -> bool {
        a == b
    }
    let passphrase: Passphrase = Passphrase::new(b"spaced \n").unwrap();
    assert!(passphrase.has_outer_space());
    assert!(equal(&passphrase, &Passphrase::new(String::from("spaced ")).unwrap()));

    for (bytes, cause) in [
        (&b""[..], SecretError::Empty),
        (b"a\nb", SecretError::SeveralLines),
        (b"a\0", SecretError::Nul),
        (b"\xE9", SecretError::InvalidUtf8),
        (b"\xFF\xFEa", SecretError::InvalidUtf16),
        (&[b'a'; 70_000], SecretError::TooLong),
        (b"a", SecretError::NotAKey),
    ] {
        assert_eq!(Key::parse(bytes).unwrap_err(), cause);
    }
}

#[test]
fn block_ciphers() -> Result<()> {
    let kernels: Vec<Kernel> = Kernel::available().collect();
    assert!(kernels.contains(&Kernel::PORTABLE) && kernels.contains(&Kernel::default()));
    for kernel in kernels {
        let name: &'static str = kernel.name();
        assert_eq!(Kernel::named(name), Some(kernel));
        for twofish in [Twofish::new(&[0; 16])?, Twofish::with_kernel(&[0; 16], kernel)?] {
            let mut blocks = [[0u8; 16]];
            twofish.encrypt_blocks(&mut blocks);
            assert_eq!(u128::from_be_bytes(blocks[0]), 0x9F589F5CF6122C32B6BFEC2F2AE8C35A);
            twofish.decrypt_blocks(&mut blocks);
            assert_eq!(blocks, [[0; 16]]);
        }
        for twine in [Twine::new(&[0; 10])?, Twine::with_kernel(&[0; 10], kernel)?] {
            let mut blocks = vec![[0u8; 8]];
            twine.encrypt_blocks(&mut blocks);
            assert_eq!(u64::from_be_bytes(blocks[0]), 0x7393C133CDE3F8DB);
            twine.decrypt_blocks(&mut blocks);
            assert_eq!(blocks, [[0; 8]]);
        }
    }
    assert!(matches!(Twofish::new(&[0; 5]), Err(Error::KeyLength { given: 5, .. })));
    assert!(matches!(Twine::new(&[0; 5]), Err(Error::KeyLength { given: 5, .. })));
    Ok(())
}

#[test]
fn errors() {
    let bytes: Range<u64> = 1..2;
    let damages = [
        Damage::Header("x"),
        Damage::AlteredHeader,
        Damage::Chunk { index: 0u64, bytes, is_last: true },
        Damage::CutShort("x"),
        Damage::Armor { line: 1u64, cause: "x" },
        Damage::Raw("x"),
    ];
    let foreign = [
        Foreign::Empty,
        Foreign::Age,
        Foreign::OpenPgp,
        Foreign::OpenSsl,
        Foreign::Scrypt,
        Foreign::Mcrypt,
        Foreign::Mangled,
        Foreign::BareBase64,
        Foreign::Unknown,
    ];
    let errors = [
        Error::Read(io::Error::other("x")),
        Error::Write(io::Error::other("x")),
        Error::System(io::Error::other("x")),
        Error::OutOfMemory { bytes: 1u64 },
        Error::KeyLength { given: 1usize, allowed: "x" },
        Error::InvalidArgument("x"),
        Error::WrongSecret,
        Error::Damaged(Damage::AlteredHeader),
        Error::SecondArmor,
        Error::Unsupported { what: "x", id: 1u8 },
        Error::TooCostly("x"),
        Error::from(getrandom::Error::UNSUPPORTED),
    ];
    let others = damages.map(Error::from).into_iter().chain(foreign.map(Error::NotTwinefish));
    assert!(errors.into_iter().chain(others).all(|error| !error.to_string().is_empty()));
}
