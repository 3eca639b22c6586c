//! `dxmeta check`.

use std::path::PathBuf;

use clap::Args;

use super::batch;
use super::failure::Outcome;
use super::target::Target;

#[derive(Args)]
#[command(
    after_help = "This checks resources and metadata, not arithmetic or control flow. It prints nothing if all is well."
)]
pub struct Arguments {
    /// Modules or containers; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Hold the bindings against this root signature, bare or in a container, instead of the shader's own
    #[arg(long, value_name = "CONTAINER")]
    root_signature: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let root_signature = self.root_signature.as_deref().map(super::root_signature::load).transpose()?;
        batch::run(&self.files, |path| Ok(dxmeta::check(&self.target.read(path)?, root_signature.as_ref())?)).1
    }
}
