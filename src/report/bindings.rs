//! The "Resource Bindings" table of DXC's and LLVM's listings.

use super::{fitted, push_columns};
use crate::diagnostic::printable;
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::shader::{Binding, Resource};

const HEADINGS: [&str; 7] = ["Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count"];
const LEAST_WIDTHS: [usize; 7] = [30, 10, 7, 11, 7, 14, 9];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// LLVM's text, where a long cell shifts the rest of its row.
    Llvm,
    /// Columns as wide as their cells, and names from the source.
    Aligned,
}

/// The heading, a rule and a row for each resource.
pub fn table<'r>(resources: impl Iterator<Item = &'r Resource>, style: Style, text: &mut String) {
    let rows: Vec<_> = resources.map(|resource| row(resource, style)).collect();
    match style {
        Style::Llvm => push_columns(text, "; ", HEADINGS, LEAST_WIDTHS, &rows),
        Style::Aligned => push_columns(text, "", HEADINGS, fitted(LEAST_WIDTHS, &rows), &rows),
    }
}

fn row(resource: &Resource, style: Style) -> [String; 7] {
    let (ty, Binding { space, register, count }) = (&resource.ty, resource.binding);
    const CLASSES: [[&str; 3]; 4] =
        [["texture", "T", "t"], ["UAV", "U", "u"], ["cbuffer", "CB", "cb"], ["sampler", "S", "s"]];
    let [class, id_prefix, prefix] = CLASSES[ty.class as usize];
    let numbered = |prefix: &str, number: u32| [prefix, itoa::Buffer::new().format(number)].concat();
    let name = if style == Style::Llvm { resource.name.as_str().into() } else { resource.source_name() };
    [
        printable(&name).into(),
        class.into(),
        format(ty),
        dimension(ty),
        numbered(id_prefix, resource.id),
        if space == 0 { numbered(prefix, register) } else { format!("{prefix}{register},space{space}") },
        if count == Binding::UNBOUNDED { "unbounded".into() } else { count.to_string() },
    ]
}

fn format(ty: &ResourceType) -> String {
    match (ty.kind, ty.component) {
        (ResourceKind::CBuffer | ResourceKind::Sampler, _) => "NA".into(),
        (ResourceKind::RawBuffer, _) => "byte".into(),
        (ResourceKind::StructuredBuffer, _) => "struct".into(),
        (_, component) => component.map_or("invalid".into(), |component| component.to_string()),
    }
}

fn dimension(ty: &ResourceType) -> String {
    use ResourceKind::*;
    let name = match ty.kind {
        CBuffer | Sampler => "NA",
        RawBuffer | StructuredBuffer if ty.class != ResourceClass::Uav => "r/o",
        RawBuffer | StructuredBuffer if ty.has_counter => "r/w+cnt",
        RawBuffer | StructuredBuffer => "r/w",
        TypedBuffer => "buf",
        Texture1D => "1d",
        Texture2D => "2d",
        Texture2DMS => "2dMS",
        Texture3D => "3d",
        TextureCube => "cube",
        Texture1DArray => "1darray",
        Texture2DArray => "2darray",
        Texture2DMSArray => "2darrayMS",
        TextureCubeArray => "cubearray",
        TBuffer => "tbuffer",
        RTAccelerationStructure => "ras",
        FeedbackTexture2D => "fbtex2d",
        FeedbackTexture2DArray => "fbtex2darray",
    };
    if ty.kind.is_multisampled() && ty.sample_count != 0 { format!("{name}{}", ty.sample_count) } else { name.into() }
}
