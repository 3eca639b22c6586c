//! What an entry point reads from and writes to the pipeline.

use crate::diagnostic::Span;
use crate::dxil::{ComponentType, Interpolation, SystemValue};

/// The three signatures of an entry point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signatures {
    /// What it reads.
    pub input: Vec<SignatureElement>,
    /// What it writes.
    pub output: Vec<SignatureElement>,
    /// A hull or domain shader's patch constants, or a mesh shader's per-primitive outputs.
    pub patch: Vec<SignatureElement>,
}

impl Signatures {
    pub(crate) fn all(&self) -> [&[SignatureElement]; 3] {
        [&self.input, &self.output, &self.patch]
    }

    pub(crate) fn writes_position(&self) -> bool {
        self.output.iter().any(|element| element.system_value == SystemValue::Position)
    }

    pub(crate) fn writes_depth(&self) -> bool {
        use SystemValue::{Depth, DepthGreaterEqual, DepthLessEqual};
        self.output.iter().any(|element| matches!(element.system_value, Depth | DepthLessEqual | DepthGreaterEqual))
    }

    /// Whether an input makes a pixel shader run once for each sample.
    pub(crate) fn reads_per_sample(&self) -> bool {
        use Interpolation::{LinearNoperspectiveSample, LinearSample};
        self.input.iter().any(|element| {
            element.system_value == SystemValue::SampleIndex
                || matches!(element.interpolation, LinearSample | LinearNoperspectiveSample)
        })
    }
}

/// One semantic of a signature. It has a row for each of its semantic indices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SignatureElement {
    /// The semantic, without its index.
    pub semantic: String,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    /// What it means to the pipeline.
    pub system_value: SystemValue,
    /// The type of its components.
    pub component: ComponentType,
    /// How it is interpolated.
    pub interpolation: Interpolation,
    /// How many components a row has.
    pub columns: u8,
    /// Its first register and component, unless it takes none.
    pub position: Option<(u32, u8)>,
    /// The output stream of a geometry shader.
    pub stream: u8,
    /// The components that the code uses, from its own first.
    pub used_mask: u8,
    /// The components that the code indexes dynamically.
    pub dynamic_mask: u8,
    /// The indices past the last row. Older DXC gave a mesh shader's outputs those of every vertex.
    pub(crate) surplus_indices: Vec<u32>,
    /// The number by which the code refers to it.
    pub(crate) id: u32,
    pub(crate) span: Span,
}

/// Where an element is written makes no difference.
impl PartialEq for SignatureElement {
    fn eq(&self, other: &Self) -> bool {
        let kind = |it: &Self| (it.system_value, it.component, it.interpolation);
        let place = |it: &Self| (it.columns, it.position, it.stream, it.used_mask, it.dynamic_mask);
        (&self.semantic, &self.indices, kind(self), place(self))
            == (&other.semantic, &other.indices, kind(other), place(other))
    }
}

impl Eq for SignatureElement {}

impl SignatureElement {
    /// The most vertices or primitives that a mesh shader makes.
    pub(crate) const MOST_VERTICES: usize = 256;

    /// The components of its registers that it takes.
    pub fn mask(&self) -> u8 {
        ((1 << self.columns) - 1) << self.first_column()
    }

    /// The components of its registers that the code uses.
    pub fn used(&self) -> u8 {
        self.used_mask << self.first_column()
    }

    /// A system value's semantic as Microsoft spells it; any other as it is written.
    pub(crate) fn canonical_semantic(&self) -> String {
        match self.system_value {
            SystemValue::Arbitrary => self.semantic.clone(),
            value => format!("SV_{value}"),
        }
    }

    /// All the indices that its record has.
    pub(crate) fn stated_indices(&self) -> impl Iterator<Item = u32> {
        self.indices.iter().chain(&self.surplus_indices).copied()
    }

    fn first_column(&self) -> u8 {
        self.position.map_or(0, |position| position.1)
    }
}
