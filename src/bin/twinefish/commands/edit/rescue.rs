//! Saving what the editor has left, when it cannot take the file's place.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Result, ensure};
use itertools::iproduct;
use twinefish::{Encrypted, Options, Secrets, SlotKind};

use super::known_editors::STATE_FOLDER;
use crate::commands::revision::digest::Digest;
use crate::commands::revision::folder::PrivateFolder;
use crate::commands::revision::new_version::Draft;
use crate::commands::work_tree::{Lists, check_within_setup_list};
use crate::files::input::{Input, Place, SUFFIX};
use crate::files::output::{Overwrite, plan};
use crate::files::{Excluded, Folder, Walk};
use crate::report::Tally;
use crate::secrets::carry::{Carried, Carrier};
use crate::secrets::{Audience, Holder, prompt};
use crate::sys::{FileKind, Stat};

/// The files that hold new text, each text once: the editor's `copy`, and any beside or below it,
/// such as the one that nano writes when its terminal goes.
pub fn texts_left(copy: &Path, before: &Digest, has_ended_well: bool) -> Vec<PathBuf> {
    let now = Digest::of_file(copy);
    let has_changed = now.as_ref().is_ok_and(|now| now.hash() != before.hash());
    // With the copy as it was, what looks like a backup may be all that there is of the new text.
    let ignores_backups = has_ended_well && has_changed;
    let is_scratch = |name: &OsStr| match name.as_encoded_bytes() {
        b".DS_Store" => true,
        [.., b'.', b's', b'w', b'a'..=b'p'] | [b'#', .., b'#'] => has_ended_well,
        [.., b'~'] | [.., b'.', b'b', b'a', b'k'] => ignores_backups,
        _ => false,
    };
    let folder = copy.parent().unwrap_or(copy);
    let (mut walk, mut others) = (Walk::new(folder, &Excluded::default()), Vec::new());
    let _ = walk.enter(&Folder::named(folder));
    while let Some((found, kind)) = walk.next() {
        let may_hold_text = match kind {
            FileKind::Regular => !is_scratch(&found.name),
            FileKind::Directory if *found.name == *STATE_FOLDER => false,
            FileKind::Directory => walk.enter(&found.as_folder()).is_err(),
            _ => false,
        };
        others.extend(may_hold_text.then(|| folder.join(walk.path())));
    }
    let mut seen = HashSet::from([before.hash()]);
    // What cannot be read may be anything.
    let is_new = |(digest, path): &(io::Result<Digest>, PathBuf)| match digest {
        Ok(text) => (path == copy || text.total_len() > 0) && seen.insert(text.hash()),
        Err(_) => Stat::of_name(path).is_ok(),
    };
    let others = others.into_iter().filter(|path| path != copy);
    let others = others.map(|path| (Digest::of_file(&path), path));
    [(now, copy.into())].into_iter().chain(others).filter(is_new).map(|(_, path)| path).collect()
}

/// Writes files for those who have access at this moment, which may be long after the editor opened.
pub struct Rescue<'a> {
    file: &'a Path,
    /// From the best to the last resort.
    choices: Vec<Secrets>,
    format: Options,
}

impl<'a> Rescue<'a> {
    /// `agreed` is whom the edits were to be for.
    pub fn new(
        file: &'a Path,
        carrier: &Carrier,
        agreed: Carried,
        format: Options,
        options: &Options,
    ) -> Self {
        prompt::give_up_terminal("prompts are off while the edits are being saved");
        let current = |carrier: &Carrier| {
            let carrier = Lists::default().carrier_for(file, carrier)?;
            match &agreed.holders[..] {
                // A new file has nobody to lose but those who leave its list.
                [] if carrier.allowed.as_ref().is_some_and(|list| list.is_trusted) => {
                    carrier
                        .allowed
                        .iter()
                        .try_for_each(|list| check_within_setup_list(file, list))?;
                    carrier.for_new_file()
                }
                [] => Ok(agreed.secrets.clone()),
                holders => for_present_holders(file, &carrier, holders, options),
            }
        };
        // A token or an agent that signs may have gone with the terminal.
        let unsigned = carrier.clone().unsigned();
        let choices =
            [current(carrier), current(&unsigned), for_user_alone(&unsigned, &agreed.holders)];
        Self { file, choices: choices.into_iter().flatten().collect(), format }
    }

    /// Encrypts `text` under a new name: beside the file, or else wherever that can be done.
    pub fn save(&self, text: &Path, folder: &PrivateFolder, tally: &Tally) -> Option<PathBuf> {
        /// A longer name might leave no room for what is added.
        const MAX_NAME_LEN: usize = 200;
        let name = text.file_name().filter(|name| name.len() <= MAX_NAME_LEN);
        let numbered = |number| {
            let mut name = name.unwrap_or("edits".as_ref()).to_owned();
            name.push(format!(".rescued-{number}.{SUFFIX}"));
            name
        };
        let (home, temporary) = (env::home_dir(), env::temp_dir());
        let in_memory = folder.path().parent();
        let places = [self.file.parent(), home.as_deref(), Some(&temporary), in_memory];
        iproduct!(&self.choices, places.into_iter().flatten()).find_map(|(secrets, place)| {
            let mut paths = (1..u32::MAX).map(|number| place.join(numbered(number)));
            let path = paths.find(|path| Stat::of_name(path).is_err())?;
            let target = plan::text_target(Some(&path), &[], Overwrite::Never).ok()?;
            let draft = Draft::new(secrets.clone(), self.format.clone()).ok()?;
            draft.save(text, None, &target, tally).ok().map(|()| path)
        })
    }
}

/// For those who can open `file` as it is now, as far as the user has agreed to them.
fn for_present_holders(
    file: &Path,
    carrier: &Carrier,
    agreed: &[Holder],
    options: &Options,
) -> Result<Secrets> {
    let input = Input::new(Place::Path(file.into()))?;
    ensure!(input.stat.kind == FileKind::Regular);
    let reader = input.open()?;
    let file = carrier.unlocker.open(reader.header(Encrypted::new)?, "", options)?;
    let mut holders = carrier.unlocker.holders_by_keys(&file)?;
    holders.retain(|holder| {
        holder.is_known()
            && holder.key.as_ref().is_none_or(|key| carrier.allows(key))
            && (holder.is_among(agreed) || !carrier.is_stranger(holder))
    });
    ensure!(holders.iter().any(|holder| carrier.may_be_user(holder)));
    Ok(carrier.carry(holders, &Audience::default())?.secrets)
}

/// For when there is no telling who has access. A key or a passphrase may be shared, and may be
/// what has been revoked, so those serve only a user who has no other slot.
fn for_user_alone(carrier: &Carrier, agreed: &[Holder]) -> Result<Secrets> {
    let own = agreed.iter().filter(|holder| carrier.may_be_user(holder)).cloned();
    let (personal, shared): (Vec<_>, Vec<_>) =
        own.partition(|holder| holder.slot.kind == SlotKind::Recipient);
    let holders = if personal.is_empty() { shared } else { personal };
    // A new file has no holders yet, and gets here only if its list has stopped serving the user.
    let mut user = Audience::default();
    if holders.is_empty() {
        user.own.identities = carrier.unlocker.keyring().identities;
    }
    Ok(carrier.carry(holders, &user)?.secrets)
}
