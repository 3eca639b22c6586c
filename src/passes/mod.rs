//! Whatever changes code, as a pass from one `Program` to the next.

pub mod downgrade;
pub mod lower;
pub mod rebind;
pub mod records;
pub mod strip;

use crate::ir::Program;

/// Takes out the functions whose names `is_meant` accepts, and every call to them. They must give
/// no values. Says whether there were any.
fn remove_calls(program: &mut Program, is_meant: impl Fn(&str) -> bool) -> bool {
    let gives_nothing = |ty| program.types.signature(ty).is_some_and(|it| it.0 == crate::ir::TypeId::VOID);
    let doomed = program.globals().filter(|(_, global)| is_meant(global.as_str()) && gives_nothing(global.ty));
    let doomed: rustc_hash::FxHashSet<_> = doomed.map(|(id, _)| id).collect();
    if doomed.is_empty() {
        return false;
    }
    program.edit_bodies(|program, _, body| {
        body.retain(|_, instruction| program.callee(&instruction.op).is_none_or(|callee| !doomed.contains(&callee)));
    });
    program.retain_globals(|id, _| !doomed.contains(&id));
    true
}
