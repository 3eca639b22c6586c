//! Reads the calls that bind handles, and finds which of them bind the same resource.

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{HandleCall, IMPLICIT, types};
use crate::diagnostic::limits::CONTAINER_NAME_BYTES;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, both, error};
use crate::dxil::ResourceType;
use crate::dxil::intrinsics::Intrinsic;
use crate::front::flow::Flow;
use crate::front::{Bindings, Origin};
use crate::ir::{Name, Operand, Type, Value};
use crate::shader::{Binding, Resource};
use crate::text::{GlobalId, Instruction, Module};

/// The registers that a call asks for, and the order of an implicit binding.
type Request = (Binding, Option<u32>);

struct CallReader<'r, 'm, 'a> {
    flow: &'r mut Flow<'m, 'a>,
    /// Each handle type once, so that all its resources share it, and the one that was asked for last.
    types: FxHashMap<Type<'a>, ResourceType>,
    last_type: Option<(Type<'a>, ResourceType)>,
    /// The first resource to make each request, and the variable that holds its name.
    first: FxHashMap<Request, (u32, Option<GlobalId>)>,
    /// The resources that make the same request as another, and differ from it in type or name.
    rivals: FxHashMap<(Request, Type<'a>, String), u32>,
    bindings: &'r mut Bindings<'a>,
}

pub fn read<'a>(flow: &mut Flow<'_, 'a>, bindings: &mut Bindings<'a>) -> Result<()> {
    let (module, reach) = (flow.code.module, flow.code.reach);
    let is_implicit =
        |name: &str| if let Intrinsic::Binding { implicit } = Intrinsic::named(name)? { Some(implicit) } else { None };
    let count = module.references_to(is_implicit)?.count();
    bindings.reserve(count);
    let (first, (types, rivals)) = (FxHashMap::with_capacity_and_hasher(count, FxBuildHasher), Default::default());
    let mut reader = CallReader { flow, types, last_type: None, first, rivals, bindings };
    let (mut calls, mut faults) = (Vec::with_capacity(count), Diagnostics::default());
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

impl<'a> CallReader<'_, '_, 'a> {
    fn call(&mut self, function: GlobalId, call: &Instruction<'a>, is_implicit: bool) -> Result<HandleCall> {
        // Clang 20 ends with an `i1`, 21 adds the name after it, and 22 has the name alone.
        let (callee, numbers, name) = match call.operation.operands.as_slice() {
            [callee, first, second, count, _index, rest @ ..] if rest.len() <= 2 => {
                (callee, [first, second, count], rest.last().filter(|last| last.ty.is_pointer()))
            }
            operands => {
                let message = format!("this call has {} arguments, but a binding has 4 to 6", operands.len() - 1);
                return Err(error(call.span, message));
            }
        };
        let name = name.map_or(Ok(None), |name| self.name_variable(function, name))?;
        let module = self.flow.code.module;
        let within = |faults: Diagnostics| match name_in(module, name) {
            Ok(name) if !name.is_empty() => faults.within(&format!("`{name}`")),
            _ => faults,
        };
        let (request, handle) =
            (self.request(function, numbers, is_implicit), self.resource_type(call.operation.call_result(), call.span));
        let (request, handle) = both(request, handle).map_err(within)?;
        let implicit = is_implicit.then(|| [callee.span, numbers[0].span, numbers[1].span].into());
        Ok(HandleCall {
            function,
            span: call.span,
            resource: self.resource(request, handle, name, call.span)?,
            implicit,
        })
    }

    /// The index of the resource, which is added if it is new.
    fn resource(
        &mut self,
        request: Request,
        (handle, ty): (Type<'a>, ResourceType),
        name: Option<(GlobalId, Span)>,
        at: Span,
    ) -> Result<usize> {
        let (module, new, variable) = (self.flow.code.module, self.bindings.resources.len(), name.map(|name| name.0));
        let &mut (first, first_variable) = self.first.entry(request).or_insert((new as u32, variable));
        let first = first as usize;
        let has_type = matches!(self.bindings.origins.get(first), Some(Origin::Handle { ty, .. }) if *ty == handle);
        if has_type && first_variable == variable {
            return Ok(first);
        }
        let name = name_in(module, name)?;
        if has_type && self.bindings.resources[first].name == name {
            return Ok(first);
        }
        if first != new {
            match self.rivals.entry((request, handle.clone(), name.clone())) {
                Entry::Occupied(known) => return Ok(*known.get() as usize),
                Entry::Vacant(slot) => _ = slot.insert(new as u32),
            }
        }
        let resource = Resource { name, ..Resource::new(ty, request.0, at) };
        self.bindings.push(resource, Origin::Handle { ty: handle, order: request.1 });
        Ok(new)
    }

    fn request(&mut self, function: GlobalId, operands: [&Operand<'a>; 3], is_implicit: bool) -> Result<Request> {
        let roles = if is_implicit { ["the order", "the space"] } else { ["the space", "the register"] };
        let mut number = |operand: &Operand<'a>, what| {
            self.flow.constant(function, operand, Operand::u32)?.map_err(|cause| not_constant(operand, what, cause))
        };
        let first_two = both(number(operands[0], roles[0]), number(operands[1], roles[1]));
        let ((first, second), count) = both(first_two, number(operands[2], "the range size"))?;
        // Unbounded is -1 up to clang 22, and 0 from 23 on.
        let count = if count == 0 { Binding::UNBOUNDED } else { count };
        match is_implicit {
            true => Ok((Binding { space: second, register: Binding::UNASSIGNED, count }, Some(first))),
            false if second == Binding::UNASSIGNED => Err(error(operands[1].span, "the register cannot be -1")
                .help(format!("call `{IMPLICIT}` to have one assigned"))),
            false => Ok((Binding { space: first, register: second, count }, None)),
        }
    }

    fn resource_type(&mut self, handle: &Type<'a>, at: Span) -> Result<(Type<'a>, ResourceType)> {
        if let Some(last) = self.last_type.as_ref().filter(|last| last.0 == *handle) {
            return Ok(last.clone());
        }
        let known = match self.types.entry(handle.clone()) {
            Entry::Occupied(known) => known,
            Entry::Vacant(slot) => {
                slot.insert_entry(types::resource_type(handle, self.flow.code.layouts(), at)?.stored())
            }
        };
        Ok(self.last_type.insert((known.key().clone(), *known.get())).clone())
    }

    /// The variable that `operand` points to, unless it is null, with the operand's place.
    fn name_variable(&mut self, function: GlobalId, operand: &Operand<'a>) -> Result<Option<(GlobalId, Span)>> {
        let global = |constant: &Operand<'a>| match constant.value {
            Value::Zero | Value::Undefined => Some(None),
            _ => start_of_global(constant).cloned().map(Some),
        };
        let found = self.flow.constant(function, operand, global)?;
        let Some(name) = found.map_err(|cause| not_constant(operand, "the name", cause))? else { return Ok(None) };
        let module = self.flow.code.module;
        Ok(Some((module.behind_aliases(module.require_global(&name, operand.span)?)?, operand.span)))
    }
}

fn name_in(module: &Module, variable: Option<(GlobalId, Span)>) -> Result<String> {
    let Some((variable, used_at)) = variable else { return Ok(String::new()) };
    let label = || module.global(variable).name.global();
    let too_long = || {
        let message = format!("the name in `{}` is past the limit of {CONTAINER_NAME_BYTES} bytes", label());
        error(used_at, message).kind(ErrorKind::Limit)
    };
    // Many resources can share a name, so a long one is refused unread. An escaped byte takes three.
    if module.global(variable).span.range().len() > 8 * CONTAINER_NAME_BYTES {
        return Err(too_long());
    }
    let bytes = module.string_variable(variable)?;
    let bytes = bytes.ok_or_else(|| error(used_at, format!("the name `{}` is not a string constant", label())))?;
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    if text.len() > CONTAINER_NAME_BYTES {
        return Err(too_long());
    }
    String::from_utf8(text.into()).map_err(|_| error(used_at, format!("the name in `{}` is not valid UTF-8", label())))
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
