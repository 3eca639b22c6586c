//! RDAT's frame: tables of records, and the pools of strings, indices and bytes that records point into.

use std::cell::Cell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use strum::FromRepr;
use zerocopy::little_endian::U32;

use crate::diagnostic::cursor::{Cursor, pad, push_u32};
use crate::diagnostic::limits::Budget;
use crate::diagnostic::{Result, Span, ensure, error};

/// The format's version. Earlier, unreleased ones begin with their number of tables.
const VERSION: u32 = 0x10;

/// The tables and pools, in the order in which DXC writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u32)]
pub enum TableKind {
    Strings = 1,
    Resources = 3,
    Functions = 4,
    Indices = 2,
    Bytes = 5,
    Subobjects = 6,
    NodeIds = 7,
    NodeAttributes = 9,
    PortAttributes = 8,
    Ports = 10,
    Nodes = 11,
    Elements = 13,
    Vertex = 14,
    Pixel = 15,
    Hull = 16,
    Domain = 17,
    Geometry = 18,
    Compute = 19,
    Mesh = 20,
    Amplification = 21,
}

impl TableKind {
    const POOLS: [Self; 3] = [Self::Strings, Self::Indices, Self::Bytes];

    /// Its place among the tables, which is not quite by number.
    fn rank(self) -> u32 {
        match self {
            Self::Resources | Self::Functions | Self::NodeAttributes => self as u32 - 1,
            Self::Indices => 4,
            Self::PortAttributes => 9,
            _ => self as u32,
        }
    }
}

/// A table of a later validator or of a preview.
#[derive(Clone, PartialEq, Serialize)]
pub struct UnknownTable {
    #[serde(rename = "type")]
    pub number: u32,
    #[serde(rename = "size", serialize_with = "length")]
    data: Vec<u8>,
}

fn length<S: serde::Serializer>(data: &[u8], to: S) -> std::result::Result<S::Ok, S::Error> {
    data.len().serialize(to)
}

pub struct TableReader<'a> {
    tables: FxHashMap<u32, Cursor<'a>>,
    pub unknown_tables: Vec<UnknownTable>,
    /// Whether a record had fields or attributes that are not known.
    pub met_unknown_fields: Cell<bool>,
    /// Records share what they point at, so that a small part can say a great deal.
    budget: Budget,
}

impl<'a> TableReader<'a> {
    pub fn new(mut part: Cursor<'a>) -> Result<Self> {
        let (at, budget) = (part.span(), Budget::for_metadata(part.rest().len()));
        let [version, count] = part.record::<[U32; 2]>("RDAT's header")?.map(U32::get);
        ensure!(version >= VERSION, at, "RDAT is in a format from before its release");
        let (mut tables, mut unknown_tables) = (FxHashMap::default(), Vec::new());
        let offsets = part.array::<U32>(count, "the list of tables")?;
        for offset in offsets {
            let mut table = part.seek(offset.get(), "a table")?;
            ensure!(table.span() >= part.span(), table.span(), "a table starts inside what comes before it");
            let [number, size] = table.record::<[U32; 2]>("a table's header")?.map(U32::get);
            let data = table.split(size, 1, "a table")?;
            match TableKind::from_repr(number) {
                Some(_) => _ = tables.insert(number, data),
                None => unknown_tables.push(UnknownTable { number, data: data.rest().into() }),
            }
            part = table;
        }
        Ok(Self { tables, unknown_tables, met_unknown_fields: Cell::new(false), budget })
    }

    /// A pool that is left out is empty.
    pub fn pool(&self, kind: TableKind, at: Span) -> Cursor<'a> {
        self.tables.get(&(kind as u32)).copied().unwrap_or(Cursor::new(&[], at.start()))
    }

    /// The number of rows, their size, and the rows.
    fn table(&self, kind: TableKind) -> Result<(u32, usize, Cursor<'a>)> {
        let Some(mut table) = self.tables.get(&(kind as u32)).copied() else { return Ok((0, 0, Cursor::new(&[], 0))) };
        let (at, [count, size]) = (table.span(), table.record::<[U32; 2]>("a table's header")?.map(U32::get));
        ensure!(size > 0 || count == 0, at, "a table's records cannot have no bytes");
        Ok((count, size as usize, table.split(count, size as usize, "a table's records")?))
    }

    pub fn rows(&self, kind: TableKind) -> Result<Vec<Cursor<'a>>> {
        let (count, size, mut rows) = self.table(kind)?;
        (0..count).map(|_| rows.split(1, size, "a record")).collect()
    }

    /// The row that the field at `at` refers to.
    pub fn row(&self, kind: TableKind, index: u32, at: Span) -> Result<Cursor<'a>> {
        let (count, size, mut rows) = self.table(kind)?;
        ensure!(index < count, at, "this refers to record {index} of a table that has {count}");
        self.spend(size, at)?;
        rows.split(index, size, "the records")?;
        rows.split(1, size, "a record")
    }

    pub fn string(&self, offset: u32, at: Span) -> Result<String> {
        let rest = self.pool(TableKind::Strings, at).rest().get(offset as usize..).unwrap_or_default();
        let length = memchr::memchr(0, rest).ok_or_else(|| error(at, format!("there is no string at {offset}")))?;
        self.spend(length, at)?;
        Ok(String::from_utf8_lossy(&rest[..length]).into())
    }

    /// The length of the array at `index`, and its words.
    pub fn array(&self, index: u32, at: Span) -> Result<(u32, Cursor<'a>)> {
        let mut pool = self.pool(TableKind::Indices, at);
        ensure!((index as usize) < pool.rest().len() / 4, at, "there is no array at {index}");
        pool.split(index, 4, "the arrays")?;
        let length = pool.u32("an array's length")?;
        let words = pool.split(length, 4, "an array")?;
        self.spend(4 * words.rest().len(), at)?;
        Ok((length, words))
    }

    pub fn bytes(&self, offset: u32, size: u32, at: Span) -> Result<Vec<u8>> {
        let bytes =
            self.pool(TableKind::Bytes, at).rest().get(offset as usize..).and_then(|it| it.get(..size as usize));
        let bytes = bytes.ok_or_else(|| error(at, format!("there are no {size} bytes at {offset}")))?;
        self.spend(bytes.len(), at).map(|()| bytes.into())
    }

    fn spend(&self, bytes: usize, at: Span) -> Result<()> {
        self.budget.spend(bytes + size_of::<String>(), at)
    }
}

#[derive(Default)]
struct Table {
    number: u32,
    bytes: Vec<u8>,
    /// 0 in a pool.
    row_size: usize,
    offsets: FxHashMap<Vec<u8>, usize>,
}

/// Each pool and table holds its items once, in the order in which they first come. DXC keeps equal
/// rows apart before validator 1.7, but no table of that time can have any.
#[derive(Default)]
pub struct TableWriter {
    /// By rank.
    tables: BTreeMap<u32, Table>,
    /// A name that a zero byte would cut short.
    unfit_name: Option<String>,
}

impl TableWriter {
    pub fn new() -> Self {
        let mut writer = Self::default();
        writer.string("");
        writer
    }

    /// Starts with the pools of `original`, so that what its unknown tables point at stays in place.
    pub fn on_pools_of(original: &TableReader) -> Self {
        let mut writer = Self::default();
        for kind in TableKind::POOLS {
            writer.intern(kind, original.pool(kind, Span::at(0)).rest().into());
        }
        writer
    }

    fn intern(&mut self, kind: TableKind, item: Vec<u8>) -> usize {
        let table = self.tables.entry(kind.rank()).or_insert_with(|| Table { number: kind as u32, ..Table::default() });
        if !TableKind::POOLS.contains(&kind) {
            table.row_size = item.len();
        }
        *table.offsets.entry(item).or_insert_with_key(|item| {
            table.bytes.extend_from_slice(item);
            table.bytes.len() - item.len()
        })
    }

    pub fn string(&mut self, text: &str) -> u32 {
        if text.contains('\0') {
            self.unfit_name = Some(text.into());
        }
        self.intern(TableKind::Strings, [text.as_bytes(), &[0]].concat()) as u32
    }

    pub fn array(&mut self, words: &[u8]) -> u32 {
        (self.intern(TableKind::Indices, [&(words.len() as u32 / 4).to_le_bytes(), words].concat()) / 4) as u32
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> u32 {
        self.intern(TableKind::Bytes, bytes.into()) as u32
    }

    pub fn row(&mut self, kind: TableKind, mut row: Vec<u8>) -> u32 {
        pad(&mut row);
        let size = row.len();
        (self.intern(kind, row) / size) as u32
    }

    pub fn finish(self, unknown_tables: &[UnknownTable]) -> Result<Vec<u8>> {
        if let Some(name) = self.unfit_name {
            return Err(error(Span::at(0), format!("RDAT cannot hold the name `{name}`, which has a zero byte")));
        }
        let known = self.tables.into_values().filter(|table| !table.bytes.is_empty()).map(|table| {
            let header = table.bytes.len().checked_div(table.row_size).map(|count| [count, table.row_size]);
            let header = header.into_iter().flatten().flat_map(|word| (word as u32).to_le_bytes());
            (table.number, header.chain(table.bytes).collect())
        });
        let tables: Vec<(u32, Vec<u8>)> =
            known.chain(unknown_tables.iter().map(|table| (table.number, table.data.clone()))).collect();
        let (mut head, mut body, start) = (Vec::new(), Vec::new(), 4 * (2 + tables.len()));
        push_u32(&mut head, VERSION);
        push_u32(&mut head, tables.len() as u32);
        for (number, mut data) in tables {
            pad(&mut data);
            push_u32(&mut head, (start + body.len()) as u32);
            push_u32(&mut body, number);
            push_u32(&mut body, data.len() as u32);
            body.extend(data);
        }
        Ok([head, body].concat())
    }
}
