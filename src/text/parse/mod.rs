//! From the grammar's pairs to our own trees. The only place that knows pest's LLVM rules.

mod errors;
mod instructions;
mod items;
mod node;
mod outline;
pub mod short_cuts;
mod values;

use std::cell::RefCell;

use pest::Parser as _;
use rustc_hash::FxHashMap;

pub(super) use outline::{Item, ItemKind};

use self::node::{Node, Parse};
use self::short_cuts::{LONGEST, Memo};
use super::Source;
use crate::diagnostic::{ErrorKind, Result, Span, error, limits};
use crate::ir::{Name, Operand, Type};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/tokens.pest"]
#[grammar = "../grammar/outline.pest"]
#[grammar = "../grammar/module.pest"]
#[grammar = "../grammar/instruction.pest"]
struct Grammar;

/// A module's code, and what is known of the types in it.
struct Text<'a> {
    code: &'a str,
    /// What each named type that is no struct stands for. Nothing past the parser sees those names.
    aliases: FxHashMap<Name<'a>, Type<'a>>,
    /// Types that were built, by their spelling, so that their uses share them.
    types: RefCell<FxHashMap<&'a str, Type<'a>>>,
}

/// Parses pieces of one module's code.
pub(super) struct Parser<'a> {
    text: Text<'a>,
    memo: RefCell<Memo>,
}

impl<'a> Parser<'a> {
    pub fn new(code: &'a str) -> Self {
        Self { text: Text { code, aliases: FxHashMap::default(), types: RefCell::default() }, memo: RefCell::default() }
    }

    /// Matches `rule` at the start of `span`, seeing nothing past its end.
    fn read<T>(&self, rule: Rule, span: Span, build: impl FnOnce(Node<'_, 'a>) -> Result<T>) -> Result<T> {
        let (code, mut memo) = (self.text.code, self.memo.borrow_mut());
        if span.range().len() <= LONGEST && short_cuts::are_on() {
            memo.shape.set(&code.as_bytes()[..span.end()], span.start());
            if let Some(parse) = memo.parse(rule) {
                return build(Node::new(parse, &self.text));
            }
        }
        let parsed = Grammar::parse(rule, &code[span.range()]).map(node::flatten);
        let tokens = parsed.map_err(|failure| errors::explain(code, span, &failure).kind(ErrorKind::Syntax))?;
        build(Node::new(Parse { tokens: &tokens, shifts: &[span.start() as u32] }, &self.text))
    }

    /// Takes note of the type that `span` defines, if it is no struct. As in LLVM, it must come before its uses.
    pub fn note_alias(&mut self, name: &Name<'a>, span: Span) -> Result<()> {
        let code = self.text.code;
        let equals = skip_space(code, span.start() + Name::token_at(code, span.start()).len());
        let mut body =
            code[skip_space(code, equals + 1) + "type".len()..span.end()].chars().filter(|&it| !is_space(it));
        let is_struct = matches!((body.next(), body.next()), (Some('{'), _) | (Some('<'), Some('{')));
        if is_struct && code[span.range()].ends_with(['}', '>']) {
            return Ok(());
        }
        let Some(ty) = self.type_definition(span)? else { return Ok(()) };
        if parts(&ty) > limits::ALIAS_PARTS {
            let message = format!("a named type that is no struct is past the limit of {} parts", limits::ALIAS_PARTS);
            return Err(error(span, message).kind(ErrorKind::Limit));
        }
        self.text.aliases.insert(name.clone(), ty);
        self.text.types.get_mut().clear();
        Ok(())
    }

    pub fn aliases(&self) -> &FxHashMap<Name<'a>, Type<'a>> {
        &self.text.aliases
    }
}

/// How many types are written in `ty`.
fn parts(ty: &Type) -> usize {
    1 + match ty {
        Type::Pointer { pointee: Some(inner), .. } | Type::Vector(_, inner) | Type::Array(_, inner) => parts(inner),
        Type::Struct(record) => record.fields.iter().map(parts).sum(),
        Type::Function(function) => function.parameters.iter().chain([&function.result]).map(parts).sum(),
        Type::Target(target) => target.types.iter().map(parts).sum(),
        _ => 0,
    }
}

/// The offset of the first character from `at` on that is not white space.
#[inline]
pub(super) fn skip_space(code: &str, mut at: usize) -> usize {
    let bytes = code.as_bytes();
    while bytes.get(at).is_some_and(|&byte| is_space(byte.into())) {
        at += 1;
    }
    at
}

#[inline]
pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\n' | '\t' | '\r' | '\0')
}

/// Reads a text that is one constant, with its type or without.
pub fn lone_constant(source: &Source) -> Result<Operand<'_>> {
    source.check()?;
    Parser::new(source.code()).lone_constant(Span::new(0, source.code().len()))
}
