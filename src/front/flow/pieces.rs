//! Runs of bytes inside values: where members lie, and what part of a constant a narrower read gets.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::offsets::Offsets;
use crate::diagnostic::{Result, Span};
use crate::ir::{Layouts, Operand, Operation, StructType, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub start: u64,
    pub size: u64,
}

impl Piece {
    pub fn end(self) -> u64 {
        self.start.saturating_add(self.size)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end() && other.start < self.end()
    }

    /// This piece as a part of `whole`, if it is one.
    pub fn inside(self, whole: Self) -> Option<Self> {
        (self.end() <= whole.end()).then_some(Self { start: self.start.checked_sub(whole.start)?, ..self })
    }

    pub fn moved(self, by: u64) -> Self {
        Self { start: self.start.saturating_add(by), ..self }
    }
}

pub struct Pieces<'m, 'a> {
    pub layouts: &'m Layouts<'m, 'a>,
    /// The offsets of each struct's fields, by the address of the fields, which the entry keeps alive.
    fields: FxHashMap<*const Type<'a>, (StructType<'a>, Rc<[u64]>)>,
}

impl<'m, 'a> Pieces<'m, 'a> {
    pub fn new(layouts: &'m Layouts<'m, 'a>) -> Self {
        Self { layouts, fields: FxHashMap::default() }
    }

    /// The bytes that a load or a store of `ty` touches, which for a scalar or a vector leaves out the padding.
    pub fn whole(&self, ty: &Type<'a>, at: Span) -> Result<Piece> {
        let size = match ty.scalar().scalar_bits() {
            Some(bits) => (u64::from(bits) * u64::from(ty.lanes())).div_ceil(8),
            None => self.layouts.of(ty, at)?.size,
        };
        Ok(Piece { start: 0, size })
    }

    fn field_offsets(&mut self, record: &StructType<'a>, at: Span) -> Result<Rc<[u64]>> {
        if let Some((_, known)) = self.fields.get(&record.fields.as_ptr()) {
            return Ok(known.clone());
        }
        let mut offsets = Vec::with_capacity(record.fields.len());
        self.layouts.place_fields(record, at, |offset| offsets.push(offset))?;
        Ok(self.fields.entry(record.fields.as_ptr()).or_insert((record.clone(), offsets.into())).1.clone())
    }

    /// The bytes from one element to the next, their number and their type. A vector's lanes are not padded.
    fn elements(&self, ty: &Type<'a>, at: Span) -> Result<Option<(u64, u64, Type<'a>)>> {
        Ok(match ty {
            Type::Array(length, element) => Some((self.layouts.of(element, at)?.size, *length, Type::clone(element))),
            Type::Vector(_, element) if element.scalar_bits().is_some_and(|bits| bits % 8 != 0) => None,
            Type::Vector(lanes, element) => {
                Some((self.whole(element, at)?.size, (*lanes).into(), Type::clone(element)))
            }
            _ => None,
        })
    }

    /// Where the member that `path` leads to lies in a value of type `ty`.
    pub fn member(&mut self, ty: &Type<'a>, path: &[u32], at: Span) -> Result<Option<Piece>> {
        let (mut start, mut ty) = (0u64, ty.clone());
        for &index in path {
            let Some((offset, member)) = self.step(&ty, index.into(), at)? else { return Ok(None) };
            (start, ty) = (start.saturating_add(offset as u64), member);
        }
        Ok(Some(self.whole(&ty, at)?.moved(start)))
    }

    fn step(&mut self, ty: &Type<'a>, index: i64, at: Span) -> Result<Option<(i64, Type<'a>)>> {
        let signed = |size: u64| i64::try_from(size).unwrap_or(i64::MAX);
        Ok(match self.layouts.resolve(ty, at)? {
            Type::Struct(record) => {
                let offset = self.field_offsets(&record, at)?.get(index as usize).copied();
                offset.map(|offset| (signed(offset), record.fields[index as usize].clone()))
            }
            other => self.elements(&other, at)?.map(|(size, _, element)| (signed(size).saturating_mul(index), element)),
        })
    }

    /// How far a `getelementptr` can move its pointer.
    pub fn shift(&mut self, address: &Operation<'a>) -> Result<Offsets> {
        let (mut shift, mut ty) = (Offsets::ZERO, Type::Array(0, address.ty.clone().into()));
        for index in address.arguments() {
            let step = match index.value {
                Value::Int(number) => self.step(&ty, number, index.span)?.map(|it| (Offsets::exactly(it.0), it.1)),
                Value::Zero => self.step(&ty, 0, index.span)?.map(|(_, member)| (Offsets::ZERO, member)),
                _ => self.elements(&ty, index.span)?.map(|(size, length, element)| {
                    (Offsets::of_elements(size, (length > 0).then_some(length)), element)
                }),
            };
            let Some((offsets, member)) = step else { return Ok(Offsets::ANY) };
            (shift, ty) = (shift.plus(offsets), member);
        }
        Ok(shift)
    }

    /// The constant that `piece` of `constant` is, unless it cuts across members or through an address.
    pub fn of_constant(&mut self, constant: &Operand<'a>, piece: Piece) -> Result<Option<Operand<'a>>> {
        let (at, whole) = (constant.span, self.whole(&constant.ty, constant.span)?);
        if piece.inside(whole).is_none() {
            return Ok(None);
        }
        let low_bytes = |bits: u64| integer(bits.checked_shr(8 * piece.start as u32)?, piece.size, at);
        Ok(match &constant.value {
            Value::Undefined => Some(constant.clone()),
            Value::Aggregate(members) => match self.member_holding(&constant.ty, piece, at)? {
                Some((index, inner)) if let Some(member) = members.get(index) => self.of_constant(member, inner)?,
                _ => Some(constant.clone()).filter(|_| piece == whole),
            },
            Value::Bytes(bytes) if piece.size <= 8 => {
                let bytes = bytes.get(piece.start as usize..piece.end() as usize).unwrap_or_default();
                integer(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)), bytes.len() as u64, at)
            }
            Value::Zero if piece != whole || constant.ty.scalar_bits().is_none() => Some(zero(piece.size, at)),
            _ if piece == whole => Some(constant.clone()),
            Value::Splat(lane) => match self.member_holding(&constant.ty, piece, at)? {
                Some((_, inner)) => self.of_constant(lane, inner)?,
                None => None,
            },
            Value::Int(_) => constant.unsigned().and_then(low_bytes),
            &Value::Float(bits) => low_bytes(bits),
            _ => None,
        })
    }

    /// The member of `ty` that holds all of `piece`, and the piece as a part of it.
    fn member_holding(&mut self, ty: &Type<'a>, piece: Piece, at: Span) -> Result<Option<(usize, Piece)>> {
        let index = match self.layouts.resolve(ty, at)? {
            Type::Struct(record) => (self.field_offsets(&record, at)?.partition_point(|&offset| offset <= piece.start)
                as u64)
                .checked_sub(1),
            other => self.elements(&other, at)?.and_then(|(size, ..)| piece.start.checked_div(size)),
        };
        let Some(index) = index.and_then(|index| u32::try_from(index).ok()) else { return Ok(None) };
        Ok(self.member(ty, &[index], at)?.and_then(|member| Some((index as usize, piece.inside(member)?))))
    }
}

/// The low `size` bytes of `bits`. DXIL is little-endian.
fn integer<'a>(bits: u64, size: u64, span: Span) -> Option<Operand<'a>> {
    let unused = 64u64.checked_sub(size.checked_mul(8)?).filter(|&unused| unused < 64)?;
    Some(Operand { ty: Type::Int(8 * size as u32), value: Value::Int((bits << unused) as i64 >> unused), span })
}

pub fn zero<'a>(size: u64, span: Span) -> Operand<'a> {
    Operand { ty: Type::Int(size.saturating_mul(8).try_into().unwrap_or(u32::MAX)), value: Value::Zero, span }
}

/// Whether two constants are surely one value.
pub fn are_equal<'a>(a: &Operand<'a>, b: &Operand<'a>) -> bool {
    match (&a.value, &b.value) {
        _ if let (Some(a), Some(b)) = (a.unsigned(), b.unsigned()) => a == b,
        (Value::Global(a), Value::Global(b)) => a == b,
        (Value::Float(a), Value::Float(b)) => a == b,
        (Value::Zero, Value::Zero) => true,
        (Value::Splat(a), Value::Splat(b)) => are_equal(a, b),
        (Value::Aggregate(a), Value::Aggregate(b)) if a.len() <= 4 => all_equal(a, b),
        (Value::Expression(a), Value::Expression(b)) if a.operands.len() <= 4 => {
            (a.opcode, &a.ty) == (b.opcode, &b.ty) && all_equal(&a.operands, &b.operands)
        }
        _ => a.span == b.span,
    }
}

fn all_equal<'a>(a: &[Operand<'a>], b: &[Operand<'a>]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b))
}
