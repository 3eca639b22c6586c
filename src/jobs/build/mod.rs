//! From a module to a container: its parts as a file, or as globals in the text.

mod assemble;
mod globals;
mod original;
mod reflection;
mod supplied;

use self::assemble::Assembled;
pub(super) use self::globals::{embed_bitcode, embed_parts};
use self::original::Original;
use self::supplied::Supplied;
use super::disassemble::disassemble;
use super::input::Input;
use crate::container::digest::DigestState;
use crate::container::program::{ProgramPart, ShaderHash};
use crate::container::{self, Part, PartName, Parts};
use crate::diagnostic::{Error, ErrorKind, Result, Span, ensure, error};
use crate::dxil::{Stage, Version, records};
use crate::ir::Definitions;
use crate::report::listing;
use crate::root_signature::RootSignature;
use crate::shader::{Shader, Target};
use crate::text::{Draft, Module};
use crate::{bitcode, emit, front};

/// What [`build`] takes besides the module.
#[derive(Clone, Copy, Default)]
pub struct BuildOptions<'i> {
    /// Bitcode for the DXIL part, bare or in a container. Without it, that is the module's
    /// `@dx.dxil`, or else the module itself, assembled.
    pub bitcode: Option<&'i Input>,
    /// The container that the listing came from. What the listing does not say is carried over from it.
    pub from: Option<&'i Input>,
    /// Takes the place of the module's root signature, or of the original's.
    pub root_signature: Option<&'i RootSignature>,
    /// Whether to write the digest that D3D12 requires.
    pub sign: bool,
    /// Whether there must be a debug part. It may be one that the module supplies as a global.
    pub embed_debug: bool,
    /// Whether to leave out the debug part that a listing with debug info otherwise gives.
    pub strip_debug: bool,
}

/// Builds a container from a module, which is translated and lowered first if need be.
pub fn build(input: &Input, options: &BuildOptions) -> std::result::Result<Vec<u8>, Error> {
    let supplied = options.bitcode.map(|file| file.attempt(|| Supplied::read(file, options.sign))).transpose()?;
    let original = options.from.map(|file| file.attempt(|| Original::read(file))).transpose()?;
    input.attempt(|| {
        let mut draft = Draft::new(input.source()?);
        let mut job =
            Build { options, supplied: supplied.as_ref(), original: original.as_ref(), states_validator: true };
        // Only assembling needs the translated text, so the module is outlined once where it can be.
        let built = draft.pass(|module, edits| {
            if is_root_signature(module) {
                return front::root_signature::read_target(module)?.lone_container().map(Some);
            }
            let globals = globals::read(module)?;
            job.states_validator = module.named_metadata_spans(records::VALIDATOR_VERSION).next().is_some();
            if supplied.is_some() || has(&globals, PartName::DXIL) || front::is_finished(module)? {
                return job.container(module, globals).map(Some);
            }
            emit::translation(module, edits).map(|()| None)
        })?;
        built.map_or_else(|| draft.pass(|module, _| job.container(module, globals::read(module)?)), Ok)
    })
}

/// The listing of what [`build`] gives.
pub fn build_listing(input: &Input, options: &BuildOptions) -> std::result::Result<String, Error> {
    disassemble(&Input::binary(input.name(), build(input, options)?))
}

/// Whether it is what clang makes for the `rootsig_1_x` profiles.
pub(super) fn is_root_signature(module: &Module) -> bool {
    module.triple().is_some_and(|(triple, _)| triple.ends_with("-rootsignature"))
}

fn has(parts: &[Part], name: PartName) -> bool {
    parts.iter().any(|part| part.name == name)
}

/// Where an error about the whole module points.
fn place_of(module: &Module) -> Span {
    module.triple().map_or(Span::at(0), |triple| triple.1)
}

struct Build<'b> {
    options: &'b BuildOptions<'b>,
    supplied: Option<&'b Supplied>,
    original: Option<&'b Original<'b>>,
    /// Whether the module had `!dx.valver` before it was translated.
    states_validator: bool,
}

impl<'b> Build<'b> {
    /// The module's own part globals stand; the others are worked out or carried over.
    fn container(&self, module: &Module, mut parts: Vec<Part<'b>>) -> Result<Vec<u8>> {
        let (options, shader, at) = (self.options, front::shader(module)?, place_of(module));
        let stage = shader.target.stage;
        ensure!(
            stage == Stage::Library || !shader.entry_points.is_empty(),
            at,
            "a {stage} shader needs an entry point"
        );
        parts.retain(|part| match part.name {
            PartName::SRCI => false,
            PartName::ILDB => options.embed_debug && !options.strip_debug,
            PartName::DXIL | PartName::HASH => self.supplied.is_none(),
            name => name != PartName::RTS0 || options.root_signature.is_none(),
        });
        let root = self.root_signature(module, &shader, &parts)?;
        let embedded = parts.iter().find(|part| part.name == PartName::DXIL);
        let embedded = embedded.map(|part| Supplied::embedded(part, options.sign)).transpose()?;
        let stands_in = !parts.is_empty() || self.supplied.is_some();
        let assembled = &match self.supplied.cloned().or(embedded) {
            Some(given) => {
                root.as_ref().map_or(Ok(()), |root| root.check_covers(stage, &shader.resources))?;
                given.held_against(module, &shader)?
            }
            None => assemble::assemble(module, shader, root.as_ref(), self.original)?,
        };
        let mut made = self.made_parts(assembled, at)?;
        made.extend(root.map(|root| {
            self.original
                .and_then(|it| it.part_for(&root))
                .unwrap_or_else(|| Part::new(PartName::RTS0, root.write(), at))
        }));
        made.retain(|part| !has(&parts, part.name));
        parts.splice(0..0, made);
        if let Some(original) = self.original {
            original.carry_over(assembled, options.strip_debug, &mut parts, at)?;
        }
        if options.embed_debug && !options.strip_debug && !has(&parts, PartName::ILDB) {
            return Err(error(at, "there is no debug part to embed")
                .help("only debug info as DXC writes it can be kept; or supply a global with `section \"ILDB\"`")
                .kind(ErrorKind::Unsupported));
        }
        let container = self.lay_out(parts, &assembled.shader.target, at)?;
        if options.sign && stands_in {
            supplied::check_signable(&container, assembled).map_err(|faults| faults.relocated(|_| at))?;
        }
        container.write_as(if options.sign { DigestState::Signed } else { DigestState::Unsigned })
    }

    fn root_signature(&self, module: &Module, shader: &Shader, parts: &[Part]) -> Result<Option<RootSignature>> {
        let own = match parts.iter().find(|part| part.name == PartName::RTS0) {
            Some(part) => {
                Some(RootSignature::read_valid(part.cursor()).map_err(|faults| faults.relocated(|_| part.span))?)
            }
            None => front::root_signature::read(module, shader)?,
        };
        let own = own.map_or_else(|| listing::root_signature(module.source), |own| Ok(Some(own)))?;
        let carried = || self.original.and_then(|original| original.root_signature.clone());
        let root = self.options.root_signature.cloned().or(own).or_else(carried);
        ensure!(
            root.is_none() || shader.target.stage != Stage::Library,
            place_of(module),
            "a library cannot have a root signature part"
        );
        Ok(root)
    }

    /// The parts that hold the program or follow from it.
    fn made_parts(&self, assembled: &Assembled, at: Span) -> Result<Vec<Part<'static>>> {
        let Assembled { program, shader, bitcode, debug_bitcode, reflection } = assembled;
        let mut parts = emit::parts::derive(program, shader, self.original.map(|original| &original.parts))?;
        let hash = match debug_bitcode.as_ref().filter(|_| self.original.is_some_and(Original::hashes_source)) {
            Some(with_source) => ShaderHash::of(with_source, true),
            None => ShaderHash::of(bitcode, bitcode::has_debug_info(bitcode) == Some(true)),
        };
        // LLVM writes a hash whatever version it assumes for a module that states none.
        let validator = if self.states_validator { shader.target.validator } else { Version::default() };
        parts.extend(hash.part(&Target { validator, ..shader.target }, at));
        let debug_bitcode = debug_bitcode.as_ref().filter(|_| !self.options.strip_debug);
        let programs =
            [(PartName::DXIL, Some(bitcode)), (PartName::ILDB, debug_bitcode), (PartName::STAT, reflection.as_ref())];
        parts.extend(
            programs.into_iter().filter_map(|(name, data)| Some(Part { name, data: data?.clone().into(), span: at })),
        );
        Ok(parts)
    }

    /// Gives bare bitcode its program header, and orders the parts as the original's maker or else LLVM does.
    fn lay_out(&self, mut parts: Vec<Part<'b>>, target: &Target, at: Span) -> Result<Parts<'b>> {
        match self.original {
            Some(_) => container::sort_as_dxc_does(&mut parts),
            None => parts.sort_by_key(|part| (part.name == PartName::PRIV, llvm_rank(part.name))),
        }
        let finish = |Part { name, data, span }: Part<'b>| {
            let is_bare =
                matches!(name, PartName::DXIL | PartName::ILDB | PartName::STAT) && data.starts_with(&bitcode::MAGIC);
            Ok(Part::new(name, if is_bare { ProgramPart::write(target, &data, at)?.into() } else { data }, span))
        };
        parts.into_iter().map(finish).collect::<Result<_>>().map(Parts::new)
    }
}

fn llvm_rank(name: PartName) -> usize {
    PartName::BUILT.iter().take_while(|&&built| built != name).count()
}
