//! Variables, functions and aliases. An enum's variants are its keywords, with their numbers in bitcode.

use strum::{EnumString, FromRepr, IntoStaticStr};

use super::{Attached, AttributesId, Body, Bytes, ConstantId, TypeId};
use crate::diagnostic::Span;
use crate::ir::Convention;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
#[rustfmt::skip]
pub enum Linkage {
    #[default]
    External = 0,
    Appending = 2, Internal = 3, ExternWeak = 7, Common = 8, Private = 9, AvailableExternally = 12,
    Weak = 16, WeakOdr = 17, Linkonce = 18, LinkonceOdr = 19,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum SymbolVisibility { Hidden = 1, Protected }

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum DllStorage { DllImport = 1, DllExport }

/// What is in the parentheses of `thread_local`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum ThreadLocal { #[strum(serialize = "")] General = 1, LocalDynamic, InitialExec, LocalExec }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum Selection {
    Any = 1, ExactMatch, Largest, #[strum(to_string = "noduplicates", serialize = "nodeduplicate")] NoDuplicates, SameSize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comdat {
    pub name: Bytes,
    pub selection: Selection,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Option<Bytes>,
    /// The type of what it holds, or of the function.
    pub ty: TypeId,
    pub space: u32,
    pub def: GlobalDef,
    pub linkage: Linkage,
    pub visibility: Option<SymbolVisibility>,
    pub dll_storage: Option<DllStorage>,
    pub thread_local: Option<ThreadLocal>,
    pub unnamed_address: bool,
    pub section: Option<Bytes>,
    pub comdat: Option<Comdat>,
    /// In bytes.
    pub alignment: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum GlobalDef {
    Variable { is_constant: bool, initializer: Option<ConstantId>, externally_initialized: bool },
    Function(Function),
    Alias(ConstantId),
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub convention: Convention,
    pub attributes: AttributesId,
    pub attachments: Vec<Attached>,
    /// `None` for a declaration.
    pub body: Option<Body>,
}

impl Global {
    /// With external linkage, in address space 0.
    pub fn new(name: Option<Bytes>, ty: TypeId, def: GlobalDef, span: Span) -> Self {
        let (linkage, visibility, dll_storage, thread_local, section, comdat, alignment) = Default::default();
        let unnamed_address = false;
        Self {
            name,
            ty,
            space: 0,
            def,
            linkage,
            visibility,
            dll_storage,
            thread_local,
            unnamed_address,
            section,
            comdat,
            alignment,
            span,
        }
    }

    /// Its name as text, for matching against known names; empty if it has none in UTF-8.
    pub fn as_str(&self) -> &str {
        self.name.as_deref().and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
    }

    pub fn function(&self) -> Option<&Function> {
        if let GlobalDef::Function(function) = &self.def { Some(function) } else { None }
    }

    pub fn function_mut(&mut self) -> Option<&mut Function> {
        if let GlobalDef::Function(function) = &mut self.def { Some(function) } else { None }
    }

    pub fn body(&self) -> Option<&Body> {
        self.function()?.body.as_ref()
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.def, GlobalDef::Variable { .. })
    }

    /// A variable's initializer, or what an alias stands for.
    pub fn value(&self) -> Option<ConstantId> {
        match self.def {
            GlobalDef::Variable { initializer, .. } => initializer,
            GlobalDef::Alias(target) => Some(target),
            GlobalDef::Function(_) => None,
        }
    }

    pub fn value_mut(&mut self) -> Option<&mut ConstantId> {
        match &mut self.def {
            GlobalDef::Variable { initializer, .. } => initializer.as_mut(),
            GlobalDef::Alias(target) => Some(target),
            GlobalDef::Function(_) => None,
        }
    }
}
