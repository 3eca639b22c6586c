//! The flags that follow from the types that an instruction computes with.
//!
//! A search for each type's keyword finds the candidates, and stops once its flag is set.

use memchr::memmem::Finder;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Result, Span};
use crate::dxil::ShaderFlags;
use crate::dxil::intrinsics::{Formula, Intrinsic};
use crate::ir::{FloatKind, Name, NamedTypeMemo, Opcode, Operation, Type};
use crate::text::{Body, GlobalId, Module, Shape};

/// Each keyword of a type, and its flag.
const TYPES: [(&str, ShaderFlags); 5] = [
    ("double", ShaderFlags::DOUBLES),
    ("half", ShaderFlags::LOW_PRECISION_PRESENT),
    ("i16", ShaderFlags::LOW_PRECISION_PRESENT),
    ("i64", ShaderFlags::INT64_OPS),
    // An optimizer sums up a loop in this, and DXIL's next wider type is `i64`.
    ("i33", ShaderFlags::INT64_OPS),
];
/// The instructions that are an extension on doubles.
const EXTENDED: [&str; 5] = ["fdiv", "sitofp", "uitofp", "fptosi", "fptoui"];

/// Gives the flags for computing with a value of some type.
pub struct TypeFlags<'m, 'a> {
    module: &'m Module<'a>,
    named: NamedTypeMemo<'a, ShaderFlags>,
    /// Whether arithmetic on `i16` counts for nothing, as it is an optimizer's and will be done in 32 bits.
    pub widens_arithmetic: bool,
}

impl<'a> TypeFlags<'_, 'a> {
    pub fn of(&self, ty: &Type<'a>, at: Span) -> Result<ShaderFlags> {
        Ok(match ty {
            Type::Float(FloatKind::Double) => ShaderFlags::DOUBLES,
            Type::Float(FloatKind::Half) | Type::Int(16) => ShaderFlags::LOW_PRECISION_PRESENT,
            Type::Int(33..=64) => ShaderFlags::INT64_OPS,
            Type::Vector(_, element) | Type::Array(_, element) => self.named.nested(at, || self.of(element, at))?,
            Type::Struct(record) => {
                self.named.nested(at, || record.fields.iter().map(|field| self.of(field, at)).collect())?
            }
            Type::Named(name) => {
                self.named.nested(at, || self.named.get(self.module, name, at, |it| self.of(it, at)))?
            }
            _ => ShaderFlags::empty(),
        })
    }

    pub fn of_operation(&self, operation: &Operation<'a>, at: Span) -> Result<ShaderFlags> {
        use Opcode::*;
        let intrinsic = operation.callee().and_then(|name| Intrinsic::named(name.as_str()));
        let (operands, result) = (operation.operands.as_slice(), operation.call_result());
        let (operands, result) = match (operation.opcode, intrinsic) {
            (Alloca | GetElementPtr, _) | (_, Some(Intrinsic::Copy | Intrinsic::Fill | Intrinsic::Hint)) => {
                return Ok(ShaderFlags::empty());
            }
            (ExtractElement | InsertElement, _) => (&operands[..operands.len() - 1], result),
            // Widening to an index leaves no trace; any other use of the result names `i64` itself.
            (ZExt | SExt, _) if *result == Type::Int(64) => (operands, &Type::Void),
            _ => (operands, result),
        };
        let is_widened = match (operation.opcode, intrinsic) {
            (Load | Store | AtomicRmw | CmpXchg, _) | (Call, None | Some(Intrinsic::Resource(_))) => false,
            _ => self.widens_arithmetic,
        };
        let types = operands.iter().map(|operand| &operand.ty).chain([result]);
        let types = types.filter(|ty| !is_widened || *ty.scalar() != Type::Int(16));
        let mut flags: ShaderFlags = types.map(|ty| self.of(ty, at)).collect::<Result<_>>()?;
        let is_extension = matches!(operation.opcode, FDiv | UIToFP | SIToFP | FPToUI | FPToSI)
            || intrinsic == Some(Intrinsic::Lanewise(Formula::FusedMultiplyAdd));
        flags.set(ShaderFlags::DOUBLE_EXTENSIONS, is_extension && flags.contains(ShaderFlags::DOUBLES));
        Ok(flags)
    }
}

pub struct ScalarScan<'m, 'a> {
    pub types: TypeFlags<'m, 'a>,
    keywords: [(Finder<'static>, ShaderFlags); 5],
    extended: [Finder<'static>; 5],
    /// The named types that have any flag.
    named: FxHashMap<Name<'a>, ShaderFlags>,
    /// All of their flags.
    of_named: ShaderFlags,
    /// Shapes of line that set no flag. Lane indices make up much of optimized code.
    harmless: FxHashSet<Box<[u8]>>,
    shape: Shape,
}

impl<'m, 'a> ScalarScan<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        let types = TypeFlags { module, named: NamedTypeMemo::default(), widens_arithmetic: false };
        let keywords = TYPES.map(|(keyword, flag)| (Finder::new(keyword), flag));
        let has_keyword =
            |span: Span| keywords.iter().any(|it| it.0.find(module.code()[span.range()].as_bytes()).is_some());
        let mut named = FxHashMap::default();
        if module.named_types().any(|(_, span)| has_keyword(span)) {
            // A type that has no size has no values either.
            let flags_of = |name: &Name<'a>, span| types.of(&Type::Named(name.clone()), span).unwrap_or_default();
            let all = module.named_types().map(|(name, span)| (name.clone(), flags_of(name, span)));
            named.extend(all.filter(|(_, flags)| !flags.is_empty()));
        }
        let (of_named, extended) = (named.values().copied().collect(), EXTENDED.map(Finder::new));
        Self { types, keywords, extended, named, of_named, harmless: FxHashSet::default(), shape: Shape::default() }
    }

    /// Adds what the function's instructions call for. What `flags` has already is not looked for again.
    pub fn add(&mut self, function: GlobalId, flags: &mut ShaderFlags) -> Result<()> {
        let body = self.types.module.body(function);
        let mut search =
            Search { types: &self.types, harmless: &mut self.harmless, shape: &mut self.shape, body, flags };
        for (finder, wanted) in &self.keywords {
            search.until(*wanted, || body.value_types(finder))?;
        }
        let has_flags = |(at, name)| self.named.contains_key(&name).then_some(at);
        search.until(self.of_named, || body.local_names().filter_map(has_flags))?;
        for finder in &self.extended {
            if search.flags.contains(ShaderFlags::DOUBLES) {
                search.until(ShaderFlags::DOUBLE_EXTENSIONS, || body.keywords(finder))?;
            }
        }
        Ok(())
    }
}

struct Search<'s, 'm, 'a> {
    types: &'s TypeFlags<'m, 'a>,
    harmless: &'s mut FxHashSet<Box<[u8]>>,
    shape: &'s mut Shape,
    body: Body<'m, 'a>,
    flags: &'s mut ShaderFlags,
}

impl Search<'_, '_, '_> {
    /// Adds the flags of the instructions at these offsets, until all of `wanted` are set.
    fn until<I: Iterator<Item = usize>>(&mut self, wanted: ShaderFlags, offsets: impl FnOnce() -> I) -> Result<()> {
        let mut read_to = 0;
        for at in (!self.flags.contains(wanted)).then(offsets).into_iter().flatten() {
            if at < read_to {
                continue;
            }
            let line = self.body.shape_at(at, self.shape);
            if let Some(line) = line.filter(|_| self.harmless.contains(self.shape.text())) {
                read_to = line.end();
                continue;
            }
            let Some(instruction) = self.body.instruction_at(at)? else { continue };
            let (operation, span) = (&instruction.operation, instruction.span);
            let found = self.types.of_operation(operation, span)?;
            if found.is_empty() && line == Some(span) && shape_tells_all(operation, self.types.module) {
                self.harmless.insert(self.shape.text().into());
            }
            (read_to, *self.flags) = (span.end(), *self.flags | found);
            if self.flags.contains(wanted) {
                break;
            }
        }
        Ok(())
    }
}

/// A shape tells neither which function is called nor which type is named.
fn shape_tells_all(operation: &Operation, module: &Module) -> bool {
    let mut types = operation.operands.iter().map(|operand| &operand.ty).chain([&operation.ty]);
    match operation.opcode {
        Opcode::Alloca | Opcode::GetElementPtr => true,
        Opcode::Call => false,
        _ if module.has_type_aliases() => false,
        _ => types.all(|ty| !matches!(ty.scalar(), Type::Named(_) | Type::Struct(_) | Type::Array(..))),
    }
}
