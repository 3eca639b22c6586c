//! A root signature in HLSL's syntax, with every value spelled out.

use super::names::{self, ADDRESS_MODES, BORDERS, COMPARISONS, DESCRIPTOR_FLAGS, ROOT_FLAGS, SAMPLER_FLAGS};
use super::{Parameter, ParameterKind, Range, RootSignature, StaticSampler, V1_0, V1_1};
use crate::dxil::ResourceClass;

/// A value's name, or else its number.
fn named(name: impl Fn(u32) -> Option<String>, number: u32) -> String {
    name(number).unwrap_or_else(|| number.to_string())
}

pub(super) fn keyword(class: ResourceClass) -> String {
    if class == ResourceClass::CBuffer { "CBV".into() } else { class.to_string() }
}

fn float(bits: u32) -> String {
    format!("{:?}", f32::from_bits(bits))
}

impl RootSignature {
    /// Such as `1.1`.
    pub fn version_name(&self) -> String {
        format!("1.{}", self.version - V1_0)
    }

    /// The elements, which HLSL separates with commas.
    pub fn elements(&self) -> Vec<String> {
        let flags = (self.flags != 0).then(|| format!("RootFlags({})", ROOT_FLAGS.flags(self.flags)));
        let parameters = self.parameters.iter().map(|parameter| self.parameter(parameter));
        flags.into_iter().chain(parameters).chain(self.samplers.iter().map(sampler)).collect()
    }

    fn descriptor_flags(&self, flags: u32) -> String {
        if self.version >= V1_1 { format!(", flags = {}", DESCRIPTOR_FLAGS.flags(flags)) } else { String::new() }
    }

    fn parameter(&self, parameter: &Parameter) -> String {
        let visibility = format!("visibility = {}", named(names::visibility, parameter.visibility));
        match &parameter.kind {
            ParameterKind::Table(ranges) => {
                let ranges: String = ranges.iter().map(|range| self.range(range) + ", ").collect();
                format!("DescriptorTable({ranges}{visibility})")
            }
            ParameterKind::Constants(it) => {
                format!(
                    "RootConstants(num32BitConstants = {}, b{}, space = {}, {visibility})",
                    it.count, it.register, it.space
                )
            }
            &ParameterKind::Descriptor(class, it) => {
                let (keyword, letter, flags) =
                    (keyword(class), class.register_letter(), self.descriptor_flags(it.flags));
                format!("{keyword}({letter}{}, space = {}, {visibility}{flags})", it.register, it.space)
            }
        }
    }

    fn range(&self, range: &Range) -> String {
        let class = ResourceClass::from_repr(range.class);
        let unless_all_ones =
            |number: u32, name: &str| if number == u32::MAX { name.into() } else { number.to_string() };
        format!(
            "{}({}{}, numDescriptors = {}, space = {}, offset = {}{})",
            class.map_or(format!("Type{}", range.class), keyword),
            class.map_or('?', ResourceClass::register_letter),
            range.register,
            unless_all_ones(range.count, "unbounded"),
            range.space,
            unless_all_ones(range.offset, "DESCRIPTOR_RANGE_OFFSET_APPEND"),
            self.descriptor_flags(range.flags),
        )
    }
}

fn sampler(sampler: &StaticSampler) -> String {
    let [u, v, w] = sampler.address.map(|mode| named(|it| ADDRESS_MODES.name(it), mode));
    let settings = [
        ("filter", named(names::filter, sampler.filter)),
        ("addressU", u),
        ("addressV", v),
        ("addressW", w),
        ("mipLODBias", float(sampler.mip_lod_bias)),
        ("maxAnisotropy", sampler.max_anisotropy.to_string()),
        ("comparisonFunc", named(|it| COMPARISONS.name(it), sampler.comparison)),
        ("borderColor", named(|it| BORDERS.name(it), sampler.border)),
        ("minLOD", float(sampler.min_lod)),
        ("maxLOD", float(sampler.max_lod)),
        ("space", sampler.space.to_string()),
        ("visibility", named(names::visibility, sampler.visibility)),
    ];
    let flags = (sampler.flags != 0).then(|| ("flags", SAMPLER_FLAGS.flags(sampler.flags)));
    let settings: String = settings.into_iter().chain(flags).map(|(key, value)| format!(", {key} = {value}")).collect();
    format!("StaticSampler(s{}{settings})", sampler.register)
}
