//! The values and blocks of one function, which can be used before they are defined.

use rustc_hash::FxHashMap;

use super::name_bytes;
use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::ir::{BasicBlock, BlockId, Body, Instruction, InstructionId, Name, TypeId, Types, ValueId};

#[derive(Clone, Copy)]
struct Local {
    value: ValueId,
    /// Until it is defined, what its first use says.
    ty: TypeId,
    is_defined: bool,
    /// Its definition, or until then its first use.
    span: Span,
}

pub struct BodyLocals<'a> {
    pub body: Body,
    /// By number, for the numbers that a compiler would give. The rest are in `named`.
    numbered: Vec<Option<Local>>,
    named: FxHashMap<Name<'a>, Option<Local>>,
    /// The number of the next value or block that has no name.
    next_number: u32,
}

fn misuse(name: &Name, (ty, defined): (TypeId, Span), (wanted, used): (TypeId, Span), types: &Types) -> Diagnostics {
    let found = if ty == TypeId::LABEL { "is a block".into() } else { format!("has type `{}`", types.tree(ty)) };
    let wanted = if wanted == TypeId::LABEL { "a block".into() } else { format!("`{}`", types.tree(wanted)) };
    error(used, format!("`{}` {found}, but is used as {wanted}", name.local())).also(defined, "according to this")
}

impl<'a> BodyLocals<'a> {
    pub fn for_body(text: Span) -> Self {
        const SHORT_INSTRUCTION: usize = 32;
        let expected = text.range().len() / SHORT_INSTRUCTION;
        let body = Body { instructions: Vec::with_capacity(expected / 2), ..Body::default() };
        Self { body, numbered: vec![None; expected], named: FxHashMap::default(), next_number: 0 }
    }

    fn slot(&mut self, name: &Name<'a>) -> &mut Option<Local> {
        match *name {
            Name::Number(number) if (number as usize) < self.numbered.len() => &mut self.numbered[number as usize],
            _ => self.named.entry(name.clone()).or_default(),
        }
    }

    /// An index for a block or an instruction that is yet to be filled in.
    fn reserve(&mut self, ty: TypeId) -> ValueId {
        if ty != TypeId::LABEL {
            return self.body.add(Instruction::default()).into();
        }
        self.body.blocks.push(BasicBlock::default());
        BlockId(self.body.blocks.len() as u32 - 1).into()
    }

    pub fn used(&mut self, name: &Name<'a>, ty: TypeId, types: &Types, span: Span) -> Result<ValueId> {
        match *self.slot(name) {
            Some(local) if local.ty == ty => Ok(local.value),
            Some(local) => Err(misuse(name, (local.ty, local.span), (ty, span), types)),
            None => {
                let value = self.reserve(ty);
                Ok(self.slot(name).insert(Local { value, ty, is_defined: false, span }).value)
            }
        }
    }

    /// Numbers need not be consecutive, so an instruction can be deleted from a listing. Returns the
    /// index that an earlier use has reserved, if one has; `fresh` serves otherwise.
    fn define(
        &mut self,
        name: Option<&Name<'a>>,
        fresh: ValueId,
        ty: TypeId,
        types: &Types,
        span: Span,
    ) -> Result<Option<ValueId>> {
        let next = Name::Number(self.next_number);
        let name = name.unwrap_or(&next);
        if let Name::Number(number) = name {
            self.next_number = self.next_number.max(number.saturating_add(1));
        }
        let slot = self.slot(name);
        let reserved = match *slot {
            Some(first) if first.is_defined => {
                return Err(
                    error(span, format!("`{}` is defined twice", name.local())).also(first.span, "first defined here")
                );
            }
            Some(early) if early.ty != ty => return Err(misuse(name, (ty, span), (early.ty, early.span), types)),
            early => early.map(|early| early.value),
        };
        *slot = Some(Local { value: reserved.unwrap_or(fresh), ty, is_defined: true, span });
        Ok(reserved)
    }

    pub fn add_parameter(&mut self, name: &Name<'a>, ty: TypeId, types: &Types, span: Span) -> Result<()> {
        self.define(Some(name), ValueId::Parameter(self.body.parameters.len() as u32), ty, types, span)?;
        self.body.parameters.push((ty, name_bytes(name)));
        Ok(())
    }

    pub fn add_block(&mut self, name: Option<&Name<'a>>, types: &Types, span: Span) -> Result<BlockId> {
        let (fresh, bytes) = (BlockId(self.body.blocks.len() as u32), name.and_then(name_bytes));
        let Some(ValueId::Block(id)) = self.define(name, fresh.into(), TypeId::LABEL, types, span)? else {
            return Ok(self.body.add_block(bytes));
        };
        self.body[id].name = bytes;
        self.body.order.push(id);
        Ok(id)
    }

    pub fn add_instruction(
        &mut self,
        block: BlockId,
        name: Option<&Name<'a>>,
        mut instruction: Instruction,
        types: &Types,
    ) -> Result<()> {
        let (fresh, ty, span) = (InstructionId(self.body.instructions.len() as u32), instruction.ty, instruction.span);
        crate::diagnostic::ensure!(
            ty != TypeId::VOID || name.is_none(),
            span,
            "this instruction gives no value, so it cannot have a name"
        );
        instruction.name = name.and_then(name_bytes);
        let reserved = if ty == TypeId::VOID { None } else { self.define(name, fresh.into(), ty, types, span)? };
        match reserved.and_then(ValueId::instruction) {
            Some(id) => {
                self.body[id] = instruction;
                self.body[block].instructions.push(id);
            }
            None => _ = self.body.append(block, instruction),
        }
        Ok(())
    }

    /// Passes over the number of a result that is left out.
    pub fn skip(&mut self, name: Option<&Name<'a>>) {
        self.next_number = match name {
            Some(&Name::Number(number)) => self.next_number.max(number.saturating_add(1)),
            Some(_) => self.next_number,
            None => self.next_number.saturating_add(1),
        };
    }

    pub fn finish(self) -> Result<Body> {
        let mut faults = Diagnostics::default();
        for (name, local) in (0..).map(Name::Number).zip(self.numbered).chain(self.named) {
            if let Some(Local { is_defined: false, span, .. }) = local {
                faults.add(error(span, format!("`{}` is not defined", name.local())));
            }
        }
        faults.finish().map(|()| self.body)
    }
}
