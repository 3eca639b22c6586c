//! The rules for the versions that a module states.

use crate::diagnostic::{Diagnostics, Result, Span, ensure};
use crate::dxil::{Stage, Version, records};
use crate::ir::Definitions;
use crate::shader::Target;

/// The minor version of the newest shader model, DXIL and validator.
const NEWEST: u32 = 10;

/// The shader model of `lib_6_x`, a library that is only for linking.
const OFFLINE: Version = Version::new(6, 15);

pub fn check(module: &dyn Definitions, target: &Target, faults: &mut Diagnostics) {
    faults.keep(shader_model(target, place(module, records::SHADER_MODEL)));
    faults.keep(dxil(target, place(module, records::DXIL_VERSION)));
    faults.keep(validator(target, place(module, records::VALIDATOR_VERSION)));
}

/// Where a version is stated, or else implied.
pub fn place(module: &dyn Definitions, name: &str) -> Span {
    let stated = module.sole_tuple(name).ok().flatten().map(|tuple| tuple.span);
    stated.or(module.triple().map(|triple| triple.1)).unwrap_or_default()
}

fn shader_model(&Target { stage, shader_model: model, .. }: &Target, at: Span) -> Result<()> {
    let is_known = model.major == 6 && model.minor <= NEWEST || (model, stage) == (OFFLINE, Stage::Library);
    ensure!(is_known, at, "DXIL has shader models 6.0 to 6.{NEWEST}, not {model}");
    let first = match stage {
        Stage::Mesh | Stage::Amplification => 5,
        _ => 0,
    };
    ensure!(model.minor >= first, at, "a {stage} shader needs shader model 6.{first}, not {model}");
    Ok(())
}

fn validator(&Target { validator, .. }: &Target, at: Span) -> Result<()> {
    let is_known = validator.major == 1 && validator.minor <= NEWEST || validator == Version::default();
    ensure!(is_known, at, "the validators are 1.0 to 1.{NEWEST}, not {validator}");
    Ok(())
}

fn dxil(&Target { shader_model: model, dxil, .. }: &Target, at: Span) -> Result<()> {
    let wanted = Version::new(1, model.minor);
    ensure!(dxil == wanted || model == OFFLINE, at, "shader model {model} needs DXIL {wanted}, not {dxil}");
    Ok(())
}

/// What a module may be only while it is not for the validator.
pub fn is_for_validator(module: &dyn Definitions, target: &Target) -> Result<()> {
    let Target { stage, shader_model: model, validator, .. } = *target;
    let at = place(module, records::SHADER_MODEL);
    ensure!(stage != Stage::Library || model.minor > 0, at, "a library needs shader model 6.1, not {model}");
    // DXC gives these libraries no validator, since they are only for linking.
    let is_for_linking = stage == Stage::Library && (model.minor < 3 || model == OFFLINE);
    let at = place(module, records::VALIDATOR_VERSION);
    ensure!(validator.major > 0 || is_for_linking, at, "validator {validator} means that it is not to be validated");
    Ok(())
}
