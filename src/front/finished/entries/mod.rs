//! The records of `!dx.entryPoints`. Whatever the model can hold is read; objecting is left to `check`.

mod node;
mod signatures;
mod subobjects;

pub use self::subobjects::subobjects;
use crate::diagnostic::{Result, Span, error, gather};
use crate::dxil::records::{self, EntryTag};
use crate::dxil::{
    InputPrimitive, MeshTopology, Partitioning, PrimitiveTopology, ShaderFlags, Stage, TessellatorDomain,
    TessellatorOutput,
};
use crate::ir::{Definitions, Metadata, Name, Operand, Tuple, Value};
use crate::shader::{EntryPoint, StageState, Target, WaveSize};

pub fn read<'a>(module: &dyn Definitions<'a>, target: &Target) -> Result<(Vec<EntryPoint>, ShaderFlags)> {
    let Some(list) = module.named_metadata(records::ENTRY_POINTS)? else { return Ok(Default::default()) };
    let mut entries =
        gather(list.iter().map(|record| EntryReader { module, unknown_tags: vec![] }.entry(record, target)))?;
    let flags = entries.iter().map(|entry| entry.flags).collect();
    // A library's first record holds only its resources and flags. DXC's STAT part has no functions.
    entries.retain(|entry| entry.symbol.is_some() || !entry.name.is_empty());
    if let [first, second, ..] = entries.as_slice()
        && target.stage != Stage::Library
    {
        return Err(error(second.span, "only a library can have several entry points").also(first.span, "the first"));
    }
    Ok((entries, flags))
}

/// Reads one entry point.
struct EntryReader<'m, 'a> {
    module: &'m dyn Definitions<'a>,
    unknown_tags: Vec<(u32, Span)>,
}

impl<'a> EntryReader<'_, 'a> {
    fn entry(mut self, record: &Metadata<'a>, target: &Target) -> Result<EntryPoint> {
        let record = self.module.tuple(record, "an entry point")?;
        let [function, name, signatures, _resources, properties] = record.exactly("an entry point")?;
        let mut entry = EntryPoint::new(name.string("the entry point's name")?.into(), target.stage, record.span);
        entry.symbol = function_name(function, "the entry point's function")?;
        entry.signatures = self.signatures(signatures)?;
        let properties = self.module.list(properties, "the properties")?;
        for (tag, value) in self.known_tags(&properties, "the list of properties", EntryTag::from_repr)? {
            entry.properties.push((tag, value.span));
            self.property(tag, value, &mut entry)?;
        }
        signatures::demote_plain_data(&mut entry);
        entry.unknown_tags = self.unknown_tags;
        Ok(entry)
    }

    /// Reads `tag, value, ...`, and sets aside the tags that `known` refuses.
    fn known_tags<'t, T>(
        &mut self,
        list: &'t Tuple<'a>,
        what: &str,
        known: impl Fn(u32) -> Option<T>,
    ) -> Result<Vec<(T, &'t Metadata<'a>)>> {
        let mut found = Vec::new();
        for (number, value) in list.tagged(what)? {
            match known(number) {
                Some(tag) => found.push((tag, value)),
                None => self.unknown_tags.push((number, value.span)),
            }
        }
        Ok(found)
    }

    fn property(&mut self, tag: EntryTag, value: &Metadata<'a>, entry: &mut EntryPoint) -> Result<()> {
        let tuple = || self.module.tuple(value, "a property");
        match tag {
            EntryTag::Flags => entry.flags = ShaderFlags::from_bits_retain(value.u64("the flags")?),
            EntryTag::Stage => entry.stage = value.choice("the stage", Stage::from_repr)?,
            EntryTag::Threads => self.threads(value, entry)?,
            EntryTag::WaveSize => {
                let [min] = tuple()?.u32s("the wave size")?;
                entry.wave_size = Some(WaveSize { min, max: 0, preferred: 0 });
            }
            EntryTag::WaveSizeRange => {
                let [min, max, preferred] = tuple()?.u32s("the wave sizes")?;
                entry.wave_size = Some(WaveSize { min, max, preferred });
            }
            EntryTag::PayloadSize => entry.payload_size = Some(value.u32("the payload's size")?),
            EntryTag::AttributeSize => entry.attribute_size = Some(value.u32("the attributes' size")?),
            EntryTag::GroupSharedLimit => entry.group_shared_limit = Some(value.u32("the limit on shared memory")?),
            EntryTag::RootSignature => entry.root_signature = Some(serialized_root_signature(self.module, value)?),
            // It guides only the linker.
            EntryTag::AutoBindingSpace => _ = tuple()?.u32s::<1>("the space for automatic bindings")?,
            EntryTag::Geometry | EntryTag::Domain | EntryTag::Hull | EntryTag::Mesh | EntryTag::Amplification => {
                entry.state = Some(self.state(tag, &tuple()?, entry)?);
            }
            _ => self.node_property(tag, value, entry.node.get_or_insert_default())?,
        }
        Ok(())
    }

    fn threads(&self, counts: &Metadata<'a>, entry: &mut EntryPoint) -> Result<()> {
        let counts = self.module.tuple(counts, "the thread counts")?;
        (entry.threads, entry.threads_span) = (Some(counts.u32s("the thread counts")?), counts.span);
        Ok(())
    }

    fn state(&self, tag: EntryTag, node: &Tuple<'a>, entry: &mut EntryPoint) -> Result<StageState> {
        let what = "the stage's state";
        let read_domain = |domain: &Metadata| domain.choice("the tessellator's domain", TessellatorDomain::from_repr);
        Ok(match tag {
            EntryTag::Geometry => {
                let [primitive, vertices, streams, topology, instances] = node.exactly(what)?;
                StageState::Geometry {
                    input_primitive: primitive.choice("the input primitive", InputPrimitive::from_repr)?,
                    max_vertices: vertices.u32(what)?,
                    stream_mask: streams.u32(what)?,
                    output_topology: topology.choice("the output topology", PrimitiveTopology::from_repr)?,
                    instances: instances.u32(what)?,
                }
            }
            EntryTag::Domain => {
                let [domain, inputs] = node.exactly(what)?;
                StageState::Domain { domain: read_domain(domain)?, input_control_points: inputs.u32(what)? }
            }
            EntryTag::Hull => {
                let [function, inputs, outputs, domain, partitioning, primitive, max_factor] = node.exactly(what)?;
                entry.patch_constant_function = function_name(function, "the patch constant function")?;
                StageState::Hull {
                    input_control_points: inputs.u32(what)?,
                    output_control_points: outputs.u32(what)?,
                    domain: read_domain(domain)?,
                    partitioning: partitioning.choice("the partitioning", Partitioning::from_repr)?,
                    output_primitive: primitive.choice("the output primitive", TessellatorOutput::from_repr)?,
                    max_tessellation_factor: max_factor.f32("the largest tessellation factor")?,
                }
            }
            EntryTag::Mesh => {
                let [threads, vertices, primitives, topology, payload] = node.exactly(what)?;
                self.threads(threads, entry)?;
                StageState::Mesh {
                    max_vertices: vertices.u32(what)?,
                    max_primitives: primitives.u32(what)?,
                    output_topology: topology.choice("the output topology", MeshTopology::from_repr)?,
                    payload_size: payload.u32(what)?,
                }
            }
            _ => {
                let [threads, payload] = node.exactly(what)?;
                self.threads(threads, entry)?;
                StageState::Amplification { payload_size: payload.u32(what)? }
            }
        })
    }
}

/// `value`, unless it is what stands for none.
fn unless<T: PartialEq>(none: T, value: T) -> Option<T> {
    (value != none).then_some(value)
}

fn function_name(function: &Metadata, what: &str) -> Result<Option<String>> {
    match function.operand().and_then(Operand::base_global) {
        Some(Name::Text(bytes)) => Ok(Some(String::from_utf8_lossy(bytes).into())),
        Some(Name::Number(number)) => Ok(Some(number.to_string())),
        None if function.is_null() => Ok(None),
        None => Err(function.unexpected(what, "a function")),
    }
}

/// The bytes of an RTS0 part, from a tuple that holds them as an array.
pub fn serialized_root_signature<'a>(module: &dyn Definitions<'a>, node: &Metadata<'a>) -> Result<Vec<u8>> {
    let node = module.tuple(node, "a root signature")?;
    let [array] = node.exactly("a root signature")?;
    let bytes = match array.operand().map(|operand| &operand.value) {
        Some(Value::Bytes(bytes)) => Some(bytes.to_vec()),
        Some(Value::Aggregate(bytes)) => bytes.iter().map(|byte| byte.unsigned()?.try_into().ok()).collect(),
        _ => None,
    };
    bytes.ok_or_else(|| array.unexpected("a root signature", "an array of `i8`"))
}
