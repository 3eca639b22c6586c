//! The rules for entry points.

use crate::diagnostic::{Diagnostics, Result, ensure};
use crate::dxil::Stage;
use crate::shader::{EntryPoint, WaveSize};

pub fn check(entry: &EntryPoint, faults: &mut Diagnostics) {
    for rule in [threads, wave_size] {
        faults.keep(rule(entry).map_err(|faults| faults.within(&format!("`{}`", entry.name))));
    }
}

fn threads(&EntryPoint { stage, threads, threads_span: at, .. }: &EntryPoint) -> Result<()> {
    let Some(counts) = threads else {
        ensure!(!stage.has_thread_groups() || stage == Stage::Node, at, "a {stage} shader needs thread counts");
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

fn wave_size(&EntryPoint { wave_size, span: at, .. }: &EntryPoint) -> Result<()> {
    let Some(WaveSize { min, max, preferred }) = wave_size else { return Ok(()) };
    for size in [min].into_iter().chain([max, preferred].into_iter().filter(|&size| size != 0)) {
        ensure!(
            size.is_power_of_two() && (4..=128).contains(&size),
            at,
            "a wave has 4, 8, 16, 32, 64 or 128 lanes, not {size}"
        );
    }
    ensure!(max == 0 || max > min, at, "its largest wave size, {max}, is not above its smallest, {min}");
    ensure!(
        preferred == 0 || (min..=max).contains(&preferred),
        at,
        "its preferred wave size, {preferred}, is outside its range"
    );
    Ok(())
}
