//! A text without its names, strings and numbers.
//!
//! Compilers write the same few instructions and records over and over, with other names and numbers.
//! The grammar does not look inside those, so texts of one shape have one parse.

use memchr::{memchr, memchr3};

use crate::ir::name::is_name_byte;

/// Brackets that nest deeper are left to the grammar, which knows the limit.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Plain,
    Letter,
    Digit,
    Sigil,
    Quote,
    Opening,
    Newline,
}

const CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Plain; 256], 0);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
            b'0'..=b'9' => Class::Digit,
            b'%' | b'@' => Class::Sigil,
            b'"' => Class::Quote,
            b'(' | b'[' | b'{' | b'<' => Class::Opening,
            b'\n' => Class::Newline,
            _ => Class::Plain,
        };
        byte += 1u8;
    }
    classes
};

/// What was cut out of a text is a hole, in whose place the shape has the shortest text of that kind.
#[derive(Default)]
pub struct Shape {
    /// Keywords, and so scalar types, are part of it.
    text: Vec<u8>,
    /// Where each hole ends in `text`.
    hole_ends: Vec<u32>,
    /// What turns an offset in `text` into one in the code: before the first hole, and after each.
    shifts: Vec<u32>,
}

impl Shape {
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn shifts(&self) -> &[u32] {
        &self.shifts
    }

    pub(super) fn holes_before(&self, offset: u32) -> usize {
        self.hole_ends.partition_point(|&end| end <= offset)
    }

    /// Takes the shape of `code` from `start` on.
    pub fn set(&mut self, code: &[u8], start: usize) {
        _ = self.scan::<false>(code, start, usize::MAX);
    }

    /// Takes the shape of the line from `start` on, with all that brackets hold as a hole, be it a whole
    /// body. Gives where the line ends, or else how far it got before the shape was past `longest`.
    pub(super) fn set_outline(&mut self, code: &[u8], start: usize, longest: usize) -> Result<usize, usize> {
        let end = self.scan::<true>(code, start, longest)?;
        self.text.truncate(self.text.trim_ascii_end().len());
        Ok(end)
    }

    #[inline]
    fn scan<const OUTLINE: bool>(&mut self, code: &[u8], start: usize, longest: usize) -> Result<usize, usize> {
        self.text.clear();
        self.hole_ends.clear();
        self.shifts.clear();
        self.shifts.push(start as u32);
        // What lies between `copied` and `at` is yet to be copied.
        let (mut copied, mut at) = (start, start);
        while let Some(&byte) = code.get(at) {
            let class = CLASSES[usize::from(byte)];
            if class == Class::Plain {
                at += 1;
                continue;
            }
            if OUTLINE && self.text.len() + (at - copied) > longest {
                return Err(at);
            }
            let (kept_to, stand_in, end) = match class {
                Class::Letter => {
                    at = run_end(code, at + 1, is_name_byte);
                    continue;
                }
                Class::Newline if OUTLINE => break,
                Class::Sigil => (at + 1, b'a', run_end(code, at + 1, is_name_byte)),
                Class::Quote => (at + 1, b'"', memchr(b'"', &code[at + 1..]).map_or(at + 1, |length| at + length + 2)),
                Class::Digit if code[at..].starts_with(b"0x") => {
                    (at + 2, b'0', run_end(code, at + 2, |it| it.is_ascii_hexdigit()))
                }
                Class::Digit => (at, b'1', run_end(code, at + 1, |it| it.is_ascii_digit())),
                Class::Opening if OUTLINE => (at + 1, b'a', closing_bracket(code, at).ok_or(code.len())?),
                _ => (at + 1, 0, at + 1),
            };
            at = end;
            if end > kept_to {
                self.text.extend_from_slice(&code[copied..kept_to]);
                self.text.push(stand_in);
                self.hole_ends.push(self.text.len() as u32);
                self.shifts.push((end - self.text.len()) as u32);
                copied = end;
            }
        }
        self.text.extend_from_slice(&code[copied..at]);
        Ok(at)
    }
}

#[inline]
pub(super) fn run_end(code: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> usize {
    let rest = code.get(at..).unwrap_or_default();
    // Whole chunks need no check of the bounds.
    let (chunks, _) = rest.as_chunks::<8>();
    for (index, chunk) in chunks.iter().enumerate() {
        if let Some(length) = chunk.iter().position(|&byte| !belongs(byte)) {
            return at + 8 * index + length;
        }
    }
    at + 8 * chunks.len() + rest[8 * chunks.len()..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// The bracket that closes the one at `open`. As in the outline's grammar, only those of its kind count.
pub(super) fn closing_bracket(code: &[u8], open: usize) -> Option<usize> {
    let opening = code[open];
    let (closing, mut depth, mut at) = (if opening == b'(' { b')' } else { opening + 2 }, 1, open);
    while (1..=DEEPEST).contains(&depth) {
        at += 1 + memchr3(opening, closing, b'"', &code[at + 1..])?;
        match code[at] {
            b'"' => at += 1 + memchr(b'"', &code[at + 1..])?,
            byte if byte == opening => depth += 1,
            _ => depth -= 1,
        }
    }
    (depth == 0).then_some(at)
}
