//! Follows a value one step back: through phi, select, aggregates, calls and returns.

use std::rc::Rc;

use super::frames::{Caller, FrameId};
use super::graph::{Beginning, NodeId};
use super::locals::Definition;
use super::pieces::Piece;
use super::{Flow, Place};
use crate::diagnostic::{Result, Span};
use crate::ir::{Name, Opcode, Operand, Type, Value};
use crate::text::Instruction;

impl<'a> Flow<'_, 'a> {
    /// Says that `user` can be `piece` of `operand`.
    pub(super) fn follow(&mut self, user: NodeId, frame: FrameId, operand: &Operand<'a>, piece: Piece) -> Result<()> {
        match operand.local() {
            Some(name) => self.connect(user, Place::Local(frame, name.clone(), piece), operand.span),
            None => self.follow_constant(user, operand, piece),
        }
    }

    pub(super) fn follow_constant(&mut self, user: NodeId, constant: &Operand<'a>, piece: Piece) -> Result<()> {
        match self.code.pieces.of_constant(constant, piece)? {
            Some(Operand { value: Value::Undefined, .. }) => Ok(()),
            Some(part) => self.end(user, Beginning::Constant(part)),
            None => self.end(user, Beginning::Unsure(constant.span)),
        }
    }

    pub(super) fn follow_whole(&mut self, user: NodeId, frame: FrameId, operand: &Operand<'a>) -> Result<()> {
        self.follow(user, frame, operand, self.code.pieces.whole(&operand.ty, operand.span)?)
    }

    pub(super) fn expand_local(
        &mut self,
        value: NodeId,
        (frame, name, piece): (FrameId, Name<'a>, Piece),
        used_at: Span,
    ) -> Result<()> {
        let function = self.code.function_of(frame);
        let instruction = match self.code.locals.require(function, &name, used_at)? {
            Definition::Parameter(position) => return self.follow_parameter(value, frame, position, piece),
            Definition::Instruction(instruction) => instruction,
        };
        let (operation, span) = (&instruction.operation, instruction.span);
        let callee = self.code.module.called_definition(&instruction)?;
        if matches!(self.code.caller_of(frame), Caller::Any) && (callee.is_some() || operation.opcode == Opcode::Load) {
            let frames = self.code.frames_of(function)?;
            return frames
                .iter()
                .try_for_each(|&it| self.connect(value, Place::Local(it, name.clone(), piece), used_at));
        }
        match (operation.opcode, operation.operands.as_slice()) {
            (Opcode::Load, [pointer]) => self.follow_read(value, frame, pointer, piece, span),
            (Opcode::Phi, all) => all.iter().step_by(2).try_for_each(|it| self.follow(value, frame, it, piece)),
            (Opcode::Select, [condition, then, otherwise]) => {
                let possible = [(then, 0), (otherwise, 1)].into_iter().filter(|it| condition.unsigned() != Some(it.1));
                possible.into_iter().try_for_each(|(it, _)| self.follow(value, frame, it, piece))
            }
            (Opcode::Freeze, [only]) => self.follow(value, frame, only, piece),
            (Opcode::ExtractValue | Opcode::ExtractElement | Opcode::InsertValue | Opcode::InsertElement, _) => {
                self.follow_member(value, frame, &instruction, piece)
            }
            (Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast, [pointer, indices @ ..])
                if pointer.ty.is_pointer() =>
            {
                // A moved pointer is no longer the same value, but it points into the same resource.
                if indices.iter().any(|index| index.unsigned() != Some(0)) {
                    self.end(value, Beginning::Dynamic(span))?;
                }
                self.follow_whole(value, frame, pointer)
            }
            (Opcode::Call, _) if let Some(callee) = callee => {
                let called = self.code.called_frame(frame, &instruction, callee)?;
                let exits = self.code.locals.returns(callee)?;
                let mut results = exits.iter().flat_map(|exit| &exit.operation.operands);
                results.try_for_each(|result| self.follow(value, called, result, piece))
            }
            (Opcode::Call, _) => self.follow_external(value, frame, &instruction),
            (Opcode::IntToPtr, _) => self.end(value, Beginning::Unsure(span)),
            _ => self.end(value, Beginning::Dynamic(span)),
        }
    }

    fn follow_parameter(&mut self, value: NodeId, frame: FrameId, position: usize, piece: Piece) -> Result<()> {
        let function = self.code.function_of(frame);
        let (calls, outside) = match self.code.caller_of(frame) {
            Caller::Call(caller, call) => (vec![(caller, call)], None),
            Caller::Any => {
                let callers = self.code.callers(function)?;
                let calls =
                    callers.calls.iter().map(|(caller, call)| Ok((self.code.any_frame(*caller)?, call.clone())));
                (calls.collect::<Result<_>>()?, callers.outside.clone())
            }
            outside => (Vec::new(), Some(outside)),
        };
        let at = self.code.module.global(function).name_span;
        match outside {
            Some(Caller::Indirect) => self.end(value, Beginning::Unsure(at))?,
            Some(_) => self.end(value, Beginning::Dynamic(at))?,
            None => {}
        }
        calls.iter().try_for_each(|(caller, call)| match call.operation.arguments().get(position) {
            Some(argument) => self.follow(value, *caller, argument, piece),
            None => self.end(value, Beginning::Unsure(call.span)),
        })
    }

    /// `getpointer`, `casthandle` and the like stand for the handle that they are given.
    fn follow_external(&mut self, value: NodeId, frame: FrameId, call: &Instruction<'a>) -> Result<()> {
        let Some(callee) = call.operation.callee() else { return self.end(value, Beginning::Unsure(call.span)) };
        self.end(value, Beginning::Call(call.span))?;
        if callee.bytes().starts_with(b"llvm.")
            && matches!(call.operation.call_result(), Type::Pointer { .. } | Type::Target(_))
        {
            let mut handles = call.operation.arguments().iter().filter(|it| matches!(it.ty, Type::Target(_)));
            handles.try_for_each(|handle| self.follow_whole(value, frame, handle))?;
        }
        Ok(())
    }

    fn follow_member(
        &mut self,
        value: NodeId,
        frame: FrameId,
        instruction: &Rc<Instruction<'a>>,
        piece: Piece,
    ) -> Result<()> {
        let (operation, span) = (&instruction.operation, instruction.span);
        let (operands, lane) = match (operation.opcode, operation.operands.split_last()) {
            (Opcode::ExtractElement | Opcode::InsertElement, Some((lane, operands))) => match lane.u32() {
                Some(lane) => (operands, Some([lane])),
                None => return self.end(value, Beginning::Unsure(span)),
            },
            _ => (operation.operands.as_slice(), None),
        };
        let path = lane.as_ref().map_or(operation.indices.as_slice(), |lane| lane);
        let member = operands.first().map(|whole| self.code.pieces.member(&whole.ty, path, span)).transpose()?;
        match (operands, member.flatten()) {
            ([whole], Some(member)) => self.follow(value, frame, whole, piece.moved(member.start)),
            ([_, inserted], Some(member)) if let Some(inner) = piece.inside(member) => {
                self.follow(value, frame, inserted, inner)
            }
            ([whole, _], Some(member)) if !piece.overlaps(member) => self.follow(value, frame, whole, piece),
            _ => self.end(value, Beginning::Unsure(span)),
        }
    }
}
