//! Prints the code of a compiled shader.

use super::input::Input;
use super::load::Binary;
use super::reflect;
use crate::container::PartName;
use crate::diagnostic::{Diagnostics, Error};
use crate::report::listing::{self, InstructionComments};
use crate::{bitcode, text};

/// The listing of a container, a PDB or bitcode, from the debug part if there is one.
///
/// Its code is that of `dxc -dumpbin`, line for line, and [`build`](crate::build) assembles it.
pub fn disassemble(input: &Input) -> Result<String, Error> {
    input.attempt(|| {
        let binary = Binary::open(input.binary_bytes("a container, a PDB or bitcode")?)?;
        let program = bitcode::read(binary.debug_program()?)?;
        let decoded = binary.parts.find(PartName::ILDB).is_none().then_some(&program);
        // The code is worth seeing even where the metadata cannot be read.
        let shader = reflect::of_binary(&binary, decoded, &mut Diagnostics::default()).ok();
        let (mut listing, comments) =
            (listing::header(shader.as_ref(), &binary.parts), InstructionComments::new(&program, shader.as_ref()));
        text::print(&program, &mut |function, id, out| comments.write(function, id, out), &mut listing)?;
        Ok(listing)
    })
}
