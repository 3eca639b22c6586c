//! `dxmeta sign`.

use std::path::PathBuf;

use clap::Args;
use dxmeta::Container;

use super::failure::Outcome;
use super::files;

#[derive(Args)]
pub struct Arguments {
    /// A container; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The file to write, which may be the input; `-` is standard output
    #[arg(short, value_name = "OUT", required_unless_present = "verify")]
    output: Option<PathBuf>,
    /// Check the digest instead of writing it
    #[arg(long, conflicts_with = "output")]
    verify: bool,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let input = files::read_binary(&self.file)?;
        let mut container = Container::parse(&input)?;
        let Some(output) = self.output else { return Ok(container.verify()?) };
        container.sign();
        files::write_binary(&output, &container.to_bytes()?)
    }
}
