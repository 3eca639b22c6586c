//! LLVM types. They display as LLVM prints them.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use strum::{Display, EnumString};

use super::{Escaped, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, Display)]
#[strum(serialize_all = "lowercase")]
pub enum FloatKind {
    Half,
    Float,
    Double,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        16 << self as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type<'a> {
    #[default]
    Void,
    Label,
    Metadata,
    Int(u32),
    Float(FloatKind),
    /// An opaque pointer has no pointee.
    Pointer {
        pointee: Option<Rc<Type<'a>>>,
        space: u32,
    },
    Vector(u32, Rc<Type<'a>>),
    Array(u64, Rc<Type<'a>>),
    Struct(StructType<'a>),
    Named(Name<'a>),
    Function(Rc<FunctionType<'a>>),
    Target(Rc<TargetType<'a>>),
    /// A type that DXIL has no use for, such as `token` or `fp128`, by its keyword.
    Foreign(&'a str),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType<'a> {
    pub fields: Rc<[Type<'a>]>,
    pub packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType<'a> {
    pub result: Type<'a>,
    pub parameters: Vec<Type<'a>>,
    pub variadic: bool,
}

/// `target("name", types..., numbers...)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetType<'a> {
    pub name: Cow<'a, [u8]>,
    pub types: Vec<Type<'a>>,
    pub numbers: Vec<u32>,
}

impl<'a> Type<'a> {
    pub const PTR: Self = Self::Pointer { pointee: None, space: 0 };

    pub fn pointer(self, space: u32) -> Self {
        Self::Pointer { pointee: Some(Rc::new(self)), space }
    }

    pub fn record(fields: impl Into<Rc<[Self]>>) -> Self {
        Self::Struct(StructType { fields: fields.into(), packed: false })
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self, Self::Pointer { .. })
    }

    /// A vector's element type, or else the type itself.
    pub fn scalar(&self) -> &Self {
        match self {
            Self::Vector(_, element) => element,
            _ => self,
        }
    }

    /// A vector's length, or else 1.
    pub fn lanes(&self) -> u32 {
        match self {
            Self::Vector(lanes, _) => *lanes,
            _ => 1,
        }
    }

    /// The width of an integer or a float.
    pub fn scalar_bits(&self) -> Option<u32> {
        match self {
            Self::Int(bits) => Some(*bits),
            Self::Float(kind) => Some(kind.bits()),
            _ => None,
        }
    }

    /// The target type of this name, if that is what this is.
    pub fn target(&self, name: &str) -> Option<&TargetType<'a>> {
        match self {
            Self::Target(target) if *target.name == *name.as_bytes() => Some(target),
            _ => None,
        }
    }
}

/// Writes `items` with commas between them.
pub fn comma_separated<T: fmt::Display>(items: impl IntoIterator<Item = T> + Clone) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        items
            .clone()
            .into_iter()
            .enumerate()
            .try_for_each(|(n, item)| write!(f, "{}{item}", if n == 0 { "" } else { ", " }))
    })
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Label => f.write_str("label"),
            Self::Metadata => f.write_str("metadata"),
            Self::Foreign(keyword) => f.write_str(keyword),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(kind) => kind.fmt(f),
            Self::Pointer { pointee: None, space: 0 } => f.write_str("ptr"),
            Self::Pointer { pointee: None, space } => write!(f, "ptr addrspace({space})"),
            Self::Pointer { pointee: Some(pointee), space: 0 } => write!(f, "{pointee}*"),
            Self::Pointer { pointee: Some(pointee), space } => write!(f, "{pointee} addrspace({space})*"),
            Self::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Named(name) => name.local().fmt(f),
            Self::Struct(StructType { fields, packed }) => {
                let (open, close) = if *packed { ("<{", "}>") } else { ("{", "}") };
                let pad = if fields.is_empty() { "" } else { " " };
                write!(f, "{open}{pad}{}{pad}{close}", comma_separated(&**fields))
            }
            Self::Function(function) => {
                let rest = match (function.variadic, function.parameters.len()) {
                    (false, _) => "",
                    (true, 0) => "...",
                    (true, _) => ", ...",
                };
                write!(f, "{} ({}{rest})", function.result, comma_separated(&function.parameters))
            }
            Self::Target(target) => {
                write!(f, "target(\"{}\"", Escaped(&target.name))?;
                target.types.iter().try_for_each(|ty| write!(f, ", {ty}"))?;
                target.numbers.iter().try_for_each(|number| write!(f, ", {number}"))?;
                f.write_str(")")
            }
        }
    }
}
