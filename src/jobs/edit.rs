//! Inspecting and editing an existing container.

use super::input::Input;
use crate::bitcode;
use crate::container::contents::Contents;
use crate::container::digest::{self, DigestState};
use crate::container::program::{ProgramPart, ShaderHash};
use crate::container::psv::Psv;
use crate::container::{Part, PartName, Parts, pdb};
use crate::diagnostic::{self, Error, Span, error};
use crate::front::finished;
use crate::ir::{Program, verify};
use crate::passes::strip;
use crate::report::{Format, dump};
use crate::root_signature::RootSignature;
use zerocopy::IntoBytes;

/// A DXContainer: a compiled shader, a library, or a root signature on its own.
///
/// Edits leave the other parts their bytes and order. A signed container stays signed, and any
/// other keeps the digest it has.
#[derive(Clone)]
pub struct Container<'i> {
    input: &'i Input,
    parts: Parts<'i>,
    state: DigestState,
    /// The input's bytes, until it is edited.
    unedited: Option<&'i [u8]>,
}

impl<'i> Container<'i> {
    /// Reads the header and finds the parts, whatever they hold.
    pub fn parse(input: &'i Input) -> Result<Self, Error> {
        input.attempt(|| {
            let bytes = input.binary_bytes("a DXContainer: it does not begin with `DXBC`")?;
            Ok(Self { input, parts: Parts::read(bytes)?, state: digest::state(bytes), unedited: Some(bytes) })
        })
    }

    /// The name and data of each part, in order.
    pub fn parts(&self) -> impl Iterator<Item = (PartName, &[u8])> {
        self.parts.parts.iter().map(|part| (part.name, &*part.data))
    }

    /// The data of a part.
    pub fn part(&self, name: PartName) -> Result<&[u8], Error> {
        self.input.attempt(|| Ok(&*self.parts.require(name)?.data))
    }

    /// The bitcode in DXIL, ILDB or STAT, without the program header.
    pub fn bitcode(&self, name: PartName) -> Result<&[u8], Error> {
        self.input.attempt(|| Ok(ProgramPart::read(self.parts.require(name)?.cursor())?.bitcode.rest()))
    }

    /// A signed container that holds one part alone. D3D12 loads a root signature in this form.
    pub fn wrap_part(&self, name: PartName) -> Result<Vec<u8>, Error> {
        self.input.attempt(|| Parts::new(vec![self.parts.require(name)?.clone()]).write_as(DigestState::Signed))
    }

    /// Decodes the parts that it knows, and lists the others.
    pub fn dump(&self, format: Format) -> Result<String, Error> {
        self.input.attempt(|| dump::render(&self.parts, self.state, format))
    }

    /// What its digest says.
    pub fn digest_state(&self) -> DigestState {
        self.state
    }

    /// Fails unless it is validly signed.
    pub fn verify(&self) -> Result<(), Error> {
        let unsigned = |how: &str| {
            error(Span::at(digest::PLACE.start), format!("the container is not signed: its digest is {how}"))
        };
        self.input.attempt(|| match self.state {
            state if state.is_signed() => Ok(()),
            DigestState::Wrong => Err(digest::mismatch()),
            DigestState::Unsigned => Err(unsigned("zero")),
            marker => Err(unsigned(&format!("the {marker} marker"))),
        })
    }

    /// Has [`Self::to_bytes`] write the digest that D3D12 requires. This does not validate the shader.
    pub fn sign(&mut self) {
        self.state = DigestState::Signed;
    }

    /// Removes the parts of these names that it has.
    pub fn strip(&mut self, names: &[PartName]) {
        self.parts.parts.retain(|part| !names.contains(&part.name));
        self.unedited = None;
    }

    /// Removes debug info and sources, from the program too. ILDN, which only names the debug file, stays.
    pub fn strip_debug_info(&mut self) -> Result<(), Error> {
        self.strip(&PartName::DEBUG);
        [PartName::DXIL, PartName::STAT]
            .into_iter()
            .try_for_each(|name| self.rewrite(name, |program| Ok(strip::debug_info(program))))
    }

    /// Removes names and members, from the program too, as far as DXC's `-Qstrip_reflect` does.
    pub fn strip_reflection(&mut self) -> Result<(), Error> {
        self.strip(&PartName::REFLECTION);
        self.rewrite(PartName::DXIL, |program| {
            finished::read(program).map(|shader| strip::reflection(program, &shader))
        })
    }

    /// Runs a pass on the program in a part. If that changes nothing, the part keeps its bytes and the shader its hash.
    fn rewrite(
        &mut self,
        name: PartName,
        pass: impl FnOnce(&mut Program) -> diagnostic::Result<bool>,
    ) -> Result<(), Error> {
        // Shader Model 5's STAT holds no program.
        let (Some(part), Some(_)) = (self.parts.find(name), self.parts.find(PartName::DXIL)) else { return Ok(()) };
        let replacements = self.input.attempt(|| {
            let old = ProgramPart::read(part.cursor())?;
            let mut program = bitcode::read(old.bitcode)?;
            if !pass(&mut program)? {
                return Ok(Vec::new());
            }
            let bitcode = bitcode::write(verify(&program)?)?;
            let hash =
                (name == PartName::DXIL).then(|| (PartName::HASH, ShaderHash::of(&bitcode, false).as_bytes().to_vec()));
            Ok(Vec::from_iter(hash.into_iter().chain([(name, old.with_bitcode(&bitcode))])))
        })?;
        for (name, data) in replacements {
            if let Some(part) = self.parts.parts.iter_mut().find(|part| part.name == name) {
                *part = Part::new(name, data, part.span);
            }
        }
        Ok(())
    }

    /// Replaces or adds a part. A part that [`Self::dump`] decodes must decode. A root signature
    /// may be bare or in a container, and must be valid and cover the shader's bindings.
    pub fn set(&mut self, name: PartName, data: &'i Input) -> Result<(), Error> {
        let part = if name == PartName::RTS0 {
            let root_signature = RootSignature::parse(data)?;
            self.input.attempt(|| self.check_bindings(&root_signature))?;
            Part::new(name, root_signature.write(), Span::at(0))
        } else {
            let bytes = data.attempt(|| data.binary_bytes("binary data"))?;
            Part::new(name, bytes, Span::new(0, bytes.len()))
        };
        data.attempt(|| Contents::read(&part, None).map(drop))?;
        let parts = &mut self.parts.parts;
        match parts.iter().position(|old| old.name == name) {
            Some(index) => parts[index] = part,
            None => parts.insert(parts.iter().position(|old| old.name == PartName::PRIV).unwrap_or(parts.len()), part),
        }
        self.unedited = None;
        Ok(())
    }

    fn check_bindings(&self, root_signature: &RootSignature) -> diagnostic::Result<()> {
        // Shader Model 5 has no PSV0, and a lone root signature no shader.
        let Some(program) = self.parts.find(PartName::DXIL) else { return Ok(()) };
        let stage = ProgramPart::read(program.cursor())?.stage;
        if stage == crate::dxil::Stage::Library {
            return Err(error(program.span, "a library cannot have a root signature part"));
        }
        root_signature
            .check_covers(stage, &Psv::read(self.parts.require(PartName::PSV0)?.cursor(), Some(stage))?.bindings()?)
    }

    /// The container as a file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Some(mut bytes) = self.unedited.map(<[u8]>::to_vec) else {
            return self.input.attempt(|| self.parts.write_as(self.state));
        };
        digest::renew(&mut bytes, self.state);
        Ok(bytes)
    }
}

/// The container inside a PDB that `dxc -Fd` wrote; `None` for any other input.
pub fn container_in_pdb(input: &Input) -> Result<Option<Input>, Error> {
    let container = input
        .bytes()
        .filter(|bytes| bytes.starts_with(pdb::MAGIC))
        .map(|bytes| input.attempt(|| pdb::container(bytes)));
    Ok(container.transpose()?.map(|bytes| Input::binary(input.name(), bytes)))
}
