//! A root signature in HLSL's syntax.

use std::fmt;

use super::*;

/// An argument, and whether it says no more than leaving it out would.
struct PrintedArgument {
    text: String,
    is_default: bool,
}

fn required(text: String) -> PrintedArgument {
    PrintedArgument { text, is_default: false }
}

fn setting<T: fmt::Display>(key: &str, value: T, default: T) -> PrintedArgument {
    let value = value.to_string();
    PrintedArgument { text: format!("{key} = {value}"), is_default: value == default.to_string() }
}

/// The shortest text that DXC reads as this float. It reads a double, refuses one past the largest
/// float, and rounds it again.
fn float(value: f32) -> String {
    // The syntax has no infinity, and no mip level is near the largest float.
    let value = value.clamp(f32::MIN, f32::MAX);
    let is_read_back = |text: &String| {
        text.parse::<f64>()
            .is_ok_and(|read| read.abs() <= f32::MAX.into() && (read as f32).to_bits() == value.to_bits())
    };
    let candidates = [format!("{value:?}"), format!("{value:.9e}")];
    candidates.into_iter().find(is_read_back).unwrap_or_else(|| format!("{:?}", f64::from(value)))
}

struct SignaturePrinter {
    version: RootVersion,
    with_defaults: bool,
}

impl SignaturePrinter {
    fn call(&self, keyword: &str, arguments: impl IntoIterator<Item = PrintedArgument>) -> String {
        let shown = arguments.into_iter().filter(|it| self.with_defaults || !it.is_default);
        format!("{keyword}({})", shown.map(|it| it.text).collect::<Vec<_>>().join(", "))
    }

    fn descriptor_flags(&self, flags: DescriptorFlags) -> Option<PrintedArgument> {
        (self.version >= RootVersion::V1_1).then(|| setting("flags", flags_text(flags), "0".into()))
    }

    fn parameter(&self, parameter: &Parameter) -> String {
        let visibility = setting("visibility", parameter.visibility, Visibility::All);
        match &parameter.kind {
            ParameterKind::Table(ranges) => {
                // A table needs an argument.
                let visibility =
                    PrintedArgument { is_default: visibility.is_default && !ranges.is_empty(), ..visibility };
                self.call("DescriptorTable", ranges.iter().map(|it| required(self.range(it))).chain([visibility]))
            }
            ParameterKind::Constants(it) => {
                let count = required(format!("num32BitConstants = {}", it.count));
                let register = required(format!("b{}", it.register));
                self.call("RootConstants", [count, register, setting("space", it.space, 0), visibility])
            }
            ParameterKind::Descriptor(it) => {
                let register = required(format!("{}{}", it.ty.class().register_letter(), it.register));
                let arguments = [register, setting("space", it.space, 0), visibility];
                self.call(&it.ty.to_string(), arguments.into_iter().chain(self.descriptor_flags(it.flags)))
            }
        }
    }

    fn range(&self, range: &Range) -> String {
        let count = if range.count == Range::UNBOUNDED { "unbounded".into() } else { range.count.to_string() };
        let offset = if range.offset == Range::APPEND { APPEND.into() } else { range.offset.to_string() };
        let arguments = [
            required(format!("{}{}", range.class.register_letter(), range.register)),
            setting("numDescriptors", count, "1".into()),
            setting("space", range.space, 0),
            setting("offset", offset, APPEND.into()),
        ];
        self.call(&range_keyword(range.class), arguments.into_iter().chain(self.descriptor_flags(range.flags)))
    }

    fn sampler(&self, it: &StaticSampler) -> String {
        let usual = StaticSampler::new(0, 0);
        let arguments = [
            required(format!("s{}", it.register)),
            setting("filter", it.filter, usual.filter),
            setting("addressU", it.address[0], usual.address[0]),
            setting("addressV", it.address[1], usual.address[1]),
            setting("addressW", it.address[2], usual.address[2]),
            setting("mipLODBias", float(it.mip_lod_bias), float(usual.mip_lod_bias)),
            setting("maxAnisotropy", it.max_anisotropy, usual.max_anisotropy),
            setting("comparisonFunc", it.comparison, usual.comparison),
            setting("borderColor", it.border, usual.border),
            setting("minLOD", float(it.min_lod), float(usual.min_lod)),
            setting("maxLOD", float(it.max_lod), float(usual.max_lod)),
            setting("space", it.space, 0),
            setting("visibility", it.visibility, usual.visibility),
        ];
        let flags = (!it.flags.is_empty()).then(|| required(format!("flags = {}", flags_text(it.flags))));
        self.call("StaticSampler", arguments.into_iter().chain(flags))
    }
}

/// How [`Range::APPEND`] is spelled.
pub(super) const APPEND: &str = "DESCRIPTOR_RANGE_OFFSET_APPEND";

impl RootSignature {
    pub(crate) fn version_name(&self) -> String {
        self.version.to_string()
    }

    /// The elements, which HLSL separates with commas, with every value spelled out.
    pub(crate) fn elements(&self) -> Vec<String> {
        self.printed(true)
    }

    fn printed(&self, with_defaults: bool) -> Vec<String> {
        let printer = SignaturePrinter { version: self.version, with_defaults };
        let flags = (!self.flags.is_empty()).then(|| format!("RootFlags({})", flags_text(self.flags)));
        let parameters = self.parameters.iter().map(|it| printer.parameter(it));
        flags.into_iter().chain(parameters).chain(self.samplers.iter().map(|it| printer.sampler(it))).collect()
    }
}

/// One element to a line, without defaults and without a line break at the end.
impl fmt::Display for RootSignature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let elements = self.printed(false);
        f.write_str(&if elements.is_empty() { "RootFlags(0)".into() } else { elements.join(",\n") })
    }
}

/// As in a root signature of the latest version.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&SignaturePrinter { version: RootVersion::V1_2, with_defaults: false }.parameter(self))
    }
}

impl fmt::Display for StaticSampler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&SignaturePrinter { version: RootVersion::V1_2, with_defaults: false }.sampler(self))
    }
}
