//! What is written for one shader, in no language yet.

use super::names::{Namespace, upper_snake_case};
use super::records::{FieldRole, SourceRecord, SourceRecords};
use crate::shader::{Binding, Resource, Shader};

pub struct SourcePlan {
    pub name: String,
    pub profile: String,
    /// Each name is in upper snake case.
    pub constants: Vec<(String, u32)>,
    /// Each after those that it holds.
    pub records: Vec<SourceRecord>,
}

impl SourcePlan {
    pub fn new(name: String, shader: &Shader) -> Self {
        let resources: Vec<_> = shader.resources_in_dxc_order().collect();
        let names: Vec<_> = resources.iter().map(|it| resource_name(it)).collect();
        let stems = Namespace::new(&|_| false).name_all(names.iter().map(|name| upper_snake_case(name)));
        let (mut constants, mut records) = (Vec::new(), SourceRecords::default());
        for ((resource, name), stem) in resources.iter().zip(&names).zip(stems) {
            let Binding { space, register, count } = resource.binding;
            // Linking gives a library's resource the register, or the space, that it lacks.
            let values = [
                ("REGISTER", (register != Binding::UNASSIGNED).then_some(register)),
                ("SPACE", (space != u32::MAX).then_some(space)),
                ("COUNT", (count != 1).then_some(count)),
                ("STRIDE", resource.ty.stride),
                ("SIZE", resource.ty.size.and_then(|size| size.checked_next_multiple_of(16))),
            ];
            constants.extend(values.into_iter().filter_map(|(what, value)| Some((format!("{stem}_{what}"), value?))));
            records.add_buffer(name, resource);
        }
        for entry in &shader.entry_points {
            let (stem, threads) = (upper_snake_case(entry.source_name()), entry.threads.into_iter().flatten());
            constants.extend("XYZ".chars().zip(threads).map(|(axis, count)| (format!("{stem}_THREADS_{axis}"), count)));
        }
        let records = records.finish();
        for (record, field) in records.iter().flat_map(|record| record.fields.iter().map(move |field| (record, field)))
        {
            let FieldRole::BitFields(bit_fields) = &field.role else { continue };
            for (name, bits) in bit_fields {
                let stem = format!("{}_{}", upper_snake_case(&record.name), upper_snake_case(name));
                constants.extend([(format!("{stem}_SHIFT"), bits.offset), (format!("{stem}_WIDTH"), bits.width)]);
            }
        }
        Self { name, profile: shader.target.profile(), constants, records }
    }
}

/// Such as `t3` or `t3_space1` for one that has no name.
fn resource_name(resource: &Resource) -> String {
    let (letter, Binding { space, register, .. }) = (resource.ty.class.register_letter(), resource.binding);
    match resource.source_name() {
        name if !name.is_empty() => name.into(),
        _ if space == 0 => format!("{letter}{register}"),
        _ => format!("{letter}{register}_space{space}"),
    }
}
