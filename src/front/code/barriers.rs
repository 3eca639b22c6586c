//! What a barrier's operands ask of the shader around it.

use super::OperationCall;
use crate::dxil::operations::DxilOp;

/// The one mode of `Barrier` that needs no thread group.
const GLOBAL_FENCE: u32 = 2;

const UAV_MEMORY: u32 = 1;
const GROUP_SHARED_MEMORY: u32 = 2;
const NODE_MEMORY: u32 = 4 | 8;
/// It stands for whichever memories the shader has.
const ALL_MEMORY: u32 = 0xF;

const GROUP_SYNC: u32 = 1;
const GROUP_SCOPE: u32 = 2;
const DEVICE_SCOPE: u32 = 4;
const REORDER_SCOPE: u32 = 8;

#[derive(Clone, Copy)]
pub struct BarrierNeeds {
    pub group: bool,
    pub node: bool,
    pub reordering: bool,
    /// Whether a `Barrier` of shader model 6.0 can say the same.
    pub has_old_form: bool,
}

impl BarrierNeeds {
    pub fn of(call: OperationCall) -> Option<Self> {
        let (memory, semantics) = match call.op {
            DxilOp::Barrier => {
                let group = call.number("barrierMode").is_some_and(|mode| mode != GLOBAL_FENCE);
                return Some(Self { group, node: false, reordering: false, has_old_form: true });
            }
            DxilOp::BarrierByMemoryType | DxilOp::BarrierByMemoryHandle | DxilOp::BarrierByNodeRecordHandle => {
                (call.number("MemoryTypeFlags").unwrap_or(0), call.number("SemanticFlags").unwrap_or(0))
            }
            _ => return None,
        };
        let (named, on_record) = (if memory == ALL_MEMORY { 0 } else { memory }, DxilOp::BarrierByNodeRecordHandle);
        let is_old = named & !(UAV_MEMORY | GROUP_SHARED_MEMORY) == 0 && semantics < REORDER_SCOPE;
        let fences_uavs = memory & UAV_MEMORY != 0 && semantics & (GROUP_SCOPE | DEVICE_SCOPE) != 0;
        let has_effect = fences_uavs || memory & GROUP_SHARED_MEMORY != 0 || semantics & GROUP_SYNC != 0;
        Some(Self {
            group: named & GROUP_SHARED_MEMORY != 0 || semantics & (GROUP_SYNC | GROUP_SCOPE) != 0,
            node: named & NODE_MEMORY != 0 || call.op == on_record,
            reordering: semantics & REORDER_SCOPE != 0 && call.op != on_record,
            has_old_form: call.op == DxilOp::BarrierByMemoryType && is_old && has_effect,
        })
    }
}
