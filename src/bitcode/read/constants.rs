//! A block of constants. One can be made of others that come after it.

use std::ops::Range;

use super::{Decoder, bytes_of, damaged, lookup, unsupported};
use crate::bitcode::codes::{self, constant as code, decode_signed};
use crate::bitcode::stream::{Block, Reader};
use crate::diagnostic::{Result, Span, ensure, limits};
use crate::ir::{ConstantDef, ConstantId, Flags, Op, Opcode, Predicate, TypeDef, TypeId, ValueId};

struct ConstantRecord {
    code: u32,
    ty: TypeId,
    /// In `Pool::operands`.
    operands: Range<usize>,
    span: Span,
}

#[derive(Default)]
struct Pool {
    /// The number of its first value.
    first: usize,
    records: Vec<ConstantRecord>,
    operands: Vec<u64>,
}

/// Stands for a constant that has not been decoded.
const PENDING: ValueId = ValueId::Parameter(u32::MAX);

impl Decoder {
    pub(super) fn constant(&self, number: u64, at: Span) -> Result<ConstantId> {
        lookup(&self.values, number, "value", at)?.0.constant().ok_or_else(|| damaged(at, "a constant is expected"))
    }

    pub(super) fn read_constants(&mut self, reader: &mut Reader, block: Block) -> Result<()> {
        let (mut pool, mut ty) = (Pool { first: self.values.len(), ..Pool::default() }, TypeId::I32);
        reader.records(block, |reader, code| {
            if let (code::SET_TYPE, &[number, ..]) = (code, reader.operands.as_slice()) {
                return self.ty(number, reader.span()).map(|new| ty = new);
            }
            let start = pool.operands.len();
            pool.operands.extend_from_slice(&reader.operands);
            pool.records.push(ConstantRecord { code, ty, operands: start..pool.operands.len(), span: reader.span() });
            self.values.push((PENDING, ty));
            Ok(())
        })?;
        (pool.first..self.values.len())
            .try_for_each(|number| self.pooled(&pool, number as u64, 0, reader.span()).map(drop))
    }

    fn pooled(&mut self, pool: &Pool, number: u64, depth: usize, at: Span) -> Result<ConstantId> {
        if lookup(&self.values, number, "value", at)?.0 != PENDING {
            return self.constant(number, at);
        }
        let written = &pool.records[number as usize - pool.first];
        let too_deep = |depth: usize| {
            ensure!(depth <= limits::NESTING, written.span, "constants nest more than {} deep", limits::NESTING);
            Ok(())
        };
        too_deep(depth)?;
        let id = self.decode_constant(pool, written, depth + 1)?;
        self.constant_depths.resize(self.program.constants.count(), 0);
        let deepest = self.program.constants[id].def.parts().map(|part| self.constant_depths[part.index()] + 1).max();
        self.constant_depths[id.index()] = deepest.unwrap_or(0);
        too_deep(deepest.unwrap_or(0).into())?;
        self.program
            .expect_type(self.program.constants[id].ty, written.ty)
            .map_err(|why| damaged(written.span, why))?;
        self.values[number as usize].0 = id.into();
        Ok(id)
    }

    fn decode_constant(&mut self, pool: &Pool, written: &ConstantRecord, depth: usize) -> Result<ConstantId> {
        let &ConstantRecord { code, ty, span: at, .. } = written;
        let (operands, types) = (&pool.operands[written.operands.clone()], &self.program.types);
        let def = match (code, operands, &types[ty]) {
            _ if ty <= TypeId::METADATA || types.signature(ty).is_some() => {
                return Err(damaged(at, "a constant has no type"));
            }
            (code::NULL, ..) => ConstantDef::Zero,
            (code::UNDEF, ..) => ConstantDef::Undefined,
            (code::INTEGER, &[number, ..], TypeDef::Int(_)) => ConstantDef::Int(decode_signed(number)),
            (code::FLOAT, &[bits, ..], TypeDef::Float(kind)) => {
                ConstantDef::Float(bits & u64::MAX >> (64 - kind.bits()))
            }
            (code::STRING, ..) => return Ok(self.program.byte_array(&bytes_of(operands))),
            (code::C_STRING, ..) => return Ok(self.program.byte_array(&[&*bytes_of(operands), &[0]].concat())),
            (code::AGGREGATE | code::DATA, ..) if types.member_count(ty) == Some(operands.len() as u64) => {
                let member = |(index, &number): (u64, &u64)| {
                    let wanted = self.program.types.member(ty, Some(index)).unwrap_or_default();
                    let member = match (code, &self.program.types[wanted]) {
                        (code::AGGREGATE, _) => self.pooled(pool, number, depth, at)?,
                        (_, TypeDef::Int(_)) => self.program.int(wanted, number.cast_signed()),
                        (_, TypeDef::Float(kind)) => {
                            self.program.constant(wanted, ConstantDef::Float(number & u64::MAX >> (64 - kind.bits())))
                        }
                        _ => return Err(damaged(at, "a list of numbers has the wrong type")),
                    };
                    self.program
                        .expect_type(self.program.constants[member].ty, wanted)
                        .map_err(|why| damaged(at, why))?;
                    Ok(member)
                };
                ConstantDef::Aggregate((0..).zip(operands).map(member).collect::<Result<_>>()?)
            }
            _ => {
                let (mut op, numbers) = self.expression(code, operands, ty, at)?;
                op.operands = numbers
                    .iter()
                    .map(|&number| self.pooled(pool, number, depth, at).map(Into::into))
                    .collect::<Result<_>>()?;
                return self.program.expression(op).map_err(|why| damaged(at, why));
            }
        };
        Ok(self.program.constant(ty, def))
    }

    /// An operation, and the numbers of its operands.
    fn expression(&self, record: u32, operands: &[u64], ty: TypeId, at: Span) -> Result<(Op, Vec<u64>)> {
        let (types, bare) = (&self.program.types, |opcode| Op::new(opcode, []));
        let decoded = match (record, operands) {
            (code::BINARY, &[number, left, right, ref flags @ ..]) => {
                Opcode::binary(number, matches!(types[types.lanes(ty).0], TypeDef::Float(_))).map(|opcode| {
                    let flags = codes::decode_flags(opcode, flags.first().copied().unwrap_or(0));
                    (Op { flags, ..bare(opcode) }, vec![left, right])
                })
            }
            (code::CAST, &[number, _, value, ..]) => {
                Opcode::cast(number).map(|opcode| (Op { ty, ..bare(opcode) }, vec![value]))
            }
            (code::SELECT, [_, _, _]) => Some((bare(Opcode::Select), operands.into())),
            (code::COMPARE, &[_, left, right, predicate, ..]) => Predicate::from_number(predicate)
                .map(|predicate| (Op { predicate: Some(predicate), ..bare(predicate.opcode()) }, vec![left, right])),
            // The type that is indexed may stand before the pairs of type and value.
            (code::GEP | code::INBOUNDS_GEP, [_, _, ..]) => {
                let pairs = operands[operands.len() % 2..].as_chunks::<2>().0;
                let flags = if record == code::GEP { Flags::empty() } else { Flags::INBOUNDS };
                let TypeDef::Pointer(source, _) = types[self.ty(pairs[0][0], at)?] else {
                    return Err(damaged(at, "an address is computed from what is no pointer"));
                };
                source.map(|ty| {
                    (Op { ty, flags, ..bare(Opcode::GetElementPtr) }, pairs.iter().map(|pair| pair[1]).collect())
                })
            }
            _ => None,
        };
        decoded
            .ok_or_else(|| unsupported(at, format_args!("a constant of code {record} and type `{}`", types.tree(ty))))
    }
}
