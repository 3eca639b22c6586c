//! Respells metadata that LLVM 3.7 would read otherwise, or not at all.

use crate::diagnostic::{Result, Span, limits};
use crate::ir::{Definitions, Metadata, MetadataKind, Tuple};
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

/// The node with the hints of each loop, if any loop has one about unrolling.
///
/// A node that names itself is marked `distinct`, as LLVM takes it to be. One that only wraps another such
/// node gets the hints of that.
pub fn loops<'a>(module: &Module<'a>, edits: &mut Edits) -> Result<Vec<Tuple<'a>>> {
    if !module.nodes_mention("llvm.loop.unroll.") {
        return Ok(Vec::new());
    }
    let mut attached: Vec<_> = module.attachments("llvm.loop")?.into_iter().map(|it| it.1.node).collect();
    attached.sort_by_key(number);
    attached.dedup_by_key(|node| number(node).ok_or(node.span));
    let mut loops = Vec::new();
    for reference in &attached {
        let Some(outer) = loop_node(module, reference) else { continue };
        if !outer.distinct {
            edits.insert(outer.span.start(), "distinct ".into());
        }
        let wrapped = |node: &Tuple<'a>| if let [_, only] = &**node { loop_node(module, only) } else { None };
        let inner = std::iter::successors(wrapped(&outer), wrapped).take(limits::NESTING).last();
        if let Some(inner) = &inner {
            edits.replace(hints_of(&outer), module.code()[hints_of(inner).range()].into());
        }
        loops.push(inner.unwrap_or(outer));
    }
    Ok(loops)
}

fn number(reference: &Metadata) -> Option<u32> {
    if let MetadataKind::Reference(id) = reference.kind { Some(id) } else { None }
}

/// The node that `reference` names, if its first operand is itself.
fn loop_node<'a>(module: &Module<'a>, reference: &Metadata<'a>) -> Option<Tuple<'a>> {
    let id = number(reference)?;
    module.tuple(reference, "a loop").ok().filter(|node| node.first().and_then(number) == Some(id))
}

/// The text that follows the first operand of a loop's node.
fn hints_of(node: &Tuple) -> Span {
    Span::new(node[0].span.end(), node[node.len() - 1].span.end())
}
