//! The records of variables and functions.

use std::borrow::Cow;

use super::attributes::Attributes;
use super::constants::{Constant, Constants};
use super::operators::alignment;
use super::types::{Shape, TypeId, Types};
use crate::bitcode::codes::{block, module as code, symbol};
use crate::bitcode::stream::Writer;
use crate::diagnostic::{Result, Span, ensure, error, gather};
use crate::ir::{Attribute, Name, Opcode, Operation, Type};
use crate::text::{FunctionHeader, GlobalId, GlobalKind, Mentions, Module, Variable};

/// Intrinsics that only inform a debugger or an optimizer, in forms that 3.7 lacks.
const DROPPED_INTRINSICS: [&str; 4] =
    ["llvm.dbg.", "llvm.lifetime.start.p", "llvm.lifetime.end.p", "llvm.experimental.noalias."];

#[rustfmt::skip]
const LINKAGES: [(&str, u64); 11] = [
    ("external", 0), ("appending", 2), ("internal", 3), ("extern_weak", 7), ("common", 8), ("private", 9),
    ("available_externally", 12), ("weak", 16), ("weak_odr", 17), ("linkonce", 18), ("linkonce_odr", 19),
];

pub fn is_dropped(function: &Name) -> bool {
    function.bytes().starts_with(b"llvm.")
        && DROPPED_INTRINSICS.iter().any(|prefix| function.bytes().starts_with(prefix.as_bytes()))
}

pub enum Item<'a> {
    Variable(Variable<'a>),
    Function(FunctionHeader<'a>),
}

pub struct Global<'a> {
    pub id: GlobalId,
    pub item: Item<'a>,
    /// The type of what it holds, or of the function.
    pub ty: TypeId,
}

/// The globals that the program keeps, variables first, with a pool that knows their addresses.
pub fn declare<'m, 'a>(
    module: &'m Module<'a>,
    is_left_out: &dyn Fn(&Variable) -> bool,
) -> Result<(Vec<Global<'a>>, Constants<'m, 'a>)> {
    let (mut types, mut addresses) = (Types::new(module), vec![None; module.global_count()]);
    let functions = module.global_ids().filter(|&id| module.global(id).kind != GlobalKind::Variable);
    let globals = gather(module.globals(GlobalKind::Variable).chain(functions).map(|id| {
        let (name, at) = (&module.global(id).name, module.global(id).name_span);
        if module.global(id).kind != GlobalKind::Variable {
            return if is_dropped(name) { Ok(None) } else { declare_function(module, id, &mut types).map(Some) };
        }
        let variable = module.variable(id)?;
        if is_left_out(&variable) || name.as_str() == crate::bitcode::COMPILER_USED {
            return Ok(None);
        }
        ensure!(matches!(variable.storage, "global" | "constant"), at, "DXIL has no `{}`", variable.storage);
        Ok(Some(Global { id, ty: types.lower_member(&variable.ty, at)?, item: Item::Variable(variable) }))
    }))?;
    let globals: Vec<_> = globals.into_iter().flatten().collect();
    for (number, global) in (0..).zip(&globals) {
        let space = if let Item::Variable(variable) = &global.item { variable.address_space() } else { 0 };
        addresses[global.id.index()] = Some(Constant { id: number, ty: types.add(Shape::Pointer(global.ty, space)) });
    }
    Ok((globals, Constants::new(module, types, addresses)))
}

fn declare_function<'a>(module: &Module<'a>, id: GlobalId, types: &mut Types<'_, 'a>) -> Result<Global<'a>> {
    let (global, header) = (module.global(id), module.function_header(id)?);
    let (mut ty, at) = (header.ty.clone(), global.name_span);
    let is_opaque = |ty: &Type| matches!(ty, Type::Pointer { pointee: None, .. });
    if ty.parameters.iter().any(is_opaque) {
        ensure!(!global.name.bytes().starts_with(b"llvm."), at, "DXIL has no intrinsic `{}`", global.name.global());
        let mentions = Mentions::new(module.body(id));
        for (parameter, name) in ty.parameters.iter_mut().zip(header.parameter_names()) {
            let Type::Pointer { pointee: pointee @ None, .. } = parameter else { continue };
            let uses = mentions.uses(&name).collect::<Result<Vec<_>>>()?;
            *pointee =
                uses.iter().rev().find_map(|user| accessed_type(&user.operation, &name)).map(|ty| ty.clone().into());
        }
    }
    Ok(Global { id, ty: types.lower(&Type::Function(ty.into()), at)?, item: Item::Function(header) })
}

/// What `operation` takes `pointer` to point at.
fn accessed_type<'o, 'a>(operation: &'o Operation<'a>, pointer: &Name) -> Option<&'o Type<'a>> {
    match (operation.opcode, operation.operands.as_slice()) {
        (Opcode::Load | Opcode::GetElementPtr, [address, ..]) if address.local() == Some(pointer) => {
            Some(&operation.ty)
        }
        (Opcode::Store, [value, address]) if address.local() == Some(pointer) => Some(&value.ty),
        _ => None,
    }
}

#[derive(Default)]
pub struct GlobalRecords<'a> {
    sections: Vec<Cow<'a, [u8]>>,
    records: Vec<(u32, Vec<u64>)>,
}

/// What variables and functions say in the same words.
struct Common {
    linkage: u64,
    alignment: u64,
    section: u64,
    visibility: u64,
    unnamed_address: u64,
}

impl<'a> GlobalRecords<'a> {
    fn common(&mut self, keywords: &[Attribute<'a>], at: Span) -> Result<Common> {
        let find = |name: &str| keywords.iter().find(|it| it.keyword() == Some(name));
        let section = find("section").map(|section| {
            self.sections.push(section.value.clone());
            self.sections.len() as u64
        });
        Ok(Common {
            linkage: LINKAGES.iter().find(|row| find(row.0).is_some()).map_or(0, |row| row.1),
            alignment: alignment(find("align").and_then(Attribute::number), at)?,
            section: section.unwrap_or(0),
            visibility: if find("protected").is_some() { 2 } else { find("hidden").is_some().into() },
            unnamed_address: find("unnamed_addr").is_some().into(),
        })
    }

    pub fn add(
        &mut self,
        global: &Global<'a>,
        constants: &mut Constants<'_, 'a>,
        attributes: &mut Attributes<'a>,
    ) -> Result<()> {
        let (module, ty) = (constants.module, global.ty.into());
        let at = module.global(global.id).name_span;
        let record = match &global.item {
            Item::Variable(variable) => {
                let Common { linkage, alignment, section, visibility, unnamed_address } =
                    self.common(&variable.attributes, at)?;
                let has = |name| Attribute::find(&variable.attributes, name).is_some();
                if variable.initializer.is_none() && !has("external") && !has("extern_weak") {
                    return Err(
                        error(at, "this variable has no initializer").help("give it one, or declare it `external`")
                    );
                }
                let initializer = variable.initializer.as_ref().map(|it| constants.typed(it, global.ty)).transpose()?;
                let initializer = initializer.map_or(0, |constant| u64::from(constant) + 1);
                let flags = u64::from(variable.storage == "constant")
                    | code::EXPLICIT_TYPE
                    | u64::from(variable.address_space()) << 2;
                let (thread_local, outside) = (has("thread_local").into(), has("externally_initialized").into());
                (
                    code::VARIABLE,
                    vec![
                        ty,
                        flags,
                        initializer,
                        linkage,
                        alignment,
                        section,
                        visibility,
                        thread_local,
                        unnamed_address,
                        outside,
                        0,
                        0,
                    ],
                )
            }
            Item::Function(header) => {
                let own = module.function_attributes(global.id)?;
                let Common { linkage, alignment, section, visibility, unnamed_address } =
                    self.common(&[&header.leading, &*own].concat(), at)?;
                let values = [header.leading.as_slice()]
                    .into_iter()
                    .chain(header.parameters.iter().map(|it| it.attributes.as_slice()));
                let (list, is_declaration) = (
                    attributes.list(&own, values.enumerate()),
                    module.global(global.id).kind == GlobalKind::Declaration,
                );
                // DXIL has one calling convention, and no collector, prologue, comdat, prefix or personality.
                (
                    code::FUNCTION,
                    vec![
                        ty,
                        0,
                        is_declaration.into(),
                        linkage,
                        list,
                        alignment,
                        section,
                        visibility,
                        0,
                        unnamed_address,
                        0,
                        0,
                        0,
                        0,
                        0,
                    ],
                )
            }
        };
        self.records.push(record);
        Ok(())
    }

    pub fn write(&self, writer: &mut Writer) {
        self.sections.iter().for_each(|name| writer.text_record(code::SECTION, &[], name));
        self.records.iter().for_each(|(code, operands)| writer.record(*code, operands));
    }
}

pub fn write_names(module: &Module, globals: &[Global], writer: &mut Writer) {
    writer.block(block::SYMBOLS, |writer| {
        for (number, global) in (0..).zip(globals) {
            if let Name::Text(name) = &module.global(global.id).name {
                writer.text_record(symbol::VALUE, &[number], name);
            }
        }
    });
}
