//! Attributes, as LLVM 3.7 has them.

use crate::ir::{AttributeDef, AttributeList, AttributesId, Keyword, Program};

/// The only strings that the validator accepts.
const DXIL_STRINGS: [&[u8]; 2] = [b"fp32-denorm-mode", b"waveops-include-helper-lanes"];

/// DXC's own programs keep all their strings.
pub fn downgrade(program: &mut Program, keeps_strings: bool) {
    let set = |old: &Vec<AttributeDef>| old.iter().flat_map(|it| attribute(it, keeps_strings)).collect();
    let lists = program
        .attributes
        .iter()
        .map(|old| AttributeList { function: set(&old.function), values: old.values.iter().map(set).collect() });
    let new: Vec<AttributesId> = Vec::from_iter(lists).into_iter().map(|list| program.attributes.add(list)).collect();
    if new.iter().enumerate().all(|(old, new)| new.index() == old) {
        return;
    }
    for id in program.order.clone() {
        let Some(function) = program[id].function_mut() else { continue };
        function.attributes = new[function.attributes.index()];
        if let Some(body) = &mut function.body {
            body.for_each_mut(|instruction| instruction.op.attributes = new[instruction.op.attributes.index()]);
        }
    }
}

fn attribute(old: &AttributeDef, keeps_strings: bool) -> Vec<AttributeDef> {
    match old {
        &AttributeDef::Typed(keyword, _) => vec![AttributeDef::Plain(keyword)],
        AttributeDef::Later(keyword, argument) => match (&**keyword, &**argument) {
            (b"memory", effects) => {
                memory_keywords(&String::from_utf8_lossy(effects)).map(AttributeDef::Plain).collect()
            }
            (b"captures", b"none") => vec![AttributeDef::Plain(Keyword::NoCapture)],
            _ => Vec::new(),
        },
        AttributeDef::String(key, _) if !keeps_strings && !DXIL_STRINGS.contains(&&**key) => Vec::new(),
        _ => vec![old.clone()],
    }
}

/// What 3.7 can say of `memory(read, argmem: write)` and the like.
fn memory_keywords(effects: &str) -> impl Iterator<Item = Keyword> + use<> {
    let effects = effects.split(',').map(|effect| effect.split_once(':').unwrap_or(("", effect)));
    let touched: Vec<_> =
        effects.map(|(place, access)| (place.trim(), access.trim())).filter(|effect| effect.1 != "none").collect();
    let keywords = [
        (touched.is_empty(), Keyword::ReadNone),
        (!touched.is_empty() && touched.iter().all(|effect| effect.1 == "read"), Keyword::ReadOnly),
        (!touched.is_empty() && touched.iter().all(|effect| effect.0 == "argmem"), Keyword::ArgMemOnly),
    ];
    keywords.into_iter().filter_map(|(holds, keyword)| holds.then_some(keyword))
}
