//! Reads records from a part. Nothing is trusted before it is held against the bytes that are left.

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    /// The offset of `bytes` in the file.
    base: usize,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], base: usize) -> Self {
        Self { bytes, base, at: 0 }
    }

    /// Where it stands in the file.
    pub fn span(self) -> Span {
        Span::at(self.base + self.at)
    }

    pub fn rest(self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    pub fn error(self, message: String) -> Diagnostics {
        error(self.span(), message).kind(ErrorKind::Malformed)
    }

    /// Moves to an offset from the start of the bytes.
    pub fn seek(self, offset: u32, what: &str) -> Result<Self> {
        match offset as usize {
            at if at <= self.bytes.len() => Ok(Self { at, ..self }),
            _ => Err(self.error(format!("{what} is said to be at {offset}, past the end at {}", self.bytes.len()))),
        }
    }

    /// Splits off `count` items of `size` bytes each.
    pub fn split(&mut self, count: u32, size: usize, what: &str) -> Result<Self> {
        let (needed, left) = (u64::from(count) * size as u64, self.rest().len());
        if needed > left as u64 {
            return Err(self.error(format!("{what} needs {needed} bytes, but {left} are left")));
        }
        let taken = Self::new(&self.rest()[..needed as usize], self.base + self.at);
        self.at += needed as usize;
        Ok(taken)
    }

    pub fn array<T: FromBytes + Immutable + KnownLayout + Unaligned>(
        &mut self,
        count: u32,
        what: &str,
    ) -> Result<&'a [T]> {
        let bytes = self.split(count, size_of::<T>(), what)?.bytes;
        Ok(<[T]>::ref_from_bytes(bytes).expect("the length is a multiple of the size"))
    }

    pub fn record<T: FromBytes + Immutable + KnownLayout + Unaligned>(&mut self, what: &str) -> Result<&'a T> {
        Ok(&self.array(1, what)?[0])
    }

    pub fn u32(&mut self, what: &str) -> Result<u32> {
        self.record::<U32>(what).map(|word| word.get())
    }

    /// The zero-terminated string at `offset`.
    pub fn string(self, offset: u32, what: &str) -> Result<String> {
        let start = self.seek(offset, what)?;
        let reach = &start.rest()[..start.rest().len().min(crate::diagnostic::limits::CONTAINER_NAME_BYTES + 1)];
        let length = memchr::memchr(0, reach)
            .ok_or_else(|| start.error(format!("{what} does not end within {} bytes", reach.len())))?;
        Ok(String::from_utf8_lossy(&reach[..length]).into())
    }
}

pub fn push_u32(bytes: &mut Vec<u8>, word: u32) {
    bytes.extend_from_slice(&word.to_le_bytes());
}

/// Appends a zero-terminated string, and returns its offset. `at` is where an error points.
pub fn push_string(bytes: &mut Vec<u8>, text: &str, at: Span) -> Result<u32> {
    let limit = crate::diagnostic::limits::CONTAINER_NAME_BYTES;
    if text.len() > limit || text.contains('\0') {
        return Err(error(
            at,
            format!("a name in a container cannot hold a zero byte or be longer than {limit} bytes"),
        ));
    }
    let offset = bytes.len() as u32;
    bytes.extend(text.bytes().chain([0]));
    Ok(offset)
}

pub fn pad(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
}
