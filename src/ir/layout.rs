//! Sizes and alignments of types under a module's data layout.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::{Definitions, Name, StructType, Type};
use crate::diagnostic::limits;
use crate::diagnostic::{Result, Span, ensure, error};

/// The rules of a `target datalayout` string that bear on sizes.
#[derive(Clone, Debug)]
pub struct DataLayout {
    /// Kind (`i`, `f` or `v`), width in bits and alignment in bytes. A later rule overrides an earlier one.
    alignments: Vec<(u8, u64, u64)>,
    pointer: Layout,
    aggregate_alignment: u64,
    vectors: Vectors,
}

#[derive(Clone, Copy, Debug)]
enum Vectors {
    ByRule,
    /// `ve`: aligned as their elements.
    AlignedAsElements,
    AsArrays,
}

impl DataLayout {
    /// What clang writes for DXIL, and so what a module that states none is taken to have.
    pub const DXIL: &str =
        "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64";

    pub fn parse(text: &str, span: Span) -> Result<Self> {
        // LLVM's defaults.
        let mut layout = Self {
            alignments: vec![(b'i', 1, 1), (b'i', 8, 1), (b'i', 16, 2), (b'i', 32, 4), (b'i', 64, 4)],
            pointer: Layout { size: 8, alignment: 8 },
            aggregate_alignment: 1,
            vectors: Vectors::ByRule,
        };
        for rule in text.split('-') {
            layout.apply(rule).ok_or_else(|| error(span, format!("`{rule}` is not a data layout rule")))?;
        }
        Ok(layout)
    }

    /// DXC's fork of LLVM lays a vector out as an array, which its layout string does not say.
    pub fn with_vectors_as_arrays(self) -> Self {
        Self { vectors: Vectors::AsArrays, ..self }
    }

    fn apply(&mut self, rule: &str) -> Option<()> {
        let bytes =
            |bits: &str| Some((bits.parse::<u16>().ok()? / 8).max(1).into()).filter(|it: &u64| it.is_power_of_two());
        match *rule.split(':').collect::<Vec<_>>() {
            ["ve"] => self.vectors = Vectors::AlignedAsElements,
            ["p" | "p0", size, alignment, ..] => {
                self.pointer = Layout { size: bytes(size)?, alignment: bytes(alignment)? }
            }
            ["a" | "a0", alignment, ..] => self.aggregate_alignment = bytes(alignment)?,
            [head, ref rest @ ..] if head.starts_with(['i', 'f', 'v']) => {
                // Up to 2018 DXC wrote `f:64:64`, which LLVM reads as a rule for width 0.
                let width = if head.len() == 1 { 0 } else { head[1..].parse().ok()? };
                self.alignments.push((head.as_bytes()[0], width, bytes(rest.first()?)?));
            }
            _ => {}
        }
        Some(())
    }

    fn alignment(&self, kind: u8, bits: u64) -> u64 {
        let rules = || self.alignments.iter().rev().filter(move |rule| rule.0 == kind);
        let rule = match kind {
            // An integer without a rule takes that of the next wider one, or else of the widest.
            b'i' => {
                rules().filter(|rule| rule.1 >= bits).min_by_key(|rule| rule.1).or(rules().min_by_key(|rule| !rule.1))
            }
            _ => rules().find(|rule| rule.1 == bits),
        };
        rule.map_or(bits.div_ceil(8).next_power_of_two(), |rule| rule.2)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// In bytes, with the padding up to the next element of an array. It saturates.
    pub size: u64,
    pub alignment: u64,
}

fn align(offset: u64, alignment: u64) -> u64 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
}

/// Computes a fact about named types once each, and refuses types that contain themselves.
pub struct NamedTypeMemo<'a, T> {
    /// `None` while the fact is being computed.
    known: RefCell<FxHashMap<Name<'a>, Option<T>>>,
    depth: Cell<usize>,
}

impl<T> Default for NamedTypeMemo<'_, T> {
    fn default() -> Self {
        Self { known: RefCell::default(), depth: Cell::new(0) }
    }
}

impl<'a, T: Clone> NamedTypeMemo<'a, T> {
    /// Runs `compute` one level further into a type.
    pub fn nested<R>(&self, at: Span, compute: impl FnOnce() -> Result<R>) -> Result<R> {
        ensure!(self.depth.get() <= 2 * limits::NESTING, at, "types nest more than {} deep", limits::NESTING);
        self.depth.update(|depth| depth + 1);
        let result = compute();
        self.depth.update(|depth| depth - 1);
        result
    }

    pub fn known(&self, name: &Name<'a>) -> Option<T> {
        self.known.borrow().get(name)?.clone()
    }

    pub fn get(
        &self,
        definitions: &dyn Definitions<'a>,
        name: &Name<'a>,
        at: Span,
        compute: impl FnOnce(&Type<'a>) -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.known.borrow().get(name) {
            return known
                .clone()
                .ok_or_else(|| error(at, format!("type `{}` contains itself, so it has no size", name.local())));
        }
        let opaque = || error(at, format!("type `{}` is opaque, so it has no size", name.local()));
        let body = definitions.named_type(name, at)?.ok_or_else(opaque)?;
        self.known.borrow_mut().insert(name.clone(), None);
        let result = compute(&body);
        match &result {
            Ok(fact) => self.known.borrow_mut().insert(name.clone(), Some(fact.clone())),
            Err(_) => self.known.borrow_mut().remove(name),
        };
        result
    }
}

/// Lays out the types of one module.
pub struct Layouts<'m, 'a> {
    pub definitions: &'m dyn Definitions<'a>,
    rules: DataLayout,
    named: NamedTypeMemo<'a, Layout>,
}

impl<'m, 'a> Layouts<'m, 'a> {
    pub fn new(definitions: &'m dyn Definitions<'a>) -> Result<Self> {
        Ok(Self::with(definitions, definitions.data_layout()?))
    }

    pub fn with(definitions: &'m dyn Definitions<'a>, rules: DataLayout) -> Self {
        Self { definitions, rules, named: NamedTypeMemo::default() }
    }

    /// The layout of `ty`; `at` is where an error points.
    pub fn of(&self, ty: &Type<'a>, at: Span) -> Result<Layout> {
        let padded = |bits: u64, alignment| Layout { size: align(bits.div_ceil(8), alignment), alignment };
        let primitive = |kind, bits| padded(bits, self.rules.alignment(kind, bits));
        self.named.nested(at, || {
            Ok(match ty {
                Type::Int(bits) => primitive(b'i', (*bits).into()),
                Type::Float(kind) => primitive(b'f', kind.bits().into()),
                Type::Vector(lanes, element) => {
                    let lane = self.of(element, at)?;
                    let bits = element.scalar_bits().map_or(lane.size.min(1 << 16) * 8, u64::from) * u64::from(*lanes);
                    match self.rules.vectors {
                        Vectors::ByRule => primitive(b'v', bits),
                        Vectors::AlignedAsElements => padded(bits, lane.alignment),
                        Vectors::AsArrays => Layout { size: lane.size.saturating_mul((*lanes).into()), ..lane },
                    }
                }
                Type::Array(length, element) => {
                    let element = self.of(element, at)?;
                    Layout { size: element.size.saturating_mul(*length), ..element }
                }
                Type::Struct(record) => self.place_fields(record, at, |_| ())?,
                Type::Named(name) => self.named.get(self.definitions, name, at, |body| self.of(body, at))?,
                Type::Target(target) => match (&*target.name, target.numbers.first()) {
                    (b"dx.Padding" | b"dx.Layout", Some(&size)) => Layout { size: size.into(), alignment: 1 },
                    _ => self.rules.pointer,
                },
                Type::Pointer { .. } => self.rules.pointer,
                _ => return Err(error(at, format!("type `{ty}` has no size"))),
            })
        })
    }

    /// Gives `placed` the offset of each field in turn.
    pub fn place_fields(&self, record: &StructType<'a>, at: Span, mut placed: impl FnMut(u64)) -> Result<Layout> {
        let (mut offset, mut alignment) = (0, if record.packed { 1 } else { self.rules.aggregate_alignment });
        for field in record.fields.iter() {
            let field = self.of(field, at)?;
            if !record.packed {
                offset = align(offset, field.alignment);
                alignment = alignment.max(field.alignment);
            }
            placed(offset);
            offset = offset.saturating_add(field.size);
        }
        Ok(Layout { size: align(offset, alignment), alignment })
    }

    /// `ty`, or what it stands for if it is a named type.
    pub fn resolve(&self, ty: &Type<'a>, at: Span) -> Result<Type<'a>> {
        match ty {
            Type::Named(name) => Ok(self.definitions.named_type(name, at)?.unwrap_or_else(|| ty.clone())),
            _ => Ok(ty.clone()),
        }
    }

    /// The offset and type of each member of a struct, an array or a vector, if it has `count`.
    pub fn members(&self, ty: &Type<'a>, count: usize, at: Span) -> Result<Option<Vec<(u64, Type<'a>)>>> {
        let repeated = |element: &Type<'a>| {
            let size = self.of(element, at)?.size;
            Ok(Some((0..count as u64).map(|index| (size.saturating_mul(index), element.clone())).collect()))
        };
        match self.resolve(ty, at)? {
            Type::Struct(record) if record.fields.len() == count => {
                let mut offsets = Vec::with_capacity(count);
                self.place_fields(&record, at, |offset| offsets.push(offset))?;
                Ok(Some(offsets.into_iter().zip(record.fields.iter().cloned()).collect()))
            }
            Type::Array(length, element) if length == count as u64 => repeated(&element),
            Type::Vector(lanes, element) if lanes as usize == count => repeated(&element),
            _ => Ok(None),
        }
    }
}
