//! Shader flags, as entry points record them, and the feature bits that a container derives.

/// Declares each flag once: its bit in an entry point, its bit in the SFI0 part if it has one, and
/// the words in which LLVM prints it.
macro_rules! flags {
    (features { $($feature:ident = $shader_bit:literal, $feature_bit:literal, $feature_text:literal;)* }
     derived { $($derived:ident = $derived_bit:literal, $derived_text:literal;)* }
     others { $($other:ident = $other_bit:literal, $other_text:literal;)* }) => {
        bitflags::bitflags! {
            /// What a shader uses and assumes: tag 0 of its entry point.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct ShaderFlags: u64 {
                $(#[doc = $other_text] const $other = 1 << $other_bit;)*
                $(#[doc = $feature_text] const $feature = 1 << $shader_bit;)*
            }

            /// The optional hardware features that a shader needs: a container's SFI0 part.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct FeatureFlags: u64 {
                $(#[doc = $feature_text] const $feature = 1 << $feature_bit;)*
                $(#[doc = $derived_text] const $derived = 1 << $derived_bit;)*
            }
        }

        const FEATURES: &[(ShaderFlags, FeatureFlags)] = &[$((ShaderFlags::$feature, FeatureFlags::$feature)),*];
        const FEATURE_TEXTS: &[(u32, &str)] = &[$(($feature_bit, $feature_text),)* $(($derived_bit, $derived_text)),*];
        const OTHER_TEXTS: &[(u32, &str)] = &[$(($other_bit, $other_text)),*];
    };
}

flags! {
    features {
        DOUBLES = 2, 0, "Double-precision floating point";
        CS4_RAW_AND_STRUCTURED_BUFFERS = 17, 1, "CS4 raw and structured buffers";
        UAVS_AT_EVERY_STAGE = 16, 2, "UAVs at every shader stage";
        MAX_64_UAVS = 15, 3, "64 UAV slots";
        DOUBLE_EXTENSIONS = 6, 5, "Double-precision extensions for 11.1";
        SHADER_EXTENSIONS = 7, 6, "Shader extensions for 11.1";
        LEVEL9_COMPARISON_FILTERING = 14, 7, "Comparison filtering for feature level 9";
        TILED_RESOURCES = 12, 8, "Tiled resources";
        STENCIL_REF = 11, 9, "PS Output Stencil Ref";
        INNER_COVERAGE = 10, 10, "PS Inner Coverage";
        TYPED_UAV_LOAD_ADDITIONAL_FORMATS = 13, 11, "Typed UAV Load Additional Formats";
        ROVS = 18, 12, "Raster Ordered UAVs";
        VIEWPORT_AND_RT_ARRAY_INDEX = 9, 13,
            "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer";
        WAVE_OPS = 19, 14, "Wave level operations";
        INT64_OPS = 20, 15, "64-Bit integer";
        VIEW_ID = 21, 16, "View Instancing";
        BARYCENTRICS = 22, 17, "Barycentrics";
        SHADING_RATE = 24, 19, "Shading Rate";
        RAYTRACING_TIER_1_1 = 25, 20, "Raytracing tier 1.1 features";
        SAMPLER_FEEDBACK = 26, 21, "Sampler feedback";
        ATOMIC_INT64_ON_TYPED_RESOURCE = 27, 22, "64-bit Atomics on Typed Resources";
        ATOMIC_INT64_ON_GROUP_SHARED = 28, 23, "64-bit Atomics on Group Shared";
        DERIVATIVES_IN_MESH_AND_AMPLIFICATION = 29, 24, "Derivatives in mesh and amplification shaders";
        RESOURCE_HEAP_INDEXING = 30, 25, "Resource descriptor heap indexing";
        SAMPLER_HEAP_INDEXING = 31, 26, "Sampler descriptor heap indexing";
        ATOMIC_INT64_ON_HEAP_RESOURCE = 32, 28, "64-bit Atomics on Heap Resources";
        ADVANCED_TEXTURE_OPS = 34, 29, "Advanced Texture Ops";
        WRITEABLE_MSAA_TEXTURES = 35, 30, "Writeable MSAA Textures";
        SAMPLE_CMP_GRADIENT_OR_BIAS = 37, 31, "SampleCmp with gradient or bias";
        EXTENDED_COMMAND_INFO = 38, 32, "Extended command information";
        // Only a library's functions have these two, which tell from where they can be called.
        USES_DERIVATIVES = 39, 40, "Uses derivatives";
        REQUIRES_GROUP = 40, 41, "Requires a thread group";
    }
    derived {
        MINIMUM_PRECISION = 4, "Minimum-precision data types";
        NATIVE_LOW_PRECISION = 18, "Native low-precision data types";
    }
    others {
        DISABLE_OPTIMIZATIONS = 0, "Disable shader optimizations";
        DISABLE_MATH_REFACTORING = 1, "Disable math refactoring";
        FORCE_EARLY_DEPTH_STENCIL = 3, "Force early depth-stencil test";
        RAW_AND_STRUCTURED_BUFFERS = 4, "Raw and structured buffers";
        LOW_PRECISION_PRESENT = 5, "Low-precision data types present";
        ALL_RESOURCES_BOUND = 8, "All resources bound for the duration of shader execution";
        NATIVE_LOW_PRECISION_MODE = 23, "Enable native low-precision data types";
        RESOURCES_MAY_NOT_ALIAS = 33, "Any UAV may not alias any other UAV";
    }
}

fn texts(table: &'static [(u32, &'static str)], bits: u64) -> impl Iterator<Item = &'static str> {
    let set = (0..u64::BITS).filter(move |bit| bits >> bit & 1 == 1);
    set.filter_map(|bit| table.iter().find(|row| row.0 == bit).map(|row| row.1))
}

impl ShaderFlags {
    /// The hardware features that these flags call for.
    pub fn features(self) -> FeatureFlags {
        let mut features: FeatureFlags = FEATURES.iter().filter(|row| self.contains(row.0)).map(|row| row.1).collect();
        if self.contains(Self::LOW_PRECISION_PRESENT) {
            let native = self.contains(Self::NATIVE_LOW_PRECISION_MODE);
            features |= if native { FeatureFlags::NATIVE_LOW_PRECISION } else { FeatureFlags::MINIMUM_PRECISION };
        }
        features
    }

    /// Describes the flags that are not hardware features, in bit order.
    pub fn other_descriptions(self) -> impl Iterator<Item = &'static str> {
        texts(OTHER_TEXTS, self.bits())
    }
}

impl FeatureFlags {
    /// Describes each feature, in bit order.
    pub fn descriptions(self) -> impl Iterator<Item = &'static str> {
        texts(FEATURE_TEXTS, self.bits())
    }
}
