//! The members of cbuffers and of structured buffers' elements.
//!
//! A struct is held once however often it is used, so a small shader can have a vast tree of members.
//! What walks that tree asks for its [`Extent`] first.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use strum::Display;

use crate::dxil::ComponentType;

/// A member of a cbuffer, of a structured buffer's element or of a struct inside either.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name. Clang's output has none for the members of a struct.
    pub name: String,
    /// Its type.
    pub ty: MemberType,
    /// Its offset in bytes from the start of the struct or buffer that holds it.
    pub offset: u32,
    /// The bytes from its start to the end of its last component.
    pub size: u32,
    /// For an array, the bytes from one element to the next.
    pub array_stride: Option<u32>,
    /// Whether the code reads it. Only a cbuffer's own members tell, and not in every input.
    pub used: Option<bool>,
}

/// A member's type. It displays as in HLSL: `float4`, `row_major float3x4`, `Light[2]` or `uint : 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemberType {
    /// The type without its array dimensions.
    pub base: BaseType,
    /// The lengths of an array, outermost first.
    pub dimensions: Vec<u32>,
    /// For a bit field, which bits of the scalar it has.
    pub bits: Option<BitField>,
}

/// A type that is no array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BaseType {
    Scalar(Scalar),
    Vector { scalar: Scalar, length: u32 },
    Matrix { scalar: Scalar, rows: u32, columns: u32, orientation: Orientation },
    Struct(Arc<Struct>),
}

/// One component in memory. It displays as its HLSL type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    /// What it holds.
    pub component: ComponentType,
    /// The bytes that it takes, which are four for a `bool` and for minimum precision.
    pub size: u32,
    /// Whether it may as well be unsigned or a `bool`. Clang's output does not tell these apart.
    pub signless: bool,
}

/// Which of a matrix's vectors lie together in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum Orientation {
    RowMajor,
    ColumnMajor,
}

/// A run of bits in a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitField {
    /// Its first bit, counting from the least significant.
    pub offset: u32,
    /// How many bits it has.
    pub width: u32,
}

/// A struct as one kind of buffer lays it out.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Struct {
    /// Its name in the source.
    pub name: Arc<str>,
    /// Its members, without the resources among them.
    pub members: Arc<[Member]>,
    /// Its bytes. In a cbuffer they end with its last member.
    pub size: u32,
    extent: Extent,
}

/// How much members come to when every struct is written out at each use. It saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub members: usize,
    /// Of their names, types and indentation.
    pub bytes: usize,
}

impl Extent {
    pub fn of(members: &[Member]) -> Self {
        members.iter().fold(Self::default(), |sum, member| {
            let own = Self { members: 1, bytes: member.name.len() + 2 * member.ty.dimensions.len() };
            let BaseType::Struct(record) = &member.ty.base else { return sum.plus(own) };
            let indentation = record.extent.members.saturating_mul(2);
            sum.plus(own)
                .plus(record.extent)
                .plus(Self { members: 0, bytes: indentation.saturating_add(record.name.len()) })
        })
    }

    pub fn plus(self, other: Self) -> Self {
        Self { members: self.members.saturating_add(other.members), bytes: self.bytes.saturating_add(other.bytes) }
    }
}

impl Struct {
    pub(crate) fn new(name: String, members: Vec<Member>, size: u32) -> Arc<Self> {
        Arc::new(Self { name: name.into(), extent: Extent::of(&members), members: members.into(), size })
    }
}

impl Member {
    /// Whether it has the same name, place and type as `other`, down to the last member of a struct.
    pub fn same_layout(&self, other: &Self) -> bool {
        self.matches(other, &mut FxHashSet::default())
    }

    fn matches(&self, other: &Self, compared: &mut FxHashSet<[*const Struct; 2]>) -> bool {
        let place = |it: &Self| (it.offset, it.size, it.array_stride, it.ty.bits);
        let same_base = match (&self.ty.base, &other.ty.base) {
            (BaseType::Struct(a), BaseType::Struct(b)) => {
                !compared.insert([a, b].map(Arc::as_ptr))
                    || a.members.len() == b.members.len()
                        && a.members.iter().zip(&*b.members).all(|(a, b)| a.matches(b, compared))
            }
            (a, b) => a == b,
        };
        same_base && self.name == other.name && self.ty.dimensions == other.ty.dimensions && place(self) == place(other)
    }
}

impl MemberType {
    /// The members of a struct, or of each struct in an array; none for any other type.
    pub fn members(&self) -> &[Member] {
        match &self.base {
            BaseType::Struct(record) => &record.members,
            _ => &[],
        }
    }
}

impl BaseType {
    /// Its components' type, unless it is a struct.
    pub fn scalar(&self) -> Option<Scalar> {
        match *self {
            Self::Scalar(scalar) | Self::Vector { scalar, .. } | Self::Matrix { scalar, .. } => Some(scalar),
            Self::Struct(_) => None,
        }
    }

    /// How many vectors it is stored as, and the components of each.
    pub(crate) fn vectors(&self) -> (u32, u32) {
        match *self {
            Self::Scalar(_) | Self::Struct(_) => (1, 1),
            Self::Vector { length, .. } => (1, length),
            Self::Matrix { rows, columns, orientation: Orientation::RowMajor, .. } => (rows, columns),
            Self::Matrix { rows, columns, orientation: Orientation::ColumnMajor, .. } => (columns, rows),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use ComponentType::*;
        f.write_str(match self.component {
            SNormF16 | SNormF32 | SNormF64 => "snorm ",
            UNormF16 | UNormF32 | UNormF64 => "unorm ",
            _ => "",
        })?;
        f.write_str(match (self.component.hlsl_name(), self.size) {
            ("int32_t", _) => "int",
            ("uint32_t", _) => "uint",
            ("half", 4) => "min16float",
            ("int16_t", 4) => "min16int",
            ("uint16_t", 4) => "min16uint",
            (name, _) => name,
        })
    }
}

impl fmt::Display for BaseType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Vector { scalar, length: length @ ..=4 } => write!(f, "{scalar}{length}"),
            Self::Vector { scalar, length } => write!(f, "vector<{scalar}, {length}>"),
            Self::Matrix { scalar, rows, columns, orientation } => write!(f, "{orientation} {scalar}{rows}x{columns}"),
            Self::Struct(record) => f.write_str(&record.name),
        }
    }
}

impl fmt::Display for MemberType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.base.fmt(f)?;
        self.dimensions.iter().try_for_each(|length| write!(f, "[{length}]"))?;
        self.bits.map_or(Ok(()), |bits| write!(f, " : {}", bits.width))
    }
}
