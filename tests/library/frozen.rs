//! The files in `tests/data`, through the public API: each failure has its own error.

use std::fs;

use twinefish::{
    Encrypted, Error, Foreign, Key, Offset, Options, Passphrase, Range, Secrets, Source,
};

use crate::support::{pattern, test_data};

#[test]
fn each_bad_file_is_refused_for_its_own_cause_and_the_good_ones_open() {
    let mut secrets = Secrets::from(Passphrase::new("correct horse café").unwrap());
    secrets.add_key(&Key::parse(pattern(32)).unwrap());
    for (name, outcome) in [
        ("three-slots", "10 bytes"),
        ("twofish-192-cbc", "2100 bytes"),
        ("twine-80-ctr", "2100 bytes"),
        ("two-chunks-twine-cbc", "66000 bytes"),
        ("bad-wrong-key", "wrong passphrase or key"),
        ("bad-header-bit", "checksum does not match"),
        ("bad-header-cut", "ends inside the header"),
        ("bad-header-length", "length is out of range"),
        ("bad-header-altered", "fails authentication"),
        ("bad-no-slots", "no key slot"),
        ("bad-slot-overrun", "runs past the end"),
        ("bad-zero-passes", "slot is not valid"),
        ("bad-too-costly", "over 2 GiB"),
        ("bad-two-passphrases", "more than one passphrase"),
        ("bad-unknown-extension", "unknown key slot kind"),
        ("bad-unknown-slots-only", "unknown key slot kind"),
        ("bad-newer-version", "unknown format version 2"),
        ("bad-newer-cipher", "unknown cipher 9"),
        ("bad-no-final-chunk", "final chunk is missing"),
        ("bad-padding", "chunk 0 is damaged"),
    ] {
        let (file, mut plaintext) =
            (fs::read(test_data(&format!("format-v1/{name}.twf"))).unwrap(), Vec::new());
        let actual =
            match twinefish::decrypt(&secrets, &Options::default(), &file[..], &mut plaintext) {
                Ok(()) => format!("{} bytes", plaintext.len()),
                Err(error) => error.to_string(),
            };
        assert!(
            actual.contains(outcome) && plaintext == pattern(plaintext.len()),
            "{name}: {actual}"
        );
    }
}

#[test]
fn other_inputs_are_told_apart() {
    let read = |name: &str| fs::read(test_data("foreign").join(name)).unwrap();
    for (bytes, expected) in [
        (read("age.bin"), Foreign::Age),
        (read("gpg-rsa.bin"), Foreign::OpenPgp),
        (b"\x89TWF\n\x1A\n".into(), Foreign::Mangled),
        (b"\xEF\xBF\xBDTWF\r\n".into(), Foreign::Mangled),
        (b"the TWF\n".into(), Foreign::Unknown),
        (b"TWF is a suffix".into(), Foreign::Unknown),
        (Vec::new(), Foreign::Empty),
    ] {
        assert!(
            matches!(twinefish::inspect(&bytes[..]), Err(Error::NotTwinefish(found)) if found == expected),
            "{expected:?}"
        );
    }
}

#[test]
fn a_header_tells_its_suite_its_cost_and_whether_it_is_intact() {
    let mut file = fs::read(test_data("release-0.1/twine-80-cbc-passphrase.twf")).unwrap();
    let header = Encrypted::new(Source::At(&file, 0)).unwrap().header().clone();
    assert_eq!(format!("{} {}", header.cipher(), header.mode()), "twine-80 cbc");
    assert_eq!(
        header.cost().map(|cost| [cost.memory_kib(), cost.passes(), cost.lanes()]),
        Some([64, 2, 2])
    );
    file[header.as_bytes().len() - 1] ^= 1;
    assert!(
        header.checksum_holds()
            && !Encrypted::for_salvage(Source::At(&file, 0)).unwrap().header().checksum_holds()
    );
}

#[test]
fn a_file_on_disk_gives_its_end_without_being_read_from_its_start() {
    let file = std::fs::File::open(test_data("format-v1/example.twf")).unwrap();
    let secrets = Key::parse(hex::encode(pattern(32))).unwrap().into();
    let opened = Encrypted::new(Source::At(&file, 0)).unwrap();
    let (tail, mut part) = (Range { offset: Offset::FromEnd(2), len: None }, Vec::new());
    let unlocked = opened.unlock(&secrets, &Options::default()).unwrap();
    unlocked.decrypt_range(tail, std::io::empty(), &mut part).unwrap();
    assert_eq!(part, [3, 4]);
}
