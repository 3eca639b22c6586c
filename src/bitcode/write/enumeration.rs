//! Numbers all that the globals and the named metadata reach, in the order in which it is first used.

use crate::diagnostic::{ErrorKind, Result, Span, ensure, error, limits};
use crate::ir::{
    Attached, AttributeDef, AttributesId, Body, Bytes, ConstantDef, ConstantId, GlobalDef, GlobalId, MetadataDef,
    MetadataId, Op, Opcode, Program, TypeDef, TypeId, ValueId,
};

const NONE: u32 = u32::MAX;

/// Some of the indices of one table, each with a number.
pub struct Assigned<Id> {
    pub order: Vec<Id>,
    numbers: Vec<u32>,
    first: u32,
}

impl<Id: Copy + Into<usize>> Assigned<Id> {
    fn new(count: usize, first: usize) -> Self {
        Self { order: Vec::new(), numbers: vec![NONE; count], first: first as u32 }
    }

    #[inline]
    fn has(&self, id: Id) -> bool {
        self.numbers[id.into()] != NONE
    }

    fn add(&mut self, id: Id) {
        self.numbers[id.into()] = self.end();
        self.order.push(id);
    }

    /// The number after the last.
    pub fn end(&self) -> u32 {
        self.first + self.order.len() as u32
    }

    #[inline]
    pub fn of(&self, id: Id) -> u64 {
        self.numbers[id.into()].into()
    }
}

pub struct Enumeration {
    pub types: Assigned<TypeId>,
    pub globals: Assigned<GlobalId>,
    /// All are the module's. A global's address has the global's number, and is not in the order.
    pub constants: Assigned<ConstantId>,
    /// From 1.
    pub attributes: Assigned<AttributesId>,
    pub metadata: Assigned<MetadataId>,
    /// The number and name of each kind of attachment. A listing prints attachments in this order.
    pub kinds: Vec<(u64, Bytes)>,
}

struct Enumerator<'p> {
    program: &'p Program,
    numbers: Enumeration,
    roots: Vec<MetadataId>,
    seen_metadata: Vec<bool>,
    /// What is being walked, for errors.
    at: Span,
}

impl Enumeration {
    pub fn of(program: &Program) -> Result<Self> {
        let mut numbers = Self {
            types: Assigned::new(program.types.count(), 0),
            globals: Assigned::new(program.global_count(), 0),
            constants: Assigned::new(program.constants.count(), program.order.len()),
            attributes: Assigned::new(program.attributes.count(), 1),
            metadata: Assigned::new(program.metadata.count(), 0),
            kinds: Vec::new(),
        };
        numbers.attributes.numbers[0] = 0;
        let mut globals = program.order.clone();
        globals.sort_by_key(|&id| (!program[id].is_variable(), matches!(program[id].def, GlobalDef::Alias(_))));
        globals.iter().for_each(|&id| numbers.globals.add(id));
        let mut walk = Enumerator {
            program,
            numbers,
            roots: Vec::new(),
            seen_metadata: vec![false; program.metadata.count()],
            at: Span::at(0),
        };
        walk.module(&globals)?;
        program.metadata.post_order(walk.roots).into_iter().for_each(|id| walk.numbers.metadata.add(id));
        Ok(walk.numbers)
    }
}

/// Whether a constant's record holds its members' numbers themselves.
pub fn holds_numbers(program: &Program, ty: TypeId, members: &[ConstantId]) -> bool {
    let is_plain =
        |ty| [TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64, TypeId::FLOAT, TypeId::DOUBLE].contains(&ty);
    let is_number =
        |&member: &ConstantId| matches!(program.constants[member].def, ConstantDef::Int(_) | ConstantDef::Float(_));
    program.types.member(ty, None).is_some_and(is_plain) && members.iter().all(is_number)
}

impl Enumerator<'_> {
    fn lacks(&self, what: impl std::fmt::Display) -> Result<()> {
        Err(error(self.at, format!("DXIL has no {what}")).kind(ErrorKind::Unsupported))
    }

    fn module(&mut self, globals: &[GlobalId]) -> Result<()> {
        let program = self.program;
        for global in globals.iter().map(|&id| &program[id]) {
            self.at = global.span;
            self.ty(global.ty)?;
        }
        for global in globals.iter().map(|&id| &program[id]) {
            program
                .types
                .find(&program.pointer_to(global.ty, global.space))
                .map_or(Ok(()), |address| self.ty(address))?;
        }
        for global in globals.iter().map(|&id| &program[id]) {
            self.at = global.span;
            global.value().map_or(Ok(()), |value| self.constant(value))?;
            global.function().map_or(Ok(()), |function| self.attributes(function.attributes))?;
        }
        program.metadata.named.iter().flat_map(|list| &list.nodes).try_for_each(|&node| self.metadata(node))?;
        program.bodies().try_for_each(|(id, body)| self.body(id, body))
    }

    fn body(&mut self, id: GlobalId, body: &Body) -> Result<()> {
        let program = self.program;
        self.attachments(program[id].function().map_or(&[], |function| &function.attachments))?;
        for instruction in body.iter() {
            self.at = instruction.span;
            self.operation(&instruction.op, instruction.ty, Some(body))?;
            self.attachments(&instruction.attachments)?;
            // An instruction's record has its location's fields, and not the node.
            let scopes = instruction.location.map_or(&[][..], |location| program.metadata.operands(location));
            scopes.iter().flatten().try_for_each(|&scope| self.metadata(scope))?;
        }
        Ok(())
    }

    fn operation(&mut self, op: &Op, result: TypeId, body: Option<&Body>) -> Result<()> {
        match op.opcode {
            Opcode::FNeg | Opcode::Freeze => return self.lacks(format_args!("`{}`", op.opcode)),
            Opcode::Alloca | Opcode::Load => self.ty(op.ty)?,
            Opcode::GetElementPtr => self.ty(op.ty).and_then(|()| self.ty(result))?,
            Opcode::Call => self.attributes(op.attributes)?,
            _ => {}
        }
        let skipped = usize::from(matches!(op.opcode, Opcode::AtomicRmw | Opcode::CmpXchg));
        for &operand in op.operands[skipped..].iter().chain(&op.operands[..skipped]) {
            match (operand, body) {
                (ValueId::Constant(id), _) => self.constant(id)?,
                (ValueId::Metadata(id), _) => self.metadata(id)?,
                (ValueId::Result(id), Some(body)) => self.ty(body[id].ty)?,
                _ => {}
            }
        }
        if result == TypeId::VOID { Ok(()) } else { self.ty(result) }
    }

    #[inline]
    fn ty(&mut self, id: TypeId) -> Result<()> {
        if self.numbers.types.has(id) { Ok(()) } else { self.new_type(id) }
    }

    fn new_type(&mut self, id: TypeId) -> Result<()> {
        match &self.program.types[id] {
            TypeDef::Target { .. } | TypeDef::Pointer(None, _) => {
                self.lacks(format_args!("type `{}`", self.program.types.tree(id)))?
            }
            TypeDef::Function { result, parameters, .. } => {
                parameters.iter().chain([result]).try_for_each(|&part| self.ty(part))?
            }
            def => def.parts().try_for_each(|part| self.ty(part))?,
        }
        self.numbers.types.add(id);
        Ok(())
    }

    #[inline]
    fn constant(&mut self, id: ConstantId) -> Result<()> {
        if self.numbers.constants.has(id) { Ok(()) } else { self.new_constant(id) }
    }

    fn new_constant(&mut self, id: ConstantId) -> Result<()> {
        let constant = &self.program.constants[id];
        self.ty(constant.ty)?;
        match &constant.def {
            &ConstantDef::Global(global) => {
                ensure!(
                    self.numbers.globals.has(global),
                    self.at,
                    "metadata names a global that is not part of the program"
                );
                self.numbers.constants.numbers[id.index()] = self.numbers.globals.of(global) as u32;
                return Ok(());
            }
            ConstantDef::Aggregate(members) if !holds_numbers(self.program, constant.ty, members) => {
                members.iter().try_for_each(|&member| self.constant(member))?;
            }
            ConstantDef::Expression(op) => self.operation(op, constant.ty, None)?,
            _ => {}
        }
        self.numbers.constants.add(id);
        Ok(())
    }

    fn attributes(&mut self, id: AttributesId) -> Result<()> {
        if !self.numbers.attributes.has(id) {
            let list = &self.program.attributes[id];
            if list
                .values
                .iter()
                .flatten()
                .chain(&list.function)
                .any(|it| matches!(it, AttributeDef::Later(..) | AttributeDef::Typed(..)))
            {
                return self.lacks("attributes of later LLVMs");
            }
            self.numbers.attributes.add(id);
        }
        Ok(())
    }

    fn metadata(&mut self, root: MetadataId) -> Result<()> {
        if self.seen_metadata[root.index()] {
            return Ok(());
        }
        self.roots.push(root);
        let (table, mut pending, only) = (&self.program.metadata, Vec::new(), [Some(root)]);
        let mut operands = &only[..];
        loop {
            for &id in operands.iter().flatten() {
                match table[id] {
                    _ if std::mem::replace(&mut self.seen_metadata[id.index()], true) => {}
                    MetadataDef::Node(_) => pending.push(id),
                    MetadataDef::Constant(constant) => self.constant(constant)?,
                    MetadataDef::String(_) => {}
                }
            }
            let Some(next) = pending.pop() else { return Ok(()) };
            (operands, self.at) = (table.operands(next), table.span(next));
        }
    }

    /// Also orders their kinds so that each list of attachments prints as it stands.
    fn attachments(&mut self, attachments: &[Attached]) -> Result<()> {
        let mut later = None;
        for Attached { kind, node } in attachments.iter().rev() {
            self.metadata(*node)?;
            let kinds = &mut self.numbers.kinds;
            let mut position = kinds.iter().position(|known| known.1 == *kind).unwrap_or(kinds.len());
            if position == kinds.len() {
                ensure!(position < limits::ATTACHMENT_KINDS, self.at, "there are too many kinds of attachment");
                kinds.push((position as u64, kind.clone()));
            }
            if let Some(later) = later.filter(|&later| later < position) {
                kinds[later..=position].rotate_right(1);
                position = later;
            }
            later = Some(position);
        }
        Ok(())
    }
}
