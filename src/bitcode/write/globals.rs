//! The records of variables, functions and aliases, and their names.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Encoder, alignment};
use crate::bitcode::codes::{block, module as code, symbol};
use crate::bitcode::stream::Writer;
use crate::ir::{Global, GlobalDef};

/// Numbers the distinct items from 1, and gives each to `write`.
fn number_each<'p, T: Eq + Hash>(
    items: impl Iterator<Item = &'p T>,
    mut write: impl FnMut(&T),
) -> FxHashMap<&'p T, u64> {
    let mut numbers = FxHashMap::default();
    for item in items {
        let next = numbers.len() as u64 + 1;
        numbers.entry(item).or_insert_with(|| {
            write(item);
            next
        });
    }
    numbers
}

impl<'p> Encoder<'p> {
    fn all_globals(self) -> impl Iterator<Item = &'p Global> {
        self.numbers.globals.order.iter().map(|&id| &self.program[id])
    }

    pub(super) fn globals(self, writer: &mut Writer) {
        let comdats = number_each(self.all_globals().filter_map(|global| global.comdat.as_ref()), |comdat| {
            writer.text_record(code::COMDAT, &[comdat.selection as u64, comdat.name.len() as u64], &comdat.name);
        });
        let sections = self.all_globals().filter_map(|global| global.section.as_ref());
        let sections = number_each(sections, |name| writer.text_record(code::SECTION, &[], name));
        for global in self.all_globals() {
            let (code, mut record) = self.own_fields(global);
            let places = code::places(code);
            let shared = [
                (Some(places.linkage), global.linkage as u64),
                (Some(places.visibility), global.visibility.map_or(0, |it| it as u64)),
                (Some(places.dll_storage), global.dll_storage.map_or(0, |it| it as u64)),
                (Some(places.unnamed_address), global.unnamed_address.into()),
                (places.thread_local, global.thread_local.map_or(0, |it| it as u64)),
                (places.alignment, alignment(global.alignment)),
                (places.section, global.section.as_ref().map_or(0, |it| sections[it])),
                (places.comdat, global.comdat.as_ref().map_or(0, |it| comdats[it])),
            ];
            shared
                .into_iter()
                .filter_map(|(place, value)| Some((place?, value)))
                .for_each(|(place, value)| record[place] = value);
            writer.record(code, &record);
        }
    }

    /// A global's record, with zeros for what all kinds of global have.
    fn own_fields(self, global: &Global) -> (u32, Vec<u64>) {
        let ty = self.ty(global.ty);
        match global.def {
            GlobalDef::Variable { is_constant, initializer, externally_initialized } => {
                let flags = u64::from(is_constant) | code::EXPLICIT_TYPE | u64::from(global.space) << 2;
                let initializer = initializer.map_or(0, |value| self.numbers.constants.of(value) + 1);
                (code::VARIABLE, vec![ty, flags, initializer, 0, 0, 0, 0, 0, 0, externally_initialized.into(), 0, 0])
            }
            GlobalDef::Function(ref function) => {
                let attributes = self.numbers.attributes.of(function.attributes);
                let mut record = vec![ty, function.convention.0.into(), function.body.is_none().into(), 0, attributes];
                record.resize(15, 0);
                (code::FUNCTION, record)
            }
            GlobalDef::Alias(target) => (
                code::ALIAS,
                vec![self.ty(self.program.constants[target].ty), self.numbers.constants.of(target), 0, 0, 0, 0, 0],
            ),
        }
    }

    pub(super) fn global_names(self, writer: &mut Writer) {
        writer.block(block::SYMBOLS, |writer| {
            for (number, global) in (0..).zip(self.all_globals()) {
                global.name.as_ref().inspect(|name| writer.text_record(symbol::VALUE, &[number], name));
            }
        });
    }
}
