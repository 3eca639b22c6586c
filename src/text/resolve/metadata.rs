//! Metadata: all that the named lists, the attachments and the calls reach.

use super::Resolver;
use crate::diagnostic::{Result, Span, ensure, error, limits};
use crate::dxil::records::is_debug_list;
use crate::ir::debug::{self, DebugKind, Holds, Notation, Vocabulary};
use crate::ir::{
    Attached, Attachment, Definitions, Metadata, MetadataDef, MetadataId, MetadataKind, MetadataNode, NamedMetadata,
};
use crate::text::items::DebugValue;

impl<'a> Resolver<'_, 'a> {
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let mut positions = rustc_hash::FxHashMap::default();
        for (name, span) in self.module.named_metadata_items() {
            if !self.keeps_debug_info && is_debug_list(name) {
                continue;
            }
            let list = self.module.named_metadata_item(span)?;
            let nodes = list.iter().filter_map(|node| self.node(node, "an entry of named metadata").transpose());
            let nodes = nodes.collect::<Result<Vec<_>>>()?;
            let lists = &mut self.program.metadata.named;
            let position = *positions.entry(name).or_insert_with(|| {
                lists.push(NamedMetadata { name: name.into(), nodes: Vec::new(), span: list.span });
                lists.len() - 1
            });
            lists[position].nodes.extend(nodes);
        }
        Ok(())
    }

    /// The location among them, and the others.
    pub(super) fn attachments(&mut self, written: &[Attachment<'a>]) -> Result<(Option<MetadataId>, Vec<Attached>)> {
        let (mut location, mut others) = (None, Vec::<Attached>::new());
        for Attachment { name, node } in written {
            ensure!(others.len() < limits::ATTACHMENT_KINDS, node.span, "there are too many kinds of attachment");
            if **name == *b"dbg" {
                location = self.location(node)?;
            } else if let Some(node) = self.node(node, "an attachment")? {
                others.retain(|earlier| *earlier.kind != **name);
                others.push(Attached { kind: (**name).into(), node });
            }
        }
        Ok((location, others))
    }

    pub(super) fn location(&mut self, written: &Metadata<'a>) -> Result<Option<MetadataId>> {
        let Some(id) = self.keeps_debug_info.then(|| self.node(written, "a location")).transpose()?.flatten() else {
            return Ok(None);
        };
        let is_location = self.program.metadata.node(id).is_some_and(|node| node.debug == Some(DebugKind::DILocation));
        ensure!(is_location, written.span, "`!dbg` needs a `!DILocation`");
        Ok(Some(id))
    }

    fn node(&mut self, written: &Metadata<'a>, what: &str) -> Result<Option<MetadataId>> {
        match written.kind {
            MetadataKind::Reference(_) | MetadataKind::Tuple(_) | MetadataKind::DebugInfo => self.metadata(written),
            _ => Err(written.unexpected(what, "a node")),
        }
    }

    /// `None` for `null`, and for debug info that is left out.
    pub(super) fn metadata(&mut self, written: &Metadata<'a>) -> Result<Option<MetadataId>> {
        let root = self.metadata_operand(written)?;
        while let Some((id, written)) = self.unfinished.pop() {
            let node = match &written.kind {
                MetadataKind::Tuple(tuple) => {
                    let mut operands = Vec::with_capacity(tuple.len());
                    for operand in tuple.iter() {
                        // A loop's node has source locations among its operands.
                        let resolved = self.metadata_operand(operand)?;
                        operands.extend((resolved.is_some() || operand.is_null()).then_some(resolved));
                    }
                    MetadataNode { distinct: tuple.distinct, operands, ..MetadataNode::default() }
                }
                _ => self.debug_node(written.span)?,
            };
            *self.program.metadata.node_mut(id).expect("it was added as a node") = node;
        }
        Ok(root)
    }

    fn metadata_operand(&mut self, written: &Metadata<'a>) -> Result<Option<MetadataId>> {
        Ok(match &written.kind {
            MetadataKind::Null => None,
            MetadataKind::DebugInfo if !self.keeps_debug_info => None,
            MetadataKind::String(bytes) => Some(self.program.metadata.string(bytes)),
            MetadataKind::Value(value) => {
                ensure!(value.local().is_none(), value.span, "metadata cannot hold a local value");
                let constant = self.constant(value)?;
                Some(self.program.metadata.constant(constant))
            }
            MetadataKind::Tuple(_) | MetadataKind::DebugInfo => {
                let id = self.program.metadata.add(MetadataDef::Node(MetadataNode::default()), written.span);
                self.unfinished.push((id, written.clone()));
                Some(id)
            }
            &MetadataKind::Reference(number) => match self.nodes.get(&number) {
                Some(&known) => known,
                None => {
                    let id = self.metadata_operand(&self.module.node(number, written.span)?)?;
                    *self.nodes.entry(number).or_insert(id)
                }
            },
        })
    }

    fn debug_node(&mut self, span: Span) -> Result<MetadataNode> {
        let written = self.module.parser.debug_node(span)?;
        let kind: DebugKind =
            written.kind.parse().map_err(|_| error(span, format!("DXIL has no `!{}`", written.kind)))?;
        let mut node = kind.blank(written.distinct);
        for (label, value, at) in &written.fields {
            if let (DebugKind::DIExpression, "", DebugValue::Words(word)) = (kind, *label, value) {
                node.numbers.push(number(word, &debug::OPERATORS, *at)?);
                continue;
            }
            let field = kind.fields().iter().find(|field| field.name == *label);
            let field =
                field.ok_or_else(|| error(*at, format!("`!{}` has no field `{label}` in DXIL", written.kind)))?;
            match (field.holds, value) {
                (Holds::Node(index), DebugValue::Metadata(operand)) => {
                    node.operands[index] = self.metadata_operand(operand)?
                }
                (Holds::Text(index), DebugValue::Text(text)) => {
                    node.operands[index] = (!text.is_empty()).then(|| self.program.metadata.string(text));
                }
                (Holds::Number(index, notation), DebugValue::Words(words))
                    if notation == Notation::Flags || !words.contains('|') =>
                {
                    let mut parts = words.split('|').map(|word| number(word.trim(), &notation.vocabulary(), *at));
                    node.numbers[index] = parts.try_fold(0, |all, part| part.map(|part| all | part))?;
                }
                _ => return Err(error(*at, format!("`{label}` cannot have this value"))),
            }
        }
        let lacks_scope = kind == DebugKind::DILocation && node.operands[0].is_none();
        ensure!(!lacks_scope, span, "a location needs a scope");
        Ok(node)
    }
}

fn number(word: &str, vocabulary: &Vocabulary, at: Span) -> Result<u64> {
    let number = word.parse().or_else(|_| word.parse().map(i64::cast_unsigned)).ok();
    number.or_else(|| vocabulary.number(word)).ok_or_else(|| error(at, format!("`{word}` is not known here")))
}
