//! The filter's passes, by their names in `opt`.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{printable, suggest};
use crate::passes::lower;

/// A pass of the filter. It parses from, and displays as, its name in `opt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// Writes `!dx.resources`, `!dx.entryPoints` and the versions. Includes [`Self::ImplicitBinding`].
    TranslateMetadata,
    /// Gives registers to the handles that have none.
    ImplicitBinding,
    /// Reports the shader flags of the module and of each function.
    PrintShaderFlags,
    /// Reports the resource bindings as a table.
    PrintResources,
    /// Adds the module's DXIL bitcode as `@dx.dxil`, translating the module first.
    Embed,
    /// Adds the other container parts as globals. Includes [`Self::Embed`].
    Globals,
    /// Reports each resource in full, and the calls that bind it.
    PrintResourceAnalysis,
    /// Reports the target and the entry points.
    PrintMetadata,
    /// Reports the root signatures.
    PrintRootSignature,
    /// Refuses bindings that overlap or that the root signature does not cover, and counters that run both ways.
    ValidateBindings,
    /// Reads every instruction, and refuses undefined values, wrong types and broken SSA form.
    Verify,
    /// Takes out the debug info. A module that has any is printed anew.
    StripDebug,
    /// Takes clang's code toward DXIL, translating the module first, and prints it anew.
    Lower(LoweringStep),
}

/// A step of lowering, or all of them. Parse a [`Pass`] from its name, such as `dxil-inline`, to get one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoweringStep(usize);

impl LoweringStep {
    pub(super) fn pass(self) -> &'static lower::Pass {
        &lower::PASSES[self.0]
    }
}

const NAMES: [(Pass, &str); 12] = [
    (Pass::TranslateMetadata, "dxil-translate-metadata"),
    (Pass::ImplicitBinding, "dxil-resource-implicit-binding"),
    (Pass::ValidateBindings, "dxil-post-optimization-validation"),
    (Pass::Embed, "dxil-embed"),
    (Pass::Globals, "dxil-globals"),
    (Pass::Verify, "verify"),
    (Pass::StripDebug, "strip-debug"),
    (Pass::PrintResources, "dxil-pretty-printer"),
    (Pass::PrintShaderFlags, "print-dx-shader-flags"),
    (Pass::PrintResourceAnalysis, "print<dxil-resources>"),
    (Pass::PrintMetadata, "print<dxil-metadata>"),
    (Pass::PrintRootSignature, "print<dxil-root-signature>"),
];

/// What the first pass was called up to LLVM 19.
const OLD_NAME: (Pass, &str) = (Pass::TranslateMetadata, "dxil-metadata-emit");

fn named() -> impl Iterator<Item = (Pass, &'static str)> {
    let steps = lower::PASSES.iter().enumerate().map(|(index, pass)| (Pass::Lower(LoweringStep(index)), pass.name));
    NAMES.into_iter().chain(steps)
}

impl Pass {
    /// Every pass.
    pub fn all() -> impl Iterator<Item = Self> {
        named().map(|(pass, _)| pass)
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(named().find(|it| it.0 == *self).expect("every pass has a name").1)
    }
}

impl FromStr for Pass {
    type Err = UnknownPass;

    fn from_str(name: &str) -> Result<Self, UnknownPass> {
        named().chain([OLD_NAME]).find(|it| it.1 == name).map(|it| it.0).ok_or_else(|| UnknownPass(name.into()))
    }
}

/// LLVM's passes that dxmeta lacks, after the one that comes nearest to them.
const LACKED: [(&str, &[&str]); 17] = [
    ("dxil-lower", &["dxil-op-lower", "default", "O0", "O1", "O2", "O3", "Os", "Oz"]),
    ("dxil-embed", &["dxil-prepare", "dxil-write-bitcode"]),
    ("dxil-prune", &["dxil-finalize-linkage", "globaldce", "internalize"]),
    ("dxil-inline", &["always-inline", "inline"]),
    ("dxil-localize", &["globalopt"]),
    ("dxil-copies", &["dxil-mem-intrinsics", "memcpyopt"]),
    ("dxil-split", &["sroa"]),
    ("dxil-promote", &["dxil-forward-handle-accesses", "mem2reg"]),
    ("dxil-fold", &["early-cse", "gvn", "instcombine", "instsimplify", "sccp", "simplifycfg"]),
    ("dxil-sweep", &["adce", "dce", "dse"]),
    ("dxil-resources", &["dxil-cbuffer-access", "dxil-resource-access"]),
    ("dxil-intrinsics", &["dxil-intrinsic-expansion"]),
    ("dxil-flatten", &["dxil-data-scalarization", "dxil-flatten-arrays"]),
    ("dxil-scalarize", &["scalarizer"]),
    ("dxil-widen", &["dxil-legalize"]),
    ("print<dxil-resources>", &["dxil-resource-bindings", "dxil-resource-type"]),
    ("strip-debug", &["strip", "strip-debug-declare", "strip-dead-debug-info"]),
];

/// A name that is no [`Pass`]. It displays as a message that names the nearest one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownPass(String);

impl UnknownPass {
    /// The pass that comes nearest, if the name is that of one of LLVM's.
    pub fn counterpart(&self) -> Option<Pass> {
        let stem = self.0.split('<').next()?;
        LACKED.iter().find(|(_, lacked)| lacked.contains(&stem))?.0.parse().ok()
    }
}

impl fmt::Display for UnknownPass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = printable(&self.0);
        match (self.counterpart(), suggest(&self.0, named().map(|it| it.1))) {
            (Some(nearest), _) => {
                write!(f, "`{name}` is a pass of LLVM's that dxmeta lacks; the nearest is `{nearest}`")
            }
            (None, Some(suggestion)) => write!(f, "there is no pass `{name}`; {suggestion}"),
            (None, None) => write!(f, "dxmeta has no pass `{name}`; if it is LLVM's, run it with `opt` first"),
        }
    }
}

impl std::error::Error for UnknownPass {}

#[test]
fn every_counterpart_is_a_pass() {
    for (nearest, lacked) in LACKED {
        assert!(
            lacked.iter().all(|name| name.parse::<Pass>().unwrap_err().counterpart().unwrap().to_string() == nearest)
        );
    }
}
