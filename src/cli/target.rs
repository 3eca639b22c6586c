//! `-mtriple`, which every command that reads text takes.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use dxmeta::Input;

use super::failure::Outcome;
use super::files;

#[derive(Args)]
pub struct TargetOptions {
    /// Read text as if it had this target triple
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
}

impl TargetOptions {
    pub fn read(&self, path: &Path) -> Outcome<Input> {
        let input = files::read(path)?;
        Ok(match &self.mtriple {
            Some(triple) => input.with_triple(triple),
            None => input,
        })
    }
}

/// Gives a second dash to the options that LLVM's tools take with one.
pub fn respell(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        let text = argument.to_str().unwrap_or_default();
        if matches!(text.split('=').next(), Some("-mtriple" | "-filetype")) {
            *argument = format!("-{text}").into();
        }
    }
    arguments
}
