//! Edits to the `!dx.*` records of a finished program.

use crate::diagnostic::Span;
use crate::dxil::records::{self, EntryTag, ResourceField};
use crate::dxil::{ResourceClass, ShaderFlags};
use crate::ir::{MetadataId, Program, TypeId};

/// Where an entry point's record has its signatures and its properties.
pub const ENTRY_SIGNATURES: usize = 2;
const ENTRY_PROPERTIES: usize = 4;

/// The record of each resource, in the order of a shader's resources.
pub fn resource_records(program: &Program) -> Vec<MetadataId> {
    let table = &program.metadata;
    let lists = table.list(records::RESOURCES).iter().take(1).flat_map(|&lists| table.operands(lists)).flatten();
    lists.flat_map(|&list| table.operands(list)).flatten().copied().collect()
}

/// The index of a field that the records of all classes have.
pub fn position(field: ResourceField) -> usize {
    records::resource_fields(ResourceClass::Srv).take_while(|&other| other != field).count()
}

/// Changes a node in place, and says whether it was different.
pub fn set_operand(program: &mut Program, node: MetadataId, index: usize, operand: Option<MetadataId>) -> bool {
    let slot = program.metadata.node_mut(node).and_then(|node| node.operands.get_mut(index));
    slot.is_some_and(|slot| std::mem::replace(slot, operand) != operand)
}

/// The value of `tag` in a list of tags and values.
pub fn tag_value(program: &Program, list: MetadataId, tag: u32) -> Option<u64> {
    let mut places = (0..program.metadata.operands(list).len()).step_by(2);
    program.metadata_unsigned(list, 1 + places.find(|&at| program.metadata_unsigned(list, at) == Some(tag.into()))?)
}

/// A list of tags and values like `list`, in which `tag` has `value` or is absent. It is `null` if it is empty.
pub fn with_tag(
    program: &mut Program,
    list: Option<MetadataId>,
    tag: u32,
    value: Option<MetadataId>,
) -> Option<MetadataId> {
    let key = Some(program.metadata_int(TypeId::I32, tag));
    let mut pairs = list.map_or(&[][..], |list| program.metadata.operands(list)).as_chunks::<2>().0.to_vec();
    // DXC writes the flags, which are tag 0, first.
    let at = pairs.iter().position(|pair| pair[0] == key).inspect(|&at| _ = pairs.remove(at));
    let at = at.unwrap_or(if tag == 0 { 0 } else { pairs.len() });
    pairs.splice(at..at, value.map(|value| [key, Some(value)]));
    let span = list.map_or(Span::default(), |list| program.metadata.span(list));
    (!pairs.is_empty()).then(|| program.metadata.tuple(pairs.into_flattened(), span))
}

/// They are in the first record of `!dx.entryPoints`. In a library that is no entry point's, and the
/// flags that an entry point has for itself stay with it.
pub fn set_flags(program: &mut Program, flags: ShaderFlags) {
    let Some((&first, others)) = program.metadata.list(records::ENTRY_POINTS).split_first() else { return };
    let properties = |record| program.metadata.operand(record, ENTRY_PROPERTIES);
    let own = |&record: &MetadataId| {
        properties(record).and_then(|it| tag_value(program, it, EntryTag::Flags as u32)).unwrap_or(0)
    };
    let (old, elsewhere) = (properties(first), others.iter().map(own).fold(0, |all, bits| all | bits) & !own(&first));
    let bits = flags.bits() & !elsewhere;
    if own(&first) != bits {
        let value = (bits != 0).then(|| program.metadata_int(TypeId::I64, bits.cast_signed()));
        let properties = with_tag(program, old, EntryTag::Flags as u32, value);
        set_operand(program, first, ENTRY_PROPERTIES, properties);
    }
}

/// Makes each record's symbol an `undef` of its own type, as DXC writes it outside libraries and
/// debug parts, and drops the globals that only a record named. Proton's translator crashes on those.
pub fn detach_symbols(program: &mut Program) -> bool {
    let (at, mut named) = (position(ResourceField::Symbol), vec![false; program.global_count()]);
    let mut changed = false;
    for record in resource_records(program) {
        let Some(symbol) = program.metadata.operand(record, at).and_then(|it| program.metadata.as_constant(it)) else {
            continue;
        };
        let base = std::iter::successors(Some(symbol), |&it| program.constants[it].def.parts().next()).last();
        base.and_then(|base| program.global_of(base)).inspect(|global| named[global.index()] = true);
        let undefined = program.undefined(program.constants[symbol].ty);
        let undefined = program.metadata.constant(undefined);
        changed |= set_operand(program, record, at, Some(undefined));
    }
    if changed {
        let used = program.used_globals();
        program.retain_globals(|id, global| !named[id.index()] || used[id.index()] || !global.is_variable());
    }
    changed
}
