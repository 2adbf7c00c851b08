//! A signature is neither lost nor lent by accident.

use anyhow::{Result, bail};
use twinefish::Unlocked;

use super::signer::ChosenSigner;
use crate::args::secrets::ChangeFlags;
use crate::report::{Failure, Status};

/// What a command that changes files does about their signatures.
#[derive(Clone)]
pub struct SignatureRule {
    pub signer: Option<ChosenSigner>,
    may_drop: bool,
    /// Whether `--signer` is given, and so has been checked for every file that opens.
    pub has_trusted: bool,
}

impl SignatureRule {
    pub fn new(flags: &ChangeFlags, signer: Option<ChosenSigner>) -> Self {
        let has_trusted = !flags.reading.trust.signer.is_empty();
        Self { signer, may_drop: flags.drop_signature, has_trusted }
    }

    pub fn check_change(&self, file: &Unlocked) -> Result<()> {
        if file.signer().is_some() && self.signer.is_none() && !self.may_drop {
            bail!(
                Failure::refusal("the file is signed, and any change would remove its signature")
                    .hint("sign it again with --sign, or add --drop-signature")
            );
        }
        Ok(())
    }

    /// For a command whose user does not see the plaintext: it must not lend our signature to a
    /// planted file. `--signer` has been checked when the file was opened.
    pub fn check_vouched_for(&self, file: &Unlocked) -> Result<()> {
        if self.signer.is_some() && !self.has_trusted && !self.is_signer_of(file)? {
            let cause = "refusing to sign a file that no trusted key has signed";
            bail!(Failure::new(Status::Untrusted, cause).hint(
                "name the file's signer with --signer, or use `twinefish rekey --sign`, which \
                 signs any file"
            ));
        }
        Ok(())
    }

    /// Whether the key of `--sign` has signed `file`.
    pub fn is_signer_of(&self, file: &Unlocked) -> Result<bool> {
        let Some((ours, found)) = self.signer.as_ref().zip(file.signer()) else { return Ok(false) };
        Ok(ours.key()? == *found)
    }
}
