//! The properties of a node shader.

use super::{EntryReader, unless};
use crate::diagnostic::Result;
use crate::dxil::records::{EntryTag, NodePortTag, NodeRecordTag};
use crate::dxil::{ComponentType, NodeLaunch};
use crate::ir::Metadata;
use crate::shader::{GridField, Node, NodeId, NodePort};

impl<'a> EntryReader<'_, 'a> {
    pub fn node_property(&mut self, tag: EntryTag, value: &Metadata<'a>, node: &mut Node) -> Result<()> {
        let grid = |what| self.module.tuple(value, what)?.u32s(what).map(|grid| unless([0; 3], grid));
        match tag {
            EntryTag::NodeLaunch => node.launch = value.choice("the launch type", NodeLaunch::from_repr)?,
            EntryTag::NodeIsProgramEntry => node.is_program_entry = value.u64("the program entry mark")? != 0,
            EntryTag::NodeId => node.id = self.node_id(value)?,
            EntryTag::NodeLocalRootArguments => {
                node.local_root_arguments_index = optional_index(value, "the index of the local root arguments")?;
            }
            EntryTag::NodeSharesInputOf => node.shares_input_of = self.node_id(value)?,
            EntryTag::NodeDispatchGrid => node.dispatch_grid = grid("the dispatch grid")?,
            EntryTag::NodeMaxDispatchGrid => node.max_dispatch_grid = grid("the largest dispatch grid")?,
            EntryTag::NodeMaxRecursionDepth => node.max_recursion_depth = value.u32("the recursion depth")?,
            EntryTag::NodeInputs => node.inputs.extend(self.ports(value)?),
            EntryTag::NodeOutputs => node.outputs.extend(self.ports(value)?),
            _ => {}
        }
        Ok(())
    }

    fn node_id(&self, value: &Metadata<'a>) -> Result<Option<NodeId>> {
        let id = self.module.tuple(value, "a node's ID")?;
        let [name, index] = id.exactly("a node's ID")?;
        let (name, index) = (name.string("a node's name")?, index.u32("a node's index")?);
        Ok((!name.is_empty()).then(|| NodeId { name: name.into(), index }))
    }

    fn ports(&mut self, list: &Metadata<'a>) -> Result<Vec<NodePort>> {
        self.module.tuple(list, "a node's inputs or outputs")?.iter().map(|port| self.port(port)).collect()
    }

    fn port(&mut self, port: &Metadata<'a>) -> Result<NodePort> {
        let (tags, mut port) = (self.module.tuple(port, "a node's input or output")?, NodePort::default());
        for (tag, value) in self.known_tags(&tags, "a node's input or output", NodePortTag::from_repr)? {
            match tag {
                NodePortTag::Target => port.target = self.node_id(value)?,
                NodePortTag::KindAndFlags => {
                    (port.kind, port.flags) = value.choice("its kind", NodePort::split_kind_and_flags)?;
                }
                NodePortTag::Record => self.record_type(value, &mut port)?,
                NodePortTag::MaxRecords => port.max_records = value.u32("the number of records")?,
                NodePortTag::MaxRecordsSharedWith => {
                    port.max_records_shared_with = optional_index(value, "the output that it shares with")?;
                }
                NodePortTag::ArraySize => port.array_size = value.u32("the number of nodes")?,
                NodePortTag::AllowsSparseNodes => port.allows_sparse_nodes = value.u64("the sparse mark")? != 0,
            }
        }
        Ok(port)
    }

    fn record_type(&mut self, record: &Metadata<'a>, port: &mut NodePort) -> Result<()> {
        let tags = self.module.tuple(record, "a node's record")?;
        for (tag, value) in self.known_tags(&tags, "a node's record", NodeRecordTag::from_repr)? {
            match tag {
                NodeRecordTag::Size => port.record_size = value.u32("the record's size")?,
                NodeRecordTag::Alignment => port.record_alignment = unless(0, value.u32("the record's alignment")?),
                NodeRecordTag::DispatchGrid => {
                    let field = self.module.tuple(value, "SV_DispatchGrid")?;
                    let [offset, component, count] = field.exactly("SV_DispatchGrid")?;
                    port.dispatch_grid = Some(GridField {
                        offset: offset.u32("its offset")?,
                        component: component.choice("its component type", ComponentType::from_repr)?,
                        count: count.u32("its number of components")?,
                    });
                }
            }
        }
        Ok(())
    }
}

/// A negative number stands for none.
fn optional_index(value: &Metadata, what: &str) -> Result<Option<u32>> {
    value.u32(what).map(|index| (index.cast_signed() >= 0).then_some(index))
}
