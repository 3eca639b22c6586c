//! The nodes of a work graph.

use crate::dxil::{ComponentType, NodeLaunch, NodePortFlags, NodePortKind};

/// What a node shader declares, beside its thread counts and wave size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// How it is launched.
    pub launch: NodeLaunch,
    /// Its name in the graph.
    pub id: Option<NodeId>,
    /// Whether it is marked as able to take input from outside the graph.
    pub is_program_entry: bool,
    /// Its record in the table of local root arguments.
    pub local_root_arguments_index: Option<u32>,
    /// The node whose input it also receives.
    pub shares_input_of: Option<NodeId>,
    /// Its grid of thread groups, if that is fixed.
    pub dispatch_grid: Option<[u32; 3]>,
    /// The largest grid that an input record may ask for.
    pub max_dispatch_grid: Option<[u32; 3]>,
    /// How deep it may launch itself.
    pub max_recursion_depth: u32,
    /// What it receives. A valid node has at most one input.
    pub inputs: Vec<NodePort>,
    /// Where it sends records.
    pub outputs: Vec<NodePort>,
}

/// Names a node of a work graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeId {
    /// The name, which the nodes of an array share.
    pub name: String,
    /// The index in that array.
    pub index: u32,
}

/// An input or an output of a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodePort {
    /// Its type in HLSL.
    pub kind: NodePortKind,
    /// What qualifies it.
    pub flags: NodePortFlags,
    /// The node that an output leads to.
    pub target: Option<NodeId>,
    /// The bytes of a record; 0 if records are empty.
    pub record_size: u32,
    /// The alignment of a record, where it is stated.
    pub record_alignment: Option<u32>,
    /// Where a record holds its `SV_DispatchGrid`.
    pub dispatch_grid: Option<GridField>,
    /// How many records a thread group may receive or send; 0 if that is not stated.
    pub max_records: u32,
    /// The index of the output whose budget of records this one shares.
    pub max_records_shared_with: Option<u32>,
    /// How many nodes an array of outputs leads to: `u32::MAX` if unbounded, and 0 if it is no array.
    pub array_size: u32,
    /// Whether the graph may lack nodes that it leads to.
    pub allows_sparse_nodes: bool,
}

impl NodePort {
    /// Metadata holds both in one word.
    pub(crate) fn split_kind_and_flags(word: u32) -> Option<(NodePortKind, NodePortFlags)> {
        let flags = NodePortFlags::from_bits_retain(word & !NodePortKind::MASK);
        Some((NodePortKind::from_repr(word & NodePortKind::MASK)?, flags))
    }
}

/// The `SV_DispatchGrid` member of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridField {
    /// Its offset in the record, in bytes.
    pub offset: u32,
    /// The type of its components.
    pub component: ComponentType,
    /// How many components it has.
    pub count: u32,
}
