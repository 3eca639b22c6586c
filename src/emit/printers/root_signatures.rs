//! `print<dxil-root-signature>`: the root signature of each function that has one.

use std::fmt::{self, Write};

use crate::diagnostic::{Result, ensure};
use crate::dxil::ResourceClass;
use crate::front::root_signature::read_all;
use crate::ir::Definitions;
use crate::root_signature::{DescriptorFlags, Parameter, ParameterKind, RootVersion};
use crate::text::Module;

/// The parameters follow the part's header, which has six words.
const PARAMETERS_OFFSET: usize = 24;

pub fn root_signatures(module: &Module, text: &mut String) -> Result<()> {
    // Clang has a target that makes nothing but a root signature.
    let needs_no_function = module.triple().is_some_and(|triple| triple.0.ends_with("rootsignature"));
    let mut all = Vec::new();
    for (function, signature) in read_all(module)? {
        match function {
            Some(name) => all.push((module.require_global(&name, signature.span)?, signature)),
            None => ensure!(needs_no_function, signature.span, "this root signature is for no function"),
        }
    }
    all.sort_by_key(|definition| definition.0);
    all.dedup_by_key(|definition| definition.0);
    text.push_str("Root Signature Definitions\n");
    for (function, signature) in all {
        _ = writeln!(text, "Definition for '{}':", super::shown(&module.global(function).name));
        _ = write!(text, "Flags: {:#08x}\nVersion: {}\n", signature.flags.bits(), signature.version as u32);
        _ = write!(text, "RootParametersOffset: {PARAMETERS_OFFSET}\nNumParameters: {}\n", signature.parameters.len());
        _ = signature.parameters.iter().try_for_each(|it| write_parameter(it, signature.version, text));
        _ = write!(text, "NumStaticSamplers: {}\nStaticSamplersOffset: 0\n", signature.samplers.len());
    }
    Ok(())
}

pub fn class_name(class: ResourceClass) -> &'static str {
    ["SRV", "UAV", "CBV", "Sampler"][class as usize]
}

fn write_parameter(parameter: &Parameter, version: RootVersion, text: &mut String) -> fmt::Result {
    let kind = match &parameter.kind {
        ParameterKind::Table(_) => "DescriptorTable",
        ParameterKind::Constants(_) => "Constants32Bit",
        ParameterKind::Descriptor(descriptor) => class_name(descriptor.ty.class()),
    };
    write!(text, "- Parameter Type: {kind}\n  Shader Visibility: {:?}\n", parameter.visibility)?;
    let write_flags = |indent, flags: DescriptorFlags, text: &mut String| match version {
        RootVersion::V1_0 => Ok(()),
        _ => writeln!(text, "{indent}Flags: {}", flags.bits()),
    };
    match &parameter.kind {
        ParameterKind::Constants(constants) => {
            write!(text, "  Register Space: {}\n  Shader Register: {}\n", constants.space, constants.register)?;
            writeln!(text, "  Num 32 Bit Values: {}", constants.count)
        }
        ParameterKind::Descriptor(descriptor) => {
            write!(text, "  Register Space: {}\n  Shader Register: {}\n", descriptor.space, descriptor.register)?;
            write_flags("  ", descriptor.flags, text)
        }
        ParameterKind::Table(ranges) => {
            writeln!(text, "  NumRanges: {}", ranges.len())?;
            ranges.iter().try_for_each(|range| {
                write!(text, "  - Range Type: {}\n    Register Space: {}\n", class_name(range.class), range.space)?;
                write!(text, "    Base Shader Register: {}\n    Num Descriptors: {}\n", range.register, range.count)?;
                writeln!(text, "    Offset In Descriptors From Table Start: {}", range.offset)?;
                write_flags("    ", range.flags, text)
            })
        }
    }
}
