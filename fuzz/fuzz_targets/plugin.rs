//! Whatever a plugin says gives a slot, a key or an error, and each of its commands one reply.
#![no_main]

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::Arc;

use twinefish::public_keys::{PrivateKey, Prompter, PublicKey, stanza_type};
use twinefish::{Error, FileKey, Identity, Options, Recipient, Result};
use zeroize::Zeroizing;

const KEYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/keys");

/// Stands in for the plugin, which is looked up and never run.
struct Says(Vec<u8>);

impl Prompter for Says {
    fn tell(&self, _: &str) {}

    fn ask(&self, _: &str) -> Result<String> {
        Ok("yes".into())
    }

    fn ask_secret(&self, _: &str) -> Result<Zeroizing<Vec<u8>>> {
        Err(Error::WrongSecret)
    }

    fn run_plugin(
        &self,
        _: &mut Command,
        talk: &mut dyn FnMut(&mut dyn Write, &mut dyn Read),
    ) -> io::Result<ExitStatus> {
        // In two reads, so that a stanza is cut in the middle.
        let (start, rest) = self.0.split_at(self.0.len() / 2);
        let mut heard = Vec::new();
        talk(&mut heard, &mut start.chain(rest));
        let stanzas = |text: &[u8]| text.windows(3).filter(|part| part == b"-> ").count();
        assert!(stanzas(&heard) <= 4 + stanzas(&self.0));
        Ok(ExitStatus::default())
    }
}

libfuzzer_sys::fuzz_target!(
    // SAFETY: no other thread has started.
    init: unsafe { std::env::set_var("PATH", KEYS) },
    |data: &[u8]| {
        let (plugin, options) = (Arc::new(Says(data.into())), Options::default());
        let file_key = FileKey::from_bytes(&[7; 32]);
        let recipient: PublicKey = include_str!("../../tests/data/keys/plugin.pub").parse().unwrap();
        let recipient = recipient.with_prompter(plugin.clone()).unwrap();
        if let Ok(slot) = recipient.make_slot(&file_key, &options) {
            // What was written is read again.
            assert!(stanza_type(&slot).is_some());
        }

        let other: PublicKey = include_str!("../../tests/data/keys/age-x25519.pub").parse().unwrap();
        let slots = [other.make_slot(&file_key, &options).unwrap()];
        let identity = PrivateKey::parse_all(include_bytes!("../../tests/data/keys/plugin"));
        let identity = identity.unwrap().remove(0).with_prompter(plugin).unwrap();
        assert!(!matches!(identity.open_slots(&slots, &options), Ok(Some(_))));
    }
);
