//! Which types and nodes a listing has, and in what order. LLVM derives both from where they are used.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::ir::{
    AttributeDef, ConstantDef, ConstantId, GlobalDef, MetadataDef, MetadataId, MetadataNode, Name, Program, TypeDef,
    TypeId, Types, ValueId,
};

const NONE: u32 = u32::MAX;

pub struct ListingOrder {
    /// The structs that have a definition.
    pub structs: Vec<TypeId>,
    pub nodes: Vec<MetadataId>,
    /// By a node's index. Equal nodes have one number.
    node_numbers: Vec<u32>,
    /// By a global's index, for those without a name.
    pub global_numbers: Vec<u32>,
}

impl ListingOrder {
    pub fn new(program: &Program) -> Self {
        let (nodes, node_numbers) = number_nodes(program);
        let mut global_numbers = vec![NONE; program.global_count()];
        (0..)
            .zip(in_text_order(program).filter(|&id| program[id].name.is_none()))
            .for_each(|(number, id)| global_numbers[id.index()] = number);
        Self { structs: TypeSearch::run(program), nodes, node_numbers, global_numbers }
    }

    pub fn node_number(&self, id: MetadataId) -> u32 {
        self.node_numbers[id.index()]
    }

    pub fn renumbered_types<'p>(&self, types: &'p Types) -> Cow<'p, Types> {
        let is_numbered = |id: &TypeId| matches!(types[*id].name(), Some(Name::Number(_)));
        let mut numbers: FxHashMap<_, _> = self.structs.iter().copied().filter(is_numbered).zip(0..).collect();
        if numbers.is_empty() {
            return Cow::Borrowed(types);
        }
        let mut renumbered = Types::default();
        for id in (0..types.count() as u32).map(TypeId) {
            let mut def = types[id].clone();
            if let TypeDef::Struct { name: Some(name), .. } | TypeDef::Opaque(name) = &mut def
                && (is_numbered(&id) || types.named(name) != Some(id))
            {
                let unused = numbers.len() as u32;
                *name = Name::Number(*numbers.entry(id).or_insert(unused));
            }
            renumbered.add(def);
        }
        Cow::Owned(renumbered)
    }
}

fn in_text_order(program: &Program) -> impl Iterator<Item = crate::ir::GlobalId> {
    let mut ids = program.order.clone();
    ids.sort_by_key(|&id| match program[id].def {
        GlobalDef::Variable { .. } => 0,
        GlobalDef::Alias(_) => 1,
        GlobalDef::Function(_) => 2,
    });
    ids.into_iter()
}

/// The nodes in printed order, and the number of each by its index.
fn number_nodes(program: &Program) -> (Vec<MetadataId>, Vec<u32>) {
    let (table, twins) = (&program.metadata, first_twins(program));
    let (mut nodes, mut numbers, mut pending) = (Vec::new(), vec![NONE; table.count()], Vec::new());
    program.for_each_metadata_root(|root| {
        pending.push(root);
        while let Some(id) = pending.pop().map(|id| twins[id.index()]) {
            if let Some(node) = table.node(id).filter(|_| numbers[id.index()] == NONE) {
                numbers[id.index()] = nodes.len() as u32;
                nodes.push(id);
                pending.extend(node.operands.iter().rev().flatten());
            }
        }
    });
    (nodes, twins.iter().map(|twin| numbers[twin.index()]).collect())
}

/// For each node, the first that is equal to it. LLVM makes one of those as it reads them.
fn first_twins(program: &Program) -> Vec<MetadataId> {
    let table = &program.metadata;
    let mut twins: Vec<_> = (0..table.count() as u32).map(MetadataId).collect();
    let mut known = FxHashMap::<MetadataNode, MetadataId>::default();
    for id in table.post_order(twins.clone()) {
        if let Some(node) = table.node(id).filter(|_| !table.is_distinct(id)) {
            let operands = node.operands.iter().map(|operand| operand.map(|id| twins[id.index()])).collect();
            let node = MetadataNode { operands, numbers: node.numbers.clone(), ..*node };
            twins[id.index()] = *known.entry(node).or_insert(id);
        }
    }
    twins
}

struct TypeSearch<'p> {
    program: &'p Program,
    structs: Vec<TypeId>,
    seen_types: Vec<bool>,
    seen_constants: Vec<bool>,
    seen_nodes: Vec<bool>,
}

impl<'p> TypeSearch<'p> {
    fn run(program: &'p Program) -> Vec<TypeId> {
        let [seen_types, seen_constants, seen_nodes] =
            [program.types.count(), program.constants.count(), program.metadata.count()]
                .map(|count| vec![false; count]);
        let mut search = Self { program, structs: Vec::new(), seen_types, seen_constants, seen_nodes };
        for global in in_text_order(program).map(|id| &program[id]) {
            search.ty(global.ty);
            global.value().inspect(|&value| search.constant(value));
            for instruction in global.body().into_iter().flat_map(|body| body.iter()) {
                search.ty(instruction.ty);
                for operand in &instruction.op.operands {
                    match *operand {
                        ValueId::Constant(id) => search.constant(id),
                        ValueId::Metadata(id) => search.metadata(id),
                        _ => {}
                    }
                }
                instruction.attachments.iter().for_each(|attached| search.metadata(attached.node));
            }
        }
        program.metadata.named.iter().flat_map(|list| &list.nodes).for_each(|&node| search.metadata(node));
        search.what_llvm_3_7_overlooks();
        search.structs
    }

    fn what_llvm_3_7_overlooks(&mut self) {
        let program = self.program;
        program.for_each_metadata_root(|root| self.metadata(root));
        if !program.opaque_pointers {
            return;
        }
        program.bodies().flat_map(|(_, body)| body.iter()).for_each(|instruction| self.ty(instruction.op.ty));
        for attribute in program.attributes.iter().flat_map(|list| list.values.iter().flatten()) {
            if let AttributeDef::Typed(_, ty) = *attribute {
                self.ty(ty);
            }
        }
    }

    #[inline]
    fn ty(&mut self, id: TypeId) {
        if std::mem::replace(&mut self.seen_types[id.index()], true) {
            return;
        }
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            let def = &self.program.types[id];
            self.structs.extend(def.name().map(|_| id));
            pending
                .extend(def.parts().rev().filter(|part| !std::mem::replace(&mut self.seen_types[part.index()], true)));
        }
    }

    fn constant(&mut self, id: ConstantId) {
        let constant = &self.program.constants[id];
        if std::mem::replace(&mut self.seen_constants[id.index()], true)
            || matches!(constant.def, ConstantDef::Global(_))
        {
            return;
        }
        self.ty(constant.ty);
        if let (ConstantDef::Expression(op), true) = (&constant.def, self.program.opaque_pointers) {
            self.ty(op.ty);
        }
        constant.def.parts().for_each(|part| self.constant(part));
    }

    fn metadata(&mut self, root: MetadataId) {
        if self.seen_nodes[root.index()] {
            return;
        }
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            match &self.program.metadata[id] {
                _ if std::mem::replace(&mut self.seen_nodes[id.index()], true) => {}
                MetadataDef::Node(node) => pending.extend(node.operands.iter().rev().flatten()),
                &MetadataDef::Constant(constant) => self.constant(constant),
                MetadataDef::String(_) => {}
            }
        }
    }
}
