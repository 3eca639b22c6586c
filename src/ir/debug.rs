//! The debug nodes of LLVM 3.7. One row for each kind serves parsing, printing, reading and writing.

use strum::{EnumString, FromRepr, IntoStaticStr};

/// Its name is the one after `!`, and its number its record's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, FromRepr)]
#[repr(u32)]
#[rustfmt::skip]
#[expect(clippy::enum_variant_names, reason = "they are spelled as in the text")]
pub enum DebugKind {
    DILocation = 7, DISubrange = 13, DIEnumerator, DIBasicType, DIFile, DIDerivedType, DICompositeType,
    DISubroutineType, DICompileUnit, DISubprogram, DILexicalBlock, DILexicalBlockFile, DINamespace,
    DITemplateTypeParameter, DITemplateValueParameter, DIGlobalVariable, DILocalVariable, DIExpression,
    DIImportedEntity = 31, DIModule,
}

/// The named metadata that a module with debug info has.
pub const COMPILE_UNITS: &str = "llvm.dbg.cu";

/// What a field holds, and its index among a node's operands or its numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Node(usize),
    Text(usize),
    Number(usize, Notation),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Unsigned,
    /// Signed, and in bitcode as its two's complement.
    Count,
    /// Signed, and in bitcode with its sign in its lowest bit.
    Signed,
    Bool,
    Flags,
    Tag,
    Encoding,
    Language,
    Virtuality,
}

#[derive(Clone, Copy)]
pub struct DebugField {
    pub name: &'static str,
    pub holds: Holds,
    /// Its place in the record, which begins with whether the node is distinct.
    pub position: usize,
    /// The value that is not printed, and that it has if it is not written. 0 is also `null` and `""`.
    pub default: Option<u64>,
}

const fn field(name: &'static str, position: usize, holds: Holds) -> DebugField {
    DebugField { name, holds, position, default: Some(0) }
}

const fn node(name: &'static str, position: usize, operand: usize) -> DebugField {
    field(name, position, Holds::Node(operand))
}

const fn text(name: &'static str, position: usize, operand: usize) -> DebugField {
    field(name, position, Holds::Text(operand))
}

const fn spelled(name: &'static str, position: usize, index: usize, notation: Notation) -> DebugField {
    field(name, position, Holds::Number(index, notation))
}

const fn number(name: &'static str, position: usize, index: usize) -> DebugField {
    spelled(name, position, index, Notation::Unsigned)
}

const fn truth(name: &'static str, position: usize, index: usize) -> DebugField {
    always(spelled(name, position, index, Notation::Bool))
}

const fn flags(position: usize, index: usize) -> DebugField {
    spelled("flags", position, index, Notation::Flags)
}

const fn tag(default: Option<u64>) -> DebugField {
    DebugField { default, ..spelled("tag", 1, 0, Notation::Tag) }
}

const fn always(field: DebugField) -> DebugField {
    DebugField { default: None, ..field }
}

const BASE_TYPE: u64 = 0x24;
const TEMPLATE_VALUE_PARAMETER: u64 = 0x30;
/// A local variable that is no `DW_TAG_auto_variable` prints its `arg` even if that is 0.
pub const AUTO_VARIABLE: u64 = 0x100;

impl DebugKind {
    /// In printed order. Operands are in LLVM's order, which decides the numbers of printed nodes.
    /// An expression has no fields, only numbers.
    #[rustfmt::skip]
    pub fn fields(self) -> &'static [DebugField] {
        use Notation::*;
        match self {
            Self::DILocation => const { &[
                always(number("line", 1, 0)), number("column", 2, 1), always(node("scope", 3, 0)), node("inlinedAt", 4, 1),
            ] },
            Self::DISubrange => const { &[always(spelled("count", 1, 0, Count)), spelled("lowerBound", 2, 1, Signed)] },
            Self::DIEnumerator => const { &[always(text("name", 2, 0)), always(spelled("value", 1, 0, Signed))] },
            Self::DIBasicType => const { &[
                tag(Some(BASE_TYPE)), text("name", 2, 0), number("size", 3, 1), number("align", 4, 2),
                spelled("encoding", 5, 3, Encoding),
            ] },
            Self::DIFile => const { &[always(text("filename", 1, 0)), always(text("directory", 2, 1))] },
            Self::DIDerivedType => const { &[
                tag(None), text("name", 2, 2), node("scope", 5, 1), node("file", 3, 0), number("line", 4, 1),
                always(node("baseType", 6, 3)), number("size", 7, 2), number("align", 8, 3), number("offset", 9, 4),
                flags(10, 5), node("extraData", 11, 4),
            ] },
            Self::DICompositeType => const { &[
                tag(None), text("name", 2, 2), node("scope", 5, 1), node("file", 3, 0), number("line", 4, 1),
                node("baseType", 6, 3), number("size", 7, 2), number("align", 8, 3), number("offset", 9, 4),
                flags(10, 5), node("elements", 11, 4), spelled("runtimeLang", 12, 6, Language),
                node("vtableHolder", 13, 5), node("templateParams", 14, 6), text("identifier", 15, 7),
            ] },
            Self::DISubroutineType => const { &[flags(1, 0), always(node("types", 2, 0))] },
            Self::DICompileUnit => const { &[
                spelled("language", 1, 0, Language), always(node("file", 2, 0)), text("producer", 3, 1),
                truth("isOptimized", 4, 1), text("flags", 5, 2), always(number("runtimeVersion", 6, 2)),
                text("splitDebugFilename", 7, 3), always(number("emissionKind", 8, 3)), node("enums", 9, 4),
                node("retainedTypes", 10, 5), node("subprograms", 11, 6), node("globals", 12, 7), node("imports", 13, 8),
                number("dwoId", 14, 4),
            ] },
            Self::DISubprogram => const { &[
                text("name", 2, 2), text("linkageName", 3, 3), always(node("scope", 1, 1)), node("file", 4, 0),
                number("line", 5, 0), node("type", 6, 4), truth("isLocal", 7, 1), truth("isDefinition", 8, 2),
                number("scopeLine", 9, 3), node("containingType", 10, 5), spelled("virtuality", 11, 4, Virtuality),
                number("virtualIndex", 12, 5), flags(13, 6), truth("isOptimized", 14, 7), node("function", 15, 6),
                node("templateParams", 16, 7), node("declaration", 17, 8), node("variables", 18, 9),
            ] },
            Self::DILexicalBlock => const { &[
                always(node("scope", 1, 1)), node("file", 2, 0), number("line", 3, 0), number("column", 4, 1),
            ] },
            Self::DILexicalBlockFile => const { &[
                always(node("scope", 1, 1)), node("file", 2, 0), always(number("discriminator", 3, 0)),
            ] },
            Self::DINamespace => const { &[
                text("name", 3, 2), always(node("scope", 1, 1)), node("file", 2, 0), number("line", 4, 0),
            ] },
            Self::DITemplateTypeParameter => const { &[text("name", 1, 0), always(node("type", 2, 1))] },
            Self::DITemplateValueParameter => const { &[
                tag(Some(TEMPLATE_VALUE_PARAMETER)), text("name", 2, 0), node("type", 3, 1), always(node("value", 4, 2)),
            ] },
            Self::DIGlobalVariable => const { &[
                text("name", 2, 1), text("linkageName", 3, 4), always(node("scope", 1, 0)), node("file", 4, 2),
                number("line", 5, 0), node("type", 6, 3), truth("isLocal", 7, 1), truth("isDefinition", 8, 2),
                node("variable", 9, 5), node("declaration", 10, 6),
            ] },
            Self::DILocalVariable => const { &[
                tag(None), text("name", 3, 1), number("arg", 7, 1), always(node("scope", 2, 0)), node("file", 4, 2),
                number("line", 5, 2), node("type", 6, 3), flags(8, 3),
            ] },
            Self::DIExpression => &[],
            Self::DIImportedEntity => const { &[
                tag(None), text("name", 5, 2), always(node("scope", 2, 0)), node("entity", 3, 1), number("line", 4, 1),
            ] },
            Self::DIModule => const { &[
                always(node("scope", 1, 0)), text("name", 2, 1), text("configMacros", 3, 2), text("includePath", 4, 3),
                text("isysroot", 5, 4),
            ] },
        }
    }

    /// A node of this kind whose fields all have their defaults.
    pub fn blank(self, distinct: bool) -> super::MetadataNode {
        let mut node = super::MetadataNode { debug: Some(self), distinct, ..Default::default() };
        let fields = self.fields();
        node.numbers.resize(fields.iter().filter(|field| matches!(field.holds, Holds::Number(..))).count(), 0);
        node.operands.resize(fields.len() - node.numbers.len(), None);
        if let Some(&DebugField { holds: Holds::Number(index, _), default: Some(default), .. }) = fields.first() {
            node.numbers[index] = default;
        }
        node
    }
}

/// Names and their numbers, after a prefix that all of them have.
pub struct Vocabulary(pub &'static str, pub &'static [(&'static str, u64)]);

impl Vocabulary {
    pub fn number(&self, word: &str) -> Option<u64> {
        let name = word.strip_prefix(self.0)?;
        self.1.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    /// Without the prefix.
    pub fn name(&self, number: u64) -> Option<&'static str> {
        self.1.iter().find(|row| row.1 == number).map(|row| row.0)
    }
}

/// The operators of an expression. `deref` has no operand, `plus` one and `bit_piece` two.
pub const OPERATORS: Vocabulary = Vocabulary("DW_OP_", &[("deref", 0x06), ("plus", 0x22), ("bit_piece", 0x9D)]);

impl Notation {
    #[rustfmt::skip]
    pub fn vocabulary(self) -> Vocabulary {
        match self {
            Self::Unsigned | Self::Count | Self::Signed => Vocabulary("", &[]),
            Self::Bool => Vocabulary("", &[("false", 0), ("true", 1)]),
            Self::Flags => Vocabulary("DIFlag", &[
                ("Public", 3), ("Private", 1), ("Protected", 2), ("FwdDecl", 1 << 2), ("AppleBlock", 1 << 3),
                ("BlockByrefStruct", 1 << 4), ("Virtual", 1 << 5), ("Artificial", 1 << 6), ("Explicit", 1 << 7),
                ("Prototyped", 1 << 8), ("ObjcClassComplete", 1 << 9), ("ObjectPointer", 1 << 10), ("Vector", 1 << 11),
                ("StaticMember", 1 << 12), ("LValueReference", 1 << 13), ("RValueReference", 1 << 14),
            ]),
            Self::Tag => Vocabulary("DW_TAG_", &[
                ("array_type", 0x01), ("class_type", 0x02), ("enumeration_type", 0x04), ("formal_parameter", 0x05),
                ("imported_declaration", 0x08), ("member", 0x0D), ("pointer_type", 0x0F), ("reference_type", 0x10),
                ("structure_type", 0x13), ("subroutine_type", 0x15), ("typedef", 0x16), ("union_type", 0x17),
                ("inheritance", 0x1C), ("ptr_to_member_type", 0x1F), ("base_type", BASE_TYPE), ("const_type", 0x26),
                ("friend", 0x2A), ("template_type_parameter", 0x2F), ("template_value_parameter", TEMPLATE_VALUE_PARAMETER),
                ("variable", 0x34), ("volatile_type", 0x35), ("restrict_type", 0x37), ("interface_type", 0x38),
                ("imported_module", 0x3A), ("unspecified_type", 0x3B), ("rvalue_reference_type", 0x42),
                ("auto_variable", AUTO_VARIABLE), ("arg_variable", 0x101), ("GNU_template_template_param", 0x4106),
                ("GNU_template_parameter_pack", 0x4107),
            ]),
            Self::Encoding => Vocabulary("DW_ATE_", &[
                ("address", 1), ("boolean", 2), ("complex_float", 3), ("float", 4), ("signed", 5), ("signed_char", 6),
                ("unsigned", 7), ("unsigned_char", 8), ("imaginary_float", 9), ("packed_decimal", 10),
                ("numeric_string", 11), ("edited", 12), ("signed_fixed", 13), ("unsigned_fixed", 14),
                ("decimal_float", 15), ("UTF", 16),
            ]),
            Self::Language => Vocabulary("DW_LANG_", &[
                ("C89", 1), ("C", 2), ("C_plus_plus", 4), ("C99", 0x0C), ("ObjC", 0x10), ("ObjC_plus_plus", 0x11),
                ("OpenCL", 0x15), ("C_plus_plus_03", 0x19), ("C_plus_plus_11", 0x1A), ("Rust", 0x1C), ("C11", 0x1D),
                ("C_plus_plus_14", 0x21),
            ]),
            Self::Virtuality => Vocabulary("DW_VIRTUALITY_", &[("none", 0), ("virtual", 1), ("pure_virtual", 2)]),
        }
    }
}
