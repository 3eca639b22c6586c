//! A whole module in memory.
//!
//! Types, constants and attribute lists are interned, so equal ones have equal indices. Nothing is
//! ever taken out of a table: the writers leave out what the globals and the named metadata do not
//! reach. To edit a body while adding to the tables, take it out with [`Program::edit_body`].

mod arena;
mod attributes;
mod body;
mod constants;
mod globals;
mod import;
mod metadata;
mod types;
mod typing;
mod view;

use std::cell::RefCell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::arena::{AttributesId, BlockId, ConstantId, GlobalId, InstructionId, MetadataId, TypeId};
pub use self::attributes::{AttributeDef, AttributeList, AttributeTable, Keyword};
pub use self::body::{Attached, BasicBlock, Body, Instruction, Op, ValueId, ValueList};
pub use self::constants::{Constant, ConstantDef, ConstantTable};
pub use self::globals::*;
pub use self::import::Importer;
pub use self::metadata::{MetadataDef, MetadataNode, MetadataTable, NamedMetadata};
pub use self::types::{TypeDef, Types};
use crate::diagnostic::Span;
use crate::diagnostic::limits::Budget;

/// A name or a string. LLVM's need not be UTF-8.
pub type Bytes = Rc<[u8]>;

#[derive(Clone)]
pub struct Program {
    pub triple: Option<(String, Span)>,
    pub data_layout: Option<(String, Span)>,
    /// Whether every pointer is `ptr`, as from LLVM 15 on. Otherwise none is.
    pub opaque_pointers: bool,
    pub types: Types,
    pub constants: ConstantTable,
    pub attributes: AttributeTable,
    pub metadata: MetadataTable,
    /// The size of the text that it was read from, or of as much text as its bitcode could stand for.
    pub input_bytes: usize,
    /// The globals that it has. Variables, aliases and functions are each written in this order.
    pub order: Vec<GlobalId>,
    /// By index, with those that are gone.
    globals: Vec<Global>,
    by_name: FxHashMap<Bytes, GlobalId>,
    layouts: RefCell<FxHashMap<TypeId, view::Placed>>,
    /// For reading its metadata as trees.
    budget: Budget,
}

impl Index<GlobalId> for Program {
    type Output = Global;

    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }
}

impl IndexMut<GlobalId> for Program {
    fn index_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id.index()]
    }
}

impl Program {
    /// An empty program, for what is read from `input_bytes` of text.
    pub fn new(opaque_pointers: bool, input_bytes: usize) -> Self {
        Self {
            triple: None,
            data_layout: None,
            opaque_pointers,
            input_bytes,
            types: Types::default(),
            constants: ConstantTable::default(),
            attributes: AttributeTable::default(),
            metadata: MetadataTable::default(),
            order: Vec::new(),
            globals: Vec::new(),
            by_name: FxHashMap::default(),
            layouts: RefCell::default(),
            budget: Budget::for_metadata(input_bytes),
        }
    }

    /// How many indices its globals have taken.
    pub fn global_count(&self) -> usize {
        self.globals.len()
    }

    /// Adds a global at the end. If its name is taken, it gets a number after it.
    pub fn add_global(&mut self, mut global: Global) -> GlobalId {
        let (id, name) = (GlobalId(self.globals.len() as u32), global.name.take());
        self.globals.push(global);
        self.order.push(id);
        self.rename(id, name);
        id
    }

    /// The way to change a global's name. If the name is taken, it gets a number after it.
    pub fn rename(&mut self, id: GlobalId, name: Option<Bytes>) {
        self.globals[id.index()].name.take().map(|old| self.by_name.remove(&old));
        let Some(mut name) = name else { return };
        while self.by_name.contains_key(&name) {
            name = [&*name, format!(".{}", id.0).as_bytes()].concat().into();
        }
        self.by_name.insert(name.clone(), id);
        self[id].name = Some(name);
    }

    pub fn find_global(&self, name: impl AsRef<[u8]>) -> Option<GlobalId> {
        self.by_name.get(name.as_ref()).copied()
    }

    /// The function of this name, which is declared if there is none.
    pub fn declare(&mut self, name: &str, ty: TypeId, keywords: &[Keyword]) -> GlobalId {
        self.find_global(name).unwrap_or_else(|| {
            let attributes = self.attributes.add(AttributeList::of_function(keywords));
            let def = GlobalDef::Function(Function { attributes, ..Function::default() });
            self.add_global(Global::new(Some(name.as_bytes().into()), ty, def, Span::default()))
        })
    }

    /// Drops the globals that `keep` refuses. No code may use them; metadata that does gets `null`.
    pub fn retain_globals(&mut self, mut keep: impl FnMut(GlobalId, &Global) -> bool) {
        let gone: Vec<_> = self.order.extract_if(.., |id| !keep(*id, &self.globals[id.index()])).collect();
        if gone.is_empty() {
            return;
        }
        let mut is_gone = vec![false; self.globals.len()];
        for id in gone {
            is_gone[id.index()] = true;
            self[id].name.clone().map(|name| self.by_name.remove(&name));
        }
        let names_one = self.constants_naming(|global| is_gone[global.index()]);
        self.map_metadata_constants(|_, constant| Some(constant).filter(|it| !names_one[it.index()]));
    }

    /// By a global's index, whether code or another global uses it. Metadata does not count.
    pub fn used_globals(&self) -> Vec<bool> {
        let (mut constants, mut globals) = (vec![false; self.constants.count()], vec![false; self.globals.len()]);
        let in_code = self.bodies().flat_map(|(_, body)| body.iter()).flat_map(|instruction| &instruction.op.operands);
        let values = self.globals().filter_map(|(_, global)| global.value());
        in_code.filter_map(|operand| operand.constant()).chain(values).for_each(|id| constants[id.index()] = true);
        for id in (0..constants.len() as u32).rev().map(ConstantId) {
            if constants[id.index()] {
                self.constants[id].def.parts().for_each(|part| constants[part.index()] = true);
                self.global_of(id).inspect(|global| globals[global.index()] = true);
            }
        }
        globals
    }

    /// A copy in which every function is a declaration.
    pub fn without_code(&mut self) -> Self {
        let take = |global: &mut Global| global.function_mut().and_then(|function| function.body.take());
        let bodies: Vec<_> = self.globals.iter_mut().map(take).collect();
        let mut copy = self.clone();
        for ((own, copied), body) in self.globals.iter_mut().zip(&mut copy.globals).zip(bodies) {
            if let Some(function) = own.function_mut() {
                (function.body, copied.linkage, copied.comdat) = (body, Linkage::External, None);
            }
        }
        copy
    }

    /// The globals that it has, in order.
    pub fn globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> + Clone {
        self.order.iter().map(|&id| (id, &self[id]))
    }

    /// The functions that have bodies, in order.
    pub fn bodies(&self) -> impl Iterator<Item = (GlobalId, &Body)> {
        self.globals().filter_map(|(id, global)| Some((id, global.body()?)))
    }

    /// Runs `edit` on a function's body, if it has one. Meanwhile the function has an empty body.
    pub fn edit_body<T>(&mut self, id: GlobalId, edit: impl FnOnce(&mut Self, &mut Body) -> T) -> Option<T> {
        let mut body = std::mem::take(self[id].function_mut()?.body.as_mut()?);
        let result = edit(self, &mut body);
        self[id].function_mut()?.body = Some(body);
        Some(result)
    }

    /// Runs `edit` on each body, up to the first failure.
    pub fn try_edit_bodies<E>(
        &mut self,
        mut edit: impl FnMut(&mut Self, GlobalId, &mut Body) -> Result<(), E>,
    ) -> Result<(), E> {
        let ids = self.order.clone();
        let edit_one = |id| self.edit_body(id, |program, body| edit(program, id, body)).unwrap_or(Ok(()));
        ids.into_iter().try_for_each(edit_one)
    }

    pub fn edit_bodies(&mut self, mut edit: impl FnMut(&mut Self, GlobalId, &mut Body)) {
        for id in self.order.clone() {
            self.edit_body(id, |program, body| edit(program, id, body));
        }
    }

    /// The function that `op` calls.
    pub fn callee(&self, op: &Op) -> Option<GlobalId> {
        self.global_of(*op.operands.first().filter(|_| op.opcode == super::Opcode::Call)?)
    }

    /// The type of a pointer to `pointee`, as this program's pointers are.
    pub fn pointer_to(&self, pointee: TypeId, space: u32) -> TypeDef {
        TypeDef::Pointer((!self.opaque_pointers).then_some(pointee), space)
    }

    pub fn type_of(&self, body: &Body, value: ValueId) -> TypeId {
        match value {
            ValueId::Constant(id) => self.constants[id].ty,
            ValueId::Parameter(position) => body.parameters[position as usize].0,
            ValueId::Result(id) => body[id].ty,
            ValueId::Block(_) => TypeId::LABEL,
            ValueId::Metadata(_) => TypeId::METADATA,
        }
    }
}
