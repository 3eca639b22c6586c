//! Comdats, variables, aliases and the headers of functions.

use rustc_hash::FxHashSet;

use super::instructions::Scope;
use super::{Commentary, Printer};
use crate::ir::{
    AttributeDef, ConstantDef, Convention, Function, Global, GlobalDef, GlobalId, Linkage, Name, ThreadLocal, TypeDef,
    ValueId,
};

impl Printer<'_> {
    pub(super) fn comdats(&mut self) {
        let (functions, others): (Vec<_>, Vec<_>) = self.program.globals().partition(|it| it.1.function().is_some());
        let mut seen = FxHashSet::default();
        for comdat in
            functions.iter().chain(&others).filter_map(|it| it.1.comdat.as_ref()).filter(|it| seen.insert(*it))
        {
            self.put("\n");
            self.escaped(Name::from_bytes(&comdat.name).after("$"));
            self.put_all([" = comdat ", comdat.selection.into(), "\n"]);
        }
    }

    /// Each keyword before a space.
    fn symbol_keywords(&mut self, global: &Global) {
        let linkage = Some(global.linkage).filter(|&linkage| linkage != Linkage::External);
        let keywords: [Option<&str>; 3] =
            [linkage.map(Into::into), global.visibility.map(Into::into), global.dll_storage.map(Into::into)];
        keywords.into_iter().flatten().for_each(|keyword| self.put_all([keyword, " "]));
        match global.thread_local {
            Some(ThreadLocal::General) => self.put("thread_local "),
            Some(mode) => self.put_all(["thread_local(", mode.into(), ") "]),
            None => {}
        }
    }

    /// The section, the comdat and the alignment, each after `separator`.
    fn placement(&mut self, global: &Global, separator: &str) {
        if let Some(section) = &global.section {
            self.put_all([separator, "section "]);
            self.string(section);
        }
        if let Some(comdat) = &global.comdat {
            self.put_all([separator, "comdat"]);
            if global.name.as_ref() != Some(&comdat.name) {
                self.escaped(format_args!("({})", Name::from_bytes(&comdat.name).after("$")));
            }
        }
        if let Some(bytes) = global.alignment {
            self.put_all([separator, "align "]);
            self.number(bytes);
        }
    }

    /// Or an alias.
    pub(super) fn variable(&mut self, id: GlobalId) {
        let (program, global) = (self.program, &self.program[id]);
        self.global_name(id);
        self.put(if global.value().is_none() && global.linkage == Linkage::External { " = external " } else { " = " });
        self.symbol_keywords(global);
        self.put(if global.unnamed_address { "unnamed_addr " } else { "" });
        match global.def {
            GlobalDef::Variable { is_constant, initializer, externally_initialized } => {
                if global.space != 0 {
                    self.escaped(format_args!("addrspace({}) ", global.space));
                }
                self.put(if externally_initialized { "externally_initialized " } else { "" });
                self.put(if is_constant { "constant " } else { "global " });
                match initializer {
                    Some(value) => self.typed_constant(value),
                    None => self.ty(global.ty),
                }
            }
            GlobalDef::Alias(target) => {
                self.put("alias ");
                if program.opaque_pointers {
                    self.ty(global.ty);
                    self.put(", ");
                }
                let is_bare =
                    !program.opaque_pointers && matches!(program.constants[target].def, ConstantDef::Expression(_));
                if is_bare { self.constant(target) } else { self.typed_constant(target) }
            }
            GlobalDef::Function(_) => {}
        }
        self.placement(global, ", ");
    }

    /// The calling convention and the result's attributes, each after a space.
    pub(super) fn before_result(&mut self, convention: Convention, attributes: &[AttributeDef]) {
        if convention != Convention::default() {
            self.put_all([" ", &convention.keyword()]);
        }
        self.attributes(attributes, false);
        self.put(" ");
    }

    pub(super) fn function(&mut self, id: GlobalId, function: &Function, commentary: &mut Commentary) {
        let (program, global) = (self.program, &self.program[id]);
        let attributes = &program.attributes[function.attributes];
        let TypeDef::Function { result, ref parameters, variadic } = program.types[global.ty] else { return };
        let mut keywords = attributes.function.iter().filter(|it| !matches!(it, AttributeDef::String(..))).peekable();
        if keywords.peek().is_some() {
            self.put("\n; Function Attrs:");
            self.attributes(keywords, false);
        }
        self.put(if function.body.is_some() { "\ndefine " } else { "\ndeclare " });
        self.symbol_keywords(global);
        self.out.pop();
        self.before_result(function.convention, attributes.of_value(0));
        self.ty(result);
        self.put(" ");
        self.global_name(id);
        self.put("(");
        let scope = function.body.as_ref().map(|body| Scope::new(id, body));
        self.list((0..).zip(parameters.iter()), |printer, (position, &ty)| {
            printer.ty(ty);
            printer.attributes(attributes.of_value(position as usize + 1), false);
            let is_shown =
                |scope: &&Scope| program.opaque_pointers || scope.body.parameters[position as usize].1.is_some();
            if let Some(scope) = scope.as_ref().filter(is_shown) {
                printer.put(" ");
                printer.value(scope, ValueId::Parameter(position));
            }
        });
        self.put_all([if variadic && !parameters.is_empty() { ", " } else { "" }, if variadic { "...)" } else { ")" }]);
        self.put(if global.unnamed_address { " unnamed_addr" } else { "" });
        self.group_reference(function.attributes);
        self.placement(global, " ");
        self.attachments(&function.attachments, " ");
        if let Some(scope) = scope {
            self.put(" {");
            self.blocks(&scope, commentary);
            self.put("}");
        }
        self.put("\n");
    }
}
