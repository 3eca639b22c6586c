//! Variables, aliases and the headers of functions.

use super::{Resolver, name_bytes};
use crate::diagnostic::{ErrorKind, Result, Span, error, gather};
use crate::ir::{self, Attribute, Comdat, ConstantId, Function, Global, GlobalDef, GlobalId, Type, TypeId};
use crate::text::{FunctionHeader, GlobalKind, Variable};

/// What later LLVMs say of a symbol for their linkers' sake.
const LINKER_HINTS: [&str; 3] = ["dso_local", "dso_preemptable", "local_unnamed_addr"];

pub(super) enum Parsed<'a> {
    Variable(Variable<'a>),
    Function(FunctionHeader<'a>),
}

fn unsupported(at: Span, what: &str) -> crate::diagnostic::Diagnostics {
    error(at, format!("DXIL has no {what}")).kind(ErrorKind::Unsupported)
}

impl<'a> Resolver<'_, 'a> {
    /// Gives each global its type, so that any can then refer to any other.
    pub(super) fn declare_globals(&mut self) -> Result<Vec<(GlobalId, Parsed<'a>)>> {
        let module = self.module;
        if let Some(span) = module.inline_assembly {
            return Err(unsupported(span, "inline assembly"));
        }
        let declared = gather(module.global_ids().map(|id| {
            let (name, span) = (&module.global(id).name, module.global(id).name_span);
            let mut global =
                Global::new(name_bytes(name), TypeId::VOID, GlobalDef::Function(Function::default()), span);
            let parsed = match module.global(id).kind {
                GlobalKind::Declaration if self.leaves_out(name) => None,
                GlobalKind::Variable => Some(self.declare_variable(module.variable(id)?, &mut global)?),
                _ => Some(self.declare_function(id, &mut global)?),
            };
            self.program.add_global(global);
            Ok(parsed.map(|parsed| (id, parsed)))
        }))?;
        Ok(declared.into_iter().flatten().collect())
    }

    fn declare_variable(&mut self, variable: Variable<'a>, global: &mut Global) -> Result<Parsed<'a>> {
        let (at, mut externally_initialized) = (global.span, false);
        for attribute in self.take_symbol_keywords(&variable.attributes, global)? {
            match attribute.keyword() {
                Some("externally_initialized") => externally_initialized = true,
                _ => {
                    return Err(unsupported(
                        attribute.span,
                        &format!("`{}` on a variable", &self.module.code()[attribute.span.range()]),
                    ));
                }
            }
        }
        global.def = match (variable.storage, &variable.ty, &variable.initializer) {
            ("global" | "constant", ty, _) => {
                global.ty = self.value_type(ty, at)?;
                GlobalDef::Variable {
                    is_constant: variable.storage == "constant",
                    initializer: None,
                    externally_initialized,
                }
            }
            // LLVM 3.7 writes the type of the address alone.
            ("alias", written, Some(target)) if let Type::Pointer { pointee, space } = &target.ty => {
                (global.ty, global.space) = (self.ty(pointee.as_deref().unwrap_or(written), at)?, *space);
                GlobalDef::Alias(ConstantId::default())
            }
            (storage, ..) => return Err(unsupported(at, &format!("such `{storage}`"))),
        };
        Ok(Parsed::Variable(variable))
    }

    fn declare_function(&mut self, id: GlobalId, global: &mut Global) -> Result<Parsed<'a>> {
        let header = self.module.function_header(id)?;
        if let Some(span) = header.data {
            return Err(unsupported(span, "prefix, prologue or personality"));
        }
        global.ty = self.ty(&Type::Function(header.ty.clone().into()), global.span)?;
        let mut result = self.take_symbol_keywords(&header.leading, global)?;
        let own = self.take_symbol_keywords(&self.module.function_attributes(id)?, global)?;
        let convention = result.extract_if(.., |it| it.convention().is_some()).last().and_then(|it| it.convention());
        let values = [result.as_slice()].into_iter().chain(header.parameters.iter().map(|it| it.attributes.as_slice()));
        let attributes = self.attributes(&own, values.enumerate())?;
        global.def = GlobalDef::Function(Function {
            convention: convention.unwrap_or_default(),
            attributes,
            ..Function::default()
        });
        Ok(Parsed::Function(header))
    }

    /// Applies what variables and functions say in the same words, and returns the rest.
    fn take_symbol_keywords(&self, written: &[Attribute<'a>], global: &mut Global) -> Result<Vec<Attribute<'a>>> {
        let mut rest = Vec::new();
        for attribute in written {
            let number = || attribute.number().ok_or_else(|| error(attribute.span, "a number is expected here"));
            // Before a function's type, `align` is its result's.
            let is_own = attribute.span.start() > global.span.start();
            match attribute.keyword().unwrap_or_default() {
                "unnamed_addr" => global.unnamed_address = true,
                "section" => global.section = Some((*attribute.value).into()).filter(|it: &ir::Bytes| !it.is_empty()),
                "align" if is_own && number()? == 0 => {}
                "align" if is_own => global.alignment = Some(ir::checked_alignment(number()?, attribute.span)?),
                "addrspace" => {
                    global.space =
                        number()?.try_into().map_err(|_| error(attribute.span, "this number is too large"))?
                }
                "thread_local" if let Ok(mode) = attribute.text().trim().parse() => global.thread_local = Some(mode),
                "comdat" => global.comdat = Some(self.comdat(attribute, global)?),
                "gc" => return Err(unsupported(attribute.span, "garbage collector")),
                keyword if let Ok(linkage) = keyword.parse() => global.linkage = linkage,
                keyword if let Ok(visibility) = keyword.parse() => global.visibility = Some(visibility),
                keyword if let Ok(storage) = keyword.parse() => global.dll_storage = Some(storage),
                keyword if LINKER_HINTS.contains(&keyword) => {}
                _ => rest.push(attribute.clone()),
            }
        }
        Ok(rest)
    }

    fn comdat(&self, attribute: &Attribute, global: &Global) -> Result<Comdat> {
        let text = attribute.text();
        let name = match text.trim() {
            token if token.starts_with('$') => name_bytes(&ir::Name::from_token(ir::Name::token_at(token, 0))),
            _ => global.name.clone(),
        };
        let comdat = name.and_then(|name| {
            Some(Comdat { selection: self.module.comdats.get(&ir::Name::owned(&*name))?.parse().ok()?, name })
        });
        comdat.ok_or_else(|| error(attribute.span, "this comdat is not defined"))
    }

    pub(super) fn define_global(&mut self, id: GlobalId, parsed: &Parsed<'a>) -> Result<()> {
        match parsed {
            Parsed::Variable(Variable { initializer: None, .. }) => {}
            Parsed::Variable(Variable { initializer: Some(written), .. }) => {
                let value = self.constant(written)?;
                match &mut self.program[id].def {
                    GlobalDef::Variable { initializer, .. } => *initializer = Some(value),
                    def => *def = GlobalDef::Alias(value),
                }
            }
            Parsed::Function(header) => {
                let (_, attachments) = self.attachments(&header.attachments)?;
                let is_defined = self.module.global(id).kind == GlobalKind::Definition;
                let body = is_defined.then(|| self.body(id, header)).transpose()?;
                if let Some(function) = self.program[id].function_mut() {
                    (function.attachments, function.body) = (attachments, body);
                }
            }
        }
        Ok(())
    }

    /// LLVM declares an intrinsic when it meets a call to it, once for each type.
    pub(super) fn undeclared_intrinsic(
        &mut self,
        name: &ir::Name<'a>,
        result: TypeId,
        parameters: &[TypeId],
        at: Span,
    ) -> GlobalId {
        let ty = self.program.types.function(result, parameters);
        *self.undeclared.entry((name.clone(), ty)).or_insert_with(|| {
            self.program.add_global(Global::new(name_bytes(name), ty, GlobalDef::Function(Function::default()), at))
        })
    }
}
