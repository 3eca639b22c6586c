//! Types and constants.

use std::fmt::Write;

use super::Printer;
use crate::ir::{ConstantDef, ConstantId, GlobalId, Name, Op, Opcode, TypeDef, TypeId};

/// The spellings of longer constants are not kept.
const SHORT: usize = 256;

impl Printer<'_> {
    pub(super) fn type_definitions(&mut self) {
        let mut structs = std::mem::take(&mut self.numbering.structs);
        structs.sort_by_key(|&id| !matches!(self.types[id].name(), Some(Name::Number(_))));
        self.section(structs, |printer, id| {
            printer.ty(id);
            printer.put(" = type ");
            match printer.types.fields_tree(id).cloned() {
                Some(fields) => printer.escaped(fields),
                None => printer.put("opaque"),
            }
        });
    }

    #[inline]
    pub(super) fn ty(&mut self, id: TypeId) {
        match &self.type_texts[id.index()] {
            Some(text) if self.out.len() <= self.limit => self.out.push_str(text),
            _ => {
                let start = self.out.len();
                self.escaped(self.types.tree(id).clone());
                self.type_texts[id.index()] = Some(self.out[start..].into());
            }
        }
    }

    pub(super) fn global_name(&mut self, id: GlobalId) {
        let number = Name::Number(self.numbering.global_numbers[id.index()]);
        self.escaped(self.program[id].name.as_deref().map_or(number, Name::from_bytes).global());
    }

    pub(super) fn typed_constant(&mut self, id: ConstantId) {
        self.ty(self.program.constants[id].ty);
        self.put(" ");
        self.constant(id);
    }

    #[inline]
    pub(super) fn constant(&mut self, id: ConstantId) {
        if let Some(text) = &self.constant_texts[id.index()] {
            return self.out.push_str(text);
        }
        let start = self.out.len();
        self.spell_constant(id);
        self.constant_texts[id.index()] = Some(&self.out[start..]).filter(|text| text.len() <= SHORT).map(Into::into);
    }

    fn spell_constant(&mut self, id: ConstantId) {
        let program = self.program;
        let constant = &program.constants[id];
        match (&constant.def, &program.types[constant.ty]) {
            _ if self.is_full() => {}
            (ConstantDef::Int(number), TypeDef::Int(1)) => self.put(if *number == 0 { "false" } else { "true" }),
            (&ConstantDef::Int(number), _) => self.number(number),
            (&ConstantDef::Float(bits), &TypeDef::Float(kind)) => _ = write!(self.out, "{}", kind.spell(bits)),
            (ConstantDef::Zero, TypeDef::Pointer(..)) => self.put("null"),
            (ConstantDef::Zero, _) => self.put("zeroinitializer"),
            (ConstantDef::Undefined | ConstantDef::Float(_), _) => self.put("undef"),
            (&ConstantDef::Global(global), _) => self.global_name(global),
            (ConstantDef::Aggregate(_), _) if let Some(bytes) = program.bytes_of(id) => {
                self.put("c");
                self.string(&bytes);
            }
            (ConstantDef::Aggregate(members), ty) => {
                let (open, close) = match ty {
                    TypeDef::Array(..) => ("[", "]"),
                    TypeDef::Vector(..) => ("<", ">"),
                    TypeDef::Struct { packed: true, .. } => ("<{ ", " }>"),
                    _ => ("{ ", " }"),
                };
                self.put(open);
                self.list(members.iter().copied(), Self::typed_constant);
                self.put(close);
            }
            (ConstantDef::Expression(op), _) => {
                self.opcode(op);
                self.put(" (");
                if op.opcode == Opcode::GetElementPtr {
                    self.ty(op.ty);
                    self.put(", ");
                }
                self.list(constant.def.parts(), Self::typed_constant);
                self.cast_target(op);
                self.put(")");
            }
        }
    }

    /// The opcode, and the keywords that follow it.
    pub(super) fn opcode(&mut self, op: &Op) {
        use crate::ir::Flags;
        let (markers, elsewhere) = (op.flags & (Flags::TAIL | Flags::MUSTTAIL | Flags::NOTAIL), Flags::SINGLETHREAD);
        markers.keywords().for_each(|marker| self.put_all([marker, " "]));
        self.put(op.opcode.into());
        let keywords = (op.flags - markers - elsewhere).keywords().chain(op.predicate.map(|it| it.keyword()));
        keywords.chain(op.update.map(Into::into)).for_each(|keyword| self.put_all([" ", keyword]));
    }

    pub(super) fn cast_target(&mut self, op: &Op) {
        if op.opcode.is_cast() {
            self.put(" to ");
            self.ty(op.ty);
        }
    }
}
