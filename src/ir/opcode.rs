//! Opcodes and what modifies them. Each variant's name is its keyword, and its number the one in bitcode.

use strum::{Display, EnumString, FromRepr, IntoStaticStr};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(EnumString, Display, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum Opcode {
    Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt, PtrToInt, IntToPtr, BitCast, AddrSpaceCast,
    Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
    FAdd, FSub, FMul, FDiv, FRem,
    FNeg, ICmp, FCmp, Select, Phi, Freeze, Call,
    ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue,
    Alloca, Load, Store, GetElementPtr, Fence, CmpXchg, AtomicRmw,
    #[default]
    Unreachable, Ret, Br, Switch,
}

/// In bitcode, an operation on floats has the number of its twin on integers.
const TWINS: [(Opcode, Opcode); 5] = [
    (Opcode::FAdd, Opcode::Add),
    (Opcode::FSub, Opcode::Sub),
    (Opcode::FMul, Opcode::Mul),
    (Opcode::FDiv, Opcode::SDiv),
    (Opcode::FRem, Opcode::SRem),
];

impl Opcode {
    pub fn is_binary(self) -> bool {
        (Self::Add..=Self::FRem).contains(&self)
    }

    pub fn is_cast(self) -> bool {
        self <= Self::AddrSpaceCast
    }

    pub fn is_terminator(self) -> bool {
        self >= Self::Unreachable
    }

    /// Whether it is arithmetic on floats.
    pub fn takes_floats(self) -> bool {
        (Self::FAdd..=Self::FNeg).contains(&self)
    }

    /// A cast's number among the casts, or a binary operation's among those.
    pub fn number(self) -> u64 {
        let on_integers = TWINS.iter().find(|twins| twins.0 == self).map_or(self, |twins| twins.1);
        on_integers as u64 - if self.is_cast() { 0 } else { Self::Add as u64 }
    }

    pub fn cast(number: u64) -> Option<Self> {
        Self::from_repr(number.try_into().ok()?).filter(|opcode| opcode.is_cast())
    }

    pub fn binary(number: u64, on_floats: bool) -> Option<Self> {
        let opcode = Self::from_repr(u8::try_from(number).ok()?.checked_add(Self::Add as u8)?)?;
        match on_floats {
            true => TWINS.iter().find(|twins| twins.1 == opcode).map(|twins| twins.0),
            false => Some(opcode).filter(|&opcode| opcode <= Self::Xor),
        }
    }

    /// The flags that it can have in LLVM 3.7, and those that later versions add.
    pub fn flags(self) -> (Flags, Flags) {
        let none = Flags::empty();
        match self {
            Self::Add | Self::Sub | Self::Mul | Self::Shl => (Flags::NUW | Flags::NSW, none),
            Self::UDiv | Self::SDiv | Self::LShr | Self::AShr => (Flags::EXACT, none),
            Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem | Self::FCmp => (Flags::FAST, none),
            Self::Or => (none, Flags::DISJOINT),
            Self::ICmp => (none, Flags::SAMESIGN),
            Self::Trunc => (none, Flags::NUW | Flags::NSW),
            Self::ZExt => (none, Flags::NNEG),
            Self::UIToFP => (none, Flags::NNEG | Flags::FAST),
            Self::FNeg | Self::Select | Self::Phi | Self::FPTrunc | Self::FPExt | Self::SIToFP => (none, Flags::FAST),
            Self::Call => (Flags::TAIL | Flags::MUSTTAIL, Flags::NOTAIL | Flags::FAST),
            Self::GetElementPtr => (Flags::INBOUNDS, Flags::NUW | Flags::NUSW),
            Self::Load | Self::Store => (Flags::ATOMIC | Flags::VOLATILE | Flags::SINGLETHREAD, none),
            Self::AtomicRmw => (Flags::VOLATILE | Flags::SINGLETHREAD, none),
            Self::CmpXchg => (Flags::WEAK | Flags::VOLATILE | Flags::SINGLETHREAD, none),
            Self::Fence => (Flags::SINGLETHREAD, none),
            _ => (none, none),
        }
    }
}

macro_rules! flags {
    ($($name:ident = $bits:literal, $keyword:literal;)*) => {
        bitflags::bitflags! {
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Flags: u32 { $(const $name = $bits;)* }
        }

        impl Flags {
            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword { $($keyword => Some(Self::$name),)* _ => None }
            }

            /// In the order in which LLVM prints them.
            pub fn keywords(mut self) -> impl Iterator<Item = &'static str> {
                const ROWS: &[(Flags, &str)] = &[$((Flags::$name, $keyword)),*];
                let rows = if self.is_empty() { &[] } else { ROWS };
                rows.iter().filter_map(move |&(flag, keyword)| self.contains(flag).then(|| {
                    self -= flag;
                    keyword
                }))
            }
        }
    };
}

// The lowest five bits are LLVM 3.7's fast-math flags.
flags! {
    ATOMIC = 0x80, "atomic";
    WEAK = 0x100, "weak";
    VOLATILE = 0x200, "volatile";
    FAST = 0x7F, "fast";
    REASSOC = 0x1, "reassoc";
    NNAN = 0x2, "nnan";
    NINF = 0x4, "ninf";
    NSZ = 0x8, "nsz";
    ARCP = 0x10, "arcp";
    CONTRACT = 0x20, "contract";
    AFN = 0x40, "afn";
    INBOUNDS = 0x400, "inbounds";
    NUSW = 0x800, "nusw";
    NUW = 0x1000, "nuw";
    NSW = 0x2000, "nsw";
    EXACT = 0x4000, "exact";
    DISJOINT = 0x8000, "disjoint";
    NNEG = 0x1_0000, "nneg";
    SAMESIGN = 0x2_0000, "samesign";
    TAIL = 0x4_0000, "tail";
    MUSTTAIL = 0x8_0000, "musttail";
    NOTAIL = 0x10_0000, "notail";
    SINGLETHREAD = 0x20_0000, "singlethread";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum FloatPredicate { False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum IntPredicate { Eq = 32, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Int(IntPredicate),
    Float(FloatPredicate),
}

impl Predicate {
    pub fn from_number(number: u64) -> Option<Self> {
        let number = number.try_into().ok()?;
        IntPredicate::from_repr(number).map(Self::Int).or(FloatPredicate::from_repr(number).map(Self::Float))
    }

    pub fn number(self) -> u64 {
        match self {
            Self::Int(predicate) => predicate as u64,
            Self::Float(predicate) => predicate as u64,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Int(predicate) => predicate.into(),
            Self::Float(predicate) => predicate.into(),
        }
    }

    pub fn opcode(self) -> Opcode {
        if let Self::Int(_) = self { Opcode::ICmp } else { Opcode::FCmp }
    }
}

/// What an `atomicrmw` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[rustfmt::skip]
pub enum AtomicUpdate { Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
#[rustfmt::skip]
pub enum AtomicOrdering { Unordered = 1, Monotonic, Acquire, Release, AcqRel, SeqCst }

/// A calling convention, by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Convention(pub u16);

impl Convention {
    #[rustfmt::skip]
    const KEYWORDS: [(u16, &str); 23] = [
        (0, "ccc"), (8, "fastcc"), (9, "coldcc"), (10, "ghccc"), (12, "webkit_jscc"), (13, "anyregcc"),
        (14, "preserve_mostcc"), (15, "preserve_allcc"), (64, "x86_stdcallcc"), (65, "x86_fastcallcc"),
        (66, "arm_apcscc"), (67, "arm_aapcscc"), (68, "arm_aapcs_vfpcc"), (69, "msp430_intrcc"), (70, "x86_thiscallcc"),
        (71, "ptx_kernel"), (72, "ptx_device"), (75, "spir_func"), (76, "spir_kernel"), (77, "intel_ocl_bicc"),
        (78, "x86_64_sysvcc"), (79, "x86_64_win64cc"), (80, "x86_vectorcallcc"),
    ];
    /// What the bits of a call's record hold.
    const LARGEST: u16 = 1023;

    pub fn from_number(number: u64) -> Option<Self> {
        number.try_into().ok().filter(|&number| number <= Self::LARGEST).map(Self)
    }

    /// Reads a name, or `cc` and a number.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        let named = Self::KEYWORDS.iter().find(|row| row.1 == keyword).map(|row| Self(row.0));
        named.or_else(|| Self::from_number(keyword.strip_prefix("cc")?.parse().ok()?))
    }

    pub fn keyword(self) -> String {
        Self::KEYWORDS.iter().find(|row| row.0 == self.0).map_or_else(|| format!("cc{}", self.0), |row| row.1.into())
    }
}
