//! DXContainers: the header, the table of parts, and a module for each part that is decoded.

pub mod contents;
pub mod debug;
pub mod digest;
mod name;
pub mod pdb;
pub mod program;
pub mod psv;
pub mod rdat;
pub mod signature;

use std::borrow::Cow;

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use self::digest::DigestState;
pub use self::name::PartName;
use crate::diagnostic::cursor::{self, Cursor, push_u32};
use crate::diagnostic::{ErrorKind, Result, Span, ensure, error};

pub const MAGIC: [u8; 4] = *b"DXBC";

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    digest: [u8; 16],
    version: [U16; 2],
    file_size: U32,
    part_count: U32,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct PartHeader {
    name: [u8; 4],
    /// Without this header.
    size: U32,
}

#[derive(Clone)]
pub struct Part<'a> {
    pub name: PartName,
    pub data: Cow<'a, [u8]>,
    /// Where its data, or what that was made from, is in the input.
    pub span: Span,
}

impl<'a> Part<'a> {
    /// Pads the data to four bytes. PRIV is never padded, and a signature pads itself, since
    /// validators before 1.7 want it unpadded.
    pub fn new(name: PartName, data: impl Into<Cow<'a, [u8]>>, span: Span) -> Self {
        let mut data = data.into();
        if data.len() % 4 != 0 && name != PartName::PRIV && !PartName::SIGNATURES.contains(&name) {
            cursor::pad(data.to_mut());
        }
        Self { name, data, span }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.data, self.span.start())
    }
}

/// Puts parts in the order in which DXC writes them. Those that it does not write go before PRIV, which is last.
pub fn sort_as_dxc_does(parts: &mut [Part]) {
    let rank = |name| PartName::DXC_ORDER.iter().position(|&known| known == name).unwrap_or(usize::MAX);
    parts.sort_by_key(|part| (part.name == PartName::PRIV, rank(part.name)));
}

/// A container's contents.
#[derive(Clone)]
pub struct Parts<'a> {
    pub version: [u16; 2],
    pub digest: [u8; 16],
    pub parts: Vec<Part<'a>>,
}

impl<'a> Parts<'a> {
    /// Unsigned, in version 1.0.
    pub fn new(parts: Vec<Part<'a>>) -> Self {
        Self { version: [1, 0], digest: [0; 16], parts }
    }

    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(&MAGIC) {
            let fault = error(Span::at(0), "this is not a DXContainer: it does not begin with `DXBC`");
            return Err(fault.kind(ErrorKind::WrongInput));
        }
        Self::read_parts(bytes).map_err(|faults| faults.kind(ErrorKind::Malformed))
    }

    fn read_parts(bytes: &'a [u8]) -> Result<Self> {
        let header: &Header = Cursor::new(bytes, 0).record("the header")?;
        let ([major, minor], stated, actual) = (header.version.map(U16::get), header.file_size.get(), bytes.len());
        ensure!(
            major == 1,
            Span::at(std::mem::offset_of!(Header, version)),
            "unknown container version {major}.{minor}"
        );
        let parts = walk(bytes).collect::<Result<_>>()?;
        let at = Span::at(std::mem::offset_of!(Header, file_size));
        ensure!(stated as usize == actual, at, "the header says {stated} bytes, but the file has {actual}");
        Ok(Self { version: [major, minor], digest: header.digest, parts })
    }

    pub fn find(&self, name: PartName) -> Option<&Part<'a>> {
        self.parts.iter().find(|part| part.name == name)
    }

    pub fn require(&self, name: PartName) -> Result<&Part<'a>> {
        self.find(name).ok_or_else(|| {
            let names: Vec<_> = self.parts.iter().take(32).map(|part| part.name.to_string()).collect();
            let has = if names.is_empty() { "it is empty".into() } else { format!("it has {}", names.join(", ")) };
            error(Span::at(0), format!("the container has no {name} part; {has}")).kind(ErrorKind::NotFound)
        })
    }

    /// A `state` that [is signed](DigestState::is_signed) gets its digest; any other keeps the one that is there.
    pub fn write_as(&self, state: DigestState) -> Result<Vec<u8>> {
        let first = size_of::<Header>() + 4 * self.parts.len();
        let mut offsets = vec![first];
        for (n, part) in self.parts.iter().enumerate() {
            let end = offsets[n] + size_of::<PartHeader>() + part.data.len();
            ensure!(end < u32::MAX as usize, part.span, "part {} takes the container past 4 GiB", part.name);
            offsets.push(end);
        }
        let size = offsets.pop().unwrap_or(first);
        let header = Header {
            magic: MAGIC,
            digest: self.digest,
            version: self.version.map(U16::new),
            file_size: U32::new(size as u32),
            part_count: U32::new(self.parts.len() as u32),
        };
        let mut bytes = Vec::with_capacity(size);
        bytes.extend_from_slice(header.as_bytes());
        offsets.into_iter().for_each(|offset| push_u32(&mut bytes, offset as u32));
        for part in &self.parts {
            bytes
                .extend_from_slice(PartHeader { name: part.name.0, size: U32::new(part.data.len() as u32) }.as_bytes());
            bytes.extend_from_slice(&part.data);
        }
        digest::renew(&mut bytes, state);
        Ok(bytes)
    }
}

/// The offset of each part, and where that table ends.
fn table(bytes: &[u8]) -> Result<(&[U32], usize)> {
    let mut file = Cursor::new(bytes, 0);
    let header: &Header = file.record("the header")?;
    Ok((file.array(header.part_count.get(), "the table of parts")?, file.span().start()))
}

fn walk(bytes: &[u8]) -> impl Iterator<Item = Result<Part<'_>>> {
    let (offsets, mut end, fault) =
        table(bytes).map_or_else(|fault| (&[][..], 0, Some(fault)), |it| (it.0, it.1, None));
    let parts = offsets.iter().enumerate().map(move |(n, offset)| {
        let entry = Cursor::new(bytes, 0).seek((size_of::<Header>() + 4 * n) as u32, "the table of parts")?;
        ensure!(offset.get() as usize >= end, entry.span(), "a part starts at {offset}, inside what ends at {end}");
        let mut part = entry.seek(offset.get(), "a part")?;
        let header: &PartHeader = part.record("a part's header")?;
        let (name, start) = (PartName(header.name), part.span().start());
        let data = part.split(header.size.get(), 1, &format!("part {name}"))?.rest();
        end = start + data.len();
        Ok(Part { name, data: data.into(), span: Span::new(start, end) })
    });
    fault.map(Err).into_iter().chain(parts)
}

/// Reading passes over bytes that belong to no part, but the validator does not.
pub fn refuse_gaps(bytes: &[u8]) -> Result<()> {
    let spans = walk(bytes).map(|part| Ok(part?.span)).collect::<Result<Vec<_>>>()?;
    let ends = [table(bytes)?.1].into_iter().chain(spans.iter().map(|span| span.end()));
    let starts = spans.iter().map(|span| span.start() - size_of::<PartHeader>()).chain([bytes.len()]);
    ends.zip(starts).try_for_each(|(end, start)| {
        ensure!(end == start, Span::at(end), "{} bytes of the container belong to no part", start - end);
        Ok(())
    })
}

/// The name of the part that holds the byte at `offset`, even if that part is cut short.
pub fn part_at(bytes: &[u8], offset: usize) -> Option<String> {
    let starts = table(bytes).ok().filter(|_| bytes.starts_with(&MAGIC))?.0.iter().map(|start| start.get() as usize);
    let start = starts.filter(|&start| start + size_of::<PartHeader>() <= offset).max()?;
    let (header, _) = PartHeader::ref_from_prefix(bytes.get(start..)?).ok()?;
    (offset <= start + size_of::<PartHeader>() + header.size.get() as usize).then(|| PartName(header.name).to_string())
}
