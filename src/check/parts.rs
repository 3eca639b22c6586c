//! Holds a container's parts against the module in its DXIL part.

use serde_json::Value;

use crate::container::program::{Program, ShaderHash, read_features};
use crate::container::signature::with_ties_settled;
use crate::container::{Part, PartName, Parts};
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::Stage;
use crate::emit::parts::derived_parts;
use crate::ir::Definitions;
use crate::report::dump;
use crate::shader::Shader;

pub fn check(container: &Parts, module: &dyn Definitions, shader: &Shader) -> Result<()> {
    let mut faults = Diagnostics::default();
    faults.keep(check_program(container, shader));
    let is_library = shader.target.stage == Stage::Library;
    for expected in faults.keep(derived_parts(module, shader)).into_iter().flatten() {
        faults.keep(match container.find(expected.name) {
            Some(actual) if actual.name == PartName::SFI0 => compare_features(actual, shader),
            Some(actual) => compare(actual, &expected, shader.target.stage),
            // DXC describes a library in RDAT instead, and leaves out an SFI0 that is empty.
            None if is_library || expected.name == PartName::SFI0 && shader.flags.features().is_empty() => Ok(()),
            None => container.require(expected.name).map(drop),
        });
    }
    faults.finish()
}

fn check_program(container: &Parts, shader: &Shader) -> Result<()> {
    let part = container.require(PartName::DXIL)?;
    let (Program { stage, shader_model, dxil, bitcode }, target) = (Program::read(part.cursor())?, shader.target);
    let (stated, actual) = ((stage, shader_model, dxil), (target.stage, target.shader_model, target.dxil));
    let describe = |(stage, model, dxil)| format!("a {stage} shader of model {model} in DXIL {dxil}");
    ensure!(
        stated == actual,
        part.span,
        "the program header says {}, but the module is {}",
        describe(stated),
        describe(actual)
    );
    let Some(part) = container.find(PartName::HASH) else { return Ok(()) };
    let hash = ShaderHash::read(part.cursor())?;
    // A hash that includes the source is of the debug module.
    ensure!(
        hash.includes_source() || hash.md5 == ShaderHash::of(bitcode.rest(), false).md5,
        part.span,
        "HASH is not the MD5 of the program"
    );
    Ok(())
}

fn compare_features(part: &Part, shader: &Shader) -> Result<()> {
    let (stated, needed) = (read_features(part.cursor())?, shader.flags.features());
    let mut faults = Diagnostics::default();
    for feature in (needed - stated).descriptions() {
        faults.add(error(part.span, format!("SFI0 lacks \"{feature}\", which the module's flags require")));
    }
    for feature in (stated - needed).descriptions() {
        faults.add(error(part.span, format!("SFI0 requires \"{feature}\", which the module's flags do not")));
    }
    faults.finish()
}

/// Compares what the parts say, since compilers order their strings differently.
fn compare(actual: &Part, expected: &Part, stage: Stage) -> Result<()> {
    if actual.data == expected.data {
        return Ok(());
    }
    let contents = |part| dump::contents(&with_ties_settled(part)?, Some(stage));
    compare_values(actual.name.to_string(), &contents(actual)?, &contents(expected)?, actual.span)
}

fn compare_values(path: String, stated: &Value, derived: &Value, at: Span) -> Result<()> {
    match (stated, derived) {
        (Value::Object(stated), Value::Object(derived)) => {
            derived.iter().try_for_each(|(key, derived)| {
                compare_values(format!("{path}.{key}"), stated.get(key).unwrap_or(&Value::Null), derived, at)
            })?;
        }
        (Value::Array(stated), Value::Array(derived)) => {
            let (has, needs) = (stated.len(), derived.len());
            ensure!(has == needs, at, "{path} has {has} entries, but the module gives {needs}");
            let mut pairs = stated.iter().zip(derived).enumerate();
            pairs.try_for_each(|(n, (stated, derived))| compare_values(format!("{path}[{n}]"), stated, derived, at))?;
        }
        _ => ensure!(stated == derived, at, "{path} is {stated}, but the module gives {derived}"),
    }
    Ok(())
}
