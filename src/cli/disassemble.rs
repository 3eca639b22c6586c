//! `dxmeta disassemble`.

use std::path::PathBuf;

use clap::Args;

use super::failure::Outcome;
use super::files;

#[derive(Args)]
pub struct Arguments {
    /// A container, a PDB or DXIL bitcode; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The listing to write; `-` is standard output
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let listing = dxmeta::disassemble(&files::read(&self.file)?)?;
        files::write(&self.output, |out| out.write_all(listing.as_bytes()))
    }
}
