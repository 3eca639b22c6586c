//! Builds top-level items, given the spans that the outline found.

use std::borrow::Cow;

use super::short_cuts::{self, LONGEST};
use super::values::{attachment, metadata, tuple, ty, value};
use super::{Node, Parser, Rule};
use crate::diagnostic::{Result, Span};
use crate::ir::name::unquote;
use crate::ir::{Attribute, FunctionType, Metadata, MetadataKind, Name, Operand, Tuple, Type};
use crate::text::items::{DebugNode, DebugValue, Parameter};
use crate::text::{FunctionHeader, Variable};

impl<'a> Parser<'a> {
    pub fn node_definition(&self, span: Span) -> Result<Metadata<'a>> {
        self.read(Rule::node_definition, span, |node| {
            let distinct = node.child(1).rule() == Rule::distinct;
            let mut built = metadata(node.child(1 + usize::from(distinct)))?;
            if let MetadataKind::Tuple(tuple) = &mut built.kind {
                tuple.distinct = distinct;
            }
            Ok(built)
        })
    }

    pub fn named_metadata(&self, span: Span) -> Result<Tuple<'a>> {
        self.long_list(span).map_or_else(|| self.read(Rule::named_metadata, span, |node| tuple(node.child(1))), Ok)
    }

    /// Reads a long list of references in runs that are short enough to repeat their shapes.
    fn long_list(&self, span: Span) -> Option<Tuple<'a>> {
        let text = Some(&self.text.code[span.range()]).filter(|text| text.len() > LONGEST && short_cuts::are_on())?;
        let open = span.start() + text.find('{')?;
        let (mut start, end, mut operands) = (open + 1, span.end() - 1, Vec::new());
        operands.reserve_exact(memchr::memchr_iter(b'!', text.as_bytes()).count());
        while start <= end {
            let length = match self.text.code.as_bytes()[start..end].get(..LONGEST) {
                Some(reach) => memchr::memrchr(b',', reach)?,
                None => end - start,
            };
            let add_run = |run: Node<'_, 'a>| {
                run.all(Rule::node_id).try_for_each(|node| metadata(node).map(|it| operands.push(it)))
            };
            self.read(Rule::node_ids, Span::new(start, start + length), add_run).ok()?;
            start += length + 1;
        }
        let span = Span::new(self.text.code[..open].rfind('!')?, span.end());
        Some(Tuple { span, distinct: false, operands: operands.into() })
    }

    pub fn attribute_group(&self, span: Span) -> Result<Vec<Attribute<'a>>> {
        self.read(Rule::attribute_group, span, |node| Ok(attributes(node)))
    }

    pub fn function_tail(&self, span: Span) -> Result<Vec<Attribute<'a>>> {
        self.read(Rule::lone_tail, span, |node| Ok(attributes(node.child(0))))
    }

    pub fn type_definition(&self, span: Span) -> Result<Option<Type<'a>>> {
        self.read(Rule::type_definition, span, |node| node.find(Rule::ty).map(ty).transpose())
    }

    /// Reads no further than the type, since an initializer can be huge.
    pub fn variable_header(&self, span: Span) -> Result<Variable<'a>> {
        self.read(Rule::variable_header, span, variable_header)
    }

    /// The bytes of a variable that holds a string or zeros. No tree is built for this.
    pub fn string_variable(&self, span: Span) -> Result<Option<Cow<'a, [u8]>>> {
        self.read(Rule::variable, span, |node| {
            let initializer = node.child(1);
            Ok(match initializer.rule() {
                Rule::byte_string => Some(unquote(initializer.child(0).text())),
                _ => (initializer.text() == "zeroinitializer").then(Cow::default),
            })
        })
    }

    pub fn variable(&self, span: Span) -> Result<Variable<'a>> {
        self.read(Rule::variable, span, |node| {
            let mut variable = variable_header(node.child(0))?;
            let initializer =
                Some(node.child(1)).filter(|it| !matches!(it.rule(), Rule::attribute | Rule::attachment | Rule::EOI));
            variable.initializer = initializer
                .map(|it| {
                    if it.rule() == Rule::operand { super::values::operand(it) } else { value(it, variable.ty.clone()) }
                })
                .transpose()?;
            variable.attributes.append(&mut attributes(node));
            Ok(variable)
        })
    }

    pub fn function_header(&self, span: Span) -> Result<FunctionHeader<'a>> {
        self.read(Rule::function_header, span, |node| {
            let attributes_in = |parent: Node<'_, 'a>, rule| parent.find(rule).map(attributes).unwrap_or_default();
            let parameter = |it: Node<'_, 'a>| Parameter {
                name: it.find(Rule::local_name).map(|name| Name::from_token(name.text())),
                attributes: attributes_in(it, Rule::parameter_attributes),
            };
            Ok(FunctionHeader {
                ty: FunctionType {
                    result: ty(node.find(Rule::ty).expect("a function has a result type"))?,
                    parameters: node.all(Rule::parameter).map(|it| ty(it.child(0))).collect::<Result<_>>()?,
                    variadic: node.find(Rule::ellipsis).is_some(),
                },
                parameters: node.all(Rule::parameter).map(parameter).collect(),
                leading: attributes_in(node, Rule::leading_attributes),
                attachments: node.all(Rule::attachment).map(attachment).collect::<Result<_>>()?,
                data: node.find(Rule::function_tail).and_then(|tail| tail.find(Rule::function_data)).map(Node::span),
            })
        })
    }

    /// The attachment at the start of `span`.
    pub fn attachment(&self, span: Span) -> Result<crate::ir::Attachment<'a>> {
        self.read(Rule::attachment, span, attachment)
    }

    pub fn lone_type(&self, span: Span) -> Result<Type<'a>> {
        self.read(Rule::lone_type, span, |node| ty(node.child(0)))
    }

    /// What follows `metadata` in a call.
    pub fn metadata_argument(&self, span: Span) -> Result<Metadata<'a>> {
        self.read(Rule::metadata_argument, span, |node| metadata(node.child(0)))
    }

    /// The specialized node at `span`, in full.
    pub fn debug_node(&self, span: Span) -> Result<DebugNode<'a>> {
        let field = |field: Node<'_, 'a>| {
            let label = field.find(Rule::debug_label).map_or("", |label| label.text().trim_end_matches(':'));
            let last = field.child(usize::from(!label.is_empty()));
            let value = match last.rule() {
                Rule::string => DebugValue::Text(unquote(last.text())),
                Rule::debug_words => DebugValue::Words(last.text()),
                _ => DebugValue::Metadata(metadata(last)?),
            };
            Ok((label, value, field.span()))
        };
        let distinct = self.text.code[..span.start()].trim_end_matches(super::is_space).ends_with("distinct");
        self.read(Rule::debug_node, span, |node| {
            let fields = node.all(Rule::debug_field).map(field).collect::<Result<_>>()?;
            Ok(DebugNode { kind: &node.child(0).text()[1..], distinct, fields })
        })
    }

    /// Reads all of `span` as a constant, with its type or without.
    pub fn lone_constant(&self, span: Span) -> Result<Operand<'a>> {
        self.read(Rule::lone_constant, span, |node| match node.child(0).rule() {
            Rule::operand => super::values::operand(node.child(0)),
            _ => value(node.child(0), Type::Void),
        })
    }
}

fn variable_header<'a>(node: Node<'_, 'a>) -> Result<Variable<'a>> {
    let part = |rule| node.find(rule).expect("a variable has a storage keyword and a type");
    Ok(Variable {
        storage: part(Rule::storage).text(),
        ty: ty(part(Rule::ty))?,
        initializer: None,
        attributes: attributes(node),
    })
}

/// The `attribute` children of `parent`.
pub fn attributes<'a>(parent: Node<'_, 'a>) -> Vec<Attribute<'a>> {
    let content = |node: Node<'_, 'a>| -> Cow<'a, [u8]> {
        let bytes = node.text().as_bytes();
        match node.rule() {
            Rule::string => unquote(node.text()),
            Rule::parens => bytes[1..bytes.len() - 1].into(),
            _ => bytes.into(),
        }
    };
    let attribute = |node: Node<'_, 'a>| {
        let first = node.child(0);
        let (key, value) = match first.rule() {
            Rule::group_id => (b"#".into(), first.text().as_bytes()[1..].into()),
            _ => (content(first), node.children().nth(1).map(content).unwrap_or_default()),
        };
        Attribute { span: node.span(), key, quoted: first.rule() == Rule::string, value }
    };
    parent.all(Rule::attribute).map(attribute).collect()
}
