//! Holds a PSV0 against the one that the module gives, as the validator does. Only the order of its
//! strings and indices is free.

use zerocopy::IntoBytes;

use super::describe::FIRST_VALIDATORS;
use super::{ElementRecord, Field, Psv};
use crate::container::Part;
use crate::container::contents::Difference;
use crate::diagnostic::{Result, ensure, error};
use crate::dxil::SystemValue;
use crate::shader::Target;

impl Psv {
    pub fn verify(part: &Part, derived: &Self, target: &Target) -> Result<()> {
        let (mut stated, at) = (Self::read(part.cursor(), Some(target.stage))?, part.span);
        let version = stated.info.version();
        if version != derived.info.version() {
            let (first, module) = (version.checked_sub(1).map_or(0, |n| FIRST_VALIDATORS[n]), target.validator);
            let message = format!(
                "PSV0 is of version {version}, which came with validator 1.{first}, but the module states validator {module}, which takes version {}",
                derived.info.version()
            );
            return Err(error(at, message).help("it was made for another validator than the module states"));
        }
        let is_exact = stated.write() == *part.data && stated.info.bytes.len() == derived.info.bytes.len();
        let unused = stated.unused_item();
        // The validator does not look at the name of a system value.
        for element in stated.elements.iter_mut().flatten().filter(|it| it.system_value != SystemValue::Arbitrary as u8)
        {
            ensure!((element.name_offset.get() as usize) < stated.strings.len(), at, "PSV0 lacks a semantic's name");
            element.name_offset.set(stated.strings.len() as u32 - 1);
        }
        let are_strings_ended = stated.strings.len() % 4 == 0 && stated.strings.last().is_none_or(|&last| last == 0);
        ensure!(are_strings_ended, stated.strings_at, "PSV0's strings must be ended, and padded to four bytes");
        if let Some(Difference { path, detail }) = stated.contents()?.difference(&derived.contents()?) {
            return Err(error(at, format!("PSV0{path} {detail}")));
        }
        ensure!(is_exact, at, "PSV0 has bytes that version {version} does not define");
        ensure!(
            stated.fixed_bytes() == derived.fixed_bytes(),
            at,
            "PSV0 sets bits that a {} shader leaves clear",
            target.stage
        );
        unused.map_or(Ok(()), |item| Err(error(at, format!("PSV0 has {item} that nothing uses"))))
    }

    /// Its records without their offsets.
    fn fixed_bytes(&self) -> Vec<u8> {
        let mut info = self.info.clone();
        info.set(Field::EntryNameOffset, 0);
        let mut bytes = info.bytes;
        if self.info.version() >= 2 {
            bytes.extend(self.resources.iter().flat_map(|resource| resource.0.as_bytes()));
        }
        let offsets = std::mem::offset_of!(ElementRecord, rows);
        bytes.extend(self.elements.iter().flatten().flat_map(|element| &element.as_bytes()[offsets..]));
        bytes
    }

    fn unused_item(&self) -> Option<&'static str> {
        let elements = || self.elements.iter().flatten();
        let name = self.info.has(Field::EntryNameOffset).then(|| self.info.get(Field::EntryNameOffset));
        let used: Vec<_> = elements().map(|element| element.name_offset.get()).chain(name).collect();
        let padding = self.strings.iter().rev().take(3).take_while(|&&byte| byte == 0).count();
        let mut starts = (0..self.strings.len() - padding).filter(|&n| n == 0 || self.strings[n - 1] == 0);
        if starts.any(|start| !used.contains(&(start as u32)) && (start, self.strings[start]) != (0, 0)) {
            return Some("a string");
        }
        let is_unused = |index| !elements().any(|element| element.index_range().contains(&index));
        (0..self.indices.len()).any(is_unused).then_some("a semantic index")
    }
}
