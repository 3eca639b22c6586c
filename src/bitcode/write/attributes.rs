//! Attributes, as 3.7 has them. The others only inform the optimizer, and are dropped.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::bitcode::codes::{attribute as code, block};
use crate::bitcode::stream::Writer;
use crate::diagnostic::Result;
use crate::ir::{Attribute, Operation};
use crate::text::Module;

/// The keywords of 3.7, from number 1 on.
#[rustfmt::skip]
const KEYWORDS: [&str; 45] = [
    "align", "alwaysinline", "byval", "inlinehint", "inreg", "minsize", "naked", "nest", "noalias", "nobuiltin",
    "nocapture", "noduplicate", "noimplicitfloat", "noinline", "nonlazybind", "noredzone", "noreturn", "nounwind",
    "optsize", "readnone", "readonly", "returned", "returns_twice", "signext", "alignstack", "ssp", "sspreq",
    "sspstrong", "sret", "sanitize_address", "sanitize_thread", "sanitize_memory", "uwtable", "zeroext", "builtin",
    "cold", "optnone", "inalloca", "nonnull", "jumptable", "dereferenceable", "dereferenceable_or_null", "convergent",
    "safestack", "argmemonly",
];
const WITH_NUMBERS: [&str; 4] = ["align", "alignstack", "dereferenceable", "dereferenceable_or_null"];
/// The only strings that the validator accepts.
const DXIL_STRINGS: [&[u8]; 2] = [b"fp32-denorm-mode", b"waveops-include-helper-lanes"];

const FUNCTION: u64 = u32::MAX as u64;

/// Gives each distinct record a number from 1.
#[derive(Default)]
struct Numbered {
    records: Vec<Rc<[u64]>>,
    numbers: FxHashMap<Rc<[u64]>, u64>,
}

impl Numbered {
    fn number(&mut self, record: Vec<u64>) -> u64 {
        *self.numbers.entry(record.into()).or_insert_with_key(|record| {
            self.records.push(record.clone());
            self.records.len() as u64
        })
    }
}

#[derive(Default)]
pub struct Attributes<'a> {
    /// DXC's own listings keep all their strings.
    pub keeps_strings: bool,
    groups: Numbered,
    lists: Numbered,
    /// The lists of calls, by the text of their attributes.
    of_calls: FxHashMap<&'a str, u64>,
}

impl<'a> Attributes<'a> {
    /// The number of the list for a function's own attributes, and those of its result and each
    /// parameter in `values`; 0 if it is empty.
    pub fn list<'s>(
        &mut self,
        function: &[Attribute],
        values: impl IntoIterator<Item = (usize, &'s [Attribute<'s>])>,
    ) -> u64 {
        let mut groups = Vec::new();
        for (position, attributes) in values {
            groups.extend(self.group(position as u64, attributes));
        }
        groups.extend(self.group(FUNCTION, function));
        if groups.is_empty() { 0 } else { self.lists.number(groups) }
    }

    pub fn of_call(&mut self, module: &Module<'a>, call: &Operation<'a>) -> Result<u64> {
        let attributes = &call.attributes.function;
        if !call.attributes.values.is_empty() {
            let values = call.attributes.values.iter().map(|(position, attributes)| (*position, attributes.as_slice()));
            return Ok(self.list(&module.expand_groups(attributes)?, values));
        }
        let (Some(first), Some(last)) = (attributes.first(), attributes.last()) else { return Ok(0) };
        let text = &module.code()[first.span.start()..last.span.end()];
        if !self.of_calls.contains_key(text) {
            let list = self.list(&module.expand_groups(attributes)?, []);
            self.of_calls.insert(text, list);
        }
        Ok(self.of_calls[text])
    }

    fn group(&mut self, position: u64, attributes: &[Attribute]) -> Option<u64> {
        let mut record = vec![position];
        let keyword = |record: &mut Vec<u64>, name: &str, value: Option<u64>| {
            let number = KEYWORDS.iter().position(|known| *known == name).map(|index| index as u64 + 1);
            match (number, WITH_NUMBERS.contains(&name), value) {
                (Some(number), false, _) => record.extend([0, number]),
                (Some(number), true, Some(value)) => record.extend([1, number, value]),
                _ => {}
            }
        };
        for attribute in attributes {
            match attribute.keyword() {
                Some("memory") => memory_keywords(&attribute.text()).for_each(|name| keyword(&mut record, name, None)),
                Some("captures") if attribute.text() == "none" => keyword(&mut record, "nocapture", None),
                // A function's own alignment is in its record.
                Some("align")
                    if position == FUNCTION
                        || !attribute.number().is_some_and(|it| it.is_power_of_two() && it <= 1 << 29) => {}
                Some(name) => keyword(&mut record, name, attribute.number()),
                None if self.keeps_strings || DXIL_STRINGS.contains(&&*attribute.key) => {
                    let strings =
                        [&attribute.key].into_iter().chain(Some(&attribute.value).filter(|value| !value.is_empty()));
                    record.push(2 + strings.clone().count() as u64);
                    record.extend(
                        strings
                            .flat_map(|text| text.iter().take_while(|&&byte| byte != 0).chain(&[0]))
                            .map(|&byte| u64::from(byte)),
                    );
                }
                None => {}
            }
        }
        (record.len() > 1).then(|| self.groups.number(record))
    }

    pub fn write(&self, writer: &mut Writer) {
        if self.lists.records.is_empty() {
            return;
        }
        writer.block(block::ATTRIBUTE_GROUPS, |writer| {
            (1..)
                .zip(&self.groups.records)
                .for_each(|(number, group)| writer.record(code::GROUP, &[&[number], &**group].concat()));
        });
        writer.block(block::ATTRIBUTE_LISTS, |writer| {
            self.lists.records.iter().for_each(|list| writer.record(code::LIST, list))
        });
    }
}

/// What 3.7 can say of `memory(read, argmem: write)` and the like.
fn memory_keywords(effects: &str) -> impl Iterator<Item = &'static str> {
    let effects = effects.split(',').map(|effect| effect.split_once(':').unwrap_or(("", effect)));
    let touched: Vec<_> =
        effects.map(|(place, access)| (place.trim(), access.trim())).filter(|effect| effect.1 != "none").collect();
    let keywords = [
        (touched.is_empty(), "readnone"),
        (!touched.is_empty() && touched.iter().all(|effect| effect.1 == "read"), "readonly"),
        (!touched.is_empty() && touched.iter().all(|effect| effect.0 == "argmem"), "argmemonly"),
    ];
    keywords.into_iter().filter_map(|(holds, keyword)| holds.then_some(keyword))
}
