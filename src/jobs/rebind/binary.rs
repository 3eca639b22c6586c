//! Rebinds a container, or a program on its own.

use rustc_hash::FxHashMap;
use zerocopy::IntoBytes;

use super::{Job, RootSignatureChange, root_signatures};
use crate::container::program::{ProgramPart, ShaderHash};
use crate::container::rdat::RuntimeData;
use crate::container::{Part, PartName, Parts, digest, psv, rdat};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::front::finished;
use crate::ir::{self, Program};
use crate::jobs::load::{self, Binary, Form};
use crate::root_signature::RootSignature;
use crate::shader::{Matches, Plan, Shader};
use crate::{bitcode, passes};

/// One copy of the program: the one that runs, the one with debug info, or the one that has only metadata.
struct ProgramInPart {
    program: Program,
    shader: Shader,
}

impl ProgramInPart {
    fn read(bitcode: Cursor) -> Result<Self> {
        let program = bitcode::read(bitcode)?;
        Ok(Self { shader: finished::read(&program)?, program })
    }

    /// The new bitcode, unless nothing changes.
    fn rebind(&mut self, plan: &Plan, change: &RootSignatureChange) -> Result<Option<Vec<u8>>> {
        let has_changed = root_signatures::change_in_program(&mut self.program, &self.shader, change)?;
        if !has_changed && self.shader.resources.iter().all(|resource| plan.move_of(resource).is_none()) {
            return Ok(None);
        }
        passes::rebind::rebind(&mut self.program, &self.shader, plan)?;
        bitcode::write(ir::verify(&self.program)?).map(Some)
    }

    /// Takes the names that it lacks from a twin.
    fn add_names(&mut self, twin: &Shader) {
        let names: FxHashMap<_, _> = twin.resources.iter().map(|it| ((it.ty.class, it.id), &it.name)).collect();
        for resource in self.shader.resources.iter_mut().filter(|resource| resource.name.is_empty()) {
            resource.name = names.get(&(resource.ty.class, resource.id)).map_or_else(String::new, |&name| name.clone());
        }
    }
}

pub fn rebind(bytes: &[u8], job: Job) -> Result<(Vec<u8>, Matches)> {
    let binary = Binary::open(bytes)?;
    let (new, matches) = match binary.form {
        Form::Container => {
            let (parts, matches) = rebind_parts(&binary.parts, job)?;
            (parts.map(|parts| parts.write_as(digest::state(bytes))).transpose()?, matches)
        }
        Form::Bitcode | Form::Program => rebind_program(&binary, job)?,
        form => {
            let fault = error(Span::at(0), format!("this is {form}, which only describes a shader"));
            return Err(fault.help("rebind the shader's own container").kind(ErrorKind::WrongInput));
        }
    };
    Ok((new.unwrap_or_else(|| bytes.to_vec()), matches))
}

fn rebind_program(binary: &Binary, job: Job) -> Result<(Option<Vec<u8>>, Matches)> {
    let (mut module, change) = (ProgramInPart::read(binary.program()?)?, &job.options.root_signature);
    if let RootSignatureChange::Replace(_) = change {
        let fault = error(Span::at(0), format!("{} has no place for a root signature", binary.form));
        return Err(fault.help("rebind its container").kind(ErrorKind::WrongInput));
    }
    let (plan, matches) = job.plan(&module.shader)?;
    root_signatures::check(&module.program, &module.shader, None, &plan, change)?;
    let new = match (module.rebind(&plan, change)?, binary.best_part()) {
        (Some(bitcode), Some(part)) => Some(ProgramPart::read(part.cursor())?.with_bitcode(&bitcode)),
        (bitcode, _) => bitcode,
    };
    Ok((new, matches))
}

/// The new parts, unless nothing changes.
fn rebind_parts<'a>(old: &Parts<'a>, job: Job) -> Result<(Option<Parts<'a>>, Matches)> {
    let read = |part: &Part| ProgramInPart::read(ProgramPart::read(part.cursor())?.bitcode);
    let (mut main, change) = (read(load::program_part(old)?)?, &job.options.root_signature);
    let mut twins = Vec::new();
    for part in [PartName::STAT, PartName::ILDB].into_iter().filter_map(|name| old.find(name)) {
        let twin = read(part)?;
        main.add_names(&twin.shader);
        twins.push((part.name, twin));
    }
    let runtime_data = old.find(PartName::RDAT);
    if let Some(part) = runtime_data {
        main.shader.subobjects = RuntimeData::read(part.cursor())?.subobjects;
    }
    let (plan, matches) = job.plan(&main.shader)?;
    let is_kept = matches!(change, RootSignatureChange::Keep);
    if plan.is_empty() && is_kept {
        return Ok((None, matches));
    }
    let own = old.find(PartName::RTS0).filter(|_| is_kept).map(|part| RootSignature::read_valid(part.cursor()));
    root_signatures::check(&main.program, &main.shader, own.transpose()?, &plan, change)?;

    let mut new = old.clone();
    if let Some(part) = old.find(PartName::PSV0) {
        let starts = plan
            .moves(&main.shader)
            .map(|(old, new)| ((old.ty.class, old.binding.space, old.binding.register), new.binding));
        let moved: FxHashMap<_, _> = starts.collect();
        let bytes = psv::move_bindings(part.cursor(), |class, old| {
            *moved.get(&(class, old.space, old.register)).unwrap_or(&old)
        })?;
        replace(&mut new, part.name, bytes);
    }
    if let Some(part) = runtime_data {
        let mut bytes =
            rdat::move_bindings(part.cursor(), |class, id, old| plan.new_binding(class, id).unwrap_or(old))?;
        if let Some(subobjects) = root_signatures::changed_subobjects(&main.shader, change) {
            bytes = rdat::with_subobjects(Cursor::new(&bytes, part.span.start()), subobjects)?;
        }
        replace(&mut new, part.name, bytes);
    }
    match change {
        RootSignatureChange::Replace(signature) if main.shader.sole_entry().is_some() => {
            // Private data must stay last.
            let place = new.parts.iter().position(|part| part.name == PartName::PRIV).unwrap_or(new.parts.len());
            if old.find(PartName::RTS0).is_none() {
                new.parts.insert(place, Part::new(PartName::RTS0, Vec::new(), Span::at(0)));
            }
            replace(&mut new, PartName::RTS0, signature.write());
        }
        RootSignatureChange::Drop => new.parts.retain(|part| part.name != PartName::RTS0),
        _ => {}
    }
    // The program that runs comes first, so that a hash of the debug part can take the place of its own.
    for (name, mut module) in [(PartName::DXIL, main)].into_iter().chain(twins) {
        let Some(bitcode) = module.rebind(&plan, change)? else { continue };
        if let Some(part) = old.find(PartName::HASH).filter(|_| name != PartName::STAT) {
            let is_debug = name == PartName::ILDB;
            if !is_debug || ShaderHash::read(part.cursor())?.includes_source() {
                replace(&mut new, part.name, ShaderHash::of(&bitcode, is_debug).as_bytes().to_vec());
            }
        }
        replace(&mut new, name, ProgramPart::read(old.require(name)?.cursor())?.with_bitcode(&bitcode));
    }
    Ok((Some(new), matches))
}

fn replace(parts: &mut Parts, name: PartName, data: Vec<u8>) {
    if let Some(part) = parts.parts.iter_mut().find(|part| part.name == name) {
        part.data = data.into();
    }
}
