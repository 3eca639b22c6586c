//! Turns a module's records into the trees that text gives, as they are asked for.

use std::rc::Rc;

use super::{Module, Record, ValueKind, bytes_of};
use crate::bitcode::codes::{constant, decode_signed, metadata};
use crate::diagnostic::limits;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::ir::{Definitions, Metadata, MetadataKind, Name, Opcode, Operand, Operation, Tuple, Type, Value};

/// Making the tree of one operand costs about as much as parsing this many bytes of text.
const OPERAND_COST: usize = 8;

fn missing(what: &str, id: impl std::fmt::Display, at: Span) -> Diagnostics {
    error(at, format!("the bitcode is damaged: it has no {what} {id}"))
}

impl Module {
    fn operands(&self, record: &Record) -> Result<&[u64]> {
        self.budget.spend(OPERAND_COST * (1 + record.operands.len()), record.span)?;
        Ok(&self.operands[record.operands.clone()])
    }

    fn value(&self, id: u64, span: Span, depth: usize) -> Result<Operand<'static>> {
        ensure!(depth <= limits::NESTING, span, "constants nest more than {} deep", limits::NESTING);
        let entry = self.values.get(id as usize).ok_or_else(|| missing("value", id, span))?;
        let value = match &entry.kind {
            ValueKind::Constant(record) => self.constant(record, &entry.ty, depth)?,
            _ => Value::Global(entry.name.clone().unwrap_or(Name::Number(id as u32))),
        };
        Ok(Operand { ty: entry.ty.clone(), value, span })
    }

    fn constant(&self, record: &Record, ty: &Type<'static>, depth: usize) -> Result<Value<'static>> {
        let (span, operands) = (record.span, self.operands(record)?);
        let inner = |&id: &u64| self.value(id, span, depth + 1);
        // All that matters of an address expression is what it starts from.
        let based_on = |opcode, id| {
            Ok(Value::Expression(Rc::new(Operation { opcode, operands: vec![inner(id)?], ..Operation::default() })))
        };
        Ok(match (record.code, operands, ty) {
            (constant::NULL, ..) => Value::Zero,
            (constant::UNDEF, ..) => Value::Undefined,
            (constant::INTEGER, &[number], _) => Value::Int(decode_signed(number)),
            (constant::FLOAT, &[bits], _) => Value::Float(bits),
            (constant::AGGREGATE, ..) => Value::Aggregate(operands.iter().map(inner).collect::<Result<_>>()?),
            (constant::STRING, ..) => Value::Bytes(bytes_of(operands).into()),
            (constant::C_STRING, ..) => Value::Bytes([bytes_of(operands), vec![0]].concat().into()),
            (constant::DATA, _, Type::Array(_, element) | Type::Vector(_, element)) => {
                let value = |bits: u64| {
                    if let Type::Float(_) = **element { Value::Float(bits) } else { Value::Int(bits as i64) }
                };
                Value::Aggregate(
                    operands
                        .iter()
                        .map(|&bits| Operand { ty: Type::clone(element), value: value(bits), span })
                        .collect(),
                )
            }
            (constant::CAST, [_, _, id], _) => return based_on(Opcode::BitCast, id),
            (constant::GEP | constant::INBOUNDS_GEP, [_, _, ..], _) => {
                return based_on(Opcode::GetElementPtr, &operands[1 + operands.len() % 2]);
            }
            _ => Value::Foreign,
        })
    }

    /// As in text, strings and values stand in the tuple, and nodes are references.
    fn metadata_operand(&self, id: u64, span: Span) -> Result<Metadata<'static>> {
        let record = self.metadata.get(id as usize).ok_or_else(|| missing("metadata node", id, span))?;
        let kind = match record.code {
            metadata::STRING => MetadataKind::String(bytes_of(self.operands(record)?).into()),
            metadata::VALUE => match self.operands(record)? {
                &[_, id] => MetadataKind::Value(self.value(id, span, 0)?),
                _ => return Err(error(record.span, "the bitcode is damaged: a value's record has the wrong length")),
            },
            _ => MetadataKind::Reference(id as u32),
        };
        Ok(Metadata { span, kind })
    }
}

impl Definitions<'static> for Module {
    fn named_metadata(&self, name: &str) -> Result<Option<Tuple<'static>>> {
        let Some((_, list)) = self.named_metadata.iter().find(|named| named.0 == name.as_bytes()) else {
            return Ok(None);
        };
        let operands = self.operands(list)?.iter().map(|&id| self.metadata_operand(id, list.span));
        Ok(Some(Tuple { span: list.span, distinct: false, operands: operands.collect::<Result<_>>()? }))
    }

    fn node(&self, id: u32, used_at: Span) -> Result<Metadata<'static>> {
        let record @ &Record { code, span, .. } =
            self.metadata.get(id as usize).ok_or_else(|| missing("metadata node", id, used_at))?;
        if !matches!(code, metadata::NODE | metadata::DISTINCT_NODE) {
            return Ok(Metadata { span, kind: MetadataKind::DebugInfo });
        }
        let mut operands = Vec::with_capacity(record.operands.len());
        for id in self.operands(record)? {
            operands.push(
                id.checked_sub(1)
                    .map_or(Ok(Metadata { span, kind: MetadataKind::Null }), |id| self.metadata_operand(id, span))?,
            );
        }
        Ok(Metadata {
            span,
            kind: MetadataKind::Tuple(Tuple {
                span,
                distinct: code == metadata::DISTINCT_NODE,
                operands: operands.into(),
            }),
        })
    }

    fn named_type(&self, name: &Name<'static>, used_at: Span) -> Result<Option<Type<'static>>> {
        self.types.bodies.get(name).cloned().ok_or_else(|| missing("type", name.local(), used_at))
    }

    fn variable_type(&self, name: &Name<'static>, used_at: Span) -> Result<Type<'static>> {
        let id = if let &Name::Number(id) = name { Some(id as usize) } else { self.values_by_name.get(name).copied() };
        match id.and_then(|id| self.values.get(id)).map(|value| &value.kind) {
            Some(ValueKind::Variable(held)) => Ok(held.clone()),
            _ => Err(missing("variable", name.global(), used_at)),
        }
    }

    fn variables_in(&self, wanted: u32) -> Result<Vec<(Type<'static>, Span)>> {
        let found = self.values.iter().filter_map(|value| match (&value.kind, &value.ty) {
            (ValueKind::Variable(held), &Type::Pointer { space, .. }) if space == wanted => {
                Some((held.clone(), value.span))
            }
            _ => None,
        });
        Ok(found.collect())
    }

    fn triple(&self) -> Option<(String, Span)> {
        self.triple.clone()
    }

    fn data_layout_text(&self) -> Option<(String, Span)> {
        self.data_layout.clone()
    }
}
