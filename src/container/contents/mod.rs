//! What each part says, as typed values: `dump` serializes them, and `check` compares them.

mod compare;
mod values;

use serde::Serialize;

pub(crate) use self::compare::{Compare, Difference, contents};
pub(crate) use self::values::{Coded, FlagList, Hex, Mask, NumberedEnum, as_text, numbered};
use super::debug::{CompilerVersion, DebugName, SourceInfo};
use super::program::{ProgramPart, ShaderHash, read_features};
use super::psv::{PipelineState, Psv};
use super::rdat::RuntimeData;
use super::signature::{self, SignatureRow};
use super::{Part, PartName};
use crate::diagnostic::Result;
use crate::dxil::{FeatureFlags, Stage, Version};
use crate::root_signature::RootSignature;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Contents {
    Program {
        #[serde(serialize_with = "as_text")]
        stage: Stage,
        #[serde(serialize_with = "as_text")]
        shader_model: Version,
        #[serde(serialize_with = "as_text")]
        dxil_version: Version,
        bitcode_size: usize,
    },
    Features {
        features: FlagList<FeatureFlags>,
    },
    Hash {
        includes_source: bool,
        md5: Hex,
    },
    Signature {
        elements: Vec<SignatureRow>,
    },
    RootSignature(RootSignatureText),
    PipelineState(PipelineState),
    RuntimeData(RuntimeData),
    CompilerVersion(CompilerVersion),
    DebugName(DebugName),
    SourceInfo(SourceInfo),
}

impl Contents {
    /// `None` for a part that is not decoded. `stage` is the program's, which the first version of PSV0 does not state.
    pub fn read(part: &Part, stage: Option<Stage>) -> Result<Option<Self>> {
        let cursor = part.cursor();
        Ok(Some(match part.name {
            PartName::DXIL | PartName::ILDB => {
                let ProgramPart { stage, shader_model, dxil, bitcode } = ProgramPart::read(cursor)?;
                Self::Program { stage, shader_model, dxil_version: dxil, bitcode_size: bitcode.rest().len() }
            }
            PartName::SFI0 => Self::Features { features: FlagList(read_features(cursor)?) },
            PartName::HASH => {
                let hash = ShaderHash::read(cursor)?;
                Self::Hash { includes_source: hash.includes_source(), md5: Hex(hash.md5.into()) }
            }
            PartName::ISG1 | PartName::OSG1 | PartName::PSG1 => Self::Signature { elements: signature::read(cursor)? },
            PartName::RTS0 => Self::RootSignature(RootSignatureText::of(&RootSignature::read(cursor)?)),
            PartName::PSV0 => Self::PipelineState(Psv::read(cursor, stage)?.contents()?),
            PartName::RDAT => Self::RuntimeData(RuntimeData::read(cursor)?),
            PartName::VERS => Self::CompilerVersion(CompilerVersion::read(cursor)?),
            PartName::ILDN => Self::DebugName(DebugName::read(cursor)?),
            PartName::SRCI => Self::SourceInfo(SourceInfo::read(cursor)?),
            _ => return Ok(None),
        }))
    }
}

/// A root signature in HLSL's syntax.
#[derive(Serialize)]
pub struct RootSignatureText {
    version: String,
    elements: Vec<String>,
}

impl RootSignatureText {
    pub fn of(signature: &RootSignature) -> Self {
        Self { version: signature.version_name().to_string(), elements: signature.elements() }
    }
}
