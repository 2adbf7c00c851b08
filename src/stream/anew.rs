//! Writing an open file anew: for other people, for the same, or for more.

use super::sealer::Envelope;
use super::{NewFile, Report, Sink, Unlocked};
use crate::access::Secrets;
use crate::error::{Error, Result};
use crate::format::Header;
use crate::options::Options;

impl Unlocked<'_> {
    /// Writes the same plaintext as a new file for `secrets` and nobody else, under a fresh file
    /// key. To keep everyone's access, use [`renew`](Self::renew).
    ///
    /// ```
    /// use twinefish::{Encrypted, Key, Options, Source};
    ///
    /// let (old, new, options) = (Key::generate()?.into(), Key::generate()?.into(), Options::default());
    /// let (mut file, mut rekeyed) = (Vec::new(), Vec::new());
    /// twinefish::encrypt(&old, &options, &b"hello"[..], &mut file)?;
    ///
    /// let unlocked = Encrypted::new(Source::At(&file, 0))?.unlock(&old, &options)?;
    /// unlocked.rekey(&new, &options, &mut rekeyed)?;
    /// assert!(twinefish::verify(&new, &options, &rekeyed[..]).is_ok());
    /// assert!(twinefish::verify(&old, &options, &rekeyed[..]).is_err());
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    pub fn rekey(self, secrets: &Secrets, options: &Options, sink: Sink) -> Result<Report> {
        NewFile::new(secrets, options)?.encrypt_again(self, sink)
    }

    /// Writes the file anew under a fresh file key, for the same people and in the same format.
    /// It never ends anyone's access, where [`rekey`](Self::rekey) writes for its secrets alone.
    ///
    /// Recipients are known by their notes. `secrets` must have the passphrase, the keys and the
    /// identities of hidden recipients, and a signer if the file is signed. They gain no access.
    ///
    /// ```
    /// use twinefish::{Encrypted, Error, Key, Options, Secrets, Source};
    ///
    /// let (mine, recovery) = (Key::generate()?, Key::generate()?);
    /// let (mut both, options, mut file) = (Secrets::from(mine.clone()), Options::default(), Vec::new());
    /// both.add_key(&recovery);
    /// twinefish::encrypt(&both, &options, &b"hello"[..], &mut file)?;
    /// let open = || Encrypted::new(Source::At(&file, 0))?.unlock(&both, &options);
    ///
    /// let mut renewed = Vec::new();
    /// let refused = open()?.renew(&mine.into(), &mut renewed);
    /// assert!(matches!(refused, Err(Error::CannotCarry { slot: 1, .. })));
    /// open()?.renew(&both, &mut renewed)?;
    /// twinefish::verify(&recovery.into(), &options, &renewed[..])?;
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::CannotCarry`] if a slot would be lost. Nothing has been written then.
    pub fn renew(self, secrets: &Secrets, sink: Sink) -> Result<Report> {
        let mut same_people = secrets.signer_alone();
        for holder in self.holders(secrets)? {
            same_people.add_holder(&holder, secrets)?;
        }
        let new = NewFile::new(&same_people, &self.same_format())?;
        let is_signed = |header: &Header| header.slots().len() > header.key_slots().len();
        if is_signed(self.header()) && !is_signed(new.header()) {
            let slot = self.header().key_slots().len();
            return Err(Error::CannotCarry {
                slot,
                cause: "it holds a signature, and no signer is given to sign the file again",
            });
        }
        new.encrypt_again(self, sink)
    }

    /// Copies the file with more slots, for `secrets`. It keeps the file key and every slot,
    /// unknown ones too, and checks each chunk without decrypting it.
    ///
    /// A signature covers the slots, so the copy has none. Only [`rekey`](Self::rekey) can sign.
    ///
    /// ```
    /// use twinefish::{Encrypted, Key, Options, Source};
    ///
    /// let (old, new, options) = (Key::generate()?.into(), Key::generate()?.into(), Options::default());
    /// let (mut file, mut shared) = (Vec::new(), Vec::new());
    /// twinefish::encrypt(&old, &options, &b"hello"[..], &mut file)?;
    ///
    /// let unlocked = Encrypted::new(Source::At(&file, 0))?.unlock(&old, &options)?;
    /// unlocked.grant(&new, &options, &mut shared)?;
    /// twinefish::verify(&old, &options, &shared[..])?;
    /// twinefish::verify(&new, &options, &shared[..])?;
    /// # Ok::<(), twinefish::Error>(())
    /// ```
    pub fn grant(self, secrets: &Secrets, options: &Options, sink: Sink) -> Result<Report> {
        #[cfg(feature = "public-keys")]
        if secrets.signer().is_some() {
            return Err(Error::InvalidArgument(
                "signing needs a new file key, so the file must be encrypted again",
            ));
        }
        let added =
            secrets.make_slots_beside(self.header().key_slots(), self.file_key(), options)?;
        let slots = [self.header().key_slots(), &added].concat();
        let header = Header::new(self.same_format().suite(), slots, self.file_key())?;
        let mut envelope = Envelope::begin(&header, options.armor, sink)?;
        let report = self.run(&mut envelope, |payload| {
            payload.transform(|_, chunk, output| {
                output.push(chunk.ciphertext);
                output.push(chunk.tag());
                Ok(())
            })
        })?;
        envelope.finish().map(|_| report)
    }
}
