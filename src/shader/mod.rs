//! The model of a shader. Every dialect's reader produces it, and every report consumes it.

mod entry;
mod library;
pub(crate) mod mangling;
mod member;
mod plan;
pub(crate) mod registers;
mod resource;

pub use entry::*;
pub use library::*;
pub use member::*;
pub use plan::*;
pub use resource::{Binding, HeapResource, Resource};

use crate::diagnostic::{Error, Span};
use crate::dxil::{ResourceClass, ShaderFlags, Stage, Version};

/// What a module is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The stage of its profile.
    pub stage: Stage,
    /// The shader model, such as 6.5.
    pub shader_model: Version,
    /// The version of DXIL.
    pub dxil: Version,
    /// The version of the validator that is to check it; 0.0 means the latest.
    pub validator: Version,
}

impl Target {
    pub(crate) fn validator_at_least(&self, major: u32, minor: u32) -> bool {
        self.validator == Version::default() || self.validator >= Version::new(major, minor)
    }

    /// The profile as DXC spells it, such as `cs_6_5`.
    pub fn profile(&self) -> String {
        let Version { major, minor } = self.shader_model;
        format!("{}_{major}_{minor}", self.stage.profile().unwrap_or("lib"))
    }
}

/// A shader or a library of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shader {
    /// What it is compiled for.
    pub target: Target,
    /// The bound resources, by class and then in the order of their records.
    pub resources: Vec<Resource>,
    /// The types of resource that it takes from descriptor heaps; `None` when its code was not read.
    pub heap_resources: Option<Vec<HeapResource>>,
    /// Its entry points. Only a library has more than one.
    pub entry_points: Vec<EntryPoint>,
    /// The functions that a library defines, its entry points among them.
    pub functions: Vec<LibraryFunction>,
    /// The subobjects of a library.
    pub subobjects: Vec<Subobject>,
    /// Its own root signature, as the bytes of an RTS0 part.
    pub root_signature: Option<Vec<u8>>,
    /// The compiler that made it, as that names itself.
    pub compiler: Option<String>,
    /// What it uses and assumes.
    pub flags: ShaderFlags,
    /// Whether DXC took the names and members out. They are then in its container's STAT part, if anywhere.
    pub names_stripped: bool,
    /// The faults that cost it some details, such as members, which are left out.
    pub passed_over: Option<Error>,
    /// Whether signature elements say what the code uses. Validators up to 1.4 know no such marks.
    pub(crate) knows_usage: bool,
    /// The words of `!dx.viewIdState`: which inputs each output depends on.
    pub(crate) view_id_state: Option<(Vec<u32>, Span)>,
}

impl Shader {
    pub(crate) fn new(target: Target, resources: Vec<Resource>, entry_points: Vec<EntryPoint>) -> Self {
        let flags = ShaderFlags::empty();
        Self {
            target,
            resources,
            heap_resources: None,
            entry_points,
            functions: Vec::new(),
            subobjects: Vec::new(),
            root_signature: None,
            compiler: None,
            flags,
            names_stripped: false,
            passed_over: None,
            knows_usage: target.validator_at_least(1, 5),
            view_id_state: None,
        }
    }

    /// The resources of one class.
    pub fn resources_of(&self, class: ResourceClass) -> impl Iterator<Item = &Resource> + Clone {
        self.resources.iter().filter(move |resource| resource.ty.class == class)
    }

    /// The resources in the order in which DXC lists them.
    pub(crate) fn resources_in_dxc_order(&self) -> impl Iterator<Item = &Resource> + Clone {
        ResourceClass::DXC_ORDER.into_iter().flat_map(|class| self.resources_of(class))
    }

    /// The entry point of a shader that is not a library.
    pub(crate) fn sole_entry(&self) -> Option<&EntryPoint> {
        self.entry_points.first().filter(|_| self.target.stage != Stage::Library)
    }
}
