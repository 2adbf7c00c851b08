//! Lists of public keys, and private keys as ssh-keygen, PuTTYgen, OpenSSL and age wrote them.

use base64::prelude::{BASE64_STANDARD, Engine};
use twinefish::public_keys::{KeyList, MAX_LIST_LEN, PrivateKey, PublicKey, WrappedKey};
use twinefish::text::MAX_LEN;
use twinefish::{Error, Key, Options};

use crate::public_keys::{as_people_save, public, text};
use crate::support::{padded, test_data};

const PASSPHRASE: &[u8] = b"open sesame";

/// The same keys as those of `tests/data/keys`, in other formats.
fn file(name: &str) -> Vec<u8> {
    std::fs::read(test_data("private-keys").join(name)).unwrap()
}

fn owner_of(name: &str) -> PublicKey {
    public(match name.split('.').next() {
        Some("rsa") => "ssh-rsa",
        Some("ed25519") => "ssh-ed25519",
        _ => "age-x25519",
    })
}

fn public_key_in(content: &[u8]) -> PublicKey {
    PrivateKey::parse_all(content).unwrap()[0].public_key().unwrap()
}

fn wrapped(content: &[u8]) -> WrappedKey {
    WrappedKey::parse(content).unwrap().unwrap()
}

fn line(name: &str) -> String {
    text(&format!("{name}.pub")).trim().into()
}

#[test]
fn pem_pkcs8_and_puttygens_export_are_read_however_they_were_saved() {
    for name in ["rsa.pem", "rsa.pkcs8", "ed25519.pkcs8", "ed25519.putty"] {
        for saved in as_people_save(str::from_utf8(&file(name)).unwrap()) {
            assert!(WrappedKey::parse(&saved).unwrap().is_none());
            assert_eq!(public_key_in(&saved), owner_of(name), "{name}");
        }
    }
}

#[test]
fn a_wrapped_key_opens_with_its_passphrase_and_calls_only_another_wrong() {
    let names = test_data("private-keys").read_dir().unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> =
        names.filter(|name| name.contains(".locked-") && !name.ends_with("twinefish")).collect();
    assert_eq!(names.len(), 9);
    for name in names {
        let (key, options) = (wrapped(&file(&name)), Options::default());
        assert_eq!(format!("{key:?}"), "WrappedKey { .. }");
        let shows_its_key = key.public_key().is_some();
        assert_eq!(key.signer_key().is_some(), shows_its_key, "{name}");
        let as_it_is = PrivateKey::parse_all(&file(&name)).map_err(|error| error.to_string());
        assert!(shows_its_key || as_it_is.unwrap_err().starts_with("it is encrypted"), "{name}");
        assert_eq!(public_key_in(&key.open(PASSPHRASE, &options).unwrap()), owner_of(&name));
        for wrong in [&b"open sesame "[..], b""] {
            assert!(matches!(key.open(wrong, &options), Err(Error::WrongSecret)), "{name}");
        }
    }
}

/// The OpenSSH key of that name, with its bytes changed.
fn altered(name: &str, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let text = String::from_utf8(file(name)).unwrap();
    let lines: Vec<_> = text.lines().collect();
    let [begin, body @ .., end] = &lines[..] else { panic!("{name}") };
    let mut bytes = BASE64_STANDARD.decode(body.concat()).unwrap();
    change(&mut bytes);
    format!("{begin}\n{}\n{end}\n", BASE64_STANDARD.encode(bytes)).into()
}

#[test]
fn a_damaged_key_is_not_taken_for_a_wrong_passphrase() {
    let ssh =
        altered("ed25519.locked-putty", |bytes| *bytes.iter_mut().nth_back(120).unwrap() ^= 1);
    let mut age = file("x25519.locked-age");
    *age.last_mut().unwrap() ^= 1;
    for damaged in [ssh, age] {
        let error = wrapped(&damaged).open(PASSPHRASE, &Options::default()).unwrap_err();
        assert!(
            matches!(&error, Error::Key(_)) && error.to_string().contains("damaged"),
            "{error}"
        );
    }
}

#[test]
fn an_rsa_key_whose_numbers_do_not_belong_together_is_refused_when_it_is_read() {
    // The last prime ends a little before the comment and the padding.
    let damaged = altered("../keys/ssh-rsa", |bytes| *bytes.iter_mut().nth_back(60).unwrap() ^= 1);
    assert!(PrivateKey::parse_all(&damaged).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_hostile_cost_is_refused_before_any_work() {
    let bcrypt = |rounds: u32| {
        altered("ed25519.locked-aes256-cbc", |bytes| {
            let options = bytes.windows(6).position(|part| part == b"bcrypt").unwrap() + 6;
            bytes[options + 24..][..4].copy_from_slice(&rounds.to_be_bytes());
        })
    };
    wrapped(&bcrypt(4096)).check_limit().unwrap();
    let age = file("x25519.locked-age");
    let at = age.windows(3).position(|part| part == b" 4\n").unwrap();
    let scrypt = |log_work: &[u8]| [&age[..=at], log_work, &age[at + 2..]].concat();
    let short_body = [&age[..at + 3], &age[at + 7..]].concat();
    for malformed in [scrypt(b"04"), scrypt(b"+4"), short_body] {
        assert!(WrappedKey::parse(&malformed).is_err_and(|e| e.to_string().contains("damaged")));
    }
    let mut options = Options::default();
    for hostile in [bcrypt(4097), scrypt(b"22")] {
        assert!(matches!(wrapped(&hostile).open(PASSPHRASE, &options), Err(Error::TooCostly(_))));
    }
    options.kdf_memory_available = Some(1 << 20);
    let result = wrapped(&scrypt(b"21")).open(PASSPHRASE, &options);
    assert!(matches!(result, Err(Error::OutOfMemory { bytes }) if bytes == 2 << 30));
}

#[test]
fn a_kind_that_is_not_read_is_named_with_its_remedy() {
    for (name, kind, remedy) in [
        ("ed25519.ppk", "PuTTY", "puttygen FILE"),
        ("rsa.sshcom", "ssh.com", "puttygen FILE"),
        ("rsa.encrypted-pkcs8", "encrypted PKCS#8", "openssl pkey"),
        ("ecdsa.pem", "ECDSA", "ssh-keygen -p"),
        ("ecdsa.pkcs8", "ECDSA", "ssh-keygen -p"),
    ] {
        let error = PrivateKey::parse_all(&file(name)).unwrap_err().to_string();
        assert!(error.contains(kind) && error.contains(remedy), "{error}");
    }
}

#[test]
fn a_comment_may_be_in_any_encoding() {
    let with_comment =
        |text: String| [b"# ren\xE9\n", text.trim().as_bytes(), b" #\xE9\n"].concat();
    let list = with_comment(line("ssh-ed25519"));
    assert_eq!(KeyList::of_recipients(&list).unwrap().keys, [public("ssh-ed25519")]);
    assert_eq!(KeyList::of_signers(&list).unwrap().keys.len(), 1);
    assert_eq!(public_key_in(&with_comment(text("age-x25519"))), public("age-x25519"));
    assert_eq!(Key::parse(with_comment("2a".repeat(32))).unwrap().as_bytes(), &[42; 32]);
}

#[test]
fn keys_that_commas_join_all_count() {
    let names = ["age-x25519", "plugin", "age-pq", "ssh-ed25519"];
    for separator in [",", ", "] {
        let list = KeyList::of_recipients(names.map(line).join(separator).as_bytes()).unwrap();
        assert_eq!(list.keys, names.map(public));
    }
    let left_over = format!("{},", line("age-x25519"));
    assert_eq!(KeyList::of_recipients(left_over.as_bytes()).unwrap().keys, [public("age-x25519")]);
}

#[test]
fn any_other_second_key_refuses_its_line() {
    let [age, plugin, ssh] = ["age-x25519", "plugin", "ssh-ed25519"].map(line);
    let bare_ssh = ssh.rsplit_once(' ').unwrap().0;
    for both in [
        format!("{age} {plugin}"),
        format!("{plugin} {age}"),
        format!("{plugin} {ssh}"),
        format!("{age} # in place of {ssh}"),
        format!("{age} # retired: none, {ssh}"),
        format!("{age} #, {ssh}"),
        format!("{ssh},{age}"),
        format!("{ssh}{ssh}"),
        format!("{bare_ssh}{age}"),
    ] {
        let error = KeyList::of_recipients(format!("\n{both}").as_bytes()).unwrap_err();
        assert!(
            error.to_string().starts_with("line 2: the line has more than one key"),
            "{both}: {error}"
        );
    }
}

#[test]
fn a_revoked_key_is_left_out_wherever_else_the_list_has_it() {
    let [old, new] = ["ssh-ed25519", "ssh-rsa"].map(line);
    let list = format!("{old}\n@revoked * {old}\n{new}\nann {old}\n");
    let recipients = KeyList::of_recipients(list.as_bytes()).unwrap();
    assert_eq!(recipients.keys, [public("ssh-rsa")]);
    assert_eq!((recipients.revoked, recipients.left_out), (vec![public("ssh-ed25519")], vec![]));
    assert_eq!(KeyList::of_signers(list.as_bytes()).unwrap().keys, [new.parse().unwrap()]);
    assert!(format!("@revoked * {old}").parse::<PublicKey>().is_err());
    assert!(KeyList::of_signers(format!("@revokd * {old}").as_bytes()).is_err());
}

#[test]
fn a_public_key_of_low_order_is_refused() {
    let zero = "age1qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq5cu47z";
    let neutral = [&b"\0\0\0\x0Bssh-ed25519\0\0\0\x20\x01"[..], &[0; 31]].concat();
    for key in [zero.into(), format!("ssh-ed25519 {}", BASE64_STANDARD.encode(neutral))] {
        assert!(key.parse::<PublicKey>().unwrap_err().to_string().contains("mistyped"));
    }
}

#[test]
fn a_comment_that_only_starts_like_a_key_is_a_comment() {
    let list = KeyList::of_recipients(format!("{} page1", line("age-x25519")).as_bytes()).unwrap();
    assert_eq!(list.keys[0].comment(), "page1");
}

#[test]
fn a_second_private_key_beside_an_ssh_key_is_not_passed_over() {
    let [ssh, other, age] = ["ssh-ed25519", "ssh-rsa", "age-x25519"].map(text);
    for both in [[&ssh, &other], [&ssh, &age], [&age, &ssh]] {
        let error = PrivateKey::parse_all(both.map(String::as_str).concat().as_bytes());
        assert!(error.unwrap_err().to_string().contains("more than one private key"));
    }
}

#[test]
fn a_private_key_may_have_64_kib_and_a_list_2_mib() {
    for extra in [0, 1, 1000] {
        let key = |name| padded(&text(name), MAX_LEN + extra);
        assert_eq!(PrivateKey::parse_all(&key("age-x25519")).is_ok(), extra == 0);
        assert_eq!(WrappedKey::parse(&key("ssh-locked")).is_ok(), extra == 0);
        let list = padded(&line("age-x25519"), MAX_LIST_LEN + extra);
        assert_eq!(KeyList::of_recipients(&list).is_ok(), extra == 0);
    }
}
