//! Runs a job on each of many files, in parallel and past failures.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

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
