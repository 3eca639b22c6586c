//! Names of values and types, and the escapes of LLVM's strings.

use std::borrow::Cow;
use std::fmt;

/// A name without its sigil. `%1` and `%"1"` are different names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

const NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-' | b'$');
        byte += 1;
    }
    table
};

pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[byte as usize]
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::Text(text.as_bytes().into())
    }

    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self::Text(bytes.into())
    }

    pub fn to_static(&self) -> Name<'static> {
        match self {
            &Self::Number(number) => Name::Number(number),
            Self::Text(bytes) => Name::owned(&**bytes),
        }
    }

    pub fn owned(text: impl Into<Vec<u8>>) -> Self {
        Self::Text(text.into().into())
    }

    /// Reads a whole token, sigil included.
    pub fn from_token(token: &'a str) -> Self {
        let spelling = &token[1..];
        match spelling.as_bytes().first() {
            Some(b'"') => Self::Text(unquote(spelling)),
            Some(b'0'..=b'9') => spelling.parse().map_or_else(|_| Self::new(spelling), Self::Number),
            _ => Self::new(spelling),
        }
    }

    /// The token whose sigil is at `at`.
    pub fn token_at(code: &str, at: usize) -> &str {
        let rest = &code.as_bytes()[at + 1..];
        let length = match rest {
            [b'"', inside @ ..] => memchr::memchr(b'"', inside).map_or(0, |length| length + 2),
            _ => rest.iter().position(|&byte| !is_name_byte(byte)).unwrap_or(rest.len()),
        };
        &code[at..=at + length]
    }

    /// The name's bytes; a number has none.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Number(_) => &[],
            Self::Text(bytes) => bytes,
        }
    }

    /// The name as text, for matching against known names; empty if it is not UTF-8.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    pub fn global(&self) -> impl fmt::Display {
        self.after("@")
    }

    pub fn local(&self) -> impl fmt::Display {
        self.after("%")
    }

    pub fn after(&self, sigil: &'static str) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(sigil, f))
    }

    fn write(&self, sigil: &str, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(sigil)?;
        let is_bare = |bytes: &[u8]| {
            bytes.first().is_some_and(|first| !first.is_ascii_digit())
                && bytes.iter().all(|&byte| is_name_byte(byte) && byte != b'$')
        };
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(bytes) if is_bare(bytes) => f.write_str(self.as_str()),
            Self::Text(bytes) => write!(f, "\"{}\"", Escaped(bytes)),
        }
    }
}

/// The bytes of a string token.
pub fn unquote(token: &str) -> Cow<'_, [u8]> {
    unescape(&token[1..token.len() - 1])
}

/// Resolves `\\` and `\XX`. As in LLVM, any other backslash stands for itself.
pub fn unescape(text: &str) -> Cow<'_, [u8]> {
    let mut rest = text.as_bytes();
    if memchr::memchr(b'\\', rest).is_none() {
        return rest.into();
    }
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(&first) = rest.first() {
        let (byte, length) = match rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => {
                digit(high).zip(digit(low)).map_or((first, 1), |(high, low)| ((high * 16 + low) as u8, 3))
            }
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.into()
}

/// Bytes as LLVM writes them between quotes.
pub struct Escaped<'a>(pub &'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        // A fold, unlike `all`, is vectorized.
        if let (true, Ok(text)) = (self.0.iter().fold(true, |all, byte| all & is_plain(byte)), str::from_utf8(self.0)) {
            return f.write_str(text);
        }
        for run in self.0.split_inclusive(|byte| !is_plain(byte)) {
            let (plain, last) = run.split_at(run.len() - usize::from(!run.last().is_some_and(is_plain)));
            f.write_str(str::from_utf8(plain).map_err(|_| fmt::Error)?)?;
            match last {
                [] => {}
                [b'\\'] => f.write_str("\\\\")?,
                [byte, ..] => write!(f, "\\{byte:02X}")?,
            }
        }
        Ok(())
    }
}
