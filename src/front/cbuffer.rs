//! Sizes under HLSL's cbuffer packing, in rows of 16 bytes.

use crate::diagnostic::{Result, Span, error};
use crate::ir::{Layouts, NamedTypeMemo, Type};

const ROW: u64 = 16;

pub fn next_row(offset: u64) -> u64 {
    offset.checked_next_multiple_of(ROW).unwrap_or(u64::MAX)
}

/// The size of `length` elements that each start a row. The last one is not padded.
pub fn array_size(length: u64, element: u64) -> u64 {
    length.checked_sub(1).map_or(0, |padded| padded.saturating_mul(next_row(element)).saturating_add(element))
}

pub struct Packing<'l, 'a> {
    layouts: &'l Layouts<'l, 'a>,
    named: NamedTypeMemo<'a, u64>,
}

impl<'l, 'a> Packing<'l, 'a> {
    pub fn new(layouts: &'l Layouts<'l, 'a>) -> Self {
        Self { layouts, named: NamedTypeMemo::default() }
    }

    /// The bytes up to the end of the last member, not rounded up.
    pub fn size(&self, ty: &Type<'a>, at: Span) -> Result<u64> {
        self.named.nested(at, || match ty {
            Type::Named(name) => self.named.get(self.layouts.definitions, name, at, |body| self.size(body, at)),
            Type::Array(length, element) => Ok(array_size(*length, self.size(element, at)?)),
            Type::Struct(record) => record.fields.iter().try_fold(0, |offset: u64, field| {
                let size = self.size(field, at)?;
                let aligned = scalar_size(field).and_then(|scalar| offset.checked_next_multiple_of(scalar));
                // A struct or an array starts a row, and so does what would straddle two.
                let start =
                    aligned.filter(|start| start.saturating_add(size) <= next_row(*start)).unwrap_or(next_row(offset));
                Ok(start.saturating_add(size))
            }),
            Type::Target(_) => Ok(self.layouts.of(ty, at)?.size),
            _ => match scalar_size(ty) {
                Some(scalar) => Ok(scalar * u64::from(ty.lanes())),
                None => Err(error(at, format!("a cbuffer cannot hold type `{ty}`"))),
            },
        })
    }
}

/// The bytes of one component. HLSL's `bool` has four.
fn scalar_size(ty: &Type) -> Option<u64> {
    ty.scalar().scalar_bits().map(|bits| if bits == 1 { 4 } else { bits.div_ceil(8).into() })
}

/// A size as a record holds it.
pub fn recorded_size(size: u64, at: Span) -> Result<u32> {
    size.try_into().map_err(|_| error(at, "the type is larger than 4 GiB"))
}
