//! From a module to a container: its parts as a file, or as globals in the text.

mod globals;
mod reflection;

use std::borrow::Cow;

use zerocopy::IntoBytes;

pub(super) use self::globals::{embed_bitcode, embed_parts};
use super::input::Input;
use super::load;
use crate::container::program::{Program, ShaderHash};
use crate::container::{MAGIC, Part, PartName, Parts, signature};
use crate::diagnostic::{Error, Result, Span, ensure, error};
use crate::dxil::Stage;
use crate::emit::parts::derived_parts;
use crate::front::{self, finished};
use crate::ir::Definitions;
use crate::root_signature::RootSignature;
use crate::shader::Shader;
use crate::text::{Draft, Module};
use crate::{bitcode, check, emit};

/// What [`build`] takes besides the module.
#[derive(Clone, Copy, Default)]
pub struct BuildOptions<'i> {
    /// Bitcode for the DXIL part, bare or in a container. Without it, that is the module's
    /// `@dx.dxil`, or else the module itself, assembled.
    pub bitcode: Option<&'i Input>,
    /// The container that the listing came from. Its root signature, private data, names and type
    /// annotations are carried over.
    pub from: Option<&'i Input>,
    /// Whether to write the digest that D3D12 requires.
    pub sign: bool,
    /// Whether to keep the ILDB part that the module supplies as a global.
    pub embed_debug: bool,
}

/// Builds a container from a module, which is translated first if need be.
pub fn build(input: &Input, options: &BuildOptions) -> std::result::Result<Vec<u8>, Error> {
    let supplied = options.bitcode.map(|file| file.attempt(|| supplied_bitcode(file))).transpose()?;
    let original = options.from.map(|file| file.attempt(|| Original::read(file))).transpose()?;
    input.attempt(|| {
        let mut draft = Draft::new(input.source()?);
        let build = |module: &Module, globals| {
            let parts = container_parts(module, globals, supplied, original.as_ref(), options)?;
            Parts::new(parts).write(options.sign)
        };
        // Only the bitcode needs the translated text, so the module is outlined once where it can be.
        let built = draft.pass(|module, edits| {
            let globals = globals::read(module)?;
            if supplied.is_some()
                || globals.iter().any(|part| part.name == PartName::DXIL)
                || front::is_finished(module)?
            {
                return build(module, globals).map(Some);
            }
            bitcode::refuse_unlowered(module)?;
            emit::translation(module, edits).map(|()| None)
        })?;
        built.map_or_else(|| draft.pass(|module, _| build(module, globals::read(module)?)), Ok)
    })
}

fn supplied_bitcode(file: &Input) -> Result<&[u8]> {
    let bytes = file.binary_bytes("bitcode")?;
    if !bytes.starts_with(&MAGIC) {
        ensure!(
            bytes.starts_with(&bitcode::MAGIC),
            Span::at(0),
            "this is not bitcode: it does not begin with `BC\\C0\\DE`"
        );
        return Ok(bytes);
    }
    let span = load::program_part(&Parts::read(bytes)?)?.span;
    Ok(Program::read(crate::diagnostic::cursor::Cursor::new(&bytes[span.range()], span.start()))?.bitcode.rest())
}

/// What is carried over from the container that a listing came from.
struct Original<'i> {
    parts: Parts<'i>,
    root_signature: Option<RootSignature>,
    reflection: Option<reflection::Described>,
}

impl<'i> Original<'i> {
    fn read(file: &'i Input) -> Result<Self> {
        let parts = Parts::read(file.binary_bytes("a DXContainer")?)?;
        let root_signature =
            parts.find(PartName::RTS0).map(|part| RootSignature::read_valid(part.cursor())).transpose()?;
        let described = parts.find(PartName::STAT).or(parts.find(PartName::DXIL));
        Ok(Self {
            root_signature,
            reflection: described.map(reflection::Described::read).transpose()?.flatten(),
            parts,
        })
    }

    /// The validator that accepted the original wants its order of signature rows that tie.
    fn keep_order_of_ties(&self, parts: &mut [Part<'i>]) {
        for part in parts.iter_mut().filter(|part| PartName::SIGNATURES.contains(&part.name)) {
            if let Some(old) = self.parts.find(part.name)
                && let (Ok(theirs), Ok(ours)) = (signature::with_ties_settled(old), signature::with_ties_settled(part))
                && theirs.data == ours.data
            {
                part.data = old.data.clone();
            }
        }
    }
}

/// The module's own part globals stand; the others are worked out.
fn container_parts<'p>(
    module: &Module,
    mut parts: Vec<Part<'p>>,
    supplied: Option<&'p [u8]>,
    original: Option<&'p Original>,
    options: &BuildOptions,
) -> Result<Vec<Part<'p>>> {
    let shader = front::shader(module)?;
    let at = module.triple().map_or(Span::at(0), |triple| triple.1);
    check_buildable(module, &shader, options.sign, at)?;
    let has = |parts: &[Part], name| parts.iter().any(|part| part.name == name);
    if options.embed_debug && !has(&parts, PartName::ILDB) {
        return Err(error(at, "there is no debug part to embed").help("supply one as a global with `section \"ILDB\"`"));
    }
    parts.retain(|part| part.name != PartName::SRCI && (part.name != PartName::ILDB || options.embed_debug));
    let has_own_root = has(&parts, PartName::RTS0) || front::root_signature::read(module, &shader)?.is_some();
    let carried_root = original.and_then(|it| it.root_signature.as_ref()).filter(|_| !has_own_root);
    if let Some(supplied) = supplied {
        parts.retain(|part| ![PartName::DXIL, PartName::HASH].contains(&part.name));
        parts.push(Part { name: PartName::DXIL, data: supplied.into(), span: at });
    }
    if has(&parts, PartName::DXIL) {
        carried_root.map_or(Ok(()), |root| root.check_covers(shader.target.stage, &shader.resources))?;
    } else {
        parts.push(Part {
            name: PartName::DXIL,
            data: checked_bitcode(module, &shader, carried_root)?.into(),
            span: at,
        });
    }
    parts.extend(missing_parts(module, &shader, &parts)?);
    if let Some(original) = original {
        original.keep_order_of_ties(&mut parts);
        let carried = [PartName::RTS0, PartName::PRIV].into_iter().filter(|&name| !has(&parts, name));
        parts.extend(carried.filter_map(|name| original.parts.find(name).cloned()).collect::<Vec<_>>());
        if let Some(described) = original.reflection.as_ref().filter(|_| !has(&parts, PartName::STAT)) {
            parts.push(Part {
                name: PartName::STAT,
                data: described.bitcode_for(module, &shader, at)?.into(),
                span: at,
            });
        }
    }
    let rank = |name| PartName::BUILT.iter().position(|&built| built == name).unwrap_or(PartName::BUILT.len());
    parts.sort_by_key(|part| (part.name == PartName::PRIV, rank(part.name)));
    let finish = |Part { name, data, span }: Part<'p>| {
        let is_program = matches!(name, PartName::DXIL | PartName::ILDB)
            || name == PartName::STAT && data.starts_with(&bitcode::MAGIC);
        Ok(Part::new(
            name,
            if is_program { Cow::Owned(Program::write(&shader.target, &data, at)?) } else { data },
            span,
        ))
    };
    parts.into_iter().map(finish).collect()
}

fn check_buildable(module: &Module, shader: &Shader, sign: bool, at: Span) -> Result<()> {
    if shader.target.stage != Stage::Library {
        ensure!(!shader.entry_points.is_empty(), at, "a {} shader needs an entry point", shader.target.stage);
    } else if sign || finished::is_from_dxc(module) {
        let what = if sign { "a library cannot be signed" } else { "a library listing from DXC cannot be rebuilt" };
        return Err(error(
            at,
            format!("{what}: D3D12 loads a library only with an RDAT part, which dxmeta does not write"),
        )
        .help("build libraries for D3D12 with DXC"));
    }
    Ok(())
}

/// Assembles a finished module, if it passes `check`.
fn checked_bitcode(module: &Module, shader: &Shader, root_signature: Option<&RootSignature>) -> Result<Vec<u8>> {
    bitcode::refuse_unlowered(module)?;
    check::check_module(module, shader, root_signature)?;
    bitcode::write(module, &|variable| globals::section(variable).is_some())
}

/// The parts that follow from the module and are not among `known`, which has the bitcode.
fn missing_parts(module: &Module, shader: &Shader, known: &[Part]) -> Result<Vec<Part<'static>>> {
    let mut parts = derived_parts(module, shader)?;
    if let Some(program) = known.iter().find(|part| part.name == PartName::DXIL) {
        let in_text = || module.named_metadata_spans(bitcode::COMPILE_UNITS).next().is_some();
        let has_debug_info = bitcode::has_debug_info(&program.data).unwrap_or_else(in_text);
        parts.push(Part::new(
            PartName::HASH,
            ShaderHash::of(&program.data, has_debug_info).as_bytes().to_vec(),
            program.span,
        ));
    }
    parts.extend(
        front::root_signature::read(module, shader)?.map(|root| Part::new(PartName::RTS0, root.write(), root.span)),
    );
    parts.retain(|part| known.iter().all(|known| known.name != part.name));
    parts.sort_by_key(|part| PartName::BUILT.iter().position(|&built| built == part.name));
    Ok(parts)
}
