//! A parse tree that holds offsets only, so that it can serve for any text of the same shape.

use pest::iterators::Pairs;

use super::{Rule, Text, is_space};
use crate::diagnostic::{Result, Span, error};

/// A pair, followed in its slice by its descendants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    rule: Rule,
    start: u32,
    end: u32,
    descendants: u32,
    /// If the offsets are those of a shape, how many of its holes lie before each.
    holes: [u16; 2],
}

impl Token {
    pub fn among_holes(self, holes_before: impl Fn(u32) -> usize) -> Self {
        Self { holes: [self.start, self.end].map(|offset| holes_before(offset) as u16), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Parse<'t> {
    pub tokens: &'t [Token],
    /// What turns a token's offset into one in the code, for each number of holes before it.
    pub shifts: &'t [u32],
}

pub fn flatten(pairs: Pairs<Rule>) -> Vec<Token> {
    let (text, events) = (pairs.get_input(), pairs.tokens());
    let mut tokens: Vec<Token> = Vec::with_capacity(events.len() / 2);
    let mut open = Vec::with_capacity(16);
    for event in events {
        match event {
            pest::Token::Start { rule, pos } => {
                open.push(tokens.len());
                tokens.push(Token { rule, start: pos.pos() as u32, end: 0, descendants: 0, holes: [0; 2] });
            }
            pest::Token::End { pos, .. } => {
                let index = open.pop().expect("pest's tokens are balanced");
                let (start, descendants) = (tokens[index].start as usize, tokens.len() - index - 1);
                // pest counts the white space before an absent optional part as matched.
                tokens[index].end = (start + text[start..pos.pos()].trim_end_matches(is_space).len()) as u32;
                tokens[index].descendants = descendants as u32;
            }
        }
    }
    tokens
}

#[derive(Clone, Copy)]
pub struct Node<'t, 'a> {
    tokens: &'t [Token],
    shifts: &'t [u32],
    pub whole: &'t Text<'a>,
}

impl<'t, 'a> Node<'t, 'a> {
    pub fn new(Parse { tokens, shifts }: Parse<'t>, whole: &'t Text<'a>) -> Self {
        Self { tokens, shifts, whole }
    }

    #[inline]
    pub fn rule(self) -> Rule {
        self.tokens[0].rule
    }

    #[inline]
    pub fn span(self) -> Span {
        let Token { start, end, holes, .. } = self.tokens[0];
        let [before, after] = holes.map(|holes| self.shifts[usize::from(holes)]);
        Span::new((start + before) as usize, (end + after) as usize)
    }

    #[inline]
    pub fn text(self) -> &'a str {
        &self.whole.code[self.span().range()]
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.tokens[1..=self.tokens[0].descendants as usize];
        std::iter::from_fn(move || {
            let tokens = rest.split_off(..=rest.first()?.descendants as usize)?;
            Some(Self { tokens, ..self })
        })
    }

    /// A child that the grammar guarantees.
    #[inline]
    pub fn child(self, index: usize) -> Self {
        self.children().nth(index).expect("the grammar requires this child")
    }

    pub fn all(self, rule: Rule) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn find(self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    /// The number in this token, after any sigil.
    pub fn number<T: std::str::FromStr>(self) -> Result<T> {
        let digits = &self.text()[self.text().bytes().take_while(|byte| !byte.is_ascii_digit()).count()..];
        digits.parse().map_err(|_| error(self.span(), "this number is too large"))
    }
}
