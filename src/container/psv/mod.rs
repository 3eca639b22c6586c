//! The PSV0 part, against which the runtime validates a pipeline without reading the program.

mod contents;
mod describe;
mod info;
mod verify;

use strum::{Display, FromRepr};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

pub use self::contents::PipelineState;
use self::info::{Field, RuntimeInfo};
use crate::diagnostic::cursor::{Cursor, push_u32};
use crate::diagnostic::{Result, Span, ensure};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType, Stage};
use crate::shader::{Binding, Resource};

/// How a resource is bound, as far as a root signature cares.
#[derive(Clone, Copy, PartialEq, Eq, FromRepr, Display)]
#[repr(u32)]
#[rustfmt::skip]
pub enum BindType {
    Sampler = 1, Cbv, SrvTyped, SrvRaw, SrvStructured, UavTyped, UavRaw, UavStructured, UavStructuredWithCounter,
}

impl BindType {
    pub fn of(ty: &ResourceType) -> Self {
        match (ty.class, ty.kind) {
            (ResourceClass::Sampler, _) => Self::Sampler,
            (ResourceClass::CBuffer, _) => Self::Cbv,
            (ResourceClass::Srv, ResourceKind::RawBuffer | ResourceKind::RTAccelerationStructure) => Self::SrvRaw,
            (ResourceClass::Srv, ResourceKind::StructuredBuffer) => Self::SrvStructured,
            (ResourceClass::Srv, _) => Self::SrvTyped,
            (ResourceClass::Uav, ResourceKind::RawBuffer) => Self::UavRaw,
            (ResourceClass::Uav, ResourceKind::StructuredBuffer) if ty.has_counter => Self::UavStructuredWithCounter,
            (ResourceClass::Uav, ResourceKind::StructuredBuffer) => Self::UavStructured,
            (ResourceClass::Uav, _) => Self::UavTyped,
        }
    }

    /// A resource type that is bound this way.
    fn example(self) -> ResourceType {
        use ResourceClass::{Srv, Uav};
        let (class, kind) = match self {
            Self::Sampler => (ResourceClass::Sampler, ResourceKind::Sampler),
            Self::Cbv => (ResourceClass::CBuffer, ResourceKind::CBuffer),
            Self::SrvTyped => (Srv, ResourceKind::Texture1D),
            Self::SrvRaw => (Srv, ResourceKind::RawBuffer),
            Self::SrvStructured => (Srv, ResourceKind::StructuredBuffer),
            Self::UavTyped => (Uav, ResourceKind::Texture1D),
            Self::UavRaw => (Uav, ResourceKind::RawBuffer),
            Self::UavStructured | Self::UavStructuredWithCounter => (Uav, ResourceKind::StructuredBuffer),
        };
        let mut ty = ResourceType::new(class, kind);
        ty.has_counter = self == Self::UavStructuredWithCounter;
        ty
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct BindRecord {
    pub ty: U32,
    pub space: U32,
    pub first: U32,
    pub last: U32,
    /// From version 2 on, as is the next.
    pub kind: U32,
    /// 1 if 64-bit atomics use it.
    pub flags: U32,
}

const SHORT_BIND_RECORD: usize = std::mem::offset_of!(BindRecord, kind);

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct ElementRecord {
    name_offset: U32,
    first_index: U32,
    rows: u8,
    pub register: u8,
    /// Columns in bits 0 to 3, the first column in 4 and 5, and in 6 whether it has a register.
    pub columns: u8,
    pub system_value: u8,
    pub component: u8,
    pub interpolation: u8,
    /// The dynamically indexed components in bits 0 to 3, and the stream in 4 and 5.
    pub mask_and_stream: u8,
    reserved: u8,
}

impl ElementRecord {
    fn index_range(&self) -> std::ops::Range<usize> {
        let first = self.first_index.get() as usize;
        first..first + usize::from(self.rows)
    }
}

/// A table of which outputs depend on what. Each row has a bit for each output component.
#[derive(Clone, Copy, PartialEq, Eq, Display)]
pub enum DependencyTable {
    #[strum(to_string = "view_id_to_output_{0}")]
    ViewIdToOutput(usize),
    #[strum(serialize = "view_id_to_patch")]
    ViewIdToPatch,
    #[strum(to_string = "input_to_output_{0}")]
    InputToOutput(usize),
    #[strum(serialize = "input_to_patch")]
    InputToPatch,
    #[strum(serialize = "patch_to_output")]
    PatchToOutput,
}

/// The tables that a shader has, in order, each with its length in words.
fn tables(info: &RuntimeInfo) -> Vec<(DependencyTable, u32)> {
    let row = |field| info.get(field).div_ceil(8);
    let rows = |field| 4 * info.get(field);
    let only = |stages: &[Stage]| u32::from(info.stage.is_some_and(|stage| stages.contains(&stage)));
    let (view_id, patch) = (info.get(Field::UsesViewId).min(1), row(Field::PatchVectors));
    let inputs = rows(Field::InputVectors) * (1 - only(&[Stage::Mesh]));
    let streams = || Field::OUTPUT_VECTORS.into_iter().map(row).enumerate();
    let mut tables: Vec<_> =
        streams().map(|(stream, row)| (DependencyTable::ViewIdToOutput(stream), view_id * row)).collect();
    tables.push((DependencyTable::ViewIdToPatch, only(&[Stage::Hull, Stage::Mesh]) * view_id * patch));
    tables.extend(streams().map(|(stream, row)| (DependencyTable::InputToOutput(stream), inputs * row)));
    tables.push((DependencyTable::InputToPatch, only(&[Stage::Hull]) * inputs * patch));
    tables.push((
        DependencyTable::PatchToOutput,
        only(&[Stage::Domain]) * rows(Field::PatchVectors) * row(Field::OutputVectors0),
    ));
    tables.retain(|table| table.1 > 0);
    tables
}

pub struct Psv {
    info: RuntimeInfo,
    resources: Vec<(BindRecord, Span)>,
    strings: Vec<u8>,
    indices: Vec<u32>,
    /// The inputs, the outputs, and the patch constants or primitives.
    elements: [Vec<ElementRecord>; 3],
    tables: Vec<(DependencyTable, Vec<u32>)>,
    /// Where the strings are in the file.
    strings_at: Span,
}

impl Psv {
    fn new(info: RuntimeInfo) -> Self {
        let (resources, strings, indices, elements, tables, strings_at) = Default::default();
        Self { info, resources, strings, indices, elements, tables, strings_at }
    }

    /// `stage` is the program's, for version 0.
    pub fn read(mut part: Cursor, stage: Option<Stage>) -> Result<Self> {
        let (at, size) = (part.span(), part.u32("the size of the runtime info")?);
        ensure!(size as usize >= info::SIZES[0], at, "the runtime info cannot have {size} bytes");
        let mut info = RuntimeInfo { bytes: part.split(size, 1, "the runtime info")?.rest().into(), stage };
        if info.has(Field::Stage) {
            info.stage = Stage::from_repr(info.get(Field::Stage));
        }
        let mut psv = Self::new(info);
        let count = part.u32("the number of resources")?;
        psv.resources = read_records(&mut part, count, SHORT_BIND_RECORD, "the list of resources")?;
        if psv.info.version() == 0 {
            return Ok(psv);
        }
        let size = part.u32("the size of the strings")?;
        psv.strings_at = part.span();
        psv.strings = part.split(size, 1, "the table of strings")?.rest().into();
        let count = part.u32("the number of semantic indices")?;
        psv.indices = read_words(&mut part, count, "the table of semantic indices")?;
        let counts = Field::ELEMENTS.map(|field| psv.info.get(field));
        let elements: Vec<(ElementRecord, _)> =
            read_records(&mut part, counts.iter().sum(), size_of::<ElementRecord>(), "the list of elements")?;
        for &(element, at) in &elements {
            let end = element.index_range().end;
            ensure!(end <= psv.indices.len(), at, "the element's semantic indices run past their table");
        }
        let mut elements = elements.into_iter().map(|element| element.0);
        psv.elements = counts.map(|count| elements.by_ref().take(count as usize).collect());
        for (table, length) in tables(&psv.info) {
            psv.tables.push((table, read_words(&mut part, length, "a dependency table")?));
        }
        Ok(psv)
    }

    pub fn write(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        push_u32(&mut bytes, self.info.bytes.len() as u32);
        bytes.extend_from_slice(&self.info.bytes);
        push_u32(&mut bytes, self.resources.len() as u32);
        let size = if self.info.version() < 2 { SHORT_BIND_RECORD } else { size_of::<BindRecord>() };
        write_records(&mut bytes, self.resources.iter().map(|resource| &resource.0), size);
        if self.info.version() > 0 {
            push_u32(&mut bytes, self.strings.len() as u32);
            bytes.extend_from_slice(&self.strings);
            push_u32(&mut bytes, self.indices.len() as u32);
            self.indices.iter().for_each(|&index| push_u32(&mut bytes, index));
            write_records(&mut bytes, self.elements.iter().flatten(), size_of::<ElementRecord>());
            self.tables.iter().flat_map(|table| &table.1).for_each(|&word| push_u32(&mut bytes, word));
        }
        bytes
    }

    fn string(&self, offset: u32, what: &str) -> Result<String> {
        Cursor::new(&self.strings, self.strings_at.start()).string(offset, what)
    }

    /// The resources, known only by how and where they are bound.
    pub fn bindings(&self) -> Result<Vec<Resource>> {
        let resource = |&(record, at): &(BindRecord, Span)| {
            let ty = BindType::from_repr(record.ty.get());
            let ty = ty.ok_or_else(|| crate::diagnostic::error(at, format!("unknown resource type {}", record.ty)))?;
            Ok(Resource::new(
                ty.example(),
                Binding::between(record.space.get(), record.first.get(), record.last.get()),
                at,
            ))
        };
        self.resources.iter().map(resource).collect()
    }
}

/// The part with each resource where `moved` puts it, given its class and registers. All other bytes stay.
pub fn move_bindings(part: Cursor, moved: impl Fn(ResourceClass, Binding) -> Binding) -> Result<Vec<u8>> {
    let mut bytes = part.rest().to_vec();
    for Resource { ty, binding, span, .. } in Psv::read(part, None)?.bindings()? {
        let new = moved(ty.class, binding);
        let words = [new.space, new.register, new.last_register()].map(u32::to_le_bytes).concat();
        let start = span.start() - part.span().start() + std::mem::offset_of!(BindRecord, space);
        bytes[start..][..words.len()].copy_from_slice(&words);
    }
    Ok(bytes)
}

fn read_words(part: &mut Cursor, count: u32, what: &str) -> Result<Vec<u32>> {
    Ok(part.array::<U32>(count, what)?.iter().map(|word| word.get()).collect())
}

/// Records come after their size, which later versions may raise. None have no size either.
fn read_records<T: FromBytes + IntoBytes>(
    part: &mut Cursor,
    count: u32,
    least: usize,
    what: &str,
) -> Result<Vec<(T, Span)>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let (at, size) = (part.span(), part.u32(what)? as usize);
    ensure!(size >= least, at, "{what} has records of {size} bytes, not {least} or more");
    let all = part.split(count, size, what)?;
    let record = |(n, bytes): (usize, &[u8])| {
        let (mut record, known) = (T::new_zeroed(), size.min(size_of::<T>()));
        record.as_mut_bytes()[..known].copy_from_slice(&bytes[..known]);
        (record, Span::at(all.span().start() + n * size))
    };
    Ok(all.rest().chunks(size).enumerate().map(record).collect())
}

fn write_records<'r, T: IntoBytes + Immutable + 'r>(
    bytes: &mut Vec<u8>,
    records: impl Iterator<Item = &'r T>,
    size: usize,
) {
    for (n, record) in records.enumerate() {
        if n == 0 {
            push_u32(bytes, size as u32);
        }
        bytes.extend_from_slice(&record.as_bytes()[..size]);
    }
}
