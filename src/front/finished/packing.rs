//! The bytes that a member takes in each kind of buffer.

use crate::diagnostic::{Result, Span};
use crate::front::cbuffer::{array_size, next_row, recorded_size};
use crate::ir::Name;
use crate::shader::{BaseType, Member, MemberType};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemberPacking {
    /// A cbuffer's: each element of an array and each vector of a matrix starts a row.
    Rows,
    /// A structured buffer's, which follows the data layout.
    Tight,
}

impl MemberPacking {
    pub fn member(self, name: String, ty: MemberType, offset: u32, at: Span) -> Result<Member> {
        let (vectors, length) = ty.base.vectors();
        let unit = match &ty.base {
            BaseType::Struct(record) => record.size,
            numeric => numeric.scalar().map_or(0, |scalar| scalar.size),
        };
        let element = self.repeated(vectors.into(), u64::from(unit) * u64::from(length));
        let count = ty.dimensions.iter().fold(1, |count: u64, &length| count.saturating_mul(length.into()));
        let stride = if self == Self::Rows { next_row(element) } else { element };
        let array_stride = (!ty.dimensions.is_empty()).then(|| recorded_size(stride, at)).transpose()?;
        Ok(Member {
            name,
            ty,
            offset,
            size: recorded_size(self.repeated(count, element), at)?,
            array_stride,
            used: None,
        })
    }

    fn repeated(self, count: u64, size: u64) -> u64 {
        if self == Self::Rows { array_size(count, size) } else { count.saturating_mul(size) }
    }
}

/// `Light`, from `%struct.Light` or `%hostlayout.struct.Light`.
pub fn struct_name(name: &Name) -> String {
    let text = String::from_utf8_lossy(name.bytes());
    let prefixes = ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."];
    prefixes.iter().fold(&*text, |name, prefix| name.strip_prefix(prefix).unwrap_or(name)).into()
}
