//! Respells metadata that LLVM 3.7 would read otherwise, or not at all.

use crate::diagnostic::{Result, Span};
use crate::ir::{Definitions, MetadataKind, Tuple};
use crate::text::{Edits, Module};

/// The last way of merging a module flag that LLVM 3.7 has.
const APPEND_UNIQUE: u64 = 6;
/// What stands in for the later ones: a difference is only warned of.
const WARNING: u64 = 2;

pub fn module_flags(module: &Module, edits: &mut Edits) -> Result<()> {
    let mut newer: Vec<Span> = Vec::new();
    for flag in module.named_metadata("llvm.module.flags")?.iter().flat_map(|list| list.iter()) {
        let flag = module.tuple(flag, "a module flag")?;
        let behaviour = flag.first().and_then(|first| first.operand());
        newer.extend(behaviour.filter(|it| it.unsigned() > Some(APPEND_UNIQUE)).map(|it| it.span));
    }
    newer.sort_unstable();
    newer.dedup();
    newer.into_iter().for_each(|span| edits.replace(span, WARNING.to_string()));
    Ok(())
}

/// The node of each loop, once, if any loop has a hint about unrolling. One that names itself is
/// marked `distinct`, as LLVM takes it to be.
pub fn loops<'a>(module: &Module<'a>, edits: &mut Edits) -> Result<Vec<Tuple<'a>>> {
    if !module.nodes_mention("llvm.loop.unroll.") {
        return Ok(Vec::new());
    }
    let numbered = |kind| if let MetadataKind::Reference(id) = kind { Some(id) } else { None };
    let mut attached: Vec<_> = module.attachments("llvm.loop")?.into_iter().map(|it| it.1.node).collect();
    attached.sort_by_key(|node| numbered(node.kind.clone()));
    attached.dedup_by_key(|node| numbered(node.kind.clone()).ok_or(node.span));
    let mut loops = Vec::new();
    for reference in attached {
        let (node, id) = (module.tuple(&reference, "a loop")?, numbered(reference.kind));
        if !node.distinct && id.is_some() && node.first().is_some_and(|first| numbered(first.kind.clone()) == id) {
            edits.insert(node.span.start(), "distinct ".into());
        }
        loops.push(node);
    }
    Ok(loops)
}
