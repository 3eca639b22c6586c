//! `dxmeta root-signature`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use dxmeta::root_signature::{GenerateOptions, RootSignature, RootVersion};
use dxmeta::{ErrorKind, RootSignatureOptions};

use super::failure::{Outcome, tell};
use super::target::TargetOptions;
use super::{batch, files};

const EXAMPLES: &str = "\
Examples:
  dxmeta root-signature compile root.txt -o root.bin
  dxmeta root-signature compile shader.hlsl --define RS -o root.bin
  dxmeta root-signature show shader.dxil
  dxmeta root-signature generate vs.dxil ps.dxil --root-constants Draw";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write the signed container that D3D12 loads
    Compile {
        #[command(flatten)]
        source: SignatureSource,
        /// Where to write it; `-` is standard output
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Print the root signature of any input
    Show {
        #[command(flatten)]
        source: SignatureSource,
        #[command(flatten)]
        output: ShownSignature,
    },
    /// Print a root signature that covers a set of shaders
    Generate {
        /// Modules or containers; none, or `-`, is standard input
        #[arg(value_name = "SHADER")]
        files: Vec<PathBuf>,
        /// Make this cbuffer root constants; give its name, or its register as in `b0` or `b0,space1`
        #[arg(long, value_name = "NAME")]
        root_constants: Vec<String>,
        /// Make this cbuffer, or raw or structured buffer, a root descriptor
        #[arg(long, value_name = "NAME")]
        root_descriptor: Vec<String>,
        /// The version of the format
        #[arg(long, value_parser = versions(), default_value = "1.1")]
        version: RootVersion,
        #[command(flatten)]
        output: ShownSignature,
        #[command(flatten)]
        target: TargetOptions,
    },
}

#[derive(Args)]
struct SignatureSource {
    /// Text, an HLSL file, a module, a container or a bare part; none, or `-`, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Take this macro of an HLSL file, or this subobject or entry point of a library
    #[arg(long, value_name = "NAME")]
    define: Option<String>,
    /// The version of the format [default: its own; for text 1.1, or 1.2 if it needs that]
    #[arg(long, value_parser = versions())]
    version: Option<RootVersion>,
    #[command(flatten)]
    target: TargetOptions,
}

#[derive(Args)]
struct ShownSignature {
    /// How to write it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Where to write it; `-` is standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// HLSL's syntax
    Text,
    /// Data
    Json,
    /// The signed container that D3D12 loads
    Container,
}

fn versions() -> impl TypedValueParser<Value = RootVersion> {
    PossibleValuesParser::new(["1.0", "1.1", "1.2"]).try_map(|text| text.parse::<RootVersion>())
}

/// Reads the file of a `--root-signature` option.
pub fn load(path: &Path) -> Outcome<RootSignature> {
    let hint = "choose one with `dxmeta root-signature compile --define NAME`";
    Ok(RootSignature::parse(&files::read_binary(path)?).map_err(|it| it.with_help(ErrorKind::Ambiguous, hint))?)
}

impl SignatureSource {
    fn read(self) -> Outcome<RootSignature> {
        let mut options = RootSignatureOptions::default();
        (options.name, options.version) = (self.define, self.version);
        let read = RootSignature::parse_with(&self.target.read(&self.file)?, &options);
        Ok(read.map_err(|error| error.with_help(ErrorKind::Ambiguous, "choose one with `--define NAME`"))?)
    }
}

impl ShownSignature {
    fn write(self, signature: &RootSignature) -> Outcome {
        match self.format {
            Format::Text => files::write(&self.output, |output| writeln!(output, "{signature}")),
            Format::Json => files::write(&self.output, |output| output.write_all(signature.to_json().as_bytes())),
            Format::Container => files::write_binary(&self.output, &signature.to_container()?),
        }
    }
}

impl Arguments {
    pub fn run(self) -> Outcome {
        match self.command {
            Command::Compile { source, output } => {
                ShownSignature { format: Format::Container, output }.write(&source.read()?)
            }
            Command::Show { source, output } => {
                let (is_chosen, signature) = (source.version.is_some(), source.read()?);
                let version = signature.version;
                if matches!(output.format, Format::Text) && version != RootVersion::default() && !is_chosen {
                    tell(&format!("note: the text does not say that this is version {version}\n"));
                }
                output.write(&signature)
            }
            Command::Generate { files, root_constants, root_descriptor, version, output, target } => {
                let (shaders, outcome) = batch::run(&files, |path| target.read(path));
                outcome?;
                let mut options = GenerateOptions::default();
                (options.root_constants, options.root_descriptors) = (root_constants, root_descriptor);
                options.version = version;
                output.write(&RootSignature::generate(&shaders, &options)?)
            }
        }
    }
}
