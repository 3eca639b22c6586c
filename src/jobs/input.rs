//! A file's contents, told apart by what they are rather than by the file's name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::load::form_of;
use crate::container;
use crate::diagnostic::limits;
use crate::diagnostic::{Diagnostics, Error, ErrorKind, LocatedSpan, Result, Span, error};
use crate::text::Source;

/// A module in text, a container or bitcode, with the name that errors give it.
pub struct Input {
    name: String,
    content: Content,
}

enum Content {
    Text(Source),
    Binary(Vec<u8>),
    TooLarge,
}

impl Input {
    /// Takes a file's bytes. Text is UTF-8, or UTF-16 that has a byte-order mark.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        match bytes.into() {
            bytes if bytes.len() > limits::INPUT_BYTES || is_binary(&bytes) => Self::binary(name, bytes),
            bytes => Self { name: name.into(), content: Content::Text(Source::decode(bytes)) },
        }
    }

    /// Takes bytes that are not text whatever they look like, such as a bare root signature.
    pub fn binary(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = Some(bytes.into()).filter(|bytes| bytes.len() <= limits::INPUT_BYTES);
        Self { name: name.into(), content: bytes.map_or(Content::TooLarge, Content::Binary) }
    }

    /// Reads a file. One that is past the size limit is not read; using it gives the error.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::open_with(path.as_ref(), Self::new)
    }

    /// Reads a file as [`Input::binary`] takes it.
    pub fn open_binary(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::open_with(path.as_ref(), Self::binary)
    }

    fn open_with(path: &Path, take: fn(String, Vec<u8>) -> Self) -> io::Result<Self> {
        let (file, name) = (File::open(path)?, path.display().to_string());
        match file.metadata()?.len() {
            length if length > limits::INPUT_BYTES as u64 => Ok(Self { name, content: Content::TooLarge }),
            length => Ok(take(name, read_within_limit(file, length as usize)?)),
        }
    }

    /// Reads a stream to its end, or until it is past the size limit.
    pub fn read(name: impl Into<String>, reader: impl Read) -> io::Result<Self> {
        Ok(Self::new(name, read_within_limit(reader, 1 << 16)?))
    }

    /// Reads a stream as [`Input::binary`] takes it.
    pub fn read_binary(name: impl Into<String>, reader: impl Read) -> io::Result<Self> {
        Ok(Self::binary(name, read_within_limit(reader, 0)?))
    }

    /// Has text read as if it stated this target triple. A binary always knows its target.
    pub fn with_triple(mut self, triple: impl Into<String>) -> Self {
        if let Content::Text(source) = &mut self.content {
            source.triple = Some(triple.into());
        }
        self
    }

    /// The name that errors give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is text, rather than a container or bitcode.
    pub fn is_text(&self) -> bool {
        matches!(self.content, Content::Text(_))
    }

    /// The bytes of a container, of bitcode, or of what [`Input::binary`] was given.
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Binary(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub(crate) fn source(&self) -> Result<&Source> {
        let bytes = match &self.content {
            Content::Text(source) => return Ok(source),
            Content::TooLarge => return Err(too_large()),
            Content::Binary(bytes) => bytes,
        };
        let (what, help) = match form_of(bytes) {
            Some(form) => (form.to_string(), "disassemble it first"),
            None => ("a binary file of an unknown kind".into(), "give LLVM IR, DXIL bitcode or a DXContainer"),
        };
        Err(error(Span::at(0), format!("this is {what}, not textual LLVM IR")).help(help).kind(ErrorKind::WrongInput))
    }

    /// Like [`Self::bytes`], with an error that says `what` was expected.
    pub(crate) fn binary_bytes(&self, what: &str) -> Result<&[u8]> {
        match &self.content {
            Content::Binary(bytes) => Ok(bytes),
            Content::TooLarge => Err(too_large()),
            Content::Text(_) => Err(error(Span::at(0), format!("this is not {what}")).kind(ErrorKind::WrongInput)),
        }
    }

    /// Runs `work`, and places any fault that it finds in this input.
    pub(crate) fn attempt<T>(&self, work: impl FnOnce() -> Result<T>) -> std::result::Result<T, Error> {
        work().map_err(|faults| self.locate(faults))
    }

    #[cold]
    fn locate(&self, faults: Diagnostics) -> Error {
        match &self.content {
            Content::Text(source) => {
                let text = source.to_text();
                Error::new(&self.name, faults, |span| LocatedSpan::in_text(&text, span))
            }
            Content::Binary(bytes) => Error::new(&self.name, faults, |span| {
                LocatedSpan::in_binary(container::part_at(bytes, span.start()), span.start())
            }),
            Content::TooLarge => Error::new(&self.name, faults, |span| LocatedSpan::in_binary(None, span.start())),
        }
    }
}

/// Whether it is a binary that we know, or one that no text could be: it has control characters
/// that are neither white space, nor colour codes, nor the NULs of UTF-16.
fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(512)];
    let is_utf16 = Encoding::for_bom(start).is_some_and(|(encoding, _)| encoding != UTF_8);
    form_of(bytes).is_some() || (!is_utf16 && start.iter().any(|byte| matches!(byte, 1..=6 | 14..=25)))
}

fn read_within_limit(reader: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected)?;
    reader.take(limits::INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn too_large() -> Diagnostics {
    let gibibytes = limits::INPUT_BYTES >> 30;
    error(Span::at(limits::INPUT_BYTES), format!("the input is larger than the limit of {gibibytes} GiB"))
        .kind(ErrorKind::Limit)
}
