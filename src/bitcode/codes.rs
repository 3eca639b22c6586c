//! The numbers of blocks and records, from LLVM 3.7's `LLVMBitCodes.h`.

use crate::ir::{Flags, Opcode};

pub mod block {
    pub const INFO: u32 = 0;
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
}

pub mod module {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const ASSEMBLY: u32 = 4;
    pub const SECTION: u32 = 5;
    pub const VARIABLE: u32 = 7;
    pub const FUNCTION: u32 = 8;
    pub const ALIAS: u32 = 9;
    pub const COMDAT: u32 = 12;

    /// The version in which instructions number their operands backwards from themselves.
    pub const RELATIVE_IDS: u64 = 1;
    /// Set in a variable's second operand when its first is the type of its value, not of its address.
    pub const EXPLICIT_TYPE: u64 = 2;

    /// Where a record has the fields that several kinds of global share.
    pub struct Places {
        pub linkage: usize,
        pub visibility: usize,
        pub dll_storage: usize,
        pub unnamed_address: usize,
        pub thread_local: Option<usize>,
        pub alignment: Option<usize>,
        pub section: Option<usize>,
        pub comdat: Option<usize>,
    }

    pub fn places(code: u32) -> Places {
        let ([linkage, visibility, dll_storage, unnamed_address], [thread_local, alignment, section, comdat]) =
            match code {
                VARIABLE => ([3, 6, 10, 8], [Some(7), Some(4), Some(5), Some(11)]),
                FUNCTION => ([3, 7, 11, 9], [None, Some(5), Some(6), Some(12)]),
                _ => ([2, 3, 4, 6], [Some(5), None, None, None]),
            };
        Places { linkage, visibility, dll_storage, unnamed_address, thread_local, alignment, section, comdat }
    }
}

pub mod attribute {
    pub const LIST: u32 = 2;
    pub const GROUP: u32 = 3;

    /// A group's position when it is no result's or parameter's.
    pub const OF_FUNCTION: u64 = u32::MAX as u64;

    // The forms of an attribute in a group.
    pub const PLAIN: u64 = 0;
    pub const NUMBER: u64 = 1;
    pub const KEY: u64 = 3;
    pub const KEY_AND_VALUE: u64 = 4;
}

pub mod ty {
    pub const COUNT: u32 = 1;
    pub const VOID: u32 = 2;
    pub const FLOAT: u32 = 3;
    pub const DOUBLE: u32 = 4;
    pub const LABEL: u32 = 5;
    pub const OPAQUE: u32 = 6;
    pub const INTEGER: u32 = 7;
    pub const POINTER: u32 = 8;
    pub const HALF: u32 = 10;
    pub const ARRAY: u32 = 11;
    pub const VECTOR: u32 = 12;
    pub const METADATA: u32 = 16;
    pub const STRUCT: u32 = 18;
    /// Names the next `NAMED_STRUCT` or `OPAQUE`.
    pub const NAME: u32 = 19;
    pub const NAMED_STRUCT: u32 = 20;
    pub const FUNCTION: u32 = 21;
}

pub mod constant {
    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const STRING: u32 = 8;
    pub const C_STRING: u32 = 9;
    pub const BINARY: u32 = 10;
    pub const CAST: u32 = 11;
    pub const GEP: u32 = 12;
    pub const SELECT: u32 = 13;
    pub const COMPARE: u32 = 17;
    pub const INBOUNDS_GEP: u32 = 20;
    pub const DATA: u32 = 22;
}

pub mod metadata {
    use crate::ir::debug::{DebugField, DebugKind};

    pub const STRING: u32 = 1;
    pub const VALUE: u32 = 2;
    pub const NODE: u32 = 3;
    /// Names the next `NAMED_NODE`.
    pub const NAME: u32 = 4;
    pub const DISTINCT_NODE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const NAMED_NODE: u32 = 10;
    pub const ATTACHMENT: u32 = 11;

    /// Whether a reference counts from 0. All others count from 1, so that 0 can be `null`.
    pub fn is_never_null(kind: DebugKind, field: &DebugField) -> bool {
        kind == DebugKind::DILocation && field.name == "scope"
    }
}

pub mod symbol {
    pub const VALUE: u32 = 1;
    pub const BLOCK: u32 = 2;
}

pub mod instruction {
    use crate::ir::Opcode;

    pub const DECLARE_BLOCKS: u32 = 1;
    pub const LOCATION_AGAIN: u32 = 33;
    pub const LOCATION: u32 = 35;
    pub const ATOMIC_LOAD: u32 = 41;
    pub const ATOMIC_STORE: u32 = 45;

    /// Declares each record once. The first opcode of a row stands for all in it.
    macro_rules! records {
        ($($name:ident = $code:literal for $first:ident $(| $more:ident)*;)*) => {
            $(pub const $name: u32 = $code;)*

            pub fn opcode(code: u32) -> Option<Opcode> {
                match code {
                    $($name => Some(Opcode::$first),)*
                    ATOMIC_LOAD => Some(Opcode::Load),
                    ATOMIC_STORE => Some(Opcode::Store),
                    _ => None,
                }
            }

            pub fn of(opcode: Opcode) -> u32 {
                match opcode {
                    $(Opcode::$first $(| Opcode::$more)* => $name,)*
                    _ if opcode.is_cast() => CAST,
                    _ => BINARY,
                }
            }
        };
    }

    records! {
        BINARY = 2 for Add;
        CAST = 3 for Trunc;
        EXTRACT_ELEMENT = 6 for ExtractElement;
        INSERT_ELEMENT = 7 for InsertElement;
        SHUFFLE = 8 for ShuffleVector;
        RETURN = 10 for Ret;
        BRANCH = 11 for Br;
        SWITCH = 12 for Switch;
        UNREACHABLE = 15 for Unreachable;
        PHI = 16 for Phi;
        ALLOCA = 19 for Alloca;
        LOAD = 20 for Load;
        EXTRACT_VALUE = 26 for ExtractValue;
        INSERT_VALUE = 27 for InsertValue;
        COMPARE = 28 for ICmp | FCmp;
        SELECT = 29 for Select;
        CALL = 34 for Call;
        FENCE = 36 for Fence;
        ATOMIC_RMW = 38 for AtomicRmw;
        GEP = 43 for GetElementPtr;
        STORE = 44 for Store;
        COMPARE_EXCHANGE = 46 for CmpXchg;
    }

    // Beside a call's convention. The second says that the function's type comes next.
    pub const MUST_TAIL: u64 = 1 << 14;
    pub const EXPLICIT_CALL_TYPE: u64 = 1 << 15;

    // Beside an `alloca`'s alignment. The second says that its type is that of what is allocated.
    pub const IN_ALLOCA: u64 = 1 << 5;
    pub const EXPLICIT_ALLOCA_TYPE: u64 = 1 << 6;
}

/// The bit of each flag of a binary operation or a comparison. `fast` implies the four after it.
const FLAG_BITS: [(Flags, u64); 8] = [
    (Flags::NUW, 1),
    (Flags::NSW, 2),
    (Flags::EXACT, 1),
    (Flags::FAST, 1),
    (Flags::NNAN, 2),
    (Flags::NINF, 4),
    (Flags::NSZ, 8),
    (Flags::ARCP, 16),
];

/// The operand is left off where there are none.
pub fn encode_flags(flags: Flags) -> Option<u64> {
    Some(FLAG_BITS.iter().filter(|row| flags.contains(row.0)).map(|row| row.1).sum()).filter(|&bits| bits != 0)
}

pub fn decode_flags(opcode: Opcode, bits: u64) -> Flags {
    FLAG_BITS.iter().filter(|row| bits & row.1 != 0).map(|row| row.0).collect::<Flags>() & opcode.flags().0
}

/// A debug node's signed number has its sign in its lowest bit, and its ones' complement above that.
pub fn rotate_sign(number: u64) -> u64 {
    if number.cast_signed() < 0 { !(number << 1) } else { number << 1 }
}

pub fn unrotate_sign(rotated: u64) -> u64 {
    if rotated & 1 == 1 { !(rotated >> 1) } else { rotated >> 1 }
}

/// A signed number has its sign in its lowest bit.
pub fn encode_signed(number: i64) -> u64 {
    number.unsigned_abs() << 1 | u64::from(number < 0)
}

pub fn decode_signed(encoded: u64) -> i64 {
    match (encoded >> 1, encoded & 1) {
        (0, 1) => i64::MIN,
        (magnitude, 1) => -(magnitude as i64),
        (magnitude, _) => magnitude as i64,
    }
}
