//! Turns a function's statements into records: its blocks and operands here, each kind of
//! instruction in the files beside this.

mod branches;
mod memory;
mod values;

use super::Tables;
use super::body::{Body, Record, Slot, ValueRef};
use super::control_flow::{ControlFlow, Needed};
use super::globals::{Global, is_dropped};
use super::locals::{Expected, LocalId, Locals, Role};
use super::types::{Shape, TypeId, Types};
use crate::bitcode::codes::instruction as code;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::ir::{Name, Opcode, Operand, Type};
use crate::text::{FunctionHeader, Instruction, Statement};

/// Set in a call's second operand when its third is the type of the function.
pub const EXPLICIT_CALL_TYPE: u64 = 1 << 15;

#[derive(Clone, Copy)]
struct Lowered {
    value: ValueRef,
    ty: TypeId,
}

impl Lowered {
    fn typed(self) -> Slot {
        Slot::Typed(self.value, self.ty)
    }

    fn plain(self) -> Slot {
        Slot::Value(self.value)
    }
}

impl From<super::constants::Constant> for Lowered {
    fn from(constant: super::constants::Constant) -> Self {
        Self { value: ValueRef::Constant(constant.id), ty: constant.ty }
    }
}

fn number(number: impl Into<u64>) -> Slot {
    Slot::Number(number.into())
}

/// The code of the record whose operands were pushed, and the type of its result if it has one.
type Pushed = Result<(u32, Option<TypeId>)>;

struct Lowering<'t, 'm, 'a> {
    tables: &'t mut Tables<'m, 'a>,
    body: Body<'a>,
    flow: ControlFlow,
    result: TypeId,
    /// Whether the last block has yet to end.
    is_open: bool,
    /// Where the uses that are being read need their values.
    needed: Needed,
}

pub fn lower<'a>(function: &Global<'a>, header: &FunctionHeader<'a>, tables: &mut Tables<'_, 'a>) -> Result<Body<'a>> {
    let module = tables.constants.module;
    let Shape::Function { result, parameters, .. } = tables.constants.types.shape(function.ty).clone() else {
        unreachable!("a function has a function type")
    };
    let (mut last, text) = (module.global(function.id).name_span, module.body(function.id));
    let mut lowering = Lowering {
        tables,
        body: Body { locals: Locals::for_body(text.span()), ..Body::default() },
        flow: ControlFlow::default(),
        result,
        is_open: false,
        needed: Needed::In(0),
    };
    for (name, &ty) in header.parameter_names().iter().zip(&*parameters) {
        lowering.body.parameters.push(lowering.body.locals.define(Some(name), Role::Value { ty, block: 0 }, last)?);
    }
    for statement in text.statements() {
        let statement = statement?;
        match &statement {
            Statement::Other(_) => continue,
            Statement::Label(..) if lowering.is_open => return Err(unterminated(last)),
            Statement::Label(name, span) => lowering.start_block(Some(name), *span)?,
            Statement::Instruction(instruction) => {
                if !lowering.is_open {
                    let name = module.source.label_in(Span::new(last.end(), instruction.span.start()));
                    lowering.start_block(name.as_ref(), instruction.span)?;
                }
                lowering.instruction(instruction)?;
            }
        }
        last = statement.span();
    }
    let Lowering { tables, mut body, flow, is_open, .. } = lowering;
    if is_open || body.block_count == 0 {
        return Err(unterminated(last));
    }
    body.locals.finish(&tables.constants.types)?;
    flow.check(&body.locals, body.block_count as usize).map(|()| body)
}

fn unterminated(last: Span) -> Diagnostics {
    error(last, "the block ends here without a terminator").help("end it with `ret`, `br`, `switch` or `unreachable`")
}

impl<'m, 'a> Lowering<'_, 'm, 'a> {
    fn types(&mut self) -> &mut Types<'m, 'a> {
        &mut self.tables.constants.types
    }

    fn block(&self) -> u32 {
        self.body.block_count - 1
    }

    fn start_block(&mut self, name: Option<&Name<'a>>, at: Span) -> Result<()> {
        self.body.locals.define(name, Role::Block(self.body.block_count), at)?;
        (self.needed, self.is_open) = (Needed::In(self.body.block_count), true);
        self.body.block_count += 1;
        Ok(())
    }

    fn instruction(
        &mut self,
        Instruction { span: at, result, operation, attachments }: &Instruction<'a>,
    ) -> Result<()> {
        use Opcode::*;
        if operation.callee().is_some_and(is_dropped) {
            return Ok(());
        }
        let (code, ty) = match operation.opcode {
            Ret | Br | Switch | Unreachable | Phi | Call => self.control(operation, *at)?,
            Alloca | Load | Store | GetElementPtr | Fence | CmpXchg | AtomicRmw => self.memory(operation, *at)?,
            _ => self.computation(operation, *at)?,
        };
        ensure!(ty.is_some() || result.is_none(), *at, "this instruction gives no value, so it cannot have a name");
        let block = self.block();
        let result =
            ty.map(|ty| self.body.locals.define(result.as_ref(), Role::Value { ty, block }, *at)).transpose()?;
        if !attachments.is_empty() {
            let kept = self.tables.metadata.attachments(attachments, &mut self.tables.constants)?;
            self.body.attachments.extend((!kept.is_empty()).then_some((self.body.records.len(), kept)));
        }
        self.body.records.push(Record { code, end: self.body.slots.len() as u32, result });
        self.is_open = !operation.opcode.is_terminator();
        Ok(())
    }

    fn push(&mut self, slots: impl IntoIterator<Item = Slot>) {
        self.body.slots.extend(slots);
    }

    /// Whether the block has nothing but phis so far.
    fn is_at_block_start(&self) -> bool {
        self.body.records.last().is_none_or(|last| {
            matches!(last.code, code::PHI | code::RETURN | code::BRANCH | code::SWITCH | code::UNREACHABLE)
        })
    }

    fn local(&mut self, name: &Name<'a>, expected: Expected, at: Span) -> Result<LocalId> {
        let id = self.body.locals.used(name, expected, &self.tables.constants.types, at)?;
        match (self.body.locals[id].role, self.needed) {
            (Role::Value { block, .. }, Needed::In(user)) if block == user || block == 0 => {}
            _ => self.flow.uses.push((id, self.needed, at)),
        }
        Ok(id)
    }

    fn label(&mut self, operand: &Operand<'a>) -> Result<LocalId> {
        let name = operand
            .local()
            .filter(|_| operand.ty == Type::Label)
            .ok_or_else(|| error(operand.span, "a label is expected here"))?;
        self.body.locals.used(name, Expected::Block, &self.tables.constants.types, operand.span)
    }

    /// An operand with the type that it has by itself. An opaque pointer that is defined later is
    /// taken to point to `i8`.
    fn operand(&mut self, operand: &Operand<'a>) -> Result<Lowered> {
        let Some(name) = operand.local() else { return self.tables.constants.natural(operand).map(Lowered::from) };
        let written = self.types().lower_member(&operand.ty, operand.span)?;
        let Type::Pointer { pointee: None, space } = operand.ty else {
            return Ok(Lowered {
                value: ValueRef::Local(self.local(name, Expected::Type(written), operand.span)?),
                ty: written,
            });
        };
        let id = self.local(name, Expected::PointerIn(space), operand.span)?;
        let ty = self.body.locals.type_of(id).unwrap_or(written);
        Ok(Lowered { value: ValueRef::Local(self.body.locals.cast(id, ty)), ty })
    }

    /// An operand of the type `ty`. An opaque pointer is cast to it.
    fn operand_as(&mut self, operand: &Operand<'a>, ty: TypeId) -> Result<Lowered> {
        match (operand.local(), &operand.ty) {
            (None, _) => self.tables.constants.typed(operand, ty).map(Lowered::from),
            (Some(name), &Type::Pointer { space, .. }) if self.tables.constants.is_castable(operand, ty) => {
                let id = self.local(name, Expected::PointerIn(space), operand.span)?;
                Ok(Lowered { value: ValueRef::Local(self.body.locals.cast(id, ty)), ty })
            }
            _ => {
                let found = self.operand(operand)?;
                self.types().expect(found.ty, ty, operand.span).map(|()| found)
            }
        }
    }
}

fn wrong_operands(opcode: Opcode, at: Span) -> Diagnostics {
    error(at, format!("`{opcode}` cannot have this number of operands"))
}
