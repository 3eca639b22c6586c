//! The ISG1, OSG1 and PSG1 parts: a row for each register of a signature.

use strum::{Display, EnumString, FromRepr};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::contents::{Coded, Mask, NumberedEnum, contents, numbered};
use super::{Part, PartName};
use crate::diagnostic::cursor::{Cursor, pad, push_string};
use crate::diagnostic::{Result, Span, ensure};
use crate::dxil::{ComponentType, ShaderFlags, Stage, SystemValue, TessellatorDomain};
use crate::shader::{Shader, SignatureElement, StageState};

/// A signature has at most 255 elements of 32 rows.
const MOST_ROWS: usize = 1 << 13;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct SignatureHeader {
    count: U32,
    offset: U32,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Row {
    stream: U32,
    name_offset: U32,
    index: U32,
    system_value: U32,
    component: U32,
    /// -1 for a value that takes no register.
    register: U32,
    mask: u8,
    /// The components that an input always reads, or an output never writes.
    exclusive_mask: u8,
    unused: U16,
    min_precision: U32,
}

impl Row {
    /// What rows are sorted by. Rows of one semantic that share a register tie.
    fn rank(&self) -> (U32, U32, U32) {
        (self.stream, self.register, self.name_offset)
    }
}

/// D3D's numbers for system values, which are not DXIL's.
#[derive(Clone, Copy, PartialEq, FromRepr, EnumString, Display)]
#[repr(u32)]
#[rustfmt::skip]
pub enum D3dName {
    Undefined, Position, ClipDistance, CullDistance, RenderTargetArrayIndex, ViewportArrayIndex, VertexID, PrimitiveID,
    InstanceID, IsFrontFace, SampleIndex,
    QuadEdgeTessFactor, QuadInsideTessFactor, TriEdgeTessFactor, TriInsideTessFactor, LineDetailTessFactor,
    LineDensityTessFactor,
    Barycentrics = 23, ShadingRate, CullPrimitive,
    Target = 64, Depth, Coverage, DepthGreaterEqual, DepthLessEqual, StencilRef, InnerCoverage,
}

numbered!(D3dName);

/// A component type as signatures and PSV0 number it.
#[derive(Clone, Copy, PartialEq)]
pub struct SignatureComponent(ComponentType);

impl SignatureComponent {
    /// From number 1 on.
    const TYPES: [ComponentType; 9] = {
        use ComponentType::*;
        [U32, I32, F32, U16, I16, F16, U64, I64, F64]
    };

    /// 0 is unknown, which is how validators before 1.5 want a `bool`.
    pub fn number(component: ComponentType, shader: &Shader) -> u8 {
        let stated = match component {
            ComponentType::I1 if shader.target.validator_at_least(1, 5) => ComponentType::U32,
            other => other,
        };
        Self::TYPES.iter().position(|&known| known == stated).map_or(0, |index| index as u8 + 1)
    }
}

impl NumberedEnum for SignatureComponent {
    fn from_number(number: u32) -> Option<Self> {
        Self::TYPES.get(number.checked_sub(1)? as usize).copied().map(Self)
    }
}

impl std::fmt::Display for SignatureComponent {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

fn d3d_name(value: SystemValue, row: usize, state: Option<StageState>) -> D3dName {
    use TessellatorDomain::{Isoline, Quad, Tri};
    let domain = match state {
        Some(StageState::Hull { domain, .. } | StageState::Domain { domain, .. }) => domain,
        _ => TessellatorDomain::Undefined,
    };
    match (value, domain) {
        (SystemValue::TessFactor, Isoline) if row == 0 => D3dName::LineDensityTessFactor,
        (SystemValue::TessFactor, Isoline) => D3dName::LineDetailTessFactor,
        (SystemValue::TessFactor, Tri) => D3dName::TriEdgeTessFactor,
        (SystemValue::TessFactor, Quad) => D3dName::QuadEdgeTessFactor,
        (SystemValue::InsideTessFactor, Tri) => D3dName::TriInsideTessFactor,
        (SystemValue::InsideTessFactor, Quad) => D3dName::QuadInsideTessFactor,
        // The others have the same names in both enums.
        _ => value.to_string().parse().unwrap_or(D3dName::Undefined),
    }
}

/// The signature parts that a shader has.
pub fn names(shader: &Shader) -> impl Iterator<Item = PartName> {
    let has_patch = shader.sole_entry().is_some_and(|entry| !entry.signatures.patch.is_empty());
    PartName::SIGNATURES.into_iter().filter(move |&name| name != PartName::PSG1 || has_patch)
}

/// Writes the part called `name`, which is one of [`PartName::SIGNATURES`].
pub fn write(name: PartName, elements: &[SignatureElement], shader: &Shader, at: Span) -> Result<Vec<u8>> {
    let is_input = name == PartName::ISG1 || name == PartName::PSG1 && shader.target.stage == Stage::Domain;
    let is_modern = shader.target.validator_at_least(1, 7);
    let count: usize = elements.iter().map(|element| element.stated_indices().count()).sum();
    ensure!(count <= MOST_ROWS, at, "a signature cannot have {count} rows");
    let mut bytes = vec![0; size_of::<SignatureHeader>() + count * size_of::<Row>()];
    let (mut rows, mut names) = (Vec::with_capacity(count), Vec::<(String, u32)>::new());
    for element in elements {
        let is_arbitrary = element.system_value == SystemValue::Arbitrary;
        let semantic = element.canonical_semantic();
        // Before 1.7, only the names of system values are shared.
        let name_offset = match names.iter().find(|known| known.0 == semantic && (is_modern || !is_arbitrary)) {
            Some(known) => known.1,
            None => push_string(&mut bytes, &semantic, at)?,
        };
        names.push((semantic, name_offset));
        rows.extend(
            element
                .stated_indices()
                .enumerate()
                .map(|(n, index)| row(element, n, index, name_offset, is_input, shader)),
        );
    }
    partition_as_dxc_does(&mut rows);
    rows.sort_by_key(Row::rank);
    let header =
        SignatureHeader { count: U32::new(count as u32), offset: U32::new(size_of::<SignatureHeader>() as u32) };
    let fixed = [header.as_bytes(), rows.as_bytes()].concat();
    bytes[..fixed.len()].copy_from_slice(&fixed);
    if is_modern {
        pad(&mut bytes);
    }
    Ok(bytes)
}

/// The validator wants ties in the order in which C++'s unstable sort leaves them. On Linux that
/// is a quicksort around the median of three, down to runs of 16, which are then sorted stably.
fn partition_as_dxc_does(rows: &mut [Row]) {
    if rows.len() <= 16 {
        return;
    }
    let (first, middle, last) = (1, rows.len() / 2, rows.len() - 1);
    let is_less = |a: usize, b: usize| rows[a].rank() < rows[b].rank();
    let (low, high) = if is_less(first, middle) { (first, middle) } else { (middle, first) };
    let median = match (is_less(low, last), is_less(high, last)) {
        (_, true) => high,
        (true, false) => last,
        (false, false) => low,
    };
    rows.swap(0, median);
    let (pivot, mut left, mut right) = (rows[0].rank(), 1, rows.len());
    loop {
        left += rows[left..].iter().take_while(|row| row.rank() < pivot).count();
        right -= 1 + rows[..right].iter().rev().take_while(|row| pivot < row.rank()).count();
        if left >= right {
            break;
        }
        rows.swap(left, right);
        left += 1;
    }
    let (before, after) = rows.split_at_mut(left);
    [before, after].into_iter().for_each(partition_as_dxc_does);
}

/// A signature part with its ties put in the order of their columns. DXC's order of them differs
/// between platforms. Any other part is returned as it is.
pub fn with_ties_settled<'a>(part: &Part<'a>) -> Result<Part<'a>> {
    let mut settled = part.clone();
    if PartName::SIGNATURES.contains(&part.name) {
        let mut rows: Vec<Row> = rows(part.cursor())?.into();
        rows.chunk_by_mut(|a, b| a.rank() == b.rank()).for_each(|ties| ties.sort_by_key(|row| (row.mask, row.index)));
        let header: &SignatureHeader = part.cursor().record("the signature's header")?;
        settled.data.to_mut()[header.offset.get() as usize..][..rows.as_bytes().len()].copy_from_slice(rows.as_bytes());
    }
    Ok(settled)
}

pub fn differ_only_in_ties(one: &Part, other: &Part) -> bool {
    matches!((with_ties_settled(one), with_ties_settled(other)), (Ok(one), Ok(other)) if one.data == other.data)
}

fn row(element: &SignatureElement, n: usize, index: u32, name_offset: u32, is_input: bool, shader: &Shader) -> Row {
    let (mask, used) = (element.mask(), element.used());
    // With more indices than rows, DXC gives them all the first register.
    let step = u32::from(element.surplus_indices.is_empty());
    let state = shader.sole_entry().and_then(|entry| entry.state);
    Row {
        stream: U32::new(element.stream.into()),
        name_offset: U32::new(name_offset),
        index: U32::new(index),
        system_value: U32::new(d3d_name(element.system_value, n, state) as u32),
        component: U32::new(SignatureComponent::number(element.component, shader).into()),
        register: U32::new(element.position.map_or(u32::MAX, |position| position.0 + step * n as u32)),
        mask,
        exclusive_mask: match (shader.target.validator_at_least(1, 5), is_input) {
            (true, true) => used,
            (true, false) => !used & 0xF,
            (false, true) => 0,
            (false, false) => !mask,
        },
        unused: U16::ZERO,
        min_precision: U32::new(match element.component {
            _ if shader.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE) => 0,
            ComponentType::F16 => 1,
            ComponentType::I16 => 4,
            ComponentType::U16 => 5,
            _ => 0,
        }),
    }
}

contents! {
    pub struct SignatureRow {
        pub semantic: String,
        pub index: u32,
        pub stream: u32,
        pub register: Option<u32>,
        pub mask: Mask,
        pub exclusive_mask: Mask,
        pub system_value: Coded<D3dName>,
        pub component_type: Coded<SignatureComponent>,
        pub min_precision: u32,
    }
}

fn rows(mut part: Cursor<'_>) -> Result<&[Row]> {
    let header: &SignatureHeader = part.record("the signature's header")?;
    let rows = part.seek(header.offset.get(), "the first element")?.array(header.count.get(), "the signature")?;
    ensure!(rows.len() <= MOST_ROWS, part.span(), "a signature cannot have {} rows", header.count);
    Ok(rows)
}

pub fn read(part: Cursor) -> Result<Vec<SignatureRow>> {
    let decode = |row: &Row| {
        Ok(SignatureRow {
            semantic: part.string(row.name_offset.get(), "a semantic's name")?,
            index: row.index.get(),
            stream: row.stream.get(),
            register: (row.register != u32::MAX).then_some(row.register.get()),
            mask: Mask(row.mask & 0xF),
            exclusive_mask: Mask(row.exclusive_mask & 0xF),
            system_value: Coded::new(row.system_value.get()),
            component_type: Coded::new(row.component.get()),
            min_precision: row.min_precision.get(),
        })
    };
    rows(part)?.iter().map(decode).collect()
}
