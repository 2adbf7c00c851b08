//! `--exclude`

use std::path::Path;

use anyhow::Result;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::args::groups::Exclusions;
use crate::report::Failure;

/// What a walk leaves out.
pub struct Excluded(Gitignore);

impl Exclusions {
    pub fn compile(&self) -> Result<Excluded> {
        let refuse = |error| Failure::usage(format_args!("--exclude: {error}"));
        let mut lines = GitignoreBuilder::new(".");
        for glob in &self.exclude {
            // Nobody gives a comment as a flag's value, and Emacs names its backups `#name#`.
            let escape = if glob.starts_with('#') { "\\" } else { "" };
            lines.add_line(None, &format!("{escape}{glob}")).map_err(refuse)?;
        }
        Ok(Excluded(lines.build().map_err(refuse)?))
    }
}

impl Excluded {
    /// `path` starts below the folder that is walked.
    pub fn matches(&self, path: &Path, is_directory: bool) -> bool {
        self.0.matched(path, is_directory).is_ignore()
    }

    /// A file that is an argument is matched by its last name.
    pub fn matches_named_file(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| self.matches(Path::new(name), false))
    }

    /// Whether it or a folder above it matches, so that a walk never meets it.
    pub fn hides(&self, path: &Path, is_directory: bool) -> bool {
        let mut above = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        self.matches(path, is_directory) || above.any(|folder| self.matches(folder, true))
    }
}
