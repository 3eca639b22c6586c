//! Attributes and their groups.

use rustc_hash::FxHashMap;

use super::Printer;
use crate::ir::{AttributeDef, AttributesId, Escaped, Keyword, Program};

/// The sets of function attributes, numbered as they are met.
pub struct Groups<'p> {
    program: &'p Program,
    sets: Vec<&'p [AttributeDef]>,
    by_set: FxHashMap<&'p [AttributeDef], u32>,
    by_list: Vec<Option<u32>>,
}

impl<'p> Groups<'p> {
    /// Those of functions come before those of calls.
    pub fn of_functions(program: &'p Program) -> Self {
        let by_list = vec![None; program.attributes.count()];
        let mut groups = Self { program, sets: Vec::new(), by_set: FxHashMap::default(), by_list };
        program.globals().filter_map(|(_, global)| global.function()).for_each(|it| _ = groups.number(it.attributes));
        groups
    }

    fn number(&mut self, list: AttributesId) -> Option<u32> {
        let set = Some(self.program.attributes[list].function.as_slice()).filter(|set| !set.is_empty())?;
        Some(*self.by_list[list.index()].get_or_insert_with(|| {
            *self.by_set.entry(set).or_insert_with(|| {
                self.sets.push(set);
                self.sets.len() as u32 - 1
            })
        }))
    }
}

impl Printer<'_> {
    pub(super) fn group_reference(&mut self, list: AttributesId) {
        if let Some(number) = self.groups.number(list) {
            self.put(" #");
            self.number(number);
        }
    }

    pub(super) fn attribute_groups(&mut self) {
        let sets = std::mem::take(&mut self.groups.sets);
        self.section(sets.into_iter().enumerate(), |printer, (number, set)| {
            printer.put("attributes #");
            printer.number(number);
            printer.put(" = {");
            printer.attributes(set, true);
            printer.put(" }");
        });
    }

    /// Each after a space.
    pub(super) fn attributes<'s>(&mut self, set: impl IntoIterator<Item = &'s AttributeDef>, in_group: bool) {
        for attribute in set {
            self.put(" ");
            match attribute {
                AttributeDef::Plain(keyword) => self.put(keyword.into()),
                &AttributeDef::Number(keyword, number) => {
                    let (before, after) = match keyword {
                        Keyword::Align | Keyword::AlignStack if in_group => ("=", ""),
                        Keyword::Align => (" ", ""),
                        _ => ("(", ")"),
                    };
                    self.put_all([keyword.into(), before]);
                    self.number(number);
                    self.put(after);
                }
                &AttributeDef::Typed(keyword, ty) => {
                    self.put_all([keyword.into(), "("]);
                    self.ty(ty);
                    self.put(")");
                }
                AttributeDef::Later(keyword, argument) if argument.is_empty() => self.escaped(Escaped(keyword)),
                AttributeDef::Later(keyword, argument) => {
                    self.escaped(format_args!("{}({})", Escaped(keyword), Escaped(argument)))
                }
                AttributeDef::String(key, value) => {
                    self.string(key);
                    if !value.is_empty() {
                        self.put("=");
                        self.string(value);
                    }
                }
            }
        }
    }
}
