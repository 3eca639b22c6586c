//! Shader stages and version numbers.

mod library;
mod settings;

use std::fmt;

use strum::{Display, EnumString, FromRepr};

pub use self::library::*;
pub use self::settings::*;

/// A shader stage. It displays as it is spelled in a triple and in `hlsl.shader`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, EnumString, Display)]
#[strum(serialize_all = "lowercase")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stage {
    Pixel = 0,
    Vertex = 1,
    Geometry = 2,
    Hull = 3,
    Domain = 4,
    Compute = 5,
    Library = 6,
    RayGeneration = 7,
    Intersection = 8,
    AnyHit = 9,
    ClosestHit = 10,
    Miss = 11,
    Callable = 12,
    Mesh = 13,
    Amplification = 14,
    Node = 15,
}

impl Stage {
    /// Every stage, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(Self::from_repr)
    }

    /// The prefix of its profile, as in `cs_6_0`. Stages that exist only inside libraries have none.
    pub fn profile(self) -> Option<&'static str> {
        Some(match self {
            Self::Pixel => "ps",
            Self::Vertex => "vs",
            Self::Geometry => "gs",
            Self::Hull => "hs",
            Self::Domain => "ds",
            Self::Compute => "cs",
            Self::Library => "lib",
            Self::Mesh => "ms",
            Self::Amplification => "as",
            _ => return None,
        })
    }

    pub(crate) fn from_profile(prefix: &str) -> Option<Self> {
        Self::all().find(|stage| stage.profile() == Some(prefix))
    }

    /// Whether it takes a ray's payload, or a callable shader's parameter.
    pub fn has_payload(self) -> bool {
        self.has_attributes() || matches!(self, Self::Miss | Self::Callable)
    }

    /// Whether it takes the attributes of a hit.
    pub fn has_attributes(self) -> bool {
        matches!(self, Self::AnyHit | Self::ClosestHit)
    }

    /// Whether it runs in thread groups, and so needs thread counts.
    pub fn has_thread_groups(self) -> bool {
        matches!(self, Self::Compute | Self::Mesh | Self::Amplification | Self::Node)
    }
}

/// A set of stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageSet(u32);

impl StageSet {
    /// The set that has a bit for each stage, by its number.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// A bit for each stage, by its number.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether `stage` is in it.
    pub const fn contains(self, stage: Stage) -> bool {
        self.0 >> stage as u32 & 1 != 0
    }

    /// Its stages, in the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = Stage> {
        Stage::all().filter(move |&stage| self.contains(stage))
    }
}

impl FromIterator<Stage> for StageSet {
    fn from_iter<I: IntoIterator<Item = Stage>>(stages: I) -> Self {
        Self(stages.into_iter().fold(0, |bits, stage| bits | 1 << stage as u32))
    }
}

/// A shader model, DXIL or validator version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// The number before the dot.
    pub major: u32,
    /// The number after it.
    pub minor: u32,
}

impl Version {
    /// The version `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// Reads `6.5`, or `6` for `6.0`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
        Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
