//! Shows a program's metadata and types as the trees that text gives, so that one reader serves both.

use std::rc::Rc;

use super::{ConstantDef, ConstantId, MetadataDef, MetadataId, Program, TypeDef, TypeId};
use crate::diagnostic::{Result, Span, ensure, error, limits};
use crate::ir::layout::Layout;
use crate::ir::{Definitions, Layouts, Metadata, MetadataKind, Name, Operand, Remarks, Tuple, Type, Value};

/// Making the tree of one operand costs about as much as parsing this many bytes of text.
const OPERAND_COST: usize = 8;

/// A type's layout, and the offsets of its fields if it is a struct.
pub(super) type Placed = (Layout, Rc<[u64]>);

impl Program {
    /// A type's size and alignment under the program's data layout; `at` is where an error points.
    pub fn layout(&self, ty: TypeId, at: Span) -> Result<Layout> {
        Ok(self.placed(ty, at)?.0)
    }

    /// The offset of each field of a struct.
    pub fn field_offsets(&self, ty: TypeId, at: Span) -> Result<Rc<[u64]>> {
        Ok(self.placed(ty, at)?.1)
    }

    fn placed(&self, ty: TypeId, at: Span) -> Result<Placed> {
        if let Some(known) = self.layouts.borrow().get(&ty) {
            return Ok(known.clone());
        }
        let (layouts, mut offsets) = (Layouts::new(self)?, Vec::new());
        let layout = match layouts.resolve(self.types.tree(ty), at)? {
            Type::Struct(record) => layouts.place_fields(&record, at, |offset| offsets.push(offset))?,
            other => layouts.of(&other, at)?,
        };
        Ok(self.layouts.borrow_mut().entry(ty).or_insert((layout, offsets.into())).clone())
    }

    pub fn set_data_layout(&mut self, text: String) {
        self.data_layout = Some((text, self.data_layout.as_ref().map_or(Span::default(), |old| old.1)));
        self.layouts.get_mut().clear();
    }

    fn operand_tree(&self, id: ConstantId, span: Span, depth: usize) -> Result<Operand<'static>> {
        ensure!(depth <= limits::NESTING, span, "constants nest more than {} deep", limits::NESTING);
        self.budget.spend(OPERAND_COST, span)?;
        let constant = &self.constants[id];
        let parts = || constant.def.parts().map(|part| self.operand_tree(part, span, depth + 1));
        let value = match &constant.def {
            &ConstantDef::Int(number) => Value::Int(number),
            &ConstantDef::Float(bits) => Value::Float(bits),
            ConstantDef::Zero => Value::Zero,
            ConstantDef::Undefined => Value::Undefined,
            &ConstantDef::Global(id) => Value::Global(self[id].name.as_deref().map_or(Name::Number(id.0), Name::owned)),
            ConstantDef::Aggregate(members) => match self.bytes_of(id) {
                Some(bytes) => self.budget.spend(members.len(), span).map(|()| Value::Bytes(bytes.into()))?,
                None => Value::Aggregate(parts().collect::<Result<_>>()?),
            },
            ConstantDef::Expression(op) => {
                let operands = parts().collect::<Result<_>>()?;
                Value::Expression(op.with(self.types.tree(op.ty).clone(), operands, Remarks::default()).into())
            }
        };
        Ok(Operand { ty: self.types.tree(constant.ty).clone(), value, span })
    }

    /// The bytes of an array of `i8` that text writes as a string.
    pub fn bytes_of(&self, id: ConstantId) -> Option<Vec<u8>> {
        let constant = &self.constants[id];
        let (TypeDef::Array(_, TypeId::I8), ConstantDef::Aggregate(members)) =
            (&self.types[constant.ty], &constant.def)
        else {
            return None;
        };
        members.iter().map(|&member| Some(self.signed(member)? as u8)).collect()
    }

    /// As in text, strings and values stand in the tuple, and nodes are references.
    fn tuple_tree(
        &self,
        operands: impl ExactSizeIterator<Item = Option<MetadataId>>,
        span: Span,
    ) -> Result<Tuple<'static>> {
        self.budget.spend(OPERAND_COST * (1 + operands.len()), span)?;
        let mut trees = Vec::with_capacity(operands.len());
        for operand in operands {
            let kind = match operand.map(|id| (id, &self.metadata[id])) {
                None => MetadataKind::Null,
                Some((_, MetadataDef::String(bytes))) => {
                    self.budget.spend(bytes.len(), span).map(|()| MetadataKind::String(bytes.to_vec().into()))?
                }
                Some((_, &MetadataDef::Constant(constant))) => {
                    MetadataKind::Value(self.operand_tree(constant, span, 0)?)
                }
                Some((id, MetadataDef::Node(_))) => MetadataKind::Reference(id.0),
            };
            trees.push(Metadata { span, kind });
        }
        Ok(Tuple { span, distinct: false, operands: trees.into() })
    }
}

/// A [`MetadataKind::Reference`] holds a [`MetadataId`].
impl Definitions<'static> for Program {
    fn named_metadata(&self, name: &str) -> Result<Option<Tuple<'static>>> {
        let list = self.metadata.named.iter().find(|list| *list.name == *name.as_bytes());
        list.map(|list| self.tuple_tree(list.nodes.iter().copied().map(Some), list.span)).transpose()
    }

    fn node(&self, id: u32, _: Span) -> Result<Metadata<'static>> {
        let span = self.metadata.span(MetadataId(id));
        let kind = match self.metadata.node(MetadataId(id)).filter(|node| node.debug.is_none()) {
            Some(node) => MetadataKind::Tuple(Tuple {
                distinct: node.distinct,
                ..self.tuple_tree(node.operands.iter().copied(), span)?
            }),
            None => MetadataKind::DebugInfo,
        };
        Ok(Metadata { span, kind })
    }

    fn named_type(&self, name: &Name<'static>, used_at: Span) -> Result<Option<Type<'static>>> {
        let id =
            self.types.named(name).ok_or_else(|| error(used_at, format!("type `{}` is not defined", name.local())))?;
        Ok(self.types.fields_tree(id).cloned())
    }

    fn variable_type(&self, name: &Name<'static>, used_at: Span) -> Result<Type<'static>> {
        let id = if let &Name::Number(id) = name { Some(super::GlobalId(id)) } else { self.find_global(name.bytes()) };
        let variable = id.and_then(|id| self.globals.get(id.index())).filter(|global| global.is_variable());
        let variable = variable.ok_or_else(|| error(used_at, format!("`{}` is not a variable", name.global())))?;
        Ok(self.types.tree(variable.ty).clone())
    }

    fn variables_in(&self, space: u32) -> Result<Vec<(Type<'static>, Span)>> {
        let variables = self.globals().filter(|(_, global)| global.is_variable() && global.space == space);
        Ok(variables.map(|(_, global)| (self.types.tree(global.ty).clone(), global.span)).collect())
    }

    fn triple(&self) -> Option<(String, Span)> {
        self.triple.clone()
    }

    fn data_layout_text(&self) -> Option<(String, Span)> {
        self.data_layout.clone()
    }
}
