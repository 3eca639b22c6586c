//! Turns a program of any LLVM into one that LLVM 3.7 can hold and Microsoft's validator takes.
//!
//! Only what informs an optimizer is left out. Whatever else 3.7 lacks stays, for the writer to refuse.

mod attributes;
mod instructions;
mod metadata;
mod pointers;

use crate::diagnostic::Result;
use crate::dxil::DXIL_TRIPLE;
use crate::ir::{DataLayout, Program};

/// The program must be valid.
pub fn downgrade(program: &mut Program) -> Result<()> {
    let (triple, at) = program.triple.take().unwrap_or_default();
    instructions::downgrade(program);
    attributes::downgrade(program, triple == DXIL_TRIPLE);
    metadata::downgrade(program);
    if program.opaque_pointers {
        pointers::give_types(program)?;
    }
    let layout = program.data_layout.as_ref().map_or(DataLayout::DXIL, |layout| &layout.0);
    let known_rules = layout.split('-').filter(|rule| *rule != "ve" && !rule.starts_with(['A', 'F', 'G', 'P']));
    program.set_data_layout(Vec::from_iter(known_rules).join("-"));
    program.triple = Some((DXIL_TRIPLE.into(), at));
    Ok(())
}
