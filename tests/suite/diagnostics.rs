//! What the filter says about bad input.

use crate::support::*;

#[test]
fn faulty_modules() {
    snapshot!(
        "modules",
        cases(
            inputs("errors", "ll").into_iter().map(|(name, bytes)| (name, refusal(dxmeta::translate(&input(bytes)))))
        )
    );
}

#[test]
fn one_fault_each() {
    let valid = "target triple = \"dxil-pc-shadermodel6.5-compute\"\n@A = global i32 0\n\
        define void @main() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" {\n  ret void\n}\n\
        !hlsl.uavs = !{!0}\n!0 = !{ptr @A, !\"RWBuffer<float>\", i32 10, i32 0, i32 0}\n";
    let breaks = [
        ("no triple", "target triple = \"dxil-pc-shadermodel6.5-compute\"\n", ""),
        ("no shader model", "-shadermodel6.5", ""),
        ("stage of a library", "6.5-compute", "6.5-miss"),
        ("stage differs", "=\"compute\"", "=\"pixel\""),
        ("wave size too early", "\"1,1,1\"", "\"1,1,1\" \"hlsl.wavesize\"=\"32,0,0\""),
        ("stale shader model", "!hlsl", "!dx.shaderModel = !{!1}\n!1 = !{!\"ps\", i32 6, i32 0}\n!hlsl"),
        ("finished and listed", "!hlsl", "!dx.resources = !{}\n!hlsl"),
        ("kind differs", "i32 10", "i32 2"),
        ("wrong list", "hlsl.uavs", "hlsl.cbufs"),
        ("unresolved typedef", "<float>", "<Colour>"),
        ("unknown stride", "RWBuffer<float>\", i32 10", "RWStructuredBuffer<S>\", i32 12"),
        ("unorm integer", "<float>", "<unorm int>"),
        ("function for a global", "ptr @A", "ptr @main"),
        ("array too long", "global i32 0", "external global [65536 x [65536 x i32]]"),
        ("number too large", "i32 0, i32 0}", "i32 4294967296, i32 0}"),
        ("global defined twice", "@A = global i32 0", "@A = global i32 0\n@A = global i32 1"),
        ("missing comma", "i32 10,", "i32 10"),
        ("typographic quotes", "!\"RWBuffer<float>\"", "!\u{201C}RWBuffer<float>\u{201D}"),
        ("unclosed comment", "  ret", "  /* ret"),
        ("independent faults", "i32 10, i32 0, i32 0", "i32 77, !\"u0\", i32 0"),
        ("escape in a name", "<float>", "\\1B[2J<float>"),
    ];
    snapshot!("edits", refusals(valid, &breaks, dxmeta::translate));
}

#[test]
fn files_that_are_not_text() {
    let unmarked_utf16 = text("spellings/plain.ll").bytes().flat_map(|byte| [byte, 0]).collect();
    let files = [
        ("bitcode", b"BC\xC0\xDE\x21".to_vec()),
        ("empty", Vec::new()),
        ("colour codes", b"\x1B[32mtarget".to_vec()),
        ("Latin-1", b"; caf\xE9\n".to_vec()),
        ("UTF-16 without a mark", unmarked_utf16),
    ];
    snapshot!("binary", cases(files.map(|(name, bytes)| (name, refusal(dxmeta::translate(&input(bytes)))))));
}
