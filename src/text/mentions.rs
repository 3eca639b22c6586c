//! An index of where each local of a function is defined and used.
//!
//! A whole shader is often inlined into one function, of which a pass asks about few names. So the
//! index only files each mention under a hash, and names are compared when they are asked for.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::Instruction;
use super::body::Body;
use super::parse::skip_space;
use super::references::names_in;
use crate::diagnostic::Result;
use crate::ir::Name;

/// Code defines a local about this often.
const BYTES_PER_BUCKET: usize = 64;
/// Ends a chain; no mention has this index.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Role {
    Definition,
    Use,
}

struct Mention {
    at: u32,
    /// The one before it in its bucket; until they are chained, the bucket.
    previous: u32,
}

pub struct Mentions<'m, 'a> {
    body: Body<'m, 'a>,
    /// The last mention in each bucket.
    buckets: Vec<u32>,
    all: Vec<Mention>,
}

/// Definitions go in the even buckets and uses in the odd ones. `count` is a power of two.
fn bucket(name: &Name, role: Role, count: usize) -> usize {
    ((FxBuildHasher.hash_one(name) as usize) << 1 | role as usize) & (count - 1)
}

impl<'m, 'a> Mentions<'m, 'a> {
    pub fn new(body: Body<'m, 'a>) -> Self {
        let (code, count) = (body.code(), (2 + body.span().range().len() / BYTES_PER_BUCKET).next_power_of_two());
        let mut all = Vec::with_capacity(count);
        all.extend(names_in(code, body.span(), b'%').map(|(at, token)| {
            let is_definition = code[skip_space(code, at + token.len())..].starts_with('=');
            let role = if is_definition { Role::Definition } else { Role::Use };
            Mention { at: at as u32, previous: bucket(&Name::from_token(token), role, count) as u32 }
        }));
        // In a loop of their own, the cache misses overlap.
        let mut buckets = vec![NONE; count];
        for (index, mention) in (0..).zip(&mut all) {
            mention.previous = std::mem::replace(&mut buckets[mention.previous as usize], index);
        }
        Self { body, buckets, all }
    }

    /// Last first.
    fn offsets(&self, name: &Name<'a>, role: Role) -> impl Iterator<Item = usize> {
        let last = self.all.get(self.buckets[bucket(name, role, self.buckets.len())] as usize);
        std::iter::successors(last, |mention| self.all.get(mention.previous as usize))
            .map(|mention| mention.at as usize)
            .filter(move |&at| Name::from_token(Name::token_at(self.body.code(), at)) == *name)
    }

    /// The instruction whose result is `name`; a parameter has none.
    pub fn definition(&self, name: &Name<'a>) -> Result<Option<Rc<Instruction<'a>>>> {
        self.offsets(name, Role::Definition).next().map_or(Ok(None), |at| self.body.instruction_at(at))
    }

    /// Each instruction that has `name` as an operand, with the position of that operand. Last first.
    pub fn operands(&self, name: &Name<'a>) -> impl Iterator<Item = Result<(Rc<Instruction<'a>>, usize)>> {
        self.offsets(name, Role::Use).filter_map(|at| {
            let found = self.body.instruction_at(at).map(|found| found.and_then(|it| Some((it.operand_at(at)?, it))));
            found.map(|found| found.map(|(position, instruction)| (instruction, position))).transpose()
        })
    }

    /// The instructions that have `name` as an operand, once for each time that they do. Last first.
    pub fn uses(&self, name: &Name<'a>) -> impl Iterator<Item = Result<Rc<Instruction<'a>>>> {
        self.operands(name).map(|found| found.map(|(instruction, _)| instruction))
    }
}
