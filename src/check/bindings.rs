//! Holds a shader's resources against its root signatures.

use rustc_hash::FxHashMap;

use super::state_object::{self, LocalRootSignature};
use crate::diagnostic::{Diagnostics, Result, Span, ensure};
use crate::dxil::{FeatureFlags, Stage};
use crate::front;
use crate::ir::Definitions;
use crate::root_signature::{Coverage, RootSignature};
use crate::shader::{Resource, Shader};

/// What LLVM checks: the module's own root signatures are valid, and cover a shader's resources.
pub fn check_root_signatures(module: &dyn Definitions, shader: &Shader) -> Result<()> {
    let own = front::root_signature::read(module, shader)?;
    own.map_or(Ok(()), |it| it.check_covers(shader.target.stage, &shader.resources))
}

/// Of a library, this checks only that its own root signatures are valid.
pub fn check(module: &dyn Definitions, shader: &Shader, given: Option<&RootSignature>) -> Result<()> {
    let own = front::root_signature::read(module, shader)?;
    let (Some(signature), Some(entry)) = (given.or(own.as_ref()), shader.sole_entry()) else { return Ok(()) };
    ensure!(!signature.is_local(), entry.span, "a {} shader cannot have a local root signature", entry.stage);
    serves(signature, entry.stage, shader.resources.iter(), shader.flags.features(), entry.span)
}

fn serves<'r>(
    signature: &RootSignature,
    stage: Stage,
    resources: impl Iterator<Item = &'r Resource>,
    features: FeatureFlags,
    at: Span,
) -> Result<()> {
    let mut faults = Diagnostics::default();
    faults.keep(Coverage::of(signature, stage).check(resources));
    faults.keep(signature.check_heaps(features, at));
    faults.keep(signature.check_size(at));
    faults.finish()
}

/// `global` and `locals` take the place of the library's own root signatures.
pub fn check_library(shader: &Shader, global: Option<&RootSignature>, locals: &[LocalRootSignature]) -> Result<()> {
    let mut faults = Diagnostics::default();
    faults.keep(state_object::check(shader, global, locals));
    let functions: FxHashMap<_, _> = shader.functions.iter().map(|it| (it.mangled_name.as_str(), it)).collect();
    let mut is_checked = vec![false; shader.resources.len()];
    for entry in &shader.entry_points {
        let Some(function) = entry.symbol.as_deref().and_then(|it| functions.get(it)) else { continue };
        function.resources.iter().for_each(|&it| is_checked[it] = true);
        let own = entry.root_signature.as_ref().map(|it| RootSignature::read_embedded(it, entry.span));
        let own = own.and_then(|it| faults.keep(it));
        if let Some(signature) = global.or(own.as_ref()).filter(|_| !state_object::is_in_state_object(entry.stage)) {
            let resources = function.resources.iter().map(|&it| &shader.resources[it]);
            let result = serves(signature, entry.stage, resources, function.features, entry.span);
            faults.keep(result.map_err(|faults| super::in_entry(faults, entry)));
        }
    }
    // It is not known which shaders come to use the rest, so any local root signature may hold it.
    if let Some(global) = global {
        let own_locals = state_object::own_locals(shader);
        let all_locals = locals.iter().map(|it| &it.signature).chain(&own_locals);
        let all_locals: Vec<_> = all_locals.map(|it| Coverage::of(it, Stage::Library)).collect();
        let rest = shader.resources.iter().zip(is_checked).filter(|it| !it.1).map(|it| it.0);
        let rest = rest.filter(|it| !all_locals.iter().any(|local| local.holds(it)));
        faults.keep(Coverage::of(global, Stage::Library).check(rest));
        faults.keep(global.check_size(shader.entry_points.first().map_or(Span::at(0), |it| it.span)));
    }
    faults.finish()
}
