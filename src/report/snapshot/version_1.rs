//! What a snapshot of version 1 holds, so that a later one can be compared with it on that alone.

use std::sync::Arc;

use super::{EntryData, MemberData, ResourceTypeData, ShaderData};
use crate::dxil::Version;
use crate::front::finished::is_resource_type;
use crate::shader::unmangled_function_name;

impl ShaderData {
    /// Marks a shader that was just read, and gives it what its keys imply.
    pub(super) fn adopt_version_1(&mut self) {
        self.is_version_1 = true;
        self.names_stripped = !self.resources.is_empty() && self.resources.iter().all(|it| it.name.is_empty());
        self.entry_points.iter_mut().for_each(|entry| entry.name = unmangled_function_name(&entry.name).into());
    }

    /// Without what version 1 lacks, and what its writer could have wrong.
    pub(crate) fn as_in_version_1(&self) -> Self {
        let (compiler, root_signature, functions, subobjects) = Default::default();
        let mut shader = Self { compiler, root_signature, functions, subobjects, ..self.clone() };
        shader.adopt_version_1();
        for resource in &mut shader.resources {
            resource.element_type = None;
            resource.members = resource.members.as_deref().map(|members| reduced(members, self.is_version_1));
        }
        let heap_types = shader.heap_resources.iter_mut().flatten().map(|it| &mut it.ty);
        for ty in shader.resources.iter_mut().map(|it| &mut it.ty).chain(heap_types) {
            *ty = ResourceTypeData { rounded_size: None, properties: None, ..ty.clone() };
        }
        let validator = Version::parse(&self.validator_version).unwrap_or_default();
        let lacks_usage = validator != Version::default() && validator < Version::new(1, 5);
        for entry in &mut shader.entry_points {
            let EntryData { name, stage, threads, wave_size, inputs, outputs, patch, .. } = std::mem::take(entry);
            *entry = EntryData { name, stage, threads, wave_size, inputs, outputs, patch, ..Default::default() };
            if lacks_usage {
                [&mut entry.inputs, &mut entry.outputs, &mut entry.patch]
                    .into_iter()
                    .flatten()
                    .for_each(|it| it.used.clear());
            }
        }
        shader
    }
}

fn reduced(members: &[MemberData], is_version_1: bool) -> Arc<[MemberData]> {
    // Version 1 lists the resources in a struct as members.
    let data =
        members.iter().filter(|it| !is_version_1 || !is_resource_type(it.ty.split('[').next().unwrap_or_default()));
    data.map(|member| {
        let mut ty = member.ty.clone();
        if let (Some(scalar), Some(length @ 5..)) = (&member.scalar, member.columns) {
            ty = ty.replace(&format!("vector<{scalar}, {length}>"), &format!("{scalar}{length}"));
        }
        // It drops a dimension from an array of matrices that are one vector each.
        let is_thin = is_one_vector(&ty);
        if is_thin {
            ty.truncate(ty.find('[').unwrap_or(ty.len()));
        }
        let members =
            member.members.as_deref().map(|members| reduced(members, is_version_1)).filter(|it| !it.is_empty());
        MemberData {
            name: member.name.clone(),
            ty,
            offset: member.offset,
            // It may have padded a struct, whose size follows from its members anyway.
            size: if is_thin || members.is_some() { 0 } else { member.size },
            array_stride: member.array_stride.filter(|_| !is_thin),
            members,
            ..Default::default()
        }
    })
    .collect()
}

/// Whether it is a type such as `row_major float1x3[2]` or `column_major float3x1`.
fn is_one_vector(ty: &str) -> bool {
    let matrix = ty.split('[').next().unwrap_or_default();
    match matrix.as_bytes() {
        [.., rows, b'x', _] if matrix.starts_with("row_major ") => *rows == b'1',
        _ => matrix.starts_with("column_major ") && matrix.ends_with("x1"),
    }
}
