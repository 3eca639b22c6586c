//! The records of resources and functions.

use serde::{Serialize, Serializer};

use super::field::{NULL, NullIfEmpty, Record, RecordField, record};
use super::nodes::NodeRecord;
use super::stages::*;
use super::tables::{TableKind, TableReader, TableWriter};
use crate::container::contents::{Coded, Compare, Difference, FlagList, as_text, contents};
use crate::diagnostic::Result;
use crate::diagnostic::cursor::Cursor;
use crate::dxil::{FeatureFlags, ResourceClass, ResourceKind, Stage, StageSet, Version};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct ResourceFlags: u32 {
        const GLOBALLY_COHERENT = 1;
        const HAS_COUNTER = 1 << 1;
        const RASTERIZER_ORDERED = 1 << 2;
        const DYNAMIC_INDEXING = 1 << 3;
        const ATOMIC64 = 1 << 4;
        const REORDER_COHERENT = 1 << 5;
    }

    /// All but the first come only with the records of [`super::stages`].
    #[derive(Clone, Copy, PartialEq)]
    pub struct FunctionFlags: u16 {
        const PROGRAM_ENTRY = 1;
        const OUTPUT_POSITION_PRESENT = 1 << 1;
        const DEPTH_OUTPUT = 1 << 2;
        const SAMPLE_FREQUENCY = 1 << 3;
        const USES_VIEW_ID = 1 << 4;
    }
}

record! {
    Resources:
    pub struct ResourceRecord named by name {
        pub class: Coded<ResourceClass>,
        pub kind: Coded<ResourceKind>,
        pub id: u32,
        pub space: u32,
        pub lower_bound: u32,
        pub upper_bound: u32,
        pub name: String,
        pub flags: FlagList<ResourceFlags>,
    }
}

contents! {
    pub struct FunctionRecord named by name {
        pub name: String,
        pub mangled_name: String,
        pub stage: Coded<Stage>,
        /// Rows of the table of resources.
        pub resources: NullIfEmpty<u32>,
        pub dependencies: NullIfEmpty<String>,
        pub payload_size: u32,
        pub attribute_size: u32,
        pub features: FlagList<FeatureFlags>,
        pub stages: StageList,
        pub lowest_target: LowestTarget,
        /// From validator 1.8 on.
        pub shader: Option<ShaderRecord>,
    }
}

contents! {
    pub struct ShaderRecord {
        /// 0 if it asks for none, as is the next.
        pub min_wave_lanes: u8,
        pub max_wave_lanes: u8,
        pub flags: FlagList<FunctionFlags>,
        pub settings: Option<StageRecord>,
    }
}

impl FunctionRecord {
    /// 0 where it is not stated.
    pub fn group_shared_bytes(&self) -> u32 {
        match self.shader.as_ref().and_then(|shader| shader.settings.as_ref()) {
            Some(StageRecord::Node(record)) => record.group_shared_bytes,
            Some(StageRecord::Compute(record)) => record.group_shared_bytes,
            Some(StageRecord::Mesh(record)) => record.group_shared_bytes,
            Some(StageRecord::Amplification(record)) => record.group_shared_bytes,
            _ => 0,
        }
    }
}

impl Record for FunctionRecord {
    const TABLE: TableKind = TableKind::Functions;

    fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let mut function = Self {
            mangled_name: RecordField::read(row, from)?,
            name: RecordField::read(row, from)?,
            resources: RecordField::read(row, from)?,
            dependencies: RecordField::read(row, from)?,
            stage: RecordField::read(row, from)?,
            payload_size: RecordField::read(row, from)?,
            attribute_size: RecordField::read(row, from)?,
            features: RecordField::read(row, from)?,
            stages: StageList(StageSet::from_bits(RecordField::read(row, from)?)),
            lowest_target: LowestTarget::from_word(RecordField::read(row, from)?),
            shader: None,
        };
        if !row.rest().is_empty() {
            function.shader = Some(ShaderRecord {
                min_wave_lanes: RecordField::read(row, from)?,
                max_wave_lanes: RecordField::read(row, from)?,
                flags: RecordField::read(row, from)?,
                settings: StageRecord::read(function.stage.known(), row, from)?,
            });
        }
        Ok(function)
    }

    fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        self.mangled_name.write(row, to);
        self.name.write(row, to);
        self.resources.write(row, to);
        self.dependencies.write(row, to);
        self.stage.write(row, to);
        self.payload_size.write(row, to);
        self.attribute_size.write(row, to);
        self.features.write(row, to);
        self.stages.0.bits().write(row, to);
        self.lowest_target.word().write(row, to);
        if let Some(shader) = &self.shader {
            shader.min_wave_lanes.write(row, to);
            shader.max_wave_lanes.write(row, to);
            shader.flags.write(row, to);
            shader.settings.as_ref().map_or(NULL, |settings| settings.add(to)).write(row, to);
        }
    }
}

/// Declares which record each stage has.
macro_rules! stage_records {
    ($($stage:ident($record:ty),)*) => {
        #[derive(Clone, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum StageRecord {
            $($stage($record),)*
        }

        impl StageRecord {
            fn read(stage: Option<Stage>, row: &mut Cursor, from: &TableReader) -> Result<Option<Self>> {
                let is_null = u32::read(&mut { *row }, from)? == NULL;
                Ok(match stage.filter(|_| !is_null) {
                    $(Some(Stage::$stage) => Some(Self::$stage(RecordField::read(row, from)?)),)*
                    _ => {
                        from.met_unknown_fields.update(|met| met || !is_null);
                        u32::read(row, from).map(|_| None)?
                    }
                })
            }

            fn add(&self, to: &mut TableWriter) -> u32 {
                match self {
                    $(Self::$stage(record) => record.add(to),)*
                }
            }
        }

        impl Compare for StageRecord {
            fn difference(&self, derived: &Self) -> Option<Difference> {
                match (self, derived) {
                    $((Self::$stage(stated), Self::$stage(derived)) => stated.difference(derived),)*
                    _ => Some(Difference::between(self, derived)),
                }
            }
        }
    };
}

stage_records! {
    Node(NodeRecord),
    Vertex(VertexRecord),
    Pixel(PixelRecord),
    Hull(HullRecord),
    Domain(DomainRecord),
    Geometry(GeometryRecord),
    Compute(ComputeRecord),
    Mesh(MeshRecord),
    Amplification(AmplificationRecord),
}

#[derive(Clone, Copy, PartialEq)]
pub struct StageList(pub StageSet);

impl Serialize for StageList {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        let set = (0..u32::BITS).filter(|bit| self.0.bits() >> bit & 1 == 1);
        to.collect_seq(set.map(Coded::<Stage>::new))
    }
}

impl Compare for StageList {}

contents! {
    /// The lowest profile that can run a function.
    pub struct LowestTarget {
        pub stage: Coded<Stage>,
        pub shader_model: ShaderModel,
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct ShaderModel(#[serde(serialize_with = "as_text")] pub Version);

impl Compare for ShaderModel {}

impl LowestTarget {
    fn from_word(word: u32) -> Self {
        Self { stage: Coded::new(word >> 16), shader_model: ShaderModel(Version::new(word >> 4 & 0xFFF, word & 0xF)) }
    }

    fn word(&self) -> u32 {
        self.stage.0 << 16 | self.shader_model.0.major << 4 | self.shader_model.0.minor
    }
}
