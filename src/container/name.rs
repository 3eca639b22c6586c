//! The four-character names of parts.

use std::fmt;
use std::str::FromStr;

/// The name of a container's part, such as `DXIL`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PartName(pub [u8; 4]);

macro_rules! known_parts {
    ($($name:ident: $purpose:literal,)*) => {
        impl PartName {
            $(#[doc = $purpose] pub const $name: Self = Self(*stringify!($name).as_bytes().first_chunk().unwrap());)*

            /// What a part of this name holds, if that is known.
            pub fn purpose(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($purpose),)*
                    _ => None,
                }
            }
        }
    };
}

known_parts! {
    DXIL: "program",
    SFI0: "required features",
    HASH: "hash of the program",
    ISG1: "input signature",
    OSG1: "output signature",
    PSG1: "patch constant or primitive signature",
    RTS0: "root signature",
    PSV0: "pipeline state validation",
    STAT: "reflection data",
    RDAT: "runtime data of a library",
    ILDB: "program with debug info",
    ILDN: "name of the debug file",
    SRCI: "source files",
    PDBI: "debug file info",
    VERS: "compiler version",
    PRIV: "private data",
    SHEX: "Shader Model 5 program",
    SHDR: "Shader Model 4 program",
    RDEF: "Shader Model 5 resource definitions",
    SDBG: "Shader Model 4 debug info",
    SPDB: "Shader Model 5 debug info",
}

impl PartName {
    pub(crate) const SIGNATURES: [Self; 3] = [Self::ISG1, Self::OSG1, Self::PSG1];
    /// The parts that a build makes, in the order in which it writes them.
    pub(crate) const BUILT: [Self; 8] =
        [Self::DXIL, Self::SFI0, Self::HASH, Self::ISG1, Self::OSG1, Self::PSG1, Self::RTS0, Self::PSV0];
    pub(crate) const DXC_ORDER: [Self; 13] = [
        Self::SFI0,
        Self::ISG1,
        Self::OSG1,
        Self::PSG1,
        Self::VERS,
        Self::RDAT,
        Self::PSV0,
        Self::RTS0,
        Self::ILDB,
        Self::STAT,
        Self::ILDN,
        Self::HASH,
        Self::DXIL,
    ];
    /// The parts that hold debug info. ILDN only names the file that has it.
    pub(crate) const DEBUG: [Self; 5] = [Self::ILDB, Self::SRCI, Self::PDBI, Self::SDBG, Self::SPDB];
    /// The parts that only reflection reads.
    pub const REFLECTION: [Self; 2] = [Self::STAT, Self::RDEF];
}

impl FromStr for PartName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.as_bytes().try_into().map(Self).map_err(|_| "a part's name has four characters, such as RTS0")
    }
}

impl fmt::Display for PartName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

impl fmt::Debug for PartName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
