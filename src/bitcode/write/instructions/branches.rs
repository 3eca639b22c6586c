//! The instructions that pass control: terminators, phis and calls.

use rustc_hash::FxHashSet;

use super::{EXPLICIT_CALL_TYPE, Lowering, Pushed, number, wrong_operands};
use crate::bitcode::codes::instruction as code;
use crate::bitcode::write::body::Slot;
use crate::bitcode::write::control_flow::Needed;
use crate::bitcode::write::operators::{self, FAST_MATH};
use crate::bitcode::write::types::Shape;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Opcode, Operand, Operation, Type};

impl<'a> Lowering<'_, '_, 'a> {
    pub(super) fn control(&mut self, operation: &Operation<'a>, at: Span) -> Pushed {
        let code = match (operation.opcode, operation.operands.as_slice()) {
            (Opcode::Call, _) => return self.call(operation, at),
            (Opcode::Phi, _) => return self.phi(operation, at),
            (Opcode::Unreachable, []) => code::UNREACHABLE,
            (Opcode::Ret, []) => {
                let (void, result) = (self.types().add(Shape::Void), self.result);
                self.types().expect(void, result, at).map(|()| code::RETURN)?
            }
            (Opcode::Ret, [value]) => {
                let value = self.operand_as(value, self.result)?;
                self.push([value.typed()]);
                code::RETURN
            }
            (Opcode::Br, [target]) => self.branch_to(target).map(|()| code::BRANCH)?,
            (Opcode::Br, [condition, taken, other]) => {
                let truth = self.types().add(Shape::Int(1));
                let condition = self.operand_as(condition, truth)?;
                self.branch_to(taken)?;
                self.branch_to(other)?;
                self.push([condition.plain()]);
                code::BRANCH
            }
            (Opcode::Switch, [value, default, cases @ ..]) => {
                self.switch(value, default, cases).map(|()| code::SWITCH)?
            }
            (opcode, _) => return Err(wrong_operands(opcode, at)),
        };
        Ok((code, None))
    }

    fn branch_to(&mut self, target: &Operand<'a>) -> Result<()> {
        let label = self.label(target)?;
        self.flow.branches.push((self.block(), label, target.span));
        self.push([Slot::Block(label)]);
        Ok(())
    }

    fn switch(&mut self, value: &Operand<'a>, default: &Operand<'a>, cases: &[Operand<'a>]) -> Result<()> {
        ensure!(matches!(value.ty, Type::Int(_)), value.span, "`switch` cannot work on `{}`", value.ty);
        let (value, mut seen) = (self.operand(value)?, FxHashSet::default());
        self.push([number(value.ty), value.plain()]);
        self.branch_to(default)?;
        for [case, target] in cases.as_chunks().0 {
            ensure!(
                case.unsigned().is_some_and(|it| seen.insert(it)),
                case.span,
                "a case must be an integer that no other case has"
            );
            let case = self.operand_as(case, value.ty)?;
            self.push([Slot::Absolute(case.value)]);
            self.branch_to(target)?;
        }
        Ok(())
    }

    fn phi(&mut self, operation: &Operation<'a>, at: Span) -> Pushed {
        ensure!(self.is_at_block_start(), at, "a phi must come before the other instructions of its block");
        operators::known_modifiers(operation, &[FAST_MATH], at)?;
        let (start, mut labels, mut ty) = (self.body.slots.len(), Vec::new(), None);
        self.push([number(0u8)]);
        for [value, label] in operation.operands.as_chunks().0 {
            let label = self.label(label)?;
            self.needed = Needed::After(label);
            // Opaque pointers take the pointee of the first.
            let value = match ty {
                Some(ty) => self.operand_as(value, ty)?,
                None => self.operand(value)?,
            };
            ty = Some(value.ty);
            self.body.slots[start] = number(value.ty);
            self.push([Slot::Signed(value.value), Slot::Block(label)]);
            labels.push(label);
        }
        self.needed = Needed::In(self.block());
        self.flow.phis.push((self.block(), labels, at));
        Ok((code::PHI, ty))
    }

    fn call(&mut self, operation: &Operation<'a>, at: Span) -> Pushed {
        let (target, arguments) = (&operation.operands[0], operation.arguments());
        let name = operation.callee().ok_or_else(|| error(target.span, "DXIL can call a function only by its name"))?;
        let (callee, types) = (self.tables.constants.global(name, target.span)?, self.types());
        let function = if let &Shape::Pointer(pointee, _) = types.shape(callee.ty) { pointee } else { callee.ty };
        let Shape::Function { result, parameters, variadic } = types.shape(function).clone() else {
            return Err(error(target.span, format!("`{}` is not a function", name.global())));
        };
        let written = types.lower(operation.call_result(), at)?;
        ensure!(
            written == result,
            at,
            "`{}` returns `{}`, not `{}`",
            name.global(),
            types.spell(result),
            operation.call_result()
        );
        let (given, taken) = (arguments.len(), parameters.len());
        ensure!(
            given == taken || variadic && given > taken,
            at,
            "`{}` takes {taken} arguments, not {given}",
            name.global()
        );
        let is_void = *types.shape(result) == Shape::Void;

        let attributes = self.tables.attributes.of_call(self.tables.constants.module, operation)?;
        let flags = EXPLICIT_CALL_TYPE | u64::from(operation.has("tail"));
        self.push([number(attributes), number(flags), number(function), super::Lowered::from(callee).typed()]);
        for (n, argument) in arguments.iter().enumerate() {
            let slot = match parameters.get(n) {
                Some(&ty) => self.operand_as(argument, ty)?.plain(),
                None => self.operand(argument)?.typed(),
            };
            self.push([slot]);
        }
        Ok((code::CALL, (!is_void).then_some(result)))
    }
}
