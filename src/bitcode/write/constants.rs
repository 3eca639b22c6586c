//! The module's values: its globals, then one pool of constants for all of it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::operators;
use super::types::{Shape, TypeId, Types};
use crate::bitcode::codes::{block, constant as code, encode_signed};
use crate::bitcode::stream::Writer;
use crate::diagnostic::limits;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{FloatKind, Name, Opcode, Operand, Operation, Type, Value};
use crate::text::Module;

/// A global or a constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Constant {
    pub id: u32,
    pub ty: TypeId,
}

impl From<Constant> for u64 {
    fn from(constant: Constant) -> Self {
        constant.id.into()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Operands {
    None,
    One(u64),
    Many(Rc<[u64]>),
}

type Record = (TypeId, u32, Operands);

pub struct Constants<'m, 'a> {
    pub module: &'m Module<'a>,
    pub types: Types<'m, 'a>,
    /// By the global's index in the text; `None` for one that is left out.
    globals: Vec<Option<Constant>>,
    global_count: u32,
    records: Vec<Record>,
    ids: FxHashMap<Record, u32>,
}

impl<'m, 'a> Constants<'m, 'a> {
    pub fn new(module: &'m Module<'a>, types: Types<'m, 'a>, globals: Vec<Option<Constant>>) -> Self {
        let global_count = globals.iter().flatten().count() as u32;
        Self { module, types, globals, global_count, records: Vec::new(), ids: FxHashMap::default() }
    }

    /// How many values the module has, which is where a function's own begin.
    pub fn count(&self) -> u32 {
        self.global_count + self.records.len() as u32
    }

    fn add(&mut self, ty: TypeId, code: u32, operands: Operands) -> Constant {
        let next = self.count();
        let id = *self.ids.entry((ty, code, operands)).or_insert_with_key(|record| {
            self.records.push(record.clone());
            next
        });
        Constant { id, ty }
    }

    fn add_many(&mut self, ty: TypeId, code: u32, operands: impl IntoIterator<Item = u64>) -> Constant {
        self.add(ty, code, Operands::Many(operands.into_iter().collect()))
    }

    pub fn global(&self, name: &Name<'a>, at: Span) -> Result<Constant> {
        let found = self.globals[self.module.require_global(name, at)?.index()];
        found.ok_or_else(|| {
            error(at, format!("`{}` is not part of the DXIL program, so it cannot be used there", name.global()))
        })
    }

    pub fn integer(&mut self, bits: u32, number: i64) -> Constant {
        let ty = self.types.add(Shape::Int(bits));
        self.scalar(ty, code::INTEGER, encode_signed(number))
    }

    fn scalar(&mut self, ty: TypeId, code: u32, operand: u64) -> Constant {
        if operand == 0 { self.add(ty, code::NULL, Operands::None) } else { self.add(ty, code, Operands::One(operand)) }
    }

    /// A constant of the type `wanted`. An opaque pointer is cast to it.
    pub fn typed(&mut self, operand: &Operand<'a>, wanted: TypeId) -> Result<Constant> {
        let found = match (&operand.value, self.is_castable(operand, wanted)) {
            (Value::Zero | Value::Undefined, true) => self.with_type(operand, wanted)?,
            (_, true) => self.natural(operand)?,
            _ => {
                return self
                    .natural(operand)
                    .and_then(|found| self.types.expect(found.ty, wanted, operand.span).map(|()| found));
            }
        };
        Ok(if found.ty == wanted {
            found
        } else {
            self.add_many(wanted, code::CAST, [operators::BITCAST, found.ty.into(), found.into()])
        })
    }

    /// Whether `operand` is written as an opaque pointer that can stand for a `wanted`.
    pub fn is_castable(&self, operand: &Operand, wanted: TypeId) -> bool {
        matches!((&operand.ty, self.types.shape(wanted)), (Type::Pointer { pointee: None, space }, Shape::Pointer(_, other)) if space == other)
    }

    /// A constant with the type that it has by itself.
    pub fn natural(&mut self, operand: &Operand<'a>) -> Result<Constant> {
        let written = self.types.lower_member(&operand.ty, operand.span)?;
        let found = self.with_type(operand, written)?;
        if found.ty != written && !self.is_castable(operand, found.ty) {
            self.types.expect(found.ty, written, operand.span)?;
        }
        Ok(found)
    }

    fn with_type(&mut self, operand: &Operand<'a>, ty: TypeId) -> Result<Constant> {
        let at = operand.span;
        Ok(match &operand.value {
            &Value::Int(number) => self.scalar(ty, code::INTEGER, encode_signed(number)),
            &Value::Float(bits) => self.scalar(ty, code::FLOAT, bits),
            Value::Zero => self.add(ty, code::NULL, Operands::None),
            Value::Undefined => self.add(ty, code::UNDEF, Operands::None),
            Value::Global(name) => self.global(name, at)?,
            Value::Bytes(bytes) => {
                let ty = self.types.lower(&Type::Array(bytes.len() as u64, Type::Int(8).into()), at)?;
                self.sequence(ty, code::STRING, bytes.iter().map(|&byte| byte.into()).collect())
            }
            Value::Aggregate(members) => self.aggregate(ty, members.iter(), at)?,
            Value::Splat(element) => {
                let lanes = self.types.lanes(ty).1.filter(|&lanes| lanes <= limits::SPLAT_LANES);
                let lanes = lanes.ok_or_else(|| {
                    error(at, format!("a splat needs a vector of at most {} lanes", limits::SPLAT_LANES))
                })?;
                self.aggregate(ty, std::iter::repeat_n(&**element, lanes as usize), at)?
            }
            Value::Expression(operation) => self.expression(operation, at)?,
            Value::Local(_) | Value::Metadata | Value::Foreign => return Err(error(at, "a constant is expected here")),
        })
    }

    /// LLVM's reader refuses an empty record of members.
    fn sequence(&mut self, ty: TypeId, code: u32, operands: Vec<u64>) -> Constant {
        if operands.is_empty() { self.add(ty, code::NULL, Operands::None) } else { self.add_many(ty, code, operands) }
    }

    fn aggregate<'o>(
        &mut self,
        ty: TypeId,
        members: impl ExactSizeIterator<Item = &'o Operand<'a>> + Clone,
        at: Span,
    ) -> Result<Constant>
    where
        'a: 'o,
    {
        let count = members.len() as u64;
        ensure!(
            self.types.member_count(ty) == Some(count),
            at,
            "a constant of {count} members cannot have type `{}`",
            self.types.spell(ty)
        );
        // Arrays and vectors of these hold their numbers themselves.
        let plain = self.types.member(ty, None).map(|element| self.types.spell(element));
        let plain = plain
            .filter(|it| matches!(it, Type::Int(8 | 16 | 32 | 64) | Type::Float(FloatKind::Float | FloatKind::Double)));
        let number = |member: &Operand| match member.value {
            _ if Some(&member.ty) != plain.as_ref() => None,
            Value::Float(bits) => Some(bits),
            _ => member.unsigned(),
        };
        if let Some(numbers) = members.clone().map(number).collect() {
            return Ok(self.sequence(ty, code::DATA, numbers));
        }
        let member = |(index, member)| {
            let wanted = self.types.member(ty, Some(index)).expect("the count was checked");
            self.typed(member, wanted).map(u64::from)
        };
        let ids = (0..).zip(members).map(member).collect::<Result<_>>()?;
        Ok(self.sequence(ty, code::AGGREGATE, ids))
    }

    /// `-0.0`, which `fneg` subtracts from.
    pub fn negative_zero(&mut self, ty: &Type<'a>, span: Span) -> Result<Constant> {
        let zero = Operand {
            ty: ty.scalar().clone(),
            value: Value::Float(1 << (ty.scalar().scalar_bits().unwrap_or(1) - 1)),
            span,
        };
        self.natural(&if let Type::Vector(..) = ty {
            Operand { ty: ty.clone(), value: Value::Splat(zero.into()), span }
        } else {
            zero
        })
    }

    fn expression(&mut self, operation: &Operation<'a>, at: Span) -> Result<Constant> {
        Ok(match (operation.opcode, operation.operands.as_slice()) {
            (Opcode::GetElementPtr, [pointer, indices @ ..]) => {
                let address = operators::address(operation, &mut self.types, at)?;
                let mut operands =
                    vec![address.source.into(), address.base.into(), self.typed(pointer, address.base)?.into()];
                for index in indices {
                    let index = self.natural(index)?;
                    operands.extend([u64::from(index.ty), index.into()]);
                }
                self.add_many(
                    address.result,
                    if operation.has("inbounds") { code::INBOUNDS_GEP } else { code::GEP },
                    operands,
                )
            }
            (opcode, [value]) if opcode.is_cast() => {
                let value = self.natural(value)?;
                let result = operators::cast_result(operation, value.ty, &mut self.types, at)?;
                let number = operators::cast(operation, value.ty, result, &self.types, at)?;
                self.add_many(result, code::CAST, [number, value.ty.into(), value.into()])
            }
            (opcode, [left, right]) if opcode.is_binary() => {
                let left = self.natural(left)?;
                let (right, (number, flags)) =
                    (self.typed(right, left.ty)?, operators::binary(operation, left.ty, &self.types, at)?);
                self.add_many(
                    left.ty,
                    code::BINARY,
                    [number, left.into(), right.into()].into_iter().chain((flags != 0).then_some(flags)),
                )
            }
            (Opcode::ICmp | Opcode::FCmp, [left, right]) => {
                let left = self.natural(left)?;
                let (right, (predicate, result)) =
                    (self.typed(right, left.ty)?, operators::comparison(operation, left.ty, &mut self.types, at)?);
                self.add_many(result, code::COMPARE, [left.ty.into(), left.into(), right.into(), predicate])
            }
            (Opcode::Select, [condition, chosen, other]) => {
                let (condition, chosen) = (self.natural(condition)?, self.natural(chosen)?);
                operators::check_condition(condition.ty, chosen.ty, &self.types, at)?;
                let other = self.typed(other, chosen.ty)?;
                self.add_many(chosen.ty, code::SELECT, [condition, chosen, other].map(u64::from))
            }
            (opcode, operands) => {
                return Err(error(at, format!("DXIL has no constant `{opcode}` of {} operands", operands.len())));
            }
        })
    }

    pub fn write(&self, writer: &mut Writer) {
        if self.records.is_empty() {
            return;
        }
        writer.block(block::CONSTANTS, |writer| {
            let mut current = None;
            for (ty, code, operands) in &self.records {
                if current.replace(ty) != Some(ty) {
                    writer.record(code::SET_TYPE, &[(*ty).into()]);
                }
                match operands {
                    Operands::None => writer.record(*code, &[]),
                    Operands::One(operand) => writer.record(*code, &[*operand]),
                    Operands::Many(operands) => writer.record(*code, operands),
                }
            }
        });
    }
}
