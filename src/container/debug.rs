//! The parts that say where a shader came from: VERS, ILDN and SRCI.

use serde::Serialize;
use strum::{Display, FromRepr};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::contents::{Coded, FlagList, as_text, numbered};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Result, ensure};
use crate::dxil::Version;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    struct CompilerFlags: u32 {
        const DEBUG = 1;
        const INTERNAL = 2;
    }
}

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct VersionHeader {
    version: [U16; 2],
    flags: U32,
    commit_count: U32,
    strings_size: U32,
}

/// The VERS part.
#[derive(Serialize)]
pub struct CompilerVersion {
    #[serde(serialize_with = "as_text")]
    version: Version,
    flags: FlagList<CompilerFlags>,
    commit_count: u32,
    commit: Option<String>,
    description: Option<String>,
}

impl CompilerVersion {
    pub fn read(mut part: Cursor) -> Result<Self> {
        let (header, strings) = Self::split(&mut part)?;
        let ([major, minor], mut strings) = (header.version.map(|number| number.get().into()), texts(strings));
        Ok(Self {
            version: Version::new(major, minor),
            flags: FlagList(CompilerFlags::from_bits_retain(header.flags.get())),
            commit_count: header.commit_count.get(),
            commit: strings.next(),
            description: strings.next(),
        })
    }

    /// The validator takes at most two strings, each ended, and then only padding.
    pub fn check_layout(mut part: Cursor) -> Result<()> {
        let (at, (_, strings)) = (part.span(), Self::split(&mut part)?);
        let are_ended = strings.is_empty() || strings.ends_with(&[0]) && texts(strings).count() <= 2;
        ensure!(are_ended, at, "VERS must have at most two strings, each with a zero byte at its end");
        let padding = &[0; 3][..strings.len().next_multiple_of(4) - strings.len()];
        ensure!(part.rest() == padding, part.span(), "VERS must end with its strings, padded to four bytes");
        Ok(())
    }

    fn split<'a>(part: &mut Cursor<'a>) -> Result<(&'a VersionHeader, &'a [u8])> {
        let header: &VersionHeader = part.record("the compiler's version")?;
        Ok((header, part.array(header.strings_size.get(), "the compiler's description")?))
    }
}

/// Strings that each end with a zero byte.
fn texts(bytes: &[u8]) -> impl Iterator<Item = String> {
    let texts = bytes.split_inclusive(|&byte| byte == 0);
    texts.map(|text| String::from_utf8_lossy(text.strip_suffix(&[0]).unwrap_or(text)).into())
}

/// The ILDN part.
#[derive(Serialize)]
pub struct DebugName {
    pub file: String,
}

impl DebugName {
    pub fn read(mut part: Cursor) -> Result<Self> {
        let [_flags, length]: &[U16; 2] = part.record("the debug name's header")?;
        Ok(Self { file: String::from_utf8_lossy(part.array(length.get().into(), "the debug name")?).into() })
    }
}

#[derive(Clone, Copy, PartialEq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
enum SectionKind {
    Contents = 0,
    Names = 1,
    Arguments = 2,
}

numbered!(SectionKind);

/// Opens SRCI and each of its sections.
#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct SourceHeader {
    /// With this header.
    size: U32,
    flags: U16,
    /// The number of sections, or a section's kind.
    number: U16,
}

#[derive(Serialize)]
struct Section {
    kind: Coded<SectionKind, u16>,
    size: u32,
}

/// The SRCI part, without the sources themselves.
#[derive(Default, Serialize)]
pub struct SourceInfo {
    sections: Vec<Section>,
    files: Vec<String>,
    arguments: Vec<String>,
}

impl SourceInfo {
    pub fn read(mut part: Cursor) -> Result<Self> {
        let (header, mut info) = (part.record::<SourceHeader>("the source info's header")?, Self::default());
        for _ in 0..header.number.get() {
            let SourceHeader { size, number, .. } = { part }.record("a section's header")?;
            let (kind, mut section) = (Coded::new(number.get()), part.split(size.get(), 1, "a section")?);
            section.record::<SourceHeader>("a section's header")?;
            match kind.known() {
                Some(SectionKind::Names) => info.files = file_names(section)?,
                Some(SectionKind::Arguments) => info.arguments = arguments(section)?,
                _ => {}
            }
            info.sections.push(Section { kind, size: size.get() });
        }
        Ok(info)
    }
}

fn file_names(mut section: Cursor) -> Result<Vec<String>> {
    let [_flags, count]: &[U32; 2] = section.record("the names' header")?;
    section.record::<U16>("the names' header")?;
    let name = |_| {
        let size = { section }.u32("a file's entry")?;
        let mut entry = section.split(size, 1, "a file's entry")?;
        let [_size, _flags, name_size, _content_size]: &[U32; 4] = entry.record("a file's entry")?;
        Ok(texts(entry.array(name_size.get(), "a file's name")?).next().unwrap_or_default())
    };
    (0..count.get()).map(name).collect()
}

/// Each is a name without its dash, which is empty for an input file, and a value.
fn arguments(mut section: Cursor) -> Result<Vec<String>> {
    let [_flags, size, _count]: &[U32; 3] = section.record("the arguments' header")?;
    let words: Vec<_> = texts(section.array(size.get(), "the arguments")?).collect();
    let argument = |[name, value]: &[String; 2]| match (name.as_str(), value.as_str()) {
        ("", _) => value.clone(),
        (_, "") => format!("-{name}"),
        _ => format!("-{name} {value}"),
    };
    Ok(words.as_chunks().0.iter().map(argument).collect())
}
