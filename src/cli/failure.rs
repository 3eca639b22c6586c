//! Why a command failed, and its exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use dxmeta::ErrorKind;
use dxmeta::report::printable;

pub type Outcome<T = ()> = Result<T, Failure>;

/// The library names no options, so the help that does is given here.
const HINTS: [(ErrorKind, &str); 2] = [
    (ErrorKind::MissingTarget, "add one, or pass -mtriple=dxil-pc-shadermodel6.0-compute"),
    (ErrorKind::UnknownSize, "give it with `--size BYTES`"),
];

pub enum Failure {
    /// A fault in an input.
    Input(dxmeta::Error),
    /// A fault that has no place in a file, such as a file that cannot be read.
    Other(String),
    /// A wrong call that clap cannot see.
    Usage(String),
    /// The faults have been shown already.
    Shown,
}

impl From<dxmeta::Error> for Failure {
    fn from(error: dxmeta::Error) -> Self {
        Self::Input(HINTS.iter().fold(error, |error, &(kind, hint)| error.with_help(kind, hint)))
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match &self {
            Self::Input(error) => {
                let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
                tell(&format!("{}\n\n", error.render(colour)));
            }
            Self::Other(message) | Self::Usage(message) => tell(&format!("error: {}\n", printable(message))),
            Self::Shown => {}
        }
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

/// Writes to standard error. If that is closed, nobody is left to tell.
pub fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
