//! An input, where its output goes, and what becomes of the two.

use std::path::PathBuf;

use twinefish::Report;

use super::inputs::Input;
use crate::failure::Failure;
use crate::ui;

pub struct Job {
    pub input: Input,
    pub target: Target,
}

/// Where an output goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// `insisted` is `-o -`, which lets a terminal have anything.
    Stdout { insisted: bool },
    /// A device or a FIFO: written as it is, and never renamed, removed or chmodded.
    Direct(PathBuf),
    /// A regular file, with symbolic links resolved.
    File { path: PathBuf, overwrite: Overwrite },
}

impl Target {
    pub fn overwrite(&self) -> Overwrite {
        if let Self::File { overwrite, .. } = self { *overwrite } else { Overwrite::Never }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Stdout { .. } => "stdout".into(),
            Self::Direct(path) | Self::File { path, .. } => ui::escape(path),
        }
    }
}

/// Whether an output may take the place of an existing file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// The command has no `--force`.
    Never,
    Unforced,
    Forced,
}

impl Overwrite {
    pub fn by_flag(force: bool) -> Self {
        if force { Self::Forced } else { Self::Unforced }
    }

    pub fn refusal(self) -> Failure {
        Failure::refusal("already exists").hint(match self {
            Self::Never => "this command never overwrites, so name another file",
            _ => "--force replaces it, and -o names another output",
        })
    }
}

/// What becomes of an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Kept,
    /// Deleted once its output is safe.
    Removed,
    /// Its output takes its name.
    Replaced,
}

/// Whether the output holds all that the input did.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    Whole,
    /// The input has other text around its armor.
    OnlyTheArmor,
}

impl Coverage {
    /// For an input that has been read to its end.
    pub fn of(report: Report) -> Self {
        if report.has_other_text { Self::OnlyTheArmor } else { Self::Whole }
    }
}
