//! Holds an entry point's stage and settings against what it needs with all that it calls.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostics, Result, ensure};
use crate::dxil::{FeatureFlags, NodeLaunch, Stage, Version};
use crate::shader::{EntryPoint, LibraryFunction, Shader};

/// Run this only when the other rules pass, as it would repeat their faults with less precision.
pub fn check_needs(functions: &[LibraryFunction], shader: &Shader) -> Result<()> {
    let mut faults = Diagnostics::default();
    let by_name: FxHashMap<_, _> = functions.iter().map(|it| (it.mangled_name.as_str(), it)).collect();
    for entry in &shader.entry_points {
        let Some(function) = entry.symbol.as_deref().and_then(|it| by_name.get(it)) else { continue };
        for result in [place(entry, function, shader.target.shader_model), shared_memory(entry, function)] {
            faults.keep(result.map_err(|faults| super::in_entry(faults, entry)));
        }
    }
    faults.finish()
}

fn place(entry: &EntryPoint, function: &LibraryFunction, model: Version) -> Result<()> {
    let (stage, at, needed) = (entry.stage, entry.span, function.shader_model);
    ensure!(function.stages.contains(stage), at, "its code does what a {stage} shader cannot");
    ensure!(needed <= model, at, "it needs shader model {needed}, not {model}");
    let is_lone_thread = entry.node.as_ref().is_some_and(|node| node.launch == NodeLaunch::Thread);
    let has_group = stage.has_thread_groups() && !is_lone_thread;
    ensure!(
        has_group || !function.features.contains(FeatureFlags::REQUIRES_GROUP),
        at,
        "its code needs a thread group"
    );
    if let (Some([x, y, z]), true) = (entry.threads, function.features.contains(FeatureFlags::USES_DERIVATIVES)) {
        ensure!(model.minor >= 6, at, "derivatives in a {stage} shader need shader model 6.6, not {model}");
        let makes_quads = if [y, z] == [1, 1] { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 };
        ensure!(
            has_group && makes_quads,
            entry.threads_span,
            "derivatives need quads, which {x}x{y}x{z} threads do not make"
        );
    }
    Ok(())
}

fn shared_memory(entry: &EntryPoint, function: &LibraryFunction) -> Result<()> {
    let usual = match entry.stage {
        Stage::Mesh => 28 << 10,
        stage if stage.has_thread_groups() => 32 << 10,
        _ => 0,
    };
    let (bytes, most) = (function.group_shared_bytes, entry.group_shared_limit.unwrap_or(usual));
    ensure!(bytes <= most, entry.span, "it uses {bytes} bytes of `groupshared` memory, but may use {most}");
    Ok(())
}
