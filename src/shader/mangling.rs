//! What the mangled name of a resource's global tells. Clang 16 to 19 use Microsoft's scheme.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::dxil::ComponentType;

/// A struct or a class as a template's argument: its name, then its scopes from the inside out.
static RECORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)^[UV]((?:[^?@]+@)+)@").expect("it is valid"));

/// `Inner@Outer` as `Outer::Inner`.
fn scoped(parts: &str) -> String {
    parts.split_terminator('@').rev().collect::<Vec<_>>().join("::")
}

/// The HLSL name inside a global's name; the whole name if it is not mangled.
pub fn source_name(symbol: &str) -> Cow<'_, str> {
    // `?Name@Inner@Outer@@3...`, with `\01` in front from DXC. Most shaders come here, and compiling
    // a pattern would take as long as reading one.
    let mangled = symbol.trim_start_matches('\x01').strip_prefix('?').and_then(|rest| rest.split_once("@@"));
    if let Some((parts, _)) = mangled.filter(|(parts, _)| !parts.is_empty() && !parts.contains('?')) {
        return if parts.contains('@') { scoped(parts).into() } else { parts.into() };
    }
    if let Some(parts) = itanium_parts(symbol) {
        return parts.join("::").into();
    }
    // Clang names a cbuffer's global after the cbuffer, and LLVM numbers a second one of that name.
    let unnumbered = symbol.trim_end_matches(|it: char| it.is_ascii_digit());
    [".cb.", ".cb", ".tb.", ".tb"].iter().find_map(|suffix| unnumbered.strip_suffix(suffix)).unwrap_or(symbol).into()
}

/// The scopes and the name in `_ZN5Outer4NameE` or `_ZL4Name`, as clang 20 and later mangle a variable.
fn itanium_parts(symbol: &str) -> Option<Vec<&str>> {
    let name = symbol.strip_prefix("_Z")?;
    let (mut rest, mut parts) = (name.strip_prefix('N').map_or(Some(name), |it| it.strip_suffix('E'))?, Vec::new());
    while !rest.is_empty() {
        let counted = rest.strip_prefix('L').unwrap_or(rest);
        let (length, text) = counted.split_at(counted.find(|it: char| !it.is_ascii_digit())?);
        let (part, after) = text.split_at_checked(length.parse().ok()?)?;
        parts.push(part);
        rest = after;
    }
    (!parts.is_empty()).then_some(parts)
}

pub enum MangledElement {
    Numeric(ComponentType, u8),
    Struct(String),
}

/// The element type of the resource that `symbol` names.
pub fn element(symbol: &str) -> Option<MangledElement> {
    let template = symbol.strip_prefix('?')?.split_once('$').filter(|(before, _)| before.ends_with("V?"))?.1;
    let (_, arguments) = template.split_once('@')?;
    // A vector is its scalar, then its length less one.
    if let Some(vector) = arguments.strip_prefix("T?$__vector@") {
        let (component, rest) = scalar(vector)?;
        return Some(MangledElement::Numeric(
            component,
            rest.strip_prefix("$0")?.chars().next()?.to_digit(10)? as u8 + 1,
        ));
    }
    let record =
        || Some(MangledElement::Struct(scoped(&arguments[RECORD.captures(arguments.as_bytes())?.get(1)?.range()])));
    scalar(arguments).map(|(component, _)| MangledElement::Numeric(component, 1)).or_else(record)
}

/// How many components the element of the typed resource that `symbol` names has.
pub fn component_count(symbol: &str) -> Option<u8> {
    match element(symbol)? {
        MangledElement::Numeric(_, count) => Some(count),
        MangledElement::Struct(_) => None,
    }
}

/// The scalar whose code `text` begins with, and what follows that.
fn scalar(text: &str) -> Option<(ComponentType, &str)> {
    use ComponentType::*;
    // HLSL's `long` has 64 bits.
    #[rustfmt::skip]
    const CODES: [(&str, ComponentType); 13] = [
        ("M", F32), ("I", U32), ("H", I32), ("N", F64), ("F", I16), ("G", U16), ("J", I64), ("_J", I64), ("K", U64),
        ("_K", U64), ("_N", I1), ("$f16@", F16), ("$halff@", F16),
    ];
    CODES.iter().find_map(|&(code, component)| Some((component, text.strip_prefix(code)?)))
}
