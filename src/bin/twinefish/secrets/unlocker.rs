//! Opening files, with one prompt for all of them.

use std::sync::Mutex;

use anyhow::{Result, bail};
use twinefish::{Error, FileKey, Header, Options, Secrets};

use super::{ChosenSecrets, prompt, with_argon2id};
use crate::failure::{Failure, Status};
use crate::sync::lock;
use crate::ui;

const TRIES: u8 = 3;

pub struct Unlocker {
    /// The command's own, since the thread that happens to run Argon2id does it for all.
    options: Options,
    state: Mutex<State>,
}

struct State {
    secrets: Secrets,
    tries_left: u8,
    /// Why there is no passphrase, if asking failed.
    prompt_failure: Option<Failure>,
}

impl Unlocker {
    pub fn new(ChosenSecrets { secrets, asks }: ChosenSecrets, options: &Options) -> Self {
        let state =
            State { secrets, tries_left: if asks { TRIES } else { 0 }, prompt_failure: None };
        Self { options: options.clone(), state: Mutex::new(state) }
    }

    /// The file's key. `name` gives what a prompt calls the file.
    pub fn unlock(&self, header: &Header, name: impl Fn() -> String) -> Result<FileKey> {
        let mut state = lock(&self.state);
        let mut has_asked = false;
        loop {
            let unlock = |options: &Options| state.secrets.unlock(header, options);
            let may_derive = state.secrets.passphrase().is_some() && header.cost().is_some();
            match if may_derive {
                with_argon2id(&self.options, unlock)
            } else {
                unlock(&self.options)
            } {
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
                bail!(state.explain(header))
            };
            if self.options.kdf_limit {
                cost.check_limit()?;
            }
            if has_asked {
                ui::show(&state.explain(header));
            }
            state.tries_left -= 1;
            has_asked = true;
            match prompt::ask(&format!("Passphrase for {}: ", name())) {
                Ok(passphrase) => state.secrets.set_passphrase(passphrase),
                Err(error) => {
                    state.tries_left = 0;
                    bail!(state.prompt_failure.insert(Failure::of(&error)).clone());
                }
            }
        }
    }
}

impl State {
    /// Why the secrets do not open this file.
    fn explain(&self, header: &Header) -> Failure {
        let wrong = |cause| Failure::new(Status::WrongSecret, cause);
        let has_keys = !self.secrets.keys().is_empty();
        match (header.cost(), self.secrets.passphrase(), &self.prompt_failure) {
            _ if !header.checksum_holds() => {
                Failure::new(Status::Damaged, "damaged header: no key slot opens")
            }
            (None, ..) if !has_keys => {
                Failure::usage("only a key opens this file").hint("give one with --key-file")
            }
            (Some(_), None, Some(failure)) => failure.clone(),
            (Some(_), None, None) => {
                wrong("wrong key").hint("the file has a passphrase, which -p asks for")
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
