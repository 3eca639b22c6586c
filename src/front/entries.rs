//! Entry points, from the `hlsl.*` attributes of functions.

use crate::diagnostic::{Diagnostics, Result, ensure, error};
use crate::dxil::{Stage, Version};
use crate::ir::{Attribute, Definitions, Name};
use crate::shader::{EntryPoint, Target, WaveSize};
use crate::text::{GlobalId, GlobalKind, Module};

pub fn read(module: &Module, target: &Target) -> Result<Vec<(EntryPoint, GlobalId)>> {
    let (mut entries, mut faults) = (Vec::new(), Diagnostics::default());
    let mut first: Option<GlobalId> = None;
    for function in module.globals(GlobalKind::Definition) {
        let Some(attributes) = faults.keep(module.function_attributes(function)) else { continue };
        let Some(stage) = Attribute::find(&attributes, "hlsl.shader") else { continue };
        match first.map(|first| module.global(first)) {
            Some(first) if target.stage != Stage::Library => {
                let second = module.global(function);
                faults.add(
                    error(
                        second.name_span,
                        format!(
                            "`{}` is a second entry point, but only a library can have several",
                            second.name.global()
                        ),
                    )
                    .also(first.name_span, "the first")
                    .help("end the triple with `-library`, or take `hlsl.shader` off one of them"),
                );
            }
            _ => entries
                .extend(faults.keep(entry_point(module, function, stage, &attributes, target)).zip(Some(function))),
        }
        first.get_or_insert(function);
    }
    faults.finish().map(|()| entries)
}

fn entry_point(
    module: &Module,
    function: GlobalId,
    stage: &Attribute,
    attributes: &[Attribute],
    target: &Target,
) -> Result<EntryPoint> {
    let global = module.global(function);
    let label = global.name.global();
    let name = match &global.name {
        Name::Text(bytes) => str::from_utf8(bytes).ok(),
        Name::Number(_) => None,
    };
    let name = name.ok_or_else(|| error(global.name_span, format!("entry point `{label}` needs a name in UTF-8")))?;
    let parsed =
        stage.text().parse().map_err(|_| error(stage.span, format!("unknown shader stage `{}`", stage.text())))?;
    if target.stage != Stage::Library && parsed != target.stage {
        return Err(error(stage.span, format!("`{label}` is a {parsed} shader, but the triple says {}", target.stage))
            .also(module.triple().map_or(global.name_span, |triple| triple.1), "the triple"));
    }
    let mut entry = EntryPoint::new(name.into(), parsed, global.name_span);
    match Attribute::find(attributes, "hlsl.numthreads") {
        Some(threads) if parsed.has_thread_groups() => {
            entry.threads = Some(three_numbers(threads, "8,4,1")?);
            entry.threads_span = threads.span;
        }
        None if parsed.has_thread_groups() && parsed != Stage::Node => {
            return Err(error(global.name_span, format!("{parsed} shader `{label}` has no thread counts"))
                .help("give it an attribute such as \"hlsl.numthreads\"=\"8,4,1\""));
        }
        _ => {}
    }
    if let Some(sizes) = Attribute::find(attributes, "hlsl.wavesize") {
        let [min, max, preferred] = three_numbers(sizes, "32,0,0")?;
        let is_range = max != 0 && max != min;
        let (what, since) =
            if is_range { ("range of wave sizes", Version::new(6, 8)) } else { ("wave size", Version::new(6, 6)) };
        ensure!(
            target.shader_model >= since,
            sizes.span,
            "a {what} needs shader model {since}, not {}",
            target.shader_model
        );
        entry.wave_size =
            Some(if is_range { WaveSize { min, max, preferred } } else { WaveSize { min, max: 0, preferred: 0 } });
    }
    Ok(entry)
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
