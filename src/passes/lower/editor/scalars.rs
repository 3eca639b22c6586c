//! Takes vectors and aggregates apart into scalars, and puts them together.

use smallvec::smallvec;

use super::Editor;
use crate::diagnostic::{ErrorKind, Result, error, limits};
use crate::ir::{Op, Opcode, TypeDef, TypeId, ValueId};

/// The most parts that a value may have.
const PARTS: usize = 1 << 16;

/// A scalar within a value in memory.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub offset: u32,
    pub size: u32,
    pub ty: TypeId,
}

impl Editor<'_> {
    pub fn is_composite(&self, ty: TypeId) -> bool {
        matches!(self.program.types[ty], TypeDef::Vector(..) | TypeDef::Array(..) | TypeDef::Struct { .. })
    }

    /// The bytes from one element of an array of `ty` to the next.
    pub fn size_of(&self, ty: TypeId) -> Result<u32> {
        let size = self.program.layout(ty, self.at)?.size;
        let too_large =
            || error(self.at, format!("type {} is larger than 2 GiB", self.spell(ty))).kind(ErrorKind::Limit);
        i32::try_from(size).map(i32::cast_unsigned).map_err(|_| too_large())
    }

    /// The scalars of a type, in order, with their places in memory.
    pub fn leaves(&self, ty: TypeId) -> Result<Vec<Leaf>> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(0, ty)]);
        let mut parts = 0u64;
        while let Some((offset, part)) = pending.pop() {
            parts = parts.saturating_add(self.program.types.member_count(part).unwrap_or(0));
            if parts > PARTS as u64 {
                let message = format!("a value of type {} has more than {PARTS} parts", self.spell(ty));
                return Err(error(self.at, message).kind(ErrorKind::Limit));
            }
            match self.program.types[part] {
                TypeDef::Vector(lanes, element) => {
                    let size = self.scalar_size(element)?;
                    leaves.extend((0..lanes).map(|lane| Leaf { offset: offset + lane * size, size, ty: element }));
                }
                TypeDef::Array(length, element) => {
                    let (_, size) = (self.size_of(part)?, self.size_of(element)?);
                    pending.extend((0..length as u32).rev().map(|index| (offset + index * size, element)));
                }
                TypeDef::Struct { ref fields, .. } => {
                    let (_, starts) = (self.size_of(part)?, self.program.field_offsets(part, self.at)?);
                    pending.extend(
                        starts.iter().zip(&**fields).rev().map(|(&start, &field)| (offset + start as u32, field)),
                    );
                }
                _ => leaves.push(Leaf { offset, size: self.scalar_size(part)?, ty: part }),
            }
        }
        self.spend(parts as usize).map(|()| leaves)
    }

    /// The leaves of what a load or a store moves.
    pub fn stored_leaves(&self, ty: TypeId) -> Result<Vec<Leaf>> {
        let (element, lanes) = self.program.types.lanes(ty);
        match lanes > Some(1) && self.bits(element).is_some_and(|bits| bits % 8 != 0) {
            true => Err(self.unsupported(format!("DXIL cannot keep the packed bits of {} in memory", self.spell(ty)))),
            false => self.leaves(ty),
        }
    }

    /// The bytes that a store of a scalar writes.
    pub fn scalar_size(&self, ty: TypeId) -> Result<u32> {
        self.bits(ty).map_or_else(|| self.size_of(ty), |bits| Ok(bits.div_ceil(8)))
    }

    /// The scalars of a value, in order.
    pub fn scalars(&mut self, value: ValueId) -> Result<Vec<ValueId>> {
        if let Some(lanes) = self.inserted_lanes(value) {
            return self.spend(lanes.len()).map(|()| lanes);
        }
        let (mut scalars, mut pending) = (Vec::new(), vec![value]);
        while let Some(part) = pending.pop() {
            let ty = self.type_of(part);
            let Some(count) = self.program.types.member_count(ty) else {
                scalars.push(self.defined(part));
                continue;
            };
            self.spend(usize::try_from(count).unwrap_or(usize::MAX))?;
            self.reserve(count as usize)?;
            let first = pending.len();
            for index in 0..count as u32 {
                pending.push(match self.program.types[ty] {
                    TypeDef::Vector(..) => {
                        let lane = self.int(index);
                        self.emit(Op::new(Opcode::ExtractElement, [part, lane]))
                    }
                    _ => self.field(part, index),
                });
            }
            pending[first..].reverse();
        }
        Ok(scalars)
    }

    /// The lanes of a vector that is made as [`Self::assemble`] makes it, one after the other.
    fn inserted_lanes(&mut self, mut vector: ValueId) -> Option<Vec<ValueId>> {
        let mut lanes = Vec::new();
        for lane in (0..self.program.types.lanes(self.type_of(vector)).1?).rev() {
            let &[rest, scalar, index] = &self.made_by(vector, Opcode::InsertElement)?.operands[..] else {
                return None;
            };
            vector = Some(rest).filter(|_| self.program.unsigned(index) == Some(lane.into()))?;
            lanes.push(self.defined(scalar));
        }
        lanes.reverse();
        Some(lanes)
    }

    /// The value of type `ty` that has these scalars.
    pub fn assemble(&mut self, ty: TypeId, scalars: &[ValueId]) -> Result<ValueId> {
        let mut scalars = scalars.iter().copied();
        let whole = self.assemble_part(ty, &mut scalars, 0).filter(|_| scalars.next().is_none());
        whole.ok_or_else(|| error(self.at, format!("this cannot give {}", self.spell(ty))))
    }

    fn assemble_part(
        &mut self,
        ty: TypeId,
        scalars: &mut impl Iterator<Item = ValueId>,
        depth: usize,
    ) -> Option<ValueId> {
        let Some(count) = self.program.types.member_count(ty) else { return scalars.next() };
        self.spend(1).ok().filter(|()| depth <= limits::NESTING)?;
        let members =
            (0..count).map(|index| self.assemble_part(self.program.types.member(ty, Some(index))?, scalars, depth + 1));
        let members: Vec<_> = members.collect::<Option<_>>()?;
        let fits = |(index, &member): (u64, &ValueId)| {
            member.constant().filter(|_| self.program.types.member(ty, Some(index)) == Some(self.type_of(member)))
        };
        if let Some(constants) = (0..).zip(&members).map(fits).collect::<Option<Vec<_>>>() {
            return Some(self.program.aggregate(ty, &constants).into());
        }
        let mut whole = self.undefined(ty);
        for (index, member) in (0u32..).zip(members) {
            let insertion = match self.program.types[ty] {
                TypeDef::Vector(..) => Op::new(Opcode::InsertElement, [whole, member, self.int(index)]),
                _ => Op { indices: smallvec![index], ..Op::new(Opcode::InsertValue, [whole, member]) },
            };
            whole = self.emit(insertion);
        }
        Some(whole)
    }
}
