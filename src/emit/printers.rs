//! The reports of LLVM's two printing passes, in its text.

use std::fmt::Write;

use crate::diagnostic::printable;
use crate::dxil::ShaderFlags;
use crate::report::bindings::{self, Style};
use crate::shader::Shader;
use crate::text::{GlobalId, Module};

pub fn resources(shader: &Shader, text: &mut String) {
    text.push_str(";\n; Resource Bindings:\n;\n");
    bindings::table(shader.resources.iter(), Style::Llvm, text);
    text.push_str(";\n");
}

pub fn flags(module: &Module, shader: &Shader, functions: &[(GlobalId, ShaderFlags)], text: &mut String) {
    let combined = functions.iter().fold(shader.flags, |combined, function| combined | function.1);
    _ = write!(text, "; Combined Shader Flags for Module\n; Shader Flags Value: {:#010x}\n;\n", combined.bits());
    if !combined.is_empty() {
        text.push_str("; Note: shader requires additional functionality:\n");
        combined.features().descriptions().for_each(|flag| _ = writeln!(text, ";       {flag}"));
        text.push_str("; Note: extra DXIL module flags:\n");
        combined.other_descriptions().for_each(|flag| _ = writeln!(text, ";       {flag}"));
        text.push_str(";\n");
    }
    text.push_str("; Shader Flags for Module Functions\n");
    for &(function, flags) in functions {
        let name = String::from_utf8_lossy(module.global(function).name.bytes());
        _ = write!(text, "; Function {} : {:#010x}\n;\n", printable(&name), flags.bits());
    }
}
