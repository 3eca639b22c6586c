//! The rules for the declarations in an entry point's signatures.

mod element;
mod packing;
mod roles;

use std::borrow::Cow;

use self::roles::{Point, SystemValueRole};
use crate::diagnostic::{Diagnostics, Result, ensure, error};
use crate::dxil::{Interpolation, ShaderFlags, Stage, SystemValue};
use crate::shader::{EntryPoint, Shader, SignatureElement};

/// A signature has this many registers of four components.
const ROWS: u32 = 32;

/// An element with what it is at its place.
#[derive(Clone, Copy)]
struct Declared<'e> {
    element: &'e SignatureElement,
    role: SystemValueRole,
}

impl<'e> Declared<'e> {
    /// A system value goes by its number, whatever its record calls it.
    fn name(self) -> Cow<'e, str> {
        if self.role == SystemValueRole::Data {
            self.element.semantic.as_str().into()
        } else {
            format!("SV_{}", self.element.system_value).into()
        }
    }
}

pub fn scalars(elements: &[SignatureElement]) -> u32 {
    elements.iter().map(|it| it.indices.len() as u32 * u32::from(it.columns)).sum()
}

/// The semantic with its first index, as HLSL spells it.
pub fn label(element: &SignatureElement) -> String {
    match element.indices.first() {
        Some(0) | None if element.system_value != SystemValue::Arbitrary => format!("`{}`", element.semantic),
        index => format!("`{}{}`", element.semantic, index.unwrap_or(&0)),
    }
}

pub fn check(entry: &EntryPoint, shader: &Shader, faults: &mut Diagnostics) {
    let patch = if entry.stage == Stage::Mesh { "primitive output" } else { "patch constant" };
    let sides = entry.signatures.all().into_iter().zip(Point::of(entry.stage)).zip(["input", "output", patch]);
    let is_native = shader.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE);
    for ((elements, point), side) in sides {
        let mut declared: Vec<Declared> = Vec::new();
        for element in elements {
            let result = declare(element, point, entry.stage).and_then(|new| {
                element::check(new, point)?;
                let earlier: Vec<_> =
                    declared.iter().filter(|it| it.element.stream == element.stream).copied().collect();
                together(new, &earlier)?;
                earlier.iter().try_for_each(|&old| packing::check(old, new, is_native)).map(|()| new)
            });
            let named =
                |faults: Diagnostics| super::in_entry(faults.within(&format!("{side} {}", label(element))), entry);
            declared.extend(faults.keep(result.map_err(named)));
        }
    }
    if entry.stage == Stage::Pixel {
        faults.keep(pixel(entry, shader).map_err(|faults| super::in_entry(faults, entry)));
    }
}

fn declare(element: &SignatureElement, point: Option<Point>, stage: Stage) -> Result<Declared<'_>> {
    let role = point.and_then(|point| SystemValueRole::of(element.system_value, point));
    let role = role.ok_or_else(|| error(element.span, format!("a {stage} shader cannot declare it there")))?;
    Ok(Declared { element, role })
}

fn is_depth(value: SystemValue) -> bool {
    matches!(value, SystemValue::Depth | SystemValue::DepthLessEqual | SystemValue::DepthGreaterEqual)
}

/// The rules about an element and those before it in its stream.
fn together(new: Declared, earlier: &[Declared]) -> Result<()> {
    let (element, at) = (new.element, new.element.span);
    let has_perspective = |it: &SignatureElement| {
        matches!(it.interpolation, Interpolation::Linear | Interpolation::LinearCentroid | Interpolation::LinearSample)
    };
    for old in earlier {
        let is_alike = old.name().eq_ignore_ascii_case(&new.name());
        let has_indices =
            matches!(new.role, SystemValueRole::Data | SystemValueRole::Distance | SystemValueRole::Target);
        let fault = match new.element.system_value {
            _ if is_alike && element.indices.iter().any(|it| old.element.indices.contains(it)) => {
                "it is declared twice"
            }
            SystemValue::Barycentrics if is_alike && has_perspective(element) == has_perspective(old.element) => {
                "of two sets of barycentrics, just one must be `noperspective`"
            }
            SystemValue::Barycentrics => continue,
            _ if is_alike && !has_indices => "it is declared twice",
            _ if is_depth(new.element.system_value) && is_depth(old.element.system_value) => {
                "a shader has only one depth"
            }
            _ => continue,
        };
        return Err(error(at, fault).also(old.element.span, "the other"));
    }
    if new.role == SystemValueRole::Distance {
        let distances =
            earlier.iter().filter(|it| it.role == SystemValueRole::Distance).map(|it| it.element).chain([element]);
        let rows = distances.flat_map(packing::rows).fold(0u64, |set, row| set | 1 << row).count_ones();
        ensure!(rows <= 2, at, "clip and cull distances take {rows} registers, but may take 2");
    }
    Ok(())
}

fn pixel(entry: &EntryPoint, shader: &Shader) -> Result<()> {
    use Interpolation::*;
    let (inputs, outputs) = (&entry.signatures.input, &entry.signatures.output);
    let runs_per_sample = inputs.iter().any(|it| {
        it.system_value == SystemValue::SampleIndex
            || matches!(it.interpolation, LinearSample | LinearNoperspectiveSample)
    });
    let bounded = outputs.iter().find(|it| is_depth(it.system_value) && it.system_value != SystemValue::Depth);
    let position = inputs.iter().find(|it| it.system_value == SystemValue::Position);
    if let (Some(depth), Some(position), false) = (bounded, position, runs_per_sample) {
        let fits = matches!(position.interpolation, Undefined | LinearNoperspectiveCentroid);
        ensure!(fits, position.span, "with {}, {} must be `centroid` or `sample`", label(depth), label(position));
    }
    if shader.flags.contains(ShaderFlags::VIEW_ID) && shader.target.stage == Stage::Pixel {
        let is_free = |row| inputs.iter().all(|it| !packing::rows(it).contains(&row));
        ensure!((0..ROWS).any(is_free), entry.span, "its inputs leave no register for `SV_ViewID`");
    }
    Ok(())
}
