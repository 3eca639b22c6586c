//! Rewrites implicit bindings to name the registers that they were given.

use crate::front::handles::{EXPLICIT, HandleCall, IMPLICIT, is_intrinsic};
use crate::ir::Name;
use crate::shader::Resource;
use crate::text::{Edits, GlobalKind, Module};

/// The two intrinsics have the same operand types, so only the name and two values change.
pub fn rewrite(module: &Module, resources: &[Resource], calls: &[HandleCall], edits: &mut Edits) {
    let renamed = |span: crate::diagnostic::Span| module.code()[span.range()].replacen(IMPLICIT, EXPLICIT, 1);
    for call in calls {
        let Some([callee, first, second]) = call.implicit else { continue };
        let binding = resources[call.resource].binding;
        edits.replace(callee, renamed(callee));
        edits.replace(first, (binding.space as i32).to_string());
        edits.replace(second, (binding.register as i32).to_string());
    }
    for declaration in module.globals(GlobalKind::Declaration).map(|id| module.global(id)) {
        let name = declaration.name.as_str();
        if !is_intrinsic(name, IMPLICIT) {
            continue;
        }
        match module.find_global(&Name::owned(name.replacen(IMPLICIT, EXPLICIT, 1))) {
            Some(_) => edits.remove_declaration(module.source, declaration.span),
            None => edits.replace(declaration.name_span, renamed(declaration.name_span)),
        }
    }
}
