//! The records of a work graph's nodes, from validator 1.8 on.

use super::field::{Record, RecordField, record};
use super::tables::{TableKind, TableReader, TableWriter};
use crate::container::contents::{Coded, FlagList, contents};
use crate::diagnostic::Result;
use crate::diagnostic::cursor::Cursor;
use crate::dxil::{ComponentType, NodeLaunch, NodePortFlags, NodePortKind};
use crate::shader::{Node, NodeId, NodePort};

/// Declares a struct that is held as an array of records, each a tag and one field's value.
/// Those that are present are written in the order in which they are declared.
macro_rules! attributes {
    ($table:ident: pub struct $name:ident { $($tag:literal => $field:ident: $ty:ty,)* }) => {
        contents! {
            #[derive(Default)]
            pub struct $name {
                $(#[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$ty>,)*
            }
        }

        impl RecordField for $name {
            fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
                let (at, mut attributes) = (row.span(), Self::default());
                for index in Vec::read(row, from)? {
                    let row = &mut from.row(TableKind::$table, index, at)?;
                    match u32::read(row, from)? {
                        $($tag => attributes.$field = Some(RecordField::read(row, from)?),)*
                        _ => from.met_unknown_fields.set(true),
                    }
                }
                Ok(attributes)
            }

            fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
                let mut indices = Vec::new();
                $(if let Some(value) = &self.$field {
                    let mut row = u32::to_le_bytes($tag).to_vec();
                    value.write(&mut row, to);
                    indices.push(to.row(TableKind::$table, row));
                })*
                indices.write(row, to);
            }
        }
    };
}

attributes! {
    NodeAttributes:
    pub struct NodeAttributes {
        1 => id: NodeIdRecord,
        2 => threads: Vec<u32>,
        6 => local_root_arguments_index: u32,
        3 => shares_input_of: NodeIdRecord,
        4 => dispatch_grid: Vec<u32>,
        5 => max_recursion_depth: u32,
        7 => max_dispatch_grid: Vec<u32>,
    }
}

attributes! {
    PortAttributes:
    pub struct PortAttributes {
        1 => target: NodeIdRecord,
        6 => array_size: u32,
        2 => max_records: u32,
        3 => max_records_shared_with: u32,
        7 => allows_sparse_nodes: u32,
        4 => record_size: u32,
        5 => dispatch_grid: GridRecord,
        8 => record_alignment: u32,
    }
}

record! {
    NodeIds:
    pub struct NodeIdRecord {
        pub name: String,
        pub index: u32,
    }
}

impl NodeIdRecord {
    fn of(id: &NodeId) -> Self {
        Self { name: id.name.clone(), index: id.index }
    }
}

contents! {
    pub struct GridRecord {
        pub offset: u16,
        pub component_type: Coded<ComponentType, u16>,
        pub count: u16,
    }
}

impl RecordField for GridRecord {
    fn read(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let (offset, components) = (u16::read(row, from)?, u16::read(row, from)?);
        Ok(Self { offset, component_type: Coded::new(components >> 2), count: components & 3 })
    }

    fn write(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.offset.write(row, to);
        (self.component_type.0 << 2 | self.count).write(row, to);
    }
}

contents! {
    pub struct PortRecord {
        pub kind: Coded<NodePortKind>,
        pub flags: FlagList<NodePortFlags>,
        pub attributes: PortAttributes,
    }
}

impl Record for PortRecord {
    const TABLE: TableKind = TableKind::Ports;

    fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let word = u32::read(row, from)?;
        Ok(Self {
            kind: Coded::new(word & NodePortKind::MASK),
            flags: FlagList(NodePortFlags::from_bits_retain(word & !NodePortKind::MASK)),
            attributes: RecordField::read(row, from)?,
        })
    }

    fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        (self.kind.0 | self.flags.0.bits()).write(row, to);
        self.attributes.write(row, to);
    }
}

impl PortRecord {
    fn of(port: &NodePort) -> Self {
        let mut attributes = PortAttributes { max_records: nonzero(port.max_records), ..PortAttributes::default() };
        if !port.kind.is_input() {
            let unnamed = NodeIdRecord { name: String::new(), index: 0 };
            attributes.target = Some(port.target.as_ref().map_or(unnamed, NodeIdRecord::of));
            attributes.array_size = Some(port.array_size);
            attributes.max_records_shared_with = port.max_records_shared_with.filter(|_| port.max_records == 0);
            attributes.allows_sparse_nodes = nonzero(port.allows_sparse_nodes.into());
        }
        if port.record_size != 0 {
            attributes.record_size = Some(port.record_size);
            attributes.record_alignment = port.record_alignment;
            attributes.dispatch_grid = port.dispatch_grid.map(|field| GridRecord {
                offset: field.offset as u16,
                component_type: Coded::new(field.component as u16),
                count: field.count as u16 & 3,
            });
        }
        Self { kind: Coded::new(port.kind as u32), flags: FlagList(port.flags), attributes }
    }
}

contents! {
    pub struct NodeRecord {
        pub launch: Coded<NodeLaunch>,
        pub group_shared_bytes: u32,
        pub attributes: NodeAttributes,
        pub inputs: Vec<PortRecord>,
        pub outputs: Vec<PortRecord>,
    }
}

impl Record for NodeRecord {
    const TABLE: TableKind = TableKind::Nodes;

    fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        Ok(Self {
            launch: RecordField::read(row, from)?,
            group_shared_bytes: RecordField::read(row, from)?,
            attributes: RecordField::read(row, from)?,
            outputs: RecordField::read(row, from)?,
            inputs: RecordField::read(row, from)?,
        })
    }

    fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.launch.write(row, to);
        self.group_shared_bytes.write(row, to);
        self.attributes.write(row, to);
        // The inputs come last in the record, but first in the tables.
        let mut inputs = Vec::new();
        self.inputs.write(&mut inputs, to);
        self.outputs.write(row, to);
        row.extend(inputs);
    }
}

impl NodeRecord {
    pub fn of(node: &Node, threads: Option<[u32; 3]>, group_shared_bytes: u32) -> Self {
        Self {
            launch: Coded::new(node.launch as u32),
            group_shared_bytes,
            attributes: NodeAttributes {
                id: node.id.as_ref().map(NodeIdRecord::of),
                threads: threads.filter(|&threads| threads != [0; 3]).map(Vec::from),
                local_root_arguments_index: node.local_root_arguments_index,
                shares_input_of: node.shares_input_of.as_ref().map(NodeIdRecord::of),
                dispatch_grid: node.dispatch_grid.map(Vec::from),
                max_recursion_depth: nonzero(node.max_recursion_depth),
                max_dispatch_grid: node.max_dispatch_grid.map(Vec::from),
            },
            inputs: node.inputs.iter().map(PortRecord::of).collect(),
            outputs: node.outputs.iter().map(PortRecord::of).collect(),
        }
    }
}

fn nonzero(number: u32) -> Option<u32> {
    (number != 0).then_some(number)
}
