//! Entry points, from the `hlsl.*` attributes of functions.

use crate::diagnostic::{Diagnostics, Result, ensure, error};
use crate::dxil::{Stage, Version};
use crate::ir::{Attribute, Definitions, Name};
use crate::shader::{EntryPoint, Target, WaveSize};
use crate::text::{GlobalId, Module};

/// Entry points that do not suit the target go to `objections`.
pub fn read(
    module: &Module,
    functions: &[GlobalId],
    target: &Target,
    objections: &mut Diagnostics,
) -> Result<Vec<(EntryPoint, GlobalId)>> {
    let (mut entries, mut faults) = (Vec::new(), Diagnostics::default());
    let mut first: Option<GlobalId> = None;
    for &function in functions {
        let (first, global) = (module.global(*first.get_or_insert(function)), module.global(function));
        if first.span != global.span && target.stage != Stage::Library {
            let label = global.name.global();
            objections.add(
                error(
                    global.name_span,
                    format!("`{label}` is a second entry point, but only a library can have several"),
                )
                .also(first.name_span, "the first")
                .help("end the triple with `-library`, or take `hlsl.shader` off one of them"),
            );
        }
        let Some(entry) = faults.keep(entry_point(module, function)) else { continue };
        objections.keep(check_suits(module, function, &entry, target));
        entries.push((entry, function));
    }
    faults.finish().map(|()| entries)
}

fn entry_point(module: &Module, function: GlobalId) -> Result<EntryPoint> {
    let stage = module.function_attribute(function, "hlsl.shader")?.expect("that makes it an entry point");
    let global = module.global(function);
    let label = global.name.global();
    let name = match &global.name {
        Name::Text(bytes) => str::from_utf8(bytes).ok(),
        Name::Number(_) => None,
    };
    let name = name.ok_or_else(|| error(global.name_span, format!("entry point `{label}` needs a name in UTF-8")))?;
    let parsed =
        stage.text().parse().map_err(|_| error(stage.span, format!("unknown shader stage `{}`", stage.text())))?;
    let mut entry = EntryPoint::new(name.into(), parsed, global.name_span);
    if let Some(threads) =
        &module.function_attribute(function, "hlsl.numthreads")?.filter(|_| parsed.has_thread_groups())
    {
        entry.threads = Some(three_numbers(threads, "8,4,1")?);
        entry.threads_span = threads.span;
    }
    if let Some(sizes) = &module.function_attribute(function, "hlsl.wavesize")? {
        let [min, max, preferred] = three_numbers(sizes, "32,0,0")?;
        let (max, preferred) = if max != 0 && max != min { (max, preferred) } else { (0, 0) };
        entry.wave_size = Some(WaveSize { min, max, preferred });
    }
    Ok(entry)
}

fn check_suits(module: &Module, function: GlobalId, entry: &EntryPoint, target: &Target) -> Result<()> {
    let span_of =
        |key| module.function_attribute(function, key).ok().flatten().map_or(entry.span, |attribute| attribute.span);
    if target.stage != Stage::Library && entry.stage != target.stage {
        let name = Name::new(&entry.name);
        let message = format!("`{}` is a {} shader, but the triple says {}", name.global(), entry.stage, target.stage);
        return Err(
            error(span_of("hlsl.shader"), message).also(module.triple().map_or(entry.span, |it| it.1), "the triple")
        );
    }
    let (what, since) = match entry.wave_size {
        None => return Ok(()),
        Some(WaveSize { max: 0, .. }) => ("wave size", Version::new(6, 6)),
        Some(_) => ("range of wave sizes", Version::new(6, 8)),
    };
    let model = target.shader_model;
    ensure!(model >= since, span_of("hlsl.wavesize"), "a {what} needs shader model {since}, not {model}");
    Ok(())
}

fn three_numbers(attribute: &Attribute, example: &str) -> Result<[u32; 3]> {
    let text = attribute.text();
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        let key = String::from_utf8_lossy(&attribute.key);
        error(attribute.span, format!("`{key}` is \"{text}\", not three numbers"))
            .help(format!("write it as \"{example}\""))
    })
}
