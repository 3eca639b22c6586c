//! Metadata trees, and reading their operands with located errors.

use std::borrow::Cow;
use std::ops::Deref;
use std::rc::Rc;

use super::{DataLayout, Name, Operand, Type, Value};
use crate::diagnostic::{Diagnostics, Result, Span, error};

#[derive(Clone, Debug)]
pub struct Metadata<'a> {
    pub span: Span,
    pub kind: MetadataKind<'a>,
}

#[derive(Clone, Debug)]
pub enum MetadataKind<'a> {
    Null,
    Reference(u32),
    String(Cow<'a, [u8]>),
    Value(Operand<'a>),
    Tuple(Tuple<'a>),
    /// A specialized node such as `!DILocation(...)`.
    DebugInfo,
}

#[derive(Clone, Debug)]
pub struct Tuple<'a> {
    pub span: Span,
    pub distinct: bool,
    pub operands: Rc<[Metadata<'a>]>,
}

/// `!name !7` on an instruction or a function.
#[derive(Clone, Debug)]
pub struct Attachment<'a> {
    pub name: Cow<'a, [u8]>,
    pub node: Metadata<'a>,
}

/// The module-level definitions that metadata can refer to, in text or in bitcode.
pub trait Definitions<'a> {
    /// The operands of `!name`, joined if it is written more than once.
    fn named_metadata(&self, name: &str) -> Result<Option<Tuple<'a>>>;

    fn node(&self, id: u32, used_at: Span) -> Result<Metadata<'a>>;

    /// What a named type stands for; `None` if it is opaque.
    fn named_type(&self, name: &Name<'a>, used_at: Span) -> Result<Option<Type<'a>>>;

    /// The type of what a global variable holds.
    fn variable_type(&self, name: &Name<'a>, used_at: Span) -> Result<Type<'a>>;

    /// The type and place of each global variable in an address space.
    fn variables_in(&self, space: u32) -> Result<Vec<(Type<'a>, Span)>>;

    /// The target triple, and where it is.
    fn triple(&self) -> Option<(String, Span)>;

    fn data_layout_text(&self) -> Option<(String, Span)>;

    fn data_layout(&self) -> Result<DataLayout> {
        let (text, span) = self.data_layout_text().unwrap_or((DataLayout::DXIL.into(), Span::default()));
        DataLayout::parse(&text, span)
    }

    /// The tuple that `metadata` is or refers to. `what` names it in an error.
    fn tuple(&self, metadata: &Metadata<'a>, what: &str) -> Result<Tuple<'a>> {
        let resolved = match metadata.kind {
            MetadataKind::Reference(id) => Cow::Owned(self.node(id, metadata.span)?),
            _ => Cow::Borrowed(metadata),
        };
        match &resolved.kind {
            MetadataKind::Tuple(tuple) => Ok(tuple.clone()),
            _ => Err(resolved.unexpected(what, "a tuple")),
        }
    }

    /// Like [`Self::tuple`], with `null` read as an empty one.
    fn list(&self, metadata: &Metadata<'a>, what: &str) -> Result<Tuple<'a>> {
        match metadata.kind {
            MetadataKind::Null => Ok(Tuple { span: metadata.span, distinct: false, operands: Rc::new([]) }),
            _ => self.tuple(metadata, what),
        }
    }

    /// The one tuple that `!name` lists, if the module has `!name`.
    fn sole_tuple(&self, name: &str) -> Result<Option<Tuple<'a>>> {
        let Some(list) = self.named_metadata(name)? else { return Ok(None) };
        let what = format!("`!{name}`");
        let [node] = list.exactly(&what)?;
        self.tuple(node, &what).map(Some)
    }
}

impl<'a> Deref for Tuple<'a> {
    type Target = [Metadata<'a>];

    fn deref(&self) -> &Self::Target {
        &self.operands
    }
}

impl<'a> Tuple<'a> {
    pub fn exactly<const N: usize>(&self, what: &str) -> Result<&[Metadata<'a>; N]> {
        self.operands.as_array().ok_or_else(|| self.wrong_length(what, N))
    }

    pub fn wrong_length(&self, what: &str, expected: impl std::fmt::Display) -> Diagnostics {
        let plural = if self.len() == 1 { "" } else { "s" };
        error(self.span, format!("{what} has {} operand{plural}, not {expected}", self.len()))
    }

    pub fn u32s<const N: usize>(&self, what: &str) -> Result<[u32; N]> {
        let mut numbers = [0; N];
        for (number, operand) in numbers.iter_mut().zip(self.exactly::<N>(what)?) {
            *number = operand.u32(what)?;
        }
        Ok(numbers)
    }

    /// Reads `tag, value, tag, value, ...`.
    pub fn tagged(&self, what: &str) -> Result<Vec<(u32, &Metadata<'a>)>> {
        let (pairs, []) = self.as_chunks() else { return Err(self.wrong_length(what, "a value for each tag")) };
        pairs.iter().map(|[tag, value]| Ok((tag.u32("a tag")?, value))).collect()
    }
}

impl<'a> Metadata<'a> {
    pub fn is_null(&self) -> bool {
        matches!(self.kind, MetadataKind::Null)
    }

    pub fn operand(&self) -> Option<&Operand<'a>> {
        match &self.kind {
            MetadataKind::Value(operand) => Some(operand),
            _ => None,
        }
    }

    pub fn unexpected(&self, what: &str, expected: &str) -> Diagnostics {
        let found = match &self.kind {
            MetadataKind::Null => "`null`".into(),
            MetadataKind::Reference(_) | MetadataKind::Tuple(_) => "a node".into(),
            MetadataKind::String(_) => "a string".into(),
            MetadataKind::DebugInfo => "debug info".into(),
            MetadataKind::Value(operand) => format!("a value of type `{}`", operand.ty),
        };
        error(self.span, format!("{what} must be {expected}, but is {found}"))
    }

    pub fn u64(&self, what: &str) -> Result<u64> {
        self.operand().and_then(Operand::unsigned).ok_or_else(|| self.unexpected(what, "an integer"))
    }

    pub fn u32(&self, what: &str) -> Result<u32> {
        let number = self.u64(what)?;
        number.try_into().map_err(|_| error(self.span, format!("{what} is {number}, which does not fit in 32 bits")))
    }

    pub fn bool(&self, what: &str) -> Result<bool> {
        self.choice(what, |number| [false, true].get(number as usize).copied())
    }

    pub fn f32(&self, what: &str) -> Result<f32> {
        match self.operand() {
            Some(Operand { ty: Type::Float(super::FloatKind::Float), value, .. }) => match value {
                Value::Float(bits) => Some(f32::from_bits(*bits as u32)),
                Value::Zero => Some(0.0),
                _ => None,
            },
            _ => None,
        }
        .ok_or_else(|| self.unexpected(what, "a `float` constant"))
    }

    /// Reads a number that stands for an enum's variant.
    pub fn choice<T>(&self, what: &str, from_number: impl FnOnce(u32) -> Option<T>) -> Result<T> {
        let number = self.u32(what)?;
        from_number(number).ok_or_else(|| error(self.span, format!("{what} cannot be {}", number as i32)))
    }

    pub fn string(&self, what: &str) -> Result<&str> {
        let MetadataKind::String(bytes) = &self.kind else { return Err(self.unexpected(what, "a string")) };
        str::from_utf8(bytes).map_err(|_| error(self.span, format!("{what} is not valid UTF-8")))
    }
}
