//! D3D12's enums and flags for root signatures, as HLSL spells them. A number without a name is invalid.

use crate::dxil::Stage;

/// Names that share a prefix.
pub struct Names {
    prefix: &'static str,
    rows: &'static [(u32, &'static str)],
}

impl Names {
    pub fn name(&self, number: u32) -> Option<String> {
        self.rows.iter().find(|row| row.0 == number).map(|row| [self.prefix, row.1].concat())
    }

    /// The bits of `flags` that have no name.
    pub fn unknown(&self, flags: u32) -> u32 {
        self.rows.iter().fold(flags, |rest, row| rest & !row.0)
    }

    /// `A | B`, or `0`.
    pub fn flags(&self, flags: u32) -> String {
        let known = self.rows.iter().filter(|row| flags & row.0 != 0).map(|row| [self.prefix, row.1].concat());
        let unknown = Some(self.unknown(flags)).filter(|&bits| bits != 0).map(|bits| format!("{bits:#x}"));
        if flags == 0 { "0".into() } else { known.chain(unknown).collect::<Vec<_>>().join(" | ") }
    }
}

pub const VISIBLE_TO_ALL: u32 = 0;

/// Each stage that has a visibility of its own, with that and the root flag that denies it access.
pub const STAGES: [(Stage, u32, u32); 7] = [
    (Stage::Vertex, 1, 0x2),
    (Stage::Hull, 2, 0x4),
    (Stage::Domain, 3, 0x8),
    (Stage::Geometry, 4, 0x10),
    (Stage::Pixel, 5, 0x20),
    (Stage::Amplification, 6, 0x100),
    (Stage::Mesh, 7, 0x200),
];

pub fn visibility(number: u32) -> Option<String> {
    let stage = STAGES.iter().find(|row| row.1 == number).map(|row| row.0.to_string().to_uppercase());
    stage.or((number == VISIBLE_TO_ALL).then(|| "ALL".into())).map(|name| format!("SHADER_VISIBILITY_{name}"))
}

pub const ROOT_FLAGS: Names = Names {
    prefix: "",
    rows: &[
        (0x1, "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT"),
        (0x2, "DENY_VERTEX_SHADER_ROOT_ACCESS"),
        (0x4, "DENY_HULL_SHADER_ROOT_ACCESS"),
        (0x8, "DENY_DOMAIN_SHADER_ROOT_ACCESS"),
        (0x10, "DENY_GEOMETRY_SHADER_ROOT_ACCESS"),
        (0x20, "DENY_PIXEL_SHADER_ROOT_ACCESS"),
        (0x40, "ALLOW_STREAM_OUTPUT"),
        (0x80, "LOCAL_ROOT_SIGNATURE"),
        (0x100, "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS"),
        (0x200, "DENY_MESH_SHADER_ROOT_ACCESS"),
        (0x400, "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"),
        (0x800, "SAMPLER_HEAP_DIRECTLY_INDEXED"),
    ],
};

pub const DESCRIPTORS_VOLATILE: u32 = 0x1;
pub const DATA_VOLATILE: u32 = 0x2;
pub const DATA_STATIC_WHILE_SET: u32 = 0x4;
pub const DATA_STATIC: u32 = 0x8;
pub const KEEPING_BOUNDS_CHECKS: u32 = 0x10000;

/// The flags of a range. A root descriptor can have those about data.
pub const DESCRIPTOR_FLAGS: Names = Names {
    prefix: "",
    rows: &[
        (DESCRIPTORS_VOLATILE, "DESCRIPTORS_VOLATILE"),
        (DATA_VOLATILE, "DATA_VOLATILE"),
        (DATA_STATIC_WHILE_SET, "DATA_STATIC_WHILE_SET_AT_EXECUTE"),
        (DATA_STATIC, "DATA_STATIC"),
        (KEEPING_BOUNDS_CHECKS, "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS"),
    ],
};

pub const SAMPLER_FLAGS: Names =
    Names { prefix: "", rows: &[(0x1, "UINT_BORDER_COLOR"), (0x2, "NON_NORMALIZED_COORDINATES")] };

pub const ADDRESS_MODES: Names = Names {
    prefix: "TEXTURE_ADDRESS_",
    rows: &[(1, "WRAP"), (2, "MIRROR"), (3, "CLAMP"), (4, "BORDER"), (5, "MIRROR_ONCE")],
};

#[rustfmt::skip]
pub const COMPARISONS: Names = Names {
    prefix: "COMPARISON_",
    rows: &[
        (1, "NEVER"), (2, "LESS"), (3, "EQUAL"), (4, "LESS_EQUAL"), (5, "GREATER"), (6, "NOT_EQUAL"),
        (7, "GREATER_EQUAL"), (8, "ALWAYS"),
    ],
};

#[rustfmt::skip]
pub const BORDERS: Names = Names {
    prefix: "STATIC_BORDER_COLOR_",
    rows: &[
        (0, "TRANSPARENT_BLACK"), (1, "OPAQUE_BLACK"), (2, "OPAQUE_WHITE"), (3, "OPAQUE_BLACK_UINT"),
        (4, "OPAQUE_WHITE_UINT"),
    ],
};

const FILTERS: Names = Names {
    prefix: "",
    rows: &[
        (0x00, "MIN_MAG_MIP_POINT"),
        (0x01, "MIN_MAG_POINT_MIP_LINEAR"),
        (0x04, "MIN_POINT_MAG_LINEAR_MIP_POINT"),
        (0x05, "MIN_POINT_MAG_MIP_LINEAR"),
        (0x10, "MIN_LINEAR_MAG_MIP_POINT"),
        (0x11, "MIN_LINEAR_MAG_POINT_MIP_LINEAR"),
        (0x14, "MIN_MAG_LINEAR_MIP_POINT"),
        (0x15, "MIN_MAG_MIP_LINEAR"),
        (0x54, "MIN_MAG_ANISOTROPIC_MIP_POINT"),
        (0x55, "ANISOTROPIC"),
    ],
};

/// Bits 7 and 8 of a filter say how its samples are reduced.
pub fn filter(number: u32) -> Option<String> {
    let reduction = ["", "COMPARISON_", "MINIMUM_", "MAXIMUM_"].get(number as usize >> 7)?;
    Some(format!("FILTER_{reduction}{}", FILTERS.name(number & 0x7F)?))
}

pub fn is_comparison_filter(number: u32) -> bool {
    number >> 7 == 1
}
