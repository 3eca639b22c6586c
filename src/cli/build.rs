//! `dxmeta build`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use dxmeta::BuildOptions;

use super::failure::Outcome;
use super::files;
use super::target::TargetOptions;

#[derive(Args)]
pub struct Arguments {
    /// A module in textual LLVM IR; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The file to write; `-` is standard output
    #[arg(short, value_name = "OUT")]
    output: PathBuf,
    /// Write a container, or its listing
    #[arg(long, value_enum, default_value_t = FileType::Obj)]
    filetype: FileType,
    /// Taken as llc takes it; clang and the driver do the optimizing
    #[arg(short = 'O', value_name = "LEVEL", value_parser = ["0", "1", "2", "3"], overrides_with = "_level")]
    _level: Option<String>,
    /// Use this bitcode for the DXIL part instead of assembling the module
    #[arg(long, value_name = "FILE")]
    bitcode: Option<PathBuf>,
    /// The container that the listing came from; what the listing does not say is carried over
    #[arg(long, value_name = "ORIGINAL")]
    from: Option<PathBuf>,
    /// Embed this root signature: text, a container or a bare part
    #[arg(long, value_name = "FILE")]
    root_signature: Option<PathBuf>,
    /// Write the digest that D3D12 requires
    #[arg(long)]
    sign: bool,
    /// Insist on a debug part, which may be a global of the module
    #[arg(long)]
    embed_debug: bool,
    /// Leave the debug part out, even with --embed-debug
    #[arg(long, visible_alias = "slim-debug", overrides_with = "strip_debug")]
    strip_debug: bool,
    #[command(flatten)]
    target: TargetOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum FileType {
    Obj,
    Asm,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let input = self.target.read(&self.file)?;
        let [bitcode, from] =
            [&self.bitcode, &self.from].map(|path| path.as_deref().map(files::read_binary).transpose());
        let root_signature = self.root_signature.as_deref().map(super::root_signature::load).transpose()?;
        let (bitcode, from) = (bitcode?, from?);
        let options = BuildOptions {
            bitcode: bitcode.as_ref(),
            from: from.as_ref(),
            root_signature: root_signature.as_ref(),
            sign: self.sign,
            embed_debug: self.embed_debug,
            strip_debug: self.strip_debug,
        };
        match self.filetype {
            FileType::Obj => files::write_binary(&self.output, &dxmeta::build(&input, &options)?),
            FileType::Asm => {
                let listing = dxmeta::build_listing(&input, &options)?;
                files::write(&self.output, |out| out.write_all(listing.as_bytes()))
            }
        }
    }
}
