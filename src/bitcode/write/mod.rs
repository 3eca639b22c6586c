//! Assembles a module: checks its types and values, and writes it in LLVM 3.7's records.

mod attributes;
mod body;
mod constants;
mod control_flow;
mod globals;
mod instructions;
mod locals;
mod metadata;
mod operators;
mod types;

use self::attributes::Attributes;
use self::constants::Constants;
use self::globals::{GlobalRecords, Item};
use self::metadata::MetadataTable;
use super::codes::{self, block, module as code};
use super::stream::{Encoding, Writer};
use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::dxil::DXIL_TRIPLE;
use crate::ir::{DataLayout, Definitions};
use crate::text::{GlobalKind, Module, Variable};

/// The tables that all of a module shares.
struct Tables<'m, 'a> {
    constants: Constants<'m, 'a>,
    attributes: Attributes<'a>,
    metadata: MetadataTable<'a>,
}

/// The module's bitcode, without debug info and without the variables that `is_left_out` accepts.
pub fn write(module: &Module, is_left_out: &dyn Fn(&Variable) -> bool) -> Result<Vec<u8>> {
    let (globals, constants) = globals::declare(module, is_left_out)?;
    let mut tables = Tables { constants, attributes: Attributes::default(), metadata: MetadataTable::default() };
    tables.attributes.keeps_strings = module.triple().is_some_and(|(triple, _)| triple == DXIL_TRIPLE);
    let (mut records, mut bodies, mut faults) = (GlobalRecords::default(), Vec::new(), Diagnostics::default());
    for global in &globals {
        faults.keep(records.add(global, &mut tables.constants, &mut tables.attributes));
    }
    faults.keep(tables.metadata.add_lists(&mut tables.constants));
    for global in globals.iter().filter(|global| module.global(global.id).kind == GlobalKind::Definition) {
        if let Item::Function(header) = &global.item {
            bodies.extend(faults.keep(instructions::lower(global, header, &mut tables)));
        }
    }
    faults.finish()?;

    let Tables { constants, attributes, metadata } = tables;
    let mut writer = Writer::new(super::MAGIC);
    writer.block(block::MODULE, |writer| {
        writer.record(code::VERSION, &[code::RELATIVE_IDS]);
        writer.define_abbreviations(abbreviations(constants.types.len()));
        attributes.write(writer);
        constants.types.write(writer);
        writer.text_record(code::TRIPLE, &[], DXIL_TRIPLE.as_bytes());
        writer.text_record(code::DATA_LAYOUT, &[], data_layout(module).as_bytes());
        records.write(writer);
        constants.write(writer);
        let node_numbers = metadata.write(writer);
        globals::write_names(module, &globals, writer);
        bodies.iter().for_each(|body| body.write(writer, constants.count(), &node_numbers));
    });
    Ok(writer.finish())
}

/// The module's own, less the rules that 3.7 cannot read.
fn data_layout(module: &Module) -> String {
    let text = module.data_layout_text().map_or(DataLayout::DXIL.into(), |layout| layout.0);
    text.split('-')
        .filter(|rule| *rule != "ve" && !rule.starts_with(['A', 'F', 'G', 'P']))
        .collect::<Vec<_>>()
        .join("-")
}

fn abbreviations(type_count: usize) -> [(u32, Vec<Vec<Encoding>>); 5] {
    use Encoding::{Array, Char6, Fixed, Variable};
    use codes::{constant, instruction, metadata, symbol, ty};
    let (type_id, value) = (Fixed(type_count.max(1).ilog2() + 1), Variable(6));
    let of = |code: u32, operands: &[Encoding]| [&[Encoding::Literal(code.into())], operands].concat();
    let text = |code, before: &[Encoding]| {
        [Char6, Fixed(8)].map(|character| of(code, &[before, &[Array, character]].concat()))
    };
    let types = [
        of(ty::POINTER, &[type_id, Variable(3)]),
        of(ty::FUNCTION, &[Fixed(1), Array, type_id]),
        of(ty::NAMED_STRUCT, &[Fixed(1), Array, type_id]),
    ];
    let constants = vec![
        of(constant::SET_TYPE, &[type_id]),
        of(constant::INTEGER, &[Variable(8)]),
        of(constant::FLOAT, &[Fixed(32)]),
        of(constant::NULL, &[]),
        of(constant::STRING, &[Array, Fixed(8)]),
    ];
    let nodes = [of(metadata::VALUE, &[type_id, value]), of(metadata::NODE, &[Array, value])];
    let instructions = vec![
        of(
            instruction::CALL,
            &[Variable(4), Encoding::Literal(instructions::EXPLICIT_CALL_TYPE), type_id, Array, value],
        ),
        of(instruction::BINARY, &[value, value, Fixed(4)]),
        of(instruction::BINARY, &[value, value, Fixed(4), Fixed(5)]),
        of(instruction::EXTRACT_VALUE, &[value, Fixed(3)]),
        of(instruction::CAST, &[value, type_id, Fixed(4)]),
        of(instruction::COMPARE, &[value, value, Fixed(6)]),
        of(instruction::PHI, &[type_id, Array, value]),
        of(instruction::LOAD, &[value, type_id, Variable(4), Fixed(1)]),
        of(instruction::GEP, &[Fixed(1), type_id, Array, value]),
        of(instruction::RETURN, &[]),
    ];
    [
        (block::TYPES, [&types[..], &text(ty::NAME, &[])].concat()),
        (block::CONSTANTS, constants),
        (block::METADATA, [&nodes[..], &text(metadata::STRING, &[]), &text(metadata::NAME, &[])].concat()),
        (block::SYMBOLS, [text(symbol::VALUE, &[Variable(8)]), text(symbol::BLOCK, &[Variable(8)])].concat()),
        (block::FUNCTION, instructions),
    ]
}

/// Fails at the first call that LLVM's DXIL back end has yet to lower.
pub fn refuse_unlowered(module: &Module) -> Result<()> {
    let Some((reference, ())) = module.references_to(|name| name.starts_with("llvm.dx.").then_some(()))?.next() else {
        return Ok(());
    };
    let token = crate::ir::Name::token_at(module.code(), reference.offset());
    Err(unlowered(
        Span::new(reference.offset(), reference.offset() + token.len()),
        format!("`{token}` is still called"),
    ))
}

fn unlowered(at: Span, what: String) -> Diagnostics {
    error(at, format!("{what}, so the module has not been lowered to DXIL operations"))
        .help("lower it with `llc -filetype=asm` from an LLVM that has the DirectX target, or supply its bitcode with `--bitcode FILE`")
}
