//! An outlined module, whose items are parsed when they are asked for.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use memchr::{memchr_iter, memmem};
use rustc_hash::FxHashMap;

use super::body::StatementSpans;
use super::parse::{Item, ItemKind, Parser, is_space};
use super::references::References;
use super::source::outside_strings;
use super::{FunctionHeader, Instruction, Source, Variable};
use crate::diagnostic::limits::Budget;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::ir::name::{is_name_byte, unescape, unquote};
use crate::ir::{Attachment, Attribute, Definitions, GlobalId, Metadata, Name, Tuple, Type};

/// Linkage, preemption, visibility, storage class, thread locality, `unnamed_addr` and the keyword.
const MOST_LEADING_WORDS: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlobalKind {
    Variable,
    Declaration,
    Definition,
}

pub struct Global<'a> {
    pub name: Name<'a>,
    pub name_span: Span,
    pub span: Span,
    pub kind: GlobalKind,
    tail: Span,
    pub(super) body: Span,
}

struct NamedType<'a> {
    span: Span,
    body: OnceCell<Option<Type<'a>>>,
}

pub struct Module<'a> {
    pub source: &'a Source,
    pub(super) parser: Parser<'a>,
    /// The strings of `target triple` and `target datalayout`.
    triple: Option<Span>,
    data_layout: Option<Span>,
    types: FxHashMap<Name<'a>, NamedType<'a>>,
    globals: Vec<Global<'a>>,
    global_ids: FxHashMap<Name<'a>, GlobalId>,
    /// The one after the global that was found last, intrinsics aside.
    next_global: Cell<u32>,
    /// By the text that follows the name, which many variables share.
    variable_types: RefCell<FxHashMap<&'a str, Type<'a>>>,
    attribute_groups: FxHashMap<u32, Vec<Span>>,
    named_metadata: Vec<(Cow<'a, [u8]>, Span)>,
    /// How each comdat selects.
    pub(super) comdats: FxHashMap<Name<'a>, &'a str>,
    pub(super) inline_assembly: Option<Span>,
    /// Sorted by number.
    pub(super) nodes: Vec<(u32, Span)>,
    budget: Budget,
    /// By the text that follows the parameters, which most functions share with others.
    function_attributes: RefCell<FxHashMap<&'a str, Rc<[Attribute<'a>]>>>,
    pub(super) references: OnceCell<References<'a>>,
    /// The statements of each body that is not laid out one to a line.
    pub(super) statement_spans: RefCell<FxHashMap<GlobalId, StatementSpans>>,
    /// By where they start.
    pub(super) wide_instructions: RefCell<BTreeMap<usize, Rc<Instruction<'a>>>>,
}

fn defined_twice(what: impl std::fmt::Display, first: Span, second: Span) -> Diagnostics {
    error(second, format!("`{what}` is defined twice")).also(first, "first defined here")
}

impl<'a> Module<'a> {
    pub fn parse(source: &'a Source) -> Result<Self> {
        source.check()?;
        let mut module = Self {
            source,
            parser: Parser::new(source.code()),
            triple: None,
            data_layout: None,
            types: FxHashMap::default(),
            globals: Vec::new(),
            global_ids: FxHashMap::default(),
            next_global: Cell::new(0),
            variable_types: RefCell::default(),
            attribute_groups: FxHashMap::default(),
            named_metadata: Vec::new(),
            comdats: FxHashMap::default(),
            inline_assembly: None,
            nodes: Vec::new(),
            budget: Budget::for_metadata(source.code().len()),
            function_attributes: RefCell::default(),
            references: OnceCell::new(),
            statement_spans: RefCell::default(),
            wide_instructions: RefCell::default(),
        };
        let mut faults = Diagnostics::default();
        let outlined = Parser::new(source.code()).outline(|item| _ = faults.keep(module.add(item)));
        faults.keep(outlined);
        module.index_globals(&mut faults);
        module.nodes.sort_by_key(|node| node.0);
        for [first, second] in module.nodes.array_windows().filter(|[first, second]| first.0 == second.0) {
            faults.add(defined_twice(format_args!("!{}", first.0), first.1, second.1));
        }
        faults.finish().map(|()| module)
    }

    fn add(&mut self, Item { span, kind }: Item<'a>) -> Result<()> {
        let code = self.code();
        match kind {
            ItemKind::Node(id) => self.nodes.push((id, span)),
            ItemKind::NamedMetadata => {
                let spelling = &code[span.start() + 1..];
                let length = spelling.bytes().take_while(|&byte| is_name_byte(byte) || byte == b'\\').count();
                self.named_metadata.push((unescape(&spelling[..length]), span));
            }
            ItemKind::AttributeGroup(id) => self.attribute_groups.entry(id).or_default().push(span),
            ItemKind::Triple(string) => self.triple = Some(string),
            ItemKind::DataLayout(string) => self.data_layout = Some(string),
            ItemKind::Type(name) => match self.types.entry(name) {
                Entry::Occupied(first) => return Err(defined_twice(first.key().local(), first.get().span, span)),
                Entry::Vacant(slot) => {
                    let entry = slot.insert_entry(NamedType { span, body: OnceCell::new() });
                    self.parser.note_alias(entry.key(), span)?;
                }
            },
            ItemKind::Variable(name) => {
                let name_span = Span::new(span.start(), span.start() + Name::token_at(code, span.start()).len());
                let none = Span::at(span.end());
                self.globals.push(Global { name, name_span, span, kind: GlobalKind::Variable, tail: none, body: none });
            }
            ItemKind::Function { name, name_span, tail, body } => {
                let kind = if body.is_some() { GlobalKind::Definition } else { GlobalKind::Declaration };
                self.globals.push(Global {
                    name,
                    name_span,
                    span,
                    kind,
                    tail,
                    body: body.unwrap_or(Span::at(span.end())),
                });
            }
            ItemKind::Other if code[span.range()].starts_with('$') => {
                let name = Name::from_token(Name::token_at(code, span.start()));
                self.comdats.insert(name, code[span.range()].split_whitespace().next_back().unwrap_or_default());
            }
            ItemKind::Other if code[span.range()].starts_with("module") => self.inline_assembly = Some(span),
            ItemKind::Other => {}
        }
        Ok(())
    }

    /// Once their number is known, so that the table never grows.
    fn index_globals(&mut self, faults: &mut Diagnostics) {
        self.global_ids.reserve(self.globals.len());
        for (id, global) in (0..).map(GlobalId).zip(&self.globals) {
            let first = *self.global_ids.entry(global.name.clone()).or_insert(id);
            if first != id {
                faults.add(defined_twice(
                    global.name.global(),
                    self.globals[first.index()].name_span,
                    global.name_span,
                ));
            }
        }
    }

    pub fn code(&self) -> &'a str {
        self.source.code()
    }

    fn string(&self, span: Span) -> (String, Span) {
        (String::from_utf8_lossy(&unquote(&self.code()[span.range()])).into_owned(), span)
    }

    /// Whether pointers are spelled `T*`, as up to LLVM 14, rather than `ptr`.
    pub fn has_typed_pointers(&self) -> bool {
        // No module has both, so a large one need not be gone through if it soon shows a `ptr`.
        let opening = &self.code().as_bytes()[..self.code().len().min(1 << 16)];
        let is_opaque = outside_strings(self.code(), 0, memmem::find_iter(opening, b" ptr ")).next().is_some();
        !is_opaque && outside_strings(self.code(), 0, memchr_iter(b'*', self.code().as_bytes())).next().is_some()
    }

    /// Whether any pointer is spelled `ptr`.
    pub fn has_opaque_pointers(&self) -> bool {
        let (code, bytes) = (self.code(), self.code().as_bytes());
        let joins = |byte: &u8| is_name_byte(*byte) || b"%@!:".contains(byte);
        let is_keyword = |&at: &usize| !bytes[..at].last().is_some_and(joins) && !bytes.get(at + 3).is_some_and(joins);
        outside_strings(code, 0, memmem::find_iter(bytes, "ptr").filter(is_keyword)).next().is_some()
    }

    pub fn has_type(&self, name: &Name<'a>) -> bool {
        self.types.contains_key(name)
    }

    /// Whether any named type is no struct, and so stands for another type.
    pub fn has_type_aliases(&self) -> bool {
        !self.parser.aliases().is_empty()
    }

    /// Each named type, and the item that defines it.
    pub fn named_types(&self) -> impl Iterator<Item = (&Name<'a>, Span)> {
        self.types.iter().map(|(name, named)| (name, named.span))
    }

    pub fn type_spans(&self) -> impl Iterator<Item = Span> {
        self.types.values().map(|named| named.span)
    }

    pub fn global(&self, id: GlobalId) -> &Global<'a> {
        &self.globals[id.index()]
    }

    pub fn global_count(&self) -> usize {
        self.globals.len()
    }

    /// The globals of one kind, in text order.
    pub fn globals(&self, kind: GlobalKind) -> impl DoubleEndedIterator<Item = GlobalId> + Clone {
        self.global_ids().filter(move |&id| self.global(id).kind == kind)
    }

    pub fn global_ids(&self) -> impl DoubleEndedIterator<Item = GlobalId> + Clone + use<> {
        (0..self.globals.len() as u32).map(GlobalId)
    }

    pub fn find_global(&self, name: &Name<'a>) -> Option<GlobalId> {
        // Lists and code mostly name globals in their order, and a large table is slow to reach into.
        let next = self.next_global.get();
        let is_next = self.globals.get(next as usize).is_some_and(|global| global.name == *name);
        let id = if is_next { GlobalId(next) } else { *self.global_ids.get(name)? };
        if !name.bytes().starts_with(b"llvm.") {
            self.next_global.set(id.0 + 1);
        }
        Some(id)
    }

    pub fn require_global(&self, name: &Name<'a>, used_at: Span) -> Result<GlobalId> {
        self.find_global(name).ok_or_else(|| error(used_at, format!("`{}` is not defined", name.global())))
    }

    /// The function of this name, if it has a body.
    pub fn find_definition(&self, name: &Name<'a>) -> Option<GlobalId> {
        self.find_global(name).filter(|&id| self.global(id).kind == GlobalKind::Definition)
    }

    /// The keywords between a global's `define` or `=` and its type.
    fn leading_words(&self, id: GlobalId) -> impl Iterator<Item = &'a [u8]> {
        let global = self.global(id);
        let start = if global.kind == GlobalKind::Variable { global.name_span.end() } else { global.span.start() };
        let words = self.code().as_bytes()[start..global.span.end()].split(|&it| is_space(it.into()) || it == b'=');
        words.filter(|word| !word.is_empty()).take(MOST_LEADING_WORDS)
    }

    /// Whether nothing outside the module can use a global, so that it counts only if the module does.
    pub fn is_private(&self, id: GlobalId) -> bool {
        self.leading_words(id).any(|word| {
            matches!(
                word,
                b"internal" | b"hidden" | b"private" | b"linkonce_odr" | b"linkonce" | b"available_externally"
            )
        })
    }

    pub(super) fn is_alias(&self, id: GlobalId) -> bool {
        self.global(id).kind == GlobalKind::Variable && self.leading_words(id).any(|word| word == b"alias")
    }

    pub fn variable(&self, id: GlobalId) -> Result<Variable<'a>> {
        self.parser.variable(self.global(id).span)
    }

    /// The bytes of a variable that holds a string or zeros.
    pub fn string_variable(&self, id: GlobalId) -> Result<Option<Cow<'a, [u8]>>> {
        let global = self.global(id);
        if global.kind == GlobalKind::Variable { self.parser.string_variable(global.span) } else { Ok(None) }
    }

    pub fn function_header(&self, id: GlobalId) -> Result<FunctionHeader<'a>> {
        let global = self.global(id);
        let end = if global.kind == GlobalKind::Definition { global.body.start() - 1 } else { global.span.end() };
        self.parser.function_header(Span::new(global.span.start(), end))
    }

    /// What follows a function's parameters, with groups expanded.
    pub fn function_attributes(&self, id: GlobalId) -> Result<Rc<[Attribute<'a>]>> {
        let tail = self.global(id).tail;
        let text = &self.code()[tail.range()];
        if let Some(known) = self.function_attributes.borrow().get(text) {
            return Ok(known.clone());
        }
        let attributes: Rc<[_]> = self.expand_groups(&self.parser.function_tail(tail)?)?.into();
        self.function_attributes.borrow_mut().insert(text, attributes.clone());
        Ok(attributes)
    }

    /// Replaces each `#N` with its group. As in LLVM, a group that is not defined is empty.
    pub fn expand_groups(&self, attributes: &[Attribute<'a>]) -> Result<Vec<Attribute<'a>>> {
        let mut expanded = Vec::new();
        for attribute in attributes {
            if attribute.keyword() != Some("#") {
                expanded.push(attribute.clone());
                continue;
            }
            let group = attribute.number().and_then(|id| self.attribute_groups.get(&id.try_into().ok()?));
            for &span in group.into_iter().flatten() {
                expanded.append(&mut self.parser.attribute_group(span)?);
            }
        }
        Ok(expanded)
    }

    /// Each `!name = ...` item, in text order.
    pub fn named_metadata_items(&self) -> impl DoubleEndedIterator<Item = (&[u8], Span)> {
        self.named_metadata.iter().map(|(name, span)| (&**name, *span))
    }

    /// The items that define `!name`.
    pub fn named_metadata_spans(&self, name: &str) -> impl Iterator<Item = Span> {
        self.named_metadata_items().filter(move |item| item.0 == name.as_bytes()).map(|item| item.1)
    }

    pub fn named_metadata_item(&self, span: Span) -> Result<Tuple<'a>> {
        self.parser.named_metadata(span)
    }

    pub fn node_span(&self, id: u32) -> Option<Span> {
        // Printed nodes are numbered in a row, so a node's index is mostly its distance from one end.
        let from_end = (self.nodes.len() + id as usize).checked_sub(self.nodes.last()?.0 as usize + 1);
        let holds = |index: Option<usize>| self.nodes.get(index?).filter(|node| node.0 == id);
        let search = || holds(self.nodes.binary_search_by_key(&id, |node| node.0).ok());
        holds(Some(id as usize)).or_else(|| holds(from_end)).or_else(search).map(|node| node.1)
    }

    /// Where the text's last node ends.
    pub fn end_of_nodes(&self) -> Option<usize> {
        self.nodes.iter().map(|node| node.1.end()).max()
    }

    /// Whether `text` may stand in a node. It is looked for from the first node on.
    pub fn nodes_mention(&self, text: &str) -> bool {
        let first = self.nodes.iter().map(|node| node.1.start()).min();
        first.is_some_and(|first| memmem::find(&self.code().as_bytes()[first..], text.as_bytes()).is_some())
    }

    /// The highest-numbered node.
    pub fn last_node(&self) -> Option<(u32, Span)> {
        self.nodes.last().copied()
    }

    /// Every attachment `!name`, from the `!` to the end of its node.
    pub fn attachments(&self, name: &str) -> Result<Vec<(Span, Attachment<'a>)>> {
        let (code, token) = (self.code(), format!("!{name}"));
        let candidates = outside_strings(code, 0, memmem::find_iter(code.as_bytes(), &token));
        let attached =
            candidates.filter(|&at| Name::token_at(code, at) == token && code[..at].trim_end().ends_with(','));
        let read = |at| {
            let attachment = self.parser.attachment(Span::new(at, code.len()))?;
            Ok((Span::new(at, attachment.node.span.end()), attachment))
        };
        attached.map(read).collect()
    }
}

impl<'a> Definitions<'a> for Module<'a> {
    fn named_metadata(&self, name: &str) -> Result<Option<Tuple<'a>>> {
        let pieces =
            self.named_metadata_spans(name).map(|span| self.named_metadata_item(span)).collect::<Result<Vec<_>>>()?;
        Ok(match pieces.as_slice() {
            [] => None,
            [only] => Some(only.clone()),
            [first, ..] => {
                Some(Tuple { operands: pieces.iter().flat_map(|piece| piece.iter().cloned()).collect(), ..*first })
            }
        })
    }

    fn node(&self, id: u32, used_at: Span) -> Result<Metadata<'a>> {
        let span = self.node_span(id).ok_or_else(|| undefined_node(id, used_at))?;
        self.budget.spend(span.range().len(), span)?;
        self.parser.node_definition(span)
    }

    fn named_type(&self, name: &Name<'a>, used_at: Span) -> Result<Option<Type<'a>>> {
        let named =
            self.types.get(name).ok_or_else(|| error(used_at, format!("type `{}` is not defined", name.local())))?;
        if let Some(body) = named.body.get() {
            return Ok(body.clone());
        }
        let body = self.parser.type_definition(named.span)?;
        Ok(named.body.get_or_init(|| body).clone())
    }

    fn variable_type(&self, name: &Name<'a>, used_at: Span) -> Result<Type<'a>> {
        let global = self.global(self.require_global(name, used_at)?);
        ensure!(global.kind == GlobalKind::Variable, used_at, "`{}` is a function, not a variable", name.global());
        Ok(match self.variable_types.borrow_mut().entry(&self.code()[global.name_span.end()..global.span.end()]) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => slot.insert(self.parser.variable_header(global.span)?.ty).clone(),
        })
    }

    fn variables_in(&self, space: u32) -> Result<Vec<(Type<'a>, Span)>> {
        let mut found = Vec::new();
        for global in self.globals(GlobalKind::Variable).map(|id| self.global(id)) {
            let header = self.parser.variable_header(global.span)?;
            found.extend((header.address_space() == space).then_some((header.ty, global.name_span)));
        }
        Ok(found)
    }

    fn triple(&self) -> Option<(String, Span)> {
        match &self.source.triple {
            Some(given) => Some((given.clone(), self.triple.unwrap_or_default())),
            None => self.triple.map(|span| self.string(span)),
        }
    }

    fn data_layout_text(&self) -> Option<(String, Span)> {
        self.data_layout.map(|span| self.string(span))
    }
}

pub(super) fn undefined_node(id: impl std::fmt::Display, used_at: Span) -> Diagnostics {
    error(used_at, format!("metadata node `!{id}` is not defined"))
}
