//! The target of a module: its triple and its `!dx.valver`.

use crate::diagnostic::{ErrorKind, Result, Span, both, ensure, error};
use crate::dxil::{Stage, Version, records};
use crate::ir::Definitions;
use crate::shader::Target;
use crate::text::Module;

const EXAMPLE: &str = "dxil-pc-shadermodel6.0-compute";

pub fn read(module: &Module) -> Result<Target> {
    let triple = module.triple().ok_or_else(|| match module.code().trim().is_empty() {
        true => {
            error(Span::at(0), "the input is empty").help("in a pipeline, look for an error from the command before")
        }
        false => error(Span::at(0), "the module has no target triple")
            .help(format!("add one, such as `{EXAMPLE}`"))
            .kind(ErrorKind::MissingTarget),
    });
    let (target, validator) =
        both(triple.and_then(|(text, span)| parse_triple(&text, span)), version(module, records::VALIDATOR_VERSION))?;
    let target = Target { validator: validator.map_or(target.validator, |it| it.0), ..target };

    // A module with no entry and no resources keeps these from an earlier run.
    if let Some((stage, shader_model, span)) = shader_model(module)? {
        let agrees = (stage, shader_model) == (target.stage, target.shader_model);
        ensure!(agrees, span, "`!{}` differs from the triple's {}", records::SHADER_MODEL, target.profile());
    }
    if let Some((dxil, span)) = version(module, records::DXIL_VERSION)? {
        ensure!(dxil == target.dxil, span, "`!{}` differs from the triple's {}", records::DXIL_VERSION, target.dxil);
    }
    Ok(target)
}

/// Reads `!name = !{!{i32 major, i32 minor}}`. Linking can leave several; the first counts, as in LLVM.
pub fn version<'a>(module: &dyn Definitions<'a>, name: &str) -> Result<Option<(Version, Span)>> {
    let Some(list) = module.named_metadata(name)? else { return Ok(None) };
    let what = format!("`!{name}`");
    let node = module.tuple(list.first().ok_or_else(|| list.wrong_length(&what, 1))?, &what)?;
    let [major, minor] = node.u32s(&what)?;
    Ok(Some((Version::new(major, minor), node.span)))
}

pub fn shader_model<'a>(module: &dyn Definitions<'a>) -> Result<Option<(Stage, Version, Span)>> {
    let Some(node) = module.sole_tuple(records::SHADER_MODEL)? else { return Ok(None) };
    let [profile, major, minor] = node.exactly("the shader model")?;
    let prefix = profile.string("the profile")?;
    let stage =
        Stage::from_profile(prefix).ok_or_else(|| error(profile.span, format!("unknown profile `{prefix}`")))?;
    Ok(Some((stage, Version::new(major.u32("the major version")?, minor.u32("the minor version")?), node.span)))
}

/// Reads `dxil[vX.Y]-vendor-shadermodelX.Y-stage`. The vendor may be left out.
pub fn parse_triple(text: &str, span: Span) -> Result<Target> {
    let refuse = |why: String| error(span, why).help(format!("a DXIL triple looks like `{EXAMPLE}`"));
    let mut parts = text.split('-');
    let architecture = parts.next().unwrap_or_default();
    let dxil = match architecture.strip_prefix("dxilv").and_then(Version::parse) {
        None if architecture != "dxil" => return Err(refuse(format!("the target is `{architecture}`, not DXIL"))),
        dxil => dxil,
    };
    let shader_model = parts.find_map(|part| part.strip_prefix("shadermodel")).and_then(Version::parse);
    let shader_model = shader_model.ok_or_else(|| refuse(format!("the triple `{text}` names no shader model")))?;
    ensure!(shader_model.major == 6 && shader_model.minor < 16, span, "DXIL has no shader model {shader_model}");
    let name = parts.next().ok_or_else(|| refuse(format!("the triple `{text}` names no shader stage")))?;
    let stage: Stage = name.parse().map_err(|_| refuse(format!("unknown shader stage `{name}`")))?;
    if stage.profile().is_none() {
        return Err(
            error(span, format!("a {stage} shader exists only in a library")).help("end the triple with `-library`")
        );
    }
    Ok(Target {
        stage,
        shader_model,
        dxil: dxil.unwrap_or(Version::new(1, shader_model.minor)),
        validator: Version::new(1, 0),
    })
}
