//! From shared flags to what the library and the file handling take.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use twinefish::public_keys::PublicKey;
use twinefish::{Cipher, Cost, Kernel, Options};

use crate::args::groups::{Engine, Exclusions, FormatFlags, Inputs, Outputs};
use crate::args::values::{BASE_KERNEL_NAMES, KERNEL_NAMES};
use crate::files::Excluded;
use crate::files::batch::InputAction;
use crate::files::input::listing::{Listing, Search, Unlisted, Wanted};
use crate::files::input::{self, SecretsInUse};
use crate::report::{Failure, Tally, ui};
use crate::secrets::SecretReader;

const KERNEL_VARIABLE: &str = "TWINEFISH_KERNEL";

impl Engine {
    pub fn options(&self, no_kdf_limit: bool) -> Result<Options> {
        let mut options = Options::default();
        options.kdf_limit = !no_kdf_limit;
        options.threads = self.threads.unwrap_or(options.threads);
        let from_variable =
            || std::env::var_os(KERNEL_VARIABLE).filter(|name| !name.is_empty()).map(ui::escape);
        if let Some(name) = self.kernel.clone().or_else(from_variable) {
            options.kernel = kernel(&name)?;
        }
        Ok(options)
    }
}

fn kernel(name: &str) -> Result<Kernel, Failure> {
    Kernel::named(name).ok_or_else(|| {
        let available = Kernel::available().map(Kernel::name).join(", ");
        if KERNEL_NAMES
            .iter()
            .chain(&BASE_KERNEL_NAMES)
            .any(|known| known.eq_ignore_ascii_case(name))
        {
            Failure::usage(format_args!("this CPU lacks the {name} kernel; it has {available}"))
        } else {
            Failure::usage(format_args!(
                "{KERNEL_VARIABLE}: no kernel is named {name}; this CPU has {available}"
            ))
        }
    })
}

impl FormatFlags {
    /// Changes in `options` what the flags name.
    pub fn apply(&self, options: &mut Options) -> Result<()> {
        options.cipher = self.cipher.unwrap_or(options.cipher);
        options.mode = self.mode.unwrap_or(options.mode);
        options.armor |= self.armor;
        options.cost = Cost::new(
            self.kdf_memory.unwrap_or(options.cost.memory_kib()),
            self.kdf_passes.unwrap_or(options.cost.passes()),
            self.kdf_lanes.unwrap_or(options.cost.lanes()),
        )?;
        match options.cost.check_limit() {
            Err(error) if options.kdf_limit => {
                bail!(Failure::usage(error).hint(
                    "add --no-kdf-limit to allow this cost; decrypting will then need \
                     that flag too"
                ))
            }
            _ => Ok(()),
        }
    }

    pub fn warn_of_a_short_key(&self) {
        if self.cipher == Some(Cipher::Twine80) {
            ui::warn("twine-80 has an 80-bit key, which is too short today");
        }
    }
}

impl Exclusions {
    pub fn compile(&self, arguments: &[PathBuf]) -> Result<Excluded> {
        Excluded::new(&self.exclude, arguments)
    }
}

impl Inputs {
    /// Reads the secrets with `read`, then lists the inputs and reports what is left out. Also
    /// says where the secrets came from.
    pub fn gather<S>(
        &self,
        wanted: Wanted,
        tally: &Tally,
        read: impl FnOnce(&mut SecretReader) -> Result<S>,
    ) -> Result<(S, Listing, SecretsInUse)> {
        self.gather_outside(None, wanted, tally, read)
    }

    /// Like `gather`, but does not walk `output_directory`.
    pub fn gather_outside<S>(
        &self,
        output_directory: Option<&Path>,
        wanted: Wanted,
        tally: &Tally,
        read: impl FnOnce(&mut SecretReader) -> Result<S>,
    ) -> Result<(S, Listing, SecretsInUse)> {
        self.check_for_public_keys()?;
        let places = input::places(&self.files)?;
        let excluded = &self.exclusions.compile(&self.files)?;
        let mut reader = SecretReader::new(&places);
        let secrets = read(&mut reader)?;
        let in_use = reader.finish();
        let wanted = self.recursive.then_some(wanted);
        let listing = Search { wanted, excluded, output_directory, in_use: &in_use }.list(&places);
        for (place, cause) in &listing.skipped {
            ui::warn(format_args!("{place}: skipped, as {cause}"));
        }
        for Unlisted { place, failure, .. } in &listing.failures {
            tally.report(&anyhow::Error::new(failure.clone()).context(place.name()));
        }
        Ok((secrets, listing, in_use))
    }

    /// age takes a recipient after `-r`.
    pub fn check_for_public_keys(&self) -> Result<()> {
        let is_a_key = |word: &PathBuf| {
            word.to_str().is_some_and(|text| text.parse::<PublicKey>().is_ok()) && !word.exists()
        };
        if self.recursive && self.files.iter().any(is_a_key) {
            let cause = "a public key is given as a file; -r means --recursive";
            let hint = "to encrypt to a public key, use -t; in `grant` and `rekey` that is \
                --new-to, and in `revoke` --old-to. To open a file, give its private key with \
                --identity";
            bail!(Failure::usage(cause).hint(hint));
        }
        Ok(())
    }

    pub fn may_be_several(&self) -> bool {
        self.files.len() > 1 || (self.recursive && self.files.iter().any(|file| file.is_dir()))
    }
}

impl Outputs {
    pub fn input_action(&self) -> InputAction {
        if self.remove { InputAction::Remove } else { InputAction::Keep }
    }
}
