//! The rules for entry points.

use crate::diagnostic::{Diagnostics, Result, ensure};
use crate::dxil::{Stage, Version};
use crate::shader::{EntryPoint, Target, WaveSize};

pub fn check(entry: &EntryPoint, target: &Target, faults: &mut Diagnostics) {
    for result in [threads(entry), wave_size(entry, target.shader_model)] {
        faults.keep(result.map_err(|faults| super::in_entry(faults, entry)));
    }
}

fn threads(&EntryPoint { stage, threads, threads_span: at, .. }: &EntryPoint) -> Result<()> {
    let Some(counts) = threads else {
        ensure!(!stage.has_thread_groups(), at, "a {stage} shader needs thread counts");
        return Ok(());
    };
    ensure!(stage.has_thread_groups(), at, "a {stage} shader cannot have thread counts");
    let (limits, most) = match stage {
        Stage::Mesh | Stage::Amplification => ([128; 3], 128),
        _ => ([1024, 1024, 64], 1024),
    };
    for ((count, limit), axis) in counts.into_iter().zip(limits).zip(['X', 'Y', 'Z']) {
        ensure!(
            (1..=limit).contains(&count),
            at,
            "it has {count} threads in {axis}, but a {stage} shader has 1 to {limit}"
        );
    }
    let total: u32 = counts.iter().product();
    ensure!(total <= most, at, "it has {total} threads in a group, but a {stage} shader has at most {most}");
    Ok(())
}

fn wave_size(&EntryPoint { stage, wave_size, span: at, .. }: &EntryPoint, model: Version) -> Result<()> {
    let Some(WaveSize { min, max, preferred }) = wave_size else { return Ok(()) };
    ensure!(model.minor >= 6, at, "a wave size needs shader model 6.6, not {model}");
    // All zero asks for nothing.
    if [min, max, preferred] == [0; 3] {
        return Ok(());
    }
    ensure!(matches!(stage, Stage::Compute | Stage::Node), at, "a {stage} shader cannot have a wave size");
    for size in [min].into_iter().chain([max, preferred].into_iter().filter(|&size| size != 0)) {
        ensure!(
            size.is_power_of_two() && (4..=128).contains(&size),
            at,
            "a wave has 4, 8, 16, 32, 64 or 128 lanes, not {size}"
        );
    }
    ensure!(max == 0 || max >= min, at, "its largest wave size, {max}, is below its smallest, {min}");
    ensure!(
        preferred == 0 || (min..=max).contains(&preferred),
        at,
        "its preferred wave size, {preferred}, is outside its range"
    );
    Ok(())
}
