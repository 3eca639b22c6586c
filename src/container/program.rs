//! The parts that hold or describe the program: DXIL and ILDB, HASH and SFI0.

use md5::{Digest, Md5};
use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::{Part, PartName};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Result, Span, ensure};
use crate::dxil::{FeatureFlags, Stage, Version};
use crate::shader::Target;

const MAGIC: [u8; 4] = *b"DXIL";
/// The bitcode's offset counts from the magic.
const MAGIC_AT: usize = std::mem::offset_of!(ProgramHeader, magic);

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct ProgramHeader {
    /// The major version in the high four bits.
    shader_model: u8,
    unused: u8,
    stage: U16,
    /// In words, with this header.
    size: U32,
    magic: [u8; 4],
    dxil_minor: u8,
    dxil_major: u8,
    reserved: U16,
    bitcode_offset: U32,
    bitcode_size: U32,
}

/// A DXIL, ILDB or STAT part.
pub struct ProgramPart<'a> {
    pub stage: Stage,
    pub shader_model: Version,
    pub dxil: Version,
    pub bitcode: Cursor<'a>,
}

impl<'a> ProgramPart<'a> {
    pub fn read(part: Cursor<'a>) -> Result<Self> {
        let header: &ProgramHeader = { part }.record("the program header")?;
        ensure!(header.magic == MAGIC, part.span(), "the program header lacks the mark `DXIL`");
        let stage = Stage::from_repr(header.stage.get().into());
        { part }.split(header.size.get(), 4, "the program")?;
        let mut bitcode = part.seek(header.bitcode_offset.get().saturating_add(MAGIC_AT as u32), "the bitcode")?;
        Ok(Self {
            stage: stage.ok_or_else(|| part.error(format!("unknown shader stage {}", header.stage)))?,
            shader_model: Version::new((header.shader_model >> 4).into(), (header.shader_model & 0xF).into()),
            dxil: Version::new(header.dxil_major.into(), header.dxil_minor.into()),
            bitcode: bitcode.split(header.bitcode_size.get(), 1, "the bitcode")?,
        })
    }

    pub fn write(target: &Target, bitcode: &[u8], at: Span) -> Result<Vec<u8>> {
        let Target { stage, shader_model, dxil, .. } = *target;
        let fits = shader_model.major.max(shader_model.minor) < 16 && dxil.major.max(dxil.minor) < 256;
        ensure!(fits, at, "a container cannot hold shader model {shader_model} with DXIL {dxil}");
        Ok(ProgramPart { stage, shader_model, dxil, bitcode: Cursor::new(&[], 0) }.with_bitcode(bitcode))
    }

    /// The data of a part that has the same header and other bitcode.
    pub fn with_bitcode(&self, bitcode: &[u8]) -> Vec<u8> {
        let Self { stage, shader_model, dxil, .. } = *self;
        let header = ProgramHeader {
            shader_model: (shader_model.major << 4 | shader_model.minor) as u8,
            unused: 0,
            stage: U16::new(stage as u16),
            size: U32::new((size_of::<ProgramHeader>() + bitcode.len()).div_ceil(4) as u32),
            magic: MAGIC,
            dxil_minor: dxil.minor as u8,
            dxil_major: dxil.major as u8,
            reserved: U16::ZERO,
            bitcode_offset: U32::new((size_of::<ProgramHeader>() - MAGIC_AT) as u32),
            bitcode_size: U32::new(bitcode.len() as u32),
        };
        [header.as_bytes(), bitcode].concat()
    }
}

/// The HASH part.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct ShaderHash {
    flags: U32,
    pub md5: [u8; 16],
}

impl ShaderHash {
    pub fn of(bitcode: &[u8], includes_source: bool) -> Self {
        Self { flags: U32::new(includes_source.into()), md5: Md5::digest(bitcode).into() }
    }

    /// The part, unless the target's validator is one that refuses it.
    pub fn part(self, target: &Target, at: Span) -> Option<Part<'static>> {
        target.validator_at_least(1, 5).then(|| Part::new(PartName::HASH, self.as_bytes().to_vec(), at))
    }

    pub fn read(mut part: Cursor) -> Result<Self> {
        part.record("the hash").copied()
    }

    pub fn includes_source(self) -> bool {
        self.flags.get() & 1 != 0
    }
}

pub fn read_features(mut part: Cursor) -> Result<FeatureFlags> {
    part.record::<U64>("the feature mask").map(|bits| FeatureFlags::from_bits_retain(bits.get()))
}
