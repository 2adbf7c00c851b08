//! Work trees: what git says of them, and the lists of recipients in their folders.

mod lists;

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use twinefish::public_keys::PublicKey;

pub use lists::{Found, LIST_NAME, Lists, RUN_SETUP};

use crate::report::Failure;
use crate::secrets::public_keys::{Listed, describe};
use crate::secrets::{AllowedList, SecretReader};
use crate::sys::{self, DependentChild, Stat};

pub const MERGE_DRIVER: &str = "merge.twinefish.driver";

/// The setting by which `git setup` marks a clone whose lists the user trusts.
pub const MARK: &str = "twinefish.trustLists";

/// Runs git in the current directory, and returns its output.
pub fn git(args: &[&str]) -> Result<String> {
    Ok(String::from_utf8_lossy(&output_of(Command::new("git"), args)?).into())
}

fn output_of(mut git: Command, args: &[&str]) -> Result<Vec<u8>> {
    git.args(args).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = DependentChild::output(&mut git, &[]).context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git: {}", complaint.lines().next().unwrap_or(""));
    Ok(output.stdout)
}

/// `folder` with no link on the way to it, or as much of it as exists.
pub fn real_folder(folder: &Path) -> Option<PathBuf> {
    let folder = path::absolute(Path::new(".").join(folder)).ok()?;
    folder.ancestors().find_map(|start| start.canonicalize().ok())
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WorkTree {
    top: PathBuf,
}

impl WorkTree {
    /// The one that holds a [`real_folder`].
    ///
    /// git never checks out the name `.git`. So the search goes by that alone, and a cloned folder
    /// that is laid out as a bare repository, with a configuration of anyone's making, is none.
    pub fn around(folder: &Path) -> Option<Self> {
        let mut above = folder.ancestors().take_while(|folder| !folder.ends_with(".git"));
        let top = above.find(|folder| Stat::of_name(&folder.join(".git")).is_ok())?;
        Some(Self { top: top.into() })
    }

    /// git is left to find the repository, and so refuses one that belongs to another user.
    fn git(&self, args: &[&str]) -> Result<Vec<u8>> {
        let mut git = Command::new("git");
        git.current_dir(&self.top).args(["-c", "core.fsmonitor="]);
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_CONFIG"] {
            git.env_remove(name);
        }
        // A hook runs at the top of its own work tree, and is told which index is being committed.
        if real_folder(".".as_ref()).as_ref() != Some(&self.top) {
            git.env_remove("GIT_INDEX_FILE");
        }
        output_of(git, args)
    }

    fn setting(&self, options: &[&str]) -> Option<String> {
        let value = self.git(&[&["config", "--local", "--get"], options].concat()).ok()?;
        Some(String::from_utf8_lossy(&value).trim_end_matches('\n').into())
    }

    fn is_marked(&self) -> bool {
        self.setting(&["--bool", MARK]).is_some_and(|value| value == "true")
    }

    /// Every file that git tracks, or would add.
    pub fn unignored_files(&self) -> Result<HashSet<PathBuf>> {
        let names = self.git(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
        Ok(names.split(|&byte| byte == 0).map(|name| self.top.join(sys::os_name(name))).collect())
    }
}

/// The allowed list that `git setup` was given in the clone that holds `file`.
pub fn listed_at_setup(file: &Path) -> Result<Option<Vec<PublicKey>>> {
    let Some(words) = merge_driver_for(file) else { return Ok(None) };
    let values_of = |flag: &'static str| {
        words.iter().tuple_windows().filter(move |(name, _)| *name == flag).map(|(_, value)| value)
    };
    let keys: Vec<_> = values_of("--to").cloned().collect();
    let paths: Vec<_> = values_of("--to-file").map(|word| path_in(word)).collect();
    let listed = Listed::read(&keys, "--to-file", &paths, &mut SecretReader::new(&[]))?.keys;
    Ok((!listed.is_empty()).then_some(listed))
}

/// Whoever can push can add to a folder's `list`. So it chooses the people for a new `file` only
/// from among those whom `git setup` was given, if it was given any.
pub fn check_within_setup_list(file: &Path, list: &AllowedList) -> Result<()> {
    if list.name.is_none() || !list.is_trusted {
        return Ok(());
    }
    let at_setup = listed_at_setup(file)
        .context("cannot read the recipients list given to `twinefish git setup`")?;
    let is_stranger = |key: &&PublicKey| at_setup.as_ref().is_some_and(|keys| !keys.contains(key));
    if let Some(stranger) = list.listed.keys.iter().find(is_stranger) {
        let cause = format!(
            "{} names {}, who is not on the list given to `twinefish git setup`",
            list.name(),
            describe(stranger)
        );
        bail!(Failure::usage(cause).hint(
            "add them to the list given to `twinefish git setup`, or name the recipients with -T"
        ));
    }
    Ok(())
}

/// The words of the merge driver's command in the clone that holds `file`.
pub fn merge_driver_for(file: &Path) -> Option<Vec<String>> {
    let tree = WorkTree::around(&real_folder(file.parent()?)?)?;
    merge_driver_words(&tree.setting(&[MERGE_DRIVER])?)
}

/// The words of a merge driver's line in git's configuration, where each `%` of theirs is doubled.
pub fn merge_driver_words(line: &str) -> Option<Vec<String>> {
    shlex::split(&line.replace("%%", "%"))
}

/// `setup` writes each byte of a path that is not UTF-8 as `$(printf '\377')`.
fn path_in(word: &str) -> PathBuf {
    let mut parts = word.split(r"$(printf '\");
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for (octal, rest) in parts.filter_map(|part| part.split_once("')")) {
        bytes.extend(u8::from_str_radix(octal, 8));
        bytes.extend(rest.as_bytes());
    }
    sys::os_name(&bytes).into_owned().into()
}
