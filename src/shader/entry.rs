//! Entry points and their signatures.

use crate::diagnostic::Span;
use crate::dxil::{ComponentType, Interpolation, Stage, SystemValue};

/// A function that the pipeline calls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name.
    pub name: String,
    /// Its stage.
    pub stage: Stage,
    /// The size of its thread group.
    pub threads: Option<[u32; 3]>,
    /// The wave sizes that it asks for.
    pub wave_size: Option<WaveSize>,
    /// What it reads from and writes to the pipeline.
    pub signatures: Signatures,
    /// The settings that only its stage has.
    pub state: Option<StageState>,
    pub(crate) span: Span,
    /// Where the thread counts are written.
    pub(crate) threads_span: Span,
}

impl EntryPoint {
    pub(crate) fn new(name: String, stage: Stage, span: Span) -> Self {
        let signatures = Signatures::default();
        Self { name, stage, threads: None, wave_size: None, signatures, state: None, span, threads_span: span }
    }
}

/// The operands of `[WaveSize(...)]`; one that is left out is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct WaveSize {
    pub min: u32,
    pub max: u32,
    pub preferred: u32,
}

/// The settings of a stage, with the numbers that DXIL gives its enums.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum StageState {
    Geometry {
        input_primitive: u32,
        max_vertices: u32,
        stream_mask: u32,
        output_topology: u32,
        instances: u32,
    },
    Domain {
        domain: u32,
        input_control_points: u32,
    },
    Hull {
        input_control_points: u32,
        output_control_points: u32,
        domain: u32,
        partitioning: u32,
        output_primitive: u32,
    },
    Mesh {
        max_vertices: u32,
        max_primitives: u32,
        output_topology: u32,
        payload_size: u32,
    },
    Amplification {
        payload_size: u32,
    },
}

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
}

/// One semantic of a signature. It has a row for each of its semantic indices.
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

impl SignatureElement {
    /// The components of its registers that it takes.
    pub fn mask(&self) -> u8 {
        ((1 << self.columns) - 1) << self.first_column()
    }

    /// The components of its registers that the code uses.
    pub fn used(&self) -> u8 {
        self.used_mask << self.first_column()
    }

    fn first_column(&self) -> u8 {
        self.position.map_or(0, |position| position.1)
    }
}
