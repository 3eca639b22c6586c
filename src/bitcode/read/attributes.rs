//! Groups of attributes, and the lists that are made of them.

use super::{Decoder, bytes_of, damaged, unsupported};
use crate::bitcode::codes::attribute as code;
use crate::bitcode::stream::Reader;
use crate::diagnostic::Result;
use crate::ir::{AttributeDef, AttributeList, Bytes, Keyword};

/// Takes the characters up to a NUL, and the NUL.
fn string(rest: &mut &[u64]) -> Bytes {
    let length = rest.iter().take_while(|&&character| character != 0).count();
    let text = bytes_of(&rest[..length]);
    *rest = rest.get(length + 1..).unwrap_or_default();
    text
}

impl Decoder {
    pub(super) fn attribute_group(&mut self, reader: &Reader, record: u32) -> Result<()> {
        let (code::GROUP, &[id, position, ref rest @ ..]) = (record, reader.operands.as_slice()) else { return Ok(()) };
        let (mut rest, mut attributes, at) = (rest, Vec::new(), reader.span());
        while let Some(&form) = rest.split_off_first() {
            let mut number = || rest.split_off_first().copied().ok_or_else(|| damaged(at, "an attribute is cut short"));
            attributes.push(match form {
                code::PLAIN | code::NUMBER => {
                    let key = number()?;
                    let keyword = key.try_into().ok().and_then(Keyword::from_repr);
                    let keyword = keyword.filter(|keyword| keyword.takes_number() == (form == code::NUMBER));
                    let keyword = keyword.ok_or_else(|| unsupported(at, format_args!("attribute {key}")))?;
                    if form == code::PLAIN {
                        AttributeDef::Plain(keyword)
                    } else {
                        AttributeDef::Number(keyword, number()?)
                    }
                }
                code::KEY => AttributeDef::String(string(&mut rest), Bytes::default()),
                code::KEY_AND_VALUE => AttributeDef::String(string(&mut rest), string(&mut rest)),
                _ => return Err(unsupported(at, format_args!("an attribute of form {form}"))),
            });
        }
        self.attribute_groups.insert(id, (position, attributes));
        Ok(())
    }

    pub(super) fn attribute_list(&mut self, reader: &Reader, record: u32) -> Result<()> {
        if record != code::LIST {
            return Err(unsupported(reader.span(), "attributes in the form of LLVM 3.2"));
        }
        let mut list = AttributeList::default();
        // LLVM takes a group that is not defined for empty.
        for (position, attributes) in reader.operands.iter().filter_map(|id| self.attribute_groups.get(id)) {
            let size = |attribute: &AttributeDef| match attribute {
                AttributeDef::String(key, value) => 1 + (key.len() + value.len()) as u64 / 8,
                _ => 1,
            };
            reader.spend(attributes.iter().map(size).sum())?;
            let set = match *position {
                code::OF_FUNCTION => &mut list.function,
                position => reader.spend(position).map(|()| list.of_value_mut(position as usize))?,
            };
            set.extend_from_slice(attributes);
        }
        self.attribute_lists.push(self.program.attributes.add(list));
        Ok(())
    }
}
