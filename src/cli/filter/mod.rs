//! The filter, with `opt`'s spellings.

mod spelling;

use std::path::PathBuf;

use clap::Parser;
use dxmeta::{Filter, Pass};

pub use self::spelling::respell;
use self::spelling::{Pipeline, pipeline};
use super::batch::{self, Outputs};
use super::failure::{Outcome, tell};
use super::files;

#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Arguments {
    /// Modules in textual LLVM IR, containers or DXIL bitcode; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write text, as is done anyway
    #[arg(short = 'S', overrides_with = "text")]
    text: bool,
    #[command(flatten)]
    outputs: Outputs,
    /// The passes to run, in order [default: dxil-translate-metadata]
    #[arg(short, long, value_name = "LIST", value_parser = pipeline)]
    passes: Vec<Pipeline>,
    /// Take out the debug info before the passes run
    #[arg(long, overrides_with = "strip_debug")]
    strip_debug: bool,
    /// Verify the module before the passes and after each
    #[arg(long, overrides_with = "verify_each")]
    verify_each: bool,
    /// List the passes
    #[arg(long)]
    print_passes: bool,
    /// Replace the module's target triple
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// Run the passes, but write no module
    #[arg(long)]
    disable_output: bool,
    /// Keep the comments that `opt` would not print
    #[arg(long)]
    keep_comments: bool,
    /// Taken as `opt` takes it; nothing is verified unless that is asked for
    #[arg(long, hide = true, overrides_with = "disable_verify")]
    disable_verify: bool,
    /// Taken as `opt` takes it; text may go to a terminal anyway
    #[arg(short = 'f', hide = true, overrides_with = "force")]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        if self.print_passes {
            return files::print(
                &Pass::all().fold("Module passes:\n".to_owned(), |list, pass| format!("{list}  {pass}\n")),
            );
        }
        let filter = Filter { passes: self.passes(), triple: self.mtriple.clone(), keep_comments: self.keep_comments };
        if !self.disable_output {
            self.outputs.prepare(&self.files)?;
        }
        let (reports, outcome) = batch::run(&self.files, |path| {
            let input = files::read(path)?;
            let filtered = filter.run(&input)?;
            if !self.disable_output {
                files::write(&self.outputs.path_of(path), |output| filtered.write_to(output))?;
            }
            Ok(filtered.report().to_owned())
        });
        tell(&reports.concat());
        outcome
    }

    fn passes(&self) -> Vec<Pass> {
        let named: Vec<_> = match self.passes.as_slice() {
            [] => Filter::default().passes,
            pipelines => pipelines.iter().flat_map(|pipeline| pipeline.0.iter().copied()).collect(),
        };
        let verify = self.verify_each.then_some(Pass::Verify);
        let passes = self.strip_debug.then_some(Pass::StripDebug).into_iter().chain(named);
        verify.into_iter().chain(passes.flat_map(|pass| [pass].into_iter().chain(verify))).collect()
    }
}
