//! From a translated module to bitcode: resolve, lower, check, downgrade, strip and write.

use super::original::Original;
use super::{globals, reflection};
use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::dxil::{Stage, records as names};
use crate::front::{code, finished};
use crate::ir::{Program, verify};
use crate::passes::downgrade::downgrade;
use crate::passes::{lower, records, strip};
use crate::root_signature::RootSignature;
use crate::shader::Shader;
use crate::text::{self, Module};
use crate::{bitcode, check};

/// The program that runs, and the bitcode of each part that holds a program.
pub struct Assembled {
    pub program: Program,
    pub shader: Shader,
    pub bitcode: Vec<u8>,
    pub debug_bitcode: Option<Vec<u8>>,
    pub reflection: Option<Vec<u8>>,
}

pub fn write(program: &Program) -> Result<Vec<u8>> {
    bitcode::write(verify(program)?)
}

/// `root` takes the place of the module's own root signature.
pub fn assemble(
    module: &Module,
    mut shader: Shader,
    root: Option<&RootSignature>,
    original: Option<&Original>,
) -> Result<Assembled> {
    let is_library = shader.target.stage == Stage::Library;
    if is_library && original.is_none() {
        refuse_lost_subobjects(module)?;
    }
    let mut program = text::resolve(module)?;
    program.retain_globals(|_, global| !globals::is_for_container(global));
    if lower::is_needed(&program) {
        lower::lower(&mut program, &shader)?;
        shader = finished::read(&program)?;
    }
    // Downgrading relies on valid code. What has typed pointers is verified once, as it is written.
    if program.opaque_pointers {
        verify(&program)?;
    }
    shader.flags = code::shader_flags(&program, &shader)?;
    records::set_flags(&mut program, shader.flags);
    let mut faults = Diagnostics::default();
    faults.keep(check::check_program(&program, &shader, root));
    if let Some(original) = original {
        faults.keep(check::handles::check_moves(&program, &shader, (&original.program, &original.shader)));
    }
    faults.finish()?;
    downgrade(&mut program)?;

    let debug_bitcode = strip::has_debug_info(&program).then(|| write(&program)).transpose()?;
    strip::debug_info(&mut program);
    if !is_library {
        records::detach_symbols(&mut program);
    }
    // A debug part has the names and members, which DXC moves from the program to STAT.
    let moves_names = debug_bitcode.is_some() && original.is_none_or(Original::is_stripped);
    let has_reflection = original.map_or(moves_names, |original| original.calls_for_reflection(&shader));
    let at = super::place_of(module);
    let reflection = has_reflection.then(|| reflection::describe(&mut program, &shader, original, at)).transpose()?;
    if moves_names {
        strip::reflection(&mut program, &shader);
    }
    let bitcode = write(&program)?;
    Ok(Assembled { reflection: reflection.as_ref().map(write).transpose()?, program, shader, bitcode, debug_bitcode })
}

/// A listing shows subobjects only in its comments.
fn refuse_lost_subobjects(module: &Module) -> Result<()> {
    let source = module.source;
    let heading = source.comments().iter().find(|&&comment| {
        ["; Subobjects:", "; Subobject: "].iter().any(|start| source.comment_text(comment).starts_with(start))
    });
    let at: Option<Span> =
        heading.filter(|_| module.named_metadata_spans(names::SUBOBJECTS).next().is_none()).map(|it| it.span);
    at.map_or(Ok(()), |at| {
        Err(error(at, "this library has subobjects, which only its container holds")
            .help("build it from the original container, or delete these comments to do without them"))
    })
}
