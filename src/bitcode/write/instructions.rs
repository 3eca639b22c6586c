//! The record of one instruction.

use super::alignment;
use super::body::LocalNumbers;
use crate::bitcode::codes::{self, encode_signed, instruction as code};
use crate::ir::{Flags, Op, Opcode, TypeId, ValueId};

pub(super) struct InstructionRecord<'r> {
    pub locals: &'r LocalNumbers<'r>,
    /// The number that the instruction's result has, from which its operands are counted back.
    pub next: u32,
    pub operands: Vec<u64>,
}

impl InstructionRecord<'_> {
    #[inline]
    fn back(&mut self, number: u64) {
        self.operands.push(self.next.wrapping_sub(number as u32).into());
    }

    #[inline]
    fn plain(&mut self, value: ValueId) {
        self.back(self.locals.of(value));
    }

    /// Its type follows it if it is defined later.
    #[inline]
    fn typed(&mut self, value: ValueId) {
        let number = self.locals.of(value);
        self.back(number);
        if number >= self.next.into() {
            self.operands.push(self.locals.type_of(value));
        }
    }

    #[inline]
    fn numbers<const N: usize>(&mut self, numbers: [u64; N]) {
        self.operands.extend_from_slice(&numbers);
    }

    /// Makes the operands of `op`'s record, and returns its code.
    pub fn encode(&mut self, op: &Op) -> u32 {
        use Opcode::*;
        self.operands.clear();
        let (locals, ty) = (self.locals, self.locals.encoder.ty(op.ty));
        let has = |flag| u64::from(op.flags.contains(flag));
        let [ordering, on_failure] = op.orderings.map(|ordering| ordering.map_or(0, |it| it as u64));
        let scope = 1 - has(Flags::SINGLETHREAD);
        match (op.opcode, op.operands.as_slice()) {
            (Call, _) => self.call(op),
            (opcode, &[left, right]) if opcode.is_binary() || op.predicate.is_some() => {
                self.typed(left);
                self.plain(right);
                self.operands.push(op.predicate.map_or_else(|| opcode.number(), |predicate| predicate.number()));
                self.operands.extend(codes::encode_flags(op.flags));
            }
            (opcode, &[value]) if opcode.is_cast() => {
                self.typed(value);
                self.numbers([ty, opcode.number()]);
            }
            (Select, &[last, first, second]) | (InsertElement | ShuffleVector, &[first, second, last]) => {
                self.typed(first);
                self.plain(second);
                self.typed(last);
            }
            (Phi, incoming) => {
                self.operands.push(ty);
                for &[value, block] in incoming.as_chunks().0 {
                    self.numbers([encode_signed(i64::from(self.next) - locals.of(value) as i64), locals.of(block)]);
                }
            }
            (Br, &[target]) => self.numbers([locals.of(target)]),
            (Br, &[condition, taken, other]) => {
                self.numbers([locals.of(taken), locals.of(other)]);
                self.plain(condition);
            }
            (Switch, &[value, ref rest @ ..]) => {
                self.operands.push(locals.type_of(value));
                self.plain(value);
                self.operands.extend(rest.iter().map(|&operand| locals.of(operand)));
            }
            (Alloca, &[count]) => {
                self.numbers([
                    ty,
                    locals.type_of(count),
                    locals.of(count),
                    alignment(op.alignment) | code::EXPLICIT_ALLOCA_TYPE,
                ]);
            }
            (Load | Store, operands) => {
                operands.iter().rev().for_each(|&operand| self.typed(operand));
                self.operands.extend((op.opcode == Load).then_some(ty));
                self.numbers([alignment(op.alignment), has(Flags::VOLATILE)]);
                if op.flags.contains(Flags::ATOMIC) {
                    self.numbers([ordering, scope]);
                    return if op.opcode == Load { code::ATOMIC_LOAD } else { code::ATOMIC_STORE };
                }
            }
            (Fence, _) => self.numbers([ordering, scope]),
            (AtomicRmw, &[pointer, value]) => {
                self.typed(pointer);
                self.plain(value);
                self.numbers([op.update.map_or(0, |update| update as u64), has(Flags::VOLATILE), ordering, scope]);
            }
            (CmpXchg, &[pointer, expected, new]) => {
                self.typed(pointer);
                self.typed(expected);
                self.plain(new);
                self.numbers([has(Flags::VOLATILE), ordering, scope, on_failure, has(Flags::WEAK)]);
            }
            (opcode, operands) => {
                if opcode == GetElementPtr {
                    self.numbers([has(Flags::INBOUNDS), ty]);
                }
                operands.iter().for_each(|&operand| self.typed(operand));
                self.operands.extend(op.indices.iter().map(|&index| u64::from(index)));
            }
        }
        code::of(op.opcode)
    }

    fn call(&mut self, op: &Op) {
        let (encoder, program) = (self.locals.encoder, self.locals.encoder.program);
        let called = program.callee(op).map(|callee| program[callee].ty).unwrap_or_default();
        let (_, parameters) = program.types.signature(called).unwrap_or_default();
        let tail = if op.flags.contains(Flags::MUSTTAIL) {
            code::MUST_TAIL | 1
        } else {
            op.flags.contains(Flags::TAIL).into()
        };
        let bits = code::EXPLICIT_CALL_TYPE | u64::from(op.convention.0) << 1 | tail;
        self.numbers([encoder.numbers.attributes.of(op.attributes), bits, encoder.ty(called)]);
        self.typed(op.operands[0]);
        for (n, &argument) in op.arguments().iter().enumerate() {
            match parameters.get(n) {
                Some(&TypeId::METADATA) if let Some(&number) = self.locals.wrapped.get(&argument) => self.back(number),
                Some(_) => self.plain(argument),
                None => self.typed(argument),
            }
        }
    }
}
