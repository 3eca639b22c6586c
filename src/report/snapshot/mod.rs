//! The JSON of `reflect`, as types of its own. Users commit it, so a change to the model cannot change it.
//!
//! A key whose value is `None` here is absent there, unless its description says that it is null.

mod entries;
mod library;
mod resources;
mod version_1;

use std::io::{self, Write};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};

pub use self::entries::*;
pub use self::library::*;
pub use self::resources::*;
use super::{flag_names, json, json_text};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::root_signature::RootSignature;
use crate::root_signature::schema::RootSignatureData;
use crate::shader::Shader;

/// What `dxmeta reflect --format json` writes, and `dxmeta diff` reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Snapshot {
    /// The version of this schema. Within one, keys keep their names and meanings.
    pub version: u32,
    /// A shader for each file, in the order given.
    pub shaders: Vec<ShaderData>,
}

/// A shader, or a library of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ShaderData {
    /// The file's name, as it was given.
    pub file: String,
    /// Such as `cs_6_5`.
    pub profile: String,
    /// Such as `compute`, `pixel` or `library`.
    pub stage: String,
    /// Such as `6.5`.
    pub shader_model: String,
    /// Such as `1.5`.
    pub dxil_version: String,
    /// The validator that it is made for; `0.0` means the latest.
    pub validator_version: String,
    /// The compiler that made it, as that names itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler: Option<String>,
    /// Whether its resources' names and members were taken out.
    #[serde(default)]
    pub names_stripped: bool,
    /// Cbuffers, samplers, SRVs and UAVs, each class in the order of its records.
    pub resources: Vec<ResourceData>,
    /// What the code takes from descriptor heaps. Absent where the input has no code to tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap_resources: Option<Vec<HeapResourceData>>,
    /// Its own root signature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root_signature: Option<EmbeddedRootSignature>,
    /// Its entry points. Only a library has other than one.
    pub entry_points: Vec<EntryData>,
    /// The functions that a library defines, its entry points among them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<FunctionData>,
    /// The subobjects of a library.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subobjects: Vec<SubobjectData>,
    /// Its flags in bit order, such as `wave_ops`; `bit_40` for one that has no name.
    pub flags: Vec<String>,
    /// The optional hardware features that it needs, named as flags are.
    pub features: Vec<String>,
    /// Whether it was read from version 1, which holds less.
    #[serde(skip)]
    pub(crate) is_version_1: bool,
}

/// A root signature in a shader or a library.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum EmbeddedRootSignature {
    /// One that could be read.
    Decoded(RootSignatureData),
    /// One that could not.
    Unreadable {
        /// Its bytes in hex.
        bytes: String,
    },
}

impl EmbeddedRootSignature {
    fn new(bytes: &[u8]) -> Self {
        match RootSignature::read(Cursor::new(bytes, 0)) {
            Ok(signature) => Self::Decoded((&signature).into()),
            Err(_) => Self::Unreadable { bytes: bytes.iter().map(|byte| format!("{byte:02x}")).collect() },
        }
    }
}

impl ShaderData {
    /// Describes `shader`, which is in `file`.
    pub fn new(file: impl Into<String>, shader: &Shader) -> Self {
        let (target, mut members) = (&shader.target, MemberLists::default());
        Self {
            file: file.into(),
            profile: target.profile(),
            stage: target.stage.to_string(),
            shader_model: target.shader_model.to_string(),
            dxil_version: target.dxil.to_string(),
            validator_version: target.validator.to_string(),
            compiler: shader.compiler.clone(),
            names_stripped: shader.names_stripped,
            resources: shader.resources_in_dxc_order().map(|it| ResourceData::new(it, &mut members)).collect(),
            heap_resources: shader.heap_resources.as_ref().map(|all| all.iter().map(HeapResourceData::new).collect()),
            root_signature: shader.root_signature.as_deref().map(EmbeddedRootSignature::new),
            entry_points: shader.entry_points.iter().map(EntryData::new).collect(),
            functions: shader.functions.iter().map(|it| FunctionData::new(it, shader)).collect(),
            subobjects: shader.subobjects.iter().map(SubobjectData::new).collect(),
            flags: flag_names(shader.flags),
            features: flag_names(shader.flags.features()),
            is_version_1: false,
        }
    }
}

impl Snapshot {
    /// The version that is written.
    pub const VERSION: u32 = 2;

    /// A snapshot of these shaders.
    pub fn new(shaders: impl IntoIterator<Item = ShaderData>) -> Self {
        Self { version: Self::VERSION, shaders: shaders.into_iter().collect() }
    }

    /// Writes it as JSON, with a line for each resource, member and signature element.
    pub fn write_json(&self, output: impl Write) -> io::Result<()> {
        json::write(output, self, 3)
    }

    /// The JSON Schema of what [`Self::write_json`] writes.
    pub fn json_schema() -> String {
        json_text(&SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<Self>())
    }

    /// Reads version 1 or 2.
    pub(crate) fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let parsed = serde_json::from_str::<Self>(text);
        // Another version may not parse as this one.
        let version = match &parsed {
            Ok(snapshot) => Some(snapshot.version),
            Err(_) => serde_json::from_str(text).ok().map(|head: Head| head.version),
        };
        if let Some(version @ (0 | 3..)) = version {
            let at = Span::at(text.find("\"version\"").unwrap_or(0));
            let message = format!("this snapshot has version {version}, but only 1 and 2 are known");
            return Err(error(at, message).help("use a later dxmeta").kind(ErrorKind::Unsupported));
        }
        let mut snapshot = parsed.map_err(|failure| {
            let line: usize = text.split_inclusive('\n').take(failure.line().saturating_sub(1)).map(str::len).sum();
            let message = failure.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |split| split.0);
            error(Span::at(line + failure.column().saturating_sub(1)), format!("this is not a snapshot: {cause}"))
                .kind(ErrorKind::Syntax)
        })?;
        if snapshot.version == 1 {
            snapshot.shaders.iter_mut().for_each(ShaderData::adopt_version_1);
        }
        Ok(snapshot)
    }
}

fn is_false(truth: &bool) -> bool {
    !truth
}
