//! Has the grammar read each shape once.

use std::ops::Range;

use pest::Parser as _;
use rustc_hash::FxHashMap;

use super::Shape;
use crate::text::parse::node::{Parse, Token, flatten};
use crate::text::parse::{Grammar, Rule};

/// Longer texts rarely repeat.
pub const LONGEST: usize = 1024;
/// Bounds the memory, at about 10 MB.
const MOST_TOKENS: usize = 1 << 18;

#[derive(Default)]
pub struct Memo {
    pub shape: Shape,
    /// For each rule, where the tokens of each shape are. A shape that does not match has none.
    known: Vec<FxHashMap<Box<[u8]>, Range<u32>>>,
    tokens: Vec<Token>,
    /// The memory of the tokens and the shapes, counted in tokens.
    weight: usize,
}

impl Memo {
    /// What `rule` makes of the text whose shape was set last, if it matches.
    pub fn parse(&mut self, rule: Rule) -> Option<Parse<'_>> {
        if self.known.len() <= rule as usize {
            self.known.resize_with(rule as usize + 1, FxHashMap::default);
        }
        let known = self.known[rule as usize].get(self.shape.text()).cloned();
        let Range { start, end } = known.unwrap_or_else(|| self.learn(rule));
        (start < end).then(|| Parse { tokens: &self.tokens[start as usize..end as usize], shifts: self.shape.shifts() })
    }

    #[cold]
    fn learn(&mut self, rule: Rule) -> Range<u32> {
        if self.weight > MOST_TOKENS {
            self.known.iter_mut().for_each(FxHashMap::clear);
            self.tokens.clear();
            self.weight = 0;
        }
        let (start, text) =
            (self.tokens.len(), str::from_utf8(self.shape.text()).expect("holes begin and end at ASCII"));
        let tokens = Grammar::parse(rule, text).map(flatten).unwrap_or_default();
        self.tokens.extend(tokens.iter().map(|token| token.among_holes(|offset| self.shape.holes_before(offset))));
        self.weight += tokens.len() + text.len() / 8;
        self.known[rule as usize]
            .entry(text.as_bytes().into())
            .or_insert(start as u32..self.tokens.len() as u32)
            .clone()
    }
}
