//! A function's statements.

use super::Resolver;
use super::locals::BodyLocals;
use super::repeats::{Line, LocalUse, Repeats};
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{
    BlockId, Body, GlobalId, Instruction, MetadataKind, Name, Opcode, Operand, Type, TypeId, Value, ValueId, ValueList,
};
use crate::text::parse::skip_space;
use crate::text::{self, FunctionHeader, Statement};

/// A body as far as it has been read.
struct Open<'a> {
    locals: BodyLocals<'a>,
    /// The block that has yet to end.
    block: Option<BlockId>,
    /// Where the last statement ends.
    end: usize,
    /// The operands of the latest instruction that are locals, and the types of all of them.
    uses: Vec<LocalUse>,
    types: Vec<TypeId>,
}

impl<'a> Resolver<'_, 'a> {
    pub(super) fn body(&mut self, id: GlobalId, header: &FunctionHeader<'a>) -> Result<Body> {
        let (module, text) = (self.module, self.module.body(id).span());
        let mut open = Open {
            locals: BodyLocals::for_body(text),
            block: None,
            end: text.start(),
            uses: Vec::new(),
            types: Vec::new(),
        };
        let (_, parameters) = self.program.types.signature(self.program[id].ty).unwrap_or_default();
        for (name, &ty) in header.parameter_names().iter().zip(parameters) {
            open.locals.add_parameter(name, ty, &self.program.types, self.program[id].span)?;
        }
        let (code, mut line) = (&module.code()[..text.end()], Default::default());
        let mut start = skip_space(code, text.start());
        while start < text.end() {
            Repeats::read_line(module, code, start, &mut line);
            let end = match self.repeat(&line, &mut open)? {
                Some(end) => end,
                None => {
                    let statement = module.parser.statement(Span::new(start, text.end()))?;
                    self.statement(&statement, &line, &mut open)?;
                    statement.span().end()
                }
            };
            (open.end, start) = (end, skip_space(code, end));
        }
        open.locals.finish()
    }

    /// Adds the line's instruction if one like it has been resolved, and returns its end.
    fn repeat(&mut self, line: &Line<'a>, open: &mut Open<'a>) -> Result<Option<usize>> {
        let Some((known, uses)) = self.repeats.find(line) else { return Ok(None) };
        let mut instruction = Instruction { span: line.span, ..known.clone() };
        let block = self.open_block(open, line.span)?;
        for (used, (name, at)) in uses.iter().zip(line.operands()) {
            instruction.op.operands[used.operand] = open.locals.used(name, used.ty, &self.program.types, *at)?;
        }
        if let Some(location) = &line.location {
            instruction.location = self.location(location)?;
        }
        self.add(open, block, line.result(), instruction).map(|()| Some(line.span.end()))
    }

    fn statement(&mut self, statement: &Statement<'a>, line: &Line<'a>, open: &mut Open<'a>) -> Result<()> {
        match statement {
            Statement::Other(_) => {}
            Statement::Label(name, span) => {
                open.block = Some(open.locals.add_block(Some(name), &self.program.types, *span)?)
            }
            Statement::Instruction(written) => {
                let block = self.open_block(open, written.span)?;
                if written.operation.callee().is_some_and(|name| self.leaves_out(name)) {
                    (written.operation.ty != Type::Void).then(|| open.locals.skip(written.result.as_ref()));
                    return Ok(());
                }
                let instruction = self.instruction(written, open)?;
                self.repeats.learn(line, &instruction, &open.uses);
                self.add(open, block, written.result.as_ref(), instruction)?;
            }
        }
        Ok(())
    }

    /// The block that an instruction at `span` is in, which it begins if none is open.
    fn open_block(&self, open: &mut Open<'a>, span: Span) -> Result<BlockId> {
        if let Some(block) = open.block {
            return Ok(block);
        }
        let name = self.module.source.label_in(Span::new(open.end, span.start()));
        Ok(*open.block.insert(open.locals.add_block(name.as_ref(), &self.program.types, span)?))
    }

    fn add(
        &self,
        open: &mut Open<'a>,
        block: BlockId,
        name: Option<&Name<'a>>,
        instruction: Instruction,
    ) -> Result<()> {
        open.block = Some(block).filter(|_| !instruction.op.opcode.is_terminator());
        open.locals.add_instruction(block, name, instruction, &self.program.types)
    }

    fn instruction(
        &mut self,
        text::Instruction { span, operation, attachments, .. }: &text::Instruction<'a>,
        open: &mut Open<'a>,
    ) -> Result<Instruction> {
        let (mut operands, is_call) =
            (ValueList::with_capacity(operation.operands.len()), operation.opcode == Opcode::Call);
        open.uses.clear();
        open.types.clear();
        for operand in &operation.operands {
            let (value, ty) = match is_call && operands.is_empty() {
                true => (ValueId::Parameter(0), TypeId::VOID),
                false => self.operand(operand, operands.len(), open)?,
            };
            operands.push(value);
            open.types.push(ty);
        }
        if operation.opcode == Opcode::Alloca && operands.is_empty() {
            operands.push(self.program.int(TypeId::I32, 1).into());
            open.types.push(TypeId::I32);
        }
        let attributes = if is_call { self.call_attributes(&operation.attributes)? } else { Default::default() };
        let mut op = self.operation(operation, operands, attributes, *span)?;
        if is_call {
            let at = operation.operands[0].span;
            let name = operation.callee().ok_or_else(|| error(at, "DXIL can call a function only by its name"))?;
            let callee = match self.module.require_global(name, at) {
                Err(_) if name.bytes().starts_with(b"llvm.") => {
                    self.undeclared_intrinsic(name, op.ty, &open.types[1..], at)
                }
                found => found?,
            };
            op.operands[0] = self.program.address_of(callee).into();
        }
        let ty = self.program.result_type(&op, &open.types).map_err(|why| error(*span, why))?;
        let (location, attachments) = self.attachments(attachments)?;
        Ok(Instruction { location, attachments, ..Instruction::new(op, ty, *span) })
    }

    fn operand(&mut self, operand: &Operand<'a>, position: usize, open: &mut Open<'a>) -> Result<(ValueId, TypeId)> {
        let at = operand.span;
        match &operand.value {
            Value::Local(name) => {
                let ty = if operand.ty == Type::Label { TypeId::LABEL } else { self.value_type(&operand.ty, at)? };
                open.uses.push(LocalUse { operand: position, ty, at });
                Ok((open.locals.used(name, ty, &self.program.types, at)?, ty))
            }
            Value::Metadata => match self.module.parser.metadata_argument(at)? {
                crate::ir::Metadata { kind: MetadataKind::Value(local), .. } if local.local().is_some() => {
                    self.operand(&local, position, open)
                }
                written => {
                    let id = self
                        .metadata(&written)?
                        .ok_or_else(|| error(at, "this metadata cannot be an argument in DXIL"))?;
                    Ok((ValueId::Metadata(id), TypeId::METADATA))
                }
            },
            _ => {
                ensure!(operand.ty != Type::Label, at, "a label is expected here");
                let constant = self.constant(operand)?;
                Ok((constant.into(), self.program.constants[constant].ty))
            }
        }
    }
}
