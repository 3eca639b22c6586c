//! Reading inputs, and writing outputs whole or not at all.

mod interrupt;
mod output;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use dxmeta::Input;

use self::output::Output;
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
    let output = Output::open(path);
    if output.as_ref().is_ok_and(Output::is_terminal) {
        return Err(Failure::Usage(
            "the output is binary, so it is not written to a terminal; name a file with -o".into(),
        ));
    }
    conclude(path, output.and_then(|it| it.write(|output| output.write_all(bytes).and_then(|()| output.flush()))))
}

pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let buffered = |output: &mut dyn Write| {
        let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
        contents(&mut output).and_then(|()| output.flush())
    };
    conclude(path, Output::open(path).and_then(|output| output.write(buffered)))
}

/// A reader that has gone away wants no more, which is no failure.
fn conclude(path: &Path, written: io::Result<()>) -> Outcome {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            let name = if is_standard(path) { "standard output".into() } else { path.display().to_string() };
            Err(Failure::Other(format!("cannot write {name}: {cause}")))
        }
        _ => Ok(()),
    }
}
