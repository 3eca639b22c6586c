//! The root signature in `!dx.rootsignatures`, as clang 20 and later write it.

use rustc_hash::FxHashMap;

use crate::diagnostic::{ErrorKind, Result, Span, ensure, error, gather};
use crate::dxil::{ResourceClass, records};
use crate::ir::{Definitions, Metadata, Name, Operand, Tuple};
use crate::root_signature::*;
use crate::shader::{EntryPoint, Shader};

/// The valid root signature of the shader's entry point. Those of a library are checked, but it has none.
pub fn read<'a>(module: &dyn Definitions<'a>, shader: &Shader) -> Result<Option<RootSignature>> {
    let mut own = of_entries(module, shader)?;
    let Some(entry) = shader.sole_entry() else { return Ok(None) };
    if let Some((_, signature)) = own.pop() {
        return Ok(Some(signature));
    }
    entry.root_signature.as_ref().map(|bytes| RootSignature::read_embedded(bytes, entry.span)).transpose()
}

/// Each root signature in `!dx.rootsignatures`, with the entry point that it is for.
pub fn of_entries<'a, 's>(
    module: &dyn Definitions<'a>,
    shader: &'s Shader,
) -> Result<Vec<(&'s EntryPoint, RootSignature)>> {
    let entries: FxHashMap<_, _> =
        shader.entry_points.iter().map(|it| (it.symbol.as_ref().unwrap_or(&it.name).as_bytes(), it)).collect();
    let mut seen = FxHashMap::default();
    gather(read_all(module)?.into_iter().map(|(function, signature)| {
        let entry = function.as_ref().and_then(|name| entries.get(name.bytes())).ok_or_else(|| {
            let owner =
                function.map_or("no function".into(), |name| format!("`{}`, which is no entry point", name.global()));
            error(signature.span, format!("this root signature is for {owner}"))
                .help("name the entry point's function first")
        })?;
        match seen.insert(&entry.name, signature.span) {
            Some(first) => {
                Err(error(signature.span, "the entry point has a second root signature").also(first, "the first"))
            }
            None => Ok((*entry, signature)),
        }
    }))
}

/// The root signature of a module for clang's `rootsignature` target, which holds nothing else.
pub fn read_target(module: &dyn Definitions) -> Result<RootSignature> {
    let mut all = read_all(module)?.into_iter().map(|it| it.1);
    let at = module.triple().map_or(Span::at(0), |triple| triple.1);
    match (all.next(), all.next()) {
        (Some(only), None) => Ok(only),
        (Some(first), Some(second)) => {
            Err(error(second.span, "this target takes only one root signature").also(first.span, "the first"))
        }
        (None, _) => Err(error(at, format!("this target needs a root signature in `!{}`", records::ROOT_SIGNATURES))),
    }
}

/// Each root signature in `!dx.rootsignatures`, valid, with the function that it names.
pub fn read_all<'a>(module: &dyn Definitions<'a>) -> Result<Vec<(Option<Name<'a>>, RootSignature)>> {
    let Some(list) = module.named_metadata(records::ROOT_SIGNATURES)? else { return Ok(Vec::new()) };
    gather(list.iter().map(|it| definition(module, &module.tuple(it, "a root signature")?)))
        .map_err(|faults| faults.kind(ErrorKind::RootSignature))
}

fn definition<'a>(module: &dyn Definitions<'a>, definition: &Tuple<'a>) -> Result<(Option<Name<'a>>, RootSignature)> {
    let (function, elements, version) = match &**definition {
        [function, elements] => (function, elements, RootVersion::V1_1),
        [function, elements, version] => (function, elements, version.choice("the version", RootVersion::from_repr)?),
        _ => return Err(definition.wrong_length("a root signature", "2 or 3")),
    };
    let owner = function.operand().and_then(Operand::base_global);
    ensure!(owner.is_some() || function.is_null(), function.span, "a root signature must name its function first");
    let mut signature = RootSignature { span: definition.span, ..RootSignature::new(version) };
    let add = |element| add_element(module, &module.tuple(element, "a root element")?, &mut signature);
    gather(module.tuple(elements, "the root elements")?.iter().map(add))?;
    signature.validate()?;
    Ok((owner.cloned(), signature))
}

/// LLVM refuses the last register, though DXC does not.
fn register(register: u32, at: Span) -> Result<u32> {
    ensure!(register != u32::MAX, at, "root signature: the register cannot be {register}");
    Ok(register)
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
            let [visibility, first, space, count] = numbers(element)?;
            (visibility, ParameterKind::Constants(Constants { register: register(first, span)?, space, count }))
        }
        ("DescriptorTable", [visibility, ranges @ ..]) => {
            let ranges = ranges.iter().map(|it| range(&module.tuple(it, "a descriptor range")?, version));
            (visibility.u32("the visibility")?, ParameterKind::Table(ranges.collect::<Result<_>>()?))
        }
        (keyword, _) => {
            let ty = keyword.strip_prefix("Root").and_then(|ty| ty.parse().ok());
            let ty = ty.ok_or_else(|| error(span, format!("unknown root element `{keyword}`")))?;
            let [visibility, first, space, flags] = numbers(element)?;
            let flags = versioned_flags(flags, DescriptorFlags::DATA_VOLATILE, version, element)?;
            (visibility, ParameterKind::Descriptor(Descriptor { ty, register: register(first, span)?, space, flags }))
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
    let [count, first, space, offset, flags] = numbers(element)?;
    let flags = versioned_flags(flags, DescriptorFlags::of_version_1_0(class), version, element)?;
    let exclusive = DescriptorFlags::DESCRIPTORS;
    ensure!(!flags.contains(exclusive), element.span, "root signature: {} cannot be combined", flags_text(exclusive));
    Ok(Range { class, count, register: register(first, element.span)?, space, flags, offset, span: element.span })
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
    let sampler = StaticSampler::from_words(words, element.span)?;
    register(sampler.register, element.span).map(|_| sampler)
}
