//! Works out a shader's PSV0.

use zerocopy::little_endian::U32;

use super::{BindRecord, BindType, DependencyTable, ElementRecord, Field, Psv, RuntimeInfo, info, tables};
use crate::container::signature::SignatureComponent;
use crate::diagnostic::cursor::{pad, push_string};
use crate::diagnostic::{Result, Span, ensure, error};
use crate::dxil::{ShaderFlags, Stage, SystemValue};
use crate::shader::{EntryPoint, Resource, Shader, SignatureElement, StageState};

/// The minor version of the first validator that wants each version of the part, from 1 on.
pub const FIRST_VALIDATORS: [u32; 4] = [1, 6, 8, 10];

impl Psv {
    /// `group_shared_bytes` is asked only if this stage and version state it.
    pub fn of(shader: &Shader, group_shared_bytes: impl FnOnce() -> Result<u32>) -> Result<Self> {
        let version = FIRST_VALIDATORS.partition_point(|&minor| shader.target.validator_at_least(1, minor));
        let mut psv = Self::new(RuntimeInfo { bytes: vec![0; info::SIZES[version]], stage: Some(shader.target.stage) });
        psv.resources =
            shader.resources_in_dxc_order().map(|resource| (bind_record(resource), resource.span)).collect();
        psv.strings.push(0);
        let mut values = vec![
            (Field::Stage, shader.target.stage as u32),
            (Field::MaxWaveLanes, u32::MAX),
            (Field::UsesViewId, shader.flags.contains(ShaderFlags::VIEW_ID).into()),
        ];
        let shared_fields = [Field::MeshGroupSharedBytes, Field::GroupSharedBytes];
        if shared_fields.iter().any(|&field| psv.info.has(field)) {
            let bytes = group_shared_bytes()?;
            values.extend(shared_fields.map(|field| (field, bytes)));
        }
        let at = shader.sole_entry().map_or(Span::at(0), |entry| entry.span);
        if let Some(entry) = shader.sole_entry() {
            values.extend(entry_values(entry));
            for (n, signature) in entry.signatures.all().into_iter().enumerate().filter(|_| version > 0) {
                psv.elements[n] =
                    signature.iter().map(|element| psv.element(element, shader, at)).collect::<Result<_>>()?;
            }
            if psv.info.has(Field::EntryNameOffset) {
                values.push((Field::EntryNameOffset, push_string(&mut psv.strings, &entry.name, at)?));
            }
        }
        pad(&mut psv.strings);
        for (field, value) in values {
            ensure!(psv.info.set(field, value), at, "PSV0 cannot hold {value} as `{field}`");
        }
        psv.tables = tables(&psv.info).into_iter().map(|(table, length)| (table, vec![0; length as usize])).collect();
        if let Some((words, at)) = shader.view_id_state.as_ref().filter(|state| version > 0 && !state.0.is_empty()) {
            psv.fill_tables(words).ok_or_else(|| error(*at, "`!dx.viewIdState` does not fit the signatures"))?;
        }
        Ok(psv)
    }

    fn element(&mut self, element: &SignatureElement, shader: &Shader, at: Span) -> Result<ElementRecord> {
        let is_named = element.system_value == SystemValue::Arbitrary && !element.semantic.is_empty();
        let rows = element.indices.len();
        let shared = self.indices.windows(rows.max(1)).position(|known| known == element.indices);
        let first_index = shared.unwrap_or_else(|| {
            self.indices.extend(&element.indices);
            self.indices.len() - rows
        });
        Ok(ElementRecord {
            name_offset: U32::new(if is_named { push_string(&mut self.strings, &element.semantic, at)? } else { 0 }),
            first_index: U32::new(first_index as u32),
            rows: rows as u8,
            register: element.position.map_or(0, |position| position.0 as u8),
            columns: element.columns | element.position.map_or(0, |position| 1 << 6 | position.1 << 4),
            system_value: element.system_value as u8,
            component: SignatureComponent::number(element.component, shader),
            interpolation: element.interpolation as u8,
            mask_and_stream: element.dynamic_mask | element.stream << 4,
            reserved: 0,
        })
    }

    /// The state has the number of input components, then for each set of outputs their number and
    /// their tables. It has rows only for the components that exist, where PSV0 has whole registers.
    fn fill_tables(&mut self, mut state: &[u32]) -> Option<()> {
        let stage = self.info.stage?;
        let mut copy = |state: &mut &[u32], table: DependencyTable, rows: u32, outputs: u32| {
            let Some((_, words)) = self.tables.iter_mut().find(|known| known.0 == table) else { return Some(()) };
            let length = rows.checked_mul(outputs.div_ceil(32))? as usize;
            words.get_mut(..length)?.copy_from_slice(state.split_off(..length)?);
            Some(())
        };
        let inputs = *state.split_off_first()?;
        let mut outputs = 0;
        for stream in 0..if stage == Stage::Geometry { 4 } else { 1 } {
            outputs = *state.split_off_first()?;
            copy(&mut state, DependencyTable::ViewIdToOutput(stream), 1, outputs)?;
            copy(&mut state, DependencyTable::InputToOutput(stream), inputs, outputs)?;
        }
        if matches!(stage, Stage::Hull | Stage::Mesh | Stage::Domain) {
            let patch = *state.split_off_first()?;
            copy(&mut state, DependencyTable::ViewIdToPatch, 1, patch)?;
            copy(&mut state, DependencyTable::InputToPatch, inputs, patch)?;
            copy(&mut state, DependencyTable::PatchToOutput, patch, outputs)?;
        }
        state.is_empty().then_some(())
    }
}

fn bind_record(resource: &Resource) -> BindRecord {
    BindRecord {
        ty: U32::new(BindType::of(&resource.ty) as u32),
        space: U32::new(resource.binding.space),
        first: U32::new(resource.binding.register),
        last: U32::new(resource.binding.last_register()),
        kind: U32::new(resource.ty.kind as u32),
        flags: U32::new(resource.ty.atomic64.into()),
    }
}

/// Values for the fields of every stage; each stage keeps its own.
fn entry_values(entry: &EntryPoint) -> Vec<(Field, u32)> {
    let [input, output, patch] = entry.signatures.all();
    let vectors = |signature: &[SignatureElement], stream: u8| {
        let own = signature.iter().filter(|element| element.stream == stream);
        own.filter_map(|element| Some(element.position?.0 + element.indices.len() as u32)).max().unwrap_or(0)
    };
    let mut values = vec![
        (Field::OutputPositionPresent, entry.signatures.writes_position().into()),
        (Field::DepthOutput, entry.signatures.writes_depth().into()),
        (Field::SampleFrequency, entry.signatures.reads_per_sample().into()),
        (Field::InputVectors, vectors(input, 0)),
        (Field::PatchVectors, vectors(patch, 0)),
    ];
    values.extend(Field::ELEMENTS.into_iter().zip([input, output, patch].map(|signature| signature.len() as u32)));
    values.extend(Field::OUTPUT_VECTORS.into_iter().zip((0..).map(|stream| vectors(output, stream))));
    values.extend(Field::THREADS.into_iter().zip(entry.threads.unwrap_or_default()));
    if let Some(size) = entry.wave_size.filter(|_| entry.stage == Stage::Compute) {
        values.extend([(Field::MinWaveLanes, size.min), (Field::MaxWaveLanes, size.max.max(size.min))]);
    }
    match entry.state {
        None => {}
        Some(StageState::Geometry { input_primitive, max_vertices, stream_mask, output_topology, .. }) => values
            .extend([
                (Field::InputPrimitive, input_primitive.number()),
                (Field::MaxVertices, max_vertices),
                (Field::OutputStreamMask, stream_mask.max(1)),
                (Field::OutputTopology, output_topology as u32),
            ]),
        Some(StageState::Domain { domain, input_control_points }) => {
            values
                .extend([(Field::TessellatorDomain, domain as u32), (Field::InputControlPoints, input_control_points)]);
        }
        Some(StageState::Hull { input_control_points, output_control_points, domain, output_primitive, .. }) => values
            .extend([
                (Field::InputControlPoints, input_control_points),
                (Field::OutputControlPoints, output_control_points),
                (Field::TessellatorDomain, domain as u32),
                (Field::TessellatorOutputPrimitive, output_primitive as u32),
            ]),
        Some(StageState::Mesh { max_vertices, max_primitives, output_topology, payload_size }) => values.extend([
            (Field::MaxVertices, max_vertices),
            (Field::MaxPrimitives, max_primitives),
            (Field::OutputTopology, output_topology as u32),
            (Field::PayloadBytes, payload_size),
        ]),
        Some(StageState::Amplification { payload_size }) => values.push((Field::PayloadBytes, payload_size)),
    }
    values
}
