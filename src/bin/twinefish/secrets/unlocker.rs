//! Opening files, with as few questions as will do for all of them.

use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use itertools::Itertools;
use twinefish::public_keys::PrivateKey;
use twinefish::{
    Encrypted, Error, FileKey, Header, Identity, Opener, Options, Passphrase, Secrets, Slot,
    SlotKind, Unlocked,
};

use super::argon2id::{trying, with_argon2id};
use super::protected::{Holds, Protected};
use super::{Holder, Keyring, Named, Provenance, prompt};
use crate::report::{Failure, Status, ui};
use crate::sync::lock;

const TRIES: u8 = 3;

pub struct Unlocker {
    /// The command's own, since the thread that happens to run Argon2id does it for all.
    options: Options,
    state: Mutex<UnlockerState>,
}

struct UnlockerState {
    /// It gains the passphrase and the protected keys as they are asked for.
    keyring: Keyring,
    tries_left: u8,
    /// Why there is no passphrase, if asking failed.
    prompt_failure: Option<Failure>,
}

impl Unlocker {
    pub fn new(mut keyring: Keyring, options: &Options) -> Self {
        let mut options = options.clone();
        options.trusted_signers = keyring.trusted.take();
        // No plugin is started for a file that another identity opens.
        keyring.identities.sort_by_key(|Named(_, key)| key.plugin().is_some());
        // A key that shows its public half is asked about only if it is sure to fit.
        keyring.locked.sort_by_cached_key(|Named(_, key)| key.public_key().is_none());
        let tries_left = if keyring.asks { TRIES } else { 0 };
        Self {
            options,
            state: Mutex::new(UnlockerState { keyring, tries_left, prompt_failure: None }),
        }
    }

    /// The secrets so far.
    pub fn keyring(&self) -> Keyring {
        lock(&self.state).keyring.clone()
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

    pub fn insists_on_a_signer(&self) -> bool {
        self.options.trusted_signers.is_some()
    }

    /// The file's key, unless `--signer` refuses it. `name` gives what a prompt calls the file.
    pub fn unlock(&self, header: &Header, name: impl Fn() -> String) -> Result<FileKey> {
        self.unlock_any(&[header], name)
    }

    /// The key of the first of `headers` that opens. A passphrase is wrong only if none does.
    ///
    /// What needs no question is tried first, then each protected key that may fit, and last the
    /// file's own passphrase.
    pub fn unlock_any(&self, headers: &[&Header], name: impl Fn() -> String) -> Result<FileKey> {
        let attempt = |secrets: &Secrets| {
            for header in headers {
                let unlock = |options: &Options| secrets.unlock(header, options);
                match trying(secrets, header, &self.options, unlock) {
                    Err(Error::WrongSecret) => {}
                    result => return result,
                }
            }
            Err(Error::WrongSecret)
        };
        let state = &mut *lock(&self.state);
        let slots = headers.iter().flat_map(|header| header.slots());
        let locked = state.locked_for(slots);
        let at_hand = Ok(state.keyring.to_secrets());
        let unlocked = locked.iter().map(|key| Ok(state.keyring.unlock(key)?.to_secrets()));

        // A key that fails, such as a token that is unplugged, must not keep the rest from trying.
        let mut setback = None;
        for secrets in [at_hand].into_iter().chain(unlocked) {
            match secrets.map(|secrets| attempt(&secrets)) {
                Ok(Err(Error::WrongSecret)) => {}
                Ok(opened @ (Ok(_) | Err(Error::Untrusted { .. } | Error::Damaged(_)))) => {
                    return Ok(opened?);
                }
                Ok(Err(error)) => setback = setback.or(Some(error.into())),
                Err(error) => setback = setback.or(Some(error)),
            }
        }
        let tries_before = state.tries_left;
        self.ask_until_right(state, headers[0], name, attempt).map_err(|error| {
            let was_typed = state.tries_left < tries_before && state.prompt_failure.is_none();
            setback.filter(|_| !was_typed).unwrap_or(error)
        })
    }

    /// Asks for the passphrase, if `header` has a slot for one that is not known yet.
    pub fn ask_for_passphrase(&self, header: &Header, name: &str) -> Result<()> {
        let opens_its_slot = |secrets: &Secrets| {
            let passphrase = secrets.passphrase().ok_or(Error::WrongSecret)?;
            let open = |options: &Options| passphrase.open_slots(header.slots(), options);
            with_argon2id(&self.options, open)?.map(drop).ok_or(Error::WrongSecret)
        };
        if header.cost().is_none() {
            return Ok(());
        }
        let state = &mut *lock(&self.state);
        match opens_its_slot(&state.keyring.symmetric()) {
            Err(Error::WrongSecret) => {}
            known => return Ok(known?),
        }
        match self.ask_until_right(state, header, || name.into(), opens_its_slot) {
            // The slot is then one that cannot be carried.
            Err(error) if Failure::of(&error).status() == Status::WrongSecret => Ok(()),
            result => result,
        }
    }

    /// Who has each slot of `file` but the signature, after asking for all that carrying them needs.
    pub fn holders(&self, file: &Unlocked, name: &str) -> Result<Vec<Holder>> {
        self.ask_for_passphrase(file.header(), name)?;
        self.holders_by_keys(file)
    }

    /// The same without asking for the file's passphrase.
    pub fn holders_by_keys(&self, file: &Unlocked) -> Result<Vec<Holder>> {
        loop {
            let holders = holders_by(file, &self.keyring())?;
            let unknown = holders.iter().filter(|holder| !holder.is_known());
            let state = &mut *lock(&self.state);
            let slots = unknown.map(|holder| &file.header().slots()[holder.slot.index]);
            match state.locked_for(slots).first() {
                Some(key) => drop(state.keyring.unlock(key)?),
                None => return Ok(holders),
            }
        }
    }

    /// The same for a command that carries none, and so asks only for what a flag tells it to.
    pub fn holders_to_show(&self, file: &Unlocked, name: &str) -> Result<Vec<Holder>> {
        if self.keyring().provenance == Provenance::Flags {
            self.ask_for_passphrase(file.header(), name)?;
        }
        holders_by(file, &self.keyring())
    }

    /// The same by the notes alone, which asks nothing of the user or of a token.
    pub fn named_holders(&self, file: &Unlocked) -> Result<Vec<Holder>> {
        holders_by(file, &Keyring::default())
    }

    /// Asks for the file's passphrase until `attempt` takes it, or no try is left.
    fn ask_until_right<T>(
        &self,
        state: &mut UnlockerState,
        header: &Header,
        name: impl Fn() -> String,
        attempt: impl Fn(&Secrets) -> twinefish::Result<T>,
    ) -> Result<T> {
        let attempt = |passphrase: &Passphrase| attempt(&passphrase.clone().into());
        while let Some(cost) = header.cost().filter(|_| state.tries_left > 0) {
            if self.options.kdf_limit {
                cost.check_limit()?;
            }
            let tries_left = std::mem::take(&mut state.tries_left) - 1;
            let question = format!("Passphrase for {}: ", name());
            let passphrase = prompt::ask(&question, |typed| attempt(typed).is_ok())
                .map_err(|error| state.prompt_failure.insert(Failure::of(&error)).clone())?;
            state.keyring.passphrase = Some(Named("prompt".into(), passphrase.clone()));
            match attempt(&passphrase) {
                Err(Error::WrongSecret) => state.tries_left = tries_left,
                // It is right, so a file that it does not open is the odd one, and gets no try.
                result => return Ok(result?),
            }
            if tries_left > 0 {
                ui::show(&state.explain(header));
            }
        }
        bail!(state.explain(header))
    }
}

/// The error for a file with this many `recipients` that none of the user's keys opens.
fn no_key_fits(recipients: usize) -> String {
    match recipients {
        0 => "wrong key".into(),
        1 => "wrong key: none of your keys is this file's recipient".into(),
        _ => format!("wrong key: none of your keys is among this file's {recipients} recipients"),
    }
}

fn holders_by(file: &Unlocked, keyring: &Keyring) -> Result<Vec<Holder>> {
    let describe = |slot: twinefish::Holder| {
        let identity = match slot.opener {
            Some(Opener::Identity(index)) => Some(&keyring.identities[index].1),
            _ => None,
        };
        Holder {
            key: slot.note.clone().or_else(|| identity?.public_key().ok()),
            plugin: identity.and_then(PrivateKey::plugin).map(String::from),
            secret: slot.opener.map(|opener| keyring.name_of(opener).into()),
            slot,
        }
    };
    Ok(file.holders(&keyring.to_installed_secrets())?.into_iter().map(describe).collect())
}

impl UnlockerState {
    /// The protected keys that may open one of `slots`.
    fn locked_for<'s>(
        &self,
        slots: impl Iterator<Item = &'s Slot> + Clone,
    ) -> Vec<Named<Arc<Protected>>> {
        let may_fit = |key: &Protected| slots.clone().any(|slot| key.may_open(slot));
        self.keyring.locked.iter().filter(|Named(_, key)| may_fit(key)).cloned().collect()
    }

    /// Why the secrets do not open this file.
    fn explain(&self, header: &Header) -> Failure {
        let (keyring, wrong) = (&self.keyring, |cause| Failure::new(Status::WrongSecret, cause));
        let names_keys = keyring.key_count() > 0 && keyring.provenance != Provenance::Defaults;
        let has_identities = !keyring.identities.is_empty()
            || keyring.locked.iter().any(|Named(_, key)| key.holds == Holds::Identities);
        let slots = header.slots().iter().map(Slot::kind).collect_vec();
        let recipients = slots.iter().filter(|&&kind| kind == SlotKind::Recipient).count();
        let (needed, flags) = match (slots.contains(&SlotKind::Key), recipients) {
            (true, 1..) => ("a key or an identity", "--key-file or --identity"),
            (false, 1..) => ("an identity", "--identity"),
            (_, 0) => ("a key", "--key-file"),
        };
        // Beside a key slot, the recipients are not all that was tried.
        let only_recipients = if slots.contains(&SlotKind::Key) { 0 } else { recipients };
        let wrong_key = || Failure::new(Status::WrongSecret, no_key_fits(only_recipients));
        match (header.cost(), &keyring.passphrase, &self.prompt_failure) {
            _ if !header.checksum_holds() => {
                Failure::new(Status::Damaged, "damaged header: no key slot opens")
            }
            (None, ..) if !names_keys && has_identities && recipients > 0 => {
                let hint = format!(
                    "if it is for a key of yours, name that with {flags}; otherwise ask someone \
                     who can open it to give you access"
                );
                Failure::usage("none of your default identities opens this file").hint(hint)
            }
            (None, ..) if !names_keys => {
                Failure::usage(format_args!("only {needed} opens this file"))
                    .hint(format_args!("give one with {flags}"))
            }
            (Some(_), None, Some(failure)) => failure.clone(),
            (Some(_), None, None) => {
                wrong_key().hint("a passphrase opens this file; add -p to be asked for it")
            }
            (None, ..) if (recipients > 0) != has_identities => {
                wrong_key().hint(format_args!("open this file with {flags}"))
            }
            (None, ..) => wrong_key(),
            (Some(_), Some(Named(_, passphrase)), _) => {
                let failure =
                    wrong(if names_keys { "wrong passphrase or key" } else { "wrong passphrase" });
                let hint = "the passphrase given starts or ends with a space, which counts as \
                    part of it";
                if passphrase.has_outer_space() { failure.hint(hint) } else { failure }
            }
        }
    }
}
