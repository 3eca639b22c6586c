//! Named metadata, nodes and attachments.

use std::fmt::Write;

use super::Printer;
use crate::ir::debug::{self, DebugField, DebugKind, Holds, Notation};
use crate::ir::name::is_name_byte;
use crate::ir::{Attached, MetadataDef, MetadataId, MetadataNode};

impl Printer<'_> {
    pub(super) fn metadata_definitions(&mut self) {
        let table = &self.program.metadata;
        self.section(&table.named, |printer, list| {
            printer.metadata_name(&list.name);
            printer.put(" = ");
            printer.tuple(list.nodes.iter().copied().map(Some));
        });
        let nodes = std::mem::take(&mut self.numbering.nodes);
        self.section(nodes.into_iter().filter_map(|id| Some((id, table.node(id)?))), |printer, (id, node)| {
            printer.metadata(Some(id));
            printer.put(if table.is_distinct(id) { " = distinct " } else { " = " });
            match node.debug {
                Some(kind) => printer.debug_node(kind, node),
                None => printer.tuple(node.operands.iter().copied()),
            }
        });
    }

    fn tuple(&mut self, operands: impl Iterator<Item = Option<MetadataId>>) {
        self.put("!{");
        self.list(operands, Self::metadata);
        self.put("}");
    }

    pub(super) fn metadata(&mut self, operand: Option<MetadataId>) {
        let Some(id) = operand else { return self.put("null") };
        match &self.program.metadata[id] {
            &MetadataDef::Constant(constant) => self.typed_constant(constant),
            MetadataDef::String(bytes) => {
                self.put("!");
                self.string(bytes);
            }
            MetadataDef::Node(_) => {
                self.put("!");
                self.number(self.numbering.node_number(id));
            }
        }
    }

    fn metadata_name(&mut self, name: &[u8]) {
        self.put("!");
        for (n, &byte) in name.iter().enumerate() {
            match is_name_byte(byte) && (n > 0 || !byte.is_ascii_digit()) {
                true => self.out.push(byte.into()),
                false => _ = write!(self.out, "\\{byte:02X}"),
            }
        }
    }

    pub(super) fn attachments(&mut self, attachments: &[Attached], separator: &str) {
        for attached in attachments {
            if self.is_full() {
                return;
            }
            self.put(separator);
            self.metadata_name(&attached.kind);
            self.put(" ");
            self.metadata(Some(attached.node));
        }
    }

    fn debug_node(&mut self, kind: DebugKind, node: &MetadataNode) {
        self.put_all(["!", kind.into(), "("]);
        let table = &self.program.metadata;
        let is_shown = |field: &&DebugField| match field.holds {
            _ if field.default.is_none() => true,
            Holds::Node(index) => node.operands[index].is_some(),
            Holds::Text(index) => {
                node.operands[index].and_then(|id| table.as_string(id)).is_some_and(|it| !it.is_empty())
            }
            Holds::Number(..) if field.name == "arg" && node.numbers[0] != debug::AUTO_VARIABLE => true,
            Holds::Number(index, _) => Some(node.numbers[index]) != field.default,
        };
        self.list(kind.fields().iter().filter(is_shown), |printer, field| {
            printer.put_all([field.name, ": "]);
            match field.holds {
                Holds::Node(index) => printer.metadata(node.operands[index]),
                Holds::Text(index) => {
                    printer.string(node.operands[index].and_then(|id| table.as_string(id)).unwrap_or_default())
                }
                Holds::Number(index, notation) => printer.debug_number(node.numbers[index], notation),
            }
        });
        if kind == DebugKind::DIExpression {
            self.expression(&node.numbers);
        }
        self.put(")");
    }

    fn debug_number(&mut self, mut number: u64, notation: Notation) {
        let words = notation.vocabulary();
        if notation == Notation::Flags {
            for &(name, bits) in words.1 {
                if number & bits == bits {
                    number -= bits;
                    self.put_all([words.0, name, if number == 0 { "" } else { " | " }]);
                }
            }
        }
        match (notation, words.name(number)) {
            (Notation::Flags, _) if number == 0 => {}
            (Notation::Count | Notation::Signed, _) => self.number(number.cast_signed()),
            (_, Some(name)) => self.put_all([words.0, name]),
            (_, None) => self.number(number),
        }
    }

    /// One that LLVM would not understand is all numbers.
    fn expression(&mut self, numbers: &[u64]) {
        let (mut operators, mut at) = (Vec::new(), 0);
        while let Some(name) = numbers.get(at).and_then(|&number| debug::OPERATORS.name(number)) {
            operators.push((at, name));
            at += if name == "bit_piece" { 3 } else { 1 + usize::from(name == "plus") };
            if name == "bit_piece" {
                break;
            }
        }
        let mut operators = operators.into_iter().filter(|_| at == numbers.len()).peekable();
        self.list(numbers.iter().enumerate(), |printer, (n, &number)| match operators.next_if(|it| it.0 == n) {
            Some((_, name)) => printer.put_all([debug::OPERATORS.0, name]),
            None => printer.number(number),
        });
    }
}
