//! What a function body is made of, as written.

use crate::diagnostic::Span;
use crate::ir::{Attachment, Name, Operation};

#[derive(Clone, Debug)]
pub struct Instruction<'a> {
    pub span: Span,
    pub result: Option<Name<'a>>,
    pub operation: Operation<'a>,
    pub attachments: Vec<Attachment<'a>>,
}

/// One element of a function body.
pub enum Statement<'a> {
    Instruction(Instruction<'a>),
    Label(Name<'a>, Span),
    /// A debug record or a use-list order.
    Other(Span),
}

impl Statement<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Instruction(Instruction { span, .. }) | Self::Label(_, span) | Self::Other(span) => *span,
        }
    }
}
