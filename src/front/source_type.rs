//! HLSL resource types, such as `RWTexture2D<unorm float4>`.

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::{ComponentType, FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerMode};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/source_type.pest"]
struct SourceTypeGrammar;

/// A scalar, a vector or a matrix.
#[derive(Clone, Copy)]
pub struct Numeric {
    pub component: ComponentType,
    pub count: u8,
    /// The bytes that one component takes in memory.
    component_size: u32,
}

impl Numeric {
    pub fn new(component: ComponentType, count: u8) -> Self {
        let component_size = if component == ComponentType::I1 { 4 } else { component.bits() / 8 };
        Self { component, count, component_size }
    }

    /// Fills in what an element of this type says about a resource.
    pub fn describe(self, ty: &mut ResourceType) {
        let size = self.component_size * u32::from(self.count);
        match ty.kind {
            ResourceKind::StructuredBuffer => ty.stride = Some(size),
            ResourceKind::CBuffer | ResourceKind::TBuffer => ty.size = Some(size),
            kind if kind.is_typed() => (ty.component, ty.component_count) = (Some(self.component), Some(self.count)),
            _ => {}
        }
    }
}

#[derive(Clone)]
pub enum Element {
    Numeric(Numeric),
    /// A struct or a typedef, which only the module can resolve.
    Named(String),
}

#[derive(Clone)]
pub struct SourceType {
    /// Without what the element says.
    pub ty: ResourceType,
    pub element: Option<Element>,
    /// A `unorm` or `snorm` that stands before a typedef.
    pub normalization: Option<Normalization>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Normalization {
    Signed,
    Unsigned,
}

impl Normalization {
    pub fn apply(self, component: ComponentType, at: Span) -> Result<ComponentType> {
        use ComponentType::*;
        let (signed, unsigned) = match component {
            F16 => (SNormF16, UNormF16),
            F32 => (SNormF32, UNormF32),
            F64 => (SNormF64, UNormF64),
            _ => {
                return Err(error(
                    at,
                    format!("`unorm` and `snorm` need a floating-point type, not `{}`", component.hlsl_name()),
                ));
            }
        };
        Ok(if self == Self::Signed { signed } else { unsigned })
    }
}

/// Reads `text`; errors point at `at`.
pub fn parse(text: &str, at: Span) -> Result<SourceType> {
    let mut pairs =
        SourceTypeGrammar::parse(Rule::source_type, text).map_err(|failure| syntax_error(text, &failure, at))?;
    let parts: Vec<_> = pairs.next().expect("the rule gives a pair").into_inner().collect();
    let part = |rule| parts.iter().find(|part| part.as_rule() == rule);
    let resource = part(Rule::resource).expect("the grammar requires a resource");
    let mut source = SourceType { ty: resource_type(resource.clone()), element: None, normalization: None };
    let ty = &mut source.ty;
    ty.globally_coherent = parts.iter().any(|part| part.as_str() == "globallycoherent");
    ty.reorder_coherent = parts.iter().any(|part| part.as_str() == "reordercoherent");
    if let Some(count) = part(Rule::count) {
        ensure!(ty.kind.is_multisampled(), at, "`{}` takes no sample count", resource.as_str());
        ty.sample_count = number(count, at)?;
    }
    match part(Rule::element) {
        Some(element) if ty.kind.is_feedback() => {
            ty.feedback = match element.as_str().trim().trim_start_matches("hlsl::") {
                "SAMPLER_FEEDBACK_MIN_MIP" => Some(FeedbackType::MinMip),
                "SAMPLER_FEEDBACK_MIP_REGION_USED" => Some(FeedbackType::MipRegionUsed),
                other => return Err(error(at, format!("unknown feedback type `{other}`"))),
            };
        }
        Some(_) if matches!(ty.kind, ResourceKind::Sampler | ResourceKind::RTAccelerationStructure) => {
            return Err(error(at, format!("`{}` takes no element type", resource.as_str())));
        }
        Some(element) => source.element = Some(read_element(element.clone(), &mut source.normalization, at)?),
        None if ty.kind.is_typed() => source.element = Some(Element::Numeric(Numeric::new(ComponentType::F32, 4))),
        None => {
            let needs_none = matches!(
                ty.kind,
                ResourceKind::RawBuffer | ResourceKind::Sampler | ResourceKind::RTAccelerationStructure
            );
            ensure!(needs_none, at, "`{}` needs a type between `<` and `>`", resource.as_str());
        }
    }
    if let (Some(Element::Numeric(numeric)), Some(normalization)) = (&mut source.element, source.normalization) {
        numeric.component = normalization.apply(numeric.component, at)?;
    }
    Ok(source)
}

fn syntax_error(text: &str, failure: &pest::error::Error<Rule>, at: Span) -> Diagnostics {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = failure.location;
    let shown = |text: &str| text[..text.floor_char_boundary(120)].trim().to_owned();
    match shown(&text[offset..]) {
        _ if text.matches('<').count() > text.matches('>').count() => {
            error(at, format!("source type `{}` has a `<` that is never closed", shown(text)))
        }
        _ if !text[..offset].contains('<') => error(at, format!("unknown resource type `{}`", shown(text))).help(
            "expected an HLSL resource type such as `RWBuffer<float4>`, `Texture2D<uint>` or `ByteAddressBuffer`",
        ),
        rest => error(at, format!("cannot read source type `{}` from `{rest}` on", shown(text))),
    }
}

fn number<T: std::str::FromStr>(pair: &Pair<Rule>, at: Span) -> Result<T> {
    pair.as_str().parse().map_err(|_| error(at, format!("{} is too large here", pair.as_str())))
}

fn resource_type(resource: Pair<Rule>) -> ResourceType {
    use ResourceClass::{CBuffer, Sampler, Srv, Uav};
    let name = resource.into_inner().map(|part| part.as_str()).collect::<Vec<_>>();
    let (access, shape) = (name.len().checked_sub(2).map(|first| name[first]), name[name.len() - 1]);
    let view = if access.is_some() { Uav } else { Srv };
    let has_counter = matches!(shape, "AppendStructuredBuffer" | "ConsumeStructuredBuffer");
    let (class, kind) = match shape {
        _ if has_counter => (Uav, ResourceKind::StructuredBuffer),
        "Buffer" => (view, ResourceKind::TypedBuffer),
        "ByteAddressBuffer" => (view, ResourceKind::RawBuffer),
        "RaytracingAccelerationStructure" => (Srv, ResourceKind::RTAccelerationStructure),
        "ConstantBuffer" => (CBuffer, ResourceKind::CBuffer),
        "TextureBuffer" => (Srv, ResourceKind::TBuffer),
        "SamplerState" | "SamplerComparisonState" => (Sampler, ResourceKind::Sampler),
        _ => {
            let kind: ResourceKind = shape.parse().expect("the other shapes are spelled as their kinds");
            (if kind.is_feedback() { Uav } else { view }, kind)
        }
    };
    ResourceType {
        has_counter,
        rasterizer_ordered: access == Some("RasterizerOrdered"),
        sampler_mode: if shape == "SamplerComparisonState" { SamplerMode::Comparison } else { SamplerMode::Default },
        ..ResourceType::new(class, kind)
    }
}

/// Reads an `element` or a `component`.
fn read_element(pair: Pair<Rule>, normalization: &mut Option<Normalization>, at: Span) -> Result<Element> {
    let parts: Vec<_> = pair.into_inner().collect();
    if let Some(found) = parts.iter().find(|part| part.as_rule() == Rule::normalization) {
        *normalization = Some(if found.as_str() == "snorm" { Normalization::Signed } else { Normalization::Unsigned });
    }
    let body = parts.last().expect("an element has a type").clone();
    if body.as_rule() == Rule::other {
        return Ok(Element::Named(body.as_str().trim_start_matches("::").into()));
    }
    let mut parts = body.clone().into_inner();
    let first = parts.next().expect("a numeric type has a component");
    let mut numeric = match first.as_rule() {
        Rule::scalar => scalar(first.as_str()),
        _ => match read_element(first, normalization, at)? {
            Element::Numeric(numeric) if numeric.count == 1 => numeric,
            Element::Numeric(_) => {
                return Err(error(at, format!("the components of `{}` must be scalars", body.as_str())));
            }
            Element::Named(_) => return Ok(Element::Named(body.as_str().into())),
        },
    };
    for dimension in parts.filter(|part| part.as_rule() != Rule::close) {
        let count = numeric.count.checked_mul(number(&dimension, at)?).filter(|&count| count > 0);
        numeric.count = count.ok_or_else(|| error(at, format!("`{}` must have 1 to 255 components", body.as_str())))?;
    }
    Ok(Element::Numeric(numeric))
}

fn scalar(spelling: &str) -> Numeric {
    use ComponentType::*;
    let says = |word| spelling.contains(word);
    let is_unsigned = spelling.starts_with('u') || says("uint") || spelling == "dword";
    let is_float = says("loat") || matches!(spelling, "half" | "__fp16" | "double");
    let [narrow, plain, wide] = match spelling {
        "bool" => [I1; 3],
        _ if says("packed") => [if is_unsigned { PackedU8x32 } else { PackedS8x32 }; 3],
        _ if is_float => [F16, F32, F64],
        _ if is_unsigned => [U16, U32, U64],
        _ => [I16, I32, I64],
    };
    match spelling {
        // Minimum precision is computed in 16 bits but stored in 32.
        _ if says("min") => Numeric { component_size: 4, ..Numeric::new(narrow, 1) },
        _ if says("16") || says("short") || says("half") => Numeric::new(narrow, 1),
        _ if says("64") || says("long") || says("double") => Numeric::new(wide, 1),
        _ => Numeric::new(plain, 1),
    }
}
