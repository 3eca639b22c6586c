//! The form of `!dx.typeAnnotations`. Drivers do not read it, but the validator refuses any slip in it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Result, Span, ensure, error, limits};
use crate::dxil::{Version, records};
use crate::ir::{Definitions, Metadata, Name, Tuple, Type};

/// The tags of the two lists.
const STRUCTS: u32 = 0;
const FUNCTIONS: u32 = 1;

struct AnnotationChecker<'m, 'a> {
    module: &'m dyn Definitions<'a>,
    /// Annotations of fields are widely shared.
    seen: FxHashSet<*const Metadata<'a>>,
    /// Keeps what `seen` points at.
    kept: Vec<Tuple<'a>>,
}

/// Gives the size that each annotated struct has in a cbuffer.
pub fn check<'a>(module: &dyn Definitions<'a>, dxil: Version) -> Result<FxHashMap<Name<'a>, u32>> {
    let (mut reader, mut sizes) =
        (AnnotationChecker { module, seen: FxHashSet::default(), kept: Vec::new() }, FxHashMap::default());
    let (what, is_strict) = ("a list of annotations", dxil >= Version::new(1, 2));
    for list in module.named_metadata(records::TYPE_ANNOTATIONS)?.as_deref().unwrap_or_default() {
        let list = module.tuple(list, what)?;
        let wrong_length = || list.wrong_length(what, "a tag and one or more pairs");
        let (tag, pairs) = list.split_first().ok_or_else(wrong_length)?;
        let tag = tag.choice("the tag of a list of annotations", |it| (it <= FUNCTIONS || !is_strict).then_some(it))?;
        let (pairs, rest) = pairs.as_chunks();
        if !rest.is_empty() || pairs.is_empty() && is_strict {
            return Err(wrong_length());
        }
        for [subject, annotation] in pairs {
            let ty = &subject.operand().ok_or_else(|| subject.unexpected("what is annotated", "a constant"))?.ty;
            let annotation = module.tuple(annotation, "an annotation")?;
            match ty {
                _ if tag != STRUCTS => annotation.iter().try_for_each(|it| reader.parameter(it))?,
                Type::Named(name) => _ = sizes.insert(name.clone(), reader.record(name, &annotation, subject.span)?),
                Type::Struct(_) => {}
                _ => return Err(subject.unexpected("what is annotated", "a struct")),
            }
        }
    }
    Ok(sizes)
}

impl<'a> AnnotationChecker<'_, 'a> {
    /// The size, the fields, and perhaps the arguments of a template.
    fn record(&mut self, name: &Name<'a>, annotation: &Tuple<'a>, at: Span) -> Result<u32> {
        let count = match self.module.named_type(name, at)? {
            Some(Type::Struct(record)) => record.fields.len(),
            _ => 0,
        };
        let (size, fields, extra) = match &**annotation {
            // An empty struct has one field, of padding.
            [size] => (size, &[][..], None),
            [size, fields @ ..] if fields.len() == count => (size, fields, None),
            [size, fields @ .., extra] if fields.len() == count => (size, fields, Some(extra)),
            _ => {
                return Err(annotation.wrong_length("the annotation of a struct", format!("a size and {count} fields")));
            }
        };
        fields.iter().try_for_each(|field| self.field(field, 0))?;
        let extra = extra.and_then(|it| self.module.tuple(it, "").ok());
        for (tag, arguments) in extra.as_ref().map(|it| it.tagged("the list of tags")).transpose()?.unwrap_or_default()
        {
            ensure!(tag == 0, arguments.span, "the annotation of a struct has no tag {tag}");
            for argument in self.module.tuple(arguments, "the arguments of a template")?.iter() {
                let argument = self.module.tuple(argument, "an argument of a template")?;
                let [kind, value] = argument.exactly("an argument of a template")?;
                match kind.bool("the kind of an argument")? {
                    true => _ = value.u64("the argument")?,
                    false => _ = value.operand().ok_or_else(|| value.unexpected("the argument", "a constant"))?,
                }
            }
        }
        size.u32("the size")
    }

    fn parameter(&mut self, annotation: &Metadata<'a>) -> Result<()> {
        let annotation = self.module.tuple(annotation, "the annotation of a parameter")?;
        let [qualifier, field, indices] = annotation.exactly("the annotation of a parameter")?;
        qualifier.u32("the qualifier")?;
        self.field(field, 0)?;
        self.module
            .tuple(indices, "the semantic indices")?
            .iter()
            .try_for_each(|it| it.u32("a semantic index").map(drop))
    }

    fn field(&mut self, annotation: &Metadata<'a>, depth: usize) -> Result<()> {
        let annotation = self.module.tuple(annotation, "the annotation of a field")?;
        ensure!(depth < limits::NESTING, annotation.span, "bit fields nest too deep");
        if !self.seen.insert(annotation.as_ptr()) {
            return Ok(());
        }
        self.kept.push(annotation.clone());
        for (tag, value) in annotation.tagged("the annotation of a field")? {
            let what = "the value of this tag";
            match tag {
                // The rows, columns and orientation of a matrix.
                2 => _ = self.module.tuple(value, "a matrix")?.u32s::<3>("a matrix")?,
                // A semantic, or a name.
                4 | 6 => _ = value.string(what)?,
                3 | 5 | 7..=9 | 12 | 13 => _ = value.u64(what)?,
                // The properties of a resource.
                10 => _ = value.operand().ok_or_else(|| value.unexpected(what, "a constant"))?,
                11 => {
                    self.module.tuple(value, "the bit fields")?.iter().try_for_each(|it| self.field(it, depth + 1))?
                }
                _ => return Err(error(value.span, format!("the annotation of a field has no tag {tag}"))),
            }
        }
        Ok(())
    }
}
