//! Reads the instructions and initializers that touch a pointer, and turns them into its rules.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Code;
use super::frames::{Caller, FrameId};
use super::locals::Definition;
use super::offsets::Offsets;
use super::pointers::{
    ESCAPED, OUTSIDE, Object, ObjectAddress, Pointer, PointerId, Pointers, Rule, UNSURE, Write, Written,
};
use crate::diagnostic::{Result, Span};
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{Name, Opcode, Operand, Operation, Type, Value};
use crate::text::{GlobalId, GlobalKind, Instruction, Variable};

pub struct Links<'a> {
    pub pointers: Pointers<'a>,
    /// The pointers before this one have had their definitions and uses linked.
    explored: usize,
    linked: FxHashSet<(FrameId, usize)>,
    variables: FxHashMap<GlobalId, Rc<Variable<'a>>>,
}

impl Links<'_> {
    pub fn new() -> Self {
        Self { pointers: Pointers::new(), explored: 0, linked: FxHashSet::default(), variables: FxHashMap::default() }
    }
}

impl<'a> Code<'_, 'a> {
    /// Where `pointer` can point. All writes to those objects are known from then on.
    pub(super) fn addresses(&mut self, frame: FrameId, pointer: &Operand<'a>) -> Result<Vec<ObjectAddress>> {
        let node = self.pointer(Some(frame), pointer)?;
        loop {
            let backlog = self.links.pointers.backlog();
            if self.links.pointers.advance() {
                self.spend(2 * (2 + self.links.pointers.backlog() - backlog), pointer.span)?;
            } else if self.links.explored < self.links.pointers.nodes.len() {
                self.spend_on_node(pointer.span)?;
                self.links.explored += 1;
                self.explore(self.links.explored - 1, pointer.span)?;
            } else {
                return Ok(self.links.pointers.addresses_of(node).collect());
            }
        }
    }

    pub(super) fn variable(&mut self, global: GlobalId) -> Result<Rc<Variable<'a>>> {
        if !self.links.variables.contains_key(&global) {
            self.links.variables.insert(global, Rc::new(self.module.variable(global)?));
        }
        Ok(self.links.variables[&global].clone())
    }

    fn explore(&mut self, node: PointerId, asked_at: Span) -> Result<()> {
        match self.links.pointers.nodes[node].pointer.clone() {
            Pointer::Local(frame, name) => {
                let function = self.function_of(frame);
                match (self.locals.require(function, &name, asked_at)?, self.caller_of(frame)) {
                    (Definition::Instruction(instruction), _) => self.link(frame, &instruction)?,
                    (Definition::Parameter(_), Caller::Call(caller, call)) => self.link(caller, &call)?,
                    (Definition::Parameter(_), Caller::Root(_)) => self.links.pointers.copy(OUTSIDE, node),
                    (Definition::Parameter(_), _) => self.links.pointers.copy(UNSURE, node),
                }
                self.locals.uses(function, &name)?.iter().try_for_each(|(user, _)| self.link(frame, user))
            }
            Pointer::Global(global) => self.explore_global(node, global),
            Pointer::ReturnedBy(frame) => {
                self.locals.returns(self.function_of(frame))?.iter().try_for_each(|exit| self.link(frame, exit))?;
                match self.caller_of(frame) {
                    Caller::Call(caller, call) => self.link(caller, &call)?,
                    _ => self.links.pointers.copy(node, ESCAPED),
                }
                Ok(())
            }
            Pointer::Unnamed | Pointer::StoredAt(..) | Pointer::StoredIn(_) => Ok(()),
        }
    }

    fn explore_global(&mut self, node: PointerId, global: GlobalId) -> Result<()> {
        let module = self.module;
        if module.global(global).kind != GlobalKind::Variable {
            self.links.pointers.copy(OUTSIDE, node);
            return Ok(());
        }
        let (variable, at) = (self.variable(global)?, module.global(global).name_span);
        match &variable.initializer {
            Some(aliased) if variable.storage == "alias" => {
                let aliased = self.pointer(None, aliased)?;
                self.links.pointers.copy(aliased, node);
            }
            initializer => {
                self.add_object(node, &variable.ty, at);
                match initializer {
                    Some(initializer) => self.link_initializer(node, initializer, 0)?,
                    None => self.links.pointers.store(OUTSIDE, node, None),
                }
            }
        }
        for holder in module.holders_of(global)?.filter(|&holder| self.reach.keeps(holder)) {
            self.links.pointers.node(Pointer::Global(holder));
        }
        for &reference in module.uses_of(global)?.iter().filter(|it| self.reach.keeps(it.function)) {
            let Some(user) = module.instruction_of(reference)? else { continue };
            self.frames_of(reference.function)?.iter().try_for_each(|&frame| self.link(frame, &user))?;
        }
        Ok(())
    }

    fn add_object(&mut self, object: Object, ty: &Type<'a>, at: Span) {
        let size = self.pieces.layouts.of(ty, at).ok().map(|layout| layout.size);
        self.links.pointers.nodes[object].size = size.filter(|&size| size > 0);
        self.links.pointers.add_address(object, ObjectAddress::start_of(object));
    }

    fn link_initializer(&mut self, object: Object, constant: &Operand<'a>, offset: u64) -> Result<()> {
        match &constant.value {
            Value::Global(_) | Value::Expression(_) if constant.ty.is_pointer() => {
                let stored = self.pointer(None, constant)?;
                self.links.pointers.store(stored, object, offset.try_into().ok());
            }
            Value::Aggregate(members) => {
                for (index, member) in (0..).zip(members.iter()).filter(|it| it.1.ty.scalar_bits().is_none()) {
                    let piece = self.pieces.member(&constant.ty, &[index], member.span)?;
                    self.link_initializer(object, member, piece.map_or(u64::MAX, |piece| piece.moved(offset).start))?;
                }
            }
            _ => self.escape(None, constant)?,
        }
        Ok(())
    }

    /// The node of a pointer operand. A constant needs no frame.
    fn pointer(&mut self, frame: Option<FrameId>, operand: &Operand<'a>) -> Result<PointerId> {
        Ok(match (&operand.value, frame) {
            (Value::Local(name), Some(frame)) => self.links.pointers.node(Pointer::Local(frame, name.clone())),
            (Value::Global(name), _) => {
                self.links.pointers.node(Pointer::Global(self.module.require_global(name, operand.span)?))
            }
            (Value::Expression(operation), _) => {
                let node = self.links.pointers.unnamed();
                self.derive(None, operation, node)?;
                node
            }
            _ => self.links.pointers.unnamed(),
        })
    }

    /// Gives up on the objects that the pointers in `operand` point into.
    fn escape(&mut self, frame: Option<FrameId>, operand: &Operand<'a>) -> Result<()> {
        match &operand.value {
            Value::Local(_) | Value::Global(_) | Value::Expression(_) if operand.ty.is_pointer() => {
                let node = self.pointer(frame, operand)?;
                self.links.pointers.copy(node, ESCAPED);
                Ok(())
            }
            Value::Aggregate(members) => members.iter().try_for_each(|member| self.escape(frame, member)),
            Value::Expression(operation) => operation.operands.iter().try_for_each(|it| self.escape(frame, it)),
            Value::Splat(lane) => self.escape(frame, lane),
            _ => Ok(()),
        }
    }

    /// Makes `result` point wherever the pointers that `operation` passes on do.
    fn derive(&mut self, frame: Option<FrameId>, operation: &Operation<'a>, result: PointerId) -> Result<()> {
        use Opcode::*;
        let shift = match operation.opcode {
            GetElementPtr => self.pieces.shift(operation)?,
            BitCast | AddrSpaceCast | Phi | Select | Freeze | Ret => Offsets::ZERO,
            _ => {
                self.links.pointers.copy(UNSURE, result);
                return operation.operands.iter().try_for_each(|operand| self.escape(frame, operand));
            }
        };
        for pointer in operation.operands.iter().filter(|operand| operand.ty.is_pointer()) {
            let from = self.pointer(frame, pointer)?;
            self.links.pointers.add_rule(from, Rule::Copy(result, shift));
        }
        Ok(())
    }

    fn result(&mut self, frame: FrameId, instruction: &Instruction<'a>) -> Result<PointerId> {
        let name = self.locals.result(self.function_of(frame), instruction)?;
        Ok(self.links.pointers.node(name.map_or(Pointer::Unnamed, |name| Pointer::Local(frame, name))))
    }

    fn link(&mut self, frame: FrameId, instruction: &Rc<Instruction<'a>>) -> Result<()> {
        if !self.links.linked.insert((frame, instruction.span.start())) {
            return Ok(());
        }
        let (operation, span) = (&instruction.operation, instruction.span);
        self.spend(8 * operation.operands.len(), span)?;
        // An address inside a constant that is no pointer is out of sight.
        operation.operands.iter().filter(|it| !it.ty.is_pointer()).try_for_each(|it| self.escape(None, it))?;
        match (operation.opcode, operation.operands.as_slice()) {
            (Opcode::Alloca, count) => {
                let object = self.result(frame, instruction)?;
                let length = count.first().map_or(1, |count| count.unsigned().unwrap_or(0));
                self.add_object(object, &Type::Array(length, operation.ty.clone().into()), span);
            }
            (Opcode::Load, [pointer]) => {
                let pointer = self.pointer(Some(frame), pointer)?;
                if operation.ty.is_pointer() {
                    let result = self.result(frame, instruction)?;
                    self.links.pointers.add_rule(pointer, Rule::LoadInto(result));
                } else if may_hold_pointers(&operation.ty) {
                    let anywhere = self.links.pointers.anywhere_in(pointer);
                    self.links.pointers.add_rule(anywhere, Rule::LoadInto(ESCAPED));
                }
            }
            (Opcode::Store, [value, pointer]) => {
                let size = self.pieces.whole(&value.ty, value.span)?.size;
                let pointer = self.write(frame, span, pointer, Written::Value(value.clone()), Some(size))?;
                if value.ty.is_pointer() {
                    let value = self.pointer(Some(frame), value)?;
                    self.links.pointers.add_rule(pointer, Rule::StoreFrom(value));
                } else if may_hold_pointers(&value.ty) {
                    let anywhere = self.links.pointers.anywhere_in(pointer);
                    self.links.pointers.add_rule(anywhere, Rule::StoreFrom(UNSURE));
                }
            }
            (Opcode::AtomicRmw | Opcode::CmpXchg, [pointer, values @ .., last]) => {
                let size = self.pieces.whole(&last.ty, last.span)?.size;
                self.write(frame, span, pointer, Written::Unknown, Some(size))?;
                values.iter().chain([last]).try_for_each(|value| self.escape(Some(frame), value))?;
            }
            (Opcode::Ret, _) => {
                let returned = self.links.pointers.node(Pointer::ReturnedBy(frame));
                self.derive(Some(frame), operation, returned)?;
            }
            (Opcode::Call, _) => self.link_call(frame, instruction)?,
            (Opcode::ICmp, _) => {}
            _ => {
                let result = self.result(frame, instruction)?;
                self.derive(Some(frame), operation, result)?;
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        frame: FrameId,
        span: Span,
        pointer: &Operand<'a>,
        what: Written<'a>,
        size: Option<u64>,
    ) -> Result<PointerId> {
        let pointer = self.pointer(Some(frame), pointer)?;
        self.links.pointers.add_rule(pointer, Rule::Write(Rc::new(Write { frame, span, what, pointer, size })));
        Ok(pointer)
    }

    fn link_call(&mut self, frame: FrameId, call: &Rc<Instruction<'a>>) -> Result<()> {
        let (operation, span) = (&call.operation, call.span);
        let result = operation.call_result().is_pointer().then(|| self.result(frame, call)).transpose()?;
        if let Some(callee) = self.module.called_definition(call)? {
            let (called, parameters) = (self.called_frame(frame, call, callee)?, self.locals.parameters(callee)?);
            for (argument, name) in
                operation.arguments().iter().zip(&parameters.names).filter(|it| it.0.ty.is_pointer())
            {
                let argument = self.pointer(Some(frame), argument)?;
                let parameter = self.links.pointers.node(Pointer::Local(called, name.clone()));
                self.links.pointers.copy(argument, parameter);
            }
            if let Some(result) = result {
                let returned = self.links.pointers.node(Pointer::ReturnedBy(called));
                self.links.pointers.copy(returned, result);
            }
            return Ok(());
        }
        let name = operation.callee().map_or("", Name::as_str);
        result
            .into_iter()
            .for_each(|result| self.links.pointers.copy(if name.is_empty() { UNSURE } else { OUTSIDE }, result));
        match (Intrinsic::named(name), operation.arguments()) {
            (Some(Intrinsic::Hint), _) => {}
            // All that these take a pointer to is a name.
            _ if name.starts_with("llvm.dx.resource.") => {}
            (Some(Intrinsic::Copy), [to, from, size, ..]) => {
                let to = self.write(frame, span, to, Written::CopyOf(from.clone()), size.unsigned())?;
                let from = self.pointer(Some(frame), from)?;
                let pointers = &mut self.links.pointers;
                let (to, from, copied) = (pointers.anywhere_in(to), pointers.anywhere_in(from), pointers.unnamed());
                pointers.add_rule(from, Rule::LoadInto(copied));
                pointers.add_rule(to, Rule::StoreFrom(copied));
                pointers.add_rule(to, Rule::StoreFrom(UNSURE));
            }
            (Some(Intrinsic::Fill), [to, byte, size, ..]) => {
                let what = if byte.unsigned() == Some(0) { Written::Zeros } else { Written::Unknown };
                self.write(frame, span, to, what, size.unsigned())?;
            }
            (_, arguments) if name.is_empty() => arguments.iter().try_for_each(|it| self.escape(Some(frame), it))?,
            (_, arguments) => {
                for argument in arguments.iter().filter(|argument| argument.ty.is_pointer()) {
                    let argument = self.write(frame, span, argument, Written::Unknown, None)?;
                    let pointers = &mut self.links.pointers;
                    let anywhere = pointers.anywhere_in(argument);
                    pointers.add_rule(anywhere, Rule::LoadInto(ESCAPED));
                    pointers.add_rule(anywhere, Rule::StoreFrom(UNSURE));
                    result.into_iter().for_each(|result| pointers.copy(anywhere, result));
                }
            }
        }
        Ok(())
    }
}

fn may_hold_pointers(ty: &Type) -> bool {
    ty.scalar().scalar_bits().is_none() && !matches!(ty, Type::Target(_))
}
