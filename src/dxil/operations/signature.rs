//! The types that operations take and give.

bitflags::bitflags! {
    /// The types that may stand for [`Slot::Overload`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Overloads: u16 {
        const F16 = 1 << 0;
        const F32 = 1 << 1;
        const F64 = 1 << 2;
        const I1 = 1 << 3;
        const I8 = 1 << 4;
        const I16 = 1 << 5;
        const I32 = 1 << 6;
        const I64 = 1 << 7;
        /// A pointer to one of the user's structs.
        const STRUCT_POINTER = 1 << 8;
        /// The struct of a resource, such as `%class.Texture2D`.
        const RESOURCE = 1 << 9;
        /// From shader model 6.9, also vectors of the scalars in the set.
        const VECTORS = 1 << 10;
        /// Vectors of the scalars in the set, and not the scalars themselves.
        const ONLY_VECTORS = 1 << 11;
    }
}

/// The type of an operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Void,
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    F32Pointer,
    /// The type for which the function is declared.
    Overload,
    /// The element of that type, which is a vector.
    Lane,
    /// `i1`, or a vector of as many as the overload has lanes.
    I1PerLane,
    /// `i32`, or a vector of as many as the overload has lanes.
    I32PerLane,
    /// `%dx.types.ResRet.OVERLOAD`: four scalars or one vector, and an `i32` status.
    ResRet,
    /// `%dx.types.CBufRet.OVERLOAD`: a 16-byte row. Native 16-bit types come eight to a row, and add `.8`.
    CBufRet,
    /// `%dx.types.fouri32` or `%dx.types.fouri16`.
    FourOfOverload,
    Handle,
    NodeHandle,
    NodeRecordHandle,
    HitObject,
    ResBind,
    ResourceProperties,
    NodeInfo,
    NodeRecordInfo,
    Dimensions,
    SamplePos,
    SplitDouble,
    I32WithCarry,
    TwoI32,
    FourI32,
}

impl Slot {
    /// The name and fields of a struct that does not depend on the overload. Those that have no
    /// fields here are opaque to shaders, and hold one `i8*`.
    pub fn fixed_struct(self) -> Option<(&'static str, &'static [Self])> {
        use Slot::{F32, I1, I8, I32};
        Some(match self {
            Self::Handle => ("dx.types.Handle", &[]),
            Self::NodeHandle => ("dx.types.NodeHandle", &[]),
            Self::NodeRecordHandle => ("dx.types.NodeRecordHandle", &[]),
            Self::HitObject => ("dx.types.HitObject", &[]),
            Self::ResBind => ("dx.types.ResBind", &[I32, I32, I32, I8]),
            Self::ResourceProperties => ("dx.types.ResourceProperties", &[I32; 2]),
            Self::NodeInfo => ("dx.types.NodeInfo", &[I32; 2]),
            Self::NodeRecordInfo => ("dx.types.NodeRecordInfo", &[I32; 2]),
            Self::Dimensions => ("dx.types.Dimensions", &[I32; 4]),
            Self::SamplePos => ("dx.types.SamplePos", &[F32; 2]),
            Self::SplitDouble => ("dx.types.splitdouble", &[I32; 2]),
            Self::I32WithCarry => ("dx.types.i32c", &[I32, I1]),
            Self::TwoI32 => ("dx.types.twoi32", &[I32; 2]),
            Self::FourI32 => ("dx.types.fouri32", &[I32; 4]),
            _ => return None,
        })
    }
}
