//! Root signatures: the RTS0 part.
//!
//! The model holds D3D12's numbers as they are, so that a faulty root signature can still be shown.

mod binary;
mod coverage;
mod names;
mod syntax;
mod validate;

use crate::diagnostic::Span;

/// The numbers of versions 1.0, 1.1 and 1.2.
pub const V1_0: u32 = 1;
pub const V1_1: u32 = 2;
pub const V1_2: u32 = 3;

pub use self::names::{DATA_VOLATILE, DESCRIPTORS_VOLATILE};

#[derive(Clone, Default)]
pub struct RootSignature {
    pub version: u32,
    pub flags: u32,
    pub parameters: Vec<Parameter>,
    pub samplers: Vec<StaticSampler>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Parameter {
    pub visibility: u32,
    pub kind: ParameterKind,
    pub span: Span,
}

#[derive(Clone)]
pub enum ParameterKind {
    Table(Vec<Range>),
    Constants(Constants),
    /// A CBV, an SRV or a UAV.
    Descriptor(crate::dxil::ResourceClass, Descriptor),
}

#[derive(Clone, Copy, Default)]
pub struct Constants {
    pub register: u32,
    pub space: u32,
    pub count: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Descriptor {
    pub register: u32,
    pub space: u32,
    pub flags: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Range {
    /// The number of a [`ResourceClass`](crate::dxil::ResourceClass).
    pub class: u32,
    /// -1 is unbounded.
    pub count: u32,
    pub register: u32,
    pub space: u32,
    pub flags: u32,
    /// Its place in the table; -1 follows the range before it.
    pub offset: u32,
    pub span: Span,
}

/// The three floats are held as their bits.
#[derive(Clone, Copy, Default)]
pub struct StaticSampler {
    pub filter: u32,
    pub address: [u32; 3],
    pub mip_lod_bias: u32,
    pub max_anisotropy: u32,
    pub comparison: u32,
    pub border: u32,
    pub min_lod: u32,
    pub max_lod: u32,
    pub register: u32,
    pub space: u32,
    pub visibility: u32,
    pub flags: u32,
    pub span: Span,
}

/// A record's words in the order of the part, stated once for reading and writing.
pub trait Record: Copy + Default {
    fn words(&mut self, version: u32) -> impl Iterator<Item = &mut u32>;
}

impl Record for Constants {
    fn words(&mut self, _: u32) -> impl Iterator<Item = &mut u32> {
        [&mut self.register, &mut self.space, &mut self.count].into_iter()
    }
}

impl Record for Descriptor {
    fn words(&mut self, version: u32) -> impl Iterator<Item = &mut u32> {
        [&mut self.register, &mut self.space].into_iter().chain((version >= V1_1).then_some(&mut self.flags))
    }
}

impl Record for Range {
    fn words(&mut self, version: u32) -> impl Iterator<Item = &mut u32> {
        let first = [&mut self.class, &mut self.count, &mut self.register, &mut self.space];
        first.into_iter().chain((version >= V1_1).then_some(&mut self.flags)).chain([&mut self.offset])
    }
}

impl Record for StaticSampler {
    fn words(&mut self, version: u32) -> impl Iterator<Item = &mut u32> {
        let Self { filter, address: [u, v, w], mip_lod_bias, max_anisotropy, comparison, border, .. } = self;
        let sampling = [filter, u, v, w, mip_lod_bias, max_anisotropy, comparison, border];
        let rest = [&mut self.min_lod, &mut self.max_lod, &mut self.register, &mut self.space, &mut self.visibility];
        sampling.into_iter().chain(rest).chain((version >= V1_2).then_some(&mut self.flags))
    }
}

#[cfg(test)]
mod tests;
