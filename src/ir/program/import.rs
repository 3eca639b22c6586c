//! Copies metadata from one program into another, with the types and constants that it holds.

use rustc_hash::FxHashMap;

use super::{ConstantDef, ConstantId, MetadataDef, MetadataId, Program, TypeId};
use crate::diagnostic::Span;

pub struct Importer<'p> {
    from: &'p Program,
    /// The place that the copies are given.
    at: Span,
    constants: Vec<ConstantId>,
}

impl<'p> Importer<'p> {
    /// Globals are not copied, so an address becomes `undef`.
    pub fn new(from: &'p Program, into: &mut Program, at: Span) -> Self {
        let (mut types, mut constants) = (Vec::<TypeId>::new(), Vec::<ConstantId>::new());
        for id in (0..from.types.count() as u32).map(TypeId) {
            types.push(into.types.add(from.types[id].map(|part| types[part.index()])));
        }
        for constant in (0..from.constants.count() as u32).map(|id| &from.constants[ConstantId(id)]) {
            let def = match constant.def.map(|part| constants[part.index()]) {
                ConstantDef::Global(_) | ConstantDef::Expression(_) => ConstantDef::Undefined,
                def => def,
            };
            constants.push(into.constant(types[constant.ty.index()], def));
        }
        Self { from, at, constants }
    }

    /// Copies each of `roots`, and all that they reach.
    pub fn metadata(&self, roots: &[MetadataId], into: &mut Program) -> Vec<MetadataId> {
        let order = self.from.metadata.post_order(roots.into());
        let mut copy = |id: MetadataId| match &self.from.metadata[id] {
            MetadataDef::Constant(constant) => into.metadata.constant(self.constants[constant.index()]),
            def => into.metadata.add(def.clone(), self.at),
        };
        let copies: FxHashMap<_, _> = order.into_iter().map(|id| (id, copy(id))).collect();
        for &copy in copies.values() {
            let operands = into.metadata.node_mut(copy).into_iter().flat_map(|node| &mut node.operands).flatten();
            operands.for_each(|operand| *operand = copies[operand]);
        }
        roots.iter().map(|root| copies[root]).collect()
    }
}
