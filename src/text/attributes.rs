//! The attributes of functions, and the groups that they share.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{GlobalId, Module};
use crate::diagnostic::{Result, Span};
use crate::ir::Attribute;

#[derive(Default)]
pub struct Attributes<'a> {
    /// The items that define each group.
    pub groups: FxHashMap<u32, Vec<Span>>,
    /// By the text that follows the parameters, which most functions share with others.
    tails: RefCell<FxHashMap<&'a str, Rc<[Attribute<'a>]>>>,
    parsed_groups: RefCell<FxHashMap<u32, Rc<[Attribute<'a>]>>>,
    /// What each group has for each key that was asked for.
    found: RefCell<FxHashMap<(u32, &'static str), Option<Attribute<'a>>>>,
}

/// The N of a `#N`.
fn group_number(attribute: &Attribute) -> Option<u32> {
    (attribute.keyword() == Some("#")).then(|| attribute.number().and_then(|id| id.try_into().ok()).unwrap_or(u32::MAX))
}

impl<'a> Module<'a> {
    fn tail(&self, function: GlobalId) -> Result<Rc<[Attribute<'a>]>> {
        let (span, mut tails) = (self.global(function).tail, self.attributes.tails.borrow_mut());
        let text = &self.code()[span.range()];
        match tails.get(text) {
            Some(known) => Ok(known.clone()),
            None => Ok(tails.entry(text).or_insert(self.parser.function_tail(span)?.into()).clone()),
        }
    }

    /// As in LLVM, a group that is not defined is empty.
    fn group(&self, id: u32) -> Result<Rc<[Attribute<'a>]>> {
        let mut parsed = self.attributes.parsed_groups.borrow_mut();
        if let Some(known) = parsed.get(&id) {
            return Ok(known.clone());
        }
        let spans = self.attributes.groups.get(&id).into_iter().flatten();
        let pieces: Vec<_> = spans.map(|&span| self.parser.attribute_group(span)).collect::<Result<_>>()?;
        Ok(parsed.entry(id).or_insert(pieces.concat().into()).clone())
    }

    /// The last attribute with this key that follows a function's parameters, be it in a group.
    pub fn function_attribute(&self, function: GlobalId, key: &'static str) -> Result<Option<Attribute<'a>>> {
        let in_group = |id| {
            let mut found = self.attributes.found.borrow_mut();
            match found.get(&(id, key)) {
                Some(known) => Ok(known.clone()),
                None => Ok(found.entry((id, key)).or_insert(Attribute::find(&self.group(id)?, key).cloned()).clone()),
            }
        };
        let matching = |attribute: &Attribute<'a>| match group_number(attribute) {
            Some(id) => in_group(id).transpose(),
            None => (*attribute.key == *key.as_bytes()).then(|| Ok(attribute.clone())),
        };
        self.tail(function)?.iter().rev().find_map(matching).transpose()
    }

    /// What follows a function's parameters, with groups expanded.
    pub fn function_attributes(&self, function: GlobalId) -> Result<Vec<Attribute<'a>>> {
        self.expand_groups(&self.tail(function)?)
    }

    /// Replaces each `#N` with its group.
    pub fn expand_groups(&self, attributes: &[Attribute<'a>]) -> Result<Vec<Attribute<'a>>> {
        let mut expanded = Vec::new();
        for attribute in attributes {
            match group_number(attribute).map(|id| self.group(id)).transpose()? {
                Some(group) => {
                    self.budget.spend(8 * group.len(), attribute.span)?;
                    expanded.extend_from_slice(&group);
                }
                None => expanded.push(attribute.clone()),
            }
        }
        Ok(expanded)
    }
}
