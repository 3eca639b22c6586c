//! Finds the text of a root signature in a file, and remembers where each piece of it stood.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Pair, Rule, TEXT_BYTES, parse, span, too_long};
use crate::diagnostic::{ErrorKind, Result, Span, ensure, error, limits, suggest};

/// String literals, joined.
#[derive(Default)]
pub struct ExpandedText {
    pub joined: String,
    /// Where each run of bytes starts, in `joined` and in the file.
    runs: Vec<(usize, usize)>,
}

impl ExpandedText {
    /// The place in the file. A span that goes back to an earlier macro is cut to its start.
    pub fn locate(&self, span: Span) -> Span {
        let place = |offset: usize| {
            let run = self.runs[..self.runs.partition_point(|run| run.0 <= offset)].last();
            run.map_or(offset, |&(joined, file)| file + offset - joined)
        };
        let start = place(span.start());
        Span::new(start, if span.range().is_empty() { start } else { start.max(place(span.end() - 1) + 1) })
    }

    fn push(&mut self, run: &str, at: usize) {
        self.runs.push((self.joined.len(), at));
        self.joined.push_str(run);
    }

    fn push_literal(&mut self, literal: &Pair) -> Result<()> {
        let (whole, mut rest) = (span(literal), &literal.as_str()[1..]);
        let at = |rest: &str| literal.as_span().end() - rest.len();
        loop {
            let end = rest.find(['\\', '"']).ok_or_else(|| error(whole, "this string is never closed"))?;
            self.push(&rest[..end], at(rest));
            let (mark, after) = rest[end..].split_at(1);
            if mark == "\"" {
                return Ok(());
            }
            let line_break = after.trim_start_matches([' ', '\t']);
            rest = match line_break.strip_prefix("\r\n").or(line_break.strip_prefix(['\r', '\n'])) {
                Some(next_line) => next_line,
                None => {
                    let escape = Span::new(at(after) - 1, at(after));
                    ensure!(
                        after.starts_with(['n', 'r', 't']),
                        escape,
                        "this escape means nothing in a root signature"
                    );
                    self.push(" ", escape.start());
                    &after[1..]
                }
            };
        }
    }
}

/// A `#define` or an attribute.
struct Strings<'f> {
    span: Span,
    pieces: Vec<Pair<'f>>,
}

impl<'f> Strings<'f> {
    fn spelling(&self) -> Vec<&'f str> {
        self.pieces.iter().map(Pair::as_str).collect()
    }
}

/// The macros of a file. No `#if` is evaluated, so a name may have several definitions.
#[derive(Default)]
struct Macros<'f> {
    /// The first definition, and the first that differs from it.
    definitions: FxHashMap<&'f str, (Strings<'f>, Option<Span>)>,
    attributes: Vec<Strings<'f>>,
}

impl<'f> Macros<'f> {
    fn read(file: &'f str) -> Result<Self> {
        let mut macros = Self::default();
        for item in parse(Rule::hlsl, file)?.into_inner() {
            let (rule, whole, mut inner) = (item.as_rule(), span(&item), item.into_inner());
            if rule == Rule::attribute {
                macros.attributes.push(Strings { span: whole, pieces: inner.collect() });
            } else if let Some(name) = inner.next() {
                let new = Strings { span: span(&name), pieces: inner.collect() };
                match macros.definitions.get_mut(name.as_str()) {
                    Some((first, rival @ None)) if !first.pieces.iter().map(Pair::as_str).eq(new.spelling()) => {
                        *rival = Some(new.span);
                    }
                    Some(_) => {}
                    None => _ = macros.definitions.insert(name.as_str(), (new, None)),
                }
            }
        }
        Ok(macros)
    }

    fn definition(&self, name: &str, used_at: Span) -> Result<&Strings<'f>> {
        match self.definitions.get(name) {
            Some((only, None)) => Ok(only),
            Some((first, Some(rival))) => Err(error(*rival, format!("`{name}` is defined in two ways"))
                .also(first.span, "the first")
                .help("`#if` is not evaluated here; run the file through a preprocessor that keeps its macros")
                .kind(ErrorKind::Unsupported)),
            None => {
                let mut known: Vec<_> = self.definitions.keys().collect();
                known.sort_unstable();
                let help = suggest(name, known).unwrap_or("`#include` is not followed; join the files first".into());
                Err(error(used_at, format!("the file has no `#define {name}`")).help(help).kind(ErrorKind::NotFound))
            }
        }
    }

    /// What a file means when no macro is named: its one attribute, or else its one outermost macro of strings.
    fn only_candidate(&self) -> Result<&Strings<'f>> {
        let used = self.definitions.values().flat_map(|it| it.0.spelling()).collect::<FxHashSet<_>>();
        let holds_text = |it: &Strings| it.pieces.iter().any(|piece| piece.as_rule() == Rule::literal);
        let joins_macros = |it: &Strings| {
            it.pieces.iter().any(|piece| self.definitions.get(piece.as_str()).is_some_and(|it| holds_text(&it.0)))
        };
        let mut candidates: Vec<_> = self.attributes.iter().collect();
        if candidates.is_empty() {
            for (name, (first, _)) in &self.definitions {
                if !used.contains(name) && (holds_text(first) || joins_macros(first)) {
                    candidates.push(first);
                }
            }
            candidates.sort_by_key(|it| it.span);
        }
        let missing = || error(Span::at(0), "the file has no macro of strings and no `RootSignature` attribute");
        let first = *candidates.first().ok_or_else(|| missing().kind(ErrorKind::NotFound))?;
        let spelling = first.spelling();
        if let Some(other) = candidates.iter().find(|it| it.spelling() != spelling) {
            let fault = error(other.span, "the file has more than one root signature").also(first.span, "the first");
            return Err(fault.help("name the macro to use").kind(ErrorKind::Ambiguous));
        }
        let name = self.definitions.iter().find(|(_, it)| it.0.span == first.span).map(|(name, _)| name);
        name.map_or(Ok(first), |name| self.definition(name, first.span))
    }

    /// `steps` counts the pieces, since macros that are empty can still multiply.
    fn expand(&self, strings: &Strings, depth: usize, steps: &mut usize, text: &mut ExpandedText) -> Result<()> {
        ensure!(depth < limits::NESTING, strings.span, "this macro expands to itself, or nests too deep");
        for piece in &strings.pieces {
            *steps += piece.as_str().len();
            match piece.as_rule() {
                _ if *steps > TEXT_BYTES => return Err(too_long(strings.span)),
                Rule::literal => text.push_literal(piece)?,
                Rule::macro_name => {
                    self.expand(self.definition(piece.as_str(), span(piece))?, depth + 1, steps, text)?;
                }
                _ => {
                    return Err(error(span(piece), "this macro holds more than strings and macros of strings")
                        .kind(ErrorKind::Unsupported));
                }
            }
        }
        Ok(())
    }
}

/// The text in the macro `name`, or else in whatever form the file has.
pub fn extract(file: &str, name: Option<&str>) -> Result<ExpandedText> {
    if file.len() > TEXT_BYTES {
        return Err(too_long(Span::at(0)));
    }
    let (macros, mut text) = (Macros::read(file)?, ExpandedText::default());
    let is_hlsl = !macros.definitions.is_empty() || !macros.attributes.is_empty();
    let pasted;
    let strings = match name {
        Some(name) => macros.definition(name, Span::at(0))?,
        None if is_hlsl => macros.only_candidate()?,
        None if parse(Rule::quote_first, file).is_ok() => {
            let pieces = parse(Rule::pasted, file)?.into_inner().filter(|it| it.as_rule() != Rule::EOI);
            pasted = Strings { span: Span::at(0), pieces: pieces.collect() };
            &pasted
        }
        None => return Ok(ExpandedText { joined: file.into(), runs: Vec::new() }),
    };
    macros.expand(strings, 0, &mut 0, &mut text).map_err(|faults| faults.kind(ErrorKind::Syntax))?;
    Ok(text)
}
