//! Prints metadata from any modules as a new module, with the types and functions that it names.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::diagnostic::limits;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Definitions, Escaped, Metadata, MetadataKind, Name, Operand, Type, Value};

#[derive(Default)]
pub struct Excerpt {
    /// The definition of each type and function, by name. The first module to name one defines it.
    definitions: BTreeMap<String, String>,
    nodes: String,
    node_count: usize,
    /// The new number of each node that was copied, by its module's address and its old number.
    copied: FxHashMap<(usize, u32), String>,
}

impl Excerpt {
    /// Adds a tuple, and returns the reference to it.
    pub fn tuple(&mut self, operands: &[String]) -> String {
        let reference = format!("!{}", self.node_count);
        _ = writeln!(self.nodes, "{reference} = !{{{}}}", operands.join(", "));
        self.node_count += 1;
        reference
    }

    pub fn named_metadata(&mut self, name: &str, operands: &[String]) {
        _ = writeln!(self.nodes, "!{name} = !{{{}}}", operands.join(", "));
    }

    /// Copies `metadata` and all under it, and returns it as an operand.
    pub fn copy<'a>(&mut self, module: &dyn Definitions<'a>, metadata: &Metadata<'a>) -> Result<String> {
        self.copy_nested(module, metadata, 0)
    }

    fn copy_nested<'a>(
        &mut self,
        module: &dyn Definitions<'a>,
        metadata: &Metadata<'a>,
        depth: usize,
    ) -> Result<String> {
        ensure!(depth <= limits::NESTING, metadata.span, "metadata nests more than {} deep", limits::NESTING);
        Ok(match &metadata.kind {
            MetadataKind::Null | MetadataKind::DebugInfo => "null".into(),
            MetadataKind::String(bytes) => format!("!\"{}\"", Escaped(bytes)),
            MetadataKind::Value(operand) => self.constant(module, operand)?,
            MetadataKind::Tuple(tuple) => {
                let operands =
                    tuple.iter().map(|it| self.copy_nested(module, it, depth + 1)).collect::<Result<Vec<_>>>()?;
                self.tuple(&operands)
            }
            &MetadataKind::Reference(id) => {
                let key = (std::ptr::from_ref(module).addr(), id);
                if !self.copied.contains_key(&key) {
                    let reference = self.copy_nested(module, &module.node(id, metadata.span)?, depth)?;
                    self.copied.insert(key, reference);
                }
                self.copied[&key].clone()
            }
        })
    }

    /// A variable is not copied, so a pointer to one becomes `undef`.
    fn constant<'a>(
        &mut self,
        module: &dyn Definitions<'a>,
        Operand { ty, value, span }: &Operand<'a>,
    ) -> Result<String> {
        self.define_types(module, ty, *span)?;
        let value = match (value, ty) {
            (Value::Int(number), _) => number.to_string(),
            (Value::Float(bits), _) => format!("f0x{bits:X}"),
            (Value::Zero, _) => "zeroinitializer".into(),
            (Value::Bytes(bytes), _) => format!("c\"{}\"", Escaped(bytes)),
            (Value::Aggregate(members), _) => {
                let members =
                    members.iter().map(|it| self.constant(module, it)).collect::<Result<Vec<_>>>()?.join(", ");
                format!("[{members}]")
            }
            (Value::Global(name), _) if module.variable_type(name, *span).is_err() => {
                self.definitions.insert(name.global().to_string(), format!("declare void {}()", name.global()));
                return Ok(format!("void ()* {}", name.global()));
            }
            _ => "undef".into(),
        };
        Ok(format!("{ty} {value}"))
    }

    fn define_types<'a>(&mut self, module: &dyn Definitions<'a>, ty: &Type<'a>, at: Span) -> Result<()> {
        let mut pending = vec![ty.clone()];
        while let Some(ty) = pending.pop() {
            match ty {
                Type::Named(name) => pending.extend(self.define_named(module, &name, at)?),
                Type::Pointer { pointee: Some(inner), .. } | Type::Array(_, inner) => pending.push(Type::clone(&inner)),
                Type::Struct(record) => pending.extend(record.fields.iter().cloned()),
                Type::Target(_) => return Err(error(at, format!("DXIL has no type `{ty}`"))),
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns the body, if the type is new.
    fn define_named<'a>(
        &mut self,
        module: &dyn Definitions<'a>,
        name: &Name<'a>,
        at: Span,
    ) -> Result<Option<Type<'a>>> {
        let spelling = name.local().to_string();
        if self.definitions.contains_key(&spelling) {
            return Ok(None);
        }
        let body = module.named_type(name, at)?;
        let definition = format!("{spelling} = type {}", body.as_ref().map_or("opaque".into(), Type::to_string));
        self.definitions.insert(spelling, definition);
        Ok(body)
    }

    /// The new module, with the target of `model`.
    pub fn finish(self, model: &dyn Definitions) -> String {
        let target = [("datalayout", model.data_layout_text()), ("triple", model.triple())].into_iter();
        let target =
            target.filter_map(|(key, value)| Some(format!("target {key} = \"{}\"", Escaped(value?.0.as_bytes()))));
        target.chain(self.definitions.into_values()).chain([self.nodes]).collect::<Vec<_>>().join("\n")
    }
}
