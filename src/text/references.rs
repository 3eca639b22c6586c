//! Who names what: globals from function bodies, and metadata nodes from anywhere.

use std::cell::OnceCell;

use memchr::{memchr_iter, memchr2_iter};
use rustc_hash::{FxHashMap, FxHashSet};

use super::module::undefined_node;
use super::parse::skip_space;
use super::source::outside_strings;
use super::{GlobalId, GlobalKind, Instruction, Module};
use crate::diagnostic::{Diagnostics, Result, Span};
use crate::ir::Name;

/// One `@name` in a body.
#[derive(Clone, Copy)]
pub struct Reference {
    pub function: GlobalId,
    at: u32,
    /// A global's index, or past those an index into `References::undeclared`.
    symbol: u32,
}

impl Reference {
    pub fn offset(self) -> usize {
        self.at as usize
    }

    fn symbol(self) -> usize {
        self.symbol as usize
    }

    /// The global that it names, unless that is an intrinsic which the module does not declare.
    pub fn global(self, module: &Module) -> Option<GlobalId> {
        (self.symbol() < module.global_count()).then_some(GlobalId(self.symbol))
    }
}

pub struct References<'a> {
    /// In text order.
    all: Vec<Reference>,
    /// Intrinsics, which LLVM lets a module call without declaring them.
    undeclared: Vec<Name<'a>>,
    by_symbol: OnceCell<Vec<Reference>>,
}

/// The offset and token of each name with this sigil in `span`.
pub(super) fn names_in(code: &str, span: Span, sigil: u8) -> impl Iterator<Item = (usize, &str)> {
    let mut inside_string = false;
    let marks = memchr2_iter(sigil, b'"', &code.as_bytes()[span.range()]).map(move |at| span.start() + at);
    marks.filter_map(move |at| {
        let is_quote = code.as_bytes()[at] == b'"';
        inside_string ^= is_quote;
        (!is_quote && !inside_string).then(|| (at, Name::token_at(code, at)))
    })
}

impl<'a> Module<'a> {
    fn references(&self) -> Result<&References<'a>> {
        if let Some(known) = self.references.get() {
            return Ok(known);
        }
        let (mut all, mut undeclared, mut faults) = (Vec::new(), Vec::new(), Diagnostics::default());
        let mut undeclared_symbols = FxHashMap::default();
        for function in self.globals(GlobalKind::Definition) {
            for (at, token) in names_in(self.code(), self.global(function).body, b'@') {
                let name = Name::from_token(token);
                let symbol = match self.find_global(&name) {
                    Some(id) => id.0,
                    None => *undeclared_symbols.entry(name).or_insert_with_key(|name| {
                        if !name.bytes().starts_with(b"llvm.") {
                            faults.keep(self.require_global(name, Span::new(at, at + token.len())));
                        }
                        undeclared.push(name.clone());
                        (self.global_count() + undeclared.len() - 1) as u32
                    }),
                };
                all.push(Reference { function, at: at as u32, symbol });
            }
        }
        faults.finish()?;
        Ok(self.references.get_or_init(|| References { all, undeclared, by_symbol: OnceCell::new() }))
    }

    /// The references whose name `classify` accepts, in text order, each with its verdict.
    pub fn references_to<T: Copy>(
        &self,
        classify: impl Fn(&str) -> Option<T>,
    ) -> Result<impl Iterator<Item = (Reference, T)>> {
        let references = self.references()?;
        let names = self.global_ids().map(|id| &self.global(id).name).chain(&references.undeclared);
        let verdicts: Vec<_> = names.map(|name| classify(name.as_str())).collect();
        Ok(references.all.iter().filter_map(move |&reference| Some((reference, verdicts[reference.symbol()]?))))
    }

    /// The instruction that holds a reference.
    pub fn instruction_of(&self, reference: Reference) -> Result<Option<Instruction<'a>>> {
        self.body(reference.function).instruction_at(reference.offset())
    }

    /// The call that a reference is the callee of, if it is one.
    pub fn call_of(&self, reference: Reference) -> Result<Option<Instruction<'a>>> {
        let is_call = |it: &Instruction| {
            it.operation.callee().is_some() && it.operation.operands[0].span.start() == reference.offset()
        };
        Ok(self.instruction_of(reference)?.filter(is_call))
    }

    /// The references to one global, in text order.
    pub fn uses_of(&self, global: GlobalId) -> Result<&[Reference]> {
        let references = self.references()?;
        let sorted = references.by_symbol.get_or_init(|| {
            let mut sorted = references.all.clone();
            sorted.sort_by_key(|reference| reference.symbol);
            sorted
        });
        Ok(&sorted
            [sorted.partition_point(|it| it.symbol < global.0)..sorted.partition_point(|it| it.symbol <= global.0)])
    }

    /// The functions with bodies that `function` names, with repeats.
    pub fn callees(&self, function: GlobalId) -> Result<impl Iterator<Item = GlobalId>> {
        let all = &self.references()?.all;
        let own = all[all.partition_point(|it| it.function < function)..]
            .iter()
            .take_while(move |it| it.function == function);
        Ok(own.filter_map(|it| it.global(self)).filter(|&id| self.global(id).kind == GlobalKind::Definition))
    }

    /// The nodes among `released`, and those under them, that nothing uses once the text in
    /// `released` is gone. Also fails for each use of a node that is not defined, since a new node
    /// could take its number.
    pub fn nodes_orphaned_by(&self, released: &[Span]) -> Result<Vec<Span>> {
        let code = self.code();
        let uses_in = |span: Span| {
            let marks = memchr_iter(b'!', &code.as_bytes()[span.range()]).map(move |at| span.start() + at);
            outside_strings(code, span.start(), marks).filter_map(|at| node_number(code, at))
        };
        let nodes_under = |span| uses_in(span).filter_map(|(id, _)| Some((id, self.node_span(id.try_into().ok()?)?)));

        let mut candidates = FxHashMap::default();
        let mut pending = released.to_vec();
        while let Some(span) = pending.pop() {
            pending
                .extend(nodes_under(span).filter(|&(id, node)| candidates.insert(id, node).is_none()).map(|it| it.1));
        }
        let mut doomed: Vec<Span> = released.iter().chain(candidates.values()).copied().collect();
        doomed.sort_unstable();

        let (lowest, highest) = candidates.keys().fold((u64::MAX, 0), |(low, high), &id| (low.min(id), high.max(id)));
        let dense_below = self
            .last_node()
            .map_or(0, |(id, _)| if id as usize + 1 == self.nodes.len() { u64::from(id) + 1 } else { 0 });
        let is_defined = |id: u64| id < dense_below || id.try_into().is_ok_and(|id| self.node_span(id).is_some());
        let is_doomed = |at| {
            doomed[..doomed.partition_point(|span| span.start() <= at)].last().is_some_and(|span| span.contains(at))
        };
        let marks = memchr_iter(b'!', code.as_bytes()).filter(|&at| {
            node_number(code, at)
                .is_some_and(|(id, _)| !is_defined(id) || (lowest..=highest).contains(&id) && !is_doomed(at))
        });

        let (mut faults, mut reported) = (Diagnostics::default(), FxHashSet::default());
        for (id, span) in outside_strings(code, 0, marks).filter_map(|at| node_number(code, at)) {
            if !is_defined(id) && reported.insert(id) {
                faults.add(undefined_node(code[span.range()][1..].trim_start(), span));
            }
            pending.extend(candidates.remove(&id));
            while let Some(kept) = pending.pop() {
                pending.extend(nodes_under(kept).filter_map(|(id, _)| candidates.remove(&id)));
            }
        }
        faults.finish().map(|()| candidates.into_values().collect())
    }
}

/// The number after the `!` at `at`, if one follows, and the span of both.
fn node_number(code: &str, at: usize) -> Option<(u64, Span)> {
    let bytes = code.as_bytes();
    let mut end = if *bytes.get(at + 1)? <= b' ' { skip_space(code, at + 1) } else { at + 1 };
    let mut id = u64::from(bytes.get(end)?.checked_sub(b'0').filter(|&digit| digit < 10)?);
    end += 1;
    while let Some(digit) = bytes.get(end).filter(|byte| byte.is_ascii_digit()) {
        id = (id * 10 + u64::from(digit - b'0')).min(1 << 40);
        end += 1;
    }
    Some((id, Span::new(at, end)))
}
