//! One `Secrets` for many files.

use std::fmt::Debug;
use std::io::{self, Read};
use std::time::Duration;

use rayon::prelude::*;
use twinefish::text::MAX_LEN;
use twinefish::{
    Cost, Decryptor, Encrypted, Encryptor, Error, FileKey, Identity, Key, Mode, NewFile, Opener,
    Options, Passphrase, Recipient, Result, SecretError, Secrets, Slot, SlotKind, encrypt,
};

use crate::support::{HEADER, SECRETS, encrypted, options, padded, pattern, source, unlocked};

fn cheap_options() -> Options {
    let mut options = options(Mode::Ctr, 2);
    options.cost = Cost::new(1024, 1, 4).unwrap();
    options
}

#[test]
fn a_file_has_1_to_256_secrets() {
    let (mut secrets, options) = (Secrets::default(), options(Mode::Ctr, 1));
    for count in 0..=257 {
        let mut file = Vec::new();
        match encrypt(&secrets, &options, io::empty(), &mut file) {
            Ok(()) => assert_eq!(twinefish::inspect(&file[..]).unwrap().slots.len(), count),
            Err(error) => assert!(matches!(
                (error, count, file.len()),
                (Error::InvalidArgument(_), 0 | 257, 0)
            )),
        }
        assert_eq!(secrets.slot_count(), count);
        secrets.add_key(&Key::generate().unwrap());
    }
    assert_eq!(format!("{secrets:?}"), "Secrets { .. }");
}

#[test]
fn a_key_given_twice_makes_one_slot() {
    let key = Key::generate().unwrap();
    let mut secrets = Secrets::from(key.clone());
    secrets.add_key(&key);
    assert_eq!(secrets.slot_count(), 1);
}

#[test]
fn a_slot_of_an_unknown_kind_is_kept_when_access_is_granted() {
    struct Future;
    impl Recipient for Future {
        fn make_slot(&self, _: &FileKey, _: &Options) -> Result<Slot> {
            Slot::new(99, b"opaque".into())
        }
    }
    let (mut secrets, options) = (SECRETS.clone(), options(Mode::Cbc, 2));
    secrets.add_recipient(Future);
    let (mut file, mut granted) = (Vec::new(), Vec::new());
    encrypt(&secrets, &options, &pattern(300_000)[..], &mut file).unwrap();
    let newcomer = Secrets::from(Key::generate().unwrap());
    unlocked(source(&file, None), &options)
        .unwrap()
        .grant(&newcomer, &options, &mut granted)
        .unwrap();

    let copy = Encrypted::new(source(&granted, None)).unwrap().unlock(&newcomer, &options).unwrap();
    let slots = copy.header().slots();
    assert_eq!(
        (slots.len(), slots[1].kind(), slots[1].body()),
        (3, SlotKind::Unknown(99), &b"opaque"[..])
    );
    assert!(file.ends_with(&granted[copy.header().as_bytes().len()..]));
    copy.verify().unwrap();
    for (id, len) in [(128, 0), (99, 65_536), (2, 63)] {
        assert!(matches!(Slot::new(id, vec![0; len]), Err(Error::InvalidArgument(_))));
    }
}

#[test]
fn each_passphrase_has_its_own_salt() {
    let (mut secrets, options) =
        (Secrets::from(Passphrase::new("first").unwrap()), cheap_options());
    let mut file = Vec::new();
    encrypt(&secrets, &options, io::empty(), &mut file).unwrap();
    twinefish::verify(&secrets, &options, &file[..]).unwrap();

    secrets.set_passphrase(Passphrase::new("second").unwrap());
    assert!(matches!(
        twinefish::decrypt(&secrets, &options, &file[..], io::sink()),
        Err(Error::WrongSecret)
    ));
    for other_secrets in [secrets, Passphrase::new("first").unwrap().into()] {
        let mut other = Vec::new();
        encrypt(&other_secrets, &options, io::empty(), &mut other).unwrap();
        assert_ne!(file[30..46], other[30..46], "each passphrase of each run has its own salt");
    }
}

#[test]
fn no_two_files_are_alike() {
    let [first, second] = [(); 2].map(|()| encrypted(&[0; 32], &options(Mode::Ctr, 1)));
    assert_ne!(first[HEADER..][..32], second[HEADER..][..32]);
}

#[test]
fn the_jobs_of_a_callers_rayon_pool_can_share_a_passphrase() {
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (secrets, options) = (Secrets::from(Passphrase::new("x").unwrap()), cheap_options());
        let encrypt = |_| encrypt(&secrets, &options, io::empty(), io::sink());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        done.send(pool.install(|| (0..16).into_par_iter().try_for_each(encrypt)))
    });
    outcome.recv_timeout(Duration::from_secs(120)).expect("a deadlock").unwrap();
}

#[test]
fn debug_output_has_no_key_and_no_plaintext() {
    let options = options(Mode::Ctr, 1);
    let file = encrypted(&[0xAB; 64], &options);
    let open = || Encrypted::new(source(&file, None)).unwrap();
    let file_key = SECRETS.unlock(open().header(), &options).unwrap();
    let mut encryptor = Encryptor::new(&SECRETS, &options, io::sink()).unwrap();
    let mut decryptor = Decryptor::new(&SECRETS, &options, &file[..]).unwrap();
    let mut salvager = open().salvager(file_key.clone(), &options).unwrap();
    io::copy(&mut decryptor.by_ref().take(9), &mut encryptor).unwrap();
    salvager.read_exact(&mut [0]).unwrap();
    let values: [(&str, &dyn Debug); 8] = [
        ("FileKey", &file_key),
        ("Source", &source(&file, None)),
        ("Encrypted", &open()),
        ("Unlocked", &open().unlock(&SECRETS, &options).unwrap()),
        ("NewFile", &NewFile::new(&SECRETS, &options).unwrap()),
        ("Encryptor", &encryptor),
        ("Decryptor", &decryptor),
        ("Salvager", &salvager),
    ];
    let secrets = [&file_key.as_bytes()[..8], &[7; 8], &[0xAB; 8]];
    let spellings = secrets.map(|it| [hex::encode(it), format!("{it:?}").replace(['[', ']'], "")]);
    for (name, value) in values {
        let shown = format!("{value:?}");
        assert!(shown.starts_with(name), "{shown}");
        assert!(!spellings.as_flattened().iter().any(|secret| shown.contains(secret)), "{shown}");
    }
}

#[test]
fn an_identity_that_names_a_slot_which_it_was_not_given_holds_none() {
    struct PastTheEnd(FileKey);
    impl Identity for PastTheEnd {
        fn open_slots(&self, slots: &[Slot], _: &Options) -> Result<Option<(usize, FileKey)>> {
            // It opens the first of two, and then a second of the one that is left.
            Ok(Some((2 - slots.len(), self.0.clone())))
        }
    }
    let (mut secrets, options, mut file) = (SECRETS.clone(), options(Mode::Ctr, 1), Vec::new());
    secrets.add_key(&Key::generate().unwrap());
    encrypt(&secrets, &options, io::empty(), &mut file).unwrap();
    let (file, mut given) = (unlocked(source(&file, None), &options).unwrap(), Secrets::default());
    given.add_identity(PastTheEnd(file.file_key().clone()));
    let openers = file.holders(&given).unwrap().into_iter().map(|holder| holder.opener);
    assert_eq!(Vec::from_iter(openers), [Some(Opener::Identity(0)), None]);
}

#[test]
fn a_key_file_may_have_64_kib() {
    let file = |len| padded(&"2a".repeat(32), len);
    assert!(Key::parse(file(MAX_LEN)).is_ok());
    for len in [MAX_LEN + 1, 2 * MAX_LEN] {
        assert_eq!(Key::parse(file(len)).unwrap_err(), SecretError::TooLong);
    }
}
