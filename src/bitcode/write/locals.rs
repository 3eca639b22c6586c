//! The values and blocks of one function, which can be used before they are defined.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::types::{Shape, TypeId, Types};
use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::ir::Name;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LocalId(u32);

impl LocalId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Undefined,
    Value {
        ty: TypeId,
        block: u32,
    },
    Block(u32),
    /// An opaque pointer as one of its uses needs it. If it has that type anyway, this is the same value.
    Cast {
        of: LocalId,
        ty: TypeId,
    },
}

pub struct Local<'a> {
    pub name: Name<'a>,
    pub role: Role,
    /// Its definition, or until then its first use.
    pub span: Span,
    /// The latest cast of a value; for a cast, the one before it.
    cast: Option<LocalId>,
}

/// What a use says that a local is.
#[derive(Clone, Copy)]
pub enum Expected {
    Type(TypeId),
    PointerIn(u32),
    Block,
}

#[derive(Default)]
pub struct Locals<'a> {
    all: Vec<Local<'a>>,
    /// By number, for the numbers that a compiler would give. The rest are in `ids`.
    numbered: Vec<Option<LocalId>>,
    ids: FxHashMap<Name<'a>, Option<LocalId>>,
    casts: FxHashMap<(LocalId, TypeId), LocalId>,
    early_uses: Vec<(LocalId, Expected, Span)>,
    /// The number of the next value or block that has no name.
    next_number: u32,
}

impl<'a> Index<LocalId> for Locals<'a> {
    type Output = Local<'a>;

    fn index(&self, id: LocalId) -> &Local<'a> {
        &self.all[id.index()]
    }
}

impl<'a> Locals<'a> {
    pub fn for_body(text: Span) -> Self {
        const SHORT_INSTRUCTION: usize = 24;
        Self { numbered: vec![None; text.range().len() / SHORT_INSTRUCTION], ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Local<'a>> {
        self.all.iter()
    }

    fn id(&mut self, name: &Name<'a>, span: Span) -> LocalId {
        let slot = match *name {
            Name::Number(number) if let Some(slot) = self.numbered.get_mut(number as usize) => slot,
            _ => self.ids.entry(name.clone()).or_default(),
        };
        *slot.get_or_insert_with(|| {
            self.all.push(Local { name: name.clone(), role: Role::Undefined, span, cast: None });
            LocalId(self.all.len() as u32 - 1)
        })
    }

    /// Numbers need not be consecutive, so an instruction can be deleted from a listing.
    pub fn define(&mut self, name: Option<&Name<'a>>, role: Role, span: Span) -> Result<LocalId> {
        let next = Name::Number(self.next_number);
        let name = name.unwrap_or(&next);
        if let Name::Number(number) = name {
            self.next_number = self.next_number.max(number.saturating_add(1));
        }
        let id = self.id(name, span);
        let local = &mut self.all[id.index()];
        if local.role != Role::Undefined {
            return Err(
                error(span, format!("`{}` is defined twice", name.local())).also(local.span, "first defined here")
            );
        }
        (local.role, local.span) = (role, span);
        Ok(id)
    }

    pub fn used(&mut self, name: &Name<'a>, expected: Expected, types: &Types, at: Span) -> Result<LocalId> {
        let id = self.id(name, at);
        match self[id].role {
            Role::Undefined => self.early_uses.push((id, expected, at)),
            _ => self.check(id, expected, types, at)?,
        }
        Ok(id)
    }

    fn check(&self, id: LocalId, expected: Expected, types: &Types, at: Span) -> Result<()> {
        let Local { name, role, span, .. } = &self[id];
        let found = match (*role, expected) {
            (Role::Block(_), Expected::Block) => return Ok(()),
            (Role::Value { ty, .. }, Expected::Type(wanted)) if ty == wanted => return Ok(()),
            (Role::Value { ty, .. }, Expected::PointerIn(wanted)) if matches!(*types.shape(ty), Shape::Pointer(_, space) if space == wanted) =>
            {
                return Ok(());
            }
            (Role::Value { ty, .. }, _) => format!("has type `{}`", types.spell(ty)),
            (Role::Block(_), _) => "is a block".into(),
            _ => return Err(error(at, format!("`{}` is not defined", name.local()))),
        };
        let wanted = match expected {
            Expected::Type(ty) => format!("`{}`", types.spell(ty)),
            Expected::PointerIn(space) => format!("a pointer in address space {space}"),
            Expected::Block => "a block".into(),
        };
        Err(error(at, format!("`{}` {found}, but is used as {wanted}", name.local())).also(*span, "defined here"))
    }

    /// Checks the uses that came before their definitions.
    pub fn finish(&mut self, types: &Types) -> Result<()> {
        let mut faults = Diagnostics::default();
        for (id, expected, at) in std::mem::take(&mut self.early_uses) {
            // An undefined name is reported at its first use only.
            if self[id].role != Role::Undefined || self[id].span == at {
                faults.keep(self.check(id, expected, types, at));
            }
        }
        (self.numbered, self.ids, self.casts) = Default::default();
        faults.finish()
    }

    pub fn type_of(&self, id: LocalId) -> Option<TypeId> {
        match self[id].role {
            Role::Value { ty, .. } | Role::Cast { ty, .. } => Some(ty),
            _ => None,
        }
    }

    pub fn cast(&mut self, of: LocalId, ty: TypeId) -> LocalId {
        if self.type_of(of) == Some(ty) {
            return of;
        }
        *self.casts.entry((of, ty)).or_insert_with(|| {
            let id = LocalId(self.all.len() as u32);
            let earlier = self.all[of.index()].cast.replace(id);
            self.all.push(Local {
                name: Name::Number(0),
                role: Role::Cast { of, ty },
                span: Span::default(),
                cast: earlier,
            });
            id
        })
    }

    /// The casts that a value really needs.
    pub fn casts_of(&self, id: LocalId) -> impl Iterator<Item = LocalId> {
        std::iter::successors(self[id].cast, |&cast| self[cast].cast)
            .filter(move |&cast| self.type_of(cast) != self.type_of(id))
    }
}
