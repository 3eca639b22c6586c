//! What is carried over from the container that a listing came from.

use super::assemble::{self, Assembled};
use super::has;
use crate::bitcode;
use crate::container::program::{ProgramPart, ShaderHash};
use crate::container::{Part, PartName, Parts};
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::front::finished;
use crate::ir::Program;
use crate::jobs::input::Input;
use crate::jobs::load;
use crate::root_signature::RootSignature;
use crate::shader::Shader;

pub struct Original<'i> {
    pub parts: Parts<'i>,
    pub root_signature: Option<RootSignature>,
    pub program: Program,
    /// With the names that STAT has.
    pub shader: Shader,
    /// What has the names and the members: STAT, or else the program itself.
    pub described: Option<(Program, Shader)>,
    is_stripped: bool,
}

fn read_program(part: &Part) -> Result<(Program, Shader)> {
    let program = bitcode::read(ProgramPart::read(part.cursor())?.bitcode)?;
    finished::read(&program).map(|shader| (program, shader))
}

fn has_names(shader: &Shader) -> bool {
    shader.resources.iter().any(|resource| !resource.name.is_empty())
}

impl<'i> Original<'i> {
    pub fn read(file: &'i Input) -> Result<Self> {
        let parts = Parts::read(file.binary_bytes("a DXContainer")?)?;
        let root_signature =
            parts.find(PartName::RTS0).map(|part| RootSignature::read_valid(part.cursor())).transpose()?;
        let (program, mut shader) = read_program(load::program_part(&parts)?)?;
        let is_stripped = !crate::passes::strip::reflection(&mut program.clone(), &shader);
        let described = match parts.find(PartName::STAT) {
            Some(part) => Some(read_program(part)?),
            None => has_names(&shader).then(|| (program.clone(), shader.clone())),
        };
        load::add_reflection(&mut shader, &parts)?;
        Ok(Self { parts, root_signature, program, shader, described, is_stripped })
    }

    /// Whether its program has no more names than `-Qstrip_reflect` leaves.
    pub fn is_stripped(&self) -> bool {
        self.is_stripped
    }

    /// Whether a shader that is built from it needs a STAT part.
    pub fn calls_for_reflection(&self, new: &Shader) -> bool {
        let lacks_names = || new.resources.iter().any(|resource| resource.name.is_empty());
        self.parts.find(PartName::STAT).is_some() || self.described.is_some() && lacks_names()
    }

    pub fn hashes_source(&self) -> bool {
        self.parts
            .find(PartName::HASH)
            .is_some_and(|part| ShaderHash::read(part.cursor()).is_ok_and(ShaderHash::includes_source))
    }

    /// Its own part, if that holds `root`.
    pub fn part_for(&self, root: &RootSignature) -> Option<Part<'i>> {
        self.parts.find(PartName::RTS0).filter(|_| self.root_signature.as_ref() == Some(root)).cloned()
    }

    /// Adds the parts that nothing has made anew. If the program is as it was, so is STAT.
    pub fn carry_over(&self, new: &Assembled, strips_debug: bool, parts: &mut Vec<Part<'i>>, at: Span) -> Result<()> {
        let is_unchanged = assemble::write(&self.program).is_ok_and(|old| old == new.bitcode);
        if is_unchanged && self.parts.find(PartName::STAT).is_some() {
            parts.retain(|part| part.name != PartName::STAT || part.span != at);
        }
        let is_wanted = |name| !(has(parts, name) || (strips_debug && PartName::DEBUG.contains(&name)));
        let carried: Vec<_> = self.parts.parts.iter().filter(|part| is_wanted(part.name)).cloned().collect();
        if has(&carried, PartName::ILDB) && !is_unchanged {
            return Err(error(at, "the original has a debug part, but this listing has other code and no debug info")
                .help("edit the listing of the debug part, or leave the debug part out")
                .kind(ErrorKind::Mismatch));
        }
        // What restates the program is made anew wherever its validator version calls for it.
        let restates = |name| name != PartName::ILDB && (PartName::BUILT.contains(&name) || name == PartName::RDAT);
        parts.extend(carried.into_iter().filter(|part| is_unchanged || !restates(part.name)));
        Ok(())
    }
}
