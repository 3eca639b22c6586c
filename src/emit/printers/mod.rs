//! The reports of LLVM's printing passes, in its text.

mod resources;
mod root_signatures;

use std::fmt::Write;

pub use self::resources::resources;
pub use self::root_signatures::root_signatures;
use crate::diagnostic::{Result, printable};
use crate::dxil::records;
use crate::front::{self, FlagsByFunction};
use crate::ir::Name;
use crate::report::bindings::{self, Style};
use crate::text::Module;

/// `dxil-pretty-printer`.
pub fn binding_table(module: &Module, text: &mut String) -> Result<()> {
    let resources = match front::is_finished(module)? {
        true => front::finished::read(module)?.resources,
        false => front::bindings_to_print(module)?.0.resources,
    };
    text.push_str(";\n; Resource Bindings:\n;\n");
    bindings::table(resources.iter(), Style::Llvm, text);
    text.push_str(";\n");
    Ok(())
}

/// `print-dx-shader-flags`.
pub fn flags(module: &Module, text: &mut String) -> Result<()> {
    let FlagsByFunction { combined, functions } = front::flags_to_print(module)?;
    _ = write!(text, "; Combined Shader Flags for Module\n; Shader Flags Value: {:#010x}\n;\n", combined.bits());
    if !combined.is_empty() {
        text.push_str("; Note: shader requires additional functionality:\n");
        combined.features().descriptions().for_each(|flag| _ = writeln!(text, ";       {flag}"));
        text.push_str("; Note: extra DXIL module flags:\n");
        combined.other_descriptions().for_each(|flag| _ = writeln!(text, ";       {flag}"));
        text.push_str(";\n");
    }
    text.push_str("; Shader Flags for Module Functions\n");
    for (function, flags) in functions {
        _ = write!(text, "; Function {} : {:#010x}\n;\n", shown(&module.global(function).name), flags.bits());
    }
    Ok(())
}

/// `print<dxil-metadata>`.
pub fn metadata(module: &Module, text: &mut String) -> Result<()> {
    let (target, entries) = front::entries_to_print(module)?;
    let is_stated = module.named_metadata_spans(records::VALIDATOR_VERSION).next().is_some();
    _ = write!(text, "Shader Model Version : {}\nDXIL Version : {}\n", target.shader_model, target.dxil);
    let validator = if is_stated { target.validator.to_string() } else { "0".into() };
    _ = write!(text, "Target Shader Stage : {}\nValidator Version : {validator}\n", target.stage);
    for entry in entries {
        let [x, y, z] = entry.threads.unwrap_or_default();
        _ = write!(text, " {}\n  Function Shader Stage : {}\n", printable(&entry.name), entry.stage);
        _ = writeln!(text, "  NumThreads: {x},{y},{z}");
    }
    Ok(())
}

/// A name without sigil or quotes.
fn shown(name: &Name) -> String {
    printable(&String::from_utf8_lossy(name.bytes())).to_string()
}
