//! One `Secrets` for many files.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use twinefish::{Cost, Error, Key, Mode, Options, Passphrase, Secrets, encrypt};

use crate::support::{HEADER, encrypted, options};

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
        assert_eq!(secrets.key_count(), count);
        secrets.add_key(&Key::generate().unwrap());
    }
    assert_eq!(format!("{secrets:?}"), "Secrets { .. }");
}

#[test]
fn argon2id_runs_once_for_each_passphrase_salt_and_cost() {
    let options = cheap_options();
    let (mut secrets, runs) =
        (Secrets::from(Passphrase::new("first").unwrap()), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&runs);
    secrets.set_kdf_hook(Arc::new(move |_| Ok(Box::new(counter.fetch_add(1, Ordering::Relaxed)))));
    secrets.prepare(&options).unwrap();
    assert!(runs.load(Ordering::Relaxed) == 1 && secrets.passphrase().is_some());
    let mut file = Vec::new();
    for _ in 0..3 {
        file.clear();
        encrypt(&secrets, &options, io::empty(), &mut file).unwrap();
        twinefish::decrypt(&secrets, &options, &file[..], io::sink()).unwrap();
    }
    assert_eq!(runs.load(Ordering::Relaxed), 1);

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
