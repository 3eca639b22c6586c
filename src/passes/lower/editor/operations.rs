//! Declares and calls DXIL's operations.

use super::Editor;
use crate::diagnostic::{Result, error};
use crate::dxil::operations::{DxilOp, Overloads, Slot};
use crate::ir::{GlobalId, Keyword, Op, Opcode, TypeId, ValueId};

const SCALARS: [(TypeId, Overloads, &str); 7] = [
    (TypeId::HALF, Overloads::F16, "f16"),
    (TypeId::FLOAT, Overloads::F32, "f32"),
    (TypeId::DOUBLE, Overloads::F64, "f64"),
    (TypeId::I1, Overloads::I1, "i1"),
    (TypeId::I16, Overloads::I16, "i16"),
    (TypeId::I32, Overloads::I32, "i32"),
    (TypeId::I64, Overloads::I64, "i64"),
];

impl Editor<'_> {
    /// Calls an operation that needs all its operands. `overload` is ignored if it has none.
    pub fn call(&mut self, operation: DxilOp, overload: TypeId, operands: &[ValueId]) -> Result<ValueId> {
        self.call_with_gaps(operation, overload, operands.iter().copied().map(Some))
    }

    /// Calls an operation. An operand that is `None` is one that this use of it leaves undefined.
    pub fn call_with_gaps(
        &mut self,
        operation: DxilOp,
        overload: TypeId,
        operands: impl IntoIterator<Item = Option<ValueId>>,
    ) -> Result<ValueId> {
        let overload = if operation.overloads().is_empty() { TypeId::VOID } else { overload };
        let function = match self.shared.operations.get(&(operation, overload)) {
            Some(&known) => known,
            None => self.declare(operation, overload)?,
        };
        let mut arguments = Vec::with_capacity(2 + operation.class().operands.len());
        arguments.extend([self.program.address_of(function).into(), self.int(operation as u32)]);
        for operand in operands {
            let (_, parameters) = self.program.types.signature(self.program[function].ty).unwrap_or_default();
            let ty = parameters.get(arguments.len() - 1).copied().unwrap_or(TypeId::I32);
            arguments.push(match operand {
                Some(value) => self.defined(value),
                None => self.undefined(ty),
            });
        }
        let (result, _) = self.program.types.signature(self.program[function].ty).unwrap_or_default();
        let call = self.emit(Op::typed(Opcode::Call, result, arguments));
        self.fault.take().map_or(Ok(call), Err)
    }

    pub(super) fn is_function_of(&self, function: GlobalId, operation: DxilOp, overload: TypeId) -> bool {
        self.shared.operations.get(&(operation, overload)) == Some(&function)
    }

    /// Whether an operation exists for a scalar type.
    pub fn has_overload(&self, operation: DxilOp, ty: TypeId) -> bool {
        SCALARS.iter().any(|row| row.0 == ty && operation.overloads().contains(row.1))
    }

    fn declare(&mut self, operation: DxilOp, overload: TypeId) -> Result<GlobalId> {
        let (name, class) = (operation.name(), operation.class());
        let suffix = match SCALARS.iter().find(|row| row.0 == overload) {
            Some(row) if self.has_overload(operation, overload) => row.2.into(),
            _ if operation.overloads().is_empty() => String::new(),
            None if let Some(name) =
                self.program.types[overload].name().filter(|_| operation.overloads().contains(Overloads::RESOURCE)) =>
            {
                name.as_str().into()
            }
            _ => return Err(self.unsupported(format!("DXIL has no `{name}` for {}", self.spell(overload)))),
        };
        let slots = [Slot::I32].iter().chain(class.operands);
        let parameters: Vec<_> = slots.map(|&slot| self.overloaded_type(slot, overload, &suffix)).collect();
        let result = self.overloaded_type(class.result, overload, &suffix);
        let ty = self.program.types.function(result, &parameters);
        let effect = class.effect.attribute().and_then(|keyword| keyword.parse().ok());
        let keywords: Vec<_> = effect.into_iter().chain([Keyword::NoUnwind]).collect();
        let function = self.program.declare(&operation.function_name(&suffix), ty, &keywords);
        if self.program[function].ty != ty {
            return Err(error(self.program[function].span, format!("DXIL needs this name for its operation `{name}`")));
        }
        self.shared.operations.insert((operation, overload), function);
        Ok(function)
    }

    fn overloaded_type(&mut self, slot: Slot, overload: TypeId, suffix: &str) -> TypeId {
        match slot {
            Slot::Overload | Slot::Lane => overload,
            Slot::ResRet => {
                let fields = [overload, overload, overload, overload, TypeId::I32];
                self.program.types.record(Some(&format!("dx.types.ResRet.{suffix}")), &fields)
            }
            Slot::CBufRet => {
                let count = 128 / self.bits(overload).unwrap_or(32) as usize;
                let name = format!("dx.types.CBufRet.{suffix}{}", if count == 8 { ".8" } else { "" });
                self.program.types.record(Some(&name), &vec![overload; count])
            }
            _ => self.slot_type(slot),
        }
    }

    /// The type of a slot that does not depend on an overload, or of one lane of it.
    pub fn slot_type(&mut self, slot: Slot) -> TypeId {
        match slot {
            Slot::I1 | Slot::I1PerLane => TypeId::I1,
            Slot::I8 => TypeId::I8,
            Slot::I16 => TypeId::I16,
            Slot::I32 | Slot::I32PerLane => TypeId::I32,
            Slot::I64 => TypeId::I64,
            Slot::F16 => TypeId::HALF,
            Slot::F32 => TypeId::FLOAT,
            Slot::F64 => TypeId::DOUBLE,
            _ => {
                let Some((name, fields)) = slot.fixed_struct() else { return TypeId::VOID };
                let fields = match fields {
                    [] => vec![self.program.types.add(self.program.pointer_to(TypeId::I8, 0))],
                    _ => fields.iter().map(|&field| self.slot_type(field)).collect(),
                };
                self.program.types.record(Some(name), &fields)
            }
        }
    }
}
