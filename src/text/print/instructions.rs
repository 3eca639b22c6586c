//! Blocks and instructions.

use rustc_hash::FxHashMap;

use super::{Commentary, Printer};
use crate::ir::{BlockId, Body, Bytes, Flags, GlobalId, Instruction, Name, Op, Opcode, TypeDef, TypeId, ValueId};

/// Where the comment that lists a block's predecessors begins.
const COMMENT_COLUMN: usize = 50;

/// The names and numbers of one function's locals.
pub struct Scope<'p> {
    function: GlobalId,
    pub body: &'p Body,
    renamed: FxHashMap<ValueId, Bytes>,
    /// By index, for those without a name.
    parameters: Vec<u32>,
    blocks: Vec<u32>,
    results: Vec<u32>,
}

impl<'p> Scope<'p> {
    pub fn new(function: GlobalId, body: &'p Body) -> Self {
        let mut next = 0;
        let mut number = |takes_one: bool| {
            next += u32::from(takes_one);
            next.wrapping_sub(1)
        };
        let parameters = body.parameters.iter().map(|parameter| number(parameter.1.is_none())).collect();
        let (mut blocks, mut results) = (vec![u32::MAX; body.blocks.len()], vec![u32::MAX; body.instructions.len()]);
        for &block in &body.order {
            blocks[block.index()] = number(body[block].name.is_none());
            for &id in &body[block].instructions {
                results[id.index()] = number(body[id].name.is_none() && body[id].ty != TypeId::VOID);
            }
        }
        Self { function, body, renamed: body.names_for_duplicates(), parameters, blocks, results }
    }

    fn name(&self, value: ValueId) -> Name<'_> {
        match (self.body.name_of(value), value) {
            (Some(name), _) => Name::from_bytes(self.renamed.get(&value).unwrap_or(name)),
            (_, ValueId::Parameter(position)) => Name::Number(self.parameters[position as usize]),
            (_, ValueId::Block(id)) => Name::Number(self.blocks[id.index()]),
            (_, value) => Name::Number(value.instruction().map_or(0, |id| self.results[id.index()])),
        }
    }
}

impl Printer<'_> {
    pub(super) fn blocks(&mut self, scope: &Scope, commentary: &mut Commentary) {
        let (body, predecessors) = (scope.body, scope.body.predecessors());
        for &block in &body.order {
            self.label(scope, block, &predecessors[block.index()]);
            for &id in &body[block].instructions {
                self.put("  ");
                if body[id].ty != TypeId::VOID {
                    self.value(scope, id.into());
                    self.put(" = ");
                }
                self.instruction(scope, &body[id]);
                if !self.is_full() {
                    commentary(scope.function, id, self.out);
                }
                self.put("\n");
            }
        }
    }

    fn label(&mut self, scope: &Scope, block: BlockId, predecessors: &[BlockId]) {
        let is_entry = block == scope.body.order[0];
        let start = self.out.len() + 1;
        match scope.name(block.into()) {
            Name::Number(_) if is_entry && predecessors.is_empty() => return self.put("\n"),
            Name::Number(_) if !self.program.opaque_pointers && predecessors.is_empty() => self.put("\n"),
            Name::Number(number) if !self.program.opaque_pointers => {
                self.put("\n; <label>:");
                self.number(number);
            }
            name => self.escaped(format_args!("\n{}:", name.after(""))),
        }
        if !is_entry {
            let padding = COMMENT_COLUMN.saturating_sub(self.out.len().saturating_sub(start)).max(1);
            self.out.extend(std::iter::repeat_n(' ', padding));
            self.put(if predecessors.is_empty() { "; No predecessors!" } else { "; preds = " });
            self.list(predecessors.iter().rev(), |printer, &from| printer.value(scope, from.into()));
        }
        self.put("\n");
    }

    #[inline]
    pub(super) fn value(&mut self, scope: &Scope, value: ValueId) {
        match value {
            ValueId::Constant(id) => self.constant(id),
            ValueId::Metadata(id) => self.metadata(Some(id)),
            _ => match scope.name(value) {
                Name::Number(number) => {
                    self.put("%");
                    self.number(number);
                }
                name => self.escaped(name.local()),
            },
        }
    }

    fn operand(&mut self, scope: &Scope, value: ValueId) {
        self.ty(self.program.type_of(scope.body, value));
        self.put(" ");
        self.value(scope, value);
    }

    fn operands(&mut self, scope: &Scope, values: &[ValueId]) {
        self.put(" ");
        self.list(values, |printer, &value| printer.operand(scope, value));
    }

    fn instruction(&mut self, scope: &Scope, Instruction { op, location, attachments, .. }: &Instruction) {
        self.opcode(op);
        if matches!(op.opcode, Opcode::Phi | Opcode::Alloca | Opcode::Load | Opcode::GetElementPtr) {
            self.put(" ");
            self.ty(op.ty);
        }
        match (op.opcode, op.operands.as_slice()) {
            (Opcode::Call, _) => self.call(scope, op),
            (Opcode::Ret, []) => self.put(" void"),
            (_, []) => {}
            (Opcode::Phi, all) => {
                self.put(" ");
                self.list(all.as_chunks().0, |printer, &[value, block]| {
                    printer.put("[ ");
                    printer.list([value, block], |printer, value| printer.value(scope, value));
                    printer.put(" ]");
                });
            }
            (Opcode::Switch, all) => {
                self.operands(scope, &all[..2]);
                self.put(" [");
                for case in all[2..].chunks(2) {
                    self.put("\n   ");
                    self.operands(scope, case);
                }
                self.put("\n  ]");
            }
            (Opcode::Alloca, &[count])
                if self.program.type_of(scope.body, count) == TypeId::I32 && self.program.signed(count) == Some(1) => {}
            (Opcode::Alloca | Opcode::Load | Opcode::GetElementPtr, all) => {
                self.put(",");
                self.operands(scope, all);
            }
            (opcode, &[left, right]) if opcode.is_binary() || op.predicate.is_some() => {
                self.operands(scope, &[left]);
                self.put(", ");
                self.value(scope, right);
            }
            (_, all) => self.operands(scope, all),
        }
        self.after_operands(op);
        if location.is_some() {
            self.put(", !dbg ");
            self.metadata(*location);
        }
        self.attachments(attachments, ", ");
    }

    fn after_operands(&mut self, op: &Op) {
        self.cast_target(op);
        for &index in op.indices.iter().filter(|_| op.opcode != Opcode::Alloca) {
            self.put(", ");
            self.number(index);
        }
        if op.flags.contains(Flags::SINGLETHREAD) {
            self.put(if self.program.opaque_pointers { " syncscope(\"singlethread\")" } else { " singlethread" });
        }
        op.orderings.iter().flatten().for_each(|ordering| self.put_all([" ", ordering.into()]));
        if let Some(bytes) = op.alignment {
            self.put(", align ");
            self.number(bytes);
        }
    }

    fn call(&mut self, scope: &Scope, op: &Op) {
        let (program, attributes) = (self.program, &self.program.attributes[op.attributes]);
        let called = program.callee(op).map_or(op.ty, |callee| program[callee].ty);
        let (_, parameters) = program.types.signature(called).unwrap_or_default();
        self.before_result(op.convention, attributes.of_value(0));
        self.ty(if let TypeDef::Function { variadic: true, .. } = program.types[called] { called } else { op.ty });
        self.put(" ");
        self.value(scope, op.operands[0]);
        self.put("(");
        self.list(op.arguments().iter().enumerate(), |printer, (n, &argument)| {
            if parameters.get(n) == Some(&TypeId::METADATA) && !matches!(argument, ValueId::Metadata(_)) {
                printer.put("metadata ");
            }
            printer.ty(program.type_of(scope.body, argument));
            printer.attributes(attributes.of_value(n + 1), false);
            printer.put(" ");
            printer.value(scope, argument);
        });
        self.put(")");
        self.group_reference(op.attributes);
    }
}
