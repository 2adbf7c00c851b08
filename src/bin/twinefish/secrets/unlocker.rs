//! Opening files, with one prompt for all of them.

use std::sync::Mutex;

use anyhow::{Result, bail};
use twinefish::public_keys::PrivateKey;
use twinefish::{
    Encrypted, Error, FileKey, Header, Identity, Opener, Options, Secrets, SlotKind, Unlocked,
};

use super::argon2id::{trying, with_argon2id};
use super::chosen::Named;
use super::{ChosenSecrets, Holder, prompt};
use crate::report::{Failure, Status, ui};
use crate::sync::lock;

const TRIES: u8 = 3;

pub struct Unlocker {
    /// The command's own, since the thread that happens to run Argon2id does it for all.
    options: Options,
    chosen: ChosenSecrets,
    state: Mutex<State>,
}

struct State {
    secrets: Secrets,
    tries_left: u8,
    /// Why there is no passphrase, if asking failed.
    prompt_failure: Option<Failure>,
}

impl Unlocker {
    pub fn new(chosen: ChosenSecrets, options: &Options) -> Self {
        let (mut secrets, mut options) = (chosen.symmetric(), options.clone());
        chosen
            .identities
            .iter()
            .for_each(|Named(_, identity)| secrets.add_identity(identity.clone()));
        options.trusted_signers.clone_from(&chosen.trusted);
        let tries_left = if chosen.asks { TRIES } else { 0 };
        Self {
            options,
            chosen,
            state: Mutex::new(State { secrets, tries_left, prompt_failure: None }),
        }
    }

    /// The file's key, unless `--signer` refuses it. `name` gives what a prompt calls the file.
    pub fn unlock(&self, header: &Header, name: impl Fn() -> String) -> Result<FileKey> {
        self.unlock_any(&[header], name)
    }

    /// The key of the first of `headers` that opens. A passphrase is wrong only if none does.
    pub fn unlock_any(&self, headers: &[&Header], name: impl Fn() -> String) -> Result<FileKey> {
        self.asking(headers[0], name, |secrets| {
            for header in headers {
                let unlock = |options: &Options| secrets.unlock(header, options);
                match trying(secrets, header, &self.options, unlock) {
                    Err(Error::WrongSecret) => {}
                    result => return result,
                }
            }
            Err(Error::WrongSecret)
        })
    }

    /// The secrets so far, after asking for the passphrase if `header` has a slot for one.
    pub fn secrets_for(&self, header: &Header, name: impl Fn() -> String) -> Result<Secrets> {
        let opens_its_slot = |secrets: &Secrets| {
            let passphrase = secrets.passphrase().ok_or(Error::WrongSecret)?;
            let open = |options: &Options| passphrase.open_slots(header.slots(), options);
            with_argon2id(&self.options, open)?.map(drop).ok_or(Error::WrongSecret)
        };
        if header.cost().is_some()
            && let Err(error) = self.asking(header, name, opens_its_slot)
            && Failure::of(&error).status() != Status::WrongSecret
        {
            return Err(error);
        }
        Ok(self.secrets())
    }

    /// Whether a passphrase is asked for, when a file needs it.
    pub fn asks(&self) -> bool {
        self.chosen.asks
    }

    /// The secrets so far.
    pub fn secrets(&self) -> Secrets {
        lock(&self.state).secrets.clone()
    }

    /// Who has each slot of `file` but the signature.
    pub fn holders(&self, file: &Unlocked, name: &str) -> Result<Vec<Holder>> {
        self.holders_by(file, &self.secrets_for(file.header(), || name.into())?)
    }

    /// The same by the notes alone, which asks nothing of the user or of a token.
    pub fn named_holders(&self, file: &Unlocked) -> Result<Vec<Holder>> {
        self.holders_by(file, &Secrets::default())
    }

    fn holders_by(&self, file: &Unlocked, secrets: &Secrets) -> Result<Vec<Holder>> {
        let describe = |slot: twinefish::Holder| {
            let identity = match slot.opener {
                Some(Opener::Identity(index)) => Some(&self.chosen.identities[index].1),
                _ => None,
            };
            Holder {
                key: slot.note.clone().or_else(|| identity?.public_key().ok()),
                plugin: identity.and_then(PrivateKey::plugin).map(String::from),
                secret: slot.opener.map(|opener| self.name_of(opener).into()),
                slot,
            }
        };
        Ok(file.holders(secrets)?.into_iter().map(describe).collect())
    }

    /// The path or variable that one of [`secrets`](Self::secrets) came from.
    pub fn name_of(&self, secret: Opener) -> &str {
        match secret {
            Opener::Passphrase => self.chosen.passphrase.as_ref().map_or("prompt", |own| &own.0),
            Opener::Key(index) => &self.chosen.keys[index].0,
            Opener::Identity(index) => &self.chosen.identities[index].0,
        }
    }

    /// Opens `file`. `name` is what a prompt calls it, and `options` are for reading it.
    pub fn open<'a>(
        &self,
        file: Encrypted<'a>,
        name: &str,
        options: &Options,
    ) -> Result<Unlocked<'a>> {
        let file_key = self.unlock(file.header(), || name.into())?;
        Ok(file.unlock_with_key(file_key, options)?)
    }

    /// Calls `attempt` until it has the right secret, or there is no more to ask for.
    fn asking<T>(
        &self,
        header: &Header,
        name: impl Fn() -> String,
        attempt: impl Fn(&Secrets) -> twinefish::Result<T>,
    ) -> Result<T> {
        let mut state = lock(&self.state);
        let mut has_asked = false;
        loop {
            match attempt(&state.secrets) {
                Err(Error::WrongSecret) => {}
                result => {
                    if has_asked {
                        // The passphrase is right, so a file that it does not open is the odd one.
                        state.tries_left = 0;
                    }
                    return Ok(result?);
                }
            }
            let Some(cost) = header.cost().filter(|_| state.tries_left > 0) else {
                bail!(self.explain(&state, header))
            };
            if self.options.kdf_limit {
                cost.check_limit()?;
            }
            if has_asked {
                ui::show(&self.explain(&state, header));
            }
            state.tries_left -= 1;
            has_asked = true;
            let opens = |passphrase: &twinefish::Passphrase| {
                let mut alone = Secrets::default();
                alone.set_passphrase(passphrase.clone());
                attempt(&alone).is_ok()
            };
            match prompt::ask(&format!("Passphrase for {}: ", name()), opens) {
                Ok(passphrase) => state.secrets.set_passphrase(passphrase),
                Err(error) => {
                    state.tries_left = 0;
                    bail!(state.prompt_failure.insert(Failure::of(&error)).clone());
                }
            }
        }
    }

    /// Why the secrets do not open this file.
    fn explain(&self, state: &State, header: &Header) -> Failure {
        let wrong = |cause| Failure::new(Status::WrongSecret, cause);
        let has_keys = !(self.chosen.keys.is_empty() && self.chosen.identities.is_empty());
        let has_slot = |kind| header.slots().iter().any(|slot| slot.kind() == kind);
        let flags = match [SlotKind::Key, SlotKind::Recipient].map(has_slot) {
            [true, true] => "--key-file or --identity",
            [false, true] => "--identity",
            _ => "--key-file",
        };
        match (header.cost(), state.secrets.passphrase(), &state.prompt_failure) {
            _ if !header.checksum_holds() => {
                Failure::new(Status::Damaged, "damaged header: no key slot opens")
            }
            (None, ..) if !has_keys => Failure::usage("only a key opens this file")
                .hint(format_args!("give one with {flags}")),
            (Some(_), None, Some(failure)) => failure.clone(),
            (Some(_), None, None) => {
                wrong("wrong key").hint("the file has a passphrase, which -p asks for")
            }
            (None, ..) if has_slot(SlotKind::Recipient) == self.chosen.identities.is_empty() => {
                wrong("wrong key").hint(format_args!("the file opens with {flags}"))
            }
            (None, ..) => wrong("wrong key"),
            (Some(_), Some(passphrase), _) => {
                let failure =
                    wrong(if has_keys { "wrong passphrase or key" } else { "wrong passphrase" });
                let hint = "the passphrase starts or ends with a space, which is part of it";
                if passphrase.has_outer_space() { failure.hint(hint) } else { failure }
            }
        }
    }
}
