//! What each system value is to each place in the pipeline.

use crate::dxil::{Stage, SystemValue};

/// Where a signature stands. Places that follow the same rules are one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Point {
    VertexInput,
    /// The vertices and control points from the vertex shader's output to the domain shader's.
    Vertices,
    Patch,
    GeometryInput,
    GeometryOutput,
    MeshVertices,
    MeshPrimitives,
    PixelInput,
    PixelOutput,
}

impl Point {
    /// The places of a stage's input, output and patch signatures. One without a place must be empty.
    pub fn of(stage: Stage) -> [Option<Self>; 3] {
        match stage {
            Stage::Vertex => [Some(Self::VertexInput), Some(Self::Vertices), None],
            Stage::Hull | Stage::Domain => [Self::Vertices, Self::Vertices, Self::Patch].map(Some),
            Stage::Geometry => [Some(Self::GeometryInput), Some(Self::GeometryOutput), None],
            Stage::Pixel => [Some(Self::PixelInput), Some(Self::PixelOutput), None],
            Stage::Mesh => [None, Some(Self::MeshVertices), Some(Self::MeshPrimitives)],
            _ => [None; 3],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SystemValueRole {
    /// Plain data. The reader has made it of any system value that means nothing at its place.
    Data,
    /// A value that the pipeline reads.
    System,
    /// A value that the pipeline makes.
    Generated,
    Distance,
    Factor,
    Target,
    /// It takes no register.
    Unplaced,
}

impl SystemValueRole {
    /// `None` if a signature there cannot hold the value.
    pub fn of(value: SystemValue, point: Point) -> Option<Self> {
        use Point::*;
        use SystemValue::*;
        let is_on_its_way = matches!(point, Vertices | GeometryInput | GeometryOutput | PixelInput);
        Some(match (value, point) {
            (Target, PixelOutput) => Self::Target,
            (Depth | DepthLessEqual | DepthGreaterEqual | StencilRef | Coverage, PixelOutput) => Self::Unplaced,
            (_, PixelOutput) => return None,
            (Arbitrary, _) => Self::Data,
            (VertexID | InstanceID, VertexInput) => Self::System,
            (Position | RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate, _) if is_on_its_way => Self::System,
            (Position, MeshVertices) => Self::System,
            (RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate | PrimitiveID, MeshPrimitives) => Self::System,
            (ClipDistance | CullDistance, _) if is_on_its_way || point == MeshVertices => Self::Distance,
            (PrimitiveID | IsFrontFace, GeometryOutput | PixelInput) => Self::Generated,
            (TessFactor | InsideTessFactor, Patch) => Self::Factor,
            (PrimitiveID, GeometryInput)
            | (SampleIndex | Barycentrics, PixelInput)
            | (CullPrimitive, MeshPrimitives) => Self::Unplaced,
            _ => return None,
        })
    }

    /// Within a register, no element stands after one of a higher rank.
    pub fn rank(self) -> u8 {
        match self {
            Self::Data => 0,
            Self::Generated => 2,
            _ => 1,
        }
    }
}
