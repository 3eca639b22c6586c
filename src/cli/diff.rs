//! `dxmeta diff`.

use clap::Args;

use super::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Outcome {
        Err(Failure::Usage("this command is not written yet".into()))
    }
}
