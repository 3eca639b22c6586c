//! The resource lists of clang 16 to 20.

use crate::support::*;

const HEADER: &str = "target triple = \"dxil-pc-shadermodel6.5-compute\"\n";

/// What translating changes. Translating again must change nothing.
#[track_caller]
pub fn translation(text: &str) -> String {
    let once = dxmeta::translate(&input(text)).unwrap();
    assert_eq!(dxmeta::translate(&input(once.as_str())).unwrap(), once);
    changes(text, &once)
}

#[test]
fn clang_output() {
    for (name, bytes) in inputs("translate", "ll") {
        snapshot!(name, translation(str::from_utf8(&bytes).unwrap()));
    }
}

#[test]
fn each_shape_of_entry() {
    let module = |lists: &str| {
        let types = "%struct.Light = type { <3 x float>, i32 }\n%Rows = type { float, <3 x float>, <2 x float>, [2 x float], half }\n";
        let globals = "@A = global ptr null\n@B = global [2 x [3 x ptr]] zeroinitializer\n@C = external global %Rows\n@D = external global [0 x ptr]\n";
        translation(&format!("{HEADER}{types}{globals}{lists}"))
    };
    let shapes = [
        (
            "with an ID",
            "!hlsl.uavs = !{!0, !1}\n!0 = !{ptr @A, !\"RWBuffer<half>\", i32 0}\n!1 = !{ptr @B, !\"RWStructuredBuffer<bool>\", i32 1}\n",
        ),
        (
            "with a source type",
            "!hlsl.srvs = !{!0, !1}\n!hlsl.cbufs = !{!2}\n!0 = !{ptr @A, !\"StructuredBuffer<Light>\", i32 12, i32 -1, i32 0}\n\
            !1 = !{ptr @B, !\"Texture2DMS<uint2, 4>\", i32 3, i32 0, i32 0}\n!2 = !{ptr @C, !\"ignored\", i32 13, i32 3, i32 1}\n",
        ),
        (
            "with numbers",
            "!hlsl.uavs = !{!0, !1}\n!hlsl.uavs = !{!2}\n!0 = !{ptr @D, i32 10, i32 10, i1 true, i32 -1, i32 0}\n\
            !1 = !{null, i32 10, i32 9, i1 false, i32 9, i32 0}\n!2 = !{ptr @A, i32 2, i32 9, i1 false, i32 4, i32 0}\n",
        ),
    ];
    snapshot!("shapes", cases(shapes.map(|(name, lists)| (name, module(lists)))));
}

#[test]
fn each_kind_of_resource() {
    let shown = text("source-types.txt").lines().filter(|ty| !ty.starts_with("Sampler")).map(|ty| {
        let encoded = dxmeta::dxil::ResourceProperties::from_source_type(ty, None).unwrap();
        let (list, kind) = (["srvs", "uavs", "cbufs"][encoded.class().unwrap() as usize], encoded.kind().unwrap() as u32);
        let module = format!("{HEADER}@R = external global <4 x float>\n!hlsl.{list} = !{{!0}}\n!0 = !{{ptr @R, !\"{ty}\", i32 {kind}, i32 1, i32 2}}\n");
        let changes = translation(&module);
        let record = changes.lines().skip_while(|line| !line.contains("@R, !\"\"")).map(|line| line.split_once("= ").unwrap().1);
        format!("{ty}\n    {}\n", record.collect::<Vec<_>>().join("  "))
    }).collect::<String>();
    snapshot!("kinds", shown);
}

#[test]
fn entry_points() {
    let entry = |name: &str, attributes: &str| format!("define void @{name}() {attributes} {{\n  ret void\n}}\n");
    let compute =
        |more: &str| entry("main", &format!("\"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"8,4,1\" {more}"));
    let library =
        ["pixel", "raygeneration", "miss"].map(|stage| entry(stage, &format!("\"hlsl.shader\"=\"{stage}\""))).concat();
    let modules = [
        ("no entry", "dxil-pc-shadermodel6.0-vertex", String::new()),
        ("stated DXIL version", "dxilv1.7-pc-shadermodel6.2-hull", entry("main", "\"hlsl.shader\"=\"hull\"")),
        ("wave size", "dxil-pc-shadermodel6.6-compute", compute("\"hlsl.wavesize\"=\"32,0,0\"")),
        ("wave sizes", "dxil-pc-shadermodel6.8-compute", compute("\"hlsl.wavesize\"=\"16,64,32\"")),
        ("library", "dxil-pc-shadermodel6.3-library", library + &compute("")),
    ];
    snapshot!(
        "entries",
        cases(
            modules.map(|(name, triple, code)| (name, translation(&format!("target triple = \"{triple}\"\n{code}"))))
        )
    );
}

#[test]
fn only_the_comments_that_opt_prints_are_kept() {
    let module = format!("; ModuleID = 'm'\n; CHECK: gone\n{HEADER}/* gone */\n@A = global i32 0 ; gone\n");
    let output = dxmeta::translate(&input(module.as_str())).unwrap();
    assert!(output.starts_with(&format!("; ModuleID = 'm'\n{HEADER}@A = global i32 0\n")), "{output}");
    let (filter, input) = (dxmeta::Filter { keep_comments: true, ..Default::default() }, input(module.as_str()));
    assert!(filter.run(&input).unwrap().to_text().starts_with(&module));
}

#[test]
fn a_long_list_is_read_like_a_short_one() {
    let entry = |n| format!("!{{ptr @R{n}, i32 10, i32 9, i1 false, i32 {n}, i32 0}}");
    let definitions: String = (0..300).map(|n| format!("@R{n} = global ptr null\n!{n} = {}\n", entry(n))).collect();
    let references: Vec<_> = (0..299).map(|n| format!("!{n}")).collect();
    let registers = |last: &str| {
        let module = format!("{HEADER}!hlsl.uavs = !{{{}, {last}}}\n{definitions}", references.join(", "));
        dxmeta::reflect(&input(module)).map(|it| Vec::from_iter(it.resources.iter().map(|it| it.binding.register)))
    };
    for last in ["!299", "\n! 299 ", &entry(299)] {
        assert_eq!(registers(last).unwrap(), Vec::from_iter(0..300));
    }
    assert!(refusal(registers("")).contains("found `}`"));
}

#[test]
fn source_names_come_from_mangled_ones() {
    let names = [
        ("?Out@@3HA", "Out"),
        ("\\01?Out@Inner@Outer@@3HA", "Outer::Inner::Out"),
        ("Scene.cb.", "Scene"),
        ("??$T@H@@3HA", "??$T@H@@3HA"),
    ];
    for (symbol, name) in names {
        let entry = format!("!0 = !{{ptr @\"{symbol}\", i32 10, i32 9, i1 false, i32 0, i32 0}}");
        let module = format!("{HEADER}@\"{symbol}\" = global ptr null\n!hlsl.uavs = !{{!0}}\n{entry}");
        assert_eq!(dxmeta::reflect(&input(module)).unwrap().resources[0].source_name(), name);
    }
}

#[test]
fn newer_metadata_is_respelled_for_dxil() {
    let module = format!(
        "{HEADER}define void @f() {{\nentry:\n  br label %top\ntop:\n  br label %top, !llvm.loop !1\n}}\n\
        !llvm.module.flags = !{{!0}}\n!0 = !{{i32 7, !\"frame-pointer\", i32 2}}\n!1 = !{{!1, !2}}\n\
        !2 = !{{!\"llvm.loop.unroll.full\"}}\n!3 = !{{!\"llvm.loop.unroll.disable\"}}\n"
    );
    snapshot!("respelled", translation(&module));
    let wrapped = edit(&module, "!1, !2}", "!1, !4}\n!4 = !{!4, !3}");
    assert!(translation(&wrapped).contains("+ !1 = distinct !{!1, !3}"));
    assert!(refusal(dxmeta::translate(&input(edit(&module, "!1, !2}", "!1, !2, !3}")))).contains("contradict"));
}

#[test]
fn an_entry_point_needs_no_thread_counts_until_it_is_checked() {
    let module = format!("{HEADER}define void @main() \"hlsl.shader\"=\"compute\" {{ ret void }}");
    assert!(translation(&module).contains("!{ptr @main, !\"main\", null, null, null}"));
    assert!(refusal(build(&module)).contains("thread counts"));
}
