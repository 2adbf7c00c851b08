//! Asking git about a clone.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use twinefish::public_keys::PublicKey;

use crate::secrets::public_keys::Listed;
use crate::secrets::{Origin, SecretReader};
use crate::sys::{self, DependentChild};

pub const MERGE_DRIVER: &str = "merge.twinefish.driver";

/// Runs git in the current directory, and returns its output.
pub fn git(args: &[&str]) -> Result<String> {
    output_of(Command::new("git"), args)
}

fn output_of(mut git: Command, args: &[&str]) -> Result<String> {
    git.args(args).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = DependentChild::output(&mut git, &[]).context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git: {}", complaint.lines().next().unwrap_or(""));
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The allowed list that `git setup` was given in the clone that holds `file`.
pub fn listed_at_setup(file: &Path) -> Result<Option<Vec<PublicKey>>> {
    let Some(words) = merge_driver_for(file) else { return Ok(None) };
    let values_of = |flag: &'static str| {
        words.iter().tuple_windows().filter(move |(name, _)| *name == flag).map(|(_, value)| value)
    };
    let keys: Vec<_> = values_of("--to").cloned().collect();
    let paths: Vec<_> = values_of("--to-file").map(|word| path_in(word)).collect();
    let files = Origin::files("--to-file", &paths);
    let listed = Listed::read(&keys, &files, &mut SecretReader::new(&[]))?.keys;
    Ok((!listed.is_empty()).then_some(listed))
}

fn merge_driver_for(file: &Path) -> Option<Vec<String>> {
    let folder = file.canonicalize().ok()?.parent()?.to_owned();
    let ask = |args: &[&str]| {
        let mut git = Command::new("git");
        git.current_dir(&folder).env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
        output_of(git, args).ok()
    };
    // A folder that was cloned can itself be laid out as a repository, with a configuration of
    // anyone's making. The file then lies inside that repository.
    let repository = ask(&["rev-parse", "--git-dir"])?;
    if folder.starts_with(folder.join(repository.trim_end_matches('\n')).canonicalize().ok()?) {
        return None;
    }
    shlex::split(&ask(&["config", "--local", "--get", MERGE_DRIVER])?.replace("%%", "%"))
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
