//! A function body that has been checked, with its own values and blocks not yet numbered.

use crate::bitcode::codes::{block, encode_signed, instruction as code, metadata, symbol};
use crate::bitcode::stream::Writer;
use crate::ir::Name;

use super::locals::{LocalId, Locals, Role};
use super::operators::BITCAST;
use super::types::TypeId;

#[derive(Clone, Copy)]
pub enum ValueRef {
    Constant(u32),
    Local(LocalId),
}

/// One operand of a record.
#[derive(Clone, Copy)]
pub enum Slot {
    Number(u64),
    /// Counted back from the instruction.
    Value(ValueRef),
    /// Likewise, and followed by its type if it is defined later.
    Typed(ValueRef, TypeId),
    /// Likewise, with a sign.
    Signed(ValueRef),
    Absolute(ValueRef),
    Block(LocalId),
}

pub struct Record {
    pub code: u32,
    /// Where its operands end in `Body::slots`.
    pub end: u32,
    pub result: Option<LocalId>,
}

#[derive(Default)]
pub struct Body<'a> {
    pub locals: Locals<'a>,
    pub parameters: Vec<LocalId>,
    pub block_count: u32,
    pub records: Vec<Record>,
    pub slots: Vec<Slot>,
    /// The index of a record, with the kind and the node of each attachment.
    pub attachments: Vec<(usize, Vec<(u64, u32)>)>,
}

enum Step<'b> {
    Record(usize, &'b [Slot]),
    Cast(LocalId),
}

impl Body<'_> {
    /// The records in order. The casts of a value follow it, and all phis of its block.
    fn steps(&self, mut visit: impl FnMut(Step)) {
        let casts = |local: &LocalId| self.locals.casts_of(*local);
        let (mut waiting, mut start): (Vec<_>, _) = (self.parameters.iter().flat_map(casts).collect(), 0);
        for (index, record) in self.records.iter().enumerate() {
            if record.code != code::PHI {
                waiting.drain(..).for_each(|cast| visit(Step::Cast(cast)));
            }
            visit(Step::Record(index, &self.slots[start..record.end as usize]));
            waiting.extend(record.result.iter().flat_map(casts));
            start = record.end as usize;
        }
    }

    /// Numbers each value from `first` on, and each block from 0.
    fn number(&self, first: u32) -> Vec<u32> {
        let mut numbers = vec![0; self.locals.len()];
        let mut next = first..;
        let mut define = |local: &LocalId| numbers[local.index()] = next.next().unwrap_or_default();
        self.parameters.iter().for_each(&mut define);
        self.steps(|step| match step {
            Step::Record(index, _) => self.records[index].result.iter().for_each(&mut define),
            Step::Cast(cast) => define(&cast),
        });
        for (index, local) in self.locals.iter().enumerate() {
            match local.role {
                Role::Block(number) => numbers[index] = number,
                Role::Cast { of, ty } if self.locals.type_of(of) == Some(ty) => numbers[index] = numbers[of.index()],
                _ => {}
            }
        }
        numbers
    }

    pub fn write(&self, writer: &mut Writer, first_value: u32, node_numbers: &[u64]) {
        let numbers = self.number(first_value);
        let id = |value| match value {
            ValueRef::Constant(id) => id,
            ValueRef::Local(local) => numbers[local.index()],
        };
        writer.block(block::FUNCTION, |writer| {
            writer.record(code::DECLARE_BLOCKS, &[self.block_count.into()]);
            let (mut next, mut operands) = (first_value + self.parameters.len() as u32, Vec::new());
            let (mut attached, mut attachments, mut position) = (self.attachments.iter().peekable(), Vec::new(), 0);
            self.steps(|step| {
                let back = |value| u64::from(next.wrapping_sub(id(value)));
                operands.clear();
                match step {
                    Step::Cast(cast) => {
                        if let Role::Cast { of, ty } = self.locals[cast].role {
                            writer.record(code::CAST, &[back(ValueRef::Local(of)), ty.into(), BITCAST]);
                        }
                        next += 1;
                    }
                    Step::Record(index, slots) => {
                        for &slot in slots {
                            match slot {
                                Slot::Number(number) => operands.push(number),
                                Slot::Typed(value, ty) if id(value) >= next => {
                                    operands.extend([back(value), ty.into()])
                                }
                                Slot::Value(value) | Slot::Typed(value, _) => operands.push(back(value)),
                                Slot::Signed(value) => {
                                    operands.push(encode_signed(i64::from(next) - i64::from(id(value))))
                                }
                                Slot::Absolute(value) => operands.push(id(value).into()),
                                Slot::Block(block) => operands.push(numbers[block.index()].into()),
                            }
                        }
                        writer.record(self.records[index].code, &operands);
                        attachments.extend(attached.next_if(|it| it.0 == index).map(|it| (position, &it.1)));
                        next += u32::from(self.records[index].result.is_some());
                    }
                }
                position += 1;
            });
            self.write_names(writer, &numbers);
            write_attachments(writer, &attachments, node_numbers);
        });
    }

    fn write_names(&self, writer: &mut Writer, numbers: &[u32]) {
        let mut named =
            self.locals.iter().zip(numbers).filter(|(local, _)| matches!(local.name, Name::Text(_))).peekable();
        if named.peek().is_some() {
            writer.block(block::SYMBOLS, |writer| {
                for (local, &number) in named {
                    let code = if let Role::Block(_) = local.role { symbol::BLOCK } else { symbol::VALUE };
                    writer.text_record(code, &[number.into()], local.name.bytes());
                }
            });
        }
    }
}

fn write_attachments(writer: &mut Writer, attachments: &[(u64, &Vec<(u64, u32)>)], node_numbers: &[u64]) {
    if attachments.is_empty() {
        return;
    }
    writer.block(block::ATTACHMENTS, |writer| {
        for (position, pairs) in attachments {
            let pairs = pairs.iter().flat_map(|&(kind, node)| [kind, node_numbers[node as usize]]);
            writer.record(metadata::ATTACHMENT, &Vec::from_iter([*position].into_iter().chain(pairs)));
        }
    });
}
