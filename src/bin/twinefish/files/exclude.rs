//! `--exclude`: each pattern is a line of a `.gitignore` in the walked folder, and a path too.

use std::path::{Component, Path, PathBuf, is_separator};

use anyhow::Result;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use itertools::Itertools;

use crate::report::Failure;

/// What a run leaves out.
#[derive(Default)]
pub struct Excluded {
    globs: Vec<Glob>,
    as_given: Patterns,
}

struct Glob {
    line: String,
    /// If it can be read as a path: the folder that it leads into, with no link on the way, and
    /// what it says below that.
    path: Option<(PathBuf, String)>,
}

/// What is left out of one folder.
#[derive(Clone)]
pub struct Patterns(Gitignore);

impl Default for Patterns {
    fn default() -> Self {
        Self(Gitignore::empty())
    }
}

impl Excluded {
    pub fn new(globs: &[String]) -> Result<Self> {
        let globs = globs.iter().map(|glob| Glob::new(glob)).collect_vec();
        let as_given = Patterns::new(globs.iter().map(|glob| glob.line.clone()))
            .map_err(|error| Failure::usage(format_args!("--exclude: {error}")))?;
        Ok(Self { globs, as_given })
    }

    pub fn below(&self, root: &Path) -> Patterns {
        let has_paths = self.globs.iter().any(|glob| glob.path.is_some());
        let root = has_paths.then(|| root.canonicalize().ok()).flatten();
        let lines = self
            .globs
            .iter()
            .flat_map(|glob| {
                [root.as_ref().and_then(|root| glob.line_below(root)), Some(glob.line.clone())]
            })
            .flatten();
        Patterns::new(lines).unwrap_or_else(|_| self.as_given.clone())
    }

    /// Whether an argument is left out. A file is matched by its last name, and either by its path.
    pub fn matches_argument(&self, path: &Path, is_directory: bool) -> bool {
        let (Some(name), Some(parent)) = (path.file_name(), path.parent()) else { return false };
        let parent = || Path::new(".").join(parent).canonicalize().ok();
        let parent = self.globs.iter().any(|glob| glob.path.is_some()).then(parent).flatten();
        let Some(parent) = parent else {
            return !is_directory && self.as_given.matches(name.as_ref(), false);
        };
        let lines = self.globs.iter().flat_map(|glob| {
            glob.line_below(&parent).into_iter().chain((!is_directory).then(|| glob.line.clone()))
        });
        Patterns::new(lines).is_ok_and(|patterns| patterns.matches(name.as_ref(), is_directory))
    }
}

impl Glob {
    fn new(glob: &str) -> Self {
        // Nobody gives a comment as a flag's value, and Emacs names its backups `#name#`.
        let line = if glob.starts_with('#') { format!("\\{glob}") } else { glob.into() };
        let path = Path::new(glob.strip_prefix('!').unwrap_or(glob));
        let mut folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        let path = folders.find_map(|folder| {
            Some((folder.canonicalize().ok()?, with_slashes(path.strip_prefix(folder).ok()?)))
        });
        Self { line, path }
    }

    /// Its meaning as a path, as a line for the canonical `root`.
    fn line_below(&self, root: &Path) -> Option<String> {
        let (folder, rest) = self.path.as_ref()?;
        let way = folder.strip_prefix(root).ok()?;
        let negation = if self.line.starts_with('!') { "!" } else { "" };
        let slash = if self.line.ends_with(is_separator) { "/" } else { "" };
        let way = literally(&with_slashes(way));
        // A name may have brackets or stars of its own.
        let exact = folder.join(rest).symlink_metadata().is_ok().then(|| literally(rest));
        let rest = exact.as_ref().unwrap_or(rest);
        let path = [&way, rest].into_iter().filter(|part| !part.is_empty()).join("/");
        Some(format!("{negation}/{path}{slash}"))
    }
}

fn with_slashes(path: &Path) -> String {
    path.components().map(Component::as_os_str).map(|name| name.to_string_lossy()).join("/")
}

fn literally(text: &str) -> String {
    let escaped = |c| "\\*?[]{} ".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escaped).collect()
}

impl Patterns {
    fn new(lines: impl Iterator<Item = String>) -> Result<Self, ignore::Error> {
        let mut builder = GitignoreBuilder::new(".");
        for line in lines {
            builder.add_line(None, &line)?;
        }
        builder.build().map(Self)
    }

    /// `path` starts below the folder.
    pub fn matches(&self, path: &Path, is_directory: bool) -> bool {
        self.0.matched(path, is_directory).is_ignore()
    }

    /// Whether it or a folder above it matches, so that a walk never meets it.
    pub fn hide(&self, path: &Path, is_directory: bool) -> bool {
        let mut above = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        self.matches(path, is_directory) || above.any(|folder| self.matches(folder, true))
    }
}
