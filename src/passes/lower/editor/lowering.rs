//! The state that the passes over one program share.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Editor, order_blocks};
use crate::diagnostic::Result;
use crate::dxil::intrinsics::Intrinsic;
use crate::dxil::operations::DxilOp;
use crate::dxil::records;
use crate::ir::{ConstantId, GlobalId, Program, TypeDef, TypeId};
use crate::shader::Shader;

/// The steps that lowering may take, whatever the size of the input.
const BASE_STEPS: usize = 1 << 23;
const STEPS_PER_INSTRUCTION: usize = 256;

/// A program on its way to DXIL. Its blocks are all reachable, and each comes after its dominators.
pub struct Lowering<'l> {
    pub program: &'l mut Program,
    pub shader: &'l Shader,
    shared: Shared,
}

/// What outlasts one function's editor.
pub(super) struct Shared {
    pub steps_left: Cell<usize>,
    /// By a global's index.
    pub intrinsics: Vec<Option<Intrinsic>>,
    /// By a type's index.
    pub holds_handle: Vec<bool>,
    /// The `i32` constants that are made over and over: lanes and opcodes.
    pub small_ints: [Option<ConstantId>; 256],
    /// The function that is declared for each operation and overload.
    pub operations: FxHashMap<(DxilOp, TypeId), GlobalId>,
}

impl<'l> Lowering<'l> {
    /// `program` must be valid.
    pub fn new(program: &'l mut Program, shader: &'l Shader) -> Self {
        program.edit_bodies(|_, _, body| order_blocks(body));
        let instructions: usize = program.bodies().map(|(_, body)| body.instructions.len()).sum();
        let steps = BASE_STEPS + STEPS_PER_INSTRUCTION * (instructions + program.constants.count());
        let mut intrinsics = vec![None; program.global_count()];
        for (id, global) in program.globals().filter(|(_, global)| global.function().is_some()) {
            intrinsics[id.index()] = Intrinsic::named(global.as_str()).filter(|_| global.body().is_none());
        }
        let mut holds_handle: Vec<bool> = Vec::with_capacity(program.types.count());
        for ty in (0..program.types.count() as u32).map(TypeId) {
            holds_handle.push(match &program.types[ty] {
                TypeDef::Target { name, .. } => !matches!(&**name, "dx.Padding" | "dx.Layout"),
                def => def.parts().any(|part| holds_handle[part.index()]),
            });
        }
        let shared = Shared {
            steps_left: steps.into(),
            intrinsics,
            holds_handle,
            small_ints: [None; _],
            operations: FxHashMap::default(),
        };
        Self { program, shader, shared }
    }

    /// Runs `pass` on a function, which must have a body.
    pub fn edit<T>(&mut self, function: GlobalId, pass: impl FnOnce(&mut Editor) -> Result<T>) -> Result<T> {
        let (shader, shared) = (self.shader, &mut self.shared);
        let edited = self.program.edit_body(function, |program, body| {
            let (block, at) = (body.order[0], program[function].span);
            let (replaced, hoisted, pending, types, fault, math) = Default::default();
            #[rustfmt::skip]
            let mut editor = Editor {
                program, body, shader, function, at, math, shared, block, replaced, hoisted, pending, types, fault,
            };
            let result = pass(&mut editor)?;
            editor.fault.take().map_or(Ok(result), Err)
        });
        edited.expect("the function has a body")
    }

    /// Runs `pass` on each function.
    pub fn edit_each(&mut self, mut pass: impl FnMut(&mut Editor) -> Result<()>) -> Result<()> {
        self.functions().into_iter().try_for_each(|function| self.edit(function, &mut pass))
    }

    /// Whether a type is a handle or has one in it.
    pub fn holds_handle(&self, ty: TypeId) -> bool {
        self.shared.holds_handle.get(ty.index()) == Some(&true)
    }

    /// The functions that have bodies.
    pub fn functions(&self) -> Vec<GlobalId> {
        self.program.bodies().map(|(id, _)| id).collect()
    }

    pub fn entry_functions(&self) -> Vec<GlobalId> {
        let metadata = &self.program.metadata;
        let function = |&entry| self.program.global_of(metadata.as_constant(metadata.operand(entry, 0)?)?);
        metadata.list(records::ENTRY_POINTS).iter().filter_map(function).collect()
    }
}
