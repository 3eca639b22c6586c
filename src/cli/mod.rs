//! The command line: clap's definitions, and I/O. What is computed lives in the library.

mod batch;
mod build;
mod check;
mod diff;
mod disassemble;
mod dump;
mod failure;
mod files;
mod filter;
mod format;
mod generate;
mod parts;
mod props;
mod rebind;
mod reflect;
mod root_signature;
mod sign;
mod target;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  dxmeta -S -dxil-metadata-emit < in.ll           Translate, in place of opt
  dxmeta shaders/*.ll --out-dir translated        Translate many files
  dxmeta reflect shader.dxil                      Show the bindings
  dxmeta check shaders/*.dxil                     Find bad bindings
  dxmeta build shader.ll --sign -o shader.dxil    Assemble a listing

Options take one dash or two, and -NAME is short for -passes=NAME.
The exit status is 0 for success, 1 for a fault in a file and 2 for a wrong call.";

/// Translates HLSL resource metadata in LLVM IR to DXIL, and reflects, checks, builds and signs shaders.
///
/// Without a command it is a filter like `opt`.
#[derive(Parser)]
#[command(name = "dxmeta", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    filter: filter::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Show the bindings, entry points and flags of modules or containers
    Reflect(reflect::Arguments),
    /// Check the resources and metadata of modules or containers
    Check(check::Arguments),
    /// Say what changed between a snapshot and shaders, and whether that breaks host code
    Diff(diff::Arguments),
    /// Compile, show and generate root signatures
    RootSignature(root_signature::Arguments),
    /// Move the registers of shaders
    Rebind(rebind::Arguments),
    /// Print the code of a container, a PDB or bitcode
    Disassemble(disassemble::Arguments),
    /// Decode, encode and merge resource properties
    #[command(subcommand)]
    Props(props::Command),
    /// Build a container from a module
    Build(build::Arguments),
    /// Decode the parts of a container
    Dump(dump::Arguments),
    /// Extract, set and strip the parts of a container
    #[command(subcommand)]
    Parts(parts::Command),
    /// Write or verify the digest that D3D12 requires; this does not validate the shader
    Sign(sign::Arguments),
    /// Print shell completions or the man page
    #[command(subcommand)]
    Generate(generate::Command),
}

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let first = arguments.get(1).and_then(|first| first.to_str());
    let outcome: Outcome = if first.is_some_and(|first| first == "help" || Command::has_subcommand(first)) {
        match Cli::parse_from(target::respell(arguments)).command.expect("the first argument is a command") {
            Command::Reflect(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(),
            Command::Diff(arguments) => arguments.run(),
            Command::RootSignature(arguments) => arguments.run(),
            Command::Rebind(arguments) => arguments.run(),
            Command::Disassemble(arguments) => arguments.run(),
            Command::Props(command) => command.run(),
            Command::Build(arguments) => arguments.run(),
            Command::Dump(arguments) => arguments.run(),
            Command::Parts(command) => command.run(),
            Command::Sign(arguments) => arguments.run(),
            Command::Generate(command) => command.run(),
        }
    } else if let Some(failure) = first.and_then(mistyped_command) {
        Err(failure)
    } else {
        // The definitions of the commands take time to build, and only the help or an error needs them.
        let arguments = filter::respell(arguments);
        filter::Arguments::try_parse_from(&arguments).unwrap_or_else(|_| Cli::parse_from(&arguments).filter).run()
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

/// A first argument that is no file, and is close to the name of a command.
fn mistyped_command(word: &str) -> Option<Failure> {
    if word.starts_with('-') || word.contains(['.', '/', '\\']) || std::path::Path::new(word).exists() {
        return None;
    }
    let definitions = Cli::command();
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), name);
    let names = definitions.get_subcommands().map(clap::Command::get_name);
    let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.8)?;
    Some(Failure::Usage(format!("there is no command or file `{word}`; did you mean `dxmeta {nearest}`?")))
}
