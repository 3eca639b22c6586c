//! Makes a root signature that covers a set of shaders.

use std::collections::BTreeMap;

use super::coverage::needs_table;
use super::*;
use crate::diagnostic::{Diagnostics, ErrorKind, Span, error, suggest};
use crate::dxil::{FeatureFlags, ResourceClass, Stage, SystemValue};
use crate::shader::{Binding, EntryPoint, Resource, Shader};

/// How to generate a root signature. Resources go by their names in the source, or by their registers,
/// as in `b0` or `b0,space1`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The version of its format.
    pub version: RootVersion,
    /// The cbuffers to make root constants.
    pub root_constants: Vec<String>,
    /// The cbuffers, and the raw and structured buffers, to make root descriptors.
    pub root_descriptors: Vec<String>,
}

/// A fault, with the index of the shader that its places are in.
type Generated<T> = Result<T, (usize, Diagnostics)>;

/// A resource of one of the shaders.
#[derive(Clone, Copy)]
struct Use<'s> {
    shader: usize,
    resource: &'s Resource,
    visibility: Visibility,
}

impl Use<'_> {
    fn start(&self) -> (ResourceClass, u32, u32) {
        (self.resource.ty.class, self.resource.binding.space, self.resource.binding.register)
    }

    fn end(&self) -> (ResourceClass, u32, u32) {
        (self.resource.ty.class, self.resource.binding.space, self.resource.binding.last_register())
    }

    fn is_called(&self, name: &str) -> bool {
        let (class, space, register) = self.start();
        let register = format!("{}{register}", class.register_letter());
        let spellings = [format!("{register},space{space}"), if space == 0 { register } else { String::new() }];
        !name.is_empty() && (self.resource.source_name() == name || spellings.contains(&name.replace(", ", ",")))
    }

    /// Whether host code would bind one descriptor for both. Without names that is not known.
    fn is_same(&self, other: &Self) -> bool {
        let identity = |it: &Resource| (it.source_name().into_owned(), it.binding, it.ty.kind);
        !self.resource.source_name().is_empty() && identity(self.resource) == identity(other.resource)
    }

    fn refuse(&self, why: String) -> (usize, Diagnostics) {
        let message = format!("{} {why}", self.resource.label_with_registers());
        (self.shader, error(self.resource.span, message).kind(ErrorKind::Binding))
    }
}

/// Splits sorted uses where no register is shared.
fn overlapping<'u, 's>(uses: &'u [Use<'s>]) -> impl Iterator<Item = &'u [Use<'s>]> {
    let mut end = None;
    uses.chunk_by(move |last, next| {
        end = end.max(Some(last.end()));
        end >= Some(next.start())
    })
}

/// Uses that one range or root parameter serves.
struct PlannedParameter<'s> {
    uses: Vec<Use<'s>>,
    visibility: Visibility,
}

impl PlannedParameter<'_> {
    fn range(&self) -> Range {
        let (class, space, first) = self.uses[0].start();
        let last = self.uses.iter().map(|it| it.end().2).fold(first, u32::max);
        Range { count: Binding::between(space, first, last).count, ..Range::new(class, first, space) }
    }

    fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.uses.iter().any(|it| it.is_called(name)))
    }

    fn require(&self, role: &str, obstacle: impl Fn(&Resource) -> Option<&'static str>) -> Generated<()> {
        self.uses.iter().try_for_each(|it| {
            let why = (it.resource.binding.count != 1).then_some("it is an array").or(obstacle(it.resource));
            why.map_or(Ok(()), |why| Err(it.refuse(format!("cannot be {role}: {why}"))))
        })
    }

    fn as_constants(&self) -> Generated<ParameterKind> {
        self.require("root constants", |it| match (it.ty.class, it.ty.size) {
            (ResourceClass::CBuffer, size) => size.is_none().then_some("its size is not known"),
            _ => Some("it is no cbuffer"),
        })?;
        let bytes = self.uses.iter().filter_map(|it| it.resource.ty.size).fold(1, u32::max);
        let Range { register, space, .. } = self.range();
        Ok(ParameterKind::Constants(Constants { register, space, count: bytes.div_ceil(4) }))
    }

    fn as_descriptor(&self) -> Generated<ParameterKind> {
        self.require("a root descriptor", |it| {
            needs_table(&it.ty).then_some("textures, samplers, typed buffers and buffers with counters need a table")
        })?;
        let Range { class, register, space, .. } = self.range();
        let ty = DescriptorType::of(class).expect("a sampler needs a table");
        Ok(ParameterKind::Descriptor(Descriptor::new(ty, register, space)))
    }
}

/// Stages share a slot for the same resource, and keep their own where they use a register for different ones.
fn slots<'s>(uses: &[Use<'s>]) -> Vec<PlannedParameter<'s>> {
    let mut slots = Vec::new();
    for group in overlapping(uses) {
        let mut by_stage = BTreeMap::<_, Vec<_>>::new();
        group.iter().for_each(|it| by_stage.entry(it.visibility).or_default().push(*it));
        let is_shared = by_stage.len() > 1 && group.iter().all(|it| it.is_same(&group[0]));
        if is_shared || by_stage.contains_key(&Visibility::All) {
            slots.push(PlannedParameter { uses: group.into(), visibility: Visibility::All });
            continue;
        }
        for (visibility, own) in by_stage {
            slots.extend(overlapping(&own).map(|uses| PlannedParameter { uses: uses.into(), visibility }));
        }
    }
    slots
}

/// The root flags that a shader cannot run without, apart from its entry points'.
pub(super) fn heap_flags(features: FeatureFlags) -> RootFlags {
    let pairs = [
        (FeatureFlags::RESOURCE_HEAP_INDEXING, RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
        (FeatureFlags::SAMPLER_HEAP_INDEXING, RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED),
    ];
    pairs.into_iter().filter(|pair| features.contains(pair.0)).map(|pair| pair.1).collect()
}

fn stage_flags(entry: &EntryPoint) -> RootFlags {
    let is_generated = |value| matches!(value, SystemValue::VertexID | SystemValue::InstanceID);
    let signatures = &entry.signatures;
    // Clang's output does not describe its signatures yet, so there an input layout is allowed.
    let is_unknown = signatures.all().iter().all(|it| it.is_empty());
    match entry.stage {
        Stage::Vertex if is_unknown || signatures.input.iter().any(|it| !is_generated(it.system_value)) => {
            RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT
        }
        // Only one stream is rasterized.
        Stage::Geometry if signatures.output.iter().any(|it| it.stream != 0) => RootFlags::ALLOW_STREAM_OUTPUT,
        _ => RootFlags::empty(),
    }
}

fn uses(shaders: &[Shader]) -> Generated<Vec<Use<'_>>> {
    let mut uses = Vec::new();
    for (index, shader) in shaders.iter().enumerate() {
        let visibility = Visibility::of(shader.target.stage);
        uses.extend(shader.resources.iter().map(|resource| Use { shader: index, resource, visibility }));
    }
    if let Some(open) = uses.iter().find(|it| it.resource.binding.register == Binding::UNASSIGNED) {
        let fault = error(open.resource.span, format!("{} has no register yet", open.resource.label()));
        return Err((open.shader, fault.help("give it one, or link the library").kind(ErrorKind::Binding)));
    }
    uses.sort_by_key(Use::start);
    Ok(uses)
}

fn check_names(uses: &[Use], options: &GenerateOptions) -> Generated<()> {
    let mut names = options.root_constants.iter().chain(&options.root_descriptors);
    let Some(name) = names.find(|name| !uses.iter().any(|it| it.is_called(name))) else { return Ok(()) };
    let help = suggest(name, uses.iter().map(|it| it.resource.source_name()));
    let help = help.unwrap_or("a resource goes by its name, or by its register, as in `b0` or `b0,space1`".into());
    Err((0, error(Span::at(0), format!("no shader has a resource `{name}`")).help(help).kind(ErrorKind::NotFound)))
}

/// Adds a range to a table, as part of the last if it is its neighbour.
fn append(table: &mut Vec<Range>, range: Range) {
    let follows = |last: &Range| {
        (last.class, last.space, last.register.checked_add(last.count))
            == (range.class, range.space, Some(range.register))
    };
    match table.last_mut() {
        Some(last) if follows(last) => last.count += range.count,
        _ => table.push(range),
    }
}

/// Root constants come first, then root descriptors, tables, tables of samplers and unbounded ranges.
pub(crate) fn generate(shaders: &[Shader], options: &GenerateOptions) -> Generated<RootSignature> {
    let uses = uses(shaders)?;
    check_names(&uses, options)?;
    let (mut constants, mut descriptors, mut unbounded) = (Vec::new(), Vec::new(), Vec::new());
    let mut tables = BTreeMap::<_, Vec<Range>>::new();
    // The use that costs most, which is blamed if there is no room.
    let mut dearest = uses.first().map(|first| (0, *first));
    for slot in slots(&uses) {
        let range = slot.range();
        let (list, kind) = match (slot.is_among(&options.root_constants), slot.is_among(&options.root_descriptors)) {
            (true, true) => {
                return Err(slot.uses[0].refuse("cannot be both root constants and a root descriptor".into()));
            }
            (true, _) => (&mut constants, slot.as_constants()?),
            (_, true) => (&mut descriptors, slot.as_descriptor()?),
            // Static descriptors must all be filled in, which those of an unbounded range never are.
            _ if range.count == Range::UNBOUNDED => {
                let has_flags = options.version > RootVersion::V1_0;
                let flags = if has_flags { DescriptorFlags::DESCRIPTORS_VOLATILE } else { DescriptorFlags::empty() };
                (&mut unbounded, ParameterKind::Table(vec![Range { flags, ..range }]))
            }
            _ => {
                append(tables.entry((range.class == ResourceClass::Sampler, slot.visibility)).or_default(), range);
                continue;
            }
        };
        let parameter = Parameter::new(kind, slot.visibility);
        dearest = dearest.filter(|it| it.0 > parameter.dwords()).or(Some((parameter.dwords(), slot.uses[0])));
        list.push(parameter);
    }
    let tables = tables.into_iter().map(|((_, visibility), mut ranges)| {
        ranges.sort_by_key(|it| it.class != ResourceClass::CBuffer);
        Parameter::new(ParameterKind::Table(ranges), visibility)
    });
    let entries = shaders.iter().filter_map(Shader::sole_entry);
    let signature = RootSignature {
        flags: shaders.iter().map(|it| heap_flags(it.flags.features())).chain(entries.map(stage_flags)).collect(),
        parameters: constants.into_iter().chain(descriptors).chain(tables).chain(unbounded).collect(),
        ..RootSignature::new(options.version)
    };
    let (shader, at) = dearest.map_or((0, Span::at(0)), |(_, it)| (it.shader, it.resource.span));
    signature.validate().map_err(|faults| (shader, faults.relocated(|_| at)))?;
    signature.check_size(at).map_err(|faults| (shader, faults))?;
    Ok(signature)
}
