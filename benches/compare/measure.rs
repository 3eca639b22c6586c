//! Timing processes and calls.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The median of at least five runs, and of as many as fit in a second.
pub fn median(mut run: impl FnMut()) -> Duration {
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || started.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        run();
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

fn command(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    // Cargo's own library folders would slow the start of every dynamically linked program.
    command.args(&words[1..]).env_remove("LD_LIBRARY_PATH").stdin(Stdio::null()).stdout(Stdio::null());
    command
}

/// The time of a whole process; `None` if the program is not installed.
pub fn process(words: &[String]) -> Option<Duration> {
    let first = command(words).output().ok()?;
    assert!(first.status.success(), "{} failed: {}", words[0], String::from_utf8_lossy(&first.stderr));
    Some(median(|| assert!(command(words).stderr(Stdio::null()).status().is_ok_and(|status| status.success()))))
}

/// The peak memory of a process in bytes, if GNU time is installed.
pub fn peak_memory(words: &[String]) -> Option<u64> {
    let timed = [&["time".into(), "-f".into(), "%M".into()], words].concat();
    let report = String::from_utf8(command(&timed).output().ok()?.stderr).ok()?;
    Some(report.lines().last()?.parse::<u64>().ok()? * 1024)
}
