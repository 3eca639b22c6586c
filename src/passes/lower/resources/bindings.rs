//! Makes DXIL's handle for a binding, in the way that the shader model has.

use rustc_hash::FxHashMap;

use super::symbols::{self, symbols};
use crate::diagnostic::{Result, error};
use crate::dxil::operations::{DxilOp, Slot};
use crate::dxil::{ResourceClass, ResourceKind, Stage, Version};
use crate::front::handles::types::resource_type;
use crate::ir::{GlobalId, Layouts, Op, Opcode, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Lowering};
use crate::shader::{Binding, Resource};

/// From this shader model on, a handle is annotated with what it is.
const ANNOTATED_HANDLES: Version = Version::new(6, 6);

#[derive(Clone, Copy)]
pub struct BoundHandle<'s> {
    /// The `%dx.types.Handle`.
    pub value: ValueId,
    pub resource: &'s Resource,
    /// The type of an element, as clang has it; `void` if there is none.
    pub element: TypeId,
}

pub struct ModuleResources<'s> {
    /// The resources that have the same registers, which are in different classes or overlap.
    resources: FxHashMap<Binding, Vec<&'s Resource>>,
    /// By class and number.
    symbols: FxHashMap<(ResourceClass, u32), GlobalId>,
}

impl<'s> ModuleResources<'s> {
    pub fn new(lowering: &Lowering<'s>) -> Self {
        let mut resources: FxHashMap<_, Vec<_>> = FxHashMap::default();
        lowering
            .shader
            .resources
            .iter()
            .for_each(|resource| resources.entry(resource.binding).or_default().push(resource));
        let named = lowering.shader.resources.iter().zip(symbols(lowering.program));
        let symbols =
            named.filter_map(|(resource, symbol)| Some(((resource.ty.class, resource.id), symbol?))).collect();
        Self { resources, symbols }
    }

    /// The handle that a call of `handlefrombinding` gives.
    pub fn create(&self, editor: &mut Editor, call: &Op, is_non_uniform: bool) -> Result<BoundHandle<'s>> {
        let &[space, register, count, index, ref rest @ ..] = call.arguments() else {
            return Err(error(editor.at, "a binding has 4 to 6 arguments"));
        };
        let resource = self.resource(editor, call.ty, [space, register, count], rest.last().copied())?;
        // Up to clang 21 the call says whether the index is uniform.
        let is_flagged = rest
            .first()
            .is_some_and(|&flag| editor.type_of(flag) == TypeId::I1 && editor.program.signed(flag) != Some(0));
        let index = if resource.binding.count == 1 { editor.int(0) } else { editor.defined(index) };
        if editor.program.unsigned(index).is_some_and(|index| index >= resource.binding.count.into()) {
            return Err(error(editor.at, format!("this index is past the end of {}", resource.label_with_registers())));
        }
        let is_non_uniform = (is_non_uniform || is_flagged) && index.constant().is_none();
        let mut value = match editor.shader.target.stage {
            Stage::Library => self.create_for_library(editor, resource, index, is_non_uniform)?,
            _ => create_from_registers(editor, resource, index, is_non_uniform)?,
        };
        if editor.shader.target.shader_model >= ANNOTATED_HANDLES {
            let unfit = || editor.unsupported(format!("the properties of {} do not fit in a handle", resource.label()));
            let words = resource.properties().ok_or_else(unfit)?.words().map(|word| editor.int(word));
            let ty = editor.slot_type(Slot::ResourceProperties);
            let properties = editor.assemble(ty, &words)?;
            value = editor.call(DxilOp::AnnotateHandle, TypeId::VOID, &[value, properties])?;
        }
        Ok(BoundHandle { value, resource, element: editor.program.types[call.ty].parts().next().unwrap_or_default() })
    }

    fn resource(
        &self,
        editor: &Editor,
        handle: TypeId,
        range: [ValueId; 3],
        name: Option<ValueId>,
    ) -> Result<&'s Resource> {
        let program = &*editor.program;
        let [Some(space), Some(register), Some(count)] =
            range.map(|number| program.unsigned(number).map(|it| it as u32))
        else {
            return Err(editor.unsupported("the registers of this binding are not constant"));
        };
        let binding = Binding { space, register, count: if count == 0 { Binding::UNBOUNDED } else { count } };
        let found = match self.resources.get(&binding).map_or(&[][..], Vec::as_slice) {
            &[only] => Some(only),
            several => {
                editor.spend(several.len())?;
                let ty = resource_type(program.types.tree(handle), &Layouts::new(program)?, editor.at)?.stored();
                let name = name
                    .and_then(|name| program.bytes_of(program[program.global_of(name)?].value()?))
                    .unwrap_or_default();
                let alike = several.iter().filter(|it| (it.ty.class, it.ty.kind) == (ty.class, ty.kind));
                let likeness = |it: &&&Resource| {
                    (
                        name.strip_suffix(&[0]) == Some(it.name.as_bytes()),
                        it.ty.stride == ty.stride,
                        it.ty.component == ty.component,
                    )
                };
                alike.max_by_key(likeness).copied()
            }
        };
        found.ok_or_else(|| error(editor.at, "no record in `!dx.resources` has this binding"))
    }

    fn create_for_library(
        &self,
        editor: &mut Editor,
        resource: &Resource,
        index: ValueId,
        is_non_uniform: bool,
    ) -> Result<ValueId> {
        let symbol = self.symbols.get(&(resource.ty.class, resource.id)).copied();
        let symbol =
            symbol.ok_or_else(|| error(editor.at, format!("the record of {} names no variable", resource.label())))?;
        let object = symbols::load(editor, symbol, index, is_non_uniform);
        editor.call(DxilOp::CreateHandleForLib, editor.type_of(object), &[object])
    }
}

fn create_from_registers(
    editor: &mut Editor,
    resource: &Resource,
    index: ValueId,
    is_non_uniform: bool,
) -> Result<ValueId> {
    let (binding, class) = (resource.binding, editor.program.int(TypeId::I8, resource.ty.class as u32).into());
    let register = editor.with_int(Opcode::Add, index, binding.register);
    let is_non_uniform = editor.program.int(TypeId::I1, is_non_uniform).into();
    if editor.shader.target.shader_model < ANNOTATED_HANDLES {
        let id = editor.int(resource.id);
        return editor.call(DxilOp::CreateHandle, TypeId::VOID, &[class, id, register, is_non_uniform]);
    }
    let [first, last, space] =
        [binding.register, binding.last_register(), binding.space].map(|number| editor.int(number));
    let ty = editor.slot_type(Slot::ResBind);
    let range = editor.assemble(ty, &[first, last, space, class])?;
    editor.call(DxilOp::CreateHandleFromBinding, TypeId::VOID, &[range, register, is_non_uniform])
}

impl BoundHandle<'_> {
    /// The dimensions of a texture, without the index into an array of them; 1 for a buffer.
    pub fn dimensions(self) -> usize {
        use ResourceKind::*;
        match self.resource.ty.kind {
            Texture2D | Texture2DArray | Texture2DMS | Texture2DMSArray => 2,
            Texture3D | TextureCube | TextureCubeArray => 3,
            _ => 1,
        }
    }

    pub fn expect_coordinates(self, editor: &Editor, given: usize) -> Result<()> {
        use ResourceKind::*;
        let is_array =
            matches!(self.resource.ty.kind, Texture1DArray | Texture2DArray | Texture2DMSArray | TextureCubeArray);
        let needed = self.dimensions() + usize::from(is_array);
        let misfit = || error(editor.at, format!("{} takes {needed} coordinates, not {given}", self.resource.label()));
        (given == needed).then_some(()).ok_or_else(misfit)
    }

    pub fn is_writable(self) -> bool {
        self.resource.ty.class == ResourceClass::Uav
    }
}
