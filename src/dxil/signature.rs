//! The enums of a signature element.

use strum::{Display, FromRepr};

/// What a signature element means to the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SystemValue {
    Arbitrary = 0,
    VertexID = 1,
    InstanceID = 2,
    Position = 3,
    RenderTargetArrayIndex = 4,
    ViewportArrayIndex = 5,
    ClipDistance = 6,
    CullDistance = 7,
    OutputControlPointID = 8,
    DomainLocation = 9,
    PrimitiveID = 10,
    GSInstanceID = 11,
    SampleIndex = 12,
    IsFrontFace = 13,
    Coverage = 14,
    InnerCoverage = 15,
    Target = 16,
    Depth = 17,
    DepthLessEqual = 18,
    DepthGreaterEqual = 19,
    StencilRef = 20,
    DispatchThreadID = 21,
    GroupID = 22,
    GroupIndex = 23,
    GroupThreadID = 24,
    TessFactor = 25,
    InsideTessFactor = 26,
    ViewID = 27,
    Barycentrics = 28,
    ShadingRate = 29,
    CullPrimitive = 30,
    StartVertexLocation = 31,
    StartInstanceLocation = 32,
}

/// How the rasterizer interpolates a signature element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Interpolation {
    Undefined = 0,
    Constant = 1,
    Linear = 2,
    LinearCentroid = 3,
    LinearNoperspective = 4,
    LinearNoperspectiveCentroid = 5,
    LinearSample = 6,
    LinearNoperspectiveSample = 7,
}
