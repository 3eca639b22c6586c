//! What each element of the syntax takes.

use super::arguments::{Argument, Call};
use super::strings::ExpandedText;
use super::{Pair, Rule, span};
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::ResourceClass;
use crate::root_signature::print::APPEND;
use crate::root_signature::*;

pub const KEYWORDS: [&str; 7] = ["RootFlags", "RootConstants", "CBV", "SRV", "UAV", "DescriptorTable", "StaticSampler"];

struct ElementReader {
    signature: RootSignature,
    /// Where `RootFlags` stands.
    flags_span: Option<Span>,
}

pub fn signature(pair: Pair, text: &ExpandedText, version: Option<RootVersion>) -> Result<RootSignature> {
    let whole = text.locate(pair.clone().into_inner().next().map_or(Span::at(0), |first| span(&first)));
    let signature = RootSignature { span: whole, ..RootSignature::new(version.unwrap_or(RootVersion::V1_2)) };
    let (mut reader, mut faults) = (ElementReader { signature, flags_span: None }, Diagnostics::default());
    for element in pair.into_inner().filter(|it| it.as_rule() == Rule::element) {
        let mut call = Call::new(element, text);
        faults.keep(reader.element(&mut call).and_then(|()| call.finish()));
    }
    let needed = reader.signature.samplers.iter().map(StaticSampler::first_version).max().unwrap_or_default();
    let version = version.unwrap_or(needed.max(RootVersion::default()));
    faults.finish().map(|()| RootSignature { version, ..reader.signature })
}

impl ElementReader {
    fn element(&mut self, call: &mut Call) -> Result<()> {
        let keyword = KEYWORDS.into_iter().find(|it| call.keyword.is(it));
        let kind = match keyword.ok_or_else(|| call.keyword.unknown("element", &KEYWORDS))? {
            "RootFlags" => {
                if let Some(first) = self.flags_span.replace(call.span) {
                    return Err(error(call.span, "`RootFlags` is given twice").also(first, "the first"));
                }
                return call.unnamed("a list of flags")?.flags(RootFlags::all()).map(|it| self.signature.flags = it);
            }
            "StaticSampler" => return self.sampler(call).map(|it| self.signature.samplers.push(it)),
            "RootConstants" => {
                let (register, space) = call.register(ResourceClass::CBuffer)?;
                let missing = error(call.span, "`RootConstants` needs `num32BitConstants`");
                let count = call.take("num32BitConstants")?.ok_or(missing)?.u32()?;
                ParameterKind::Constants(Constants { register, space, count })
            }
            "DescriptorTable" => {
                ParameterKind::Table(call.ranges.drain(..).map(|it| self.range(it)).collect::<Result<_>>()?)
            }
            view => {
                let ty: DescriptorType = view.parse().expect("the other keywords are root descriptors");
                let (register, space) = call.register(ty.class())?;
                ParameterKind::Descriptor(Descriptor { ty, register, space, flags: self.descriptor_flags(call)? })
            }
        };
        let mut parameter = Parameter { kind, visibility: Visibility::All, span: call.span };
        call.set("visibility", &mut parameter.visibility, Argument::choice)?;
        self.signature.parameters.push(parameter);
        Ok(())
    }

    fn flags<F: bitflags::Flags + Copy>(&self, call: &mut Call, since: RootVersion) -> Result<F> {
        let Some(argument) = call.take("flags")? else { return Ok(F::empty()) };
        let (version, keyword) = (self.signature.version, call.keyword.text);
        ensure!(version >= since, argument.span, "`{keyword}` has flags from version {since}, but this is {version}");
        argument.flags(F::all())
    }

    fn descriptor_flags(&self, call: &mut Call) -> Result<DescriptorFlags> {
        self.flags(call, RootVersion::V1_1)
    }

    fn range(&self, mut call: Call) -> Result<Range> {
        let class = ResourceClass::DXC_ORDER.into_iter().find(|&it| call.keyword.is(&range_keyword(it)));
        let class = class.ok_or_else(|| call.keyword.unknown("range", &ResourceClass::DXC_ORDER.map(range_keyword)))?;
        let (register, space) = call.register(class)?;
        let mut range = Range { span: call.span, ..Range::new(class, register, space) };
        call.set("numDescriptors", &mut range.count, |it| it.u32_or("unbounded"))?;
        call.set("offset", &mut range.offset, |it| it.u32_or(APPEND))?;
        range.flags = self.descriptor_flags(&mut call)?;
        call.finish().map(|()| range)
    }

    fn sampler(&self, call: &mut Call) -> Result<StaticSampler> {
        let (register, space) = call.register(ResourceClass::Sampler)?;
        let mut it = StaticSampler { span: call.span, ..StaticSampler::new(register, space) };
        call.set("filter", &mut it.filter, Argument::choice)?;
        for (key, mode) in ["addressU", "addressV", "addressW"].into_iter().zip(&mut it.address) {
            call.set(key, mode, Argument::choice)?;
        }
        call.set("mipLODBias", &mut it.mip_lod_bias, Argument::f32)?;
        call.set("maxAnisotropy", &mut it.max_anisotropy, Argument::u32)?;
        call.set("comparisonFunc", &mut it.comparison, Argument::choice)?;
        call.set("borderColor", &mut it.border, Argument::choice)?;
        call.set("minLOD", &mut it.min_lod, Argument::f32)?;
        call.set("maxLOD", &mut it.max_lod, Argument::f32)?;
        call.set("visibility", &mut it.visibility, Argument::choice)?;
        it.flags = self.flags(call, RootVersion::V1_2)?;
        Ok(it)
    }
}
