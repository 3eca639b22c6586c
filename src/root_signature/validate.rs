//! The rules that a root signature must keep by itself.

use super::names::{self, *};
use super::{Parameter, ParameterKind, Range, RootSignature, StaticSampler};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::ResourceClass;

/// D3D12 keeps the spaces from here on for itself.
const RESERVED_SPACES: u32 = 0xFFFF_FFF0;
const DATA_FLAGS: u32 = DATA_VOLATILE | DATA_STATIC_WHILE_SET | DATA_STATIC;
const PLACEMENT_FLAGS: u32 = DESCRIPTORS_VOLATILE | KEEPING_BOUNDS_CHECKS;

impl RootSignature {
    pub fn read_valid(part: Cursor) -> Result<Self> {
        let signature = Self::read(part)?;
        signature.validate().map(|()| signature)
    }

    pub fn validate(&self) -> Result<()> {
        let mut faults = Diagnostics::default();
        faults.keep(known_flags(&ROOT_FLAGS, self.flags, "root flags", self.span));
        self.parameters.iter().for_each(|it| _ = faults.keep(parameter(it)));
        self.samplers.iter().for_each(|it| _ = faults.keep(sampler(it)));
        faults.finish().and_then(|()| self.check_overlaps()).map_err(|faults| faults.within("root signature"))
    }
}

fn known_flags(names: &Names, flags: u32, what: &str, at: Span) -> Result<()> {
    ensure!(names.unknown(flags) == 0, at, "unknown {what} {:#x}", names.unknown(flags));
    Ok(())
}

fn known(name: Option<String>, number: u32, what: &str, at: Span) -> Result<()> {
    name.map(drop).ok_or_else(|| error(at, format!("unknown {what} {number}")))
}

fn register(register: u32, space: u32, at: Span) -> Result<()> {
    ensure!(register != u32::MAX, at, "the register cannot be {register}");
    ensure!(space < RESERVED_SPACES, at, "space {space} is reserved for the system");
    Ok(())
}

/// At most one flag about the data, and one about the descriptors.
fn descriptor_flags(flags: u32, allowed: u32, holder: &str, at: Span) -> Result<()> {
    known_flags(&DESCRIPTOR_FLAGS, flags, "descriptor flags", at)?;
    ensure!(flags & !allowed == 0, at, "{holder} cannot have {}", DESCRIPTOR_FLAGS.flags(flags & !allowed));
    for exclusive in [DATA_FLAGS, PLACEMENT_FLAGS, DESCRIPTORS_VOLATILE | DATA_STATIC] {
        ensure!(
            (flags & exclusive).count_ones() < 2,
            at,
            "{} cannot be combined",
            DESCRIPTOR_FLAGS.flags(flags & exclusive)
        );
    }
    Ok(())
}

fn parameter(&Parameter { visibility, ref kind, span: at }: &Parameter) -> Result<()> {
    known(names::visibility(visibility), visibility, "visibility", at)?;
    match kind {
        ParameterKind::Constants(constants) => register(constants.register, constants.space, at),
        ParameterKind::Descriptor(_, descriptor) => {
            register(descriptor.register, descriptor.space, at)?;
            descriptor_flags(descriptor.flags, DATA_FLAGS, "a root descriptor", at)
        }
        ParameterKind::Table(ranges) => table(ranges),
    }
}

fn table(ranges: &[Range]) -> Result<()> {
    let is_sampler = |range: &Range| range.class == ResourceClass::Sampler as u32;
    // Where an appended range would start; nowhere, after an unbounded one.
    let mut next = Some(0);
    for range @ &Range { count, offset, span: at, .. } in ranges {
        ensure!(ResourceClass::from_repr(range.class).is_some(), at, "unknown range type {}", range.class);
        ensure!(is_sampler(range) == is_sampler(&ranges[0]), at, "a table cannot mix samplers with other descriptors");
        register(range.register, range.space, at)?;
        let (allowed, holder) =
            if is_sampler(range) { (PLACEMENT_FLAGS, "a range of samplers") } else { (u32::MAX, "") };
        descriptor_flags(range.flags, allowed, holder, at)?;
        ensure!(count > 0, at, "a range needs at least one descriptor");
        let start = if offset == u32::MAX { next } else { Some(offset.into()) };
        let start = start
            .ok_or_else(|| error(at, "a range cannot be appended to an unbounded one").help("give it an offset"))?;
        next = (count != u32::MAX).then(|| start + u64::from(count));
        ensure!(next.unwrap_or(start + 1) <= 1 << 32, at, "the range runs past the end of its table");
        ensure!(
            next.is_none() || range.register.checked_add(count - 1).is_some(),
            at,
            "the range runs past the last register"
        );
    }
    Ok(())
}

fn sampler(sampler: &StaticSampler) -> Result<()> {
    let &StaticSampler { filter, comparison, border, max_anisotropy, visibility, span: at, .. } = sampler;
    known(names::filter(filter), filter, "filter", at)?;
    sampler.address.iter().try_for_each(|&mode| known(ADDRESS_MODES.name(mode), mode, "address mode", at))?;
    // D3D12 has 0 for "none", which engines pass when the filter compares nothing.
    if comparison != 0 || names::is_comparison_filter(filter) {
        known(COMPARISONS.name(comparison), comparison, "comparison function", at)?;
    }
    known(BORDERS.name(border), border, "border colour", at)?;
    known(names::visibility(visibility), visibility, "visibility", at)?;
    known_flags(&SAMPLER_FLAGS, sampler.flags, "sampler flags", at)?;
    let [bias, min_lod, max_lod] = [sampler.mip_lod_bias, sampler.min_lod, sampler.max_lod].map(f32::from_bits);
    ensure!((-16.0..=15.99).contains(&bias), at, "the mip LOD bias is {bias}, not from -16 to 15.99");
    ensure!(max_anisotropy <= 16, at, "the maximum anisotropy is {max_anisotropy}, not from 0 to 16");
    ensure!(!min_lod.is_nan() && !max_lod.is_nan(), at, "a limit on the LOD is not a number");
    register(sampler.register, sampler.space, at)
}
