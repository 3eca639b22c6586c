//! `dxmeta reflect`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use dxmeta::report::{self, Language, ShaderData, Snapshot, printable};
use dxmeta::shader::Shader;

use super::failure::{Outcome, tell};
use super::target::TargetOptions;
use super::{batch, files};

#[derive(Args)]
pub struct Arguments {
    /// Modules, containers, PDBs or reflection files; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to show them
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Where to write; a file is left alone if an input fails
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    target: TargetOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Tables for people
    Table,
    /// A snapshot for programs, and for `dxmeta diff`
    Json,
    /// Registers and buffer layouts as Rust
    Rust,
    /// The same as a header for C and C++
    C,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let source = |language| {
            self.report(|name, shader| (name, shader), |output, all| report::write_source(output, language, &all))
        };
        match self.format {
            Format::Table => self.report(|name, shader| (name, shader), |output, all| self.tables(output, &all)),
            Format::Json => self.report(
                |name, shader| ShaderData::new(name, &shader),
                |output, all| Snapshot::new(all).write_json(output),
            ),
            Format::Rust => source(Language::Rust),
            Format::C => source(Language::C),
        }
    }

    fn report<T: Send>(
        &self,
        prepare: fn(String, Shader) -> T,
        write: impl FnOnce(&mut dyn Write, Vec<T>) -> io::Result<()>,
    ) -> Outcome {
        let (results, outcome) = batch::run(&self.files, |path| {
            let input = self.target.read(path)?;
            let (shader, name) = (dxmeta::reflect(&input)?, printable(input.name()));
            let mut notes = String::new();
            if shader.names_stripped && input.is_text() {
                notes += &format!(
                    "note: {name} has no names or members, since DXC keeps them in the container; reflect that instead\n"
                );
            }
            for problem in shader.passed_over.iter().flat_map(|error| error.problems()) {
                notes += &format!("warning: {name}: some details are left out: {}\n", printable(problem.message()));
            }
            Ok((prepare(input.name().into(), shader), notes))
        });
        let (reports, notes): (Vec<T>, String) = results.into_iter().unzip();
        if outcome.is_ok() || files::is_standard(&self.output) {
            files::write(&self.output, |output| write(output, reports))?;
        }
        tell(&notes);
        outcome
    }

    fn tables(&self, output: &mut dyn Write, shaders: &[(String, Shader)]) -> io::Result<()> {
        shaders.iter().enumerate().try_for_each(|(index, (name, shader))| {
            if self.files.len() > 1 {
                writeln!(output, "{}File: {}", if index == 0 { "" } else { "\n" }, printable(name))?;
            }
            report::write_table(output, shader)
        })
    }
}
