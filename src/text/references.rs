//! Which globals each function body and each initializer names.

use std::cell::OnceCell;
use std::rc::Rc;

use memchr::memchr2_iter;
use rustc_hash::FxHashMap;

use super::{GlobalId, GlobalKind, Instruction, Module};
use crate::diagnostic::{Diagnostics, Result, Span};
use crate::ir::{Name, Opcode};

/// Code calls a few intrinsics over and over, so the last name of each length is kept at hand.
const RECENT: usize = 64;

/// One `@name` in a body. The name of an alias counts as that of what it stands for.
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
    /// Each variable or alias with each global that its initializer names, sorted.
    held: Vec<(GlobalId, GlobalId)>,
    /// The same pairs the other way round, sorted.
    holders: Vec<(GlobalId, GlobalId)>,
    /// The function or variable at the end of each alias.
    aliases: FxHashMap<GlobalId, GlobalId>,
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
        let (mut undeclared_symbols, held) = (FxHashMap::default(), self.initializer_names());
        let (aliases, mut recent) = (self.ends_of_aliases(&held), [("", 0); RECENT]);
        for function in self.globals(GlobalKind::Definition) {
            for (at, token) in names_in(self.code(), self.global(function).body, b'@') {
                let recent = &mut recent[token.len() % RECENT];
                if recent.0 == token {
                    all.push(Reference { function, at: at as u32, symbol: recent.1 });
                    continue;
                }
                let name = Name::from_token(token);
                let symbol = match self.find_global(&name) {
                    Some(id) => aliases.get(&id).unwrap_or(&id).0,
                    None => *undeclared_symbols.entry(name).or_insert_with_key(|name| {
                        if !name.bytes().starts_with(b"llvm.") {
                            faults.keep(self.require_global(name, Span::new(at, at + token.len())));
                        }
                        undeclared.push(name.clone());
                        (self.global_count() + undeclared.len() - 1) as u32
                    }),
                };
                all.push(Reference { function, at: at as u32, symbol });
                *recent = (token, symbol);
            }
        }
        faults.finish()?;
        let mut holders: Vec<_> = held.iter().map(|&(holder, named)| (named, holder)).collect();
        holders.sort_unstable();
        let by_symbol = OnceCell::new();
        Ok(self.references.get_or_init(|| References { all, undeclared, by_symbol, held, holders, aliases }))
    }

    fn initializer_names(&self) -> Vec<(GlobalId, GlobalId)> {
        let mut held = Vec::new();
        for holder in self.globals(GlobalKind::Variable) {
            let global = self.global(holder);
            let rest = Span::new(global.name_span.end(), global.span.end());
            if memchr::memchr(b'@', &self.code().as_bytes()[rest.range()]).is_some() {
                let named =
                    names_in(self.code(), rest, b'@').filter_map(|it| self.find_global(&Name::from_token(it.1)));
                held.extend(named.map(|named| (holder, named)));
            }
        }
        held
    }

    fn ends_of_aliases(&self, held: &[(GlobalId, GlobalId)]) -> FxHashMap<GlobalId, GlobalId> {
        let first_names = held.chunk_by(|a, b| a.0 == b.0).map(|names| names[0]);
        let mut steps: FxHashMap<_, _> = first_names.filter(|&(holder, _)| self.is_alias(holder)).collect();
        let (mut ends, mut chain) = (FxHashMap::default(), Vec::new());
        for &(mut at, _) in held {
            // Each step is taken once, which also ends a ring of aliases.
            while let Some(next) = steps.remove(&at) {
                chain.push(std::mem::replace(&mut at, next));
            }
            let end = *ends.get(&at).unwrap_or(&at);
            ends.extend(chain.drain(..).map(|alias| (alias, end)));
        }
        ends
    }

    /// What an alias stands for, or else the global itself.
    pub fn behind_aliases(&self, id: GlobalId) -> Result<GlobalId> {
        Ok(*self.references()?.aliases.get(&id).unwrap_or(&id))
    }

    /// The function with a body that an instruction calls, be it through an alias or a cast.
    pub fn called_definition(&self, call: &Instruction<'a>) -> Result<Option<GlobalId>> {
        let callee = call.operation.operands.first().filter(|_| call.operation.opcode == Opcode::Call);
        let Some(named) = callee.and_then(|callee| self.find_global(callee.base_global()?)) else { return Ok(None) };
        Ok(Some(self.behind_aliases(named)?).filter(|&id| self.global(id).kind == GlobalKind::Definition))
    }

    /// The variables and aliases whose initializers name `global`.
    pub fn holders_of(&self, global: GlobalId) -> Result<impl Iterator<Item = GlobalId>> {
        Ok(paired_with(&self.references()?.holders, global))
    }

    /// The references to the functions whose name `classify` accepts, in text order, each with its verdict.
    pub fn references_to<T: Copy>(
        &self,
        classify: impl Fn(&str) -> Option<T>,
    ) -> Result<impl Iterator<Item = (Reference, T)>> {
        let references = self.references()?;
        let of_global = |id| Some(self.global(id)).filter(|it| it.kind != GlobalKind::Variable).map(|it| &it.name);
        let names = self.global_ids().map(of_global).chain(references.undeclared.iter().map(Some));
        let verdicts: Vec<_> = names.map(|name| classify(name?.as_str())).collect();
        let candidates = if verdicts.iter().any(Option::is_some) { references.all.as_slice() } else { &[] };
        Ok(candidates.iter().filter_map(move |&reference| Some((reference, verdicts[reference.symbol()]?))))
    }

    /// The instruction that holds a reference.
    pub fn instruction_of(&self, reference: Reference) -> Result<Option<Rc<Instruction<'a>>>> {
        self.body(reference.function).instruction_at(reference.offset())
    }

    /// The call that a reference is the callee of, if it is one.
    pub fn call_of(&self, reference: Reference) -> Result<Option<Rc<Instruction<'a>>>> {
        let is_call = |it: &Rc<Instruction>| {
            it.operation.opcode == Opcode::Call && it.operation.operands[0].span.contains(reference.offset())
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

    /// The globals that the body or the initializer of `global` names, with repeats.
    pub fn named_by(&self, global: GlobalId) -> Result<impl Iterator<Item = GlobalId>> {
        let References { all, held, .. } = self.references()?;
        let all = if self.global(global).kind == GlobalKind::Definition { all.as_slice() } else { &[] };
        let from_here = all[all.partition_point(|it| it.function < global)..].iter();
        let in_body = from_here.take_while(move |it| it.function == global).filter_map(|it| it.global(self));
        Ok(in_body.chain(paired_with(held, global)))
    }
}

fn paired_with(sorted: &[(GlobalId, GlobalId)], key: GlobalId) -> impl Iterator<Item = GlobalId> {
    sorted[sorted.partition_point(|pair| pair.0 < key)..]
        .iter()
        .take_while(move |pair| pair.0 == key)
        .map(|pair| pair.1)
}
