//! Holds the record of an entry point against its function.

use super::Sizes;
use super::signatures::scalars;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::Stage;
use crate::ir::{Global, Program, TypeDef, TypeId};
use crate::shader::{EntryPoint, Shader, StageState};

pub fn check(program: &Program, sizes: &Sizes, shader: &Shader, faults: &mut Diagnostics) {
    for entry in &shader.entry_points {
        faults.keep(entry_function(program, sizes, entry).map_err(|faults| super::in_entry(faults, entry)));
    }
}

fn function<'p>(program: &'p Program, name: Option<&str>, what: &str, at: Span) -> Result<&'p Global> {
    let found = name.and_then(|name| program.find_global(name)).map(|id| &program[id]);
    found.filter(|it| it.function().is_some()).ok_or_else(|| error(at, format!("its record names no {what}")))
}

fn entry_function(program: &Program, sizes: &Sizes, entry: &EntryPoint) -> Result<()> {
    let own = function(program, entry.symbol.as_deref(), "function", entry.span)?;
    if let Some(StageState::Hull { input_control_points: inputs, output_control_points: outputs, .. }) = entry.state {
        let patch = function(program, entry.patch_constant_function.as_deref(), "patch constant function", entry.span)?;
        parameters(program, sizes, patch, &[]).map_err(|faults| faults.within("the patch constant function"))?;
        // A hull shader without code passes its control points through.
        if own.body().is_none() {
            ensure!(
                outputs <= inputs,
                entry.span,
                "it passes {inputs} control points through, but has {outputs} outputs"
            );
            let total = u64::from(scalars(&entry.signatures.output)) * u64::from(outputs);
            ensure!(total <= 3968, entry.span, "its control points have {total} components, but may have 3968");
            return Ok(());
        }
    }
    ensure!(own.body().is_some(), entry.span, "its function is declared but not defined");
    let (payload, attributes) = (("payload", entry.payload_size), ("attributes", entry.attribute_size));
    let wanted: &[_] = match entry.stage {
        Stage::AnyHit | Stage::ClosestHit => &[payload, attributes],
        Stage::Miss => &[payload],
        Stage::Callable => &[("parameter", entry.payload_size)],
        _ => &[],
    };
    parameters(program, sizes, own, wanted)
}

/// `wanted` has what each parameter is, and the size that the record gives it.
fn parameters(program: &Program, sizes: &Sizes, function: &Global, wanted: &[(&str, Option<u32>)]) -> Result<()> {
    let (at, types) = (function.span, &program.types);
    let (result, parameters) = types.signature(function.ty).ok_or_else(|| error(at, "it is no function"))?;
    ensure!(result == TypeId::VOID, at, "it must return `void`");
    ensure!(parameters.len() == wanted.len(), at, "it must have {} parameters, not {}", wanted.len(), parameters.len());
    for (&parameter, &(what, stated)) in parameters.iter().zip(wanted) {
        let ty = match types[parameter] {
            TypeDef::Pointer(Some(pointee), _) => pointee,
            TypeDef::Pointer(None, _) => continue,
            _ => parameter,
        };
        ensure!(matches!(types[ty], TypeDef::Struct { .. }), at, "its {what} must be a struct");
        let (size, stated) = (sizes.of(ty, at)?, stated.unwrap_or(0));
        ensure!(size <= stated.into(), at, "its record gives its {what} {stated} bytes, but the type has {size}");
    }
    Ok(())
}
