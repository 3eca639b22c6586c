//! The root signature, the entry points, and a library's functions and subobjects.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::section;
use crate::container::contents::Mask;
use crate::diagnostic::cursor::Cursor;
use crate::dxil::Stage;
use crate::report::facts::{Fact, FactValue, Facts};
use crate::report::printable;
use crate::report::snapshot::{EntryData, FunctionData, SubobjectData};
use crate::root_signature::RootSignature;
use crate::shader::{EntryPoint, Shader, SignatureElement, SubobjectValue};

pub fn write(output: &mut dyn Write, shader: &Shader) -> io::Result<()> {
    if let Some(bytes) = &shader.root_signature {
        root_signature(output, "", bytes)?;
    }
    let describe = |function| FunctionData::new(function, shader);
    let mut functions: FxHashMap<_, _> = shader.functions.iter().map(|it| (&it.mangled_name, it)).collect();
    for entry in &shader.entry_points {
        entry_point(output, entry, functions.remove(entry.symbol.as_ref().unwrap_or(&entry.name)).map(describe))?;
    }
    for function in shader.functions.iter().filter(|it| functions.contains_key(&it.mangled_name)) {
        writeln!(output, "\nFunction: {}", printable(&function.name))?;
        facts(output, "  ", &describe(function).facts())?;
    }
    for subobject in &shader.subobjects {
        let data = SubobjectData::new(subobject);
        writeln!(output, "\nSubobject: {} ({})", printable(&data.name), data.kind.replace('_', " "))?;
        facts(output, "  ", &data.facts())?;
        if let SubobjectValue::GlobalRootSignature(bytes) | SubobjectValue::LocalRootSignature(bytes) = &subobject.value
        {
            root_signature(output, "  ", bytes)?;
        }
    }
    Ok(())
}

/// A line for each fact that says something.
fn facts(output: &mut dyn Write, indent: &str, facts: &[Fact]) -> io::Result<()> {
    let is_plain = |it: &FactValue| matches!(it, FactValue::Absent | FactValue::Truth(false) | FactValue::Set([]));
    facts.iter().filter(|fact| !is_plain(&fact.value)).try_for_each(|Fact { label, value, .. }| {
        let (first, rest) = label.split_at(1);
        writeln!(output, "{indent}{}{rest}: {}", first.to_uppercase(), printable(&value.to_string()))
    })
}

fn root_signature(output: &mut dyn Write, indent: &str, bytes: &[u8]) -> io::Result<()> {
    // The shader's own is a section, which listings carry and other jobs read back.
    let gap = if indent.is_empty() { "\n" } else { "" };
    let Ok(signature) = RootSignature::read(Cursor::new(bytes, 0)) else {
        return writeln!(output, "{gap}{indent}The root signature cannot be read.");
    };
    writeln!(output, "{gap}{indent}Root Signature {}:{gap}", signature.version)?;
    signature.to_string().lines().try_for_each(|element| writeln!(output, "{indent}  {element}"))
}

fn entry_point(output: &mut dyn Write, entry: &EntryPoint, function: Option<FunctionData>) -> io::Result<()> {
    let data = EntryData::without_signatures(entry);
    writeln!(output, "\nEntry Point: {} ({})", printable(&data.name), entry.stage)?;
    facts(output, "  ", &data.facts())?;
    if let Some(function) = function {
        // The entry point has told the sizes and the stage.
        let rest = FunctionData { payload_size: None, attribute_size: None, stages: Vec::new(), ..function };
        facts(output, "  ", &rest.facts())?;
    }
    if let Some(node) = &data.node {
        facts(output, "  ", &node.facts())?;
        for (title, ports) in [("Input", &node.inputs), ("Output", &node.outputs)] {
            for (index, port) in ports.iter().enumerate() {
                writeln!(output, "  {title} {index}:")?;
                facts(output, "    ", &port.facts())?;
            }
        }
    }
    if let Some(bytes) = &entry.root_signature {
        root_signature(output, "  ", bytes)?;
    }
    let patch = if entry.stage == Stage::Mesh { "Primitive" } else { "Patch Constant" };
    ["Input", "Output", patch].into_iter().zip(entry.signatures.all()).try_for_each(|(name, elements)| {
        let headings = ["Name", "Index", "Mask", "Register", "Stream", "SysValue", "Format", "Interpolation", "Used"];
        section(output, &format!("{name} Signature"), headings, elements.iter().flat_map(signature_rows).collect())
    })
}

fn signature_rows(element: &SignatureElement) -> impl Iterator<Item = [String; 9]> {
    let letters = |mask: u8| if mask == 0 { "-".into() } else { Mask(mask).to_string() };
    (0..).zip(&element.indices).map(move |(row, index)| {
        [
            printable(&element.semantic).into(),
            index.to_string(),
            letters(element.mask()),
            element.position.map_or("-".into(), |position| (position.0 + row).to_string()),
            element.stream.to_string(),
            element.system_value.to_string(),
            element.component.to_string(),
            element.interpolation.to_string(),
            letters(element.used()),
        ]
    })
}
