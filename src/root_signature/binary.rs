//! The bytes of RTS0. All offsets count from the start of the part.

use super::{Parameter, ParameterKind, Range, Record, RootSignature, StaticSampler, V1_0, V1_2};
use crate::diagnostic::cursor::{Cursor, push_u32};
use crate::diagnostic::{Result, ensure};
use crate::dxil::ResourceClass;

const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;
/// The class of each type of parameter from 2 on.
const DESCRIPTORS: [ResourceClass; 3] = [ResourceClass::CBuffer, ResourceClass::Srv, ResourceClass::Uav];

/// Where a number of records stand.
#[derive(Clone, Copy, Default)]
struct List {
    count: u32,
    offset: u32,
}

#[derive(Clone, Copy, Default)]
struct Header {
    version: u32,
    parameters: List,
    samplers: List,
    flags: u32,
}

#[derive(Clone, Copy, Default)]
struct ParameterHeader {
    ty: u32,
    visibility: u32,
    offset: u32,
}

impl Record for List {
    fn words(&mut self, _: u32) -> impl Iterator<Item = &mut u32> {
        [&mut self.count, &mut self.offset].into_iter()
    }
}

impl Record for Header {
    fn words(&mut self, version: u32) -> impl Iterator<Item = &mut u32> {
        let lists = self.parameters.words(version).chain(self.samplers.words(version));
        [&mut self.version].into_iter().chain(lists).chain([&mut self.flags])
    }
}

impl Record for ParameterHeader {
    fn words(&mut self, _: u32) -> impl Iterator<Item = &mut u32> {
        [&mut self.ty, &mut self.visibility, &mut self.offset].into_iter()
    }
}

fn size<R: Record>(version: u32) -> usize {
    4 * R::default().words(version).count()
}

fn read<R: Record>(cursor: &mut Cursor, version: u32, what: &str) -> Result<R> {
    let (mut record, mut words) = (R::default(), cursor.split(1, size::<R>(version), what)?);
    record.words(version).try_for_each(|word| words.u32(what).map(|value| *word = value))?;
    Ok(record)
}

/// Each record of a list, with a cursor at it.
fn read_list<'a, R: Record>(from: Cursor<'a>, list: List, version: u32, what: &str) -> Result<Vec<(R, Cursor<'a>)>> {
    if list.count == 0 {
        return Ok(Vec::new());
    }
    let mut cursor = from.seek(list.offset, what)?;
    { cursor }.split(list.count, size::<R>(version), what)?;
    let mut next = |_| {
        let at = cursor;
        Ok((read(&mut cursor, version, what)?, at))
    };
    (0..list.count).map(&mut next).collect()
}

fn write(bytes: &mut Vec<u8>, mut record: impl Record, version: u32) {
    record.words(version).for_each(|word| push_u32(bytes, *word));
}

impl RootSignature {
    pub fn read(part: Cursor) -> Result<Self> {
        let Header { version, parameters, samplers, flags } = read(&mut { part }, V1_0, "the root signature's header")?;
        ensure!((V1_0..=V1_2).contains(&version), part.span(), "unknown root signature version {version}");
        let mut signature = Self { version, flags, span: part.span(), ..Self::default() };
        // Tables could all point at the same bytes.
        let mut ranges_left = part.rest().len() / size::<Range>(version);
        for (header, at) in read_list::<ParameterHeader>(part, parameters, version, "the list of parameters")? {
            let (mut body, what) = (at.seek(header.offset, "a parameter")?, "a parameter");
            let kind = match header.ty {
                TABLE => {
                    let list = read(&mut { body }, version, what)?;
                    let ranges = read_list::<Range>(body, list, version, "a descriptor table")?;
                    let overlapping = || at.error("descriptor tables share their ranges".into());
                    ranges_left = ranges_left.checked_sub(ranges.len()).ok_or_else(overlapping)?;
                    ParameterKind::Table(
                        ranges.into_iter().map(|(range, at)| Range { span: at.span(), ..range }).collect(),
                    )
                }
                CONSTANTS => ParameterKind::Constants(read(&mut body, version, what)?),
                ty => {
                    let class = DESCRIPTORS
                        .get(ty as usize - 2)
                        .ok_or_else(|| at.error(format!("unknown parameter type {ty}")))?;
                    ParameterKind::Descriptor(*class, read(&mut body, version, what)?)
                }
            };
            signature.parameters.push(Parameter { visibility: header.visibility, kind, span: at.span() });
        }
        let samplers = read_list::<StaticSampler>(part, samplers, version, "the list of static samplers")?;
        signature.samplers =
            samplers.into_iter().map(|(sampler, at)| StaticSampler { span: at.span(), ..sampler }).collect();
        Ok(signature)
    }

    pub fn write(&self) -> Vec<u8> {
        let version = self.version;
        let first_body = size::<Header>(version) + self.parameters.len() * size::<ParameterHeader>(version);
        let (mut headers, mut bodies) = (Vec::new(), Vec::new());
        for parameter in &self.parameters {
            let offset = (first_body + bodies.len()) as u32;
            let ty = match &parameter.kind {
                ParameterKind::Table(ranges) => {
                    let list = List { count: ranges.len() as u32, offset: offset + size::<List>(version) as u32 };
                    write(&mut bodies, list, version);
                    ranges.iter().for_each(|&range| write(&mut bodies, range, version));
                    TABLE
                }
                ParameterKind::Constants(constants) => {
                    write(&mut bodies, *constants, version);
                    CONSTANTS
                }
                ParameterKind::Descriptor(class, descriptor) => {
                    write(&mut bodies, *descriptor, version);
                    2 + DESCRIPTORS.iter().position(|known| known == class).expect("no sampler is a root descriptor")
                        as u32
                }
            };
            write(&mut headers, ParameterHeader { ty, visibility: parameter.visibility, offset }, version);
        }
        let parameters = List { count: self.parameters.len() as u32, offset: size::<Header>(version) as u32 };
        let samplers = List { count: self.samplers.len() as u32, offset: (first_body + bodies.len()) as u32 };
        let mut bytes = Vec::new();
        write(&mut bytes, Header { version, parameters, samplers, flags: self.flags }, version);
        bytes.extend(headers.into_iter().chain(bodies));
        self.samplers.iter().for_each(|&sampler| write(&mut bytes, sampler, version));
        bytes
    }
}
