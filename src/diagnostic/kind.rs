//! The sorts of fault that a program can tell apart.

use strum::Display;

/// What sort of fault a [`Problem`](super::Problem) is. It displays in snake case, as in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks a rule of its format or of DXIL, and no other kind says more.
    #[default]
    Invalid,
    /// A text does not parse.
    Syntax,
    /// A binary is cut short, or points outside itself.
    Malformed,
    /// The input is not the sort of file that the job takes.
    WrongInput,
    /// The input may be right, but the job cannot handle it or cannot be sure of it.
    Unsupported,
    /// The input is past one of the stated limits.
    Limit,
    /// A module has no target triple.
    MissingTarget,
    /// The size of a type is needed and cannot be worked out.
    UnknownSize,
    /// A part, a resource or a macro that was asked for is not there.
    NotFound,
    /// A name that was given fits more than one thing.
    Ambiguous,
    /// Registers overlap, or a root signature does not bind what a shader needs.
    Binding,
    /// A root signature is invalid in itself.
    RootSignature,
    /// Two things that must agree do not: a part and its module, or two stages of a pipeline.
    Mismatch,
    /// A container is not signed, or its digest is wrong.
    Digest,
}
