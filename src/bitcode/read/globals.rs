//! The module's own records: its target, and its variables, functions and aliases.

use super::{Decoder, alignment, bytes_of, damaged, lookup, lookup_optional, unsupported};
use crate::bitcode::codes::{module as code, symbol};
use crate::bitcode::stream::Reader;
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::ir::{
    Body, Comdat, ConstantId, Convention, DllStorage, Function, Global, GlobalDef, Linkage, Selection,
    SymbolVisibility, ThreadLocal, TypeDef, TypeId,
};

/// LLVM still reads the numbers that these had before 3.7.
fn linkage(number: u64) -> Linkage {
    match number {
        1 => Linkage::Weak,
        4 => Linkage::Linkonce,
        10 => Linkage::WeakOdr,
        11 => Linkage::LinkonceOdr,
        13 | 14 => Linkage::Private,
        _ => choice(number, Linkage::from_repr).unwrap_or_default(),
    }
}

fn choice<T>(number: u64, from_repr: fn(u8) -> Option<T>) -> Option<T> {
    from_repr(number.try_into().ok()?)
}

impl Decoder {
    pub(super) fn module_record(&mut self, reader: &Reader, record: u32) -> Result<()> {
        let (at, operands) = (reader.span(), reader.operands.as_slice());
        let text = || Some((String::from_utf8_lossy(&bytes_of(operands)).into_owned(), at));
        match (record, operands) {
            (code::VERSION, &[version, ..]) if version > code::RELATIVE_IDS => {
                let fault = error(at, "this bitcode is from a later LLVM than DXIL's 3.7").kind(ErrorKind::WrongInput);
                return Err(fault.help("run `llvm-dis` on it first, or give clang `-S -emit-llvm`"));
            }
            (code::VERSION, _) => self.has_relative_ids = operands.first() == Some(&code::RELATIVE_IDS),
            (code::TRIPLE, _) => self.program.triple = text(),
            (code::DATA_LAYOUT, _) => self.program.data_layout = text(),
            (code::SECTION, _) => self.sections.push(bytes_of(operands)),
            (code::ASSEMBLY, [_, ..]) => return Err(unsupported(at, "inline assembly")),
            (code::COMDAT, [selection, _length, name @ ..]) => {
                let selection = choice(*selection, Selection::from_repr).unwrap_or(Selection::Any);
                self.comdats.push(Comdat { name: bytes_of(name), selection });
            }
            (code::VARIABLE, [_, _, _, _, _, _, ..])
            | (code::FUNCTION, [_, _, _, _, _, _, _, _, ..])
            | (code::ALIAS, [_, _, _, ..]) => {
                self.global(record, operands, at)?;
            }
            (code::VARIABLE | code::FUNCTION | code::ALIAS, _) => {
                return Err(reader.damaged("a global's record is too short"));
            }
            _ => {}
        }
        Ok(())
    }

    fn pointee(&self, pointer: TypeId, at: Span) -> Result<(TypeId, u32)> {
        match self.program.types[pointer] {
            TypeDef::Pointer(Some(pointee), space) => Ok((pointee, space)),
            _ => Err(damaged(at, "a global's address is no pointer")),
        }
    }

    fn global(&mut self, record: u32, operands: &[u64], at: Span) -> Result<()> {
        let (places, field) = (code::places(record), |place: usize| operands.get(place).copied().unwrap_or(0));
        let (written, types) = (self.ty(field(0), at)?, &self.program.types);
        let (ty, space) = match record {
            code::VARIABLE if field(1) & code::EXPLICIT_TYPE != 0 => (written, (field(1) >> 2) as u32),
            code::FUNCTION if types.signature(written).is_some() => (written, 0),
            _ => self.pointee(written, at)?,
        };
        let is_function = types.signature(ty).is_some();
        let (def, value) = match record {
            code::VARIABLE if ty > TypeId::METADATA && !is_function => {
                let (is_constant, externally_initialized) = (field(1) & 1 != 0, field(9) != 0);
                (
                    GlobalDef::Variable { is_constant, initializer: None, externally_initialized },
                    field(2).checked_sub(1),
                )
            }
            code::FUNCTION if [8, 10, 13, 14].map(field) != [0; 4] => {
                return Err(unsupported(at, "a function with a collector, a prologue, a prefix or a personality"));
            }
            code::FUNCTION if is_function && space == 0 => {
                let function = Function {
                    convention: Convention::from_number(field(1))
                        .ok_or_else(|| damaged(at, "a calling convention is too large"))?,
                    attributes: self.attributes(field(4)),
                    attachments: Vec::new(),
                    body: (field(2) == 0).then(Body::default),
                };
                (GlobalDef::Function(function), None)
            }
            code::ALIAS => (GlobalDef::Alias(ConstantId::default()), Some(field(1))),
            _ => return Err(damaged(at, format_args!("this global cannot have type `{}`", types.tree(ty)))),
        };
        let optional = |place: Option<usize>| place.map_or(0, field);
        let id = self.program.add_global(Global {
            space,
            linkage: linkage(field(places.linkage)),
            visibility: choice(field(places.visibility), SymbolVisibility::from_repr),
            dll_storage: choice(field(places.dll_storage), DllStorage::from_repr),
            thread_local: choice(optional(places.thread_local), ThreadLocal::from_repr),
            unnamed_address: field(places.unnamed_address) != 0,
            section: lookup_optional(&self.sections, optional(places.section), "section", at)?,
            comdat: lookup_optional(&self.comdats, optional(places.comdat), "comdat", at)?,
            alignment: alignment(optional(places.alignment), at)?,
            ..Global::new(None, ty, def, at)
        });
        self.awaited.extend(value.map(|value| (id, value)));
        let address = self.program.address_of(id);
        self.values.push((address.into(), self.program.constants[address].ty));
        Ok(())
    }

    /// As in LLVM, a list that is not there is empty.
    pub(super) fn attributes(&self, number: u64) -> crate::ir::AttributesId {
        number.checked_sub(1).and_then(|index| self.attribute_lists.get(index as usize).copied()).unwrap_or_default()
    }

    pub(super) fn initialize_globals(&mut self) -> Result<()> {
        for (id, number) in std::mem::take(&mut self.awaited) {
            let at = self.program[id].span;
            let value = self.constant(number, at)?;
            match &mut self.program[id].def {
                GlobalDef::Variable { initializer, .. } => *initializer = Some(value),
                def => *def = GlobalDef::Alias(value),
            }
            if self.program[id].is_variable() {
                self.program
                    .expect_type(self.program.constants[value].ty, self.program[id].ty)
                    .map_err(|why| damaged(at, why))?;
            }
        }
        Ok(())
    }

    pub(super) fn global_name(&mut self, reader: &Reader, record: u32) -> Result<()> {
        if let (symbol::VALUE, &[number, ref name @ ..]) = (record, reader.operands.as_slice()) {
            let global = self.program.global_of(lookup(&self.values, number, "value", reader.span())?.0);
            let global = global.ok_or_else(|| reader.damaged("it names a value that is no global"))?;
            self.program.rename(global, Some(bytes_of(name)).filter(|name| !name.is_empty()));
        }
        Ok(())
    }
}
