//! Takes the output of clang 21 and later to DXIL.
//!
//! The passes first make the code plain, so that every address and handle can be read off the
//! instructions that compute it. Then they replace clang's resources, intrinsics, variables and
//! types with DXIL's. Each leaves a valid program, and `docs/lowering.md` shows what each does.

mod editor;
mod finish;
mod fold;
mod inline;
mod intrinsics;
mod legality;
mod memory;
mod merges;
mod producer;
mod promote;
mod prune;
mod resources;
mod scalarize;
mod sweep;
mod widen;

use self::editor::{Editor, Lowering};
use self::memory::{copies, flatten, localize, split};
use self::merges::Merged;
use crate::diagnostic::Result;
use crate::dxil::operations::OPERATION_PREFIX;
use crate::ir::{Function, Program, verify};
use crate::shader::Shader;

/// Promoting a variable that holds a pointer or an index lets others be split in the next round.
/// Clang's output takes three or four.
const ROUNDS: usize = 32;

/// A step of lowering that can be run by itself.
pub struct Pass {
    pub name: &'static str,
    run: fn(&mut Lowering) -> Result<()>,
}

macro_rules! passes {
    ($($name:literal => $run:expr,)*) => {
        pub const PASSES: &[Pass] = &[$(Pass { name: concat!("dxil-", $name), run: $run }),*];
    };
}

passes! {
    "prune" => prune::run,
    "inline" => inline::run,
    "localize" => localize::run,
    "copies" => |all| all.edit_each(|editor| copies::run(editor).map(drop)),
    "split" => |all| all.edit_each(|editor| split::run(editor).map(drop)),
    "promote" => |all| all.edit_each(|editor| promote::run(editor).map(drop)),
    "fold" => |all| all.edit_each(fold::run),
    "sweep" => |all| all.edit_each(sweep::run),
    "pointers" => |all| all.edit_each(|editor| merges::run(editor, Merged::Pointers).map(drop)),
    "handles" => |all| all.edit_each(|editor| merges::run(editor, Merged::Handles).map(drop)),
    "plain" => make_all_plain,
    "resources" => resources::run,
    "flatten" => flatten::run,
    "intrinsics" => |all| all.edit_each(intrinsics::run),
    "scalarize" => |all| all.edit_each(scalarize::run),
    "widen" => |all| all.edit_each(widen::run),
    "finish" => finish::run,
    "lower" => run_all,
}

impl Pass {
    /// `shader` is what translating the program's metadata gave.
    pub fn run(&self, program: &mut Program, shader: &Shader) -> Result<()> {
        lower_with(program, shader, self.run)
    }
}

/// Whether a program is clang's rather than DXIL.
pub fn is_needed(program: &Program) -> bool {
    let names = || program.globals().map(|(_, global)| global.as_str());
    let is_marked = |function: &Function| {
        ["hlsl.shader", "hlsl.export"].iter().any(|key| program.attributes[function.attributes].string(key).is_some())
    };
    // A library of plain arithmetic has neither an entry point nor an intrinsic.
    names().any(|name| name.starts_with("llvm.dx."))
        || program.globals().filter_map(|(_, global)| global.function()).any(is_marked)
        || program.opaque_pointers
            && producer::version(program).is_some()
            && !names().any(|name| name.starts_with(OPERATION_PREFIX))
}

/// Runs all the passes. `shader` is what translating the program's metadata gave.
pub fn lower(program: &mut Program, shader: &Shader) -> Result<()> {
    lower_with(program, shader, run_all)
}

fn lower_with(program: &mut Program, shader: &Shader, run: fn(&mut Lowering) -> Result<()>) -> Result<()> {
    legality::check_input(program)?;
    verify(program)?;
    run(&mut Lowering::new(program, shader))
}

fn run_all(lowering: &mut Lowering) -> Result<()> {
    make_all_plain(lowering)?;
    legality::check_entries(lowering)?;
    lowering.edit_each(legality::check_calls)?;
    resources::run(lowering)?;
    flatten::run(lowering)?;
    lowering.edit_each(intrinsics::run)?;
    lowering.edit_each(|editor| {
        [scalarize::run, widen::run, fold::run, sweep::run].iter().try_for_each(|run| run(editor))
    })?;
    finish::run(lowering)?;
    legality::run(lowering)
}

fn make_all_plain(lowering: &mut Lowering) -> Result<()> {
    prune::run(lowering)?;
    inline::run(lowering)?;
    localize::run(lowering)?;
    lowering.edit_each(|editor| {
        make_plain(editor)?;
        merges::run(editor, Merged::Handles).map(drop)
    })
}

/// Takes a function's variables out of memory as far as it can, and leaves no merges of pointers.
fn make_plain(editor: &mut Editor) -> Result<()> {
    for _ in 0..ROUNDS {
        promote::run(editor)?;
        fold::run(editor)?;
        sweep::run(editor)?;
        let has_changed = copies::run(editor)? | split::run(editor)?;
        if !has_changed && !merges::run(editor, Merged::Pointers)? {
            break;
        }
    }
    Ok(())
}
