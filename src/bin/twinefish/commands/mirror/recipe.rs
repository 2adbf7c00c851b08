//! How a run writes its files, and whether an existing file was written just so.

use std::fs::File;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use twinefish::public_keys::{PublicKey, SignerKey};
use twinefish::{Encrypted, Error, Header, Options, Secrets, SlotKind, Source, Unlocked};

use crate::files::input::Uncounted;
use crate::files::output::ReadBack;
use crate::secrets;

pub struct Recipe {
    pub secrets: Arc<Secrets>,
    /// Those of them that open a file too, with no question.
    opening: Option<Secrets>,
    public_keys: Vec<PublicKey>,
    hides_recipients: bool,
    signer: Option<SignerKey>,
    options: Options,
}

/// Whether a file is open to exactly those whom a recipe names.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Same,
    Different,
    /// Its keys and passphrase are the same, and it has as many recipients, who cannot be seen.
    Alike,
}

impl Recipe {
    /// It asks for all that writing needs.
    pub fn new(mut audience: secrets::Audience, options: &Options) -> Result<Self> {
        audience.ask_to_write("Passphrase: ")?;
        let own = &audience.own;
        let opens_unasked = own.has_passphrase() || own.key_count() > own.locked.len();
        Ok(Self {
            opening: opens_unasked.then(|| own.to_secrets()),
            secrets: audience.to_secrets()?.into(),
            public_keys: audience.public_keys()?,
            hides_recipients: audience.hides_recipients,
            signer: audience.signer.as_ref().map(|signer| signer.key()).transpose()?,
            options: options.clone(),
        })
    }

    /// A digest of all that is no secret.
    pub fn settings(&self) -> u64 {
        let Options { cipher, mode, armor, cost, .. } = self.options;
        let cost =
            self.secrets.passphrase().map(|_| [cost.memory_kib(), cost.passes(), cost.lanes()]);
        let without_comment = |key: &PublicKey| key.to_string().split(' ').take(2).join(" ");
        let recipients = self.public_keys.iter().map(without_comment).sorted().join("\n");
        let signer = self.signer.as_ref().map(SignerKey::fingerprint);
        let (slots, is_hidden) = (self.slot_counts(), self.hides_recipients);
        let text = format!(
            "{cipher} {mode} {armor} {cost:?} {slots:?} {is_hidden} {signer:?}\n{recipients}"
        );
        u64::from_le_bytes(blake3::hash(text.as_bytes()).as_bytes().as_chunks().0[0])
    }

    pub fn access_to(&self, file: &File) -> Result<Access> {
        self.examine(&Uncounted(file)).map(|(access, _)| access)
    }

    /// Whether `output` is just what this recipe would make of `input`. It reads all of both.
    pub fn has_made(&self, output: &File, input: &File) -> Result<bool> {
        let output = Uncounted(output);
        let (Access::Same, Some(file)) = self.examine(&output)? else { return Ok(false) };
        let format =
            |of: &Options| (of.cipher, of.mode, of.armor, file.header().cost().and(Some(of.cost)));
        let read_back = ReadBack::Encrypted(file.file_key().clone(), Arc::clone(&self.secrets));
        Ok(format(&file.same_format()) == format(&self.options)
            && file.signer() == self.signer.as_ref()
            && (self.public_keys.is_empty() || !self.hides_recipients)
            && read_back.check(&Uncounted(input), &output, &self.options).is_ok())
    }

    /// Also gives the file, if the recipe's secrets open it.
    fn examine<'a>(&self, file: &'a Uncounted) -> Result<(Access, Option<Unlocked<'a>>)> {
        let (file, counts @ [passphrases, keys, recipients]) =
            (Encrypted::new(Source::At(file, 0))?, self.slot_counts());
        let header = file.header().clone();
        if slot_counts_of(&header) != counts {
            return Ok((Access::Different, None));
        }
        let Some(opening) = &self.opening else { return Ok((Access::Alike, None)) };
        let open = |options: &Options| {
            let file_key = opening.unlock(&header, options)?;
            Ok((self.secrets.openers(&header, &file_key, options, |_| true)?, file_key))
        };
        let (openers, file_key) = match secrets::trying(&self.secrets, &header, &self.options, open)
        {
            Err(Error::WrongSecret | Error::TooCostly(_)) => return Ok((Access::Different, None)),
            opened => opened?,
        };
        let file = file.unlock_with_key(file_key, &self.options)?;
        let notes = file.recipients().into_iter().flatten().unique().collect_vec();
        let access = if openers.iter().flatten().unique().count() != passphrases + keys
            || !notes.iter().all(|note| self.public_keys.contains(note))
        {
            Access::Different
        } else if notes.len() == recipients {
            Access::Same
        } else {
            Access::Alike
        };
        Ok((access, Some(file)))
    }

    /// For passphrases, keys and all others.
    fn slot_counts(&self) -> [usize; 3] {
        let (passphrases, keys) =
            (self.secrets.passphrase().iter().len(), self.secrets.keys().len());
        [passphrases, keys, self.secrets.slot_count() - passphrases - keys]
    }
}

fn slot_counts_of(header: &Header) -> [usize; 3] {
    let mut counts = [0; 3];
    for slot in header.key_slots() {
        counts[match slot.kind() {
            SlotKind::Passphrase(_) => 0,
            SlotKind::Key => 1,
            _ => 2,
        }] += 1;
    }
    counts
}
