//! The bytes of RTS0: records of 32-bit words. All offsets count from the start of the part.

use super::*;
use crate::diagnostic::cursor::{Cursor, push_u32};
use crate::diagnostic::{Result, Span, error};

/// The types of parameter that are no [`DescriptorType`].
const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;

const HEADER_BYTES: usize = 24;
const PARAMETER_BYTES: usize = 12;

/// The enum for a number in the part or in metadata.
pub(crate) fn choose<T: Numbered>(number: u32, at: Span) -> Result<T> {
    T::from_number(number).ok_or_else(|| error(at, format!("unknown {} {number}", T::WHAT)))
}

/// Reads `N` words. The one at `absent`, which this version lacks, is zero.
fn words<const N: usize>(cursor: &mut Cursor, absent: Option<usize>, what: &str) -> Result<[u32; N]> {
    let mut record = cursor.split(1, 4 * (N - usize::from(absent.is_some())), what)?;
    let mut words = [0; N];
    for (_, word) in words.iter_mut().enumerate().filter(|(n, _)| Some(*n) != absent) {
        *word = record.u32(what)?;
    }
    Ok(words)
}

/// Each record of a list, with a cursor at it.
fn list<'a, const N: usize>(
    from: Cursor<'a>,
    [count, offset]: [u32; 2],
    absent: Option<usize>,
    what: &str,
) -> Result<Vec<([u32; N], Cursor<'a>)>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut cursor = from.seek(offset, what)?;
    { cursor }.split(count, 4 * (N - usize::from(absent.is_some())), what)?;
    let next = |_| {
        let at = cursor;
        Ok((words(&mut cursor, absent, what)?, at))
    };
    (0..count).map(next).collect()
}

fn push(bytes: &mut Vec<u8>, words: &[u32], absent: Option<usize>) {
    words.iter().enumerate().filter(|(n, _)| Some(*n) != absent).for_each(|(_, &word)| push_u32(bytes, word));
}

/// Where the flags of each record would be, in a version that lacks them.
struct Absent {
    descriptor: Option<usize>,
    range: Option<usize>,
    sampler: Option<usize>,
}

impl Absent {
    fn of(version: RootVersion) -> Self {
        let before = |first, place| (version < first).then_some(place);
        Self {
            descriptor: before(RootVersion::V1_1, 2),
            range: before(RootVersion::V1_1, 4),
            sampler: before(RootVersion::V1_2, 13),
        }
    }
}

impl Range {
    fn from_words([class, count, register, space, flags, offset]: [u32; 6], span: Span) -> Result<Self> {
        let flags = DescriptorFlags::from_bits_retain(flags);
        Ok(Self { class: choose(class, span)?, count, register, space, flags, offset, span })
    }

    fn words(&self) -> [u32; 6] {
        [self.class as u32, self.count, self.register, self.space, self.flags.bits(), self.offset]
    }
}

impl StaticSampler {
    /// Takes the words in the order of the part, which clang's metadata has too.
    pub(crate) fn from_words(words: [u32; 14], span: Span) -> Result<Self> {
        let [filter, u, v, w, bias, max_anisotropy, comparison, border, rest @ ..] = words;
        let [min_lod, max_lod, register, space, visibility, flags] = rest;
        Ok(Self {
            filter: choose(filter, span)?,
            address: [choose(u, span)?, choose(v, span)?, choose(w, span)?],
            mip_lod_bias: f32::from_bits(bias),
            max_anisotropy,
            comparison: choose(comparison, span)?,
            border: choose(border, span)?,
            min_lod: f32::from_bits(min_lod),
            max_lod: f32::from_bits(max_lod),
            register,
            space,
            visibility: choose(visibility, span)?,
            flags: SamplerFlags::from_bits_retain(flags),
            span,
        })
    }

    #[rustfmt::skip]
    pub(crate) fn words(&self) -> [u32; 14] {
        let [u, v, w] = self.address.map(|mode| mode as u32);
        [
            self.filter.number(), u, v, w, self.mip_lod_bias.to_bits(), self.max_anisotropy, self.comparison as u32,
            self.border as u32, self.min_lod.to_bits(), self.max_lod.to_bits(), self.register, self.space,
            self.visibility as u32, self.flags.bits(),
        ]
    }
}

impl RootSignature {
    /// Reads the part without holding it to the rules, so that a faulty one can still be shown.
    pub(crate) fn read(part: Cursor) -> Result<Self> {
        let [version, parameters, parameters_at, samplers, samplers_at, flags] =
            words(&mut { part }, None, "the root signature's header")?;
        let (version, flags) = (choose(version, part.span())?, RootFlags::from_bits_retain(flags));
        let (mut signature, absent) = (Self { flags, span: part.span(), ..Self::new(version) }, Absent::of(version));
        // Tables could all point at the same bytes.
        let mut ranges_left = part.rest().len() / 20;
        for ([ty, visibility, offset], at) in list(part, [parameters, parameters_at], None, "the list of parameters")? {
            let (mut body, what) = (at.seek(offset, "a parameter")?, "a parameter");
            let kind = match (ty, DescriptorType::from_repr(ty)) {
                (TABLE, _) => {
                    let ranges = list(body, words(&mut { body }, None, what)?, absent.range, "a descriptor table")?;
                    let overlapping = || at.error("descriptor tables share their ranges".into());
                    ranges_left = ranges_left.checked_sub(ranges.len()).ok_or_else(overlapping)?;
                    let ranges = ranges.into_iter().map(|(words, at)| Range::from_words(words, at.span()));
                    ParameterKind::Table(ranges.collect::<Result<_>>()?)
                }
                (CONSTANTS, _) => {
                    let [register, space, count] = words(&mut body, None, what)?;
                    ParameterKind::Constants(Constants { register, space, count })
                }
                (_, Some(ty)) => {
                    let [register, space, flags] = words(&mut body, absent.descriptor, what)?;
                    let flags = DescriptorFlags::from_bits_retain(flags);
                    ParameterKind::Descriptor(Descriptor { ty, register, space, flags })
                }
                (_, None) => return Err(at.error(format!("unknown parameter type {ty}"))),
            };
            signature.parameters.push(Parameter { visibility: choose(visibility, at.span())?, kind, span: at.span() });
        }
        for (words, at) in list(part, [samplers, samplers_at], absent.sampler, "the list of static samplers")? {
            signature.samplers.push(StaticSampler::from_words(words, at.span())?);
        }
        Ok(signature)
    }

    /// The part, laid out as DXC does.
    pub(crate) fn write(&self) -> Vec<u8> {
        let absent = Absent::of(self.version);
        let first_body = HEADER_BYTES + self.parameters.len() * PARAMETER_BYTES;
        let (mut headers, mut bodies) = (Vec::new(), Vec::new());
        for parameter in &self.parameters {
            let offset = (first_body + bodies.len()) as u32;
            let ty = match &parameter.kind {
                ParameterKind::Table(ranges) => {
                    push(&mut bodies, &[ranges.len() as u32, offset + 8], None);
                    ranges.iter().for_each(|range| push(&mut bodies, &range.words(), absent.range));
                    TABLE
                }
                ParameterKind::Constants(it) => {
                    push(&mut bodies, &[it.register, it.space, it.count], None);
                    CONSTANTS
                }
                ParameterKind::Descriptor(it) => {
                    push(&mut bodies, &[it.register, it.space, it.flags.bits()], absent.descriptor);
                    it.ty as u32
                }
            };
            push(&mut headers, &[ty, parameter.visibility as u32, offset], None);
        }
        let lists = [self.parameters.len(), HEADER_BYTES, self.samplers.len(), first_body + bodies.len()];
        let mut bytes = Vec::new();
        push(
            &mut bytes,
            &[&[self.version as u32], &lists.map(|it| it as u32)[..], &[self.flags.bits()]].concat(),
            None,
        );
        bytes.extend(headers.into_iter().chain(bodies));
        self.samplers.iter().for_each(|sampler| push(&mut bytes, &sampler.words(), absent.sampler));
        bytes
    }
}
