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
    /// Those that are paths, for the root of the file system.
    as_paths: Option<Patterns>,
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
    /// A pattern without a slash counts as a path only if it is one of several `arguments`.
    pub fn new(globs: &[String], arguments: &[PathBuf]) -> Result<Self> {
        let globs = globs.iter().map(|glob| Glob::new(glob)).collect_vec();
        let as_given = Patterns::new(globs.iter().map(|glob| glob.line.clone()))
            .map_err(|error| Failure::usage(format_args!("--exclude: {error}")))?;
        let as_path = |glob: &Glob| match Path::new(&glob.line) {
            // `/tmp` means that folder of the tree, even if the tree lies in /tmp.
            path if path.has_root() && path.iter().count() == 2 => None,
            path if arguments.len() > 1 && arguments.iter().any(|it| it == path) => {
                Glob::new(&Path::new(".").join(path).to_string_lossy()).line_below(None)
            }
            _ => glob.line_below(None),
        };
        let lines = globs.iter().filter_map(as_path).collect_vec();
        let as_paths = (!lines.is_empty()).then(|| Patterns::new(lines.into_iter())).transpose()?;
        Ok(Self { globs, as_given, as_paths })
    }

    pub fn below(&self, root: &Path) -> Patterns {
        let has_paths = self.globs.iter().any(|glob| glob.path.is_some());
        let root = has_paths.then(|| root.canonicalize().ok()).flatten();
        let as_path = |glob: &Glob| glob.line_below(Some(root.as_ref()?));
        let lines = self.globs.iter().flat_map(|glob| [as_path(glob), Some(glob.line.clone())]);
        Patterns::new(lines.flatten()).unwrap_or_else(|_| self.as_given.clone())
    }

    /// Whether an argument is left out: by its path or, if it is a file, by its last name.
    pub fn matches_argument(&self, path: &Path, is_directory: bool) -> bool {
        let (Some(name), Some(parent)) = (path.file_name(), path.parent()) else { return false };
        let hide = |patterns: &Patterns| {
            let parent = Path::new(".").join(parent).canonicalize();
            parent.is_ok_and(|parent| {
                patterns.hide(with_slashes(&parent.join(name)).as_ref(), is_directory)
            })
        };
        (!is_directory && self.as_given.matches(name.as_ref(), false))
            || self.as_paths.as_ref().is_some_and(hide)
    }
}

impl Glob {
    fn new(glob: &str) -> Self {
        let (negation, pattern) = glob.split_at(usize::from(glob.starts_with('!')));
        let path = Path::new(pattern);
        let line = match pattern.strip_prefix("./") {
            // It is no path from here, so it is one from the walked folder.
            Some(below) if path.symlink_metadata().is_err() => format!("{negation}/{below}"),
            // Nobody gives a comment as a flag's value, and Emacs names its backups `#name#`.
            _ if glob.starts_with('#') => format!("\\{glob}"),
            _ => glob.into(),
        };
        let mut folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        let path = folders.find_map(|folder| {
            Some((folder.canonicalize().ok()?, with_slashes(path.strip_prefix(folder).ok()?)))
        });
        Self { line, path }
    }

    /// Its meaning as a path, as a line for the canonical `root` or else for the file system's.
    fn line_below(&self, root: Option<&Path>) -> Option<String> {
        let (folder, rest) = self.path.as_ref()?;
        let way = root.map_or(Some(&**folder), |root| folder.strip_prefix(root).ok())?;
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

/// Without its root.
fn with_slashes(path: &Path) -> String {
    let names =
        path.components().filter(|part| !matches!(part, Component::RootDir | Component::Prefix(_)));
    names.map(Component::as_os_str).map(|name| name.to_string_lossy()).join("/")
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
