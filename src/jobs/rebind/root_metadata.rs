//! Removes or replaces `!dx.rootsignatures`, in which clang writes a root signature.

use std::fmt::Write;

use crate::diagnostic::Result;
use crate::dxil::records;
use crate::ir::Name;
use crate::root_signature::{Parameter, ParameterKind, RootSignature, RootVersion, range_keyword};
use crate::shader::EntryPoint;
use crate::text::{Edits, Module};

/// Leaves the module with `new` as its only root signature.
pub fn set(module: &Module, new: Option<(&EntryPoint, &RootSignature)>, edits: &mut Edits) -> Result<()> {
    let (source, newline) = (module.source, module.source.newline());
    let mut lists: Vec<_> = module.named_metadata_spans(records::ROOT_SIGNATURES).collect();
    if !lists.is_empty() || new.is_some() {
        module.nodes_orphaned_by(&lists)?.into_iter().for_each(|node| edits.remove(node));
    }
    if let Some((entry, signature)) = new {
        let mut nodes =
            NodeTexts { text: String::new(), next: module.last_node().map_or(0, |it| u64::from(it.0) + 1), newline };
        let root = nodes.definition(module, entry, signature);
        let list = format!("!{} = !{{{root}}}", records::ROOT_SIGNATURES);
        match lists.pop() {
            Some(old) => edits.replace(old, list),
            None => nodes.text.extend([&list, newline]),
        }
        edits.insert_lines_after(source, source.code().trim_end().len(), nodes.text);
    }
    lists.into_iter().for_each(|list| edits.remove(list));
    Ok(())
}

struct NodeTexts {
    text: String,
    next: u64,
    newline: &'static str,
}

fn integers(numbers: impl IntoIterator<Item = u32>) -> impl Iterator<Item = String> {
    numbers.into_iter().map(|number| format!("i32 {}", number as i32))
}

impl NodeTexts {
    /// Gives the reference to the new node.
    fn add(&mut self, operands: impl IntoIterator<Item = String>) -> String {
        let reference = format!("!{}", self.next);
        self.next += 1;
        _ = write!(self.text, "{reference} = !{{{}}}{}", Vec::from_iter(operands).join(", "), self.newline);
        reference
    }

    fn element(&mut self, keyword: &str, operands: impl Iterator<Item = String>) -> String {
        self.add([format!("!\"{keyword}\"")].into_iter().chain(operands))
    }

    fn definition(&mut self, module: &Module, entry: &EntryPoint, signature: &RootSignature) -> String {
        /// The mip LOD bias and the two limits on the LOD.
        const FLOATS: [usize; 3] = [4, 8, 9];
        let mut elements = Vec::new();
        if !signature.flags.is_empty() {
            elements.push(self.element("RootFlags", integers([signature.flags.bits()])));
        }
        // The metadata spells out the flags that version 1.0 implies.
        let spelled = signature.with_version(signature.version.max(RootVersion::V1_1));
        elements.extend(spelled.parameters.iter().map(|parameter| self.parameter(parameter)));
        for sampler in &signature.samplers {
            let operands = sampler.words().into_iter().enumerate().map(|(at, word)| match FLOATS.contains(&at) {
                true => format!("float 0x{:016X}", f64::from(f32::from_bits(word)).to_bits()),
                false => format!("i32 {}", word as i32),
            });
            elements.push(self.element("StaticSampler", operands));
        }
        let pointer = if module.has_typed_pointers() { "void ()*" } else { "ptr" };
        let function = format!("{pointer} {}", Name::new(entry.symbol.as_ref().unwrap_or(&entry.name)).global());
        let list = self.add(elements);
        self.add([function, list].into_iter().chain(integers([signature.version as u32])))
    }

    fn parameter(&mut self, parameter: &Parameter) -> String {
        let visibility = parameter.visibility as u32;
        match &parameter.kind {
            ParameterKind::Constants(it) => {
                self.element("RootConstants", integers([visibility, it.register, it.space, it.count]))
            }
            ParameterKind::Descriptor(it) => {
                self.element(&format!("Root{}", it.ty), integers([visibility, it.register, it.space, it.flags.bits()]))
            }
            ParameterKind::Table(ranges) => {
                let ranges = Vec::from_iter(ranges.iter().map(|it| {
                    let numbers = [it.count, it.register, it.space, it.offset, it.flags.bits()];
                    self.element(&range_keyword(it.class), integers(numbers))
                }));
                self.element("DescriptorTable", integers([visibility]).chain(ranges))
            }
        }
    }
}
