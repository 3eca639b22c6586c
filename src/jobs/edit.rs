//! Inspecting and editing an existing container.

use super::input::Input;
use crate::bitcode;
use crate::container::digest::{self, DigestState};
use crate::container::program::Program;
use crate::container::psv::Psv;
use crate::container::{Part, PartName, Parts};
use crate::diagnostic::{Error, Span, error};
use crate::report::{Format, dump};
use crate::root_signature::RootSignature;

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
        self.input.attempt(|| Ok(Program::read(self.parts.require(name)?.cursor())?.bitcode.rest()))
    }

    /// A signed container that holds one part alone. D3D12 loads a root signature in this form.
    pub fn wrap_part(&self, name: PartName) -> Result<Vec<u8>, Error> {
        self.input.attempt(|| Parts::new(vec![self.parts.require(name)?.clone()]).write(true))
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
            DigestState::Signed => Ok(()),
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

    /// Removes the parts that hold debug info or sources. ILDN, which only names the debug file, stays.
    ///
    /// Fails if the program itself has debug info, which would ship with it.
    pub fn strip_debug_info(&mut self) -> Result<(), Error> {
        if let Some(program) = self.parts.find(PartName::DXIL)
            && bitcode::has_debug_info(self.bitcode(PartName::DXIL)?) == Some(true)
        {
            let fault = error(program.span, "the program itself has debug info, so removing parts would not strip it");
            return self
                .input
                .attempt(|| Err(fault.help("compile it without `-g`, or assemble it with `dxmeta build`")));
        }
        self.strip(&PartName::DEBUG);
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
        data.attempt(|| dump::contents(&part, None))?;
        let parts = &mut self.parts.parts;
        match parts.iter().position(|old| old.name == name) {
            Some(index) => parts[index] = part,
            None => parts.insert(parts.iter().position(|old| old.name == PartName::PRIV).unwrap_or(parts.len()), part),
        }
        self.unedited = None;
        Ok(())
    }

    fn check_bindings(&self, root_signature: &RootSignature) -> crate::diagnostic::Result<()> {
        // Shader Model 5 has no PSV0, and a lone root signature no shader.
        let Some(program) = self.parts.find(PartName::DXIL) else { return Ok(()) };
        let stage = Program::read(program.cursor())?.stage;
        if stage == crate::dxil::Stage::Library {
            return Err(error(program.span, "a library cannot have a root signature part"));
        }
        root_signature
            .check_covers(stage, &Psv::read(self.parts.require(PartName::PSV0)?.cursor(), Some(stage))?.bindings()?)
    }

    /// The container as a file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let sign = self.state == DigestState::Signed;
        let Some(mut bytes) = self.unedited.map(<[u8]>::to_vec) else {
            return self.input.attempt(|| self.parts.write(sign));
        };
        if sign {
            digest::sign(&mut bytes);
        }
        Ok(bytes)
    }
}
