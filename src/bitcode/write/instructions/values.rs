//! The instructions that compute a value from others.

use super::{Lowered, Lowering, Pushed, number, wrong_operands};
use crate::bitcode::codes::instruction as code;
use crate::bitcode::write::operators::{self, FAST_MATH};
use crate::bitcode::write::types::{Shape, TypeId};
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Opcode, Operand, Operation, Type, Value};

impl<'a> Lowering<'_, '_, 'a> {
    pub(super) fn computation(&mut self, operation: &Operation<'a>, at: Span) -> Pushed {
        let (code, ty) = match (operation.opcode, operation.operands.as_slice()) {
            (opcode, [left, right]) if opcode.is_binary() => {
                let left = self.operand(left)?;
                self.binary(operation, left, right, at)?
            }
            (Opcode::FNeg, [value]) => {
                ensure!(matches!(value.ty.scalar(), Type::Float(_)), at, "`fneg` cannot work on `{}`", value.ty);
                let zero = self.tables.constants.negative_zero(&value.ty, at)?;
                self.binary(operation, zero.into(), value, at)?
            }
            (opcode, [value]) if opcode.is_cast() => {
                let value = self.operand(value)?;
                let result = operators::cast_result(operation, value.ty, self.types(), at)?;
                let cast = operators::cast(operation, value.ty, result, self.types(), at)?;
                self.push([value.typed(), number(result), number(cast)]);
                (code::CAST, result)
            }
            (Opcode::ICmp | Opcode::FCmp, [left, right]) => {
                let left = self.operand(left)?;
                let right = self.operand_as(right, left.ty)?;
                let (predicate, result) = operators::comparison(operation, left.ty, self.types(), at)?;
                self.push([left.typed(), right.plain(), number(predicate)]);
                self.push(Some(operators::fast_math(operation)).filter(|&flags| flags != 0).map(number));
                (code::COMPARE, result)
            }
            (Opcode::Select, [condition, chosen, other]) => {
                operators::known_modifiers(operation, &[FAST_MATH], at)?;
                let (truth, chosen) = (self.operand(condition)?, self.operand(chosen)?);
                let other = self.operand_as(other, chosen.ty)?;
                operators::check_condition(truth.ty, chosen.ty, self.types(), condition.span)?;
                self.push([chosen.typed(), other.plain(), truth.typed()]);
                (code::SELECT, chosen.ty)
            }
            // 3.7 has no poison to stop, so any copy will do.
            (Opcode::Freeze, [value]) => {
                let (value, always) = (self.operand(value)?, Lowered::from(self.tables.constants.integer(1, -1)));
                self.push([value.typed(), value.plain(), always.typed()]);
                (code::SELECT, value.ty)
            }
            (Opcode::ExtractElement, [vector, index]) => {
                let ((vector, element), index) = (self.vector(vector)?, self.index(index)?);
                self.push([vector.typed(), index.typed()]);
                (code::EXTRACT_ELEMENT, element)
            }
            (Opcode::InsertElement, [vector, value, index]) => {
                let ((vector, element), index) = (self.vector(vector)?, self.index(index)?);
                let value = self.operand_as(value, element)?;
                self.push([vector.typed(), value.plain(), index.typed()]);
                (code::INSERT_ELEMENT, vector.ty)
            }
            (Opcode::ShuffleVector, [first, second, mask]) => self.shuffle(first, second, mask)?,
            (Opcode::ExtractValue, [whole]) => {
                let (whole, member) = self.aggregate(whole, &operation.indices, at)?;
                self.push([whole.typed()].into_iter().chain(operation.indices.iter().map(|&index| number(index))));
                (code::EXTRACT_VALUE, member)
            }
            (Opcode::InsertValue, [whole, value]) => {
                let (whole, member) = self.aggregate(whole, &operation.indices, at)?;
                let value = self.operand_as(value, member)?;
                self.push(
                    [whole.typed(), value.typed()]
                        .into_iter()
                        .chain(operation.indices.iter().map(|&index| number(index))),
                );
                (code::INSERT_VALUE, whole.ty)
            }
            (opcode, _) => return Err(wrong_operands(opcode, at)),
        };
        Ok((code, Some(ty)))
    }

    fn binary(
        &mut self,
        operation: &Operation<'a>,
        left: Lowered,
        right: &Operand<'a>,
        at: Span,
    ) -> Result<(u32, TypeId)> {
        let right = self.operand_as(right, left.ty)?;
        let (operator, flags) = operators::binary(operation, left.ty, self.types(), at)?;
        self.push([left.typed(), right.plain(), number(operator)]);
        self.push((flags != 0).then(|| number(flags)));
        Ok((code::BINARY, left.ty))
    }

    fn shuffle(&mut self, first: &Operand<'a>, second: &Operand<'a>, mask: &Operand<'a>) -> Result<(u32, TypeId)> {
        let is_lane = |lane: &Operand| {
            matches!(lane.value, Value::Undefined)
                || lane.unsigned().is_some_and(|it| it < 2 * u64::from(first.ty.lanes()))
        };
        let is_mask = match &mask.value {
            Value::Aggregate(lanes) => lanes.iter().all(is_lane),
            Value::Splat(lane) => is_lane(lane),
            other => matches!(other, Value::Zero | Value::Undefined),
        };
        ensure!(
            is_mask && *mask.ty.scalar() == Type::Int(32),
            mask.span,
            "a mask is a constant vector of `i32` lane numbers"
        );
        let ((first, element), (lanes, _)) = (self.vector(first)?, self.vector(mask)?);
        let second = self.operand_as(second, first.ty)?;
        self.push([first.typed(), second.plain(), lanes.plain()]);
        Ok((code::SHUFFLE, self.types().add(Shape::Vector(mask.ty.lanes(), element))))
    }

    /// A vector, and the type of its elements.
    fn vector(&mut self, operand: &Operand<'a>) -> Result<(Lowered, TypeId)> {
        let vector = self.operand(operand)?;
        match *self.types().shape(vector.ty) {
            Shape::Vector(_, element) => Ok((vector, element)),
            _ => Err(error(operand.span, format!("this has type `{}`, but a vector is expected", operand.ty))),
        }
    }

    fn index(&mut self, operand: &Operand<'a>) -> Result<Lowered> {
        ensure!(matches!(operand.ty, Type::Int(_)), operand.span, "an index cannot have type `{}`", operand.ty);
        self.operand(operand)
    }

    /// A struct or an array, and the type of the member that `indices` select.
    fn aggregate(&mut self, operand: &Operand<'a>, indices: &[u32], at: Span) -> Result<(Lowered, TypeId)> {
        let (whole, types) = (self.operand(operand)?, self.types());
        let member = indices.iter().try_fold(whole.ty, |ty, &index| {
            let has_it = types.lanes(ty).1.is_none() && types.member_count(ty) > Some(index.into());
            let member = types.member(ty, Some(index.into())).filter(|_| has_it);
            member.ok_or_else(|| error(at, format!("`{}` has no member {index}", types.spell(ty))))
        })?;
        Ok((whole, member))
    }
}
