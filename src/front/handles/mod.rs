//! The resources of clang 20 and later: calls that return `target("dx.*")` handles.

mod calls;
pub mod counters;
pub mod samplers;
pub mod types;

use std::collections::BTreeSet;

pub(super) use self::calls::read;
use super::flow::{Beginning, Flow, NodeId};
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::text::GlobalId;

pub const EXPLICIT: &str = "llvm.dx.resource.handlefrombinding";
pub const IMPLICIT: &str = "llvm.dx.resource.handlefromimplicitbinding";

/// Whether `name` is `intrinsic`, with or without the types that LLVM appends.
pub fn is_intrinsic(name: &str, intrinsic: &str) -> bool {
    name.strip_prefix(intrinsic).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// A call that makes a handle.
pub struct HandleCall {
    pub function: GlobalId,
    pub span: Span,
    /// An index into the shader's resources.
    pub resource: usize,
    /// For an implicit binding, its callee and its first two operands.
    pub implicit: Option<Box<[Span; 3]>>,
}

/// The resource whose handle a value is, if it begins at one of these calls.
pub fn resource_made_at(calls: &[HandleCall], source: &Beginning) -> Option<usize> {
    let &Beginning::Call(span) = source else { return None };
    Some(calls[calls.binary_search_by_key(&span, |call| call.span).ok()?].resource)
}

/// The resources that any of these handles, or pointers into resources, can stand for. `usage` ends the
/// message for one that cannot be followed.
pub fn resources_behind(
    flow: &mut Flow,
    calls: &[HandleCall],
    values: impl IntoIterator<Item = NodeId>,
    usage: &str,
) -> Result<BTreeSet<usize>> {
    let sources = flow.graph.sources(values);
    match sources.iter().find(|source| matches!(source, Beginning::Unsure(_))) {
        None => Ok(sources.into_iter().filter_map(|source| resource_made_at(calls, source)).collect()),
        Some(source) => Err(error(source.span(), format!("cannot tell which resource {usage}"))
            .caption("its handle cannot be followed past this")
            .help("optimize the module first")
            .kind(ErrorKind::Ambiguous)),
    }
}
