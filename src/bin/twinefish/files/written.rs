//! A finished output beside its input, and the checks that let that input go.

use std::fs;

use anyhow::{Context, Result, bail};
use twinefish::ReadAt;

use super::Place;
use super::job::{Coverage, Fate, Job};
use super::pending::Pending;
use super::reader::{Reader, Uncounted};
use crate::failure::Failure;
use crate::sys::{self, Kind, Stat};
use crate::ui;

pub const CHANGED: &str = "it changed while it was being read";

/// The output has no name yet.
pub struct Written<'a> {
    pub job: &'a Job,
    pub input: Reader,
    pub output: Pending,
    pub coverage: Coverage,
}

impl Written<'_> {
    /// Only a removed input passes on its time: backups must notice a file encrypted anew.
    pub fn take_attributes(&self, fate: Fate, mode_mask: u32) -> Result<()> {
        let model = &self.input.stat;
        let is_file = self.job.input.place != Place::Stdin && model.kind == Kind::Regular;
        match fate {
            Fate::Kept => {}
            Fate::Removed => self.output.take_time(model).context("cannot set its time")?,
            Fate::Replaced => self.output.take_owner(model).context("cannot keep its owner")?,
        }
        let mode = if is_file { model.mode & mode_mask } else { 0o600 };
        sys::set_mode(self.output.file(), mode).context("cannot set its permissions")
    }

    pub fn read_back(&self, check: impl Fn(&dyn ReadAt, &dyn ReadAt) -> Result<()>) -> Result<()> {
        sys::forget_cached(self.output.file());
        let checked = check(&self.input.again(), &Uncounted(self.output.file()));
        let cause = match checked {
            _ if self.input.has_changed() => CHANGED.into(),
            Err(error) => format!("its output does not read back: {error:#}"),
            Ok(()) => return Ok(()),
        };
        Err(self.left_alone(&cause))
    }

    /// Whether the input's name stands for nothing but what the output now holds.
    pub fn check_dispensable(&self) -> Result<()> {
        let Place::Path(path) = &self.job.input.place else {
            bail!(self.left_alone("it is a stream"))
        };
        let named = Stat::of_name(path).with_context(|| self.job.input.place.name())?;
        if named.kind == Kind::Link {
            bail!(self.left_alone("it is a symbolic link"));
        }
        if named.id != self.input.stat.id || self.input.has_changed() {
            bail!(self.left_alone(CHANGED));
        }
        if self.coverage == Coverage::OnlyTheArmor {
            bail!(self.left_alone("it has other text around its armor"));
        }
        Ok(())
    }

    pub fn let_input_go(&self, fate: Fate) -> Result<()> {
        let name = || self.job.input.place.name();
        if let (Fate::Removed, Place::Path(path)) = (fate, &self.job.input.place) {
            self.check_dispensable()?;
            fs::remove_file(path).context("cannot remove").with_context(name)?;
        }
        if fate != Fate::Kept && self.input.stat.links > 1 {
            ui::warn(format_args!("{}: other hard links keep its old content", name()));
        }
        Ok(())
    }

    fn left_alone(&self, cause: &str) -> anyhow::Error {
        Failure::refusal(format!("{}: left as it is, because {cause}", self.job.input.place.name()))
            .into()
    }
}
