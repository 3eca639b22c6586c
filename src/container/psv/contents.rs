//! What a PSV0 says, with its strings and indices looked up.

use serde::{Serialize, Serializer};

use super::{BindRecord, BindType, DependencyTable, ElementRecord, Field, Psv};
use crate::container::contents::{Coded, Compare, Difference, Mask, contents, numbered};
use crate::container::signature::SignatureComponent;
use crate::diagnostic::Result;
use crate::dxil::{Interpolation, ResourceKind, Stage, SystemValue};

numbered!(BindType);

#[derive(Serialize)]
pub struct PipelineState {
    version: usize,
    #[serde(flatten)]
    info: Entries<Field, InfoValue>,
    #[serde(flatten)]
    lists: Lists,
}

impl PipelineState {
    pub fn difference(&self, derived: &Self) -> Option<Difference> {
        self.info.difference(&derived.info).or_else(|| self.lists.difference(&derived.lists))
    }
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
enum InfoValue {
    Number(u32),
    Stage(Coded<Stage>),
    Name(String),
}

impl Compare for InfoValue {}

/// Values that are shown under the names of their keys.
#[derive(Clone, PartialEq)]
pub struct Entries<K, V>(Vec<(K, V)>);

impl<K: ToString, V: Serialize> Serialize for Entries<K, V> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, value)| (key.to_string(), value)))
    }
}

impl<K: std::fmt::Display + PartialEq, V: Compare> Compare for Entries<K, V> {
    /// Which keys there are follows from values that come earlier.
    fn difference(&self, derived: &Self) -> Option<Difference> {
        let mut pairs = self.0.iter().zip(&derived.0);
        pairs.find_map(|((key, stated), (_, derived))| Some(stated.difference(derived)?.in_field(key)))
    }
}

contents! {
    pub struct Lists {
        pub resources: Vec<BoundRange>,
        pub inputs: Vec<PackedElement>,
        pub outputs: Vec<PackedElement>,
        pub patch: Vec<PackedElement>,
        pub dependencies: Entries<DependencyTable, Vec<u32>>,
    }
}

contents! {
    pub struct BoundRange {
        pub r#type: Coded<BindType>,
        pub space: u32,
        pub lower_bound: u32,
        pub upper_bound: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub kind: Option<Coded<ResourceKind>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub atomic64: Option<bool>,
    }
}

contents! {
    pub struct PackedElement {
        /// Empty for a system value.
        pub semantic: String,
        pub indices: Vec<u32>,
        pub stream: u8,
        pub register: Option<u8>,
        pub first_column: u8,
        pub columns: u8,
        pub system_value: Coded<SystemValue, u8>,
        pub component_type: Coded<SignatureComponent, u8>,
        pub interpolation: Coded<Interpolation, u8>,
        pub dynamic_mask: Mask,
    }
}

impl Psv {
    pub fn contents(&self) -> Result<PipelineState> {
        let version = self.info.version();
        let value = |field| {
            let number = self.info.get(field);
            Ok(match field {
                Field::Stage => InfoValue::Stage(Coded::new(number)),
                Field::EntryNameOffset => InfoValue::Name(self.string(number, "the entry point's name")?),
                _ => InfoValue::Number(number),
            })
        };
        let range = |record: &BindRecord| BoundRange {
            r#type: Coded::new(record.ty.get()),
            space: record.space.get(),
            lower_bound: record.first.get(),
            upper_bound: record.last.get(),
            kind: (version >= 2).then_some(Coded::new(record.kind.get())),
            atomic64: (version >= 2).then_some(record.flags.get() & 1 != 0),
        };
        let [inputs, outputs, patch] =
            self.elements.each_ref().map(|list| list.iter().map(|it| self.packed(it)).collect::<Result<_>>());
        Ok(PipelineState {
            version,
            info: Entries(self.info.fields().map(|field| Ok((field, value(field)?))).collect::<Result<_>>()?),
            lists: Lists {
                resources: self.resources.iter().map(|resource| range(&resource.0)).collect(),
                inputs: inputs?,
                outputs: outputs?,
                patch: patch?,
                dependencies: Entries(self.tables.clone()),
            },
        })
    }

    fn packed(&self, element: &ElementRecord) -> Result<PackedElement> {
        Ok(PackedElement {
            semantic: self.string(element.name_offset.get(), "a semantic's name")?,
            indices: self.indices[element.index_range()].into(),
            stream: element.mask_and_stream >> 4 & 3,
            register: (element.columns & 0x40 != 0).then_some(element.register),
            first_column: element.columns >> 4 & 3,
            columns: element.columns & 0xF,
            system_value: Coded::new(element.system_value),
            component_type: Coded::new(element.component),
            interpolation: Coded::new(element.interpolation),
            dynamic_mask: Mask(element.mask_and_stream & 0xF),
        })
    }
}
