//! `dxmeta dump`.

use std::path::PathBuf;

use clap::Args;
use dxmeta::{Container, report};

use super::failure::Outcome;
use super::files;
use super::format::Format;

#[derive(Args)]
pub struct Arguments {
    /// A container or a PDB; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How to show it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let format = match self.format {
            Format::Text => report::Format::Text,
            Format::Json => report::Format::Json,
        };
        let input = files::read_binary(&self.file)?;
        let input = dxmeta::container_in_pdb(&input)?.unwrap_or(input);
        files::print(&Container::parse(&input)?.dump(format)?)
    }
}
