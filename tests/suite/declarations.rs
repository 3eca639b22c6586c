//! The rules for signatures and for the settings of stages.

use crate::check::check;
use crate::support::*;

/// A shader without code. Its signatures are separated by `/` and their elements by `,`. An element is its
/// semantic, system value, first index, type, interpolation, rows, columns, first row and first column.
pub fn stage_module(profile: &str, properties: &str, signatures: &str) -> String {
    let (mut nodes, mut number) = (String::new(), 0);
    let mut element = |(id, text): (usize, &str)| {
        let words: Vec<_> = text.split_whitespace().collect();
        let [name, value, index, ty, mode, rows, columns, row, column] = words[..] else { panic!("{text}") };
        let (first, count): (u32, u32) = (index.parse().unwrap(), rows.parse().unwrap());
        let indices = (first..first + count).map(|it| format!("i32 {it}")).collect::<Vec<_>>().join(", ");
        number += 1;
        nodes += &format!(
            "!{number} = !{{i32 {id}, !\"{name}\", i8 {ty}, i8 {value}, !{{{indices}}}, i8 {mode}, i32 {rows}, \
             i8 {columns}, i32 {row}, i8 {column}, null}}\n"
        );
        format!("!{number}")
    };
    let mut list = |text: &str| {
        let elements = text.split(',').filter(|it| !it.trim().is_empty()).enumerate().map(&mut element);
        format!("!{{{}}}", elements.collect::<Vec<_>>().join(", "))
    };
    let lists = signatures.split('/').chain([""; 2]).take(3).map(&mut list).collect::<Vec<_>>().join(", ");
    format!(
        "target triple = \"dxil-ms-dx\"\ndefine void @main() {{ ret void }}\ndefine void @patch() {{ ret void }}\n\
         !dx.valver = !{{!{{i32 1, i32 8}}}}\n!dx.shaderModel = !{{!{{!\"{profile}\", i32 6, i32 6}}}}\n\
         !dx.entryPoints = !{{!0}}\n!0 = !{{void ()* @main, !\"main\", !{{{lists}}}, null, !{{{properties}}}}}\n{nodes}"
    )
}

/// The first line of what each replacement, in the properties or in the signatures, is refused with.
fn broken(profile: &str, properties: &str, signatures: &str, breaks: &[Break]) -> String {
    check(&input(stage_module(profile, properties, signatures))).unwrap();
    let refused = |&(name, from, to): &Break| {
        let both = edit(&format!("{properties};{signatures}"), from, to);
        let (properties, signatures) = both.split_once(';').unwrap();
        let error = check(&input(stage_module(profile, properties, signatures))).expect_err(name);
        format!("{name}: {}\n", error.problems()[0].message())
    };
    breaks.iter().map(refused).collect()
}

#[test]
fn pixel_signatures() {
    let signatures = "SV_Position 3 0 9 4 1 4 0 0, UV 0 0 9 2 1 2 1 0, FOG 0 0 9 2 1 1 1 2, KIND 0 0 5 1 1 1 2 1, \
        SV_IsFrontFace 13 0 5 1 1 1 2 2, BONE 0 0 5 1 2 1 3 0, SV_ClipDistance 6 0 9 2 2 1 5 0, \
        SV_Barycentrics 28 0 9 2 1 3 -1 -1 / SV_Target 16 1 9 0 1 4 1 0, SV_Depth 17 0 9 0 1 1 -1 -1";
    let breaks = [
        ("overlap", "1 1 1 2,", "1 1 1 1,"),
        ("twice", "FOG", "uv"),
        ("long name", "FOG", &*"F".repeat(65)),
        ("two modes in a register", "FOG 0 0 9 2", "FOG 0 0 9 3"),
        ("interpolated integer", "BONE 0 0 5 1", "BONE 0 0 5 2"),
        ("data after a generated value", "KIND 0 0 5 1 1 1 2 1", "KIND 0 0 5 1 1 1 2 3"),
        ("system value beside an array", "1 1 2 2,", "1 1 3 2,"),
        ("no register", "1 2 1 0,", "1 2 -1 -1,"),
        ("register for depth", "1 1 -1 -1", "1 1 2 0"),
        ("position of three", "9 4 1 4", "9 4 1 3"),
        ("second position", "SV_Position 3 0", "SV_Position 3 1"),
        ("value of another stage", "SV_IsFrontFace 13", "SV_VertexID 1"),
        ("three registers of distances", "9 2 2 1 5 0", "9 2 3 1 5 0"),
        ("flat barycentrics", "28 0 9 2", "28 0 9 1"),
        ("like barycentrics", "-1 -1 /", "-1 -1, SV_Barycentrics 28 1 9 3 1 3 -1 -1 /"),
        ("target in another register", "1 4 1 0,", "1 4 0 0,"),
        ("ninth target", "16 1 9 0 1 4 1", "16 8 9 0 1 4 8"),
        ("array of targets", "9 0 1 4 1", "9 0 2 4 1"),
        ("interpolated target", "16 1 9 0", "16 1 9 2"),
        ("data as output", "SV_Target 16", "COLOR 0"),
        ("two depths", "SV_Depth 17", "SV_Depth 17 0 9 0 1 1 -1 -1, SV_DepthLessEqual 18"),
        ("bounded depth without centroid", "SV_Depth 17", "SV_DepthLessEqual 18"),
    ];
    snapshot!("pixel", broken("ps", "i32 0, i64 4194304", signatures, &breaks));
}

#[test]
fn stage_settings() {
    let position = "SV_Position 3 0 9 4 1 4 0 0";
    let factors =
        format!("{position} / {position} / SV_TessFactor 25 0 9 0 3 1 0 3, SV_InsideTessFactor 26 0 9 0 1 1 3 0");
    let hull = [
        ("no settings", "i32 3, !{void ()* @patch, i32 4, i32 5, i32 2, i32 1, i32 3, float 64.0}", ""),
        ("no patch function", "void ()* @patch", "null"),
        ("inputs", "i32 4,", "i32 0,"),
        ("outputs", "i32 5,", "i32 33,"),
        ("factors of another domain", "i32 2, i32 1,", "i32 3, i32 1,"),
        ("partitioning", "i32 1, i32 3,", "i32 0, i32 3,"),
        ("lines from triangles", "i32 3, float", "i32 2, float"),
        ("factor", "64.0", "65.0"),
        ("no inside factor", ", SV_InsideTessFactor 26 0 9 0 1 1 3 0", ""),
    ];
    let geometry = [
        ("vertices", "i32 256,", "i32 1025,"),
        ("components", "i32 256,", "i32 257,"),
        ("topology", "i32 5,", "i32 4,"),
        ("instances", "i32 32}", "i32 33}"),
    ];
    let mesh = [
        ("threads", "i32 128,", "i32 129,"),
        ("vertices", "i32 256,", "i32 257,"),
        ("payload", "i32 16384", "i32 16388"),
        ("rows", "1 1 7 0", "1 1 31 0"),
        ("bytes", "0 0 /", "0 0, UV 0 0 9 2 7 4 1 0 /"),
        ("interpolated primitive", "9 1 1 1", "9 2 1 1"),
        ("input", "; /", "; UV 0 0 9 2 1 1 0 0 /"),
    ];
    let shown = [
        (
            "hull",
            broken("hs", "i32 3, !{void ()* @patch, i32 4, i32 5, i32 2, i32 1, i32 3, float 64.0}", &factors, &hull),
        ),
        (
            "geometry",
            broken("gs", "i32 1, !{i32 3, i32 256, i32 1, i32 5, i32 32}", &format!("/ {position}"), &geometry),
        ),
        (
            "mesh",
            broken(
                "ms",
                "i32 9, !{!{i32 128, i32 1, i32 1}, i32 256, i32 64, i32 2, i32 16384}",
                &format!(" / {position} / ID 0 0 9 1 1 1 7 0"),
                &mesh,
            ),
        ),
    ];
    snapshot!("settings", cases(shown));
}

#[test]
fn code_against_declarations() {
    let load = "  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 2)\n";
    let code = format!("{{\n{load}  call void @dx.op.emitStream(i32 97, i8 0)\n  ret void\n}}");
    let valid = stage_module("gs", "i32 1, !{i32 3, i32 3, i32 1, i32 5, i32 1}", "UV 0 0 9 2 1 2 0 0").replacen(
        "{ ret void }",
        &code,
        1,
    ) + "declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)\ndeclare void @dx.op.emitStream(i32, i8)\n";
    let breaks = [
        ("element", "i32 4, i32 0,", "i32 4, i32 1,"),
        ("row", "i32 0, i8 1,", "i32 1, i8 1,"),
        ("column", "i8 1, i32 2)", "i8 3, i32 2)"),
        ("vertex", "i32 2)", "i32 3)"),
        ("stream", "i8 0)", "i8 1)"),
    ];
    snapshot!("uses", refusals(&valid, &breaks, check));
}
