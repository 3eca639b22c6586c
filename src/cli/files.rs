//! Reading inputs, and writing outputs whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use dxmeta::Input;
use signal_hook::consts as signals;

use super::failure::{Failure, Outcome};

const BUFFER_BYTES: usize = 64 << 10;

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read(path: &Path) -> Outcome<Input> {
    let input = if is_standard(path) { Input::read("<stdin>", io::stdin().lock()) } else { Input::open(path) };
    input.map_err(|cause| unreadable(path, &cause))
}

/// Reads a file that is data, whatever it looks like.
pub fn read_binary(path: &Path) -> Outcome<Input> {
    let input =
        if is_standard(path) { Input::read_binary("<stdin>", io::stdin().lock()) } else { Input::open_binary(path) };
    input.map_err(|cause| unreadable(path, &cause))
}

fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Other(format!("cannot read {}: {cause}", path.display()))
}

pub fn print(text: &str) -> Outcome {
    write(Path::new("-"), |output| output.write_all(text.as_bytes()))
}

pub fn write_binary(path: &Path, bytes: &[u8]) -> Outcome {
    let is_terminal = match is_standard(path) {
        true => io::stdout().is_terminal(),
        false => {
            path.starts_with("/dev") && File::options().append(true).open(path).is_ok_and(|file| file.is_terminal())
        }
    };
    if is_terminal {
        return Err(Failure::Usage(
            "the output is binary, so it is not written to a terminal; name a file with -o".into(),
        ));
    }
    write(path, |output| output.write_all(bytes))
}

pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let buffered = |output: &mut dyn Write| {
        let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
        contents(&mut output).and_then(|()| output.flush())
    };
    let written = match fs::metadata(path) {
        _ if is_standard(path) => buffered(&mut io::stdout().lock()),
        // `/dev/stdout` may stand for a file that the shell has open.
        Ok(old) if !old.is_file() || path.starts_with("/dev/fd") || path == "/dev/stdout" => {
            File::options().append(true).open(path).and_then(|mut device| buffered(&mut device))
        }
        old => replace(path, old.ok(), buffered),
    };
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            let name = if is_standard(path) { "standard output".into() } else { path.display().to_string() };
            Err(Failure::Other(format!("cannot write {name}: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes a new file beside the old one, and renames it over that.
fn replace(
    path: &Path,
    old: Option<fs::Metadata>,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // A link keeps pointing at the file.
    let target = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    defer_interrupts();
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".dxmeta").make_in(target.parent().unwrap_or(&target), create)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    contents(file.as_file_mut())?;
    if !is_interrupted() {
        file.persist(target).map_err(|failure| failure.error)?;
    }
    Ok(())
}

/// A hang-up is left alone, because catching it would undo `nohup`.
const DEFERRED: &[i32] = &[
    signals::SIGINT,
    signals::SIGTERM,
    #[cfg(unix)]
    signals::SIGXFSZ,
];

/// The signal that came while files were being written, or 0.
static INTERRUPT: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// From here on an interrupt waits for [`obey_interrupt`], so that it leaves no temporary file.
fn defer_interrupts() {
    INTERRUPT.get_or_init(|| {
        let received = Arc::default();
        for &signal in DEFERRED {
            _ = signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize);
        }
        received
    });
}

fn interrupt() -> Option<usize> {
    INTERRUPT.get().map(|received| received.load(Ordering::Relaxed)).filter(|&signal| signal != 0)
}

pub fn is_interrupted() -> bool {
    interrupt().is_some()
}

pub fn obey_interrupt() {
    if let Some(signal) = interrupt() {
        _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}
