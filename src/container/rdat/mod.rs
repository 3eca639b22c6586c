//! The RDAT part, from which the runtime learns what a library holds without reading its program.

mod describe;
mod field;
mod functions;
mod nodes;
mod stages;
mod subobjects;
mod tables;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use self::field::Record;
use self::functions::{FunctionRecord, ResourceRecord};
use self::tables::{TableKind, TableReader, TableWriter, UnknownTable};
use super::contents::{Compare, Difference};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{ErrorKind, Result, Span, ensure, error};
use crate::dxil::{ResourceClass, Stage};
use crate::shader::{Binding, LibraryFunction, Resource, Subobject};

#[derive(Serialize)]
pub struct RuntimeData {
    pub resources: Vec<ResourceRecord>,
    functions: Vec<FunctionRecord>,
    #[serde(serialize_with = "subobjects::serialize")]
    pub subobjects: Vec<Subobject>,
    unknown_tables: Vec<UnknownTable>,
    /// Whether its records say more than was read.
    #[serde(skip)]
    has_unknown_fields: bool,
    #[serde(skip)]
    function_spans: Vec<Span>,
}

impl RuntimeData {
    pub fn read(part: Cursor) -> Result<Self> {
        let from = TableReader::new(part)?;
        let (resources, functions): (Vec<_>, Vec<FunctionRecord>) = (records(&from)?, records(&from)?);
        let function_spans: Vec<_> = from.rows(TableKind::Functions)?.into_iter().map(Cursor::span).collect();
        for (FunctionRecord { name, resources: used, .. }, &at) in functions.iter().zip(&function_spans) {
            let are_listed = used.0.iter().all(|&row| (row as usize) < resources.len());
            ensure!(are_listed, at, "`{name}` uses a resource that RDAT does not list");
        }
        Ok(Self {
            resources,
            functions,
            subobjects: records::<Option<Subobject>>(&from)?.into_iter().flatten().collect(),
            has_unknown_fields: from.met_unknown_fields.get(),
            unknown_tables: from.unknown_tables,
            function_spans,
        })
    }

    /// `declared` has the functions that the module only declares, in its order, which is that of
    /// their names among the strings. The unknown tables of an `original` part are kept.
    pub fn write(&self, declared: &[&str], original: Option<Cursor>) -> Result<Vec<u8>> {
        let original =
            original.map(TableReader::new).transpose()?.filter(|original| !original.unknown_tables.is_empty());
        let mut to = original.as_ref().map_or_else(TableWriter::new, TableWriter::on_pools_of);
        self.resources.iter().for_each(|resource| _ = resource.add(&mut to));
        let called: FxHashSet<_> =
            self.functions.iter().flat_map(|it| &it.dependencies.0).map(String::as_str).collect();
        declared.iter().filter(|name| called.contains(*name)).for_each(|name| _ = to.string(name));
        self.functions.iter().for_each(|function| _ = function.add(&mut to));
        self.subobjects.iter().for_each(|subobject| _ = Some(subobject.clone()).add(&mut to));
        to.finish(original.as_ref().map_or(&[], |original| &original.unknown_tables))
    }

    /// Whether it has tables or fields that are not known.
    pub fn says_more(&self) -> bool {
        self.has_unknown_fields || !self.unknown_tables.is_empty()
    }

    /// Fails if writing it anew would lose something.
    pub fn refuse_unknown_fields(&self, at: Span) -> Result<()> {
        let fault = || error(at, "RDAT has fields of a later validator, which writing it anew would lose");
        if self.has_unknown_fields { Err(fault().kind(ErrorKind::Unsupported)) } else { Ok(()) }
    }

    /// The first difference in its resources, in its functions and in its subobjects.
    pub fn differences(&self, derived: &Self) -> Vec<Difference> {
        let mut pairs = self.subobjects.iter().zip(&derived.subobjects);
        let subobjects_agree = self.subobjects.len() == derived.subobjects.len()
            && pairs.all(|(stated, derived)| stated.name == derived.name && stated.value == derived.value);
        let subobjects = (!subobjects_agree).then(|| Difference::of("are not those of `!dx.subobjects`".into()));
        let found = [
            ("resources", self.resources.difference(&derived.resources)),
            ("functions", self.function_difference(derived)),
            ("subobjects", subobjects),
        ];
        found.into_iter().filter_map(|(name, difference)| Some(difference?.in_field(name))).collect()
    }

    fn function_difference(&self, derived: &Self) -> Option<Difference> {
        let pairs = self.functions.iter().zip(&derived.functions);
        match pairs.take_while(|(stated, derived)| stated.name == derived.name).find(|pair| pair.0 != pair.1) {
            Some((stated, other)) if stated.shader.is_some() != other.shader.is_some() => {
                let age = if stated.shader.is_some() { "validator 1.8 or later" } else { "a validator before 1.8" };
                Some(Difference::of(format!("are written for {age}, which is not what the module states")))
            }
            Some((stated, other)) if self.names_used_by(stated) != derived.names_used_by(other) => {
                let difference = Difference::between(&self.names_used_by(stated), &derived.names_used_by(other));
                Some(difference.in_field("resources").in_item(&stated.name))
            }
            _ => self.functions.difference(&derived.functions),
        }
    }

    fn names_used_by(&self, function: &FunctionRecord) -> Vec<&str> {
        function.resources.0.iter().map(|&row| self.resources[row as usize].name.as_str()).collect()
    }

    /// Its functions, whose resources are found among the module's by class and ID.
    pub fn library_functions(&self, resources: &[Resource]) -> Vec<LibraryFunction> {
        let by_id: FxHashMap<_, _> =
            resources.iter().zip(0..).map(|(it, n)| ((it.ty.class as u32, it.id), n)).collect();
        let indices: Vec<_> = self.resources.iter().map(|row| by_id.get(&(row.class.0, row.id)).copied()).collect();
        let function = |(record, &span): (&FunctionRecord, &Span)| {
            let stage = record.stage.known().unwrap_or(Stage::Library);
            let mut resources: Vec<_> = record.resources.0.iter().filter_map(|&row| indices[row as usize]).collect();
            resources.sort_unstable();
            LibraryFunction {
                name: record.name.clone(),
                mangled_name: record.mangled_name.clone(),
                stage,
                resources,
                dependencies: record.dependencies.0.clone(),
                payload_size: stage.has_payload().then_some(record.payload_size),
                attribute_size: stage.has_attributes().then_some(record.attribute_size),
                features: record.features.0,
                stages: record.stages.0,
                shader_model: record.lowest_target.shader_model.0,
                group_shared_bytes: record.group_shared_bytes(),
                span,
            }
        };
        self.functions.iter().zip(&self.function_spans).map(function).collect()
    }
}

fn records<T: Record>(from: &TableReader) -> Result<Vec<T>> {
    from.rows(T::TABLE)?.into_iter().map(|row| T::from_row(row, from)).collect()
}

/// The part with other subobjects in place of its own.
pub fn with_subobjects(part: Cursor, subobjects: Vec<Subobject>) -> Result<Vec<u8>> {
    let strings = String::from_utf8_lossy(TableReader::new(part)?.pool(TableKind::Strings, part.span()).rest());
    let data = RuntimeData { subobjects, ..RuntimeData::read(part)? };
    data.refuse_unknown_fields(part.span())?;
    data.write(&strings.split('\0').collect::<Vec<_>>(), Some(part))
}

/// The part with each resource where `moved` puts it, given its class, ID and registers. All other bytes stay.
pub fn move_bindings(part: Cursor, moved: impl Fn(ResourceClass, u32, Binding) -> Binding) -> Result<Vec<u8>> {
    /// Where a record has its space, which its bounds follow.
    const SPACE_AT: usize = 12;
    let (from, mut bytes) = (TableReader::new(part)?, part.rest().to_vec());
    for row in from.rows(TableKind::Resources)? {
        let ResourceRecord { class, id, space, lower_bound, upper_bound, .. } = Record::from_row(row, &from)?;
        let class = class.known().ok_or_else(|| row.error(format!("unknown resource class {}", class.0)))?;
        let old = match lower_bound {
            Binding::UNASSIGNED => Binding { space, register: lower_bound, count: upper_bound.wrapping_add(2) },
            _ => Binding::between(space, lower_bound, upper_bound),
        };
        let new = moved(class, id, old);
        // A range that has no registers does not say whether it is unbounded, so its bounds stay.
        let bounds = [new.register, if new.register == lower_bound { upper_bound } else { describe::upper_bound(new) }];
        let words = [new.space, bounds[0], bounds[1]].map(u32::to_le_bytes).concat();
        bytes[row.span().start() - part.span().start() + SPACE_AT..][..words.len()].copy_from_slice(&words);
    }
    Ok(bytes)
}
