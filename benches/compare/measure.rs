//! Timing processes and calls.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
const TURN: Duration = Duration::from_millis(60);

/// Something to time.
pub type Task<'a> = Box<dyn Fn() + 'a>;

/// The median time of each task. They take turns, so that a machine's drift falls on all alike.
pub fn medians(tasks: &[Task]) -> Vec<Duration> {
    let mut times = vec![Vec::new(); tasks.len()];
    for _ in 0..ROUNDS {
        for (task, times) in tasks.iter().zip(&mut times) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let start = Instant::now();
                task();
                times.push(start.elapsed());
            }
        }
    }
    times
        .into_iter()
        .map(|mut times| {
            let middle = times.len() / 2;
            *times.select_nth_unstable(middle).1
        })
        .collect()
}

fn command(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    // Cargo's own library folders would slow the start of every dynamically linked program.
    command.args(&words[1..]).env_remove("LD_LIBRARY_PATH").stdin(Stdio::null()).stdout(Stdio::null());
    command
}

/// A whole process; `None` if the program is not installed.
pub fn process(words: Vec<String>) -> Option<Task<'static>> {
    let first = command(&words).output().ok()?;
    assert!(first.status.success(), "{} failed: {}", words[0], String::from_utf8_lossy(&first.stderr));
    Some(Box::new(move || assert!(command(&words).stderr(Stdio::null()).status().is_ok_and(|status| status.success()))))
}

/// The peak memory of a process in bytes, if GNU time is installed.
pub fn peak_memory(words: &[String]) -> Option<u64> {
    let timed = [&["time".into(), "-f".into(), "%M".into()], words].concat();
    let report = String::from_utf8(command(&timed).output().ok()?.stderr).ok()?;
    Some(report.lines().last()?.parse::<u64>().ok()? * 1024)
}
