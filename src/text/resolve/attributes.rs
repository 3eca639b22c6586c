//! Attributes.

use super::Resolver;
use crate::diagnostic::{Result, Span};
use crate::ir::{self, Attribute, AttributeDef, AttributeList, AttributesId, Keyword, Remarks};

impl<'a> Resolver<'_, 'a> {
    /// `values` are those of the result, at position 0, and of the parameters.
    pub(super) fn attributes<'s>(
        &mut self,
        function: &[Attribute<'a>],
        values: impl IntoIterator<Item = (usize, &'s [Attribute<'a>])>,
    ) -> Result<AttributesId>
    where
        'a: 's,
    {
        let list = AttributeList { function: self.attribute_set(function)?, ..self.of_values(values)? };
        Ok(self.program.attributes.add(list))
    }

    fn of_values<'s>(&mut self, values: impl IntoIterator<Item = (usize, &'s [Attribute<'a>])>) -> Result<AttributeList>
    where
        'a: 's,
    {
        let mut list = AttributeList::default();
        for (position, attributes) in values {
            *list.of_value_mut(position) = self.attribute_set(attributes)?;
        }
        Ok(list)
    }

    /// A group is read once, however many calls name it.
    pub(super) fn call_attributes(&mut self, Remarks { function, values, .. }: &Remarks<'a>) -> Result<AttributesId> {
        let text = function.first().zip(function.last()).map(|(first, last)| first.span.start()..last.span.end());
        let values = self.of_values(values.iter().map(|(position, attributes)| (*position, attributes.as_slice())))?;
        let key = (&self.module.code()[text.unwrap_or_default()], values);
        if let Some(&known) = self.call_attributes.get(&key) {
            return Ok(known);
        }
        let list =
            AttributeList { function: self.attribute_set(&self.module.expand_groups(function)?)?, ..key.1.clone() };
        Ok(*self.call_attributes.entry(key).or_insert(self.program.attributes.add(list)))
    }

    fn attribute_set(&mut self, attributes: &[Attribute<'a>]) -> Result<Vec<AttributeDef>> {
        attributes.iter().map(|attribute| self.attribute(attribute)).collect()
    }

    fn attribute(&mut self, attribute: &Attribute<'a>) -> Result<AttributeDef> {
        let Attribute { key, value, span, .. } = attribute;
        let Some(keyword) = attribute.keyword() else {
            // Bitcode ends each string with a NUL.
            let string = |bytes: &[u8]| bytes.iter().copied().take_while(|&byte| byte != 0).collect();
            return Ok(AttributeDef::String(string(key), string(value)));
        };
        Ok(match (keyword.parse::<Keyword>(), attribute.number()) {
            (Ok(keyword @ (Keyword::Align | Keyword::AlignStack)), Some(bytes)) => {
                AttributeDef::Number(keyword, ir::checked_alignment(bytes, *span)?.into())
            }
            (Ok(keyword), Some(number)) if keyword.takes_number() => AttributeDef::Number(keyword, number),
            (Ok(keyword), _) if value.is_empty() && !keyword.takes_number() => AttributeDef::Plain(keyword),
            (Ok(keyword @ (Keyword::ByVal | Keyword::SRet)), None)
                if self.module.code()[..span.end()].ends_with(')') =>
            {
                let inside = Span::new(span.end() - 1 - value.len(), span.end() - 1);
                AttributeDef::Typed(keyword, self.ty(&self.module.parser.lone_type(inside)?, *span)?)
            }
            _ => AttributeDef::Later((**key).into(), (**value).into()),
        })
    }
}
