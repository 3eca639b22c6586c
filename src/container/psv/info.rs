//! The record at the start of PSV0. Each version makes it longer, and each stage overlays its own fields.

use strum::{Display, EnumIter, IntoEnumIterator};

use crate::dxil::Stage;

/// The record's size in each version.
pub const SIZES: [usize; 5] = [24, 36, 48, 52, 56];

#[derive(Clone, Copy, PartialEq, Eq, EnumIter, Display)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Field {
    Stage, InputControlPoints, OutputControlPoints, TessellatorDomain, TessellatorOutputPrimitive,
    InputPrimitive, OutputTopology, OutputStreamMask, OutputPositionPresent, DepthOutput, SampleFrequency,
    MeshGroupSharedBytes, GroupSharedBytesDependentOnViewId, PayloadBytes, MaxVertices, MaxPrimitives,
    MinWaveLanes, MaxWaveLanes, UsesViewId, PatchVectors, InputElements, OutputElements, PatchElements,
    InputVectors, OutputVectors0, OutputVectors1, OutputVectors2, OutputVectors3,
    ThreadsX, ThreadsY, ThreadsZ,
    #[strum(serialize = "entry_name")]
    EntryNameOffset,
    GroupSharedBytes,
}

impl Field {
    pub const ELEMENTS: [Self; 3] = [Self::InputElements, Self::OutputElements, Self::PatchElements];
    pub const OUTPUT_VECTORS: [Self; 4] =
        [Self::OutputVectors0, Self::OutputVectors1, Self::OutputVectors2, Self::OutputVectors3];
    pub const THREADS: [Self; 3] = [Self::ThreadsX, Self::ThreadsY, Self::ThreadsZ];

    /// Its offset and width in bytes, if `stage` has it.
    fn place(self, stage: Option<Stage>) -> Option<(usize, usize)> {
        use Stage::{Amplification, Domain, Geometry, Hull, Mesh, Pixel, Vertex};
        Some(match (self, stage) {
            (Self::OutputPositionPresent, Some(Vertex)) | (Self::DepthOutput, Some(Pixel)) => (0, 1),
            (Self::SampleFrequency, Some(Pixel)) => (1, 1),
            (Self::InputControlPoints, Some(Hull | Domain)) | (Self::InputPrimitive, Some(Geometry)) => (0, 4),
            (Self::OutputControlPoints, Some(Hull)) | (Self::OutputTopology, Some(Geometry)) => (4, 4),
            (Self::OutputPositionPresent, Some(Domain)) => (4, 1),
            (Self::TessellatorDomain, Some(Hull | Domain)) | (Self::OutputStreamMask, Some(Geometry)) => (8, 4),
            (Self::TessellatorOutputPrimitive, Some(Hull)) => (12, 4),
            (Self::OutputPositionPresent, Some(Geometry)) => (12, 1),
            (Self::MeshGroupSharedBytes, Some(Mesh)) | (Self::PayloadBytes, Some(Amplification)) => (0, 4),
            (Self::GroupSharedBytesDependentOnViewId, Some(Mesh)) => (4, 4),
            (Self::PayloadBytes, Some(Mesh)) => (8, 4),
            (Self::MaxVertices, Some(Mesh)) => (12, 2),
            (Self::MaxPrimitives, Some(Mesh)) => (14, 2),
            (Self::MinWaveLanes, _) => (16, 4),
            (Self::MaxWaveLanes, _) => (20, 4),
            (Self::Stage, _) => (24, 1),
            (Self::UsesViewId, _) => (25, 1),
            (Self::MaxVertices, Some(Geometry)) => (26, 2),
            (Self::PatchVectors, Some(Hull | Domain | Mesh)) => (26, 1),
            (Self::OutputTopology, Some(Mesh)) => (27, 1),
            (Self::InputElements, _) => (28, 1),
            (Self::OutputElements, _) => (29, 1),
            (Self::PatchElements, _) => (30, 1),
            (Self::InputVectors, _) => (31, 1),
            (Self::OutputVectors0, _) => (32, 1),
            (Self::OutputVectors1, Some(Geometry)) => (33, 1),
            (Self::OutputVectors2, Some(Geometry)) => (34, 1),
            (Self::OutputVectors3, Some(Geometry)) => (35, 1),
            (Self::ThreadsX, Some(stage)) if stage.has_thread_groups() => (36, 4),
            (Self::ThreadsY, Some(stage)) if stage.has_thread_groups() => (40, 4),
            (Self::ThreadsZ, Some(stage)) if stage.has_thread_groups() => (44, 4),
            (Self::EntryNameOffset, _) => (48, 4),
            (Self::GroupSharedBytes, Some(stage)) if stage.has_thread_groups() => (52, 4),
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub struct RuntimeInfo {
    pub bytes: Vec<u8>,
    /// Version 0 does not state it.
    pub stage: Option<Stage>,
}

impl RuntimeInfo {
    pub fn version(&self) -> usize {
        SIZES.partition_point(|&size| size <= self.bytes.len()) - 1
    }

    fn range(&self, field: Field) -> Option<std::ops::Range<usize>> {
        field
            .place(self.stage)
            .map(|(offset, width)| offset..offset + width)
            .filter(|range| range.end <= self.bytes.len())
    }

    pub fn has(&self, field: Field) -> bool {
        self.range(field).is_some()
    }

    /// 0 for a field that this stage or version lacks.
    pub fn get(&self, field: Field) -> u32 {
        self.range(field)
            .map_or(0, |range| self.bytes[range].iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)))
    }

    /// Says whether the value fits. A field that this stage or version lacks takes any.
    pub fn set(&mut self, field: Field, value: u32) -> bool {
        let Some(range) = self.range(field) else { return true };
        self.bytes[range.clone()].copy_from_slice(&value.to_le_bytes()[..range.len()]);
        self.get(field) == value
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        Field::iter().filter(|&field| self.has(field))
    }
}
