//! Builds types, values and metadata.

use std::rc::Rc;

use super::errors::too_deep;
use super::instructions::operation;
use super::{Node, Rule};
use crate::diagnostic::limits;
use crate::diagnostic::{Result, ensure, error};
use crate::ir::name::{unescape, unquote};
use crate::ir::{
    Attachment, FloatKind, FunctionType, Metadata, MetadataKind, Name, Operand, StructType, TargetType, Tuple, Type,
    Value,
};

/// LLVM's own bound on the width of an integer.
const WIDEST_INTEGER: u32 = 1 << 23;
/// How many types are kept for their next use.
const SHARED_TYPES: usize = 4096;

#[inline]
pub fn ty<'a>(node: Node<'_, 'a>) -> Result<Type<'a>> {
    match node.text() {
        "i32" => Ok(Type::Int(32)),
        "float" => Ok(Type::Float(FloatKind::Float)),
        "i1" => Ok(Type::Int(1)),
        "ptr" => Ok(Type::PTR),
        _ => shared_type(node),
    }
}

fn shared_type<'a>(node: Node<'_, 'a>) -> Result<Type<'a>> {
    if let Some(known) = node.whole.types.borrow().get(node.text()) {
        return Ok(known.clone());
    }
    let (built, mut types) = (nested_type(node, 0)?, node.whole.types.borrow_mut());
    if types.len() == SHARED_TYPES {
        types.clear();
    }
    Ok(types.entry(node.text()).or_insert(built).clone())
}

/// The grammar bounds brackets, but a row of `*` deepens a type too.
fn nested_type<'a>(node: Node<'_, 'a>, mut depth: usize) -> Result<Type<'a>> {
    let mut parts = node.children();
    let base = parts.next().expect("a type has a base");
    let suffixes = node.children().count() - 1;
    depth += suffixes;
    if depth > limits::NESTING {
        return Err(too_deep(node.span()));
    }
    let types =
        |parent: Node<'_, 'a>| parent.all(Rule::ty).map(|it| nested_type(it, depth + 1)).collect::<Result<Vec<_>>>();
    let element = || nested_type(base.child(1), depth + 1).map(Rc::new);
    let mut built = match base.rule() {
        Rule::keyword_type => keyword_type(base)?,
        Rule::local_name => {
            let name = Name::from_token(base.text());
            node.whole.aliases.get(&name).cloned().unwrap_or(Type::Named(name))
        }
        Rule::opaque_pointer => Type::Pointer { pointee: None, space: address_space(base)? },
        Rule::vector_type => Type::Vector(base.child(0).number()?, element()?),
        Rule::array_type => Type::Array(base.child(0).number()?, element()?),
        Rule::target_type => Type::Target(Rc::new(TargetType {
            name: unquote(base.child(0).text()),
            types: types(base)?,
            numbers: base.all(Rule::count).map(Node::number).collect::<Result<_>>()?,
        })),
        rule => Type::Struct(StructType { fields: types(base)?.into(), packed: rule == Rule::packed_struct_type }),
    };
    for suffix in parts {
        built = match suffix.rule() {
            Rule::pointer_suffix => built.pointer(address_space(suffix)?),
            _ => {
                let variadic = suffix.find(Rule::ellipsis).is_some();
                Type::Function(Rc::new(FunctionType { result: built, parameters: types(suffix)?, variadic }))
            }
        };
    }
    Ok(built)
}

fn keyword_type<'a>(node: Node<'_, 'a>) -> Result<Type<'a>> {
    Ok(match node.text() {
        "void" => Type::Void,
        "label" => Type::Label,
        "metadata" => Type::Metadata,
        integer if integer.starts_with('i') => {
            let bits = node.number()?;
            ensure!((1..=WIDEST_INTEGER).contains(&bits), node.span(), "an integer cannot have {bits} bits");
            Type::Int(bits)
        }
        other => other.parse().map_or(Type::Foreign(other), Type::Float),
    })
}

pub fn address_space(parent: Node) -> Result<u32> {
    parent.find(Rule::address_space).map_or(Ok(0), |space| space.child(0).number())
}

/// Builds an `operand` or an `argument`: a type first and a value last.
#[inline]
pub fn operand<'a>(node: Node<'_, 'a>) -> Result<Operand<'a>> {
    let mut parts = node.children();
    let first = parts.next().expect("an operand is not empty");
    match parts.last() {
        Some(last) => value(last, ty(first)?),
        None => Ok(Operand { ty: Type::Metadata, value: Value::Metadata, span: first.span() }),
    }
}

pub fn value<'a>(node: Node<'_, 'a>, ty: Type<'a>) -> Result<Operand<'a>> {
    let value = match node.rule() {
        Rule::local_name => Value::Local(Name::from_token(node.text())),
        Rule::global_name => Value::Global(Name::from_token(node.text())),
        Rule::number => number(node, &ty)?,
        Rule::keyword_value => match node.text() {
            "undef" | "poison" => Value::Undefined,
            truth @ ("true" | "false") => {
                ensure!(ty == Type::Int(1), node.span(), "`{truth}` has type `i1`, not `{ty}`");
                Value::Int(-i64::from(truth == "true"))
            }
            "null" if !matches!(ty, Type::Pointer { .. } | Type::Named(_)) => {
                return Err(error(node.span(), format!("`null` is a pointer, not a value of type `{ty}`")));
            }
            _ => Value::Zero,
        },
        Rule::byte_string => Value::Bytes(unquote(node.child(0).text())),
        Rule::aggregate => Value::Aggregate(node.children().map(operand).collect::<Result<_>>()?),
        Rule::splat => Value::Splat(Rc::new(operand(node.child(0))?)),
        _ => Value::Expression(Rc::new(operation(node)?)),
    };
    Ok(Operand { ty, value, span: node.span() })
}

#[inline]
fn number<'a>(node: Node, ty: &Type) -> Result<Value<'a>> {
    let literal = node.text();
    let refuse = |why| error(node.span(), format!("`{literal}` {why} of type `{ty}`"));
    match *ty {
        Type::Int(bits @ ..=64) => {
            let number = match literal.split_at_checked(3) {
                Some(("u0x", digits)) => i128::from_str_radix(digits, 16),
                // LLVM takes the highest bit that is set for the sign.
                Some(("s0x", digits)) => u64::from_str_radix(digits, 16)
                    .map(|bits| i128::from(bits) - bits.checked_ilog2().map_or(0, |top| 2 << top)),
                _ => literal.parse::<i64>().map(i128::from).or_else(|_| literal.parse()),
            };
            // Either reading of the bits is accepted: `i32 -1` and `i32 4294967295` are one value.
            let fitting = number.ok().filter(|number| (-(1 << (bits - 1))..1 << bits).contains(number));
            Ok(Value::Int((fitting.ok_or_else(|| refuse("is not a value"))? as i64) << (64 - bits) >> (64 - bits)))
        }
        Type::Float(kind) => kind.read(literal).map(Value::Float).map_err(refuse),
        Type::Int(_) | Type::Foreign(_) => Ok(Value::Foreign),
        _ => Err(refuse("is not a value")),
    }
}

pub fn metadata<'a>(node: Node<'_, 'a>) -> Result<Metadata<'a>> {
    let kind = match node.rule() {
        Rule::null => MetadataKind::Null,
        Rule::node_id => MetadataKind::Reference(node.number()?),
        Rule::metadata_string => MetadataKind::String(unquote(node.child(0).text())),
        Rule::operand => MetadataKind::Value(operand(node)?),
        Rule::tuple => MetadataKind::Tuple(tuple(node)?),
        _ => MetadataKind::DebugInfo,
    };
    Ok(Metadata { span: node.span(), kind })
}

pub fn tuple<'a>(node: Node<'_, 'a>) -> Result<Tuple<'a>> {
    let mut operands = Vec::with_capacity(node.children().count());
    for child in node.children() {
        operands.push(metadata(child)?);
    }
    Ok(Tuple { span: node.span(), distinct: false, operands: operands.into() })
}

pub fn attachment<'a>(node: Node<'_, 'a>) -> Result<Attachment<'a>> {
    Ok(Attachment { name: unescape(&node.child(0).text()[1..]), node: metadata(node.child(1))? })
}
