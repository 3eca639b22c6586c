//! Holds a container's parts against the module in its DXIL part, by the validator's rules.

use rustc_hash::FxHashSet;

use crate::container::contents::{Compare, Difference};
use crate::container::debug::CompilerVersion;
use crate::container::program::{ProgramPart, ShaderHash, read_features};
use crate::container::psv::Psv;
use crate::container::rdat::RuntimeData;
use crate::container::{Part, PartName, Parts, signature};
use crate::diagnostic::{Diagnostics, ErrorKind, Result, ensure, error};
use crate::dxil::{Stage, Version};
use crate::emit::parts::{declared, pipeline_state, runtime_data, signature_part};
use crate::ir::Program;
use crate::shader::{Shader, Target};

/// The latest validator whose parts are known in full.
const LAST_KNOWN: Version = Version::new(1, 10);

/// A library's `program` must have its bodies.
pub fn check(container: &Parts, program: &Program, shader: &Shader) -> Result<()> {
    let (mut faults, mut seen, target) = (Diagnostics::default(), FxHashSet::default(), &shader.target);
    for part in &container.parts {
        faults.keep(match part.name {
            name if !seen.insert(name) => Err(error(part.span, format!("the container has a second {name} part"))),
            name if !belongs(name, target.stage) => Err(stray(part, target.stage)),
            PartName::DXIL | PartName::ILDB => check_header(part, target),
            PartName::SFI0 => check_features(part, shader),
            PartName::ISG1 | PartName::OSG1 | PartName::PSG1 => check_signature(part, shader),
            PartName::PSV0 => pipeline_state(program, shader).and_then(|derived| Psv::verify(part, &derived, target)),
            PartName::RDAT => check_runtime_data(part, program, shader),
            PartName::VERS => CompilerVersion::check_layout(part.cursor()),
            PartName::HASH => check_size(part, size_of::<ShaderHash>()),
            _ => Ok(()),
        });
    }
    for name in required(shader) {
        faults.keep(container.require(name).map(drop));
    }
    faults.finish().map_err(|faults| faults.kind(ErrorKind::Mismatch))
}

fn belongs(name: PartName, stage: Stage) -> bool {
    match name {
        PartName::DXIL | PartName::SFI0 | PartName::HASH | PartName::STAT | PartName::RDEF => true,
        PartName::ILDB | PartName::ILDN | PartName::PRIV => true,
        PartName::RDAT | PartName::VERS => stage == Stage::Library,
        PartName::ISG1 | PartName::OSG1 | PartName::PSV0 | PartName::RTS0 => stage != Stage::Library,
        PartName::PSG1 => matches!(stage, Stage::Hull | Stage::Domain | Stage::Mesh),
        _ => false,
    }
}

fn required(shader: &Shader) -> Vec<PartName> {
    if shader.target.stage == Stage::Library {
        return vec![PartName::RDAT];
    }
    [PartName::SFI0, PartName::PSV0].into_iter().chain(signature::names(shader)).collect()
}

#[cold]
fn stray(part: &Part, stage: Stage) -> Diagnostics {
    let holder = if stage == Stage::Library { "a library".into() } else { format!("a {stage} shader") };
    error(part.span, format!("the validator takes no {} part in {holder}", part.name))
}

fn check_size(part: &Part, size: usize) -> Result<()> {
    ensure!(part.data.len() == size, part.span, "{} has {} bytes, not {size}", part.name, part.data.len());
    Ok(())
}

/// Nothing reads the header's version of DXIL, and Mesa always writes 1.0 there. The validator does
/// not read its stage either, but the runtime does.
fn check_header(part: &Part, target: &Target) -> Result<()> {
    let ProgramPart { stage, shader_model, .. } = ProgramPart::read(part.cursor())?;
    ensure!(
        shader_model == target.shader_model && (stage == target.stage || part.name == PartName::ILDB),
        part.span,
        "the program header says a {stage} shader of model {shader_model}, but the module is a {} shader of model {}",
        target.stage,
        target.shader_model
    );
    Ok(())
}

fn check_features(part: &Part, shader: &Shader) -> Result<()> {
    check_size(part, size_of::<u64>())?;
    let (stated, needed) = (read_features(part.cursor())?, shader.flags.features());
    let mut faults = Diagnostics::default();
    for feature in needed.difference(stated).descriptions() {
        faults.add(error(part.span, format!("SFI0 lacks \"{feature}\", which the module's flags require")));
    }
    for feature in stated.difference(needed).descriptions() {
        faults.add(error(part.span, format!("SFI0 requires \"{feature}\", which the module's flags do not")));
    }
    faults.finish()?;
    ensure!(stated == needed, part.span, "SFI0 is {:#x}, but the module gives {:#x}", stated.bits(), needed.bits());
    Ok(())
}

/// The validator wants the very bytes that it would write, but for the order of rows that tie.
fn check_signature(part: &Part, shader: &Shader) -> Result<()> {
    let derived = signature_part(part.name, shader)?;
    if part.data == derived.data {
        return Ok(());
    }
    let (stated, derived) = (signature::with_ties_settled(part)?, signature::with_ties_settled(&derived)?);
    if let Some(difference) = signature::read(stated.cursor())?.difference(&signature::read(derived.cursor())?) {
        return Err(mismatch(part, difference.in_field("elements")));
    }
    if stated.data == derived.data { Ok(()) } else { Err(laid_out_otherwise(part, &shader.target)) }
}

/// The validator takes the subobjects from the part, and wants the very bytes that it would then write.
fn check_runtime_data(part: &Part, program: &Program, shader: &Shader) -> Result<()> {
    let (stated, target) = (RuntimeData::read(part.cursor())?, &shader.target);
    let (derived, mut faults) = (runtime_data(program, shader, Some(&stated))?, Diagnostics::default());
    stated.differences(&derived).into_iter().for_each(|difference| faults.add(mismatch(part, difference)));
    faults.finish()?;
    if stated.says_more() {
        let validator = target.validator;
        ensure!(
            validator > LAST_KNOWN,
            part.span,
            "RDAT has tables or fields that validator {validator} does not know"
        );
    } else if derived.write(&declared(program), None)? != *part.data {
        return Err(laid_out_otherwise(part, target));
    }
    Ok(())
}

#[cold]
fn mismatch(part: &Part, Difference { path, detail }: Difference) -> Diagnostics {
    error(part.span, format!("{}{path} {detail}", part.name))
}

#[cold]
fn laid_out_otherwise(part: &Part, target: &Target) -> Diagnostics {
    let message = format!(
        "{} says what the module does, but not in the bytes that validator {} takes",
        part.name, target.validator
    );
    error(part.span, message)
}
