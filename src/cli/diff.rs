//! `dxmeta diff`.

use std::path::{Path, PathBuf};

use clap::Args;
use dxmeta::report::{Change, Snapshot};

use super::failure::{Failure, Outcome};
use super::format::Format;
use super::target::TargetOptions;
use super::{batch, files};

#[derive(Args)]
#[command(after_help = "It prints nothing if nothing differs. The exit status is 1 if something does.")]
pub struct Arguments {
    /// A snapshot from `dxmeta reflect --format json`, or a shader
    #[arg(value_name = "OLD")]
    old: PathBuf,
    /// Shaders, or another snapshot; none, or `-`, is standard input
    #[arg(value_name = "NEW")]
    new: Vec<PathBuf>,
    /// Fail only for changes that break host code
    #[arg(long)]
    breaking: bool,
    /// Let the old snapshot have shaders that are not given
    #[arg(long)]
    partial: bool,
    /// How to show the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Where to write them
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    target: TargetOptions,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        if files::is_standard(&self.old) && (self.new.is_empty() || self.new.iter().any(|it| files::is_standard(it))) {
            return Err(Failure::Usage("standard input can be read only once".into()));
        }
        let read = |path: &Path| Ok(Snapshot::read(&self.target.read(path)?)?);
        let old: Outcome<_> = read(&self.old);
        let (old, (new, outcome)) = (old?, batch::run(&self.new, read));
        let new = Snapshot::new(new.into_iter().flat_map(|snapshot| snapshot.shaders));
        // A file that could not be read has not been removed.
        let changes = if self.partial || outcome.is_err() { old.diff_partial(&new) } else { old.diff(&new) };
        files::write(&self.output, |output| match self.format {
            Format::Text => changes.iter().try_for_each(|change| writeln!(output, "{change}")),
            Format::Json => Change::write_json(&changes, output),
        })?;
        outcome?;
        if changes.iter().any(|change| change.breaking || !self.breaking) { Err(Failure::Shown) } else { Ok(()) }
    }
}
