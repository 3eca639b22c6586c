//! What a module may hold on its way, but the validator refuses. Building leaves all of it out.

use super::hints::{self, attached_tuple};
use super::{Sizes, records, versions};
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error, limits};
use crate::dxil::records::{DXIL_VERSION, KNOWN_LISTS, LLVM_ATTACHMENTS, SHADER_MODEL, VALIDATOR_VERSION};
use crate::dxil::{DXIL_TRIPLE, ResourceClass, ResourceKind, Stage};
use crate::ir::{Attached, AttributeDef, Global, Instruction, MetadataId, Opcode, Program, Tuple, Type};
use crate::shader::{Resource, Shader};

/// How the names begin of what goes into other parts when a listing is assembled.
const MOVED: [&str; 6] =
    ["llvm.dbg.", "dx.source.", "dx.subobjects", "dx.rootSignature", "dx.rootsignatures", "dx.counters"];

/// Where a module stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Listing,
    Container,
}

pub fn check(program: &Program, shader: &Shader, setting: Setting) -> Result<()> {
    let mut faults = Diagnostics::default();
    faults.keep(versions::is_for_validator(program, &shader.target));
    let (triple, at) = program.triple.clone().unwrap_or_default();
    if triple != DXIL_TRIPLE {
        faults.add(error(at, format!("the triple must be `{DXIL_TRIPLE}`, not `{triple}`")));
    }
    if setting == Setting::Container && program.metadata.list(DXIL_VERSION).is_empty() {
        faults.add(error(at, format!("the module has no `!{DXIL_VERSION}`")));
    }
    for list in &program.metadata.named {
        let name = String::from_utf8_lossy(&list.name);
        let is_moved = setting == Setting::Listing && MOVED.iter().any(|it| name.starts_with(it));
        if [DXIL_VERSION, VALIDATOR_VERSION, SHADER_MODEL].contains(&&*name) && list.nodes.len() != 1 {
            faults.add(error(list.span, format!("`!{name}` must list one node, not {}", list.nodes.len())));
        }
        if !KNOWN_LISTS.contains(&&*name) && !is_moved {
            faults.add(error(list.span, format!("DXIL has no `!{name}`")));
        }
    }
    let is_library = shader.target.stage == Stage::Library;
    for (_, global) in program.globals() {
        faults.keep(function(program, global, is_library));
        for instruction in global.body().into_iter().flat_map(|body| body.iter()) {
            let check_one = |attached| attachment(program, attached, instruction, is_library);
            let kept = |it: &&Attached| setting == Setting::Container || !it.kind.starts_with(b"dx.dbg.");
            faults.keep(instruction.attachments.iter().filter(kept).try_for_each(check_one));
        }
    }
    let sizes = Sizes::new(program)?;
    for (resource, record) in shader.resources.iter().zip(records::resource_records(program)?) {
        let result = symbol(program, &sizes, resource, &record);
        faults.keep(result.map_err(|faults| faults.within(&resource.label())));
    }
    faults.finish()
}

fn function(program: &Program, global: &Global, is_library: bool) -> Result<()> {
    let (Some(function), at, name) = (global.function(), global.span, global.as_str()) else { return Ok(()) };
    if function.body.is_none() || is_library {
        return Ok(());
    }
    for attribute in &program.attributes[function.attributes].function {
        let AttributeDef::String(key, value) = attribute else { continue };
        let is_known = matches!(
            (&**key, &**value),
            (b"fp32-denorm-mode", b"any" | b"ftz" | b"preserve") | (b"waveops-include-helper-lanes", _)
        );
        let [key, value] = [key, value].map(|it| String::from_utf8_lossy(it));
        ensure!(is_known, at, "`{name}` has the attribute `\"{key}\"=\"{value}\"`, which DXIL has not");
    }
    Ok(())
}

fn attachment(program: &Program, attached: &Attached, instruction: &Instruction, is_library: bool) -> Result<()> {
    let (kind, at) = (String::from_utf8_lossy(&attached.kind), instruction.span);
    match &*kind {
        "tbaa" => alias_type(program, attached.node, at)?,
        hints::CONTROL_FLOW | "dx.precise" => {}
        kind if LLVM_ATTACHMENTS.contains(&kind) => {}
        "dx.nonuniform" => {
            let fits = is_library && instruction.op.opcode == Opcode::GetElementPtr;
            ensure!(fits, at, "only a `getelementptr` in a library can have `!{kind}`");
            ensure!(
                attached_tuple(program, attached, instruction)?.u32s(&format!("`!{kind}`"))? == [1],
                at,
                "`!{kind}` must hold 1"
            );
        }
        hints::LOOP => {
            let table = &program.metadata;
            let names_itself = |node| table.operand(node, 0) == Some(node);
            ensure!(names_itself(attached.node), at, "the node of a loop must name itself first");
            let node = attached_tuple(program, attached, instruction)?;
            // Inlining can put the node of one loop in another's.
            let is_nested = table.operand(attached.node, 1).is_some_and(names_itself);
            let is_plain =
                node.len() <= 2 && (is_nested || hints::loop_hints(program, &node).unwrap_or(1) == node.len() - 1);
            ensure!(is_plain, at, "a loop can have only one hint, and that about unrolling");
        }
        _ => return Err(error(at, format!("DXIL has no attachment `!{kind}`"))),
    }
    Ok(())
}

/// The validator knows only LLVM's old form of a type for alias analysis: a name, its parent, and whether it is constant.
fn alias_type(program: &Program, mut node: MetadataId, at: Span) -> Result<()> {
    let table = &program.metadata;
    for _ in 0..limits::NESTING {
        node = match *table.operands(node) {
            [Some(name)] if table.as_string(name).is_some() => return Ok(()),
            [_, Some(parent)] => parent,
            [_, Some(parent), _] if matches!(program.metadata_unsigned(node, 2), Some(0 | 1)) => parent,
            _ => break,
        };
    }
    Err(error(at, "`!tbaa` must be a chain of types that ends in a name"))
}

/// The validator takes what a resource holds from the type of its symbol.
fn symbol(program: &Program, sizes: &Sizes, resource: &Resource, record: &Tuple<'static>) -> Result<()> {
    let Some((length, holder)) = records::holder(record) else { return Ok(()) };
    let is_array = resource.ty.class != ResourceClass::CBuffer || resource.binding.count == 1 || length != 1;
    ensure!(is_array, resource.span, "the symbol of an array of cbuffers must point at an array");
    let (types, at) = (&program.types, resource.span);
    let is_struct = matches!(holder, Type::Named(_) | Type::Struct(_));
    ensure!(
        is_struct || resource.ty.class != ResourceClass::CBuffer,
        at,
        "the symbol of a cbuffer must point at a struct"
    );
    let has_element = resource.ty.component.is_some();
    let needs_element = matches!(resource.ty.kind, ResourceKind::TBuffer | ResourceKind::RTAccelerationStructure);
    ensure!(
        has_element || !needs_element || resource.ty.class != ResourceClass::Srv,
        at,
        "it needs an element type (tag 0)"
    );
    if let (Type::Named(name), true) = (holder, resource.ty.kind.is_typed())
        && let Some(element) = types.named(name).and_then(|it| types.member(it, Some(0)))
    {
        let size = sizes.of(element, at).unwrap_or(0);
        ensure!(size <= 16, at, "its element has {size} bytes, but that of a {} has at most 16", resource.ty.kind);
    }
    Ok(())
}
