//! From text to a [`Program`]: every name becomes an index.
//!
//! What a program cannot hold is refused, with two exceptions that do not bear on what a shader
//! does: convergence tokens, and the debug info of LLVMs later than 3.7.

mod attributes;
mod body;
mod constants;
mod globals;
mod locals;
mod metadata;
mod repeats;
mod types;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::repeats::Repeats;
use super::{GlobalKind, Module};
use crate::diagnostic::{Diagnostics, Result};
use crate::dxil::DXIL_TRIPLE;
use crate::ir::{AttributeList, AttributesId, Definitions, GlobalId, MetadataId, Name, NamedTypeMemo, Program, TypeId};

struct Resolver<'m, 'a> {
    module: &'m Module<'a>,
    program: Program,
    /// Whether its debug info is in LLVM 3.7's form.
    keeps_debug_info: bool,
    named_types: Rc<NamedTypeMemo<'a, TypeId>>,
    /// The intrinsics that are called without a declaration.
    undeclared: FxHashMap<(Name<'a>, TypeId), GlobalId>,
    /// The lists of calls, by the text of their function attributes and by the attributes of their values.
    call_attributes: FxHashMap<(&'a str, AttributeList), AttributesId>,
    /// By a node's number in the text; `None` if it is left out.
    nodes: FxHashMap<u32, Option<MetadataId>>,
    /// Nodes whose operands are yet to be read. Chains can be too long to recurse through.
    unfinished: Vec<(MetadataId, crate::ir::Metadata<'a>)>,
    repeats: Repeats,
}

/// The program is not verified, but each instruction fits the types that are written on it. Globals
/// keep their indices.
pub fn resolve(module: &Module) -> Result<Program> {
    let is_dxil = module.triple().is_some_and(|triple| triple.0 == DXIL_TRIPLE);
    let opaque_pointers = module.has_opaque_pointers() || !is_dxil && !module.has_typed_pointers();
    let mut program = Program::new(opaque_pointers, module.code().len());
    (program.triple, program.data_layout) = (module.triple(), module.data_layout_text());
    let mut resolver = Resolver {
        module,
        keeps_debug_info: is_dxil && !opaque_pointers,
        program,
        named_types: Rc::default(),
        undeclared: FxHashMap::default(),
        call_attributes: FxHashMap::default(),
        nodes: FxHashMap::default(),
        unfinished: Vec::new(),
        repeats: Repeats::default(),
    };
    let mut faults = Diagnostics::default();
    for (id, item) in resolver.declare_globals()? {
        faults.keep(resolver.define_global(id, &item));
    }
    faults.keep(resolver.named_metadata());
    faults.finish()?;
    let left_out = module.globals(GlobalKind::Declaration).filter(|&id| resolver.leaves_out(&module.global(id).name));
    let left_out: Vec<_> = left_out.collect();
    resolver.program.retain_globals(|id, _| left_out.binary_search(&id).is_err());
    // Bitcode gives every global an address, and the writer lists its type: text must come to the same bytes.
    resolver.program.order.clone().into_iter().for_each(|id| _ = resolver.program.address_of(id));
    Ok(resolver.program)
}

impl Resolver<'_, '_> {
    fn leaves_out(&self, function: &Name) -> bool {
        let name = function.bytes();
        name.starts_with(b"llvm.experimental.convergence.") || !self.keeps_debug_info && name.starts_with(b"llvm.dbg.")
    }
}

/// A program has no name where text has a number.
fn name_bytes(name: &Name) -> Option<crate::ir::Bytes> {
    Some(name.bytes()).filter(|bytes| !bytes.is_empty()).map(Into::into)
}
