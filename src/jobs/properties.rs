//! Resource properties from the two ways of writing them: an HLSL type and an IR constant.

use super::input::Input;
use crate::diagnostic::{Error, ErrorKind, Span, error};
use crate::dxil::{ResourceKind, ResourceProperties};
use crate::front::source_type::{self, Element, SourceType};
use crate::text;

impl ResourceProperties {
    /// Encodes an HLSL type such as `RWTexture2D<unorm float4>`. `size` is the size in bytes of a
    /// struct that the type only names.
    pub fn from_source_type(text: &str, size: Option<u32>) -> Result<Self, Error> {
        let at = Span::new(0, text.len());
        Input::new("<type>", text).attempt(|| {
            let SourceType { mut ty, element, .. } = source_type::parse(text, at)?;
            match (element, ty.kind, size) {
                (Some(Element::Numeric(numeric)), _, None) => numeric.describe(&mut ty),
                (None, _, None) | (Some(Element::Named(_)), ResourceKind::RawBuffer, None) => {}
                (Some(Element::Named(name)), kind, _) if kind.is_typed() => {
                    return Err(error(at, format!("cannot tell the components of element type `{name}`"))
                        .help("spell it as a scalar or a vector, such as `float4`"));
                }
                (Some(Element::Named(name)), _, None) => {
                    return Err(error(at, format!("cannot tell the size of `{name}`"))
                        .help("give its size in bytes")
                        .kind(ErrorKind::UnknownSize));
                }
                (Some(Element::Named(_)), ResourceKind::StructuredBuffer, _) => ty.stride = size,
                (Some(Element::Named(_)), ResourceKind::CBuffer | ResourceKind::TBuffer, _) => ty.size = size,
                _ => return Err(error(at, "this type names no struct, so it takes no size")),
            }
            Self::encode(&ty.stored()).ok_or_else(|| error(at, "the sample count does not fit in 8 bits"))
        })
    }

    /// Reads `{ i32 4108, i32 4 }` or `zeroinitializer`, with its type in front or without.
    pub fn from_constant(text: &str) -> Result<Self, Error> {
        let input = Input::new("<constant>", text);
        input.attempt(|| {
            let constant = text::lone_constant(input.source()?)?;
            let words =
                constant.u32s().ok_or_else(|| error(constant.span, "resource properties are two `i32` constants"))?;
            Ok(Self::from_words(words))
        })
    }
}
