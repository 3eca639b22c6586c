//! `dxmeta reflect`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use dxmeta::report::{self, printable};

use super::failure::{Outcome, tell};
use super::target::Target;
use super::{batch, files};

#[derive(Args)]
pub struct Arguments {
    /// Modules or containers; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to show them
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Table,
    Json,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let (reports, outcome) = batch::run(&self.files, |path| {
            let input = self.target.read(path)?;
            let (shader, name) = (dxmeta::reflect(&input)?, printable(input.name()));
            let note = (shader.names_stripped && input.is_text()).then(|| {
                format!("note: {name} has no names or members, since DXC keeps them in the container; reflect that instead\n")
            });
            let text = match self.format {
                Format::Json => report::json_entry(input.name(), &shader),
                Format::Table if self.files.len() > 1 => format!("File: {name}\n{}", report::table(&shader)),
                Format::Table => report::table(&shader),
            };
            Ok((text, note.unwrap_or_default()))
        });
        let (texts, notes): (Vec<String>, String) = reports.into_iter().unzip();
        files::print(&if self.format == Format::Json { report::json_document(&texts) } else { texts.join("\n") })?;
        tell(&notes);
        outcome
    }
}
