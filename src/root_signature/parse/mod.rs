//! HLSL's syntax for root signatures. The only place that knows its pest rules.

mod arguments;
mod elements;
mod strings;

use pest::Parser as _;
use pest::error::{ErrorVariant, InputLocation};

use super::{RootSignature, RootVersion};
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/root_signature.pest"]
struct SignatureGrammar;

type Pair<'t> = pest::iterators::Pair<'t, Rule>;

/// The longest file, and the longest text that its macros may make.
const TEXT_BYTES: usize = 4 << 20;

impl RootSignature {
    /// Whether a text begins with an element, bare or in quotes.
    pub(crate) fn starts(text: &str) -> bool {
        let text = text.trim_start_matches([' ', '\t', '\r', '\n', '"']);
        let (word, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(0));
        rest.trim_start().starts_with('(') && elements::KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
    }

    /// Parses a file that holds the bare text, string literals, or HLSL with a macro or an attribute.
    /// Without a version it is 1.1, or 1.2 if it needs that.
    pub(crate) fn from_text(file: &str, name: Option<&str>, version: Option<RootVersion>) -> Result<Self> {
        let text = strings::extract(file, name)?;
        let parsed = parse(Rule::signature, &text.joined).map_err(|faults| faults.relocated(|it| text.locate(it)))?;
        let signature = elements::signature(parsed, &text, version);
        let signature = signature.map_err(|faults| faults.within("root signature").kind(ErrorKind::Syntax))?;
        signature.validate().map(|()| signature)
    }
}

fn too_long(at: Span) -> Diagnostics {
    error(at, format!("the text is longer than the limit of {} MiB", TEXT_BYTES >> 20)).kind(ErrorKind::Limit)
}

fn span(pair: &Pair) -> Span {
    Span::new(pair.as_span().start(), pair.as_span().start() + pair.as_str().trim_end().len())
}

fn parse(rule: Rule, text: &str) -> Result<Pair<'_>> {
    let failure = match SignatureGrammar::parse(rule, text) {
        Ok(mut pairs) => return Ok(pairs.next().expect("the rule is not silent")),
        Err(failure) => failure,
    };
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = failure.location;
    let rest = text[at..].trim_start();
    let start = text.len() - rest.len();
    let word = rest.find(|it: char| !it.is_ascii_alphanumeric() && !"_.".contains(it)).unwrap_or(rest.len());
    let token = &rest[..rest.ceil_char_boundary(word.clamp(1, 60))];
    let (place, found) = match token {
        "" => (Span::at(text.trim_end().len()), "the end".into()),
        _ if token.is_ascii() => (Span::new(start, start + token.len()), format!("`{token}`")),
        _ => (Span::new(start, start + token.len()), format!("`{}`", token.escape_default())),
    };
    let mut expected: Vec<_> = match &failure.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.iter().filter_map(|&it| phrase(it)).collect(),
        ErrorVariant::CustomError { .. } => Vec::new(),
    };
    expected.dedup();
    let message = match expected.is_empty() {
        true => format!("did not expect {found}"),
        false => format!("expected {}, found {found}", expected.join(" or ")),
    };
    Err(error(place, message).within("root signature").kind(ErrorKind::Syntax))
}

fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::signature | Rule::element | Rule::keyword => "an element such as `CBV(b0)`",
        Rule::range | Rule::argument => "an argument",
        Rule::value => "a name or a decimal number",
        Rule::comma => "`,`",
        Rule::open => "`(`",
        Rule::close => "`)`",
        Rule::literal => "a string",
        _ => return None,
    })
}
