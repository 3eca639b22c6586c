//! Checks any input, or the shaders of a pipeline.

use super::build::is_root_signature;
use super::input::Input;
use super::load::{self, Binary, Form};
use super::reflect::reflect;
use super::root_signature::is_bare_part;
use crate::bitcode;
use crate::check::leftovers::{self, Setting};
use crate::check::pipeline::Participant;
pub use crate::check::state_object::LocalRootSignature;
use crate::check::{
    check_code, check_flags, check_library, check_model, check_needs, check_records, hints, parts, pipeline,
};
use crate::container::digest::{self, DigestState};
use crate::container::rdat::RuntimeData;
use crate::container::{self, PartName};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, Error, Result, both, ensure};
use crate::dxil::Stage;
use crate::dxil::operations::OPERATION_PREFIX;
use crate::front::{self, code, finished};
use crate::ir::{Definitions, Program};
use crate::report::listing;
use crate::root_signature::RootSignature;
use crate::shader::Shader;
use crate::text::{self, Module};

/// The root signatures that host code will use.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Takes the place of a shader's own root signature, or of a library's global ones.
    pub root_signature: Option<RootSignature>,
    /// Each takes the place of a library's own local root signature for the shaders that it is for.
    pub local_root_signatures: Vec<LocalRootSignature>,
}

/// Checks a module in any dialect, a container or a root signature.
///
/// Its bindings are held against `root_signature`, or else against its own.
pub fn check(input: &Input, root_signature: Option<&RootSignature>) -> std::result::Result<(), Error> {
    input.attempt(|| check_input(input, root_signature, &[]))
}

/// Like [`check`], with local root signatures for a library.
pub fn check_with(input: &Input, options: &CheckOptions) -> std::result::Result<(), Error> {
    input.attempt(|| check_input(input, options.root_signature.as_ref(), &options.local_root_signatures))
}

/// Checks each shader of one pipeline, by itself and against the others, and gives a result for each.
///
/// They may come in any order. A fault between two stages is reported for the later.
pub fn check_pipeline(inputs: &[Input], options: &CheckOptions) -> Vec<std::result::Result<(), Error>> {
    let shaders: Vec<_> = inputs.iter().map(reflect).collect();
    let participants = inputs
        .iter()
        .zip(&shaders)
        .map(|(input, shader)| shader.as_ref().ok().map(|shader| Participant { file: input.name(), shader }));
    // With a stage missing, its neighbours would be held against each other.
    let Some(all) = participants.collect::<Option<Vec<_>>>() else {
        return inputs.iter().map(|input| check_with(input, options)).collect();
    };
    // Unless host code gives one, the root signature of any stage is that of the whole pipeline.
    let first_own = || all.iter().find_map(|it| Some((it.file, own_root_signature(it.shader)?)));
    let shared = options.root_signature.is_none().then(first_own).flatten();
    let signature = options.root_signature.as_ref().or(shared.as_ref().map(|it| &it.1));
    let by_itself = |input: &Input, shader: &Shader| {
        if let (Some((file, first)), Some(own), Some(entry)) =
            (&shared, own_root_signature(shader), shader.sole_entry())
        {
            ensure!(own == *first, entry.span, "its root signature is not the one in {file}");
        }
        check_input(input, signature, &options.local_root_signatures)
    };
    let results = inputs.iter().zip(&all).zip(pipeline::check(&all));
    results.map(|((input, it), linked)| input.attempt(|| both(by_itself(input, it.shader), linked).map(drop))).collect()
}

fn own_root_signature(shader: &Shader) -> Option<RootSignature> {
    RootSignature::read_embedded(shader.root_signature.as_ref()?, Default::default()).ok()
}

fn check_input(input: &Input, given: Option<&RootSignature>, locals: &[LocalRootSignature]) -> Result<()> {
    let mut faults = Diagnostics::default();
    let shader = match input.bytes() {
        Some(bytes) if is_bare_part(bytes) => check_alone(&RootSignature::read_valid(Cursor::new(bytes, 0))?),
        None if RootSignature::starts(input.source()?.code()) => {
            check_alone(&RootSignature::from_text(&input.source()?.to_text(), None, None)?)
        }
        Some(bytes) => check_binary(bytes, given, &mut faults),
        None => input.source().and_then(Module::parse).and_then(|module| check_text(&module, given, &mut faults)),
    };
    if let Some(library) = faults.keep(shader).flatten().filter(|it| it.target.stage == Stage::Library) {
        faults.keep(check_library(&library, given, locals));
    }
    faults.finish()
}

/// Gives the shader, unless it is a root signature alone.
fn check_text(module: &Module, given: Option<&RootSignature>, faults: &mut Diagnostics) -> Result<Option<Shader>> {
    if is_root_signature(module) {
        return check_alone(&front::root_signature::read_target(module)?);
    }
    let mut shader = front::shader(module)?;
    let commented = faults.keep(listing::root_signature(module.source)).flatten();
    faults.keep(check_model(module, &shader, given.or(commented.as_ref())));
    let is_listing = finished::is_from_dxc(module);
    if front::is_finished(module)? {
        faults.keep(check_records(module, &shader));
    }
    let calls =
        |prefix: &str| module.global_ids().any(|id| module.global(id).name.bytes().starts_with(prefix.as_bytes()));
    // Code that is yet to be lowered has no handles or flags to speak of.
    if !front::is_finished(module)? || calls("llvm.dx.") || !(is_listing || calls(OPERATION_PREFIX)) {
        for (_, attachment) in module.attachments(hints::LOOP)? {
            faults.keep(module.tuple(&attachment.node, "a loop").and_then(|node| hints::loop_hints(module, &node)));
        }
        return Ok(Some(shader));
    }
    let program = text::resolve(module)?;
    check_lowered(&program, &mut shader, is_listing.then_some(Setting::Listing), faults)?;
    Ok(Some(shader))
}

/// Also gives the shader its functions. `setting` is where the program stands, if it is meant for the validator.
fn check_lowered(
    program: &Program,
    shader: &mut Shader,
    setting: Option<Setting>,
    faults: &mut Diagnostics,
) -> Result<()> {
    shader.functions = code::functions(program, shader)?;
    faults.keep(check_code(program, shader));
    if faults.is_empty() {
        faults.keep(check_needs(&shader.functions, shader));
    }
    faults.keep(check_flags(program, shader));
    faults.keep(setting.map_or(Ok(()), |setting| leftovers::check(program, shader, setting)));
    Ok(())
}

/// Gives the shader, unless it is a root signature alone.
fn check_binary(bytes: &[u8], given: Option<&RootSignature>, faults: &mut Diagnostics) -> Result<Option<Shader>> {
    let binary = Binary::open(bytes)?;
    let (container, is_container) = (&binary.parts, binary.form == Form::Container);
    if is_container && digest::state(binary.bytes) == DigestState::Wrong {
        faults.add(digest::mismatch());
    }
    let own = container.find(PartName::RTS0).and_then(|part| faults.keep(RootSignature::read_valid(part.cursor())));
    if matches!(container.parts.as_slice(), [only] if only.name == PartName::RTS0) {
        return own.as_ref().map_or(Ok(None), check_alone);
    }
    if is_container {
        load::program_part(container)?;
    }
    let program = bitcode::read(binary.program()?)?;
    let mut shader = finished::read(&program)?;
    if is_container {
        faults.keep(container::refuse_gaps(binary.bytes));
        faults.keep(parts::check(container, &program, &shader));
    }
    // Reflection data has only the resources of a program.
    let has_code = is_container || program.bodies().next().is_some();
    if has_code {
        faults.keep(check_records(&program, &shader));
    }
    // It only gives names to the messages: neither the validator nor D3D12 reads it.
    _ = load::add_reflection(&mut shader, container);
    faults.keep(check_model(&program, &shader, given.or(own.as_ref())));
    if has_code {
        let setting = if is_container { Setting::Container } else { Setting::Listing };
        let is_for_validator = is_container || finished::is_from_dxc(&program);
        check_lowered(&program, &mut shader, is_for_validator.then_some(setting), faults)?;
    }
    // `parts::check` has reported a part that cannot be read.
    if let Some(Ok(data)) = container.find(PartName::RDAT).map(|part| RuntimeData::read(part.cursor())) {
        shader.subobjects = data.subobjects;
    }
    Ok(Some(shader))
}

fn check_alone(signature: &RootSignature) -> Result<Option<Shader>> {
    signature.check_size(signature.span).map(|()| None)
}
