//! What the passes write: edits to the module, and the printers' text.

pub mod implicit;
mod legal;
mod metadata;
mod names;
mod nodes;
pub mod parts;
pub mod printers;
mod symbol_types;
mod symbols;

use crate::check::hints;
use crate::diagnostic::{Result, gather};
use crate::front;
use crate::ir::Definitions;
use crate::text::{Edits, GlobalKind, Module};

/// Translates a module, unless it is finished.
pub fn translation(module: &Module, edits: &mut Edits) -> Result<()> {
    if front::is_finished(module)? {
        return Ok(());
    }
    let mut translation = front::translate(module)?;
    implicit::rewrite(module, &translation.shader.resources, &std::mem::take(&mut translation.calls), edits)?;
    legal::module_flags(module, edits)?;
    gather(legal::loops(module, edits)?.iter().map(|node| hints::loop_hints(module, node)))?;
    metadata::write(module, translation, edits)
}

/// Adds `lines` that define types, after those that the module has.
fn insert_types(module: &Module, edits: &mut Edits, lines: String) {
    insert_section(module, edits, types_end(module), header_end(module), lines);
}

/// Adds `lines` that define global variables, after the module's variables and types.
pub fn insert_variables(module: &Module, edits: &mut Edits, lines: String) {
    let last = module.globals(GlobalKind::Variable).next_back().map(|id| module.global(id).span.end());
    insert_section(
        module,
        edits,
        last.filter(|_| last > types_end(module)),
        types_end(module).max(header_end(module)),
        lines,
    );
}

fn types_end(module: &Module) -> Option<usize> {
    module.named_types().map(|(_, span)| span.end()).max()
}

fn header_end(module: &Module) -> Option<usize> {
    [module.triple(), module.data_layout_text()].into_iter().flatten().map(|(_, span)| span.end()).max()
}

/// Continues the section that ends at `section_end`, or starts one after `earlier_end`.
fn insert_section(
    module: &Module,
    edits: &mut Edits,
    section_end: Option<usize>,
    earlier_end: Option<usize>,
    mut lines: String,
) {
    let source = module.source;
    match (section_end, earlier_end) {
        _ if lines.is_empty() => {}
        (Some(end), _) => edits.insert_lines_after(source, end, lines),
        (None, end) => {
            let end = end.unwrap_or(source.code().len());
            lines.insert_str(0, source.newline());
            edits.insert_lines_after(source, end, lines);
        }
    }
}
