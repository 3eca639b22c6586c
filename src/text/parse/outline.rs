//! Slices a module into its top-level items.

use pest::Parser as _;

use super::errors::{Brackets, brackets, found_at, too_deep};
use super::node::{Node, Parse, flatten};
use super::short_cuts::ItemLines;
use super::{Grammar, Parser, Rule, skip_space};
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::ir::Name;

pub struct Item<'a> {
    pub span: Span,
    pub kind: ItemKind<'a>,
}

pub enum ItemKind<'a> {
    Node(u32),
    NamedMetadata,
    AttributeGroup(u32),
    /// With the span of the string, quotes included.
    Triple(Span),
    DataLayout(Span),
    Type(Name<'a>),
    Variable(Name<'a>),
    /// `tail` is what follows the parameters, attachments excepted; `body` is inside the braces.
    Function {
        name: Name<'a>,
        name_span: Span,
        tail: Span,
        body: Option<Span>,
    },
    Other,
}

impl<'a> Parser<'a> {
    pub fn outline(&self, mut found: impl FnMut(Item<'a>)) -> Result<()> {
        let code = self.text.code;
        let (mut at, mut last_item, mut lines) = (skip_space(code, 0), None, ItemLines::new(code));
        while at < code.len() {
            let item = if let Some((number, span)) = lines.node_at(at) {
                Item { span, kind: ItemKind::Node(number) }
            } else if let Some(parse) = lines.item_at(at) {
                self.item(Node::new(parse, &self.text).child(0))?
            } else {
                let tokens =
                    Grammar::parse(Rule::one_item, &code[at..]).map(flatten).map_err(|_| too_deep(Span::at(at)))?;
                let shifts = [at as u32];
                let item = Node::new(Parse { tokens: &tokens, shifts: &shifts }, &self.text).children().next();
                self.item(item.ok_or_else(|| self.explain_stop(at, last_item).kind(ErrorKind::Syntax))?)?
            };
            (last_item, at) = (Some(at), skip_space(code, item.span.end()));
            found(item);
        }
        Ok(())
    }

    fn item(&self, item: Node<'_, 'a>) -> Result<Item<'a>> {
        let own_name = || Name::from_token(Name::token_at(self.text.code, item.span().start()));
        let number = || {
            let digits = item.text().bytes().skip_while(|byte| !byte.is_ascii_digit());
            let mut digits = digits.take_while(u8::is_ascii_digit).map(|digit| u32::from(digit - b'0'));
            let number = digits.try_fold(0u32, |number, digit| number.checked_mul(10)?.checked_add(digit));
            number.ok_or_else(|| error(item.span(), "this number is too large"))
        };
        let kind = match item.rule() {
            Rule::node_item => ItemKind::Node(number()?),
            Rule::attributes_item => ItemKind::AttributeGroup(number()?),
            Rule::named_metadata_item => ItemKind::NamedMetadata,
            Rule::triple_item => ItemKind::Triple(item.child(0).span()),
            Rule::layout_item => ItemKind::DataLayout(item.child(0).span()),
            Rule::type_item => ItemKind::Type(own_name()),
            Rule::variable_item => ItemKind::Variable(own_name()),
            Rule::definition_item | Rule::declaration_item => ItemKind::Function {
                name: Name::from_token(item.child(0).text()),
                name_span: item.child(0).span(),
                tail: item.child(1).span(),
                body: item.find(Rule::item_body).map(|body| Span::new(body.span().start() + 1, body.span().end() - 1)),
            },
            _ => ItemKind::Other,
        };
        Ok(Item { span: item.span(), kind })
    }

    /// Says why no item begins at `at`.
    fn explain_stop(&self, at: usize, last_item: Option<usize>) -> Diagnostics {
        let (code, rest) = (self.text.code, Span::new(at, self.text.code.len()));
        let (span, found) = found_at(code, at);
        let text = &code[at..];
        let in_full = match text.as_bytes() {
            [b'!', b'0'..=b'9', ..] => Some(Rule::node_definition),
            [b'!', b'{', ..] => None,
            [b'!', ..] => Some(Rule::named_metadata),
            [b'%', ..] => Some(Rule::type_definition),
            [b'@', ..] if code[span.end()..].trim_start().starts_with('=') => Some(Rule::variable),
            _ if text.starts_with("attributes") => Some(Rule::attribute_group),
            _ if text.starts_with("define") || text.starts_with("declare") => Some(Rule::function_header),
            _ => None,
        };
        let continues_last_item = last_item.is_some() && text.starts_with(['(', '[', '{', '<']);
        match (brackets(code, rest), in_full) {
            (Brackets::TooDeep(at), _) => too_deep(Span::new(at, at + 1)),
            (Brackets::Unclosed(open), _) if in_full.is_some() || continues_last_item => {
                error(Span::new(open, open + 1), format!("this `{}` is never closed", &code[open..=open]))
                    .help("close it, or get the rest of the file if it was cut short")
            }
            (_, Some(rule)) if let Err(fault) = self.read(rule, rest, |_| Ok(())) => fault,
            _ if text.as_bytes().get(1) == Some(&0) => {
                error(span, "this looks like UTF-16 without a byte-order mark").help("save the file as UTF-8")
            }
            _ if last_item.is_some() || text.starts_with(|first: char| !first.is_ascii_graphic()) => {
                error(span, format!("expected a definition or a declaration, found {found}"))
            }
            _ => error(span, format!("this is not LLVM IR: it begins with {found}"))
                .help("compile HLSL first: clang -target dxil-pc-shadermodel6.0-compute -S -emit-llvm shader.hlsl"),
        }
    }
}
