//! Turns bindings into DXIL's handles, and what goes through handles and pointers into its operations.

mod atomics;
mod bindings;
mod blocks;
mod cbuffers;
mod raw;
mod symbols;
mod textures;
mod typed;
mod uniformity;

use rustc_hash::{FxHashMap, FxHashSet};

use self::bindings::{BoundHandle, ModuleResources};
use self::blocks::ConstantBlocks;
pub use self::blocks::{CBUFFER_SPACE, cbuffer_blocks};
use self::cbuffers::Rows;
pub use self::symbols::{load_unused, symbols};
pub use self::uniformity::NON_UNIFORM;
use super::editor::{Editor, Leaf, Lowering, Offset, Step};
use super::sweep;
use crate::diagnostic::{Result, error};
use crate::dxil::ResourceKind;
use crate::dxil::intrinsics::{Intrinsic, ResourceCall};
use crate::dxil::operations::DxilOp;
use crate::ir::{InstructionId, Opcode, TypeId, ValueId};

/// A place in a resource.
struct ResourcePlace<'s> {
    handle: BoundHandle<'s>,
    /// Those of a texel, or the index of an element. In a buffer of bytes that is an address.
    coordinates: Vec<ValueId>,
    /// From there.
    offset: Offset,
}

/// The scalars that are read, and the results of the operations that read them.
struct Loaded {
    scalars: Vec<ValueId>,
    results: Vec<ValueId>,
}

struct Accesses<'a, 's> {
    bindings: &'a ModuleResources<'s>,
    blocks: &'a ConstantBlocks,
    non_uniform: FxHashSet<ValueId>,
    /// By the call that binds it, or by its `cbuffer` block's variable.
    handles: FxHashMap<ValueId, BoundHandle<'s>>,
    rows: Rows,
}

pub fn run(lowering: &mut Lowering) -> Result<()> {
    symbols::drop_target_types(lowering.program);
    let (bindings, blocks) = (ModuleResources::new(lowering), ConstantBlocks::new(lowering)?);
    lowering.edit_each(|editor| {
        let (non_uniform, handles, rows) = (uniformity::find(editor)?, FxHashMap::default(), Rows::default());
        let mut accesses = Accesses { bindings: &bindings, blocks: &blocks, non_uniform, handles, rows };
        let mut used_blocks = blocks.used_by(editor)?;
        editor.rewrite(|editor, id| {
            for (variable, binding) in used_blocks.drain(..) {
                accesses.handles.insert(variable, bindings.create(editor, &binding, false)?);
            }
            accesses.visit(editor, id)
        })?;
        sweep::run(editor)
    })
}

impl<'s> Accesses<'_, 's> {
    fn visit(&mut self, editor: &mut Editor, id: InstructionId) -> Result<Step> {
        match editor.intrinsic(id) {
            Some(Intrinsic::Binding { .. }) => {
                let call = editor.body[id].op.clone();
                self.handles
                    .insert(id.into(), self.bindings.create(editor, &call, self.non_uniform.contains(&id.into()))?);
                Ok(Step::Keep)
            }
            Some(Intrinsic::NonUniformIndex) => Ok(Step::Replace(editor.arguments::<1>(id)?[0])),
            Some(Intrinsic::Resource(call)) => self.call(editor, id, call),
            _ => self.access(editor, id),
        }
    }

    fn handle(&self, editor: &Editor, value: ValueId) -> Result<BoundHandle<'s>> {
        let variable = editor.made_by(value, Opcode::Load).map(|load| load.operands[0]);
        self.handles.get(&variable.unwrap_or(value)).copied().ok_or_else(|| {
            let fault = editor.unsupported("this uses a resource that cannot be traced to a binding");
            match value {
                ValueId::Parameter(_) => fault.help("an exported function cannot take a resource"),
                ValueId::Result(id) => fault.also(editor.body[id].span, "it comes from here"),
                _ => fault.help("set it before it is used"),
            }
        })
    }

    /// Lowers a load, a store or an atomic, if its pointer is into a resource.
    fn access(&mut self, editor: &mut Editor, id: InstructionId) -> Result<Step> {
        let op = &editor.body[id].op;
        let Some((position, ty)) = editor.accessed(op) else { return Ok(Step::Keep) };
        let (opcode, first, address) = (op.opcode, op.operands[0], editor.address(op.operands[position])?);
        let place = match address.base {
            ValueId::Result(call) if editor.intrinsic(call) == Some(Intrinsic::ResourcePointer) => {
                let arguments = editor.body[call].op.arguments().to_vec();
                self.place(editor, &arguments, address.offset)?
            }
            base if opcode == Opcode::Store && self.blocks.is_block(base) => return Ok(Step::Remove),
            base if opcode == Opcode::Load
                && let Some(member) = self.blocks.member(base) =>
            {
                let (handle, mut scalars) = (self.handle(editor, member.block)?, Vec::new());
                for leaf in editor.stored_leaves(ty)? {
                    let offset = member.offset_in_block(editor, address.offset.plus(leaf.offset))?;
                    scalars.push(self.rows.load(editor, handle, &offset, leaf)?);
                }
                return editor.assemble(ty, &scalars).map(Step::Replace);
            }
            _ => return Ok(Step::Keep),
        };
        match opcode {
            Opcode::Load => {
                let scalars = self.load(editor, &place, &editor.stored_leaves(ty)?)?.scalars;
                editor.assemble(ty, &scalars).map(Step::Replace)
            }
            Opcode::Store => store(editor, &place, first).map(|()| Step::Remove),
            _ => atomics::lower(editor, &place, id).map(Step::Replace),
        }
    }

    /// The place that a handle and an index, if there is one, stand for.
    fn place(&self, editor: &mut Editor, arguments: &[ValueId], offset: Offset) -> Result<ResourcePlace<'s>> {
        let (&handle, index) = arguments.split_first().ok_or_else(|| error(editor.at, "this call has no handle"))?;
        let coordinates = index.first().map_or(Ok(vec![editor.int(0)]), |&index| editor.scalars(index))?;
        let coordinates = coordinates.into_iter().map(|it| editor.resize(Opcode::ZExt, it, TypeId::I32)).collect();
        let place = ResourcePlace { handle: self.handle(editor, handle)?, coordinates, offset };
        place.handle.expect_coordinates(editor, place.coordinates.len()).map(|()| place)
    }

    fn load(&mut self, editor: &mut Editor, place: &ResourcePlace, leaves: &[Leaf]) -> Result<Loaded> {
        match place.handle.resource.ty.kind {
            ResourceKind::CBuffer => {
                let mut start = editor.offset_of(place.coordinates[0]);
                start.add(place.offset.clone());
                let scalars =
                    leaves.iter().map(|&leaf| self.rows.load(editor, place.handle, &start.plus(leaf.offset), leaf));
                Ok(Loaded { scalars: scalars.collect::<Result<_>>()?, results: Vec::new() })
            }
            kind if kind.is_raw_or_structured() => raw::load(editor, place, leaves),
            _ => typed::load(editor, place, leaves),
        }
    }

    fn call(&mut self, editor: &mut Editor, id: InstructionId, call: ResourceCall) -> Result<Step> {
        let (arguments, ty) = (editor.body[id].op.arguments().to_vec(), editor.body[id].ty);
        let handle =
            self.handle(editor, *arguments.first().ok_or_else(|| error(editor.at, "this call has no handle"))?)?;
        // A buffer of bytes has no second index.
        let within =
            |editor: &Editor, rest: &[ValueId]| rest.first().map(|&bytes| editor.offset_of(bytes)).unwrap_or_default();
        let scalars = match (call, &arguments[1..]) {
            (ResourceCall::Load, [_, rest @ ..]) => {
                let place = self.place(editor, &arguments, within(editor, rest))?;
                // Clang 20 and later ask for the status too.
                let with_status = editor
                    .program
                    .types
                    .member(ty, Some(0))
                    .filter(|_| editor.program.types.member(ty, Some(1)) == Some(TypeId::I1));
                let Loaded { mut scalars, results } =
                    self.load(editor, &place, &editor.stored_leaves(with_status.unwrap_or(ty))?)?;
                scalars
                    .first()
                    .and_then(|first| first.instruction())
                    .into_iter()
                    .for_each(|first| editor.mark(first, sweep::KEPT));
                scalars.extend(with_status.map(|_| is_fully_mapped(editor, &results)).transpose()?);
                scalars
            }
            (ResourceCall::Store, &[_, ref rest @ .., value]) => {
                let place = self.place(editor, &arguments, within(editor, rest))?;
                return store(editor, &place, value).map(|()| Step::Remove);
            }
            (ResourceCall::Row, &[row]) => self.rows.load_whole(editor, handle, row, ty)?,
            (ResourceCall::UpdateCounter, &[step]) if handle.resource.ty.has_counter => {
                vec![editor.call(DxilOp::BufferUpdateCounter, TypeId::VOID, &[handle.value, step])?]
            }
            (ResourceCall::Dimensions(fields), level @ ([] | [_])) => {
                textures::dimensions(editor, handle, level.first().copied(), fields)?
            }
            (ResourceCall::LevelOfDetail { clamped }, &[sampler, coordinates]) => {
                vec![textures::level_of_detail(editor, handle, self.handle(editor, sampler)?, coordinates, clamped)?]
            }
            (ResourceCall::Texture(operation, names), rest) => {
                let sampler =
                    rest.first().filter(|_| names[0] == "sampler").map(|&it| self.handle(editor, it)).transpose()?;
                textures::read(editor, operation, (handle, sampler), (names, rest), ty)?
            }
            _ => return Err(error(editor.at, format!("this call does not fit {}", handle.resource.label()))),
        };
        editor.assemble(ty, &scalars).map(Step::Replace)
    }
}

fn is_fully_mapped(editor: &mut Editor, results: &[ValueId]) -> Result<ValueId> {
    const STATUS: u32 = 4;
    let always = editor.program.int(TypeId::I1, true).into();
    results.iter().try_fold(always, |so_far, &result| {
        let status = editor.field(result, STATUS);
        let is_mapped = editor.call(DxilOp::CheckAccessFullyMapped, TypeId::I32, &[status])?;
        Ok(editor.binary(Opcode::And, so_far, is_mapped))
    })
}

fn expect_writable(editor: &Editor, place: &ResourcePlace) -> Result<()> {
    let resource = place.handle.resource;
    let read_only = || error(editor.at, format!("this writes to {}, which is read-only", resource.label()));
    place.handle.is_writable().then_some(()).ok_or_else(read_only)
}

fn store(editor: &mut Editor, place: &ResourcePlace, value: ValueId) -> Result<()> {
    expect_writable(editor, place)?;
    let (leaves, scalars) = (editor.stored_leaves(editor.type_of(value))?, editor.scalars(value)?);
    if place.handle.resource.ty.kind.is_raw_or_structured() {
        raw::store(editor, place, &leaves, &scalars)
    } else {
        typed::store(editor, place, &leaves, &scalars)
    }
}
