//! The `opt`-like filter: passes from text to text.

mod pass;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use self::pass::{LoweringStep, Pass, UnknownPass};
use super::build;
use super::disassemble::disassemble;
use super::input::Input;
use crate::diagnostic::{Error, Result, Span};
use crate::emit::{self, printers};
use crate::ir::{Definitions, Escaped, Program, verify};
use crate::passes::strip;
use crate::text::{self, Draft, Edited, Edits, Module};
use crate::{check, front};

/// The passes to run on a module, and how. The default translates its metadata.
#[derive(Clone, Debug)]
pub struct Filter {
    /// In order.
    pub passes: Vec<Pass>,
    /// A target triple that replaces the module's.
    pub triple: Option<String>,
    /// Whether to keep the comments that `opt` would not print.
    pub keep_comments: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self { passes: vec![Pass::TranslateMetadata], triple: None, keep_comments: false }
    }
}

/// What a [`Filter`] made. It borrows the unchanged text from its input.
pub struct Filtered<'i> {
    text: Edited<'i>,
    report: String,
}

impl Filtered<'_> {
    /// Writes the module in many slices, so `writer` should be buffered.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        self.text.write(|slice| writer.write_all(slice.as_bytes()))
    }

    /// The module.
    pub fn to_text(&self) -> String {
        self.text.to_text()
    }

    /// What the printing passes said.
    pub fn report(&self) -> &str {
        &self.report
    }
}

impl Filter {
    /// Runs the passes. A container or bitcode is disassembled first, and errors point into that listing.
    pub fn run<'i>(&self, input: &'i Input) -> std::result::Result<Filtered<'i>, Error> {
        if !input.is_text() {
            let listing = Input::new(format!("{} (disassembled)", input.name()), disassemble(input)?);
            return self.run(&listing).map(|Filtered { text, report }| Filtered { text: text.into_owned(), report });
        }
        input.attempt(|| {
            let (mut draft, mut report) = (Draft::new(input.source()?), String::new());
            if self.triple.is_some() || self.passes.is_empty() {
                draft.pass(|module, edits| self.set_triple(module, edits))?;
            }
            for passes in self.passes.chunk_by(|a, b| [a, b].into_iter().all(|&it| needs_program(it))) {
                run_passes(passes, &mut draft, &mut report)?;
            }
            Ok(Filtered { text: draft.finish(self.keep_comments), report })
        })
    }

    fn set_triple(&self, module: &Module, edits: &mut Edits) -> Result<()> {
        let Some(triple) = &self.triple else { return Ok(()) };
        let string = format!("\"{}\"", Escaped(triple.as_bytes()));
        match module.triple() {
            Some((_, span)) => edits.replace(span, string),
            None => edits.insert(0, format!("target triple = {string}{}", module.source.newline())),
        }
        Ok(())
    }
}

/// Translates a module's HLSL metadata to DXIL's, as the default [`Filter`] does.
pub fn translate(input: &Input) -> std::result::Result<String, Error> {
    Ok(Filter::default().run(input)?.to_text())
}

fn needs_program(pass: Pass) -> bool {
    matches!(pass, Pass::Verify | Pass::StripDebug | Pass::Lower(_))
}

/// Runs one pass on the text, or a row of them on one program.
fn run_passes(passes: &[Pass], draft: &mut Draft, report: &mut String) -> Result<()> {
    match passes[0] {
        Pass::TranslateMetadata => draft.pass(|module, edits| match build::is_root_signature(module) {
            true => front::root_signature::read_target(module).map(drop),
            false => emit::translation(module, edits),
        }),
        Pass::ImplicitBinding => draft.pass(|module, edits| {
            let bindings = front::bindings(module)?;
            emit::implicit::rewrite(module, &bindings.resources, &bindings.calls, edits)
        }),
        Pass::ValidateBindings => {
            draft.pass(|module, _| check::check_root_signatures(module, &front::bound_shader(module)?))
        }
        Pass::PrintShaderFlags => draft.pass(|module, _| printers::flags(module, report)),
        Pass::PrintResources => draft.pass(|module, _| printers::binding_table(module, report)),
        Pass::PrintResourceAnalysis => draft.pass(|module, _| printers::resources(module, report)),
        Pass::PrintMetadata => draft.pass(|module, _| printers::metadata(module, report)),
        Pass::PrintRootSignature => draft.pass(|module, _| printers::root_signatures(module, report)),
        Pass::Embed => build::embed_bitcode(draft),
        Pass::Globals => build::embed_bitcode(draft).and_then(|()| draft.pass(build::embed_parts)),
        Pass::Verify | Pass::StripDebug | Pass::Lower(_) => {
            if passes.iter().any(|pass| matches!(pass, Pass::Lower(_))) {
                draft.pass(emit::translation)?;
            }
            draft.pass(|module, edits| run_on_program(passes, module, edits))
        }
    }
}

fn run_on_program(passes: &[Pass], module: &Module, edits: &mut Edits) -> Result<()> {
    let (mut program, mut shader, mut has_changed): (Program, _, _) = (text::resolve(module)?, None, false);
    for pass in passes {
        match pass {
            // The debug info of later LLVMs never gets into the program.
            Pass::StripDebug => {
                has_changed |=
                    strip::debug_info(&mut program) | module.named_metadata_spans("llvm.dbg.cu").next().is_some()
            }
            Pass::Lower(step) => {
                let translated = shader.take().map_or_else(|| front::shader(module), Ok)?;
                step.pass().run(&mut program, shader.insert(translated))?;
                has_changed = true;
            }
            _ => _ = verify(&program)?,
        }
    }
    if has_changed {
        let mut printed = String::new();
        text::print(&program, &mut |_, _, _| {}, &mut printed)?;
        edits.replace(Span::new(0, module.code().len()), printed);
    }
    Ok(())
}
