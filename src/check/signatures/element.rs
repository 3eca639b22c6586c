//! The rules for one element by itself.

use rustc_hash::FxHashSet;

use super::{Declared, Point, SystemValueRole};
use crate::diagnostic::{Result, ensure};
use crate::dxil::{ComponentType, Interpolation, SystemValue};
use crate::shader::SignatureElement;

pub fn check(declared: Declared, point: Option<Point>) -> Result<()> {
    let Declared { element, role } = declared;
    let (at, length) = (element.span, element.semantic.len());
    ensure!(
        role != SystemValueRole::Data || (1..=64).contains(&length),
        at,
        "a semantic has 1 to 64 characters, not {length}"
    );
    match role {
        SystemValueRole::Unplaced => ensure!(element.position.is_none(), at, "it cannot have a register"),
        _ => ensure!(element.position.is_some(), at, "it needs a register"),
    }
    ensure!(element.stream == 0 || point == Some(Point::GeometryOutput), at, "it cannot have a stream");
    component(element)?;
    interpolation(element, point)?;
    let (first, rows) = (element.indices.first().copied().unwrap_or(0), element.indices.len());
    let last_index = match (role, element.system_value) {
        (SystemValueRole::Data | SystemValueRole::Distance, _) => u32::MAX,
        (SystemValueRole::Target, _) => 7,
        (_, SystemValue::Barycentrics) => 1,
        _ => 0,
    };
    ensure!(first <= last_index, at, "its semantic index can be at most {last_index}");
    ensure!(
        rows <= 1 || matches!(role, SystemValueRole::Data | SystemValueRole::Distance | SystemValueRole::Factor),
        at,
        "it cannot be an array"
    );
    ensure!(
        role != SystemValueRole::Target || element.position == Some((first, 0)),
        at,
        "it must start register {first}"
    );
    let mut seen = FxHashSet::default();
    let is_unique = element.indices.iter().chain(&element.surplus_indices).all(|index| seen.insert(index));
    ensure!(is_unique, at, "it has a semantic index twice");
    Ok(())
}

fn is_float(component: ComponentType) -> bool {
    (ComponentType::F16 as u32..=ComponentType::UNormF64 as u32).contains(&(component as u32))
}

fn component(element: &SignatureElement) -> Result<()> {
    use ComponentType::*;
    use SystemValue::*;
    let (component, columns, at) = (element.component, element.columns, element.span);
    ensure!(!matches!(component, PackedS8x32 | PackedU8x32), at, "a signature cannot hold a packed type");
    let float = is_float(component) && component.bits() <= 32;
    let (fits, wanted) = match element.system_value {
        Arbitrary => return Ok(()),
        Target => (component.bits() <= 32, "of at most 32 bits"),
        Position => (float && columns == 4, "`float4`"),
        Barycentrics => (float && columns == 3, "`float3`"),
        Depth | DepthLessEqual | DepthGreaterEqual => (float && columns == 1, "`float`"),
        ClipDistance | CullDistance | TessFactor | InsideTessFactor => (float, "made of `float`"),
        CullPrimitive => (component == I1 && columns == 1, "`bool`"),
        Coverage => (component == U32 && columns == 1, "`uint`"),
        IsFrontFace => (matches!(component, U32 | I32) && columns == 1, "`uint`"),
        _ => (matches!(component, U32 | U16) && columns == 1, "`uint`"),
    };
    ensure!(fits, at, "it must be {wanted}, but is {columns} of `{}`", component.hlsl_name());
    Ok(())
}

fn interpolation(element: &SignatureElement, point: Option<Point>) -> Result<()> {
    let (mode, at) = (element.interpolation, element.span);
    let is_linear = !matches!(mode, Interpolation::Undefined | Interpolation::Constant);
    ensure!(!is_linear || is_float(element.component), at, "an integer cannot have {mode} interpolation");
    ensure!(is_linear || element.system_value != SystemValue::Barycentrics, at, "it cannot have {mode} interpolation");
    match point {
        Some(Point::VertexInput | Point::PixelOutput | Point::Patch) => {
            ensure!(mode == Interpolation::Undefined, at, "it is not interpolated, but has {mode} interpolation");
        }
        Some(Point::MeshPrimitives) => {
            ensure!(mode == Interpolation::Constant, at, "it must have constant interpolation, not {mode}");
        }
        _ => {}
    }
    Ok(())
}
