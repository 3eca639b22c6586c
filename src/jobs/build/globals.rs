//! Parts as global variables: any whose section has a four-character name.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::assemble::assemble;
use super::{Build, BuildOptions, Supplied, has};
use crate::container::{Part, PartName};
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Attribute, DataLayout, Escaped, Global, Layouts, Name, Operand, Type, Value};
use crate::text::{Draft, Edits, GlobalKind, Module, Variable};
use crate::{emit, front};

/// The list that keeps globals from being optimized away.
const COMPILER_USED: &str = "llvm.compiler.used";

/// The parts that the module's globals hold, unpadded and in text order. As in an object file,
/// globals of one section follow each other, and an empty section is no part.
pub fn read(module: &Module) -> Result<Vec<Part<'static>>> {
    // Not the module's own layout: DXC's gives each `i8` four bytes.
    let layouts = Layouts::with(module, DataLayout::parse(DataLayout::DXIL, Span::default())?);
    let (mut parts, mut indices) = (Vec::<Part>::new(), FxHashMap::default());
    for id in module.globals(GlobalKind::Variable) {
        let global = module.global(id);
        if !module.code()[global.span.range()].contains("section") {
            continue;
        }
        let variable = module.variable(id)?;
        let (Some(name), Some(contents)) = (section(&variable), &variable.initializer) else { continue };
        let size = layouts.of(&contents.ty, contents.span)?.size;
        if size == 0 {
            continue;
        }
        let index = *indices.entry(name).or_insert(parts.len());
        if index == parts.len() {
            parts.push(Part { name, data: Vec::new().into(), span: global.name_span });
        }
        let data = parts[index].data.to_mut();
        let alignment = Attribute::find(&variable.attributes, "align").and_then(Attribute::number).unwrap_or(1).max(1);
        let start = (data.len() as u64).checked_next_multiple_of(alignment).unwrap_or(u64::MAX);
        ensure!(
            start.saturating_add(size) < u32::MAX.into(),
            global.name_span,
            "part {name} is too large for a container's 32-bit sizes"
        );
        data.resize((start + size) as usize, 0);
        store(contents, &layouts, &mut data[start as usize..])?;
    }
    let mut own =
        parts.iter().filter(|part| !PartName::BUILT.contains(&part.name) && !PartName::DEBUG.contains(&part.name));
    if let (Some(private), Some(later)) = (own.find(|part| part.name == PartName::PRIV), own.next()) {
        return Err(error(later.span, format!("part {} follows PRIV, which must be last", later.name))
            .also(private.span, "PRIV"));
    }
    Ok(parts)
}

fn section(variable: &Variable) -> Option<PartName> {
    Some(PartName((*Attribute::find(&variable.attributes, "section")?.value).try_into().ok()?))
}

/// Whether a global holds a part or keeps those that do, and so is none of the program's.
pub fn is_for_container(global: &Global) -> bool {
    global.is_variable()
        && (global.section.as_ref().is_some_and(|name| name.len() == 4) || global.as_str() == COMPILER_USED)
}

/// Writes a constant into the zeroed bytes that begin where it does.
fn store<'a>(constant: &Operand<'a>, layouts: &Layouts<'_, 'a>, bytes: &mut [u8]) -> Result<()> {
    let (ty, at) = (&constant.ty, constant.span);
    let mismatch = || error(at, format!("this constant does not have the type `{ty}`"));
    match &constant.value {
        Value::Zero | Value::Undefined => {}
        Value::Bytes(text) if *ty == Type::Array(text.len() as u64, Type::Int(8).into()) => {
            bytes[..text.len()].copy_from_slice(text)
        }
        &Value::Int(_) | &Value::Float(_) => {
            let bits = if let Value::Float(bits) = constant.value { Some(bits) } else { constant.unsigned() };
            let length = ty.scalar_bits().ok_or_else(mismatch)?.div_ceil(8) as usize;
            bytes
                .iter_mut()
                .take(length)
                .zip(bits.ok_or_else(mismatch)?.to_le_bytes())
                .for_each(|(byte, value)| *byte = value);
        }
        Value::Aggregate(members) => {
            let places = layouts.members(ty, members.len(), at)?.ok_or_else(mismatch)?;
            for (member, (offset, expected)) in members.iter().zip(places) {
                ensure!(member.ty == expected, member.span, "this member has type `{}`, not `{expected}`", member.ty);
                store(member, layouts, bytes.get_mut(offset as usize..).ok_or_else(mismatch)?)?;
            }
        }
        Value::Bytes(_) => return Err(mismatch()),
        _ => return Err(error(at, "a part can hold only numbers, and arrays and structs of them")),
    }
    Ok(())
}

/// Adds `@dx.dxil`, unless the module has its bitcode already or is a root signature alone.
pub fn embed_bitcode(draft: &mut Draft) -> Result<()> {
    let is_needed = draft.pass(|module, edits| {
        let is_needed = !super::is_root_signature(module) && !has(&read(module)?, PartName::DXIL);
        if is_needed {
            emit::translation(module, edits)?;
        }
        Ok(is_needed)
    })?;
    if !is_needed {
        return Ok(());
    }
    draft.pass(|module, edits| {
        let data = assemble(module, front::shader(module)?, None, None)?.bitcode.into();
        add(module, edits, &[Part { name: PartName::DXIL, data, span: Span::at(0) }])
    })
}

/// Adds a global for each part that the module lacks.
pub fn embed_parts(module: &Module, edits: &mut Edits) -> Result<()> {
    let (known, at) = (read(module)?, super::place_of(module));
    let (mut parts, root) = match known.iter().find(|part| part.name == PartName::DXIL) {
        None => (Vec::new(), Some(front::root_signature::read_target(module)?)),
        Some(part) => {
            let shader = front::shader(module)?;
            let embedded = Supplied::embedded(part, false)?.held_against(module, &shader)?;
            let job =
                Build { options: &BuildOptions::default(), supplied: None, original: None, states_validator: false };
            (job.made_parts(&embedded, at)?, front::root_signature::read(module, &shader)?)
        }
    };
    parts.extend(root.map(|root| Part::new(PartName::RTS0, root.write(), at)));
    parts.retain(|part| !has(&known, part.name));
    parts.sort_by_key(|part| super::llvm_rank(part.name));
    add(module, edits, &parts)
}

fn add(module: &Module, edits: &mut Edits, parts: &[Part]) -> Result<()> {
    if parts.is_empty() {
        return Ok(());
    }
    let (newline, typed_pointers) = (module.source.newline(), module.has_typed_pointers());
    let (mut lines, mut used) = (String::new(), Vec::new());
    for part in parts {
        let name = Name::owned(format!("dx.{}", part.name).to_lowercase());
        if let Some(other) = module.find_global(&name) {
            let message =
                format!("`{}` is needed for part {}, but this global is not that part", name.global(), part.name);
            return Err(error(module.global(other).name_span, message).help("rename it"));
        }
        let (ty, value) = match <[u8; 8]>::try_from(&*part.data) {
            Ok(mask) if part.name == PartName::SFI0 => (Type::Int(64), i64::from_le_bytes(mask).to_string()),
            _ => (Type::Array(part.data.len() as u64, Type::Int(8).into()), format!("c\"{}\"", Escaped(&part.data))),
        };
        let name = name.global();
        _ = write!(lines, "{name} = private constant {ty} {value}, section \"{}\", align 4{newline}", part.name);
        used.push(if typed_pointers { format!("i8* bitcast ({ty}* {name} to i8*)") } else { format!("ptr {name}") });
    }

    let list_name = Name::new(COMPILER_USED);
    if let Some(list) = module.find_global(&list_name) {
        if let Some(Value::Aggregate(members)) = module.variable(list)?.initializer.map(|it| it.value) {
            let spelled = members.iter().map(|member| format!("{} {}", member.ty, &module.code()[member.span.range()]));
            let at = if parts[0].name == PartName::DXIL { used.len() } else { 0 };
            used.splice(at..at, spelled);
        }
        edits.remove(module.global(list).span);
    }
    let ty = format!("[{} x {}]", used.len(), if typed_pointers { "i8*" } else { "ptr" });
    _ = write!(
        lines,
        "{} = appending global {ty} [{}], section \"llvm.metadata\"{newline}",
        list_name.global(),
        used.join(", ")
    );
    emit::insert_variables(module, edits, lines);
    Ok(())
}
