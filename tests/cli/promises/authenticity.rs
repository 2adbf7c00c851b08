//! No command shows, or writes anew, what has been altered or what the trusted signer did not sign.

use twinefish::public_keys::PrivateKey;
use twinefish::{Encrypted, Options, Secrets, Source};

use super::{DIFF_DRIVER, HELPERS, INSPECT, PLAINTEXT, READERS, SYNC_CHECK, UNPACKERS, clone_with};
use crate::git::Repository;
use crate::support::{Outcome, file_keys};

const SIGN: &str = "--sign ../keys/ssh-ed25519";
const TRUSTING: &str = "OPEN='-i ../keys/age-x25519 --signer ../keys/ssh-ed25519.pub'";

/// The command that writes a file, and the commands that read it.
const WRITERS_AND_READERS: [(&str, &[&str]); 2] = [("encrypt", &READERS), ("pack", &UNPACKERS)];

/// Checks that each of `commands` takes `good.twf`, and for each of the `bad` files gives its
/// status, shows no plaintext and changes no file.
fn check(clone: &Repository, variables: &str, commands: &[&str], bad: &[(&str, i32)]) {
    let run = |script: &str| clone.run(&format!("{HELPERS}\nDROP=; {variables}\n{script}"));
    let files =
        || Vec::from_iter(clone.0.snapshot().into_iter().filter(|(_, hash)| hash.is_some()));
    for &command in commands {
        run(&format!("place good.twf; {command}"))
            .append_context("run", command.to_owned())
            .success();
        for (name, status) in bad {
            run(&format!("place {name}")).ok();
            let (before, context) = (files(), format!("{name}: {command}"));
            let refusal = run(command).append_context("run", context.clone()).code(*status);
            let shown = String::from_utf8_lossy(&refusal.get_output().stdout);
            assert!(!shown.contains(PLAINTEXT) && files() == before, "{context}");
        }
    }
}

/// The diff driver must not fail, as that would end a whole `git log`.
fn check_diff_driver(clone: &Repository, variables: &str, bad: &[(&str, i32)]) {
    let shown = clone.run(&format!("{HELPERS}\n{variables}\nplace good.twf; {DIFF_DRIVER}")).text();
    assert!(shown.contains(PLAINTEXT), "{shown}");
    let bad = Vec::from_iter(bad.iter().map(|&(name, _)| (name, 0)));
    check(clone, variables, &[DIFF_DRIVER], &bad);
}

/// What a recipient can make of a signed file of one chunk: other plaintext, under a right tag.
fn forged_by_a_recipient(clone: &Repository) -> Vec<u8> {
    const TAG_AND_SIGNATURE_LEN: usize = 32 + 64;
    let (mut file, mut secrets) = (clone.0.read("clone/good.twf"), Secrets::default());
    secrets
        .add_identity(PrivateKey::parse_all(&clone.0.read("keys/age-x25519")).unwrap().remove(0));
    let header = Encrypted::new(Source::At(&file, 0)).unwrap().header().clone();
    let file_key = secrets.unlock(&header, &Options::default()).unwrap();
    let [.., (_, mac_key), _] = file_keys(&file, file_key.as_bytes());
    let chunk = &mut file[header.as_bytes().len()..];
    let (ciphertext, trailer) = chunk.split_at_mut(chunk.len() - TAG_AND_SIGNATURE_LEN);
    assert_eq!(blake3::keyed_hash(&mac_key, ciphertext), trailer[..32]);
    ciphertext[0] ^= 1;
    trailer[..32].copy_from_slice(blake3::keyed_hash(&mac_key, ciphertext).as_bytes());
    file
}

#[test]
fn no_command_takes_an_altered_or_shortened_file() {
    let variables = "OPEN='-i ../keys/age-x25519' CHANGE=";
    let bad = [("altered", 4), ("shortened", 4)];
    for (writer, readers) in WRITERS_AND_READERS {
        let make = format!("twinefish {writer} $TO_BOTH -o good.twf text; cp good.twf altered");
        let Some(clone) = clone_with(&format!("{make}; head -c -1 good.twf >shortened")) else {
            return;
        };
        // The last byte before the tag.
        clone.0.flip("clone/altered", clone.0.read("clone/altered").len() - 33);
        check(&clone, variables, readers, &bad);
        if writer == "encrypt" {
            check_diff_driver(&clone, variables, &bad);
        }
    }
}

#[test]
fn with_signer_no_command_takes_what_the_signer_did_not_sign() {
    let variables = format!("{TRUSTING} CHANGE='{SIGN}'");
    let bad = [("unsigned", 6), ("by-another", 6), ("forged", 4)];
    for (writer, readers) in WRITERS_AND_READERS {
        let make = format!(
            "make() {{ twinefish {writer} $TO_BOTH \"$@\" text; }}
            make {SIGN} -o good.twf; make -o unsigned; make --sign ../keys/ssh-ecdsa -o by-another"
        );
        let Some(clone) = clone_with(&make) else { return };
        clone.0.write("clone/forged", forged_by_a_recipient(&clone));
        check(&clone, &variables, readers, &bad);
        // `inspect` reads only the header, so it cannot notice a forged chunk.
        check(&clone, &variables, &[INSPECT], &bad[..2]);
        if writer == "encrypt" {
            check_diff_driver(&clone, &variables, &bad);
            clone.run("cat ../keys/ssh-ed25519.pub >>team/.twinefish-recipients").ok();
            check(&clone, &variables, &[SYNC_CHECK], &bad);
        }
    }
}

#[test]
fn setup_hands_signer_on_to_both_drivers() {
    let make = format!(
        "{TRUSTING}; twinefish git setup $OPEN {SIGN} 2>~/log
        twinefish encrypt $TO_BOTH {SIGN} -o good.twf text; cp good.twf x.twf; commit
        git checkout -qb other; twinefish encrypt $TO_BOTH -f -o x.twf text; commit
        git checkout -q main; twinefish encrypt $TO_BOTH {SIGN} -f -o x.twf text; commit"
    );
    let Some(clone) = clone_with(&make) else { return };
    let shown = |branch| clone.run(&format!("git show --textconv {branch}:x.twf")).text();
    assert!(shown("main").contains(PLAINTEXT) && !shown("other").contains(PLAINTEXT));
    let ours = clone.0.read("clone/x.twf");
    clone.run("git merge other").failure();
    assert_eq!(clone.0.read("clone/x.twf"), ours);
}
