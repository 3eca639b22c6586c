//! The variables that the records in `!dx.resources` name.

use crate::dxil::records::ResourceField;
use crate::ir::{GlobalId, Program, TypeDef, TypeId};
use crate::passes::records;

/// The variable of each, in the order of a shader's resources.
pub fn symbols(program: &Program) -> Vec<Option<GlobalId>> {
    let (metadata, position) = (&program.metadata, records::position(ResourceField::Symbol));
    let symbol = |record| program.global_of(metadata.as_constant(metadata.operand(record, position)?)?);
    records::resource_records(program).into_iter().map(symbol).collect()
}

/// Takes clang's padding and layout types out of their types, since DXIL has no target types.
pub fn drop_target_types(program: &mut Program) {
    let symbols: Vec<_> = symbols(program).into_iter().flatten().collect();
    let mut is_used = vec![false; program.types.count()];
    symbols.iter().for_each(|&symbol| is_used[program[symbol].ty.index()] = true);
    for ty in (0..program.types.count() as u32).rev().map(TypeId) {
        if is_used[ty.index()] {
            program.types[ty].parts().for_each(|part| is_used[part.index()] = true);
        }
    }
    let mut plain: Vec<TypeId> = Vec::with_capacity(is_used.len());
    for (ty, is_used) in (0..).map(TypeId).zip(is_used) {
        plain.push(match program.types[ty] {
            _ if !is_used => ty,
            TypeDef::Target { ref types, .. } if let Some(contents) = types.first() => plain[contents.index()],
            TypeDef::Target { ref numbers, .. } => {
                program.types.add(TypeDef::Array(numbers.first().copied().unwrap_or(0).into(), TypeId::I8))
            }
            ref def => program.types.add(def.map(|part| plain[part.index()])),
        });
    }
    for symbol in symbols {
        let ty = program[symbol].ty;
        program[symbol].ty = plain.get(ty.index()).copied().unwrap_or(ty);
    }
}
