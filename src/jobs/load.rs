//! Opens any binary input, and finds the program in it and what describes that.

use rustc_hash::FxHashMap;
use strum::Display;

use crate::bitcode;
use crate::container::program::ProgramPart;
use crate::container::{self, Part, PartName, Parts, pdb};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::front::finished;
use crate::shader::{EntryPoint, Shader};

/// The ways in which a shader is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Form {
    #[strum(serialize = "a DXContainer")]
    Container,
    /// What `dxc -Fd` writes: a container in a stream.
    #[strum(serialize = "a PDB")]
    Pdb,
    /// What `dxc -Fre` writes: parts with their headers, and no container around them.
    #[strum(serialize = "reflection data")]
    Parts,
    /// The contents of a DXIL, ILDB or STAT part.
    #[strum(serialize = "a container's program part")]
    Program,
    #[strum(serialize = "bitcode")]
    Bitcode,
}

/// Which form of binary `bytes` are, if they are one.
pub(crate) fn form_of(bytes: &[u8]) -> Option<Form> {
    // The mark follows the stage and the size, and no text has the NUL that the stage ends in.
    let is_program = |bytes: &[u8]| matches!(bytes, [_, _, _, 0, _, _, _, _, b'D', b'X', b'I', b'L', ..]);
    Some(match bytes {
        _ if bytes.starts_with(&container::MAGIC) => Form::Container,
        _ if bytes.starts_with(&bitcode::MAGIC) || bytes.starts_with(&bitcode::WRAPPER_MAGIC) => Form::Bitcode,
        _ if bytes.starts_with(pdb::MAGIC) => Form::Pdb,
        _ if is_program(bytes) => Form::Program,
        _ if is_program(bytes.get(8..)?) => Form::Parts,
        _ => return None,
    })
}

/// A shader in any binary form.
pub(crate) struct Binary<'a> {
    pub form: Form,
    /// Bitcode has none, and a program part stands here as a DXIL part.
    pub parts: Parts<'a>,
    /// The input, without any padding after a container.
    pub bytes: &'a [u8],
}

impl<'a> Binary<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let unknown = || error(Span::at(0), "this is not a shader in any known form").kind(ErrorKind::WrongInput);
        let form = form_of(bytes).ok_or_else(unknown)?;
        let bytes = if form == Form::Container { without_padding(bytes) } else { bytes };
        let parts = match form {
            Form::Container => Parts::read(bytes)?,
            Form::Pdb => parts_of_pdb(bytes)?,
            Form::Parts => Parts::new(loose_parts(bytes)?),
            Form::Program => Parts::new(vec![Part::new(PartName::DXIL, bytes, Span::new(0, bytes.len()))]),
            Form::Bitcode => Parts::new(Vec::new()),
        };
        Ok(Self { form, parts, bytes })
    }

    /// The part that best stands for the program: the one that runs, else the one with debug info,
    /// else the one that has only its metadata.
    pub fn best_part(&self) -> Option<&Part<'a>> {
        let is_old = self.parts.find(PartName::SHEX).or(self.parts.find(PartName::SHDR)).is_some();
        // Shader Model 5's STAT holds counts of instructions.
        let names = [PartName::DXIL, PartName::ILDB].into_iter().chain((!is_old).then_some(PartName::STAT));
        names.filter_map(|name| self.parts.find(name)).next()
    }

    /// The bitcode of [`Self::best_part`].
    pub fn program(&self) -> Result<Cursor<'_>> {
        match self.form {
            Form::Bitcode => Ok(Cursor::new(self.bytes, 0)),
            _ => bitcode_of(self.best_part().map_or_else(|| program_part(&self.parts), Ok)?),
        }
    }

    /// Like [`Self::program`], but the one with debug info comes first.
    pub fn debug_program(&self) -> Result<Cursor<'_>> {
        self.parts.find(PartName::ILDB).map_or_else(|| self.program(), bitcode_of)
    }
}

/// D3D12 reads as much as a container's header says, so tools leave zeros after it.
fn without_padding(container: &[u8]) -> &[u8] {
    const FILE_SIZE_AT: u32 = 24;
    let stated = Cursor::new(container, 0).seek(FILE_SIZE_AT, "").and_then(|mut header| header.u32(""));
    let split = stated.ok().and_then(|size| container.split_at_checked(size as usize));
    split
        .filter(|(kept, rest)| !rest.is_empty() && rest.iter().all(|&byte| byte == 0) && Parts::read(kept).is_ok())
        .map_or(container, |split| split.0)
}

/// A stream's pages need not be in order, so places in these parts count from the start of their container.
fn parts_of_pdb(bytes: &[u8]) -> Result<Parts<'static>> {
    let container = pdb::container(bytes)?;
    let parts = Parts::read(&container).map_err(|faults| faults.within("the container in the PDB"))?;
    let owned =
        parts.parts.into_iter().map(|Part { name, data, span }| Part { name, data: data.into_owned().into(), span });
    Ok(Parts { version: parts.version, digest: parts.digest, parts: owned.collect() })
}

/// Parts that follow one another, each after its name and size.
fn loose_parts(bytes: &[u8]) -> Result<Vec<Part<'_>>> {
    let (mut file, mut parts) = (Cursor::new(bytes, 0), Vec::new());
    while !file.rest().is_empty() {
        let (name, size) = (PartName(*file.record("a part's header")?), file.u32("a part's header")?);
        let data = file.split(size, 1, &format!("part {name}"))?;
        parts.push(Part { name, data: data.rest().into(), span: Span::new(data.span().start(), file.span().start()) });
    }
    Ok(parts)
}

/// The DXIL part.
pub(crate) fn program_part<'p, 'a>(parts: &'p Parts<'a>) -> Result<&'p Part<'a>> {
    match parts.find(PartName::SHEX).or(parts.find(PartName::SHDR)) {
        Some(old) if parts.find(PartName::DXIL).is_none() => {
            Err(error(old.span, "this shader is for Shader Model 5 or earlier, so it has no DXIL")
                .help("compile it for Shader Model 6; `dxmeta dump` and `dxmeta parts` work on it as it is")
                .kind(ErrorKind::WrongInput))
        }
        _ if matches!(&*parts.parts, [only] if only.name == PartName::RTS0) => {
            Err(error(Span::at(0), "this container has only a root signature, and no DXIL part")
                .help("`dxmeta root-signature show` prints it")
                .kind(ErrorKind::WrongInput))
        }
        _ => parts.require(PartName::DXIL),
    }
}

fn bitcode_of<'p>(part: &'p Part) -> Result<Cursor<'p>> {
    Ok(ProgramPart::read(part.cursor())?.bitcode)
}

pub(crate) fn program_module<'p>(part: &'p Part) -> Result<bitcode::Declarations<'p>> {
    bitcode::read_declarations(bitcode_of(part)?)
}

/// Takes the names, members and usage that DXC moved to STAT. The bindings stay the program's own.
pub(crate) fn add_reflection(shader: &mut Shader, parts: &Parts) -> Result<()> {
    let Some(part) = parts.find(PartName::STAT) else { return Ok(()) };
    let mut passed_over = Diagnostics::default();
    let reflection = finished::read_leniently(&*program_module(part)?, &mut passed_over)?;
    let mut described: FxHashMap<_, _> =
        reflection.resources.into_iter().map(|it| ((it.ty.class, it.id), it)).collect();
    for resource in &mut shader.resources {
        let Some(twin) = described.remove(&(resource.ty.class, resource.id)) else { continue };
        if resource.name.is_empty() {
            resource.name = twin.name;
        }
        if twin.members.is_some() {
            (resource.members, resource.element_name) = (twin.members, twin.element_name);
        }
        resource.ty.size = resource.ty.size.or(twin.ty.size);
    }
    if !shader.knows_usage && reflection.knows_usage {
        let twins: FxHashMap<_, _> = reflection.entry_points.iter().map(|it| (it.name.as_str(), it)).collect();
        for entry in &mut shader.entry_points {
            twins.get(entry.name.as_str()).inspect(|twin| copy_usage(twin, entry));
        }
        shader.knows_usage = true;
    }
    shader.names_stripped &= reflection.names_stripped;
    passed_over.finish()
}

fn copy_usage(from: &EntryPoint, to: &mut EntryPoint) {
    let signatures = [&mut to.signatures.input, &mut to.signatures.output, &mut to.signatures.patch];
    for (elements, twins) in signatures.into_iter().zip(from.signatures.all()) {
        elements.iter_mut().zip(twins).for_each(|(element, twin)| element.used_mask = twin.used_mask);
    }
}
