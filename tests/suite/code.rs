//! What is read from a program's code: its flags, its dynamic indices and the comments of its listing.

use dxmeta::BuildOptions;
use dxmeta::dxil::ShaderFlags;

use crate::support::*;

fn flags(file: &[u8]) -> ShaderFlags {
    dxmeta::reflect(&input(file)).unwrap().flags
}

#[test]
fn flags_are_those_of_each_validator() {
    let mut seen = Vec::new();
    for (name, container) in inputs("code", "dxil").into_iter().filter(|it| it.0.starts_with("features")) {
        dxmeta::check(&input(container.clone()), None).unwrap();
        // Only the author can promise that resources do not alias.
        let (stated, promised) = (flags(&container), flags(&container) & ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        let wrong = (promised | ShaderFlags::VIEW_ID).bits();
        let edited = edit(&listing(&container), &format!("i64 {}", stated.bits()), &format!("i64 {wrong}"));
        assert!(refusal(dxmeta::check(&input(edited.as_str()), None)).contains("have view_id"), "{name}");
        assert_eq!(flags(&build(&edited).unwrap()), stated, "{name}");
        seen.push(stated);
    }
    seen.dedup();
    assert_eq!(seen.len(), 6);
}

#[test]
fn an_array_that_moves_must_take_its_dynamic_indices_along() {
    let original = input(bytes("rebind/by-id.dxil"));
    let build_from =
        |text: &str| dxmeta::build(&input(text), &BuildOptions { from: Some(&original), ..Default::default() });
    let moved = edit(&text("rebind/by-id.ll"), "i32 2, i32 5, i32 -1,", "i32 2, i32 9, i32 -1,");
    snapshot!("stale_index", refusal(build_from(&moved)));
    build_from(&edit(&moved, "add i32 %32, 5", "add i32 %32, 9")).unwrap();
}

#[test]
fn a_listing_says_what_its_code_means() {
    let shown = listing(&bytes("code/commented.dxil"));
    let commented = shown.lines().filter(|line| line.contains("; ") && !line.starts_with('!') || *line == ";");
    snapshot!("comments", commented.flat_map(|line| [line, "\n"]).collect::<String>());
}

#[test]
fn names_stay_inside_their_comments() {
    const NAME: &str = r#"!"x\0Adefine void @forged() {\0D\1B""#;
    let mut source = listing(&bytes("code/commented.dxil"));
    for name in ["Height", "Gain", "TEXEL", "texel"] {
        source = source
            .replace(&format!("!\"{name}\""), NAME)
            .replace(&format!("name: \"{name}\""), &format!("name: {}", &NAME[1..]));
    }
    let shown = listing(&build(&source).unwrap());
    for start in ["name: x", "element: x", "var:\"x", "; x"] {
        assert!(shown.contains(&format!("{start}\\ndefine")), "{start}");
    }
    assert!(!shown.contains(['\r', '\x1B']) && !shown.contains("\ndefine void @forged"));
}

#[test]
fn an_operation_beyond_the_table_keeps_the_flags_that_it_may_need() {
    let source = edit(&text("rebind/by-id.ll"), "Group.i32(i32 96)", "Group.i32(i32 9000)");
    let stated = ShaderFlags::RAW_AND_STRUCTURED_BUFFERS | ShaderFlags::WAVE_OPS;
    let container = build(&edit(&source, "i64 16,", &format!("i64 {},", stated.bits()))).unwrap();
    assert!(listing(&container).contains("(i32 9000)  ; unknown operation 9000\n"));
    assert_eq!(flags(&container), stated);
}
