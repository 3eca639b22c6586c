//! The root signature in `!dx.rootsignatures`, as clang 20 and later write it.

use crate::diagnostic::{Diagnostics, Result, ensure, error};
use crate::dxil::{ResourceClass, records};
use crate::ir::{Definitions, Metadata, Operand, Tuple};
use crate::root_signature::*;
use crate::shader::Shader;

/// The valid root signature of the shader's entry point. A library has none.
pub fn read<'a>(module: &dyn Definitions<'a>, shader: &Shader) -> Result<Option<RootSignature>> {
    let (Some(entry), Some(list)) = (shader.sole_entry(), module.named_metadata(records::ROOT_SIGNATURES)?) else {
        return Ok(None);
    };
    let mut found: Option<RootSignature> = None;
    for definition in list.iter() {
        let definition = module.tuple(definition, "a root signature")?;
        let (function, elements, version) = match &*definition {
            [function, elements] => (function, elements, RootVersion::V1_1),
            [function, elements, version] => {
                (function, elements, version.choice("the version", RootVersion::from_repr)?)
            }
            _ => return Err(definition.wrong_length("a root signature", "2 or 3")),
        };
        // An optimizer that removes the function leaves `null`.
        let owner = function.operand().and_then(Operand::base_global);
        ensure!(owner.is_some() || function.is_null(), function.span, "a root signature must name its function first");
        if owner.is_none_or(|owner| owner.bytes() != entry.name.as_bytes()) {
            continue;
        }
        if let Some(first) = found {
            return Err(
                error(definition.span, "the entry point has a second root signature").also(first.span, "the first")
            );
        }
        let (mut signature, mut faults) =
            (RootSignature { version, span: definition.span, ..Default::default() }, Diagnostics::default());
        for element in module.list(elements, "the root elements")?.iter() {
            faults.keep(
                module
                    .tuple(element, "a root element")
                    .and_then(|element| add_element(module, &element, &mut signature)),
            );
        }
        faults.finish()?;
        signature.validate()?;
        found = Some(signature);
    }
    Ok(found)
}

/// An element's keyword and the operands after it.
fn split<'t, 'a>(element: &'t Tuple<'a>) -> Result<(&'t str, &'t [Metadata<'a>])> {
    let (keyword, rest) = element.split_first().ok_or_else(|| element.wrong_length("a root element", "1 or more"))?;
    Ok((keyword.string("the kind of element")?, rest))
}

fn numbers<const N: usize>(element: &Tuple) -> Result<[u32; N]> {
    let (keyword, operands) = split(element)?;
    if operands.len() != N {
        return Err(element.wrong_length(&format!("`{keyword}`"), N + 1));
    }
    Tuple { operands: operands.into(), ..*element }.u32s(&format!("an operand of `{keyword}`"))
}

fn add_element<'a>(module: &dyn Definitions<'a>, element: &Tuple<'a>, signature: &mut RootSignature) -> Result<()> {
    let (version, span) = (signature.version, element.span);
    let (visibility, kind) = match split(element)? {
        ("RootFlags", _) => {
            return numbers(element).map(|[flags]| signature.flags = RootFlags::from_bits_retain(flags));
        }
        ("StaticSampler", operands) => {
            return sampler(element, operands).map(|it| signature.samplers.push(it));
        }
        ("RootConstants", _) => {
            let [visibility, register, space, count] = numbers(element)?;
            (visibility, ParameterKind::Constants(Constants { register, space, count }))
        }
        ("DescriptorTable", [visibility, ranges @ ..]) => {
            let ranges = ranges.iter().map(|it| range(&module.tuple(it, "a descriptor range")?, version));
            (visibility.u32("the visibility")?, ParameterKind::Table(ranges.collect::<Result<_>>()?))
        }
        (keyword, _) => {
            let ty = keyword.strip_prefix("Root").and_then(|ty| ty.parse().ok());
            let ty = ty.ok_or_else(|| error(span, format!("unknown root element `{keyword}`")))?;
            let [visibility, register, space, flags] = numbers(element)?;
            let flags = versioned_flags(flags, DescriptorFlags::DATA_VOLATILE, version, element)?;
            (visibility, ParameterKind::Descriptor(Descriptor { ty, register, space, flags }))
        }
    };
    signature.parameters.push(Parameter { visibility: choose(visibility, span)?, kind, span });
    Ok(())
}

/// Version 1.0 stores no flags, so the metadata must state the ones that it implies.
fn versioned_flags(
    flags: u32,
    implied: DescriptorFlags,
    version: RootVersion,
    element: &Tuple,
) -> Result<DescriptorFlags> {
    let implied = implied.bits();
    ensure!(
        version > RootVersion::V1_0 || flags == implied,
        element.span,
        "in version 1.0 all is volatile, so the flags must be {implied}, not {flags}"
    );
    Ok(DescriptorFlags::from_bits_retain(if version > RootVersion::V1_0 { flags } else { 0 }))
}

fn range(element: &Tuple, version: RootVersion) -> Result<Range> {
    let keyword = split(element)?.0;
    let class = ResourceClass::all()
        .find(|&it| range_keyword(it) == keyword)
        .ok_or_else(|| error(element.span, format!("unknown kind of range `{keyword}`")))?;
    let [count, register, space, offset, flags] = numbers(element)?;
    let implied = DescriptorFlags::DESCRIPTORS_VOLATILE
        | if class == ResourceClass::Sampler { DescriptorFlags::empty() } else { DescriptorFlags::DATA_VOLATILE };
    let flags = versioned_flags(flags, implied, version, element)?;
    Ok(Range { class, count, register, space, flags, offset, span: element.span })
}

/// The operands are in the order of the part. Clang 22 adds the flags, whatever the version.
fn sampler(element: &Tuple, operands: &[Metadata]) -> Result<StaticSampler> {
    /// The mip LOD bias and the two limits on the LOD.
    const FLOATS: [usize; 3] = [4, 8, 9];
    if !matches!(operands.len(), 13 | 14) {
        return Err(element.wrong_length("`StaticSampler`", "14 or 15"));
    }
    let (mut words, what) = ([0; 14], "an operand of `StaticSampler`");
    for (n, (word, operand)) in words.iter_mut().zip(operands).enumerate() {
        *word = if FLOATS.contains(&n) { operand.f32(what)?.to_bits() } else { operand.u32(what)? };
    }
    StaticSampler::from_words(words, element.span)
}
