//! What a listing's opening comment holds and its code does not: names, and the root signature.

use std::ops::Range;

use crate::diagnostic::{Result, Span};
use crate::dxil::ResourceClass;
use crate::root_signature::RootSignature;
use crate::text::Source;

pub(super) const ROOT_SIGNATURE_TITLE: &str = "Root Signature";
const BINDINGS_TITLE: &str = "Resource Bindings:";

/// The comments before the code, each with its place.
fn opening(source: &Source) -> impl Iterator<Item = (Span, &str)> {
    let start = source.code().len() - source.code().trim_start().len();
    source.comments_in(Span::new(0, start)).iter().map(|&comment| (comment.span, source.comment_text(comment)))
}

/// The root signature in the comment of one of our listings. Its span is that of the comment's lines.
pub fn root_signature(source: &Source) -> Result<Option<RootSignature>> {
    let version = |line: &str| {
        line.strip_prefix("; ")?.strip_prefix(ROOT_SIGNATURE_TITLE)?.trim().strip_suffix(':')?.parse().ok()
    };
    let mut lines = opening(source);
    let Some((mut span, version)) = lines.find_map(|(span, line)| Some((span, version(line)?))) else {
        return Ok(None);
    };
    let mut text = String::new();
    for (last, element) in lines
        .skip_while(|line| line.1.trim_end() == ";")
        .map_while(|(span, line)| Some((span, line.strip_prefix(";   ")?)))
    {
        span = Span::new(span.start(), last.end());
        text.extend([element, "\n"]);
    }
    // In quotes, one without elements is not taken for an empty file.
    let text = if text.is_empty() { "\"\"" } else { &text };
    let mut signature = RootSignature::from_text(text, None, Some(version)).map_err(|it| it.relocated(|_| span))?;
    signature.span = span;
    Ok(Some(signature))
}

/// A row of the table of bindings, in DXC's listings or in ours.
pub struct BindingRow<'s> {
    pub span: Span,
    pub class: ResourceClass,
    pub id: u32,
    line: &'s str,
    /// Where in the line the registers are, with the spaces before them.
    cell: Range<usize>,
}

pub fn binding_rows(source: &Source) -> impl Iterator<Item = BindingRow<'_>> {
    let is_title = |line: &str| line.trim_start_matches([';', ' ']).trim_end() == BINDINGS_TITLE;
    let table = opening(source).skip_while(move |line| !is_title(line.1));
    table.skip_while(|line| !line.1.starts_with("; ---")).skip(1).map_while(|(span, line)| BindingRow::read(span, line))
}

impl<'s> BindingRow<'s> {
    /// From the right, as DXC lets wide cells run into one another.
    fn read(span: Span, line: &'s str) -> Option<Self> {
        let digits = |text: &'s str| text.trim_end_matches(|it: char| it.is_ascii_digit());
        let counted = line.trim_end();
        let through_cell = counted.strip_suffix("unbounded").unwrap_or(digits(counted)).trim_end();
        let register = digits(through_cell).strip_suffix(",space").unwrap_or(through_cell);
        let through_id = digits(register).trim_end_matches(|it: char| it.is_ascii_lowercase()).trim_end();
        let class = match digits(through_id).rsplit(' ').next()? {
            "T" => ResourceClass::Srv,
            "U" => ResourceClass::Uav,
            "CB" => ResourceClass::CBuffer,
            "S" => ResourceClass::Sampler,
            _ => return None,
        };
        let id = through_id[digits(through_id).len()..].parse().ok()?;
        Some(Self { span, class, id, line, cell: through_id.len()..through_cell.len() })
    }

    /// Empty if the shader had no names.
    pub fn name(&self) -> &'s str {
        self.line.strip_prefix("; ").and_then(|cells| cells.split(' ').next()).unwrap_or_default()
    }

    /// The row with another first register.
    pub fn with_register(&self, register: u32, space: u32) -> String {
        let old = self.line[self.cell.clone()].trim_start();
        let letters = old.split(|it: char| it.is_ascii_digit()).next().unwrap_or_default();
        let new = if space == 0 { format!("{letters}{register}") } else { format!("{letters}{register},space{space}") };
        let (before, after) = (&self.line[..self.cell.start], &self.line[self.cell.end..]);
        format!("{before} {new:>width$}{after}", width = self.cell.len().saturating_sub(1))
    }
}
