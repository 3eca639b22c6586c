//! The attributes of a program's functions and calls.

use std::ops::Index;

use strum::{EnumString, FromRepr, IntoStaticStr};

use super::arena::Interner;
use super::{AttributesId, Bytes, TypeId};

macro_rules! keywords {
    ($($name:ident = $number:literal $(as $keyword:literal)?,)*) => {
        /// An attribute of LLVM 3.7, with its number in bitcode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
        #[strum(serialize_all = "lowercase")]
        #[repr(u8)]
        pub enum Keyword { $($(#[strum(serialize = $keyword)])? $name = $number,)* }

        const PRINTED_ORDER: &[Keyword] = &[$(Keyword::$name),*];
    };
}

keywords! {
    Align = 1, AlwaysInline = 2, Builtin = 35, ByVal = 3, InAlloca = 38, Cold = 36, Convergent = 43, InlineHint = 4,
    InReg = 5, JumpTable = 40, MinSize = 6, Naked = 7, Nest = 8, NoAlias = 9, NoBuiltin = 10, NoCapture = 11,
    NoDuplicate = 12, NoImplicitFloat = 13, NoInline = 14, NonLazyBind = 15, NonNull = 39, Dereferenceable = 41,
    DereferenceableOrNull = 42 as "dereferenceable_or_null", NoRedZone = 16, NoReturn = 17, NoUnwind = 18,
    OptSize = 19, OptNone = 37, ReadNone = 20, ReadOnly = 21, ArgMemOnly = 45, Returned = 22,
    ReturnsTwice = 23 as "returns_twice", SignExt = 24, AlignStack = 25, Ssp = 26, SspReq = 27, SspStrong = 28,
    SafeStack = 44, SRet = 29, SanitizeAddress = 30 as "sanitize_address", SanitizeThread = 31 as "sanitize_thread",
    SanitizeMemory = 32 as "sanitize_memory", UwTable = 33, ZeroExt = 34,
}

impl Keyword {
    pub fn takes_number(self) -> bool {
        matches!(self, Self::Align | Self::AlignStack | Self::Dereferenceable | Self::DereferenceableOrNull)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttributeDef {
    Plain(Keyword),
    Number(Keyword, u64),
    /// `byval` or `sret` as later LLVMs have them.
    Typed(Keyword, TypeId),
    /// One of a later LLVM, such as `memory(none)`: its keyword, and what is in its parentheses.
    Later(Bytes, Bytes),
    /// `"key"="value"`.
    String(Bytes, Bytes),
}

impl AttributeDef {
    /// LLVM keeps a set in this order.
    fn rank(&self) -> (u8, u64, &[u8], &[u8]) {
        match self {
            Self::Plain(keyword) | Self::Typed(keyword, _) => {
                (0, PRINTED_ORDER.iter().take_while(|it| *it != keyword).count() as u64, &[], &[])
            }
            Self::Number(_, number) => (1, *number, &[], &[]),
            Self::Later(keyword, argument) => (2, 0, keyword, argument),
            Self::String(key, value) => (3, 0, key, value),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttributeList {
    pub function: Vec<AttributeDef>,
    /// Of the result, then of each parameter. Empty sets at the end are left off.
    pub values: Vec<Vec<AttributeDef>>,
}

impl AttributeList {
    pub fn of_function(keywords: &[Keyword]) -> Self {
        Self { function: keywords.iter().copied().map(AttributeDef::Plain).collect(), values: Vec::new() }
    }

    /// Position 0 is the result, and 1 the first parameter.
    pub fn of_value(&self, position: usize) -> &[AttributeDef] {
        self.values.get(position).map_or(&[], Vec::as_slice)
    }

    pub fn of_value_mut(&mut self, position: usize) -> &mut Vec<AttributeDef> {
        self.values.resize(self.values.len().max(position + 1), Vec::new());
        &mut self.values[position]
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.function.contains(&AttributeDef::Plain(keyword))
    }

    /// The value of the function's `"key"`.
    pub fn string(&self, wanted: &str) -> Option<&[u8]> {
        self.function.iter().find_map(|attribute| match attribute {
            AttributeDef::String(key, value) if **key == *wanted.as_bytes() => Some(&**value),
            _ => None,
        })
    }
}

#[derive(Clone)]
pub struct AttributeTable(Interner<AttributeList>);

impl Default for AttributeTable {
    fn default() -> Self {
        let mut attributes = Self(Interner::default());
        attributes.add(AttributeList::default());
        attributes
    }
}

impl AttributeTable {
    pub fn count(&self) -> usize {
        self.0.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &AttributeList> {
        self.0.items.iter()
    }

    pub fn add(&mut self, mut list: AttributeList) -> AttributesId {
        for set in list.values.iter_mut().chain([&mut list.function]) {
            set.sort_by(|a, b| a.rank().cmp(&b.rank()));
            set.dedup();
        }
        while list.values.pop_if(|set| set.is_empty()).is_some() {}
        AttributesId(self.0.add(list))
    }
}

impl Index<AttributesId> for AttributeTable {
    type Output = AttributeList;

    fn index(&self, id: AttributesId) -> &AttributeList {
        &self.0.items[id.index()]
    }
}
