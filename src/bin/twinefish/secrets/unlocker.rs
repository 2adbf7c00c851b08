//! Opening files, with one prompt for all of them.

use std::sync::Mutex;

use anyhow::{Result, bail};
use twinefish::{Error, FileKey, Header, Identity, Options, Secrets, SlotKind};

use super::argon2id::with_argon2id;
use super::chosen::Named;
use super::{ChosenSecrets, prompt};
use crate::failure::{Failure, Status};
use crate::sync::lock;
use crate::ui;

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

/// The given secret that opens a slot, by its path or variable.
#[derive(Clone)]
pub enum Opener {
    Passphrase(Named<twinefish::Passphrase>),
    Key(Named<twinefish::Key>),
    Identity(Named<twinefish::public_keys::PrivateKey>),
}

impl Opener {
    pub fn name(&self) -> &str {
        let (Self::Passphrase(Named(name, _))
        | Self::Key(Named(name, _))
        | Self::Identity(Named(name, _))) = self;
        name
    }

    fn identity(&self) -> &dyn Identity {
        match self {
            Self::Passphrase(Named(_, passphrase)) => passphrase,
            Self::Key(Named(_, key)) => key,
            Self::Identity(Named(_, identity)) => identity,
        }
    }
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
                let may_derive = secrets.passphrase().is_some() && header.cost().is_some();
                match if may_derive {
                    with_argon2id(&self.options, unlock)
                } else {
                    unlock(&self.options)
                } {
                    Err(Error::WrongSecret) => {}
                    result => return result,
                }
            }
            Err(Error::WrongSecret)
        })
    }

    /// For each slot that is `wanted`, the given secret that opens it to this very `file_key`.
    ///
    /// Anyone with a public key can write a file, and put in it a slot from another. That a
    /// secret opens such a slot to some other key says nothing of who may read this file.
    pub fn openers(
        &self,
        header: &Header,
        file_key: &FileKey,
        wanted: impl Fn(usize) -> bool,
        name: impl Fn() -> String,
    ) -> Result<Vec<Option<Opener>>> {
        let mut openers = vec![None; header.slots().len()];
        let keys = self.chosen.keys.iter().cloned().map(Opener::Key);
        for opener in keys.chain(self.chosen.identities.iter().cloned().map(Opener::Identity)) {
            let mut rest: Vec<_> =
                (0..openers.len()).filter(|&at| openers[at].is_none() && wanted(at)).collect();
            let mut slots: Vec<_> = rest.iter().map(|&at| header.slots()[at].clone()).collect();
            while let Some((index, opened)) = opener.identity().open_slots(&slots, &self.options)? {
                slots.remove(index);
                openers[rest.remove(index)] = (opened == *file_key).then(|| opener.clone());
            }
        }
        let is_passphrase = |slot: &twinefish::Slot| matches!(slot.kind(), SlotKind::Passphrase(_));
        if let Some(at) = header.slots().iter().position(is_passphrase).filter(|&at| wanted(at)) {
            openers[at] = self.passphrase_of(header, file_key, name)?;
        }
        Ok(openers)
    }

    fn passphrase_of(
        &self,
        header: &Header,
        file_key: &FileKey,
        name: impl Fn() -> String,
    ) -> Result<Option<Opener>> {
        let found = self.asking(header, name, |secrets| {
            let passphrase = secrets.passphrase().ok_or(Error::WrongSecret)?;
            let opened = with_argon2id(&self.options, |options| {
                passphrase.open_slots(header.slots(), options)
            })?;
            opened
                .map(|(_, key)| (key == *file_key).then(|| passphrase.clone()))
                .ok_or(Error::WrongSecret)
        });
        let source = self.chosen.passphrase.as_ref().map_or("prompt", |Named(source, _)| source);
        match found {
            Err(error) if Failure::of(&error).status() == Status::WrongSecret => Ok(None),
            found => {
                Ok(found?.map(|passphrase| Opener::Passphrase(Named(source.into(), passphrase))))
            }
        }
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
