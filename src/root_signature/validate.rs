//! The rules that a root signature must keep by itself.

use bitflags::Flags;

use super::*;
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, ensure, error};
use crate::dxil::ResourceClass;

/// D3D12 keeps the spaces from here on for itself.
const RESERVED_SPACES: u32 = 0xFFFF_FFF0;

/// A shader record has at most 4096 bytes, of which the shader's identifier takes 32.
const RECORD_DWORDS: u64 = 1016;

impl DescriptorFlags {
    const DATA: Self = Self::DATA_VOLATILE.union(Self::DATA_STATIC_WHILE_SET_AT_EXECUTE).union(Self::DATA_STATIC);
    pub(crate) const DESCRIPTORS: Self = Self::all().difference(Self::DATA);

    /// What a range means in version 1.0.
    pub(crate) fn of_version_1_0(class: ResourceClass) -> Self {
        Self::DESCRIPTORS_VOLATILE | if class == ResourceClass::Sampler { Self::empty() } else { Self::DATA_VOLATILE }
    }
}

impl RootSignature {
    pub(crate) fn read_valid(part: Cursor) -> Result<Self> {
        let signature = Self::read(part)?;
        signature.validate().map(|()| signature)
    }

    /// Reads one that metadata holds as bytes. All of its places are `at`.
    pub(crate) fn read_embedded(bytes: &[u8], at: Span) -> Result<Self> {
        let mut signature = Self::read_valid(Cursor::new(bytes, 0)).map_err(|faults| faults.relocated(|_| at))?;
        signature.span = at;
        Ok(signature)
    }

    /// D3D12 refuses one that is too large, though DXC compiles it. The error points `at`.
    pub(crate) fn check_size(&self, at: Span) -> Result<()> {
        let (mut constants, mut descriptors, mut tables, mut record) = (0, 0, 0, 0u64);
        for parameter in &self.parameters {
            let dwords = u64::from(parameter.dwords());
            // In a shader record, a table is an aligned address too.
            let (total, end) = match parameter.kind {
                ParameterKind::Constants(_) => (&mut constants, record + dwords),
                ParameterKind::Descriptor(_) => (&mut descriptors, record.next_multiple_of(2) + 2),
                ParameterKind::Table(_) => (&mut tables, record.next_multiple_of(2) + 2),
            };
            (*total, record) = (*total + dwords, end);
        }
        let fault = match self.is_local() {
            true if record > RECORD_DWORDS => error(
                at,
                format!("the local root signature takes {record} DWORDs, but a shader record holds {RECORD_DWORDS}"),
            ),
            false if self.dwords() > Self::MAX_DWORDS => {
                let (dwords, most) = (self.dwords(), Self::MAX_DWORDS);
                error(at, format!("the root signature takes {dwords} DWORDs, past the limit of {most}")).help(format!(
                    "root constants take {constants}, root descriptors {descriptors} (2 each) and tables {tables} (1 each)"
                ))
            }
            _ => return Ok(()),
        };
        Err(fault.kind(ErrorKind::RootSignature))
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let mut faults = Diagnostics::default();
        faults.keep(known_flags(self.flags, "root flags", self.span));
        self.parameters.iter().for_each(|it| _ = faults.keep(parameter(it, self.version)));
        self.samplers.iter().for_each(|it| _ = faults.keep(sampler(it, self.version)));
        faults.keep(self.check_overlaps());
        faults.finish().map_err(|faults| faults.within("root signature").kind(ErrorKind::RootSignature))
    }
}

fn known_flags<F: Flags<Bits = u32>>(flags: F, what: &str, at: Span) -> Result<()> {
    let unknown = flags.bits() & !F::all().bits();
    ensure!(unknown == 0, at, "unknown {what} {unknown:#x}");
    Ok(())
}

fn space(space: u32, at: Span) -> Result<()> {
    ensure!(space < RESERVED_SPACES, at, "space {space} is reserved for the system");
    Ok(())
}

fn descriptor_flags(
    flags: DescriptorFlags,
    (allowed, holder): (DescriptorFlags, &str),
    version: RootVersion,
    at: Span,
) -> Result<()> {
    known_flags(flags, "descriptor flags", at)?;
    ensure!(flags.is_empty() || version > RootVersion::V1_0, at, "{holder} cannot have flags in version 1.0");
    ensure!(allowed.contains(flags), at, "{holder} cannot have {}", flags_text(flags - allowed));
    let never_static = DescriptorFlags::DESCRIPTORS_VOLATILE | DescriptorFlags::DATA_STATIC;
    for exclusive in [DescriptorFlags::DATA, never_static] {
        ensure!((flags & exclusive).iter().count() < 2, at, "{} cannot be combined", flags_text(flags & exclusive));
    }
    Ok(())
}

fn parameter(&Parameter { ref kind, span: at, .. }: &Parameter, version: RootVersion) -> Result<()> {
    match kind {
        ParameterKind::Constants(constants) => space(constants.space, at),
        ParameterKind::Descriptor(descriptor) => {
            space(descriptor.space, at)?;
            descriptor_flags(descriptor.flags, (DescriptorFlags::DATA, "a root descriptor"), version, at)
        }
        ParameterKind::Table(ranges) => table(ranges, version),
    }
}

fn table(ranges: &[Range], version: RootVersion) -> Result<()> {
    let is_sampler = |range: &Range| range.class == ResourceClass::Sampler;
    for (range @ &Range { count, span: at, .. }, start) in Range::placed(ranges) {
        ensure!(is_sampler(range) == is_sampler(&ranges[0]), at, "a table cannot mix samplers with other descriptors");
        space(range.space, at)?;
        let allowed = match is_sampler(range) {
            true => (DescriptorFlags::DESCRIPTORS, "a range of samplers"),
            false => (DescriptorFlags::all(), "a range"),
        };
        descriptor_flags(range.flags, allowed, version, at)?;
        ensure!(count > 0, at, "a range needs at least one descriptor");
        let start = start
            .ok_or_else(|| error(at, "a range cannot be appended to an unbounded one").help("give it an offset"))?;
        let last = if count == Range::UNBOUNDED { 0 } else { count - 1 };
        ensure!(start + u64::from(last) <= u32::MAX.into(), at, "the range runs past the end of its table");
        ensure!(range.register.checked_add(last).is_some(), at, "the range runs past the last register");
    }
    Ok(())
}

fn sampler(sampler: &StaticSampler, version: RootVersion) -> Result<()> {
    let &StaticSampler { mip_lod_bias: bias, max_anisotropy, flags, span: at, .. } = sampler;
    let compares = sampler.filter.reduction == Reduction::Comparison;
    ensure!(!compares || sampler.comparison != Comparison::None, at, "a comparison filter needs a comparison function");
    known_flags(flags, "sampler flags", at)?;
    let newer =
        if flags.is_empty() { format!("{} needs", sampler.filter) } else { "a static sampler's flags need".into() };
    ensure!(version >= sampler.first_version(), at, "{newer} version {}", sampler.first_version());
    ensure!((-16.0..=15.99).contains(&bias), at, "the mip LOD bias is {bias}, not from -16 to 15.99");
    ensure!(max_anisotropy <= 16, at, "the maximum anisotropy is {max_anisotropy}, not from 0 to 16");
    ensure!(!sampler.min_lod.is_nan() && !sampler.max_lod.is_nan(), at, "a limit on the LOD is not a number");
    space(sampler.space, at)
}
