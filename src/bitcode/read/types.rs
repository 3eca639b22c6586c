//! The table of types.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bytes_of;
use crate::bitcode::codes::ty as code;
use crate::bitcode::stream::{Block, Reader};
use crate::diagnostic::limits;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{FloatKind, FunctionType, Name, StructType, Type};

#[derive(Default)]
pub struct Types {
    all: Vec<Type<'static>>,
    /// `None` for an opaque struct.
    pub bodies: FxHashMap<Name<'static>, Option<Type<'static>>>,
}

/// How deep a type is, and how many parts it has when it is written out.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    parts: usize,
}

impl Types {
    pub fn get(&self, id: u64, at: Span) -> Result<Type<'static>> {
        self.all
            .get(id as usize)
            .cloned()
            .ok_or_else(|| error(at, format!("the bitcode is damaged: it has no type {id}")))
    }

    pub fn read(reader: &mut Reader, block: Block) -> Result<Self> {
        // A named struct can be used before its record, so all names are found first.
        let (mut records, mut name) = (Vec::new(), None);
        reader.records(block, |reader, code| {
            let operands = &reader.operands;
            match code {
                code::COUNT => {}
                code::NAME => name = Some(Name::owned(bytes_of(operands))),
                code::NAMED_STRUCT | code::OPAQUE => {
                    let name = name.take().unwrap_or(Name::Number(records.len() as u32));
                    records.push((code, operands.clone(), Some(name), reader.span()));
                }
                _ => records.push((code, operands.clone(), None, reader.span())),
            }
            Ok(())
        })?;
        let (mut types, mut extents) = (Self::default(), Vec::<Extent>::new());
        for (code, operands, name, at) in &records {
            let mut extent = Extent::default();
            let ty = decode(*code, operands, *at, &mut |id| {
                let inner = extents.get(id as usize).copied().unwrap_or_default();
                extent = Extent { depth: extent.depth.max(inner.depth + 1), parts: extent.parts + inner.parts + 1 };
                records
                    .get(id as usize)
                    .and_then(|record| record.2.clone())
                    .map_or_else(|| types.get(id, *at), |name| Ok(Type::Named(name)))
            })?;
            ensure!(extent.depth <= limits::NESTING, *at, "types nest more than {} deep", limits::NESTING);
            let most = limits::TYPE_PARTS + operands.len();
            ensure!(extent.parts <= most, *at, "a type has more than {} parts", limits::TYPE_PARTS);
            extents.push(if name.is_some() { Extent::default() } else { extent });
            types.all.push(match name {
                Some(name) => {
                    types.bodies.insert(name.clone(), (*code != code::OPAQUE).then_some(ty));
                    Type::Named(name.clone())
                }
                None => ty,
            });
        }
        Ok(types)
    }
}

fn decode(
    code: u32,
    operands: &[u64],
    at: Span,
    inner: &mut dyn FnMut(u64) -> Result<Type<'static>>,
) -> Result<Type<'static>> {
    let mut all = |ids: &[u64]| ids.iter().map(|&id| inner(id)).collect::<Result<Vec<_>>>();
    Ok(match (code, operands) {
        (code::VOID | code::OPAQUE, _) => Type::Void,
        (code::LABEL, _) => Type::Label,
        (code::METADATA, _) => Type::Metadata,
        (code::HALF, _) => Type::Float(FloatKind::Half),
        (code::FLOAT, _) => Type::Float(FloatKind::Float),
        (code::DOUBLE, _) => Type::Float(FloatKind::Double),
        (code::INTEGER, &[bits @ 1..=64]) => Type::Int(bits as u32),
        (code::STRUCT | code::NAMED_STRUCT, &[packed, ref fields @ ..]) => {
            Type::Struct(StructType { fields: all(fields)?.into(), packed: packed != 0 })
        }
        (code::FUNCTION, &[variadic, result, ref parameters @ ..]) => Type::Function(Rc::new(FunctionType {
            parameters: all(parameters)?,
            result: inner(result)?,
            variadic: variadic != 0,
        })),
        (code::POINTER, &[pointee, ref space @ ..]) => {
            inner(pointee)?.pointer(space.first().map_or(0, |&space| space as u32))
        }
        (code::ARRAY, &[length, element]) => Type::Array(length, inner(element)?.into()),
        (code::VECTOR, &[lanes, element]) => Type::Vector(lanes as u32, inner(element)?.into()),
        (code::STRUCT | code::NAMED_STRUCT | code::FUNCTION | code::POINTER | code::ARRAY | code::VECTOR, _) => {
            return Err(error(at, "the bitcode is damaged: a type's record has the wrong length"));
        }
        _ => Type::Foreign("unknown"),
    })
}
