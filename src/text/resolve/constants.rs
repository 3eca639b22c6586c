//! Constants, and operations as far as instructions and constant expressions share them.

use super::Resolver;
use crate::diagnostic::{Result, Span, ensure, error, limits};
use crate::ir::{
    self, AttributesId, ConstantDef, ConstantId, Op, Opcode, Operand, Operation, TypeId, Value, ValueId, ValueList,
};

impl<'a> Resolver<'_, 'a> {
    pub(super) fn constant(&mut self, operand: &Operand<'a>) -> Result<ConstantId> {
        let (at, ty) = (operand.span, self.value_type(&operand.ty, operand.span)?);
        let found = match &operand.value {
            &Value::Int(number) => return Ok(self.program.int(ty, number)),
            &Value::Float(bits) => return Ok(self.program.constant(ty, ConstantDef::Float(bits))),
            Value::Zero => return Ok(self.program.zero(ty)),
            Value::Undefined => return Ok(self.program.undefined(ty)),
            Value::Global(name) => {
                let global = self.module.require_global(name, at)?;
                self.program.address_of(global)
            }
            Value::Bytes(bytes) => self.program.byte_array(bytes),
            Value::Aggregate(members) => self.aggregate(ty, members.iter(), at)?,
            Value::Splat(element) => {
                let lanes = self.program.types.lanes(ty).1.filter(|&lanes| lanes <= limits::SPLAT_LANES);
                let lanes = lanes.ok_or_else(|| {
                    error(at, format!("a splat needs a vector of at most {} lanes", limits::SPLAT_LANES))
                })?;
                self.aggregate(ty, std::iter::repeat_n(&**element, lanes as usize), at)?
            }
            Value::Expression(operation) => {
                let operands = operation.operands.iter().map(|operand| self.constant(operand).map(ValueId::from));
                let operands = operands.collect::<Result<_>>()?;
                let op = self.operation(operation, operands, AttributesId::default(), at)?;
                self.program.expression(op).map_err(|why| error(at, why))?
            }
            Value::Local(_) | Value::Metadata | Value::Foreign => return Err(error(at, "a constant is expected here")),
        };
        self.expect(found, ty, at)
    }

    fn expect(&self, constant: ConstantId, ty: TypeId, at: Span) -> Result<ConstantId> {
        self.program.expect_type(self.program.constants[constant].ty, ty).map_err(|why| error(at, why))?;
        Ok(constant)
    }

    fn aggregate<'o>(
        &mut self,
        ty: TypeId,
        members: impl ExactSizeIterator<Item = &'o Operand<'a>>,
        at: Span,
    ) -> Result<ConstantId>
    where
        'a: 'o,
    {
        let (count, types) = (members.len() as u64, &self.program.types);
        ensure!(
            types.member_count(ty) == Some(count),
            at,
            "a constant of {count} members cannot have type `{}`",
            types.tree(ty)
        );
        let member = |(index, member): (u64, &Operand<'a>)| {
            let (constant, wanted) = (self.constant(member)?, self.program.types.member(ty, Some(index)));
            self.expect(constant, wanted.unwrap_or_default(), member.span)
        };
        let members = (0..).zip(members).map(member).collect::<Result<_>>()?;
        Ok(self.program.constant(ty, ConstantDef::Aggregate(members)))
    }

    pub(super) fn operation(
        &mut self,
        written: &Operation<'a>,
        operands: ValueList,
        attributes: AttributesId,
        at: Span,
    ) -> Result<Op> {
        if let Some(span) = written.attributes.unknown {
            let text = &self.module.code()[span.range()];
            return Err(error(span, format!("`{}` cannot have `{text}` in DXIL", written.opcode)));
        }
        written.alignment.map(|bytes| ir::checked_alignment(bytes.into(), at)).transpose()?;
        let ty = self.ty(if written.opcode == Opcode::Call { written.call_result() } else { &written.ty }, at)?;
        Ok(written.with(ty, operands, attributes))
    }
}
