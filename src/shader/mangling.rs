//! What the mangled name of a resource's global tells. Clang 16 to 19 use Microsoft's scheme.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use crate::dxil::ComponentType;

fn pattern(text: &str) -> Regex {
    RegexBuilder::new(text).unicode(false).build().expect("the pattern is valid")
}

/// `?Name@Inner@Outer@@3...`: a variable's name, then its scopes from the inside out. DXC puts
/// `\01` in front.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\x01?\?((?:[^?@]+@)+)@"));

/// The first argument of a template: a scalar's code, alone or in a vector with its length less
/// one, or the scoped name of a struct.
static ARGUMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:T\?\$__vector@([^@$]+|\$[^@]+@)\$0([0-9])|[UV]((?:[^?@]+@)+)@|(_?[A-N]|\$[^@]+@))"));

/// `Inner@Outer@` as `Outer::Inner`.
fn scoped(parts: &[u8]) -> String {
    String::from_utf8_lossy(parts).split_terminator('@').rev().collect::<Vec<_>>().join("::")
}

/// The HLSL name inside a global's name; the whole name if it is not mangled.
pub fn source_name(symbol: &str) -> Cow<'_, str> {
    if let Some(found) = symbol.contains('?').then(|| VARIABLE.captures(symbol.as_bytes())).flatten() {
        return scoped(&found[1]).into();
    }
    // Clang names a cbuffer's global after the cbuffer.
    [".cb.", ".cb", ".tb.", ".tb"].iter().find_map(|suffix| symbol.strip_suffix(suffix)).unwrap_or(symbol).into()
}

pub enum Element {
    Numeric(ComponentType, u8),
    Struct(String),
}

/// The element type of the resource that `symbol` names.
pub fn element(symbol: &str) -> Option<Element> {
    let (_, template) = symbol.strip_prefix('?')?.split_once("V?$")?;
    let (_, arguments) = template.split_once('@')?;
    // Most elements are scalars, which need no pattern to be compiled.
    if let Some(component) = arguments.get(..1).and_then(|code| scalar(code.as_bytes())) {
        return Some(Element::Numeric(component, 1));
    }
    let found = ARGUMENT.captures(arguments.as_bytes())?;
    match [1, 2, 3, 4].map(|group| found.get(group).map(|it| it.as_bytes())) {
        [Some(code), Some([length]), ..] => Some(Element::Numeric(scalar(code)?, length - b'0' + 1)),
        [_, _, Some(name), _] => Some(Element::Struct(scoped(name))),
        [.., code] => Some(Element::Numeric(scalar(code?)?, 1)),
    }
}

/// How many components the element of the typed resource that `symbol` names has.
pub fn component_count(symbol: &str) -> Option<u8> {
    match element(symbol)? {
        Element::Numeric(_, count) => Some(count),
        Element::Struct(_) => None,
    }
}

fn scalar(code: &[u8]) -> Option<ComponentType> {
    Some(match code {
        b"_N" => ComponentType::I1,
        b"F" => ComponentType::I16,
        b"G" => ComponentType::U16,
        b"H" => ComponentType::I32,
        b"I" => ComponentType::U32,
        // HLSL's `long` has 64 bits.
        b"J" | b"_J" => ComponentType::I64,
        b"K" | b"_K" => ComponentType::U64,
        b"$f16@" | b"$halff@" => ComponentType::F16,
        b"M" => ComponentType::F32,
        b"N" => ComponentType::F64,
        _ => return None,
    })
}
