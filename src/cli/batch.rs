//! Runs a job on each of many files, in parallel and past failures.

use std::collections::HashMap;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use rayon::prelude::*;

use super::failure::{Failure, Outcome, tell};
use super::files;

/// The results of the files that succeeded, in order, and whether all did. Failures are reported
/// in order too. No file means standard input.
pub fn run<T: Send>(paths: &[PathBuf], job: impl Fn(&Path) -> Outcome<T> + Sync) -> (Vec<T>, Outcome) {
    each(paths, job).map_or_else(|failure| (Vec::new(), Err(failure)), conclude)
}

/// The outcome for each file, with nothing reported. It fails only for a wrong call.
pub fn each<T: Send>(paths: &[PathBuf], job: impl Fn(&Path) -> Outcome<T> + Sync) -> Outcome<Vec<Outcome<T>>> {
    read_standard_input_once(paths.iter())?;
    Ok(match paths {
        [] => vec![job(Path::new("-"))],
        [only] => vec![job(only)],
        _ => {
            let progress = Progress::new(paths.len());
            let outcomes = paths.par_iter().map(|path| job(path)).inspect(|_| progress.advance()).collect();
            progress.clear();
            outcomes
        }
    })
}

pub fn read_standard_input_once<'p>(paths: impl Iterator<Item = &'p PathBuf>) -> Outcome {
    match paths.filter(|path| files::is_standard(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::Usage("standard input can be read only once".into())),
    }
}

/// Reports the failures, and gives the other results and whether there were none.
pub fn conclude<T>(outcomes: Vec<Outcome<T>>) -> (Vec<T>, Outcome) {
    let total = outcomes.len();
    let results: Vec<T> = outcomes.into_iter().filter_map(|outcome| outcome.map_err(Failure::report).ok()).collect();
    let failed = total - results.len();
    if failed > 0 && total > 1 {
        tell(&format!("{failed} of {total} files failed\n"));
    }
    (results, if failed == 0 { Ok(()) } else { Err(Failure::Shown) })
}

/// A count of finished files, shown only on a terminal. A library for this would make a dynamically
/// linked command load libm at every start.
struct Progress {
    done: AtomicUsize,
    total: usize,
    is_shown: bool,
}

impl Progress {
    fn new(total: usize) -> Self {
        Self { done: AtomicUsize::new(0), total, is_shown: io::stderr().is_terminal() }
    }

    fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.is_shown && done.is_multiple_of(self.total.div_ceil(100)) {
            tell(&format!("\r{done}/{} files", self.total));
        }
    }

    fn clear(self) {
        if self.is_shown {
            tell("\r\x1B[K");
        }
    }
}

/// Where a command that rewrites files puts them.
#[derive(Args)]
pub struct Outputs {
    /// Write the result here instead of to standard output
    #[arg(short, value_name = "OUT", conflicts_with = "out_dir")]
    pub output: Option<PathBuf>,
    /// Write each result into this folder, under its input's name
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
}

impl Outputs {
    pub fn path_of(&self, input: &Path) -> PathBuf {
        match &self.out_dir {
            Some(folder) => folder.join(input.file_name().unwrap_or_default()),
            None => self.output.clone().unwrap_or("-".into()),
        }
    }

    /// Makes the folder, if each of `inputs` has an output of its own.
    pub fn prepare(&self, inputs: &[PathBuf]) -> Outcome {
        let refuse = |why: String| Err(Failure::Usage(why));
        let Some(folder) = &self.out_dir else {
            return if inputs.len() > 1 { refuse("several files need --out-dir".into()) } else { Ok(()) };
        };
        if inputs.is_empty() || inputs.iter().any(|path| files::is_standard(path)) {
            return refuse("--out-dir needs named files, not standard input".into());
        }
        let mut writers = HashMap::new();
        for path in inputs {
            // Windows and macOS take names that differ only in case for one.
            let name = path.file_name().unwrap_or_default();
            let key = if cfg!(target_os = "linux") { name.to_owned() } else { name.to_ascii_lowercase() };
            if let Some(other) = writers.insert(key, path) {
                let [other, path, output] = [other, path, &self.path_of(path)].map(|it| it.display().to_string());
                return refuse(format!("{other} and {path} would both be written to {output}"));
            }
        }
        fs::create_dir_all(folder)
            .map_err(|cause| Failure::Other(format!("cannot create {}: {cause}", folder.display())))
    }
}
