//! The records of the other stages' settings and signatures. Only previews, and libraries that are
//! for no validator, have them. DXC leaves their masks of dependencies empty.

use super::field::{Record, RecordField, record};
use super::tables::{TableKind, TableReader, TableWriter};
use crate::container::contents::{Coded, Hex, Mask, contents};
use crate::diagnostic::Result;
use crate::diagnostic::cursor::Cursor;
use crate::dxil::{
    ComponentType, InputPrimitive, Interpolation, MeshTopology, PrimitiveTopology, SystemValue, TessellatorDomain,
    TessellatorOutput,
};
use crate::shader::SignatureElement;

contents! {
    pub struct SemanticRecord {
        pub semantic: String,
        pub indices: Vec<u32>,
        pub system_value: Coded<SystemValue, u8>,
        pub component_type: Coded<ComponentType, u8>,
        pub interpolation: Coded<Interpolation, u8>,
        pub register: Option<u8>,
        pub columns: u8,
        pub first_column: u8,
        pub stream: u8,
        pub used_mask: Mask,
        pub dynamic_mask: Mask,
    }
}

impl Record for SemanticRecord {
    const TABLE: TableKind = TableKind::Elements;

    fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let (semantic, indices) = (RecordField::read(row, from)?, RecordField::read(row, from)?);
        let &[system_value, component, interpolation, register, place, masks] = row.record("a signature element")?;
        Ok(Self {
            semantic,
            indices,
            system_value: Coded::new(system_value),
            component_type: Coded::new(component),
            interpolation: Coded::new(interpolation),
            register: (register != u8::MAX).then_some(register),
            columns: (place & 3) + 1,
            first_column: place >> 2 & 3,
            stream: place >> 4 & 3,
            used_mask: Mask(masks & 0xF),
            dynamic_mask: Mask(masks >> 4),
        })
    }

    fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.semantic.write(row, to);
        self.indices.write(row, to);
        row.extend([self.system_value.0, self.component_type.0, self.interpolation.0]);
        row.push(self.register.unwrap_or(u8::MAX));
        row.push(self.columns.wrapping_sub(1) & 3 | self.first_column << 2 | self.stream << 4);
        row.push(self.used_mask.0 | self.dynamic_mask.0 << 4);
    }
}

impl SemanticRecord {
    pub fn of(element: &SignatureElement) -> Self {
        Self {
            semantic: element.canonical_semantic().trim_end_matches(|it: char| it.is_ascii_digit()).into(),
            indices: element.stated_indices().collect(),
            system_value: Coded::new(element.system_value as u8),
            component_type: Coded::new(element.component as u8),
            interpolation: Coded::new(element.interpolation as u8),
            register: element.position.map(|position| position.0 as u8),
            columns: element.columns,
            // Two bits of the -1 that metadata has.
            first_column: element.position.map_or(3, |position| position.1),
            stream: element.stream,
            used_mask: Mask(element.used_mask),
            dynamic_mask: Mask(element.dynamic_mask),
        }
    }
}

record! {
    Vertex:
    pub struct VertexRecord {
        pub inputs: Vec<SemanticRecord>,
        pub outputs: Vec<SemanticRecord>,
        pub view_id_to_output: Hex,
    }
}

record! {
    Pixel:
    pub struct PixelRecord {
        pub inputs: Vec<SemanticRecord>,
        pub outputs: Vec<SemanticRecord>,
    }
}

record! {
    Hull:
    pub struct HullRecord {
        pub inputs: Vec<SemanticRecord>,
        pub outputs: Vec<SemanticRecord>,
        pub patch: Vec<SemanticRecord>,
        pub view_id_to_output: Hex,
        pub view_id_to_patch: Hex,
        pub input_to_output: Hex,
        pub input_to_patch: Hex,
        pub input_control_points: u8,
        pub output_control_points: u8,
        pub domain: Coded<TessellatorDomain, u8>,
        pub output_primitive: Coded<TessellatorOutput, u8>,
    }
}

record! {
    Domain:
    pub struct DomainRecord {
        pub inputs: Vec<SemanticRecord>,
        pub outputs: Vec<SemanticRecord>,
        pub patch: Vec<SemanticRecord>,
        pub view_id_to_output: Hex,
        pub input_to_output: Hex,
        pub patch_to_output: Hex,
        pub input_control_points: u8,
        pub domain: Coded<TessellatorDomain, u8>,
    }
}

record! {
    Geometry:
    pub struct GeometryRecord {
        pub inputs: Vec<SemanticRecord>,
        pub outputs: Vec<SemanticRecord>,
        pub view_id_to_output: Hex,
        pub input_to_output: Hex,
        pub input_primitive: Coded<InputPrimitive, u8>,
        pub output_topology: Coded<PrimitiveTopology, u8>,
        pub max_vertices: u8,
        pub stream_mask: u8,
    }
}

record! {
    Compute:
    pub struct ComputeRecord {
        pub threads: Vec<u32>,
        pub group_shared_bytes: u32,
    }
}

record! {
    Mesh:
    pub struct MeshRecord {
        pub outputs: Vec<SemanticRecord>,
        pub patch: Vec<SemanticRecord>,
        pub view_id_to_output: Hex,
        pub view_id_to_patch: Hex,
        pub threads: Vec<u32>,
        pub group_shared_bytes: u32,
        pub group_shared_bytes_dependent_on_view_id: u32,
        pub payload_size: u32,
        pub max_vertices: u16,
        pub max_primitives: u16,
        pub output_topology: Coded<MeshTopology, u8>,
    }
}

record! {
    Amplification:
    pub struct AmplificationRecord {
        pub threads: Vec<u32>,
        pub group_shared_bytes: u32,
        pub payload_size: u32,
    }
}
