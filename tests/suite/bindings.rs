//! The Rust and the C that `reflect` writes.

use std::fs;
use std::process::Command;

use dxmeta::report::{self, Language};
use tempfile::TempDir;

use crate::support::*;

fn source(language: Language, files: &[(String, Vec<u8>)]) -> String {
    let shaders: Vec<_> =
        files.iter().map(|(name, content)| (name, dxmeta::reflect(&input(&**content)).unwrap())).collect();
    let mut written = Vec::new();
    report::write_source(&mut written, language, &shaders).unwrap();
    String::from_utf8(written).unwrap()
}

fn layouts() -> [(String, Vec<u8>); 1] {
    [("out/layouts.dxil".into(), bytes("reflect/layouts.dxil"))]
}

/// Every fixture, and shaders whose names are keywords, macros or no identifiers at all.
fn fixtures() -> Vec<(String, Vec<u8>)> {
    let scale = fs::read_to_string("examples/scale.ll").unwrap();
    let names = [
        ["Self", "self", "r#x", "crate"],
        ["u8", "f32", "Default", "_"],
        ["core", "ZERO", "ZERO", "ZERO_2"],
        ["Option", "class", "uint32_t", "INT32_MAX"],
        ["$Globals", "NULL", "offsetof", "linux"],
        ["9", "a.b", "a_b", "a__b"],
        ["*/ \\0A#error", "\\5C", "\\C3\\A9", "??/"],
        ["Values", "FN_VALUES_SPACE", "fn_Values", "_Bool"],
        ["", "", "", "_pad0"],
    ];
    let renamed = names.map(|[buffer, members @ ..]| {
        let olds = ["Settings", "factor", "count", "limits"].into_iter().zip([buffer].into_iter().chain(members));
        olds.fold(scale.clone(), |listing, (old, new)| edit(&listing, &format!("!\"{old}\""), &format!("!\"{new}\"")))
    });
    let files = ["fn.ll", "fn.dxil", "core", "", "self.ll", "9", "é", "fn", "std"];
    let odd = files.into_iter().zip(renamed).map(|(file, listing)| (file.into(), listing.into_bytes()));
    let overlapping =
        ("overlap".into(), edit(&scale, "!\"limits\", i32 3, i32 8,", "!\"limits\", i32 3, i32 6,").into_bytes());
    let folders = [("compiled", "dxil"), ("reflect", "dxil"), ("translate", "ll")];
    odd.chain([overlapping])
        .chain(folders.into_iter().flat_map(|(folder, extension)| inputs(folder, extension)))
        .collect()
}

/// Compiles a text without a warning. `None` if the compiler is not installed.
fn compile(compiler: &str, arguments: &str, text: &str) -> Option<()> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("shaders"), text).unwrap();
    let output = Command::new(compiler).args(arguments.split(' ')).arg("shaders").current_dir(&folder).output().ok()?;
    assert!(output.status.success(), "{compiler}: {}", String::from_utf8_lossy(&output.stderr));
    Some(())
}

#[test]
fn rust() {
    snapshot!("rust", source(Language::Rust, &[("cbuffer-structs".into(), bytes("compiled/cbuffer-structs.dxil"))]));
}

#[test]
fn c() {
    snapshot!("c", source(Language::C, &layouts()));
}

// The offsets below are worked out from `layouts.hlsl` by HLSL's rules.

#[test]
fn rust_compiles() {
    let uses = "
        use core::mem::{offset_of, size_of};
        use layouts::*;
        const _: () = assert!(FRAME_REGISTER == 1 && FRAME_SPACE == 2 && TEXTURES_COUNT == u32::MAX && FLAGS_BIAS_SHIFT == 16);
        const _: () = assert!(size_of::<Frame>() == 400 && size_of::<Tail>() == 12 && offset_of!(Frame, basis_last) == 96);
        const _: () = assert!(offset_of!(Keywords, type_) == 4 && offset_of!(Placed, last) == 36);
        pub fn frame() -> Frame {
            let mut frame = Frame { after_tail: 1.0, ..Default::default() };
            frame.lights[1][1].value.position[2] = frame.tail.wide as f32;
            frame
        }";
    let text = format!("#![no_std]\n{}{uses}", source(Language::Rust, &fixtures()));
    compile("rustc", "--edition 2024 --crate-type lib --emit metadata -D warnings", &text).unwrap();
    compile(
        "rustc",
        "--edition 2015 --crate-type lib --emit metadata -D warnings",
        &source(Language::Rust, &layouts()),
    )
    .unwrap();
}

#[test]
fn c_compiles() {
    let uses = "
        DXMETA_ASSERT(LAYOUTS_FRAME_REGISTER == 1 && LAYOUTS_MANY_COUNT == 4 && LAYOUTS_FLAGS_SLOT_WIDTH == 13);
        DXMETA_ASSERT(offsetof(layouts_Frame, lights[1][0].value.cone_last[1]) == 112 + 2 * 48 + 16 + 16 + 4);
        DXMETA_ASSERT(offsetof(layouts_Frame, rows[2].value[1]) == 16 + 2 * 16 + 4);
        DXMETA_ASSERT(offsetof(layouts_Frame, far_away_last[2]) == 336 + 32 + 16);
    ";
    let header = source(Language::C, &fixtures());
    let text = format!("{header}{header}{uses}");
    let strict = "-Wall -Wextra -Werror -pedantic -fsyntax-only";
    compile("cc", &format!("{strict} -std=gnu11 -x c"), &text).unwrap();
    if compile("c++", &format!("{strict} -std=c++11 -x c++"), &text).is_none() {
        eprintln!("there is no `c++`, so the header was compiled only as C");
    }
}

#[test]
fn a_wrong_layout_does_not_compile() {
    let header = edit(&source(Language::C, &layouts()), "float after_tail;", "double after_tail;");
    let output = piped(Command::new("cc").args(["-fsyntax-only", "-x", "c", "-"]), header.as_bytes()).unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("offsetof(layouts_Frame, after_tail) == 12"));
}
