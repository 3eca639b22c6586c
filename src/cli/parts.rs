//! `dxmeta parts`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use dxmeta::{Container, PartName};

use super::failure::Outcome;
use super::files;

#[derive(Subcommand)]
pub enum Command {
    /// Write one part's data
    Extract {
        #[command(flatten)]
        paths: Paths,
        /// The part, such as RTS0
        name: PartName,
        /// Wrap it in a container of its own, which is how D3D12 loads a root signature
        #[arg(long)]
        wrap: bool,
        /// Write only the bitcode of DXIL, ILDB or STAT
        #[arg(long, conflicts_with = "wrap")]
        bitcode: bool,
    },
    /// Replace or add a part; a root signature is first checked against the shader's bindings
    Set {
        #[command(flatten)]
        paths: Paths,
        /// The part, such as RTS0
        name: PartName,
        /// The file with its data; a root signature may also be text, or in a container
        data: PathBuf,
    },
    /// Remove parts, and debug info or names from the program itself
    Strip {
        #[command(flatten)]
        paths: Paths,
        #[command(flatten)]
        unwanted: Unwanted,
    },
}

#[derive(Args)]
pub struct Paths {
    /// A container; `-` is standard input
    file: PathBuf,
    /// The file to write, which may be the input; `-` is standard output
    #[arg(short, value_name = "OUT")]
    output: PathBuf,
}

#[derive(Args)]
#[group(required = true)]
pub struct Unwanted {
    /// Debug info and sources; ILDN, which names the debug file, stays
    #[arg(long)]
    debug: bool,
    /// Names and members
    #[arg(long)]
    reflection: bool,
    /// Private data
    #[arg(long)]
    private: bool,
    /// The root signature
    #[arg(long)]
    root_signature: bool,
    /// The part of this name, which must be there
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<PartName>,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (Self::Extract { paths, .. } | Self::Set { paths, .. } | Self::Strip { paths, .. }) = &self;
        let mut input = files::read_binary(&paths.file)?;
        // An edit would overwrite a PDB with a container.
        if let Self::Extract { .. } = self {
            input = dxmeta::container_in_pdb(&input)?.unwrap_or(input);
        }
        let mut container = Container::parse(&input)?;
        let bytes = match &self {
            &Self::Extract { name, wrap: true, .. } => container.wrap_part(name)?,
            &Self::Extract { name, bitcode: true, .. } => container.bitcode(name)?.into(),
            &Self::Extract { name, .. } => container.part(name)?.into(),
            Self::Set { name, data, .. } => {
                let (data, mut container) =
                    (if *name == PartName::RTS0 { files::read(data)? } else { files::read_binary(data)? }, container);
                container.set(*name, &data)?;
                container.to_bytes()?
            }
            Self::Strip { unwanted, .. } => {
                unwanted.names.iter().try_for_each(|&name| container.part(name).map(drop))?;
                if unwanted.debug {
                    container.strip_debug_info()?;
                }
                if unwanted.reflection {
                    container.strip_reflection()?;
                }
                let groups: [(bool, &[PartName]); 3] = [
                    (unwanted.private, &[PartName::PRIV]),
                    (unwanted.root_signature, &[PartName::RTS0]),
                    (true, &unwanted.names),
                ];
                groups.into_iter().filter(|group| group.0).for_each(|(_, names)| container.strip(names));
                container.to_bytes()?
            }
        };
        files::write_binary(&paths.output, &bytes)
    }
}
