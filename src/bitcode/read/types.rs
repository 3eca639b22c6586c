//! The table of types.

use super::{Decoder, bytes_of, damaged, lookup, unsupported};
use crate::bitcode::codes::ty as code;
use crate::bitcode::stream::{Block, Reader};
use crate::diagnostic::{Result, Span, ensure, limits};
use crate::ir::{FloatKind, Name, TypeDef, TypeId};

/// How deep a type is, and how many parts it has when it is written out.
#[derive(Clone, Copy, Default)]
struct TypeExtent {
    depth: usize,
    parts: usize,
}

impl Decoder {
    #[inline]
    pub(super) fn ty(&self, number: u64, at: Span) -> Result<TypeId> {
        lookup(&self.types, number, "type", at).copied()
    }

    pub(super) fn read_types(&mut self, reader: &mut Reader, block: Block) -> Result<()> {
        let (mut name, mut extents) = (None, Vec::<TypeExtent>::new());
        reader.records(block, |reader, record| {
            let (operands, at) = (reader.operands.as_slice(), reader.span());
            match record {
                code::COUNT => return Ok(()),
                code::NAME => {
                    name = Some(Name::owned(&*bytes_of(operands))).filter(|_| !operands.is_empty());
                    return Ok(());
                }
                _ => {}
            }
            let is_named = matches!(record, code::NAMED_STRUCT | code::OPAQUE);
            let name = is_named.then(|| name.take().unwrap_or(Name::Number(self.types.len() as u32)));
            let (def, types) = (self.decode_type(record, operands, name, at)?, &mut self.program.types);
            types.check(&def).map_err(|why| damaged(at, why))?;
            let mut extent = TypeExtent::default();
            for part in def.parts() {
                let (inner, name) = (extents.get(part.index()).copied().unwrap_or_default(), types[part].name());
                let parts = name.map_or(inner.parts, |name| name.bytes().len() / 8);
                extent = TypeExtent { depth: extent.depth.max(inner.depth + 1), parts: extent.parts + parts + 1 };
                name.map_or(Ok(()), |_| reader.spend(parts as u64))?;
            }
            ensure!(extent.depth <= 2 * limits::NESTING, at, "types nest more than {} deep", limits::NESTING);
            ensure!(
                extent.parts <= limits::TYPE_PARTS + 16 * operands.len(),
                at,
                "a type has more than {} parts",
                limits::TYPE_PARTS
            );
            self.types.push(types.add(def));
            extents.resize(types.count(), TypeExtent::default());
            extents[self.types[self.types.len() - 1].index()] = extent;
            Ok(())
        })
    }

    fn decode_type(&self, record: u32, operands: &[u64], name: Option<Name<'static>>, at: Span) -> Result<TypeDef> {
        // Only a type that contains itself has to be used before its record.
        let part =
            |number| self.ty(number, at).map_err(|_| unsupported(at, "a type that is used before it is defined"));
        let all = |numbers: &[u64]| numbers.iter().copied().map(part).collect::<Result<_>>();
        let narrow = |number: u64| u32::try_from(number).map_err(|_| damaged(at, "a type has too large a number"));
        Ok(match (record, operands) {
            (code::VOID, _) => TypeDef::Void,
            (code::LABEL, _) => TypeDef::Label,
            (code::METADATA, _) => TypeDef::Metadata,
            (code::HALF, _) => TypeDef::Float(FloatKind::Half),
            (code::FLOAT, _) => TypeDef::Float(FloatKind::Float),
            (code::DOUBLE, _) => TypeDef::Float(FloatKind::Double),
            (code::INTEGER, &[bits, ..]) => TypeDef::Int(narrow(bits)?),
            (code::OPAQUE, _) if let Some(name) = name.clone() => TypeDef::Opaque(name),
            (code::STRUCT | code::NAMED_STRUCT, &[packed, ref fields @ ..]) => {
                TypeDef::Struct { name, fields: all(fields)?, packed: packed != 0 }
            }
            (code::FUNCTION, &[variadic, result, ref parameters @ ..]) => {
                TypeDef::Function { result: part(result)?, parameters: all(parameters)?, variadic: variadic != 0 }
            }
            (code::POINTER, &[pointee, ref space @ ..]) => {
                TypeDef::Pointer(Some(part(pointee)?), narrow(space.first().copied().unwrap_or(0))?)
            }
            (code::ARRAY, &[length, element, ..]) => TypeDef::Array(length, part(element)?),
            (code::VECTOR, &[lanes, element, ..]) => TypeDef::Vector(narrow(lanes)?, part(element)?),
            _ => return Err(unsupported(at, format_args!("a type of code {record} with {} operands", operands.len()))),
        })
    }
}
