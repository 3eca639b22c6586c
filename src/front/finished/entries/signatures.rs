//! The signatures of an entry point.

use super::EntryReader;
use crate::diagnostic::{Result, ensure, gather};
use crate::dxil::records::ElementTag;
use crate::dxil::{ComponentType, Interpolation, Stage, SystemValue};
use crate::ir::Metadata;
use crate::shader::{EntryPoint, SignatureElement, Signatures};

impl<'a> EntryReader<'_, 'a> {
    pub fn signatures(&mut self, signatures: &Metadata<'a>) -> Result<Signatures> {
        if signatures.is_null() {
            return Ok(Signatures::default());
        }
        let lists = self.module.tuple(signatures, "the signatures")?;
        let [input, output, patch] = lists.exactly("the list of signatures")?.each_ref().map(|list| {
            let list = self.module.list(list, "a signature")?;
            ensure!(list.len() <= u8::MAX.into(), list.span, "a signature cannot have {} elements", list.len());
            gather(list.iter().map(|element| self.element(element)))
        });
        Ok(Signatures { input: input?, output: output?, patch: patch? })
    }

    fn element(&mut self, element: &Metadata<'a>) -> Result<SignatureElement> {
        /// A signature has 32 registers of four components.
        const ROWS: u32 = 32;
        let record = self.module.tuple(element, "a signature element")?;
        let [id, semantic, component, system_value, indices, interpolation, rows, columns, row, column, tags] =
            record.exactly("a signature element")?;
        let below = |end: u32| move |number: u32| (number < end).then_some(number as u8);
        let rows = rows.choice("the number of rows", below(ROWS + 1))?;
        let columns = columns.choice("the number of columns", below(5))?;
        let position = match (row.u32("the first row")?, column.u32("the first column")?) {
            (u32::MAX, _) | (_, 0xFF | u32::MAX) => None,
            _ => Some((
                row.choice("the first row", below(ROWS + 1 - u32::from(rows)))?.into(),
                column.choice("the first column", below(5 - u32::from(columns)))?,
            )),
        };
        let system_value = system_value.choice("the system value", SystemValue::from_repr)?;
        let list = self.module.list(indices, "the semantic indices")?;
        let mut indices = list.iter().map(|index| index.u32("a semantic index")).collect::<Result<Vec<_>>>()?;
        if indices.is_empty() && system_value != SystemValue::Arbitrary {
            indices.push(0);
        }
        if indices.len() < rows.into() || indices.len() > usize::from(rows) * SignatureElement::MOST_VERTICES {
            return Err(list.wrong_length("the list of semantic indices", format!("one for each of {rows} rows")));
        }
        let mut element = SignatureElement {
            semantic: semantic.string("the semantic")?.into(),
            surplus_indices: indices.split_off(rows.into()),
            indices,
            system_value,
            component: component.choice("the component type", ComponentType::from_repr)?,
            interpolation: interpolation.choice("the interpolation mode", Interpolation::from_repr)?,
            columns,
            position,
            stream: 0,
            used_mask: 0,
            dynamic_mask: 0,
            id: id.u32("the element's ID")?,
            span: record.span,
        };
        let tags = self.module.list(tags, "the tags")?;
        for (tag, value) in self.known_tags(&tags, "the list of tags", ElementTag::from_repr)? {
            match tag {
                ElementTag::Stream => element.stream = value.choice("the stream", below(4))?,
                ElementTag::DynamicMask => element.dynamic_mask = value.u32("the mask")? as u8 & 0xF,
                ElementTag::UsedMask => element.used_mask = value.u32("the mask")? as u8 & 0xF,
                ElementTag::Symbol => {}
            }
        }
        Ok(element)
    }
}

/// Where the pipeline gives a system value no meaning, it is an arbitrary one whatever its record says.
pub fn demote_plain_data(EntryPoint { stage, signatures, .. }: &mut EntryPoint) {
    use SystemValue::*;
    let is_for_rasterizer =
        |value| matches!(value, Position | RenderTargetArrayIndex | ViewportArrayIndex | ClipDistance | CullDistance);
    let demote = |elements: &mut [SignatureElement], is_plain: &dyn Fn(SystemValue) -> bool| {
        elements.iter_mut().filter(|it| is_plain(it.system_value)).for_each(|it| it.system_value = Arbitrary);
    };
    match stage {
        Stage::Vertex => demote(&mut signatures.input, &is_for_rasterizer),
        Stage::Hull | Stage::Domain | Stage::Geometry | Stage::Pixel => {
            demote(&mut signatures.input, &|value| value == InstanceID);
        }
        _ => return,
    }
    if *stage != Stage::Pixel {
        demote(&mut signatures.output, &|value| value == InstanceID);
    }
    demote(&mut signatures.patch, &is_for_rasterizer);
}
