//! Which variables a pointer can point into, and what writes to them.
//!
//! This is Andersen's analysis, run only on the pointers that are connected to the one asked about.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Locals;
use crate::diagnostic::{Result, Span};
use crate::ir::{Layouts, Name, Opcode, Operand, Operation, Value};
use crate::text::{GlobalId, Instruction};

/// An index into `Pointers::nodes`.
type NodeId = usize;

/// An `alloca` or a global variable, known by the pointer that defines it.
pub type Object = NodeId;

#[derive(Clone, Copy)]
pub struct Address {
    pub object: Object,
    /// `None` if it is computed, or differs between paths.
    pub offset: Option<i64>,
}

pub enum Written<'a> {
    Value(Operand<'a>),
    CopyOf(Operand<'a>),
    Unknown,
}

pub struct Write<'a> {
    pub function: GlobalId,
    pub span: Span,
    pub what: Written<'a>,
    pointer: NodeId,
    size: Option<u64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Pointer<'a> {
    Local(GlobalId, Name<'a>),
    Global(GlobalId),
    /// A constant expression at this place.
    Constant(Span),
    ReturnedBy(GlobalId),
    StoredIn(Object),
}

/// What follows when a pointer gains an address.
#[derive(Clone)]
enum Rule<'a> {
    /// Another pointer gains it too, moved by this many bytes.
    Copy(NodeId, Option<i64>),
    LoadInto(NodeId),
    StoreFrom(NodeId),
    Write(Rc<Write<'a>>),
}

struct Node<'a> {
    pointer: Pointer<'a>,
    objects: Vec<Object>,
    rules: Vec<Rule<'a>>,
    /// For an object, what writes to it.
    writes: Vec<Rc<Write<'a>>>,
}

#[derive(Default)]
pub struct Pointers<'a> {
    nodes: Vec<Node<'a>>,
    ids: FxHashMap<Pointer<'a>, NodeId>,
    offsets: FxHashMap<(NodeId, Object), Option<i64>>,
    /// Nodes up to here have had their definitions and uses linked.
    explored: usize,
    linked: FxHashSet<Span>,
    /// Rules that are yet to see an address; the flag says that the object is new to the rule.
    pending: Vec<(Rule<'a>, Address, bool)>,
}

impl<'a> Pointers<'a> {
    pub fn addresses(
        &mut self,
        locals: &mut Locals<'_, 'a>,
        layouts: &Layouts<'_, 'a>,
        function: GlobalId,
        pointer: &Operand<'a>,
    ) -> Result<Vec<Address>> {
        let first_new = self.nodes.len();
        let mut solver = Solver { graph: self, locals, layouts };
        let node = solver.operand(function, pointer)?;
        solver.solve(pointer.span)?;
        for node in &mut self.nodes[first_new..] {
            node.writes.sort_by_key(|write| write.span);
        }
        Ok(self.addresses_of(node).collect())
    }

    fn addresses_of(&self, node: NodeId) -> impl Iterator<Item = Address> {
        self.nodes[node].objects.iter().map(move |&object| Address { object, offset: self.offsets[&(node, object)] })
    }

    /// In text order.
    pub fn writes(&self, object: Object) -> &[Rc<Write<'a>>] {
        &self.nodes[object].writes
    }

    pub fn bytes_written(&self, write: &Write, object: Object) -> Option<Range<i64>> {
        let start = self.offsets[&(write.pointer, object)]?;
        Some(start..start.checked_add_unsigned(write.size?)?)
    }

    pub fn has_one_target(&self, write: &Write) -> bool {
        self.nodes[write.pointer].objects.len() == 1
    }

    pub fn global_of(&self, object: Object) -> Option<GlobalId> {
        match self.nodes[object].pointer {
            Pointer::Global(global) => Some(global),
            _ => None,
        }
    }

    fn node(&mut self, pointer: Pointer<'a>) -> NodeId {
        *self.ids.entry(pointer).or_insert_with_key(|pointer| {
            self.nodes.push(Node {
                pointer: pointer.clone(),
                objects: Vec::new(),
                rules: Vec::new(),
                writes: Vec::new(),
            });
            self.nodes.len() - 1
        })
    }

    fn add_rule(&mut self, node: NodeId, rule: Rule<'a>) {
        let known: Vec<_> = self.addresses_of(node).map(|address| (rule.clone(), address, true)).collect();
        self.pending.extend(known);
        self.nodes[node].rules.push(rule);
    }

    fn add_address(&mut self, node: NodeId, mut address: Address) {
        let is_new = match self.offsets.entry((node, address.object)) {
            Entry::Occupied(known) if known.get().is_none() || *known.get() == address.offset => return,
            Entry::Occupied(mut known) => {
                address.offset = None;
                known.insert(None);
                false
            }
            Entry::Vacant(slot) => {
                slot.insert(address.offset);
                self.nodes[node].objects.push(address.object);
                true
            }
        };
        self.pending.extend(self.nodes[node].rules.iter().map(|rule| (rule.clone(), address, is_new)));
    }

    fn apply(&mut self, rule: Rule<'a>, Address { object, offset }: Address, is_new: bool) {
        match rule {
            Rule::Copy(to, shift) => {
                self.add_address(
                    to,
                    Address { object, offset: offset.zip(shift).and_then(|(offset, shift)| offset.checked_add(shift)) },
                );
            }
            _ if !is_new => {}
            Rule::LoadInto(to) => {
                let contents = self.node(Pointer::StoredIn(object));
                self.add_rule(contents, Rule::Copy(to, Some(0)));
            }
            Rule::StoreFrom(from) => {
                let contents = self.node(Pointer::StoredIn(object));
                self.add_rule(from, Rule::Copy(contents, Some(0)));
            }
            Rule::Write(write) => self.nodes[object].writes.push(write),
        }
    }
}

struct Solver<'s, 'm, 'a> {
    graph: &'s mut Pointers<'a>,
    locals: &'s mut Locals<'m, 'a>,
    layouts: &'s Layouts<'s, 'a>,
}

impl<'a> Solver<'_, '_, 'a> {
    fn solve(&mut self, asked_at: Span) -> Result<()> {
        loop {
            self.locals.spend(asked_at)?;
            if let Some((rule, address, is_new)) = self.graph.pending.pop() {
                self.graph.apply(rule, address, is_new);
            } else if self.graph.explored < self.graph.nodes.len() {
                self.graph.explored += 1;
                self.explore(self.graph.explored - 1)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Links every instruction that defines or uses a pointer.
    fn explore(&mut self, node: NodeId) -> Result<()> {
        let within =
            |function, instructions: Vec<_>| instructions.into_iter().map(move |instruction| (function, instruction));
        let touching = match self.graph.nodes[node].pointer.clone() {
            Pointer::Local(function, name) => {
                let mut touching = match self.locals.definition(function, &name)? {
                    Some(definition) => vec![(function, definition)],
                    None => self.locals.calls_of(function)?,
                };
                touching.extend(within(function, self.locals.uses(function, &name)?));
                touching
            }
            Pointer::Global(global) => {
                self.graph.add_address(node, Address { object: node, offset: Some(0) });
                self.locals.global_uses(global)?
            }
            Pointer::ReturnedBy(function) => {
                within(function, self.locals.returns(function)?).chain(self.locals.calls_of(function)?).collect()
            }
            Pointer::Constant(_) | Pointer::StoredIn(_) => Vec::new(),
        };
        for (function, instruction) in touching {
            if self.graph.linked.insert(instruction.span) {
                self.link(function, &instruction)?;
            }
        }
        Ok(())
    }

    fn operand(&mut self, function: GlobalId, operand: &Operand<'a>) -> Result<NodeId> {
        let node = self.graph.node(match &operand.value {
            Value::Local(name) => Pointer::Local(function, name.clone()),
            Value::Global(name) => Pointer::Global(self.locals.module.require_global(name, operand.span)?),
            _ => Pointer::Constant(operand.span),
        });
        if let Value::Expression(operation) = &operand.value {
            self.derive(function, operation, node)?;
        }
        Ok(node)
    }

    /// Makes `result` point wherever the pointers that `operation` passes on do.
    fn derive(&mut self, function: GlobalId, operation: &Operation<'a>, result: NodeId) -> Result<()> {
        let shift = if operation.opcode == Opcode::GetElementPtr { self.constant_offset(operation) } else { Some(0) };
        for pointer in operation.operands.iter().filter(|operand| operand.ty.is_pointer()) {
            let from = self.operand(function, pointer)?;
            self.graph.add_rule(from, Rule::Copy(result, shift));
        }
        Ok(())
    }

    fn constant_offset(&self, address: &Operation<'a>) -> Option<i64> {
        let (mut offset, mut ty) = (0i64, crate::ir::Type::Array(0, address.ty.clone().into()));
        for index in address.arguments() {
            let Value::Int(number) = index.value else { return None };
            let (step, member) = self.layouts.member(&ty, number as u64, index.span).ok()??;
            (offset, ty) = (offset.checked_add(step as i64)?, member);
        }
        Some(offset)
    }

    fn link(&mut self, function: GlobalId, instruction: &Instruction<'a>) -> Result<()> {
        let operation = &instruction.operation;
        let result = |solver: &mut Self| {
            instruction.result.clone().map(|name| solver.graph.node(Pointer::Local(function, name)))
        };
        let write = |solver: &mut Self, pointer, what, size| {
            let pointer = solver.operand(function, pointer)?;
            solver.graph.add_rule(
                pointer,
                Rule::Write(Rc::new(Write { function, span: instruction.span, what, pointer, size })),
            );
            Ok::<_, crate::diagnostic::Diagnostics>(pointer)
        };
        match (operation.opcode, operation.operands.as_slice()) {
            (Opcode::Alloca, _) if let Some(object) = result(self) => {
                self.graph.add_address(object, Address { object, offset: Some(0) })
            }
            (
                Opcode::GetElementPtr
                | Opcode::BitCast
                | Opcode::AddrSpaceCast
                | Opcode::Phi
                | Opcode::Select
                | Opcode::Freeze,
                _,
            ) if let Some(result) = result(self) => {
                self.derive(function, operation, result)?;
            }
            (Opcode::Load, [pointer])
                if operation.ty.is_pointer()
                    && let Some(result) = result(self) =>
            {
                let pointer = self.operand(function, pointer)?;
                self.graph.add_rule(pointer, Rule::LoadInto(result));
            }
            (Opcode::Store, [value, pointer]) => {
                let size = self.layouts.of(&value.ty, value.span).ok().map(|layout| layout.size);
                let pointer = write(self, pointer, Written::Value(value.clone()), size)?;
                if value.ty.is_pointer() {
                    let value = self.operand(function, value)?;
                    self.graph.add_rule(pointer, Rule::StoreFrom(value));
                }
            }
            (Opcode::AtomicRmw | Opcode::CmpXchg, [pointer, ..]) => _ = write(self, pointer, Written::Unknown, None)?,
            (Opcode::Ret, [_]) => {
                let returned = self.graph.node(Pointer::ReturnedBy(function));
                self.derive(function, operation, returned)?;
            }
            (Opcode::Call, [_, arguments @ ..]) => {
                let name = operation.callee();
                match (name.and_then(|name| self.locals.module.find_definition(name)), arguments) {
                    (Some(callee), _) => {
                        let result = operation.call_result().is_pointer().then(|| result(self)).flatten();
                        self.link_call(function, callee, arguments, result)?;
                    }
                    (None, [to, from, size, ..]) if name.is_some_and(is_memory_copy) => {
                        write(self, to, Written::CopyOf(from.clone()), size.unsigned())?;
                    }
                    (None, _)
                        if name
                            .map(Name::as_str)
                            .is_some_and(|name| name.starts_with("llvm.") && !name.starts_with("llvm.memset")) => {}
                    (None, _) => {
                        for pointer in arguments.iter().filter(|argument| argument.ty.is_pointer()) {
                            write(self, pointer, Written::Unknown, None)?;
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn link_call(
        &mut self,
        caller: GlobalId,
        callee: GlobalId,
        arguments: &[Operand<'a>],
        result: Option<NodeId>,
    ) -> Result<()> {
        for (argument, name) in
            arguments.iter().zip(self.locals.parameters(callee)?.iter()).filter(|it| it.0.ty.is_pointer())
        {
            let (argument, parameter) =
                (self.operand(caller, argument)?, self.graph.node(Pointer::Local(callee, name.clone())));
            self.graph.add_rule(argument, Rule::Copy(parameter, Some(0)));
        }
        if let Some(result) = result {
            let returned = self.graph.node(Pointer::ReturnedBy(callee));
            self.graph.add_rule(returned, Rule::Copy(result, Some(0)));
        }
        Ok(())
    }
}

pub fn is_memory_copy(callee: &Name) -> bool {
    callee.bytes().starts_with(b"llvm.memcpy") || callee.bytes().starts_with(b"llvm.memmove")
}
