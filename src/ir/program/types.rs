//! A program's types. Each is numbered after those that it is made of, so none contains itself.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::TypeId;
use super::arena::{Interner, TYPICAL};
use crate::ir::{FloatKind, FunctionType, Name, StructType, TargetType, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeDef {
    Void,
    Label,
    Metadata,
    /// Of 1 to 64 bits.
    Int(u32),
    Float(FloatKind),
    /// Its pointee, unless it is opaque, and its address space.
    Pointer(Option<TypeId>, u32),
    Vector(u32, TypeId),
    Array(u64, TypeId),
    Struct {
        name: Option<Name<'static>>,
        fields: Rc<[TypeId]>,
        packed: bool,
    },
    Opaque(Name<'static>),
    Function {
        result: TypeId,
        parameters: Rc<[TypeId]>,
        variadic: bool,
    },
    Target {
        name: Rc<str>,
        types: Rc<[TypeId]>,
        numbers: Rc<[u32]>,
    },
}

impl TypeDef {
    pub fn name(&self) -> Option<&Name<'static>> {
        match self {
            Self::Struct { name, .. } => name.as_ref(),
            Self::Opaque(name) => Some(name),
            _ => None,
        }
    }

    /// The types that it is made of, in the order in which they are written.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest): (_, &[TypeId]) = match self {
            &Self::Pointer(pointee, _) => (pointee, &[]),
            &Self::Vector(_, element) | &Self::Array(_, element) => (Some(element), &[]),
            Self::Struct { fields: all, .. } | Self::Target { types: all, .. } => (None, all),
            Self::Function { result, parameters, .. } => (Some(*result), parameters),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The same, made of other types.
    pub fn map(&self, mut change: impl FnMut(TypeId) -> TypeId) -> Self {
        let mut changed = self.clone();
        let (first, rest) = match &mut changed {
            Self::Pointer(pointee, _) => (pointee.as_mut(), None),
            Self::Vector(_, element) | Self::Array(_, element) => (Some(element), None),
            Self::Struct { fields: all, .. } | Self::Target { types: all, .. } => (None, Some(all)),
            Self::Function { result, parameters, .. } => (Some(result), Some(parameters)),
            _ => (None, None),
        };
        first.into_iter().chain(rest.into_iter().flat_map(Rc::make_mut)).for_each(|part| *part = change(*part));
        changed
    }
}

impl TypeId {
    pub const VOID: Self = Self(0);
    pub const LABEL: Self = Self(1);
    pub const METADATA: Self = Self(2);
    pub const I1: Self = Self(3);
    pub const I8: Self = Self(4);
    pub const I16: Self = Self(5);
    pub const I32: Self = Self(6);
    pub const I64: Self = Self(7);
    pub const HALF: Self = Self(8);
    pub const FLOAT: Self = Self(9);
    pub const DOUBLE: Self = Self(10);
}

#[derive(Clone)]
pub struct Types {
    table: Interner<TypeDef>,
    has_size: Vec<bool>,
    /// Each as text has it. They share their parts.
    trees: Vec<Type<'static>>,
    /// What each named struct stands for.
    bodies: FxHashMap<TypeId, Type<'static>>,
    by_name: FxHashMap<Name<'static>, TypeId>,
}

impl Default for Types {
    fn default() -> Self {
        use TypeDef::*;
        let (table, bodies, by_name) = Default::default();
        let mut types =
            Self { table, has_size: Vec::with_capacity(TYPICAL), trees: Vec::with_capacity(TYPICAL), bodies, by_name };
        let floats = [FloatKind::Half, FloatKind::Float, FloatKind::Double].map(Float);
        for def in [Void, Label, Metadata].into_iter().chain([1, 8, 16, 32, 64].map(Int)).chain(floats) {
            types.add(def);
        }
        types
    }
}

impl Index<TypeId> for Types {
    type Output = TypeDef;

    fn index(&self, id: TypeId) -> &TypeDef {
        &self.table.items[id.index()]
    }
}

impl Types {
    pub fn count(&self) -> usize {
        self.trees.len()
    }

    /// A struct whose name another type has gets a number after it.
    pub fn add(&mut self, mut def: TypeDef) -> TypeId {
        if let Some(known) = self.table.find(&def) {
            return TypeId(known);
        }
        let id = TypeId(self.count() as u32);
        if let TypeDef::Struct { name: Some(name), .. } | TypeDef::Opaque(name) = &mut def {
            while self.by_name.contains_key(name) {
                *name = Name::owned([name.bytes(), format!(".{}", id.0).as_bytes()].concat());
            }
            self.by_name.insert(name.clone(), id);
        }
        self.has_size.push(match def {
            TypeDef::Int(_) | TypeDef::Float(_) | TypeDef::Pointer(..) | TypeDef::Target { .. } => true,
            TypeDef::Vector(..) | TypeDef::Array(..) | TypeDef::Struct { .. } => {
                def.parts().all(|it| self.has_size(it))
            }
            _ => false,
        });
        if let TypeDef::Struct { name: Some(_), .. } = def {
            self.bodies.insert(id, self.body_tree(&def));
        }
        self.trees.push(def.name().map_or_else(|| self.body_tree(&def), |name| Type::Named(name.clone())));
        TypeId(self.table.add(def))
    }

    pub fn find(&self, def: &TypeDef) -> Option<TypeId> {
        self.table.find(def).map(TypeId)
    }

    pub fn named(&self, name: &Name<'static>) -> Option<TypeId> {
        self.by_name.get(name).copied()
    }

    /// Takes a struct's name away from it, so that a type which replaces it can have the name.
    pub fn release_name(&mut self, id: TypeId) {
        self.table.items[id.index()].name().map(|name| self.by_name.remove(name));
    }

    /// A struct without padding rules of its own, named or literal.
    pub fn record(&mut self, name: Option<&str>, fields: &[TypeId]) -> TypeId {
        self.add(TypeDef::Struct { name: name.map(Name::owned), fields: fields.into(), packed: false })
    }

    pub fn function(&mut self, result: TypeId, parameters: &[TypeId]) -> TypeId {
        self.add(TypeDef::Function { result, parameters: parameters.into(), variadic: false })
    }

    /// Whether memory can hold it.
    pub fn has_size(&self, id: TypeId) -> bool {
        self.has_size[id.index()]
    }

    /// A vector's element and length, or else the type itself.
    pub fn lanes(&self, id: TypeId) -> (TypeId, Option<u32>) {
        match self[id] {
            TypeDef::Vector(lanes, element) => (element, Some(lanes)),
            _ => (id, None),
        }
    }

    /// The width of an integer or a float.
    pub fn bits(&self, id: TypeId) -> Option<u32> {
        self.tree(id).scalar_bits()
    }

    /// The number of members of a struct, an array or a vector.
    pub fn member_count(&self, id: TypeId) -> Option<u64> {
        match self[id] {
            TypeDef::Struct { ref fields, .. } => Some(fields.len() as u64),
            TypeDef::Array(length, _) => Some(length),
            TypeDef::Vector(lanes, _) => Some(lanes.into()),
            _ => None,
        }
    }

    /// The type of a member. Only a struct needs the index.
    pub fn member(&self, id: TypeId, index: Option<u64>) -> Option<TypeId> {
        match self[id] {
            TypeDef::Struct { ref fields, .. } => fields.get(usize::try_from(index?).ok()?).copied(),
            TypeDef::Array(_, element) | TypeDef::Vector(_, element) => Some(element),
            _ => None,
        }
    }

    /// The result and the parameters of a function type.
    pub fn signature(&self, id: TypeId) -> Option<(TypeId, &[TypeId])> {
        match &self[id] {
            TypeDef::Function { result, parameters, .. } => Some((*result, parameters)),
            _ => None,
        }
    }

    /// The type as text has it. It displays as LLVM prints it.
    pub fn tree(&self, id: TypeId) -> &Type<'static> {
        &self.trees[id.index()]
    }

    /// What a named struct stands for; `None` if it is opaque.
    pub fn fields_tree(&self, id: TypeId) -> Option<&Type<'static>> {
        self.bodies.get(&id)
    }

    fn body_tree(&self, def: &TypeDef) -> Type<'static> {
        let tree = |id: &TypeId| self.tree(*id).clone();
        match def {
            TypeDef::Void | TypeDef::Opaque(_) => Type::Void,
            TypeDef::Label => Type::Label,
            TypeDef::Metadata => Type::Metadata,
            &TypeDef::Int(bits) => Type::Int(bits),
            &TypeDef::Float(kind) => Type::Float(kind),
            &TypeDef::Pointer(pointee, space) => Type::Pointer { pointee: pointee.map(|it| tree(&it).into()), space },
            TypeDef::Vector(lanes, element) => Type::Vector(*lanes, tree(element).into()),
            TypeDef::Array(length, element) => Type::Array(*length, tree(element).into()),
            TypeDef::Struct { fields, packed, .. } => {
                Type::Struct(StructType { fields: fields.iter().map(tree).collect(), packed: *packed })
            }
            TypeDef::Function { result, parameters, variadic } => Type::Function(Rc::new(FunctionType {
                result: tree(result),
                parameters: parameters.iter().map(tree).collect(),
                variadic: *variadic,
            })),
            TypeDef::Target { name, types, numbers } => Type::Target(Rc::new(TargetType {
                name: name.as_bytes().to_vec().into(),
                types: types.iter().map(tree).collect(),
                numbers: numbers.to_vec(),
            })),
        }
    }

    /// Says why no type can be `def`.
    pub fn check(&self, def: &TypeDef) -> Result<(), String> {
        let is_value =
            |id| !matches!(self[id], TypeDef::Void | TypeDef::Label | TypeDef::Metadata | TypeDef::Function { .. });
        let is_valid = match *def {
            TypeDef::Int(bits) => (1..=64).contains(&bits),
            TypeDef::Pointer(Some(pointee), _) => is_value(pointee) || self.signature(pointee).is_some(),
            TypeDef::Vector(lanes, element) => lanes > 0 && self.bits(element).is_some(),
            TypeDef::Array(..) | TypeDef::Struct { .. } => def.parts().all(is_value),
            TypeDef::Function { result, ref parameters, .. } => {
                (result == TypeId::VOID || is_value(result))
                    && parameters.iter().all(|&it| it == TypeId::METADATA || is_value(it))
            }
            _ => true,
        };
        if is_valid { Ok(()) } else { Err(format!("DXIL has no type `{}`", self.body_tree(def))) }
    }
}
