//! An outlined module, whose items are parsed when they are asked for.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::HashTable;
use memchr::{memchr_iter, memmem};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::attributes::Attributes;
use super::body::StatementSpans;
use super::metadata::undefined_node;
use super::parse::{Item, ItemKind, Parser, is_space};
use super::references::References;
use super::source::outside_strings;
use super::{FunctionHeader, Instruction, Source, Variable};
use crate::diagnostic::limits::Budget;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::ir::name::{is_name_byte, unescape, unquote};
use crate::ir::{Definitions, GlobalId, Metadata, Name, Tuple, Type};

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
    pub(super) tail: Span,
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
    /// By the hash of the name.
    global_ids: HashTable<GlobalId>,
    /// The one after the global that was found last, intrinsics aside.
    next_global: Cell<u32>,
    /// By the text that follows the name, which many variables share.
    variable_types: RefCell<FxHashMap<&'a str, Type<'a>>>,
    pub(super) attributes: Attributes<'a>,
    pub(super) named_metadata: Vec<(Cow<'a, [u8]>, Span)>,
    /// How each comdat selects.
    pub(super) comdats: FxHashMap<Name<'a>, &'a str>,
    pub(super) inline_assembly: Option<Span>,
    /// Sorted by number.
    pub(super) nodes: Vec<(u32, Span)>,
    /// From the text's first node to its last.
    pub(super) node_region: Span,
    pub(super) budget: Budget,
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
            global_ids: HashTable::new(),
            next_global: Cell::new(0),
            variable_types: RefCell::default(),
            attributes: Attributes::default(),
            named_metadata: Vec::new(),
            comdats: FxHashMap::default(),
            inline_assembly: None,
            nodes: Vec::new(),
            node_region: Span::default(),
            budget: Budget::for_metadata(source.code().len()),
            references: OnceCell::new(),
            statement_spans: RefCell::default(),
            wide_instructions: RefCell::default(),
        };
        let mut faults = Diagnostics::default();
        let outlined = Parser::new(source.code()).outline(|item| _ = faults.keep(module.add(item)));
        faults.keep(outlined);
        module.index_globals(&mut faults);
        module.node_region = Span::new(
            module.nodes.first().map_or(0, |node| node.1.start()),
            module.nodes.last().map_or(0, |node| node.1.end()),
        );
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
            ItemKind::AttributeGroup(id) => self.attributes.groups.entry(id).or_default().push(span),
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
        let (name_of, mut ids) =
            (|id: &GlobalId| &self.globals[id.index()].name, HashTable::with_capacity(self.globals.len()));
        for (id, global) in (0..).map(GlobalId).zip(&self.globals) {
            let first = *ids
                .entry(
                    FxBuildHasher.hash_one(&global.name),
                    |it| *name_of(it) == global.name,
                    |it| FxBuildHasher.hash_one(name_of(it)),
                )
                .or_insert(id)
                .get();
            if first != id {
                faults.add(defined_twice(
                    global.name.global(),
                    self.globals[first.index()].name_span,
                    global.name_span,
                ));
            }
        }
        self.global_ids = ids;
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

    pub fn find_global(&self, name: &Name) -> Option<GlobalId> {
        // Lists and code mostly name globals in their order, and a large table is slow to reach into.
        let next = self.next_global.get();
        let is_next = self.globals.get(next as usize).is_some_and(|global| global.name == *name);
        let id = if is_next {
            GlobalId(next)
        } else {
            *self.global_ids.find(FxBuildHasher.hash_one(name), |&id| self.global(id).name == *name)?
        };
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

    /// The type of what a variable holds.
    pub fn type_of_variable(&self, id: GlobalId, used_at: Span) -> Result<Type<'a>> {
        let global = self.global(id);
        ensure!(
            global.kind == GlobalKind::Variable,
            used_at,
            "`{}` is a function, not a variable",
            global.name.global()
        );
        self.budget.spend(global.span.range().len() / 8, used_at)?;
        Ok(match self.variable_types.borrow_mut().entry(&self.code()[global.name_span.end()..global.span.end()]) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => slot.insert(self.parser.variable_header(global.span)?.ty).clone(),
        })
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
        self.type_of_variable(self.require_global(name, used_at)?, used_at)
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
