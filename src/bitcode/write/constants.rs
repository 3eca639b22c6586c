//! One pool of constants for the whole module.

use super::Encoder;
use super::enumeration::holds_numbers;
use crate::bitcode::codes::{self, block, constant as code, encode_signed};
use crate::bitcode::stream::Writer;
use crate::ir::{Constant, ConstantDef, ConstantId, Flags, Op, Opcode, TypeDef, TypeId};

impl Encoder<'_> {
    pub(super) fn constants(self, writer: &mut Writer) {
        if self.numbers.constants.order.is_empty() {
            return;
        }
        writer.block(block::CONSTANTS, |writer| {
            let (mut current, mut record) = (None, Vec::new());
            for constant in self.numbers.constants.order.iter().map(|&id| &self.program.constants[id]) {
                if current.replace(constant.ty) != Some(constant.ty) {
                    writer.record(code::SET_TYPE, &[self.ty(constant.ty)]);
                }
                record.clear();
                writer.record(self.constant(constant, &mut record), &record);
            }
        });
    }

    /// Adds its operands to `record`, and returns its code.
    fn constant(self, Constant { ty, def }: &Constant, record: &mut Vec<u64>) -> u32 {
        let program = self.program;
        let bits = |member: ConstantId| match program.constants[member].def {
            ConstantDef::Float(bits) => bits,
            _ => program.unsigned(member).unwrap_or_default(),
        };
        match def {
            _ if def.is_zero() => code::NULL,
            &ConstantDef::Int(number) => {
                record.push(encode_signed(number));
                code::INTEGER
            }
            &ConstantDef::Float(bits) => {
                record.push(bits);
                code::FLOAT
            }
            ConstantDef::Aggregate(members) if holds_numbers(program, *ty, members) => {
                record.extend(def.parts().map(bits));
                if let TypeDef::Array(_, TypeId::I8) = program.types[*ty] { code::STRING } else { code::DATA }
            }
            ConstantDef::Aggregate(_) => {
                record.extend(def.parts().map(|member| self.numbers.constants.of(member)));
                code::AGGREGATE
            }
            ConstantDef::Expression(op) => {
                let typed = |id: ConstantId| [self.ty(program.constants[id].ty), self.numbers.constants.of(id)];
                self.expression(op, &Vec::from_iter(def.parts().map(typed)), record)
            }
            ConstantDef::Zero | ConstantDef::Undefined | ConstantDef::Global(_) => code::UNDEF,
        }
    }

    /// `operands` has the type and the number of each.
    fn expression(self, op: &Op, operands: &[[u64; 2]], record: &mut Vec<u64>) -> u32 {
        let values = operands.iter().map(|operand| operand[1]);
        match (op.opcode, op.predicate) {
            (Opcode::GetElementPtr, _) => {
                record.extend([self.ty(op.ty)].iter().chain(operands.as_flattened()));
                if op.flags.contains(Flags::INBOUNDS) { code::INBOUNDS_GEP } else { code::GEP }
            }
            (Opcode::Select, _) => {
                record.extend(values);
                code::SELECT
            }
            (_, Some(predicate)) => {
                record.extend([operands[0][0]].into_iter().chain(values).chain([predicate.number()]));
                code::COMPARE
            }
            (opcode, _) if opcode.is_cast() => {
                record.extend([opcode.number(), operands[0][0], operands[0][1]]);
                code::CAST
            }
            (opcode, _) => {
                record.extend([opcode.number()].into_iter().chain(values).chain(codes::encode_flags(op.flags)));
                code::BINARY
            }
        }
    }
}
