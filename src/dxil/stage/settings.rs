//! The enums in the settings of the geometry, tessellation and mesh stages.

use std::fmt;

use strum::{Display, FromRepr};

/// What a geometry shader takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum InputPrimitive {
    Undefined,
    Point,
    Line,
    Triangle,
    LineWithAdjacency,
    TriangleWithAdjacency,
    /// A patch of 1 to 32 control points.
    Patch(u8),
}

impl InputPrimitive {
    /// Its number in DXIL and in D3D.
    pub fn number(self) -> u32 {
        match self {
            Self::Undefined => 0,
            Self::Point => 1,
            Self::Line => 2,
            Self::Triangle => 3,
            Self::LineWithAdjacency => 6,
            Self::TriangleWithAdjacency => 7,
            Self::Patch(points) => 7 + u32::from(points),
        }
    }

    /// The primitive that has this number.
    pub fn from_repr(number: u32) -> Option<Self> {
        use InputPrimitive::*;
        let plain = [Undefined, Point, Line, Triangle, LineWithAdjacency, TriangleWithAdjacency];
        plain.into_iter().chain((1..=32).map(Patch)).find(|primitive| primitive.number() == number)
    }
}

impl fmt::Display for InputPrimitive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Undefined => "undefined",
            Self::Point => "point",
            Self::Line => "line",
            Self::Triangle => "triangle",
            Self::LineWithAdjacency => "line_with_adjacency",
            Self::TriangleWithAdjacency => "triangle_with_adjacency",
            Self::Patch(points) => return write!(f, "patch_{points}"),
        })
    }
}

/// What a geometry shader's streams carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PrimitiveTopology {
    Undefined = 0,
    PointList = 1,
    LineList = 2,
    LineStrip = 3,
    TriangleList = 4,
    TriangleStrip = 5,
}

/// The shape of the patches that are tessellated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum TessellatorDomain {
    Undefined = 0,
    Isoline = 1,
    Tri = 2,
    Quad = 3,
}

/// How the tessellator rounds its factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Partitioning {
    Undefined = 0,
    Integer = 1,
    Pow2 = 2,
    FractionalOdd = 3,
    FractionalEven = 4,
}

/// What the tessellator makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum TessellatorOutput {
    Undefined = 0,
    Point = 1,
    Line = 2,
    TriangleCw = 3,
    TriangleCcw = 4,
}

/// What a mesh shader makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MeshTopology {
    Undefined = 0,
    Line = 1,
    Triangle = 2,
}
