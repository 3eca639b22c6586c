//! The filter, with `opt`'s spellings.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dxmeta::{Filter, Pass};
use strum::IntoEnumIterator;

use super::failure::{Failure, Outcome, tell};
use super::{batch, files};

#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Arguments {
    /// Modules in textual LLVM IR; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write text, as is done anyway
    #[arg(short = 'S', overrides_with = "text")]
    text: bool,
    /// Write to this file instead of standard output
    #[arg(short, value_name = "OUT", conflicts_with = "out_dir")]
    output: Option<PathBuf>,
    /// Write each module into this folder, under its own name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// The passes to run, in order [default: dxil-translate-metadata]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = pass_parser())]
    passes: Vec<Pass>,
    /// Replace the module's target triple
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// Run the passes, but write no module
    #[arg(long)]
    disable_output: bool,
    /// Keep the comments that `opt` would not print
    #[arg(long)]
    keep_comments: bool,
}

fn pass_parser() -> impl TypedValueParser<Value = Pass> {
    let names = Pass::iter().map(|pass| match pass {
        Pass::TranslateMetadata => PossibleValue::new(<&str>::from(pass)).alias("dxil-metadata-emit"),
        _ => PossibleValue::new(<&str>::from(pass)),
    });
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Pass>())
}

/// Turns `opt`'s `-name` into clap's `--name`, and `-PASS` into `--passes=PASS`.
pub fn respell(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let Some(option) = argument.to_str().and_then(|text| text.strip_prefix('-')) else { continue };
        let option = option.strip_prefix('-').unwrap_or(option);
        *argument = match option.split('=').next().unwrap_or_default().len() {
            0 => continue,
            1 => format!("-{option}"),
            _ if option.parse::<Pass>().is_ok() => format!("--passes={option}"),
            _ => format!("--{option}"),
        }
        .into();
    }
    arguments
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let passes = if self.passes.is_empty() { Filter::default().passes } else { self.passes.clone() };
        let filter = Filter { passes, triple: self.mtriple.clone(), keep_comments: self.keep_comments };
        if !self.disable_output {
            self.prepare_outputs()?;
        }
        let (reports, outcome) = batch::run(&self.files, |path| {
            let input = files::read(path)?;
            let filtered = filter.run(&input)?;
            if !self.disable_output {
                files::write(&self.output_of(path), |output| filtered.write_to(output))?;
            }
            Ok(filtered.report().to_owned())
        });
        tell(&reports.concat());
        outcome
    }

    fn output_of(&self, input: &Path) -> PathBuf {
        match &self.out_dir {
            Some(folder) => folder.join(input.file_name().unwrap_or_default()),
            None => self.output.clone().unwrap_or("-".into()),
        }
    }

    fn prepare_outputs(&self) -> Outcome {
        let refuse = |why: String| Err(Failure::Usage(why));
        let Some(folder) = &self.out_dir else {
            return if self.files.len() > 1 { refuse("several files need --out-dir".into()) } else { Ok(()) };
        };
        if self.files.is_empty() || self.files.iter().any(|path| files::is_standard(path)) {
            return refuse("--out-dir needs named files, not standard input".into());
        }
        let mut writers = HashMap::new();
        for path in &self.files {
            // Windows and macOS take names that differ only in case for one.
            let name = path.file_name().unwrap_or_default();
            let key = if cfg!(target_os = "linux") { name.to_owned() } else { name.to_ascii_lowercase() };
            if let Some(other) = writers.insert(key, path) {
                let output = self.output_of(path);
                return refuse(format!(
                    "{} and {} would both be written to {}",
                    other.display(),
                    path.display(),
                    output.display()
                ));
            }
        }
        fs::create_dir_all(folder)
            .map_err(|cause| Failure::Other(format!("cannot create {}: {cause}", folder.display())))
    }
}
