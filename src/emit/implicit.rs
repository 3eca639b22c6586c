//! Rewrites implicit bindings to name the registers that they were given.

use crate::diagnostic::{Result, Span};
use crate::front::handles::{EXPLICIT, HandleCall, IMPLICIT, is_intrinsic};
use crate::ir::Name;
use crate::shader::Resource;
use crate::text::{Edits, GlobalKind, Module};

/// The two intrinsics have the same operand types, so only the name and two values change.
pub fn rewrite(module: &Module, resources: &[Resource], calls: &[HandleCall], edits: &mut Edits) -> Result<()> {
    let renamed = |span: Span| module.code()[span.range()].replacen(IMPLICIT, EXPLICIT, 1);
    let mut callees = Vec::new();
    for call in calls {
        let Some(&[callee, first, second]) = call.implicit.as_deref() else { continue };
        let binding = resources[call.resource].binding;
        edits.replace(callee, renamed(callee));
        edits.replace(first, (binding.space as i32).to_string());
        edits.replace(second, (binding.register as i32).to_string());
        callees.push(callee.start());
    }
    for id in
        module.globals(GlobalKind::Declaration).filter(|&id| is_intrinsic(module.global(id).name.as_str(), IMPLICIT))
    {
        let (declaration, uses) = (module.global(id), module.uses_of(id)?);
        let explicit = Name::owned(declaration.name.as_str().replacen(IMPLICIT, EXPLICIT, 1));
        // Code that cannot run keeps its calls.
        let kept = uses.iter().filter(|it| callees.binary_search(&it.offset()).is_err()).count();
        match (kept, module.find_global(&explicit)) {
            (0, Some(_)) => edits.remove_declaration(module.source, declaration.span),
            (0, None) => edits.replace(declaration.name_span, renamed(declaration.name_span)),
            (_, None) if kept < uses.len() => {
                let line = renamed(declaration.span) + module.source.newline();
                edits.insert_lines_after(module.source, declaration.span.end(), line);
            }
            _ => {}
        }
    }
    Ok(())
}
