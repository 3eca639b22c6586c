//! `dxmeta check`.

use std::path::{Path, PathBuf};

use clap::Args;
use dxmeta::report::printable;
use dxmeta::{CheckOptions, LocalRootSignature, Location};
use serde::Serialize;

use super::failure::{Failure, Outcome};
use super::format::Format;
use super::target::TargetOptions;
use super::{batch, files, root_signature};

#[derive(Args)]
#[command(
    after_help = "This checks resources and metadata, not arithmetic or control flow. As text, it prints nothing if all is well."
)]
pub struct Arguments {
    /// Modules or containers; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the files as the shaders of one pipeline, and hold them against each other
    #[arg(long)]
    pipeline: bool,
    /// Hold the bindings against this root signature, as text or compiled, instead of the shader's own
    #[arg(long, value_name = "FILE")]
    root_signature: Option<PathBuf>,
    /// Give a library this local root signature, for the shaders and hit groups named before `=` or else for all
    #[arg(long, value_name = "[NAME,...=]FILE")]
    local_root_signature: Vec<PathBuf>,
    /// How to report; JSON goes to standard output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    target: TargetOptions,
}

impl Arguments {
    pub fn run(mut self) -> Outcome {
        if self.files.is_empty() {
            self.files.push("-".into());
        }
        let options = self.options()?;
        let outcomes = match self.pipeline {
            true => self.check_pipeline(&options)?,
            false => batch::each(&self.files, |path| Ok(dxmeta::check_with(&self.target.read(path)?, &options)?))?,
        };
        match self.format {
            Format::Text => batch::conclude(outcomes).1,
            Format::Json => print_json(&self.files, &outcomes),
        }
    }

    fn options(&self) -> Outcome<CheckOptions> {
        let paths = self.files.iter().chain(&self.root_signature).chain(&self.local_root_signature);
        batch::read_standard_input_once(paths)?;
        let mut options = CheckOptions::default();
        options.root_signature = self.root_signature.as_deref().map(root_signature::load).transpose()?;
        let mut named = Vec::new();
        for argument in &self.local_root_signature {
            let split = argument.to_str().and_then(|it| it.split_once('=')).filter(|_| !argument.exists());
            let (names, path) = split.map_or(("", argument.as_path()), |(names, path)| (names, Path::new(path)));
            if let Some(twice) = names.split(',').find(|it| named.contains(it)) {
                let subject = if twice.is_empty() { "all shaders".into() } else { format!("`{twice}`") };
                return Err(Failure::Usage(format!("two local root signatures are given for {subject}")));
            }
            named.extend(names.split(','));
            let exports = names.split_terminator(',').map(String::from).collect();
            options.local_root_signatures.push(LocalRootSignature::new(root_signature::load(path)?, exports));
        }
        Ok(options)
    }

    fn check_pipeline(&self, options: &CheckOptions) -> Outcome<Vec<Outcome>> {
        let read = batch::each(&self.files, |path| self.target.read(path))?;
        if read.iter().any(Result::is_err) {
            return Ok(read.into_iter().map(|input| Ok(dxmeta::check_with(&input?, options)?)).collect());
        }
        let inputs: Vec<_> = read.into_iter().flatten().collect();
        Ok(dxmeta::check_pipeline(&inputs, options).into_iter().map(|result| Ok(result?)).collect())
    }
}

#[derive(Serialize)]
struct Report {
    version: u32,
    ok: bool,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    ok: bool,
    problems: Vec<ReportedProblem>,
    /// How many more there are.
    omitted: usize,
}

#[derive(Default, Serialize)]
struct ReportedProblem {
    kind: String,
    message: String,
    help: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    part: Option<String>,
    offset: Option<usize>,
}

impl From<&dxmeta::Problem> for ReportedProblem {
    fn from(problem: &dxmeta::Problem) -> Self {
        let (kind, message) = (problem.kind().to_string(), printable(problem.message()).into());
        let placeless = Self { kind, message, help: problem.help().map(|it| printable(it).into()), ..Self::default() };
        match problem.location().clone() {
            Location::Text { line, column } => Self { line: Some(line), column: Some(column), ..placeless },
            Location::Binary { part, offset } => Self { part, offset: Some(offset), ..placeless },
        }
    }
}

fn print_json(paths: &[PathBuf], outcomes: &[Outcome]) -> Outcome {
    let report = |(path, outcome): (&PathBuf, &Outcome)| {
        let (problems, omitted) = match outcome {
            Ok(()) | Err(Failure::Shown) => (Vec::new(), 0),
            Err(Failure::Input(error)) => {
                (error.problems().iter().map(ReportedProblem::from).collect(), error.omitted())
            }
            Err(Failure::Other(message) | Failure::Usage(message)) => (
                vec![ReportedProblem {
                    kind: "unreadable".into(),
                    message: printable(message).into(),
                    ..ReportedProblem::default()
                }],
                0,
            ),
        };
        FileReport { file: printable(&path.to_string_lossy()).into(), ok: outcome.is_ok(), problems, omitted }
    };
    let ok = outcomes.iter().all(Result::is_ok);
    let report = Report { version: 1, ok, files: paths.iter().zip(outcomes).map(report).collect() };
    files::write(Path::new("-"), |output| {
        serde_json::to_writer_pretty(&mut *output, &report)?;
        writeln!(output)
    })?;
    if ok { Ok(()) } else { Err(Failure::Shown) }
}
