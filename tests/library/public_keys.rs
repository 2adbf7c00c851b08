//! Recipients and signatures, with keys from the real `age-keygen` and `ssh-keygen`.

use std::fs;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use twinefish::public_keys::{KeyList, PrivateKey, Prompter, PublicKey, Signer, SignerKey};
use twinefish::{
    Damage, Decryptor, Encrypted, Error, FileKey, Identity, Key, Mode, Offset, Options, Passphrase,
    Range, Recipient, Result, Secrets, Slot, SlotKind,
};
use zeroize::Zeroizing;

use crate::support::{CHUNK, SECRETS, options, pattern, range_of, source, test_data, unlocked};

pub fn text(name: &str) -> String {
    fs::read_to_string(test_data("keys").join(name)).unwrap()
}

pub fn private(name: &str) -> PrivateKey {
    PrivateKey::parse_all(text(name).as_bytes()).unwrap().remove(0)
}

pub fn public(name: &str) -> PublicKey {
    text(&format!("{name}.pub")).parse().unwrap()
}

fn written(secrets: &Secrets, options: &Options, len: usize) -> Vec<u8> {
    let mut file = Vec::new();
    twinefish::encrypt(secrets, options, &pattern(len)[..], &mut file).unwrap();
    file
}

pub fn signed_by(signer: impl Signer + 'static) -> Secrets {
    let mut secrets = SECRETS.clone();
    secrets.set_signer(signer);
    secrets
}

/// The ways in which editors, shells and clipboards change a file of keys.
pub fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{FEFF}{text}"),
        format!("\n\n  {}\n\n", text.replace('\n', " \t\n\n    ")),
        text.trim_end().into(),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

const RECEIVING: [&str; 4] = ["age-x25519", "age-pq", "ssh-ed25519", "ssh-rsa"];

#[test]
fn each_key_opens_its_own_slot_and_sees_the_others_unless_they_are_hidden() {
    for hide in [false, true] {
        let (mut secrets, options) = (SECRETS.clone(), options(Mode::Ctr, 1));
        for key in RECEIVING.map(public) {
            secrets.add_recipient(if hide { key.hidden() } else { key });
        }
        let file = written(&secrets, &options, 5);
        let opened = unlocked(source(&file, None), &options).unwrap();
        let notes: Vec<_> =
            opened.recipients().iter().flatten().map(|key| format!("{key}\n")).collect();
        let expected = RECEIVING.iter().filter(|_| !hide).map(|name| text(&format!("{name}.pub")));
        assert_eq!(notes, Vec::from_iter(expected));
        for (index, name) in (1..).zip(RECEIVING) {
            let found = private(name).open_slots(opened.header().slots(), &options).unwrap();
            assert_eq!(found, Some((index, opened.file_key().clone())), "{name}");
        }
        let stranger = PrivateKey::generate_x25519();
        assert_eq!(stranger.open_slots(opened.header().slots(), &options).unwrap(), None);
    }
}

#[test]
fn keys_are_read_however_they_were_saved() {
    for name in RECEIVING {
        for saved in as_people_save(&text(name)) {
            assert_eq!(PrivateKey::parse_all(&saved).unwrap()[0].public_key(), Ok(public(name)));
        }
        for saved in as_people_save(&text(&format!("{name}.pub"))) {
            let keys = KeyList::of_recipients(&saved).unwrap().keys;
            assert_eq!(
                Vec::from_iter(keys.iter().map(PublicKey::to_string)),
                [public(name).to_string()]
            );
        }
    }
    let squeezed = text("ssh-ed25519").replace('\n', " ");
    assert!(PrivateKey::parse_all(squeezed.as_bytes()).is_ok());
}

#[test]
fn a_list_skips_what_cannot_receive_and_stops_at_what_is_mistyped() {
    let [ed25519, ecdsa, age] = ["ssh-ed25519.pub", "ssh-ecdsa.pub", "age-x25519.pub"].map(text);
    let list = format!(
        "# team\ncommand=\"echo \\\"a AAAA\\\" b\",no-pty\t{}{ecdsa}cert-authority {ed25519}{} # Zoë\n",
        ed25519.replace(' ', "\t"),
        age.trim()
    );
    let list = KeyList::of_recipients(list.as_bytes()).unwrap();
    assert_eq!(list.keys, [public("ssh-ed25519"), public("age-x25519")]);
    assert_eq!(Vec::from_iter(list.keys.iter().map(PublicKey::comment)), ["ed25519-test", "Zoë"]);
    assert_eq!(Vec::from_iter(list.skipped.iter().map(|error| error.line())), [Some(3), Some(4)]);

    for (line, cause) in [
        (age.replacen("age1", "age1q", 1), "line 2: the age public key is mistyped"),
        (text("age-pq.pub")[..900].into(), "line 2: the age public key is mistyped"),
        (ed25519[..60].into(), "line 2: the SSH public key is mistyped"),
        (ed25519.replace("ssh-ed25519", "ssh-rsa"), "line 2: the SSH public key is mistyped"),
        ("alice".into(), "line 2: it is not a public key"),
        (text("ssh-rsa"), "line 2: it is a private key"),
        (text("age-pq"), "it is a private key"),
        ("x".repeat(3 << 20), "larger than 2 MiB"),
    ] {
        let error = KeyList::of_recipients(format!("{age}{line}").as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let tag = "age1tag1qgqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq9kr4rj";
    assert_eq!(tag.parse::<PublicKey>().unwrap().plugin(), Some("tag"));
}

#[test]
fn a_public_key_is_no_private_key_and_no_passphrase() {
    for name in RECEIVING {
        let key = text(&format!("{name}.pub"));
        let error = PrivateKey::parse_all(key.as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), "line 1: it is a public key, and a private one is needed");
        assert!(Passphrase::new(&key).unwrap().is_public_key());
    }
    for words in ["age1 is my cat", "ssh-agent AAAA battery", "correct horse"] {
        assert!(!Passphrase::new(words).unwrap().is_public_key());
    }
    assert_eq!(format!("{:?}", private("ssh-rsa")), "PrivateKey { .. }");
}

#[test]
fn an_encrypted_key_asks_once_and_only_for_a_slot_of_its_own() {
    struct Answers(AtomicUsize);
    impl Prompter for Answers {
        fn tell(&self, message: &str) {
            assert_eq!(message, "wrong passphrase");
        }
        fn ask(&self, _: &str) -> Result<String> {
            unreachable!("a passphrase is secret")
        }
        fn ask_secret(&self, _: &str) -> Result<Zeroizing<Vec<u8>>> {
            let answer = ["a slip", "open sesame"][self.0.fetch_add(1, Ordering::Relaxed)];
            Ok(Zeroizing::new(answer.into()))
        }
    }
    let (answers, options) = (Arc::new(Answers(AtomicUsize::new(0))), Options::default());
    let key = private("ssh-locked").with_prompter(answers.clone()).unwrap();
    let file_key = FileKey::from_bytes(&[3; 32]);
    for (name, opens, questions) in
        [("ssh-ed25519", false, 0), ("ssh-locked", true, 2), ("ssh-locked", true, 2)]
    {
        let slot = public(name).make_slot(&file_key, &options).unwrap();
        assert_eq!(key.open_slots(&[slot], &options).unwrap().is_some(), opens);
        assert_eq!(answers.0.load(Ordering::Relaxed), questions);
    }
}

#[test]
fn an_ssh_key_is_tried_on_four_slots_that_name_it_and_no_more() {
    let (options, file_key) = (Options::default(), FileKey::from_bytes(&[3; 32]));
    let good = public("ssh-rsa").make_slot(&file_key, &options).unwrap();
    let decoy = Slot::new(3, [&[!good.body()[0]], &good.body()[1..]].concat()).unwrap();
    for (decoys, opens) in [(3, true), (4, false)] {
        let slots = [vec![decoy.clone(); decoys], vec![good.clone()]].concat();
        assert_eq!(private("ssh-rsa").open_slots(&slots, &options).unwrap().is_some(), opens);
    }
}

#[test]
fn every_type_of_ssh_key_signs_and_only_it_is_then_trusted() {
    let signers = ["ssh-ed25519", "ssh-rsa", "ssh-ecdsa"].map(private);
    let mut options = options(Mode::Cbc, 2);
    for (index, signer) in signers.iter().enumerate() {
        let file = written(&signed_by(signer.clone()), &options, 100);
        let summary = twinefish::inspect(&file[..]).unwrap();
        assert_eq!(
            (&summary.slots[..], summary.plaintext_len),
            (&[SlotKind::Key, SlotKind::Signature][..], 103)
        );
        let decryptor = Decryptor::new(&SECRETS, &Options::default(), &file[..]).unwrap();
        assert_eq!(decryptor.signer(), signer.signer_key().as_ref());
        for (trusted_index, trusted) in signers.iter().enumerate() {
            options.trusted_signers = Some(vec![trusted.signer_key().unwrap()]);
            match twinefish::verify(&SECRETS, &options, &file[..]) {
                Err(Error::Untrusted { signer: Some(_) }) => assert_ne!(index, trusted_index),
                result => assert!(result.is_ok() && index == trusted_index),
            }
        }
    }
}

#[test]
fn no_way_of_reading_releases_a_chunk_whose_signature_is_bad() {
    let (options, plaintext) = (options(Mode::Ctr, 2), pattern(3 * CHUNK + 5));
    let mut file = written(&signed_by(private("ssh-ed25519")), &options, plaintext.len());
    // The last byte of chunk 1's signature.
    let at = file.len() - (5 + 96) - (CHUNK + 96) - 1;
    file[at] ^= 1;
    let is_chunk_1 = |error| matches!(error, Error::Damaged(Damage::Chunk { index: 1, .. }));

    assert!(is_chunk_1(twinefish::verify(&SECRETS, &options, &file[..]).unwrap_err()));
    let range = |start: usize| Range { offset: Offset::FromStart(start as u64), len: Some(9) };
    assert!(is_chunk_1(range_of(source(&file, None), range(CHUNK), &options).unwrap_err()));
    assert_eq!(
        range_of(source(&file, None), range(2 * CHUNK), &options).unwrap(),
        plaintext[2 * CHUNK..][..9]
    );
    let mut decryptor = Decryptor::new(&SECRETS, &options, Cursor::new(&file)).unwrap();
    decryptor.seek(SeekFrom::Start(CHUNK as u64)).unwrap();
    assert!(is_chunk_1(decryptor.read(&mut [0]).unwrap_err().into()));
    file.push(b'\n');
    let (_, rescued) = crate::salvage::salvaged(source(&file, None));
    assert!(rescued == [&plaintext[..CHUNK], &[0; CHUNK], &plaintext[2 * CHUNK..]].concat());
}

#[test]
fn a_signer_that_signs_something_else_is_caught_before_anything_is_written() {
    struct Confused;
    impl Signer for Confused {
        fn sign(&self, _: &[u8]) -> Result<String> {
            private("ssh-ed25519").sign(b"another statement")
        }
    }
    let mut file = Vec::new();
    let result =
        twinefish::encrypt(&signed_by(Confused), &Options::default(), &b"x"[..], &mut file);
    assert!(matches!(result, Err(Error::KeyFailed(_))) && file.is_empty());
}

#[test]
fn granting_drops_a_signature_and_cannot_make_one() {
    let (options, signing) = (options(Mode::Ctr, 2), signed_by(private("ssh-ed25519")));
    let (file, mut granted) = (written(&signing, &options, CHUNK + 1), Vec::new());
    let open = || unlocked(source(&file, None), &options).unwrap();
    assert!(matches!(
        open().grant(&signing, &options, &mut granted),
        Err(Error::InvalidArgument(_))
    ));
    let newcomer = Secrets::from(Key::generate().unwrap());
    open().grant(&newcomer, &options, &mut granted).unwrap();
    let copy = Encrypted::new(source(&granted, None)).unwrap().unlock(&newcomer, &options).unwrap();
    assert!(copy.signer().is_none() && copy.verify().is_ok());
}

#[test]
fn a_signer_with_a_restriction_that_is_not_honoured_is_skipped() {
    let key = text("ssh-ecdsa.pub");
    for (before, is_trusted) in [
        ("", true),
        ("a@example.org,b@example.org", true),
        ("* namespaces=\"git,twinefish\"", true),
        ("no-pty", true),
        ("* namespaces=\"*,!twinefish\"", false),
        ("* namespaces=\"git\"", false),
        ("* namespaces=\"tw?ne*,!git\"", true),
        ("* namespaces=\"*,!*fish\"", false),
        ("* namespaces=\"twine\"", false),
        ("restrict namespaces=\"twinefish\"", true),
        ("ann no-such-option", false),
        ("@cert-authority *", false),
        ("* valid-before=\"20200101\"", false),
        ("*@example.org cert-authority", false),
        ("from=\"10.0.0.1\"", false),
        ("from=\"*\"", false),
    ] {
        let list = KeyList::of_signers(format!("{before} {key}").as_bytes()).unwrap();
        assert_eq!(
            (list.keys.len() == 1, list.skipped.is_empty()),
            (is_trusted, is_trusted),
            "{before}"
        );
    }
}

#[test]
fn a_released_file_whose_note_has_two_keys_still_names_its_recipient() {
    let file = fs::read(test_data("second-release/two-keys-in-a-note.twf")).unwrap();
    let (mut secrets, options) = (Secrets::default(), Options::default());
    secrets.add_identity(private("ssh-ed25519"));
    let file = Encrypted::new(source(&file, None)).unwrap().unlock(&secrets, &options).unwrap();
    assert_eq!(file.recipients(), [Some(public("ssh-ed25519"))]);
    assert!(file.recipients()[0].as_ref().unwrap().to_string().parse::<PublicKey>().is_err());
}

#[test]
fn renewing_keeps_everyone_and_the_format_or_writes_nothing() {
    let mut all = signed_by(private("ssh-ed25519"));
    all.add_recipient(public("age-pq"));
    all.add_recipient(public("ssh-rsa").hidden());
    let mut options = options(Mode::Cbc, 2);
    options.armor = true;
    let file = written(&all, &options, CHUNK + 1);
    let renew = |given: &Secrets| {
        let mut renewed = Vec::new();
        let result =
            unlocked(source(&file, None), &Options::default()).unwrap().renew(given, &mut renewed);
        assert_eq!(result.is_ok(), !renewed.is_empty());
        result.map(|_| renewed)
    };
    let mut given = SECRETS.clone();
    assert!(matches!(renew(&given), Err(Error::CannotCarry { slot: 2, .. })));
    given.add_identity(private("ssh-rsa"));
    assert!(matches!(renew(&given), Err(Error::CannotCarry { slot: 3, .. })));
    given.set_signer(private("ssh-ed25519"));
    given.add_key(&Key::from_bytes(&[9; 32]));
    given.set_passphrase(Passphrase::new("which the file does not have").unwrap());
    given.add_recipient(public("age-x25519"));
    let renewed = renew(&given).unwrap();

    assert_eq!(twinefish::inspect(&renewed[..]).unwrap(), twinefish::inspect(&file[..]).unwrap());
    let [old, new] = [&file, &renewed].map(|file| unlocked(source(file, None), &options).unwrap());
    assert!(old.file_key() != new.file_key() && old.recipients() == new.recipients());
    for name in ["age-pq", "ssh-rsa"] {
        let (mut secrets, mut plaintext) = (Secrets::default(), Vec::new());
        secrets.add_identity(private(name));
        twinefish::decrypt(&secrets, &options, &renewed[..], &mut plaintext).unwrap();
        assert!(plaintext == pattern(CHUNK + 1));
    }
}

#[test]
fn a_header_cannot_make_an_identity_work_for_each_of_its_slots() {
    struct Counted(Key, Arc<AtomicUsize>);
    impl Identity for Counted {
        fn open_slots(
            &self,
            slots: &[Slot],
            options: &Options,
        ) -> Result<Option<(usize, FileKey)>> {
            self.1.fetch_add(1, Ordering::Relaxed);
            self.0.open_slots(slots, options)
        }
    }
    let (key, calls) = (Key::from_bytes(&[1; 32]), Arc::default());
    let (mut many, mut mine, options) = (SECRETS.clone(), Secrets::default(), Options::default());
    (0..100).for_each(|_| many.add_recipient(key.clone()));
    mine.add_identity(Counted(key, Arc::clone(&calls)));
    let file = written(&many, &options, 0);
    let holders = unlocked(source(&file, None), &options).unwrap().holders(&mine).unwrap();
    assert_eq!(holders.iter().filter(|holder| holder.opener.is_some()).count(), 4);
    assert_eq!(calls.load(Ordering::Relaxed), 4);
}

/// Never knows the passphrase, and counts how often it is told so.
#[derive(Default)]
struct Slips(AtomicUsize);

impl Prompter for Slips {
    fn tell(&self, _: &str) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
    fn ask(&self, _: &str) -> Result<String> {
        unreachable!("a passphrase is secret")
    }
    fn ask_secret(&self, _: &str) -> Result<Zeroizing<Vec<u8>>> {
        Ok(Zeroizing::default())
    }
}

#[test]
fn an_encrypted_key_gives_three_tries_and_fails_without_a_prompter() {
    let error = |key: PrivateKey| key.sign(b"statement").unwrap_err().to_string();
    assert!(error(private("ssh-locked")).contains("no prompter is set"));
    let slips = Arc::new(Slips::default());
    let key = private("ssh-locked").with_prompter(slips.clone()).unwrap();
    assert!(error(key).contains("wrong passphrase"));
    assert_eq!(slips.0.load(Ordering::Relaxed), 2, "the last slip is told by the error");
}

#[test]
fn a_prompter_runs_a_plugin_over_pipes_by_default() {
    let (prompter, mut heard) = (Slips::default(), String::new());
    let status =
        prompter.run_plugin(Command::new("head").arg("-n1"), &mut |to_plugin, from_plugin| {
            to_plugin.write_all(b"hello\n").unwrap();
            from_plugin.read_to_string(&mut heard).unwrap();
        });
    assert!(status.unwrap().success() && heard == "hello\n");
}

#[test]
fn a_slot_with_a_note_costs_no_private_key_operation() {
    let (mut secrets, options) = (SECRETS.clone(), Options::default());
    secrets.add_recipient(public("age-pq"));
    secrets.add_recipient(public("ssh-rsa").hidden());
    let file = written(&secrets, &options, 0);
    ["age-pq", "ssh-rsa"].into_iter().for_each(|name| secrets.add_identity(private(name)));
    let holders = unlocked(source(&file, None), &options).unwrap().holders(&secrets).unwrap();
    let found = holders.iter().map(|holder| (holder.note.is_some(), holder.opener.is_some()));
    assert_eq!(Vec::from_iter(found), [(false, true), (true, false), (false, true)]);
}

#[test]
fn only_one_kind_of_key_is_post_quantum() {
    for name in RECEIVING {
        assert_eq!(private(name).is_post_quantum().unwrap(), name == "age-pq");
        assert_eq!(public(name).is_post_quantum().unwrap(), name == "age-pq");
    }
}

#[test]
fn a_signers_key_is_printed_as_it_is_read_and_other_kinds_are_named() {
    let line = text("ssh-ecdsa.pub");
    let key: SignerKey = line.parse().unwrap();
    assert_eq!(key.to_string(), line.rsplit_once(' ').unwrap().0);
    for (line, cause) in [
        (text("age-x25519.pub"), "an age key cannot sign"),
        ("ssh-dss AAAAB3NzaC1kc3M=".into(), "ssh-dss keys are not supported"),
    ] {
        let error = line.parse::<SignerKey>().unwrap_err();
        assert!(error.is_only_unusable() && error.to_string() == cause, "{error}");
    }
}
