//! `dxmeta build`.

use std::path::PathBuf;

use clap::Args;
use dxmeta::BuildOptions;

use super::failure::Outcome;
use super::files;
use super::target::Target;

#[derive(Args)]
pub struct Arguments {
    /// A module in textual LLVM IR; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The container to write; `-` is standard output
    #[arg(short, value_name = "OUT")]
    output: PathBuf,
    /// Use this bitcode for the DXIL part instead of assembling the module
    #[arg(long, value_name = "FILE")]
    bitcode: Option<PathBuf>,
    /// Carry over this container's root signature, private data, names and members
    #[arg(long, value_name = "ORIGINAL")]
    from: Option<PathBuf>,
    /// Write the digest that D3D12 requires
    #[arg(long)]
    sign: bool,
    /// Keep the ILDB part that the module supplies as a global
    #[arg(long)]
    embed_debug: bool,
    /// Leave ILDB out, even with --embed-debug
    #[arg(long, visible_alias = "slim-debug", overrides_with = "strip_debug")]
    strip_debug: bool,
    #[command(flatten)]
    target: Target,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let input = self.target.read(&self.file)?;
        let [bitcode, from] =
            [&self.bitcode, &self.from].map(|path| path.as_deref().map(files::read_binary).transpose());
        let (bitcode, from, embed_debug) = (bitcode?, from?, self.embed_debug && !self.strip_debug);
        let options = BuildOptions { bitcode: bitcode.as_ref(), from: from.as_ref(), sign: self.sign, embed_debug };
        files::write_binary(&self.output, &dxmeta::build(&input, &options)?)
    }
}
