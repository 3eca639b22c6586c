//! `dxmeta generate`: what is derived from the clap definitions.

use std::io::{self, Write};
use std::path::Path;

use clap::{CommandFactory, Subcommand};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::failure::Outcome;
use super::{Cli, files};

#[derive(Subcommand)]
pub enum Command {
    /// Print the completion script for a shell
    Completions { shell: Shell },
    /// Print the man page
    Man,
}

impl Command {
    pub fn run(self) -> Outcome {
        let mut definition = Cli::command().bin_name("dxmeta").disable_help_subcommand(true);
        definition.build();
        files::write(Path::new("-"), |output| match self {
            Self::Completions { shell } => shell.try_generate(&definition, output),
            Self::Man => man_page(&definition, output),
        })
    }
}

/// One page for all: the filter, then a section for each command.
fn man_page(definition: &clap::Command, output: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(definition.clone());
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    page.render_description_section(output)?;
    page.render_options_section(output)?;
    definition.get_subcommands().try_for_each(|command| man_sections(command, output))?;
    page.render_extra_section(output)
}

fn man_sections(command: &clap::Command, output: &mut dyn Write) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|inner| man_sections(inner, output));
    }
    let (page, mut sections) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    let title = command.get_bin_name().unwrap_or_default().to_uppercase();
    write!(output, ".SH \"{title}\"\n{}", String::from_utf8_lossy(&sections).replace(".SH ", ".SS "))
}
