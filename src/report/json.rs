//! The JSON of `reflect`. Users commit it, so every key is spelled here and nowhere derived from the
//! model. `docs/json.md` is its schema.

use serde_json::{Value, json};

use super::{flag_names, json_text, mask_letters};
use crate::dxil::{ResourceClass, ResourceKind, ResourceProperties, ResourceType};
use crate::shader::{Binding, EntryPoint, HeapResource, Member, Resource, Shader, SignatureElement};

const SCHEMA_VERSION: u32 = 1;

/// One element of the `shaders` of a [`json_document`].
pub fn json_entry(file: &str, of: &Shader) -> String {
    json_text(&shader(file, of)).lines().flat_map(|line| ["\n    ", line]).collect()
}

/// The JSON for any number of shaders, from the [`json_entry`] of each.
pub fn json_document(entries: &[String]) -> String {
    format!("{{\n  \"version\": {SCHEMA_VERSION},\n  \"shaders\": [{}\n  ]\n}}\n", entries.join(","))
}

/// An object without the keys whose values are absent.
fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> serde_json::Map<String, Value> {
    fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

fn some(value: impl Into<Value>) -> Option<Value> {
    Some(value.into())
}

fn name(value: Option<impl ToString>) -> Option<Value> {
    value.map(|value| value.to_string().into())
}

fn list<'t, T: 't>(items: impl IntoIterator<Item = &'t T>, describe: fn(&T) -> Value) -> Option<Value> {
    Some(items.into_iter().map(describe).collect())
}

fn shader(file: &str, shader: &Shader) -> Value {
    let target = &shader.target;
    Value::Object(object([
        ("file", some(file)),
        ("profile", some(target.profile())),
        ("stage", name(Some(target.stage))),
        ("shader_model", name(Some(target.shader_model))),
        ("dxil_version", name(Some(target.dxil))),
        ("validator_version", name(Some(target.validator))),
        ("resources", list(shader.resources_in_dxc_order(), resource)),
        ("heap_resources", shader.heap_resources.as_ref().and_then(|all| list(all, heap_resource))),
        ("entry_points", list(&shader.entry_points, entry_point)),
        ("flags", some(flag_names(shader.flags))),
        ("features", some(flag_names(shader.flags.features()))),
    ]))
}

fn resource(resource: &Resource) -> Value {
    let Binding { space, register, count } = resource.binding;
    let mut fields = object([
        ("name", some(resource.source_name())),
        ("class", name(Some(resource.ty.class))),
        ("id", some(resource.id)),
        ("space", some(space)),
        ("register", some((register != Binding::UNASSIGNED).then_some(register))),
        ("count", some((count != Binding::UNBOUNDED).then_some(count))),
    ]);
    fields.extend(resource_type(&resource.ty, resource.properties()));
    fields.extend(object([("members", resource.members.as_ref().and_then(|all| list(&**all, member)))]));
    fields.into()
}

fn heap_resource(&HeapResource { index, properties }: &HeapResource) -> Value {
    let mut fields = object([("class", name(properties.class())), ("index", some(index))]);
    fields.extend(properties.decode().into_iter().flat_map(|ty| resource_type(&ty, Some(properties))));
    fields.into()
}

fn resource_type(ty: &ResourceType, properties: Option<ResourceProperties>) -> serde_json::Map<String, Value> {
    let of_uav = |truth: bool| (ty.class == ResourceClass::Uav).then_some(truth.into());
    object([
        ("kind", name(Some(ty.kind))),
        ("component_type", name(ty.component)),
        ("component_count", ty.component_count.map(Value::from)),
        ("sample_count", ty.kind.is_multisampled().then_some(ty.sample_count.into())),
        ("stride", ty.stride.map(Value::from)),
        ("size", ty.size.map(Value::from)),
        ("feedback", name(ty.feedback)),
        ("sampler", name((ty.kind == ResourceKind::Sampler).then_some(ty.sampler_mode))),
        ("counter", of_uav(ty.has_counter)),
        ("globally_coherent", of_uav(ty.globally_coherent)),
        ("reorder_coherent", of_uav(ty.reorder_coherent)),
        ("rasterizer_ordered", of_uav(ty.rasterizer_ordered)),
        ("atomic64", of_uav(ty.atomic64)),
        ("properties", properties.map(|properties| properties.words().into())),
    ])
}

fn member(it: &Member) -> Value {
    Value::Object(object([
        ("name", some(it.name.as_str())),
        ("type", some(it.ty.to_string())),
        ("offset", some(it.offset)),
        ("size", some(it.size)),
        ("array_stride", it.array_stride.map(Value::from)),
        ("members", list(it.ty.members(), member).filter(|_| !it.ty.members().is_empty())),
    ]))
}

fn entry_point(entry: &EntryPoint) -> Value {
    let wave_size = entry.wave_size.map(|size| {
        json!({ "min": size.min, "max": size.max.max(size.min), "preferred": (size.preferred != 0).then_some(size.preferred) })
    });
    Value::Object(object([
        ("name", some(entry.name.as_str())),
        ("stage", name(Some(entry.stage))),
        ("threads", entry.threads.map(Value::from)),
        ("wave_size", wave_size),
        ("inputs", list(&entry.signatures.input, element)),
        ("outputs", list(&entry.signatures.output, element)),
        ("patch", list(&entry.signatures.patch, element)),
    ]))
}

fn element(element: &SignatureElement) -> Value {
    json!({
        "semantic": element.semantic,
        "indices": element.indices,
        "system_value": element.system_value.to_string(),
        "component_type": element.component.to_string(),
        "interpolation": element.interpolation.to_string(),
        "stream": element.stream,
        "register": element.position.map(|position| position.0),
        "mask": mask_letters(element.mask()),
        "used": mask_letters(element.used()),
    })
}
