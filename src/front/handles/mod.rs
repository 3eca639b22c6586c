//! The resources of clang 20 and later: calls that return `target("dx.*")` handles.

pub mod counters;
pub mod samplers;
pub mod types;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::flow::{Flow, Source, ValueId};
use super::{Bindings, Origin};
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, both, error};
use crate::dxil::ResourceType;
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{Layouts, Name, Operand, Type, Value};
use crate::shader::{Binding, Resource};
use crate::text::{GlobalId, Instruction, Module};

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
pub fn resource_made_at(calls: &[HandleCall], source: &Source) -> Option<usize> {
    let &Source::Call(span) = source else { return None };
    Some(calls[calls.binary_search_by_key(&span, |call| call.span).ok()?].resource)
}

/// The resources that any of these handles, or pointers into resources, can stand for. `usage` ends the
/// message for one that cannot be followed.
pub fn resources_behind(
    flow: &mut Flow,
    calls: &[HandleCall],
    values: impl IntoIterator<Item = ValueId>,
    usage: &str,
) -> Result<BTreeSet<usize>> {
    let sources = flow.graph.sources(values);
    match sources.iter().find(|source| matches!(source, Source::Unsure(_))) {
        None => Ok(sources.into_iter().filter_map(|source| resource_made_at(calls, source)).collect()),
        Some(source) => Err(error(source.span(), format!("cannot tell which resource {usage}"))
            .caption("its handle cannot be followed past this")
            .help("optimize the module first")
            .kind(ErrorKind::Ambiguous)),
    }
}

/// What makes two calls bind one resource.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'a> {
    ty: Type<'a>,
    binding: Binding,
    order: Option<u32>,
    name: String,
}

struct Reader<'r, 'm, 'a> {
    module: &'r Module<'a>,
    layouts: &'r Layouts<'r, 'a>,
    flow: &'r mut Flow<'m, 'a>,
    /// Each handle type once, so that all its resources share it.
    types: FxHashMap<Type<'a>, ResourceType>,
    indices: FxHashMap<Identity<'a>, usize>,
    bindings: &'r mut Bindings<'a>,
}

pub(super) fn read<'a>(flow: &mut Flow<'_, 'a>, bindings: &mut Bindings<'a>) -> Result<()> {
    let (module, layouts, reach) = (flow.code.module, flow.code.layouts(), flow.code.reach);
    let mut reader =
        Reader { module, layouts, flow, types: FxHashMap::default(), indices: FxHashMap::default(), bindings };
    let (mut calls, mut faults) = (Vec::new(), Diagnostics::default());
    let is_implicit =
        |name: &str| if let Intrinsic::Binding { implicit } = Intrinsic::named(name)? { Some(implicit) } else { None };
    // Nothing can be read of a function past its first syntax error.
    let mut unreadable = None;
    for (reference, is_implicit) in module.references_to(is_implicit)? {
        if !reach.keeps(reference.function) || unreadable == Some(reference.function) {
            continue;
        }
        match faults.keep(module.call_of(reference)) {
            Some(Some(call)) => calls.extend(faults.keep(reader.call(reference.function, &call, is_implicit))),
            Some(None) => {}
            None => unreadable = Some(reference.function),
        }
    }
    bindings.calls = calls;
    faults.finish()
}

impl<'a> Reader<'_, '_, 'a> {
    fn call(&mut self, function: GlobalId, call: &Instruction<'a>, is_implicit: bool) -> Result<HandleCall> {
        // Clang 20 ends with an `i1`, 21 adds the name after it, and 22 has the name alone.
        let (callee, first, second, count, name) = match call.operation.operands.as_slice() {
            [callee, first, second, count, _index, rest @ ..] if rest.len() <= 2 => {
                (callee, first, second, count, rest.last().filter(|last| last.ty.is_pointer()))
            }
            operands => {
                let message = format!("this call has {} arguments, but a binding has 4 to 6", operands.len() - 1);
                return Err(error(call.span, message));
            }
        };
        let name = name.map_or(Ok(String::new()), |name| self.name(function, name))?;
        let within = |faults: Diagnostics| if name.is_empty() { faults } else { faults.within(&format!("`{name}`")) };
        let roles = if is_implicit { ["the order", "the space"] } else { ["the space", "the register"] };
        let numbers = both(
            both(self.number(function, first, roles[0]), self.number(function, second, roles[1])),
            self.number(function, count, "the range size"),
        );
        let (((first_number, second_number), count), (handle, ty)) =
            both(numbers, self.resource_type(call.operation.call_result(), call.span)).map_err(within)?;

        // Unbounded is -1 up to clang 22, and 0 from 23 on.
        let count = if count == 0 { Binding::UNBOUNDED } else { count };
        let (order, binding) = match is_implicit {
            true => (Some(first_number), Binding { space: second_number, register: Binding::UNASSIGNED, count }),
            false if second_number == Binding::UNASSIGNED => {
                return Err(within(
                    error(second.span, "the register cannot be -1")
                        .help(format!("call `{IMPLICIT}` to have one assigned")),
                ));
            }
            false => (None, Binding { space: first_number, register: second_number, count }),
        };
        let resource = match self.indices.entry(Identity { ty: handle, binding, order, name }) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let resource = Resource { name: slot.key().name.clone(), ..Resource::new(ty, binding, call.span) };
                self.bindings.push(resource, Origin::Handle { ty: slot.key().ty.clone(), order });
                *slot.insert(self.bindings.resources.len() - 1)
            }
        };
        Ok(HandleCall {
            function,
            span: call.span,
            resource,
            implicit: is_implicit.then(|| [callee.span, first.span, second.span].into()),
        })
    }

    fn resource_type(&mut self, handle: &Type<'a>, at: Span) -> Result<(Type<'a>, ResourceType)> {
        if let Some((handle, ty)) = self.types.get_key_value(handle) {
            return Ok((handle.clone(), *ty));
        }
        let ty = types::resource_type(handle, self.layouts, at)?.stored();
        self.types.insert(handle.clone(), ty);
        Ok((handle.clone(), ty))
    }

    fn number(&mut self, function: GlobalId, operand: &Operand<'a>, what: &str) -> Result<u32> {
        self.flow.constant(function, operand, Operand::u32)?.map_err(|cause| not_constant(operand, what, cause))
    }

    fn name(&mut self, function: GlobalId, operand: &Operand<'a>) -> Result<String> {
        let global = |constant: &Operand<'a>| match constant.value {
            Value::Zero | Value::Undefined => Some(None),
            _ => start_of_global(constant).cloned().map(Some),
        };
        let found =
            self.flow.constant(function, operand, global)?.map_err(|cause| not_constant(operand, "the name", cause))?;
        let Some(name) = found else { return Ok(String::new()) };
        let variable = self.module.behind_aliases(self.module.require_global(&name, operand.span)?)?;
        let bytes = self.module.string_variable(variable)?;
        let bytes = bytes
            .ok_or_else(|| error(operand.span, format!("the name `{}` is not a string constant", name.global())))?;
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        String::from_utf8(text.into())
            .map_err(|_| error(operand.span, format!("the name in `{}` is not valid UTF-8", name.global())))
    }
}

/// The global to whose first byte a constant points.
fn start_of_global<'o, 'a>(pointer: &'o Operand<'a>) -> Option<&'o Name<'a>> {
    match &pointer.value {
        Value::Global(name) => Some(name),
        Value::Expression(operation) if operation.arguments().iter().all(|index| index.unsigned() == Some(0)) => {
            start_of_global(operation.operands.first()?)
        }
        _ => None,
    }
}

fn not_constant(operand: &Operand, what: &str, cause: Span) -> Diagnostics {
    let fault = error(operand.span, format!("{what} of this binding is not one constant"));
    let fault = if cause == operand.span { fault } else { fault.also(cause, "it depends on this") };
    fault
        .help("bindings are fixed at compile time; if clang ran without its passes, inline the constructors first")
        .kind(ErrorKind::Binding)
}
