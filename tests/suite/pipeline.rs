//! Holding the shaders of one pipeline against each other, and `check`'s JSON.

use std::process::Command;

use dxmeta::{CheckOptions, Input};

use crate::declarations::stage_module;
use crate::support::*;

const POSITION: &str = "SV_Position 3 0 9 4 1 4 0 0";
const MESH: &str = "i32 9, !{!{i32 1, i32 1, i32 1}, i32 3, i32 1, i32 2, i32 16}";
const FACTORS: &str = "SV_TessFactor 25 0 9 0 3 1 0 3, SV_InsideTessFactor 26 0 9 0 1 1 3 0";

/// A line for each problem. The files are called `0`, `1` and so on.
fn problems<T: AsRef<[u8]>>(modules: &[T]) -> String {
    let inputs: Vec<_> =
        modules.iter().enumerate().map(|(n, it)| Input::new(n.to_string(), it.as_ref().to_vec())).collect();
    let results = dxmeta::check_pipeline(&inputs, &CheckOptions::default()).into_iter().enumerate();
    let errors: Vec<_> = results.filter_map(|(n, result)| Some((n, result.err()?))).collect();
    errors
        .iter()
        .flat_map(|(n, error)| error.problems().iter().map(move |it| format!("{n}: {}\n", it.message())))
        .collect()
}

fn vertex() -> String {
    stage_module("vs", "", &format!("/ {POSITION}, UV 0 0 9 2 2 3 1 0"))
}

fn pixel(inputs: &str) -> String {
    stage_module("ps", "", &format!("{POSITION}, {inputs}"))
}

fn hull() -> String {
    let settings = "i32 3, !{void ()* @patch, i32 3, i32 3, i32 2, i32 1, i32 3, float 64.0}";
    stage_module("hs", settings, &format!("{POSITION} / {POSITION} / {FACTORS}"))
}

fn domain(points: u32, constants: &str) -> String {
    stage_module(
        "ds",
        &format!("i32 2, !{{i32 2, i32 {points}}}"),
        &format!("{POSITION} / {POSITION} / {FACTORS}, {constants}"),
    )
}

fn amplification(payload: u32) -> String {
    stage_module("as", &format!("i32 10, !{{!{{i32 1, i32 1, i32 1}}, i32 {payload}}}"), "")
}

/// Marks the components that the code uses of the last element.
fn using(module: String, mask: u8) -> String {
    format!("{}!{{i32 3, i32 {mask}}}}}\n", module.strip_suffix("null}\n").unwrap())
}

#[test]
fn stages_that_fit() {
    let mesh = stage_module("ms", MESH, &format!("/ {POSITION} / ID 0 0 5 1 1 1 0 0"));
    let pipelines = [
        vec![pixel("uv 0 1 9 2 1 2 2 0, SV_IsFrontFace 13 0 5 1 1 1 3 0"), vertex()],
        vec![pixel(""), domain(3, ""), vertex(), hull()],
        vec![amplification(16), mesh, pixel("ID 0 0 5 1 1 1 1 0")],
        vec![using(vertex(), 3), using(pixel("UV 0 0 9 2 1 3 1 0"), 1)],
        vec![pixel("UV 0 0 9 2 1 2 1 0")],
    ];
    pipelines.iter().for_each(|modules| assert_eq!(problems(modules), ""));
}

#[test]
fn stages_that_do_not() {
    let pipelines = [
        ("not written", vec![vertex(), pixel("UV 0 2 9 2 1 2 3 0")]),
        ("register", vec![vertex(), pixel("UV 0 1 9 2 1 2 1 0")]),
        ("component", vec![vertex(), pixel("UV 0 0 9 2 1 2 1 2")]),
        ("type", vec![vertex(), pixel("UV 0 0 5 1 1 2 1 0")]),
        ("width", vec![vertex(), pixel("UV 0 0 9 2 1 4 1 0")]),
        ("declared only", vec![using(vertex(), 3), using(pixel("UV 0 0 9 2 1 3 1 0"), 4)]),
        ("control points", vec![hull(), domain(4, "")]),
        ("patch constant", vec![hull(), domain(3, "CENTER 0 0 9 0 1 3 4 0")]),
        ("payload", vec![amplification(8), stage_module("ms", MESH, "")]),
        ("no domain shader", vec![vertex(), hull(), pixel("")]),
        ("two of a stage", vec![vertex(), vertex()]),
        ("compute", vec![vertex(), stage_module("cs", "i32 4, !{i32 1, i32 1, i32 1}", "")]),
        ("unreadable", vec![vertex(), "!0 = ".into(), pixel("COLOR 0 0 9 2 1 2 3 0")]),
    ];
    snapshot!("links", cases(pipelines.map(|(name, modules)| (name, problems(&modules)))));
}

/// With a cbuffer of two floats, the second at `offset`.
fn with_camera(module: String, offset: u32) -> String {
    let field = |name, offset| format!("!{{i32 6, !\"{name}\", i32 3, i32 {offset}, i32 7, i32 9}}");
    edit(&module, ", null, !{}}", ", !90, !{}}")
        + "%Camera = type { float, float }\n!dx.resources = !{!90}\n\
           !90 = !{null, null, !{!{i32 0, %Camera* undef, !\"Camera\", i32 0, i32 0, i32 1, i32 16, null}}, null}\n"
        + &format!(
            "!dx.typeAnnotations = !{{!{{i32 0, %Camera undef, !{{i32 16, {}, {}}}}}}}\n",
            field("near", 0),
            field("far", offset)
        )
}

#[test]
fn a_cbuffer_has_one_layout() {
    assert_eq!(problems(&[with_camera(vertex(), 4), with_camera(pixel(""), 4)]), "");
    assert_eq!(
        problems(&[with_camera(pixel(""), 8), with_camera(vertex(), 4)]),
        "0: `Camera` has two layouts: here it has `float far` at offset 8, but in 1 `float far` at offset 4\n"
    );
}

#[test]
fn a_root_signature_is_the_whole_pipelines() {
    let root = |register| {
        format!(
            "!dx.rootsignatures = !{{!{{void ()* @main, !{{!{{!\"RootCBV\", i32 0, i32 {register}, i32 0, i32 0}}}}, i32 2}}}}\n"
        )
    };
    let camera = || with_camera(pixel(""), 4);
    assert_eq!(problems(&[vertex() + &root(0), camera()]), "");
    assert_eq!(
        problems(&[vertex() + &root(1), camera()]),
        "1: `Camera` (b0 in space 0) is not covered by the root signature\n"
    );
    assert_eq!(problems(&[vertex() + &root(1), camera() + &root(0)]), "1: its root signature is not the one in 0\n");
}

#[test]
fn the_command() {
    let calls = [
        "link-vs.dxil link-ps.dxil",
        "--pipeline link-ps.dxil link-vs.dxil",
        "--format json link-vs.dxil no-entry.ll",
        "--format json --pipeline link-vs.dxil link-ps.dxil",
        "--root-signature ../reflect/rays.dxil ../reflect/rays.dxil",
        "--local-root-signature a=link-vs.hlsl ../reflect/rays.dxil",
    ];
    let run = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxmeta"));
        let output =
            command.arg("check").args(arguments.split(' ')).current_dir("tests/inputs/check").output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (format!("check {arguments} (exit {})", output.status.code().unwrap()), shown)
    };
    snapshot!("command", cases(calls.map(run)));
}
