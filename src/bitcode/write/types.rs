//! The table of types.

use super::Encoder;
use crate::bitcode::codes::{block, ty as code};
use crate::bitcode::stream::Writer;
use crate::ir::{Name, TypeDef, TypeId};

impl Encoder<'_> {
    #[inline]
    pub(super) fn ty(self, id: TypeId) -> u64 {
        self.numbers.types.of(id)
    }

    pub(super) fn types(self, writer: &mut Writer) {
        writer.block(block::TYPES, |writer| {
            writer.record(code::COUNT, &[self.numbers.types.end().into()]);
            for def in self.numbers.types.order.iter().map(|&id| &self.program.types[id]) {
                if let Some(Name::Text(name)) = def.name() {
                    writer.text_record(code::NAME, &[], name);
                }
                let (code, before, after) = match *def {
                    TypeDef::Void => (code::VOID, None, None),
                    TypeDef::Label => (code::LABEL, None, None),
                    TypeDef::Metadata => (code::METADATA, None, None),
                    TypeDef::Int(bits) => (code::INTEGER, Some(bits.into()), None),
                    TypeDef::Float(kind) => ([code::HALF, code::FLOAT, code::DOUBLE][kind as usize], None, None),
                    TypeDef::Pointer(_, space) => (code::POINTER, None, Some(space.into())),
                    TypeDef::Vector(lanes, _) => (code::VECTOR, Some(lanes.into()), None),
                    TypeDef::Array(length, _) => (code::ARRAY, Some(length), None),
                    TypeDef::Struct { name: None, packed, .. } => (code::STRUCT, Some(packed.into()), None),
                    TypeDef::Struct { packed, .. } => (code::NAMED_STRUCT, Some(packed.into()), None),
                    TypeDef::Opaque(_) => (code::OPAQUE, Some(0), None),
                    TypeDef::Function { variadic, .. } => (code::FUNCTION, Some(variadic.into()), None),
                    TypeDef::Target { .. } => unreachable!("numbering refuses these"),
                };
                writer.record(
                    code,
                    &Vec::from_iter(before.into_iter().chain(def.parts().map(|part| self.ty(part))).chain(after)),
                );
            }
        });
    }
}
