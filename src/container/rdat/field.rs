//! How each type of field is held in a record, in both directions.

use bitflags::Flags;
use serde::Serialize;

use super::tables::{TableKind, TableReader, TableWriter};
use crate::container::contents::{Coded, Compare, Difference, FlagList, Hex, NumberedEnum};
use crate::diagnostic::Result;
use crate::diagnostic::cursor::Cursor;

/// A reference to nothing.
pub const NULL: u32 = u32::MAX;

pub trait RecordField: Sized {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self>;

    /// Appends the field to `row`, and adds to `to` what it points at.
    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter);
}

/// A row of a table. As a field of another, it is its index.
pub trait Record: Sized {
    const TABLE: TableKind;

    fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self>;

    fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter);

    fn from_row(mut row: Cursor, from: &TableReader) -> Result<Self> {
        let record = Self::read_fields(&mut row, from)?;
        from.met_unknown_fields.update(|met| met || row.rest().len() >= 4);
        Ok(record)
    }

    fn add(&self, to: &mut TableWriter) -> u32 {
        let mut row = Vec::new();
        self.write_fields(&mut row, to);
        to.row(Self::TABLE, row)
    }
}

impl<T: Record> RecordField for T {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let at = row.span();
        Self::from_row(from.row(Self::TABLE, u32::read(row, from)?, at)?, from)
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.add(to).write(row, to);
    }
}

macro_rules! integer_fields {
    ($($ty:ty),*) => {
        $(impl RecordField for $ty {
            fn read(row: &mut Cursor, _: &TableReader) -> Result<Self> {
                row.record("a record's field").map(|&bytes| Self::from_le_bytes(bytes))
            }

            fn write(&self, row: &mut Vec<u8>, _: &mut TableWriter) {
                row.extend(self.to_le_bytes());
            }
        })*
    };
}

integer_fields!(u8, u16, u32, u64);

impl<T: NumberedEnum, N: RecordField + Copy + Into<u32>> RecordField for Coded<T, N> {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        N::read(row, from).map(Self::new)
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.0.write(row, to);
    }
}

impl<F: Flags<Bits: RecordField>> RecordField for FlagList<F> {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        RecordField::read(row, from).map(|bits| Self(F::from_bits_retain(bits)))
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.0.bits().write(row, to);
    }
}

impl RecordField for String {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let at = row.span();
        from.string(u32::read(row, from)?, at)
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        to.string(self).write(row, to);
    }
}

impl RecordField for Hex {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let (at, offset, size) = (row.span(), u32::read(row, from)?, u32::read(row, from)?);
        if size == 0 { Ok(Self::default()) } else { from.bytes(offset, size, at).map(Self) }
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        let offset = if self.0.is_empty() { 0 } else { to.bytes(&self.0) };
        offset.write(row, to);
        (self.0.len() as u32).write(row, to);
    }
}

/// An array of fields that each take a word.
impl<T: RecordField> RecordField for Vec<T> {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let (length, mut words) = match (row.span(), u32::read(row, from)?) {
            (_, NULL) => return Ok(Self::new()),
            (at, index) => from.array(index, at)?,
        };
        (0..length).map(|_| T::read(&mut words, from)).collect()
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        let mut words = Vec::new();
        self.iter().for_each(|item| item.write(&mut words, to));
        to.array(&words).write(row, to);
    }
}

/// An array that is written as [`NULL`] when it is empty.
#[derive(Clone, PartialEq, Serialize)]
pub struct NullIfEmpty<T>(pub Vec<T>);

impl<T: RecordField> RecordField for NullIfEmpty<T> {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        Vec::read(row, from).map(Self)
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        if self.0.is_empty() { NULL.write(row, to) } else { self.0.write(row, to) }
    }
}

impl<T: Compare> Compare for NullIfEmpty<T> {
    fn difference(&self, derived: &Self) -> Option<Difference> {
        (self != derived).then(|| Difference::between(self, derived))
    }
}

/// Declares a record of a table, whose fields are held in the order in which they are declared.
macro_rules! record {
    ($table:ident: $(#[$meta:meta])* pub struct $name:ident $(named by $label:ident)? {
        $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)*
    }) => {
        contents! { $(#[$meta])* pub struct $name $(named by $label)? { $($(#[$field_meta])* pub $field: $ty,)* } }

        impl Record for $name {
            const TABLE: TableKind = TableKind::$table;

            fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self> {
                Ok(Self { $($field: RecordField::read(row, from)?,)* })
            }

            fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
                $(self.$field.write(row, to);)*
            }
        }
    };
}
pub(super) use record;
