//! The plain values of a snapshot's records in words, and what a change in each means for host code.
//!
//! Tables show them and `diff` compares them. Each record is taken apart in full, so that a new field
//! does not compile until it has a place here or in `diff`.

use std::fmt::Display;

use super::snapshot::*;
use crate::dxil::Version;
use crate::root_signature::schema::StaticSamplerData;
use crate::shader::unmangled_function_name;

/// Which changes in a value break host code that was right before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breaks {
    Always,
    Never,
    /// It asks more of the host when it is larger, is set or has a new item.
    OnRise,
    /// It offers the host less when it is smaller or loses an item.
    OnFall,
}

#[derive(PartialEq)]
pub enum FactValue<'d> {
    Absent,
    Text(String),
    Number(u64),
    Truth(bool),
    Version(Version),
    /// Names whose order means nothing.
    Set(&'d [String]),
}

pub struct Fact<'d> {
    pub label: &'static str,
    pub value: FactValue<'d>,
    pub breaks: Breaks,
}

pub trait Facts {
    /// The same labels in the same order for every record of a type.
    fn facts(&self) -> Vec<Fact<'_>>;
}

impl Display for FactValue<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Absent | Self::Set([]) => f.write_str("none"),
            Self::Text(text) => f.write_str(if text.is_empty() { "none" } else { text }),
            Self::Number(number) => number.fmt(f),
            Self::Truth(truth) => f.write_str(if *truth { "yes" } else { "no" }),
            Self::Version(version) => version.fmt(f),
            Self::Set(names) => {
                f.write_str(&names.iter().map(|it| unmangled_function_name(it)).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

trait Stated {
    fn value(&self) -> FactValue<'_>;
}

macro_rules! stated {
    ($($ty:ty: |$it:ident| $value:expr;)*) => {
        $(impl Stated for $ty {
            fn value(&self) -> FactValue<'_> {
                let $it = self;
                $value
            }
        })*
    };
}

fn listed(numbers: &[impl ToString]) -> FactValue<'static> {
    FactValue::Text(numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

stated! {
    String: |it| FactValue::Text(it.clone());
    u8: |it| FactValue::Number((*it).into());
    u32: |it| FactValue::Number((*it).into());
    f32: |it| FactValue::Text(format!("{it:?}"));
    bool: |it| FactValue::Truth(*it);
    [u32; 3]: |it| listed(it);
    [String; 3]: |it| listed(it);
    Vec<u32>: |it| listed(it);
    Vec<String>: |it| FactValue::Set(it);
    NodeIdData: |it| FactValue::Text(it.to_string());
    GridFieldData: |it| FactValue::Text(format!("{} x {} at offset {}", it.component_count, it.component_type, it.offset));
    WaveSizeData: |it| FactValue::Text(match *it {
        WaveSizeData { min, max, preferred: Some(preferred) } => format!("{min} to {max}, preferably {preferred}"),
        WaveSizeData { min, max, .. } if min == max => min.to_string(),
        WaveSizeData { min, max, .. } => format!("{min} to {max}"),
    });
}

impl<T: Stated> Stated for Option<T> {
    fn value(&self) -> FactValue<'_> {
        self.as_ref().map_or(FactValue::Absent, T::value)
    }
}

impl Display for NodeIdData {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}[{}]", self.name, self.index)
    }
}

fn version(text: &String) -> FactValue<'_> {
    Version::parse(text).map_or_else(|| text.value(), FactValue::Version)
}

/// `field: label, what breaks;` for each fact, then the fields that are handled elsewhere.
macro_rules! facts {
    ($($ty:ident { $($field:ident $(as $read:ident)?: $label:literal, $breaks:ident;)* } besides $($other:ident),*;)*) => {
        $(impl Facts for $ty {
            fn facts(&self) -> Vec<Fact<'_>> {
                let Self { $($field,)* $($other: _,)* } = self;
                vec![$(Fact { label: $label, value: facts!(@read $field $($read)?), breaks: Breaks::$breaks }),*]
            }
        })*
    };
    (@read $field:ident) => { $field.value() };
    (@read $field:ident $read:ident) => { $read($field) };
}

facts! {
    ShaderData {
        stage: "stage", Always;
        shader_model as version: "shader model", OnRise;
        dxil_version as version: "DXIL version", Never;
        validator_version: "validator version", Never;
        compiler: "compiler", Never;
        features: "features", OnRise;
    } besides file, profile, names_stripped, resources, heap_resources, root_signature, entry_points, functions,
        subobjects, flags, is_version_1;

    ResourceTypeData {
        kind: "kind", Always;
        component_type: "component type", Always;
        component_count: "component count", Always;
        sample_count: "sample count", Always;
        stride: "stride", Always;
        feedback: "feedback type", Always;
        sampler: "sampler mode", Always;
        counter: "counter", OnRise;
        globally_coherent: "globallycoherent", Never;
        reorder_coherent: "reordercoherent", Never;
        rasterizer_ordered: "rasterizer ordering", Never;
        atomic64: "64-bit atomics", OnRise;
    } besides size, rounded_size, properties;

    EntryData {
        threads: "threads", Always;
        wave_size: "wave size", Always;
        group_shared_limit: "groupshared limit", OnRise;
        early_depth_stencil: "early depth-stencil", Never;
        sample_frequency: "runs for each sample", Never;
        input_primitive: "input primitive", Always;
        output_topology: "output topology", Always;
        max_vertices: "max vertices", Always;
        max_primitives: "max primitives", Always;
        streams: "streams", Always;
        instances: "instances", Always;
        domain: "domain", Always;
        partitioning: "partitioning", Never;
        input_control_points: "input control points", Always;
        output_control_points: "output control points", Always;
        max_tessellation_factor: "max tessellation factor", Never;
        patch_constant_function: "patch constant function", Never;
        payload_size: "payload size", Always;
        attribute_size: "attribute size", Always;
    } besides name, mangled_name, stage, node, root_signature, inputs, outputs, patch;

    ElementData {
        indices: "semantic indices", Always;
        system_value: "system value", Always;
        component_type: "component type", Always;
        interpolation: "interpolation", Never;
        stream: "stream", Always;
        mask: "components", Always;
        used: "used components", Never;
    } besides semantic, register;

    NodeData {
        launch: "launch", Always;
        id: "node ID", Always;
        is_program_entry: "program entry", OnFall;
        local_root_arguments_index: "local root arguments index", Always;
        shares_input_of: "shares the input of", Always;
        dispatch_grid: "dispatch grid", Always;
        max_dispatch_grid: "max dispatch grid", Always;
        max_recursion_depth: "max recursion depth", Always;
    } besides inputs, outputs;

    PortData {
        kind: "kind", Always;
        flags: "flags", Never;
        target: "target", Always;
        record_size: "record size", Always;
        record_alignment: "record alignment", OnRise;
        dispatch_grid: "SV_DispatchGrid", Always;
        max_records: "max records", Always;
        max_records_shared_with: "max records shared with output", Always;
        array_size: "array size", Always;
        allows_sparse_nodes: "allows sparse nodes", OnFall;
    } besides;

    FunctionData {
        resources: "resources", OnRise;
        payload_size: "payload size", Always;
        attribute_size: "attribute size", Always;
        features: "features", OnRise;
        shader_model as version: "lowest shader model", OnRise;
        stages: "stages that can run it", OnFall;
        dependencies: "needs linked", OnRise;
    } besides name, mangled_name, stage;

    SubobjectData {
        flags: "flags", Always;
        subobject: "subobject", Always;
        exports: "exports", Always;
        max_payload_size: "max payload size", Always;
        max_attribute_size: "max attribute size", Always;
        max_recursion_depth: "max recursion depth", Always;
        geometry: "geometry", Always;
        any_hit: "any-hit shader", Always;
        closest_hit: "closest-hit shader", Always;
        intersection: "intersection shader", Always;
    } besides name, kind, root_signature;

    StaticSamplerData {
        visibility: "visibility", Always;
        filter: "filter", Always;
        address: "address modes", Always;
        mip_lod_bias: "mip LOD bias", Always;
        max_anisotropy: "max anisotropy", Always;
        comparison: "comparison", Always;
        border_color: "border colour", Always;
        min_lod: "min LOD", Always;
        max_lod: "max LOD", Always;
        flags: "flags", Always;
    } besides register, space;
}
