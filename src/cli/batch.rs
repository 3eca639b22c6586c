//! Runs a job on each of many files, in parallel and past failures.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::failure::{Failure, Outcome, tell};
use super::files;

/// The results of the files that succeeded, in order, and whether all did. Failures are reported
/// in order too. No file means standard input.
pub fn run<T: Send>(paths: &[PathBuf], job: impl Fn(&Path) -> Outcome<T> + Sync) -> (Vec<T>, Outcome) {
    let outcomes = match paths {
        [] => vec![job(Path::new("-"))],
        [only] => vec![job(only)],
        _ if paths.iter().filter(|path| files::is_standard(path)).count() > 1 => {
            return (Vec::new(), Err(Failure::Usage("standard input can be read only once".into())));
        }
        _ => {
            // It draws itself only on a terminal.
            let style = ProgressStyle::with_template("{pos}/{len} files {wide_bar}").expect("the template is valid");
            let progress = ProgressBar::new(paths.len() as u64).with_style(style);
            let wanted = paths.par_iter().filter(|_| !files::is_interrupted());
            let outcomes = wanted.map(|path| job(path)).inspect(|_| progress.inc(1)).collect();
            progress.finish_and_clear();
            outcomes
        }
    };
    let total = outcomes.len();
    let results: Vec<T> = outcomes.into_iter().filter_map(|outcome| outcome.map_err(Failure::report).ok()).collect();
    let failed = total - results.len();
    if failed > 0 && total > 1 {
        tell(&format!("{failed} of {total} files failed\n"));
    }
    (results, if failed == 0 { Ok(()) } else { Err(Failure::Shown) })
}
