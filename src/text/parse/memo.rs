//! Reuses a parse for every text of the same shape.
//!
//! Compilers write the same few instructions and records over and over, with other names and
//! numbers. The grammar does not look inside those, so texts that agree in everything else, and in
//! the length of each, have the same pairs at the same offsets.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Rule;
use super::node::Token;
use crate::ir::name::is_name_byte;

/// Longer texts rarely repeat.
pub const LONGEST: usize = 512;
/// Bounds the memory, at about 10 MB.
const MOST_SHAPES: usize = 1 << 14;

/// A text without its names and numbers. Keywords, and so scalar types, are part of it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Shape(Vec<u8>);

impl Shape {
    pub(in crate::text) fn set(&mut self, text: &str) {
        self.0.clear();
        self.0.extend_from_slice(text.as_bytes());
        reduce_to_shape(&mut self.0);
    }

    /// A coarser shape that is quicker to make, for a rule that has no names, and no keywords after
    /// its first bracket.
    fn set_coarse(&mut self, text: &str) {
        let text = text.as_bytes();
        let (head, rest) = text.split_at(memchr::memchr2(b'(', b'{', text).unwrap_or(text.len()));
        self.0.clear();
        self.0.extend(head.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }));
        self.0.extend(
            rest.iter().map(|&byte| if matches!(byte, b'(' | b')' | b'{' | b'}' | b'"') { byte } else { b'a' }),
        );
    }
}

#[derive(Default)]
pub struct Memo {
    known: FxHashMap<(Rule, Shape), Rc<[Token]>>,
    key: Option<(Rule, Shape)>,
}

impl Memo {
    pub fn get_or_parse<E>(
        &mut self,
        rule: Rule,
        text: &str,
        parse: impl FnOnce() -> Result<Vec<Token>, E>,
    ) -> Result<Rc<[Token]>, E> {
        if text.len() > LONGEST {
            return parse().map(Rc::from);
        }
        let key = self.key.get_or_insert_with(|| (rule, Shape::default()));
        key.0 = rule;
        if rule == Rule::item_line && text.starts_with('!') {
            key.1.set_coarse(text)
        } else {
            key.1.set(text)
        }
        if let Some(tokens) = self.known.get(key) {
            return Ok(tokens.clone());
        }
        let tokens: Rc<[Token]> = parse()?.into();
        if self.known.len() == MOST_SHAPES {
            self.known.clear();
        }
        self.known.insert(key.clone(), tokens.clone());
        Ok(tokens)
    }
}

/// Overwrites the insides of names and strings with `a`, and the digits of numbers with `0`.
fn reduce_to_shape(text: &mut [u8]) {
    fn overwrite(text: &mut [u8], mut at: usize, with: u8, belongs: impl Fn(u8) -> bool) -> usize {
        while let Some(byte) = text.get_mut(at).filter(|byte| belongs(**byte)) {
            *byte = with;
            at += 1;
        }
        at
    }
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        at = match byte {
            b'%' | b'@' => overwrite(text, at + 1, b'a', is_name_byte),
            b'"' => {
                let length = memchr::memchr(b'"', &text[at + 1..]).unwrap_or(text.len() - at - 1);
                text[at + 1..][..length].fill(b'a');
                at + length + 2
            }
            b'0' if text.get(at + 1) == Some(&b'x') => overwrite(text, at + 2, b'0', |byte| byte.is_ascii_hexdigit()),
            b'0'..=b'9' => overwrite(text, at, b'0', |byte| byte.is_ascii_digit()),
            b'A'..=b'Z' | b'a'..=b'z' => at + text[at..].iter().take_while(|&&byte| is_name_byte(byte)).count(),
            _ => at + 1,
        };
    }
}
