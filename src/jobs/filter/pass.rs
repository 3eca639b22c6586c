//! The filter's passes, by their names in `opt`.

use std::fmt;

use strum::{Display, EnumString};

use crate::diagnostic::{printable, suggest};

/// A pass of the filter. It parses from, and displays as, its name in `opt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, Display)]
#[strum(parse_err_ty = UnknownPass, parse_err_fn = UnknownPass::new)]
#[non_exhaustive]
pub enum Pass {
    /// Writes `!dx.resources`, `!dx.entryPoints` and the versions. Includes [`Self::ImplicitBinding`].
    #[strum(to_string = "dxil-translate-metadata", serialize = "dxil-metadata-emit")]
    TranslateMetadata,
    /// Gives registers to the handles that have none.
    #[strum(serialize = "dxil-resource-implicit-binding")]
    ImplicitBinding,
    /// Reports the shader flags of the module and of each function.
    #[strum(serialize = "print-dx-shader-flags")]
    PrintShaderFlags,
    /// Reports the resource bindings.
    #[strum(serialize = "dxil-pretty-printer")]
    PrintResources,
    /// Adds the module's DXIL bitcode as `@dx.dxil`, translating the module first.
    #[strum(serialize = "dxil-embed")]
    Embed,
    /// Adds the other container parts as globals. Includes [`Self::Embed`].
    #[strum(serialize = "dxil-globals")]
    Globals,
    /// Reports each resource in full, and the calls that bind it.
    #[strum(serialize = "print<dxil-resources>")]
    PrintResourceAnalysis,
    /// Reports the target and the entry points.
    #[strum(serialize = "print<dxil-metadata>")]
    PrintMetadata,
    /// Reports the root signatures.
    #[strum(serialize = "print<dxil-root-signature>")]
    PrintRootSignature,
    /// Refuses bindings that overlap or that the root signature does not cover, and counters that run both ways.
    #[strum(serialize = "dxil-post-optimization-validation")]
    ValidateBindings,
}

impl Pass {
    /// Every pass.
    pub const ALL: &[Self] = &[
        Self::TranslateMetadata,
        Self::ImplicitBinding,
        Self::ValidateBindings,
        Self::Embed,
        Self::Globals,
        Self::PrintResources,
        Self::PrintShaderFlags,
        Self::PrintResourceAnalysis,
        Self::PrintMetadata,
        Self::PrintRootSignature,
    ];
}

/// LLVM's passes that dxmeta lacks, and the one that comes nearest to them.
const LACKED: [(&[&str], Option<Pass>); 3] = [
    (&["dxil-prepare", "dxil-write-bitcode", "dxil-upgrade"], Some(Pass::Embed)),
    (&["dxil-resource-type", "dxil-resources", "dxil-resource-bindings"], Some(Pass::PrintResourceAnalysis)),
    (
        &[
            "adce",
            "always-inline",
            "dce",
            "default",
            "dse",
            "early-cse",
            "globaldce",
            "globalopt",
            "gvn",
            "inline",
            "instcombine",
            "instsimplify",
            "licm",
            "loop-unroll",
            "mem2reg",
            "O0",
            "O1",
            "O2",
            "O3",
            "Os",
            "Oz",
            "reg2mem",
            "sccp",
            "simplifycfg",
            "sroa",
        ],
        None,
    ),
];

/// A name that is no [`Pass`]. It displays as a message that names the nearest one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownPass(String);

impl UnknownPass {
    fn new(name: &str) -> Self {
        Self(name.into())
    }

    /// Whether LLVM is known to have a pass of this name.
    pub fn is_in_llvm(&self) -> bool {
        self.lacked().is_some()
    }

    fn lacked(&self) -> Option<Option<Pass>> {
        let stem = self.0.split('<').next().unwrap_or_default();
        LACKED.iter().find(|(names, _)| names.contains(&stem)).map(|&(_, nearest)| nearest)
    }
}

impl fmt::Display for UnknownPass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = printable(&self.0);
        match (self.lacked(), suggest(&self.0, Pass::ALL.iter().map(Pass::to_string))) {
            (Some(Some(nearest)), _) => {
                write!(f, "`{name}` is a pass of LLVM's that dxmeta lacks; the nearest is `{nearest}`")
            }
            (Some(None), _) => write!(f, "`{name}` is a pass of LLVM's that dxmeta lacks; optimize with `opt` first"),
            (None, Some(suggestion)) => write!(f, "there is no pass `{name}`; {suggestion}"),
            (None, None) => write!(f, "dxmeta has no pass `{name}`; if it is LLVM's, run it with `opt` first"),
        }
    }
}

impl std::error::Error for UnknownPass {}
