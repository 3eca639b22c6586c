//! A short cut for printed code, where most lines differ from an earlier one only in their locals
//! and their location. Such a line is neither parsed nor typed again.

use std::rc::Rc;

use memchr::{memchr, memchr3};
use rustc_hash::FxHashMap;

use crate::diagnostic::Span;
use crate::ir::name::is_name_byte;
use crate::ir::{Instruction, Metadata, MetadataKind, Name, Opcode, TypeId};
use crate::text::Module;
use crate::text::parse::{is_space, skip_space};

/// Longer lines rarely repeat.
const LONGEST: usize = 512;
/// Bounds the memory, at about 5 MB.
const MOST_LINES: usize = 1 << 14;
const LOCATION: &str = "!dbg !";

/// An operand that is a local.
#[derive(Clone, Copy)]
pub struct LocalUse {
    pub operand: usize,
    pub ty: TypeId,
    pub at: Span,
}

#[derive(Default)]
pub struct Line<'a> {
    /// Empty if no statement can be told to end with the line.
    key: Vec<u8>,
    pub span: Span,
    locals: Vec<(Name<'a>, Span)>,
    pub location: Option<Metadata<'a>>,
}

impl<'a> Line<'a> {
    pub fn result(&self) -> Option<&Name<'a>> {
        self.locals.first().filter(|first| first.1.start() == self.span.start()).map(|first| &first.0)
    }

    pub fn operands(&self) -> &[(Name<'a>, Span)] {
        &self.locals[usize::from(self.result().is_some())..]
    }
}

/// An instruction, and where the locals of its line go.
type Template = (Instruction, Rc<[LocalUse]>);

#[derive(Default)]
pub struct Repeats {
    known: FxHashMap<Box<[u8]>, Template>,
}

impl Repeats {
    /// Reads the line at `start` of a body's `code` into `line`.
    pub fn read_line<'a>(module: &Module<'a>, code: &'a str, start: usize, line: &mut Line<'a>) {
        line.key.clear();
        line.locals.clear();
        line.location = None;
        let reach = &code.as_bytes()[start..code.len().min(start + LONGEST)];
        let Some(length) = memchr(b'\n', reach).filter(|length| begins_statement(code, start + length)) else { return };
        let text = code[..start + length].trim_end_matches(is_space);
        line.span = Span::new(start, text.len());
        let (mut copied, mut at) = (start, start);
        while let Some(found) = memchr3(b'%', b'"', b'!', &text.as_bytes()[at..]).map(|skipped| at + skipped) {
            at = found + 1;
            match text.as_bytes()[found] {
                b'"' => at += memchr(b'"', &text.as_bytes()[at..]).map_or(text.len() - at, |length| length + 1),
                b'%' => {
                    let token = Name::token_at(text, found);
                    let name = Name::from_token(token);
                    at = found + token.len();
                    if !module.has_type(&name) {
                        line.key.extend_from_slice(&text.as_bytes()[copied..=found]);
                        line.locals.push((name, Span::new(found, at)));
                        copied = at;
                    }
                }
                _ if text[found..].starts_with(LOCATION) && line.location.is_none() => {
                    let digits = found + LOCATION.len();
                    let end = digits + text[digits..].bytes().take_while(u8::is_ascii_digit).count();
                    let Ok(number) = text[digits..end].parse() else { continue };
                    line.key.extend_from_slice(&text.as_bytes()[copied..digits]);
                    line.location =
                        Some(Metadata { span: Span::new(digits - 1, end), kind: MetadataKind::Reference(number) });
                    (copied, at) = (end, end);
                }
                _ => {}
            }
        }
        line.key.extend_from_slice(&text.as_bytes()[copied..]);
        if line.locals.iter().any(|(_, span)| span.range().len() == 1) || text.ends_with(LOCATION) {
            line.key.clear();
        }
    }

    pub fn find(&self, line: &Line) -> Option<(&Instruction, Rc<[LocalUse]>)> {
        let (instruction, uses) = self.known.get(line.key.as_slice())?;
        Some((instruction, uses.clone()))
    }

    /// Remembers an instruction, if it is the whole line and its locals are all that the key leaves out.
    pub fn learn(&mut self, line: &Line, instruction: &Instruction, uses: &[LocalUse]) {
        let accounts_for_all = line.operands().iter().map(|local| local.1).eq(uses.iter().map(|used| used.at));
        let has_own_result = line.result().is_some() == line.key.starts_with(b"%");
        if !line.key.is_empty() && instruction.span == line.span && accounts_for_all && has_own_result {
            if self.known.len() == MOST_LINES {
                self.known.clear();
            }
            self.known.insert(line.key.as_slice().into(), (instruction.clone(), uses.into()));
        }
    }
}

/// Whether what follows `at` is surely no part of the statement before it.
fn begins_statement(code: &str, at: usize) -> bool {
    let rest = &code[skip_space(code, at)..];
    if rest.is_empty() || rest.starts_with(['%']) || rest.starts_with("#dbg_") {
        return true;
    }
    let (word, after) = rest.split_at(rest.bytes().take_while(|&byte| is_name_byte(byte)).count());
    after.starts_with(':') || word == "tail" || word.parse::<Opcode>().is_ok()
}
