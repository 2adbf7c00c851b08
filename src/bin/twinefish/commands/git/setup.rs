//! `twinefish git setup`: a line in `.gitattributes`, and the clone's drivers and its mark.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, io, iter, path};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;
use itertools::Itertools;

use crate::args::repository::DriverFlags;
use crate::commands::work_tree::{MARK, MERGE_DRIVER, git, merge_driver_for, merge_driver_words};
use crate::files::input::names_descriptor;
use crate::report::{Failure, ui};
use crate::secrets::{Provenance, SecretReader, path_in_variable};
use crate::sys::{FileKind, Stat};

/// Without `-text`, git may change what it takes for line ends in the ciphertext.
const ATTRIBUTES: &str = "*.twf diff=twinefish merge=twinefish -text";

/// Stands for a file that has not been added yet.
const NEW_FILE: &str = "*.twf";

pub fn run(flags: &DriverFlags) -> Result<()> {
    let options = flags.options()?;
    let (reading, writing) = (reading_flags(flags)?, writing_flags(flags)?);
    // This also refuses a secret that was given in place of a name, before that is written down.
    let carrier = flags.carrier(&options, &mut SecretReader::new(&[]))?;
    let top = top_of_work_tree()?;
    let keyring = carrier.unlocker.keyring();
    if keyring.provenance == Provenance::Defaults && keyring.key_count() == 0 {
        ui::warn(
            "no key or identity was given or found, so git will ask for a passphrase each time it \
             reads a version of a file",
        );
    }

    let program = own_path().context("cannot find this program's own path")?;
    let driver = |name: &str| [program.clone().into(), "git".into(), name.into()];
    let diff = shell_line(&[&driver("diff-driver")[..], &reading].concat())? + " --";
    let merge = shell_line(&[&driver("merge-driver")[..], &reading, &writing].concat())?;
    // git fills in what follows a `%`, and quotes `%P` itself.
    let merge = merge.replace('%', "%%") + " --marker-size %L -- %O %A %B %P";

    let earlier = merge_driver_for(&top.join(NEW_FILE)).unwrap_or_default();
    let present = merge_driver_words(&merge).unwrap_or_default();
    let present: Vec<_> = flags_with_values(&present).collect();
    let dropped = flags_with_values(&earlier).filter(|flag| !present.contains(flag));
    let dropped = dropped.unique().map(ui::escape).join(", ");
    if !dropped.is_empty() {
        ui::warn(format_args!(
            "the earlier setup had {dropped}, and this one does not; to keep those flags, run \
             setup again with them"
        ));
    }

    let attributes = top.join(".gitattributes");
    add_attributes(&attributes).with_context(|| ui::escape(&attributes))?;
    for (name, value) in [
        // The cache would keep plaintext in `.git`.
        ("diff.twinefish.cachetextconv", "false"),
        ("diff.twinefish.textconv", &diff),
        ("merge.twinefish.name", "twinefish, which merges the plaintexts"),
        (MERGE_DRIVER, &merge),
        (MARK, "true"),
    ] {
        git(&["config", "--local", "--replace-all", name, value])?;
    }
    check_in_force(&top)
}

/// Each flag among `words`, with its value if it has one.
fn flags_with_values(words: &[String]) -> impl Iterator<Item = String> {
    let flags = words.chunk_by(|_, next| !next.starts_with("--"));
    flags.filter(|words| words[0].starts_with("--")).map(|words| words.join(" "))
}

/// The path by which this program was started. A package manager keeps a link there, and changes
/// where it leads with each upgrade.
fn own_path() -> io::Result<PathBuf> {
    let real = env::current_exe()?;
    let (id, typed) = (Stat::of_path(&real)?.id, env::args_os().next().unwrap_or_default());
    let search = env::var_os("PATH").unwrap_or_default();
    let places = match Path::new(&typed).file_name() == Some(&typed) {
        true => env::split_paths(&search).map(|folder| folder.join(&typed)).collect(),
        false => vec![typed.into()],
    };
    let is_this = |path: &PathBuf| Stat::of_path(path).is_ok_and(|stat| stat.id == id);
    Ok(places.iter().filter_map(|path| direct_path(path).ok()).find(is_this).unwrap_or(real))
}

/// The flags that open a file, for both drivers.
fn reading_flags(flags: &DriverFlags) -> Result<Vec<OsString>> {
    let given = &flags.change.reading;
    if given.passphrase.passphrase_fd.is_some() {
        bail!(
            Failure::usage("git cannot pass --passphrase-fd on to its diff and merge drivers")
                .hint("use --passphrase-file or --passphrase-env")
        );
    }
    let mut words = Arguments::default();
    words.switch("--passphrase", given.passphrase.passphrase);
    words.paths("--passphrase-file", &given.passphrase.passphrase_file)?;
    words.values("--passphrase-env", &given.passphrase.passphrase_env);
    words.paths("--key-file", &given.key_file)?;
    words.values("--key-env", &given.key_env);
    words.paths("--identity", &given.identity)?;
    words.values("--identity-env", &given.identity_env);
    if words.0.is_empty() {
        // git may be started where these are not set, as by a graphical client.
        words.paths("--key-file", &path_in_variable("TWINEFISH_KEY_FILE"))?;
        words.paths("--identity", &path_in_variable("TWINEFISH_IDENTITY"))?;
    }
    words.paths("--signer", &given.trust.signer)?;
    words.switch("--no-kdf-limit", given.no_kdf_limit);
    words.values("--threads", flags.engine.threads.map(|threads| threads.to_string()));
    words.values("--kernel", &flags.engine.kernel);
    Ok(words.0)
}

/// The flags that only a merge needs.
fn writing_flags(flags: &DriverFlags) -> Result<Vec<OsString>> {
    let mut words = Arguments::default();
    words.values("--to", &flags.allowed.to);
    words.paths("--to-file", &flags.allowed.to_file)?;
    words.paths("--sign", &flags.change.signing.sign)?;
    words.switch("--hide-recipients", flags.change.signing.hide_recipients);
    words.switch("--drop-signature", flags.change.drop_signature);
    Ok(words.0)
}

/// Arguments that mean the same at any later time, and in any directory.
#[derive(Default)]
struct Arguments(Vec<OsString>);

impl Arguments {
    fn switch(&mut self, flag: &str, is_on: bool) {
        self.0.extend(is_on.then(|| flag.into()));
    }

    fn values(&mut self, flag: &str, values: impl IntoIterator<Item: AsRef<OsStr>>) {
        self.0.extend(values.into_iter().flat_map(|value| [flag.into(), value.as_ref().into()]));
    }

    fn paths<'a>(&mut self, flag: &str, all: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        for path in all {
            let is_descriptor = names_descriptor(path, 0)
                || ["/dev/fd", "/proc/self"].iter().any(|folder| path.starts_with(folder));
            if is_descriptor || Stat::of_path(path).is_ok_and(|stat| stat.kind == FileKind::Stream)
            {
                let why = "must name a regular file, as git's diff and merge drivers will \
                    read it later";
                bail!(Failure::usage(format_args!("{flag} {why}")));
            }
            self.values(flag, [direct_path(path)?]);
        }
        Ok(())
    }
}

/// An absolute path with no `..`, since a checkout may remove the folder that one leads out of.
fn direct_path(path: &Path) -> Result<PathBuf> {
    let path = path::absolute(path)?;
    let detour = path.ancestors().find(|start| start.ends_with(Component::ParentDir));
    match detour.map(|detour| (detour.canonicalize(), detour)) {
        Some((Ok(start), detour)) => Ok(start.join(path.strip_prefix(detour)?)),
        // If it leads nowhere, reading it will say so.
        _ => Ok(path),
    }
}

/// `words` for the POSIX shell that git uses on every system, each quoted so that it stays text.
fn shell_line(words: &[OsString]) -> Result<String> {
    let quote = |word: &OsString| {
        let mut line = String::new();
        for chunk in word.as_encoded_bytes().utf8_chunks() {
            line += &shlex::try_quote(chunk.valid())?;
            // The configuration stays UTF-8 even if a path is not.
            for byte in chunk.invalid() {
                line += &format!(r#""$(printf '\{byte:o}')""#);
            }
        }
        anyhow::Ok(line)
    };
    Ok(words.iter().map(quote).collect::<Result<Vec<_>>>()?.join(" "))
}

/// As a path from the current directory.
fn top_of_work_tree() -> Result<PathBuf> {
    let answer = git(&["rev-parse", "--is-inside-work-tree", "--show-cdup"])?;
    let top =
        answer.strip_prefix("true").context("the current folder is not in a git work tree")?;
    Ok(top.trim().into())
}

/// Appends our line, unless the file has it.
fn add_attributes(path: &Path) -> Result<()> {
    let content = match Stat::of_name(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        stat => {
            ensure!(stat?.kind == FileKind::Regular, "git reads it only if it is a regular file");
            fs::read(path)?
        }
    };
    ensure!(!content.contains(&0), "git cannot read UTF-16, so save it as UTF-8");
    let (text, _) = UTF_8.decode_with_bom_removal(&content);
    let is_ours = |line: &str| line.split_whitespace().eq(ATTRIBUTES.split(' '));
    if text.lines().any(is_ours) {
        return Ok(());
    }
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start = if text.is_empty() || text.ends_with('\n') { "" } else { end };
    let mut file = File::options().append(true).create(true).open(path)?;
    Ok(file.write_all(format!("{start}{ATTRIBUTES}{end}").as_bytes())?)
}

/// Fails if git would handle a new `.twf` file, or one that is there, in some other way.
fn check_in_force(top: &Path) -> Result<()> {
    let top = if top.as_os_str().is_empty() { ".".into() } else { top.to_string_lossy() };
    let listing = ["-C", &top, "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let found = git(&[&listing[..], &["--", "*.twf", "*/.gitattributes"]].concat())?;
    let found = found.replace("/.gitattributes\0", &format!("/{NEW_FILE}\0"));
    let paths: Vec<_> = iter::once(NEW_FILE).chain(found.split_terminator('\0')).collect();
    // A command line has room for only so many.
    for paths in paths.chunks(64) {
        let question = ["-C", &top, "check-attr", "-z", "diff", "merge", "text", "--"];
        for (path, name, value) in git(&[&question, paths].concat())?.split('\0').tuples() {
            let is_ours = value == if name == "text" { "unset" } else { "twinefish" };
            // One file may be marked as binary on purpose, and git then leaves its bytes alone.
            let is_marked = value == "unset" && path != NEW_FILE;
            // Vendored code often has this, and by it git would leave a binary file alone too.
            let is_harmless = value == "auto" && path.ends_with(&format!("/{NEW_FILE}"));
            if !(is_ours || is_marked || is_harmless) {
                let cause = format!(
                    "git would not use twinefish for {path}, whose `{name}` attribute is {value}"
                );
                let hint = format!(
                    "add this as the last line of .git/info/attributes (for this clone) or of the \
                     .gitattributes that sets that attribute (for every clone): {ATTRIBUTES}"
                );
                bail!(Failure::refusal(cause).hint(hint));
            }
        }
    }
    Ok(())
}
