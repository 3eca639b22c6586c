//! What a function body is made of, as written.

use crate::diagnostic::Span;
use crate::ir::{Attachment, Name, Opcode, Operation, Type};

#[derive(Clone, Debug)]
pub struct Instruction<'a> {
    pub span: Span,
    pub result: Option<Name<'a>>,
    pub operation: Operation<'a>,
    pub attachments: Vec<Attachment<'a>>,
}

impl Instruction<'_> {
    /// The position of the operand that holds `offset`.
    pub fn operand_at(&self, offset: usize) -> Option<usize> {
        let operands = &self.operation.operands;
        let position = operands.partition_point(|operand| operand.span.end() <= offset);
        operands.get(position)?.span.contains(offset).then_some(position)
    }

    /// Whether it has a result, be that named or not.
    pub fn has_result(&self) -> bool {
        match self.operation.opcode {
            Opcode::Call => *self.operation.call_result() != Type::Void,
            opcode => !opcode.is_terminator() && !matches!(opcode, Opcode::Store | Opcode::Fence),
        }
    }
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
