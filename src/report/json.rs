//! Writes JSON that is safe to print, and laid out so that a plain diff of it can be read.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::diagnostic::acts_on_terminal;

/// Writes `value` and a line break. The outermost `spread` levels have a line for each item. Further
/// in, only an object in an array starts a line, so a member's name and its offset stand together.
pub fn write(output: impl Write, value: &impl Serialize, spread: usize) -> io::Result<()> {
    let mut serializer = Serializer::with_formatter(output, Lines { spread, open: Vec::new(), indent: 0 });
    value.serialize(&mut serializer)?;
    serializer.into_inner().write_all(b"\n")
}

struct Lines {
    spread: usize,
    open: Vec<Bracket>,
    indent: usize,
}

struct Bracket {
    is_array: bool,
    /// Whether its items start lines.
    is_broken: bool,
}

impl Lines {
    fn new_line(&self, output: &mut (impl Write + ?Sized)) -> io::Result<()> {
        const SPACES: [u8; 64] = [b' '; 64];
        output.write_all(b"\n")?;
        (0..self.indent)
            .step_by(SPACES.len())
            .try_for_each(|at| output.write_all(&SPACES[..SPACES.len().min(self.indent - at)]))
    }

    fn break_innermost(&mut self, output: &mut (impl Write + ?Sized)) -> io::Result<()> {
        self.open.last_mut().into_iter().for_each(|bracket| bracket.is_broken = true);
        self.indent += 2;
        self.new_line(output)
    }

    fn item(&mut self, output: &mut (impl Write + ?Sized), first: bool) -> io::Result<()> {
        match self.open.last() {
            _ if first && self.open.len() <= self.spread => self.break_innermost(output),
            _ if first => Ok(()),
            Some(Bracket { is_broken: true, .. }) => output.write_all(b",").and_then(|()| self.new_line(output)),
            _ => output.write_all(b", "),
        }
    }

    fn close(&mut self, output: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        if self.open.pop().is_some_and(|bracket| bracket.is_broken) {
            self.indent -= 2;
            self.new_line(output)?;
        }
        output.write_all(bracket)
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.open.push(Bracket { is_array: true, is_broken: false });
        output.write_all(b"[")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        if let Some(Bracket { is_array: true, is_broken: false }) = self.open.last() {
            self.break_innermost(output)?;
        }
        self.open.push(Bracket { is_array: false, is_broken: false });
        output.write_all(b"{")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, output: &mut W, first: bool) -> io::Result<()> {
        self.item(output, first)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, output: &mut W, first: bool) -> io::Result<()> {
        self.item(output, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        output.write_all(b": ")
    }

    fn end_array<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.close(output, b"]")
    }

    fn end_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.close(output, b"}")
    }

    /// JSON itself escapes only the controls below a space.
    fn write_string_fragment<W: Write + ?Sized>(&mut self, output: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7F) {
            return output.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match acts_on_terminal(character) {
            true => write!(output, "\\u{:04x}", u32::from(character)),
            false => write!(output, "{character}"),
        })
    }
}
