//! Groups of attributes, and the lists that are made of them.

use rustc_hash::FxHashMap;

use super::Encoder;
use crate::bitcode::codes::{attribute as code, block};
use crate::bitcode::stream::Writer;
use crate::ir::AttributeDef;

impl Encoder<'_> {
    pub(super) fn attributes(self, writer: &mut Writer) {
        if self.numbers.attributes.order.is_empty() {
            return;
        }
        let (mut groups, mut lists) = (FxHashMap::default(), Vec::new());
        writer.block(block::ATTRIBUTE_GROUPS, |writer| {
            for list in self.numbers.attributes.order.iter().map(|&id| &self.program.attributes[id]) {
                let sets = (0..).zip(&list.values).chain([(code::OF_FUNCTION, &list.function)]);
                let numbers = sets.filter(|(_, set)| !set.is_empty()).map(|(position, set)| {
                    let next = groups.len() as u64 + 1;
                    *groups.entry((position, set)).or_insert_with(|| {
                        let mut record = vec![next, position];
                        set.iter().for_each(|attribute| encode(attribute, &mut record));
                        writer.record(code::GROUP, &record);
                        next
                    })
                });
                lists.push(Vec::from_iter(numbers));
            }
        });
        writer.block(block::ATTRIBUTE_LISTS, |writer| lists.iter().for_each(|list| writer.record(code::LIST, list)));
    }
}

fn encode(attribute: &AttributeDef, record: &mut Vec<u64>) {
    match attribute {
        &AttributeDef::Plain(keyword) => record.extend([code::PLAIN, keyword as u64]),
        &AttributeDef::Number(keyword, number) => record.extend([code::NUMBER, keyword as u64, number]),
        AttributeDef::String(key, value) => {
            record.push(if value.is_empty() { code::KEY } else { code::KEY_AND_VALUE });
            for text in [Some(key), Some(value).filter(|value| !value.is_empty())].into_iter().flatten() {
                record.extend(text.iter().chain(&[0]).map(|&byte| u64::from(byte)));
            }
        }
        AttributeDef::Typed(..) | AttributeDef::Later(..) => unreachable!("numbering refuses these"),
    }
}
