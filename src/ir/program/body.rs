//! A function's code. Instructions and blocks keep their indices for good; one that is not listed is gone.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{AttributesId, BlockId, Bytes, ConstantId, InstructionId, MetadataId, TypeId};
use crate::diagnostic::Span;
use crate::ir::OperationOf;

/// An operation in a program. An `alloca` always has its count as an operand.
pub type Op = OperationOf<TypeId, ValueList, AttributesId>;

/// Only calls, phis and switches tend to have more operands than fit here without an allocation.
pub type ValueList = SmallVec<[ValueId; 3]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValueId {
    Constant(ConstantId),
    /// By its position.
    Parameter(u32),
    Result(InstructionId),
    Block(BlockId),
    /// The argument of a debug intrinsic. A local that is passed as metadata stands as itself.
    Metadata(MetadataId),
}

impl ValueId {
    pub fn constant(self) -> Option<ConstantId> {
        if let Self::Constant(id) = self { Some(id) } else { None }
    }

    pub fn instruction(self) -> Option<InstructionId> {
        if let Self::Result(id) = self { Some(id) } else { None }
    }

    pub fn block(self) -> Option<BlockId> {
        if let Self::Block(id) = self { Some(id) } else { None }
    }
}

impl From<ConstantId> for ValueId {
    fn from(id: ConstantId) -> Self {
        Self::Constant(id)
    }
}

impl From<InstructionId> for ValueId {
    fn from(id: InstructionId) -> Self {
        Self::Result(id)
    }
}

impl From<BlockId> for ValueId {
    fn from(id: BlockId) -> Self {
        Self::Block(id)
    }
}

/// `!kind !node` on an instruction or a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attached {
    pub kind: Bytes,
    pub node: MetadataId,
}

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    pub op: Op,
    /// The type of its result; `void` if it has none.
    pub ty: TypeId,
    /// Names need not be unique: the writers make them so.
    pub name: Option<Bytes>,
    /// Its `!dbg`.
    pub location: Option<MetadataId>,
    /// The others, in the order in which they are printed.
    pub attachments: Vec<Attached>,
    pub span: Span,
}

impl Instruction {
    pub fn new(op: Op, ty: TypeId, span: Span) -> Self {
        Self { op, ty, name: None, location: None, attachments: Vec::new(), span }
    }
}

#[derive(Clone, Debug, Default)]
pub struct BasicBlock {
    pub name: Option<Bytes>,
    pub instructions: Vec<InstructionId>,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// The type and the name of each.
    pub parameters: Vec<(TypeId, Option<Bytes>)>,
    /// The blocks that it has, the entry first.
    pub order: Vec<BlockId>,
    /// By index, with those that are gone.
    pub blocks: Vec<BasicBlock>,
    /// By index, with those that are gone.
    pub instructions: Vec<Instruction>,
}

impl Body {
    /// Adds a block at the end of the function.
    pub fn add_block(&mut self, name: Option<Bytes>) -> BlockId {
        let id = BlockId(self.blocks.len() as u32);
        self.blocks.push(BasicBlock { name, instructions: Vec::new() });
        self.order.push(id);
        id
    }

    /// Gives an instruction its index. It counts once a block lists it.
    pub fn add(&mut self, instruction: Instruction) -> InstructionId {
        self.instructions.push(instruction);
        InstructionId(self.instructions.len() as u32 - 1)
    }

    /// Adds an instruction at the end of a block.
    pub fn append(&mut self, block: BlockId, instruction: Instruction) -> InstructionId {
        let id = self.add(instruction);
        self[block].instructions.push(id);
        id
    }

    /// The instructions that it has, in order.
    pub fn ids(&self) -> impl Iterator<Item = InstructionId> {
        self.order.iter().flat_map(|&block| &self[block].instructions).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Instruction> {
        self.ids().map(|id| &self[id])
    }

    /// Lets `change` see each instruction that it has, in order.
    pub fn for_each_mut(&mut self, mut change: impl FnMut(&mut Instruction)) {
        for id in self.order.iter().flat_map(|block| &self.blocks[block.index()].instructions) {
            change(&mut self.instructions[id.index()]);
        }
    }

    /// Drops the instructions that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(InstructionId, &Instruction) -> bool) {
        for block in &self.order {
            self.blocks[block.index()].instructions.retain(|&id| keep(id, &self.instructions[id.index()]));
        }
    }

    pub fn name_of(&self, value: ValueId) -> Option<&Bytes> {
        match value {
            ValueId::Parameter(position) => self.parameters[position as usize].1.as_ref(),
            ValueId::Block(id) => self[id].name.as_ref(),
            ValueId::Result(id) => self[id].name.as_ref().filter(|_| self[id].ty != TypeId::VOID),
            ValueId::Constant(_) | ValueId::Metadata(_) => None,
        }
    }

    /// Its parameters, blocks and instructions that have names, in order.
    pub fn named_values(&self) -> impl Iterator<Item = (ValueId, &Bytes)> {
        let in_block = |&id: &BlockId| [id.into()].into_iter().chain(self[id].instructions.iter().map(|&id| id.into()));
        let values =
            (0..self.parameters.len() as u32).map(ValueId::Parameter).chain(self.order.iter().flat_map(in_block));
        values.filter_map(|value| Some((value, self.name_of(value)?)))
    }

    /// A name of its own for each value that has the name of an earlier one.
    pub fn names_for_duplicates(&self) -> FxHashMap<ValueId, Bytes> {
        let (mut taken, mut suffixes) = (FxHashSet::default(), 1..);
        let duplicates: Vec<_> = self.named_values().filter(|&(_, name)| !taken.insert(name)).collect();
        let mut fresh = |name: &[u8]| {
            let mut candidates =
                suffixes.by_ref().map(|suffix| Bytes::from([name, format!(".{suffix}").as_bytes()].concat()));
            candidates.find(|candidate| !taken.contains(candidate)).expect("few names are taken")
        };
        duplicates.into_iter().map(|(value, name)| (value, fresh(name))).collect()
    }

    /// The targets of a block's terminator, with repeats.
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> {
        let last = self[block].instructions.last().map(|&id| &self[id].op).filter(|op| op.opcode.is_terminator());
        last.into_iter().flat_map(|op| &op.operands).filter_map(|operand| operand.block())
    }

    /// By a block's index, the block of each branch to it, in order.
    pub fn predecessors(&self) -> Vec<Vec<BlockId>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for &from in &self.order {
            self.successors(from).for_each(|to| predecessors[to.index()].push(from));
        }
        predecessors
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for Body {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Body {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    )*};
}

index_by!(InstructionId => instructions: Instruction, BlockId => blocks: BasicBlock);
