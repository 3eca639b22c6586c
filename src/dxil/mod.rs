//! The DXIL ABI: its numbers and their names. Knows nothing of IR, containers or files.

mod flags;
pub(crate) mod intrinsics;
pub(crate) mod operations;
mod properties;
pub(crate) mod records;
mod resource;
mod signature;
mod stage;

pub use flags::{FeatureFlags, ShaderFlags};
pub use properties::{MergeConflict, PropertyField, ResourceProperties};
pub use resource::*;
pub use signature::*;
pub use stage::*;

/// The address space of `groupshared` memory.
pub(crate) const GROUP_SHARED_SPACE: u32 = 3;

/// The triple in all DXIL bitcode, and so in DXC's listings.
pub(crate) const DXIL_TRIPLE: &str = "dxil-ms-dx";
