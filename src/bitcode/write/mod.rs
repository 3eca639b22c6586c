//! From a verified program to bitcode. Equal programs give equal bytes, however they came to be.

mod attributes;
mod body;
mod constants;
mod enumeration;
mod globals;
mod instructions;
mod metadata;
mod types;

use self::enumeration::Enumeration;
use super::codes::{self, block, module as code};
use super::stream::{Encoding, Writer};
use crate::diagnostic::Result;
use crate::ir::{Program, Verified};

/// A program, and the numbers that its records give its parts.
#[derive(Clone, Copy)]
struct Encoder<'p> {
    program: &'p Program,
    numbers: &'p Enumeration,
}

/// Fails only where the program has what LLVM 3.7 lacks, which downgrading takes out.
pub fn write(program: Verified) -> Result<Vec<u8>> {
    let numbers = Enumeration::of(&program)?;
    let (encoder, mut writer) = (Encoder { program: &program, numbers: &numbers }, Writer::new(super::MAGIC));
    writer.block(block::MODULE, |writer| {
        writer.record(code::VERSION, &[code::RELATIVE_IDS]);
        writer.define_abbreviations(abbreviations(numbers.types.order.len()));
        encoder.attributes(writer);
        encoder.types(writer);
        for (code, text) in [(code::TRIPLE, &program.triple), (code::DATA_LAYOUT, &program.data_layout)] {
            text.as_ref().inspect(|text| writer.text_record(code, &[], text.0.as_bytes()));
        }
        encoder.globals(writer);
        encoder.constants(writer);
        encoder.metadata(writer);
        encoder.global_names(writer);
        program.bodies().for_each(|(id, body)| encoder.body(id, body, writer));
    });
    Ok(writer.finish())
}

/// The base-2 logarithm plus 1, or 0 for none.
fn alignment(bytes: Option<u32>) -> u64 {
    bytes.map_or(0, |bytes| u64::from(bytes.max(1).ilog2()) + 1)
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
            &[Variable(4), Encoding::Literal(instruction::EXPLICIT_CALL_TYPE), type_id, Array, value],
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
