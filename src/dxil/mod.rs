//! The DXIL ABI: its numbers and their names. Knows nothing of IR, containers or files.

mod flags;
mod properties;
pub(crate) mod records;
mod resource;
mod signature;
mod stage;

pub use flags::{FeatureFlags, ShaderFlags};
pub use properties::{MergeConflict, PropertyField, ResourceProperties};
pub use resource::{ComponentType, FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerMode};
pub use signature::{Interpolation, SystemValue};
pub use stage::{Stage, Version};

/// The address space of `groupshared` memory.
pub(crate) const GROUP_SHARED_SPACE: u32 = 3;

/// The triple in all DXIL bitcode, and so in DXC's listings.
pub(crate) const DXIL_TRIPLE: &str = "dxil-ms-dx";
