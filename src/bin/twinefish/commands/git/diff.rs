//! `twinefish git diff-driver`: a version as the text that git compares.

use std::{env, io, slice};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use twinefish::{Encrypted, FileKey, Header, Options};

use crate::args::repository::DiffDriver;
use crate::commands::revision::digest::Digest;
use crate::files::input::{Place, Reader};
use crate::files::output::{self, CHANGED, Content, Target, Writer};
use crate::report::{Failure, ui};
use crate::secrets::{Keyring, SecretReader, Unlocker};
use crate::sys;

/// A version that has been authenticated to its last byte.
struct Checked {
    header: Header,
    file_key: FileKey,
    /// Who has access and who signed, then an empty line.
    heading: String,
    plaintext: Digest,
}

pub fn run(args: &DiffDriver) -> Result<()> {
    let options = args.engine.options(args.secrets.no_kdf_limit)?;
    let place = Place::Path(args.file.clone());
    let reader = Reader::open(&place).with_context(|| place.name())?;
    if is_for_a_commit_message() {
        return output::print(stand_in(&reader, "is not shown, as git would store its plaintext")?);
    }
    let Checked { header, file_key, heading, plaintext } = match check(args, &reader, &options) {
        Ok(checked) => checked,
        // Any other status would end the whole `git log`.
        Err(error) => {
            let cause = format!("does not open: {}", Failure::of(&error));
            return output::print(stand_in(&reader, &cause)?);
        }
    };
    output::print(heading)?;
    if plaintext.is_binary {
        // git takes a driver's output for text, and would send these bytes to the terminal.
        let (len, hash) = (plaintext.total_len(), plaintext.hash());
        return output::print(format!("twinefish: binary plaintext, {len} bytes, BLAKE3 {hash}\n"));
    }
    let file = reader.header(Encrypted::new)?;
    // Only the first reading was checked for its signer.
    ensure!(file.header().as_bytes() == header.as_bytes(), "{}: {CHANGED}", place.name());
    let file = file.unlock_with_key(file_key, &options)?;
    let mut stdout = Writer::open(&Target::STDOUT, Content::Unknown)?;
    file.decrypt(&mut stdout).map_err(|error| stdout.explain(error.into(), place.name()))?;
    stdout.commit()
}

fn check(args: &DiffDriver, reader: &Reader, options: &Options) -> Result<Checked> {
    let data = slice::from_ref(&reader.place);
    let keyring = Keyring::read(&args.secrets, options, &mut SecretReader::new(data))?;
    let unlocker = Unlocker::new(keyring, options);
    let name = ui::escape(args.file.file_name().unwrap_or_default());
    let file = unlocker.open(reader.header(Encrypted::new)?, &name, options)?;
    let holders = unlocker.holders_to_show(&file, &name)?;
    // Sorted, as the order of the slots means nothing.
    let access = holders.iter().map(|holder| format!("access: {holder}\n")).sorted();
    let signer = file.signer().map(|signer| format!("signer: {}\n", signer.fingerprint()));
    let heading = access.chain(signer).join("") + "\n";
    let (header, file_key) = (file.header().clone(), file.file_key().clone());
    let mut plaintext = Digest::default();
    file.decrypt(&mut plaintext)?;
    Ok(Checked { header, file_key, heading, plaintext })
}

/// Whether `git commit -v` is asking, which writes the diff into `.git/COMMIT_EDITMSG`.
fn is_for_a_commit_message() -> bool {
    // `git commit` exports the date in this form. Its hooks have that too, and so may a script.
    let is_committing = env::var("GIT_AUTHOR_DATE").is_ok_and(|date| date.starts_with('@'));
    is_committing && sys::ancestor_has_open("COMMIT_EDITMSG").unwrap_or(true)
}

/// One line in place of a version. It has a hash, so that git shows a change from one to another.
fn stand_in(reader: &Reader, remark: &str) -> Result<String> {
    let mut stored = Digest::default();
    io::copy(&mut reader.source(), &mut stored).with_context(|| reader.place.name())?;
    Ok(format!("twinefish: this version ({:.12}) {}\n", stored.hash().to_hex(), ui::escape(remark)))
}
