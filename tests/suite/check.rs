//! Each rule of `check`, by breaking a valid shader in that one way.

use dxmeta::root_signature::RootSignature;
use dxmeta::{ErrorKind, Input};

use crate::support::*;

pub fn check(input: &Input) -> Result<(), dxmeta::Error> {
    dxmeta::check(input, None)
}

#[test]
fn unedited_output_passes() {
    for (folder, extension) in [("compiled", "ll"), ("compiled", "dxil"), ("lowered", "ll")] {
        inputs(folder, extension).into_iter().for_each(|(name, bytes)| check(&Input::new(name, bytes)).unwrap());
    }
}

#[test]
fn records() {
    const SPARE: &str = "i32 9, i32 1, i32 11, i1 false, i1 false, i1 false, null";
    let breaks = [
        ("operand missing", "i32 65536, null", "i32 65536"),
        ("operand of the wrong type", "!\"Spare\"", "i32 7"),
        ("tag without a value", "!{i32 1, i32 8}}\n!5", "!{i32 1}}\n!5"),
        ("no shader model", "!dx.shaderModel = !{!0}\n", ""),
        ("IDs out of order", "!5 = !{i32 1", "!5 = !{i32 2"),
        ("overlap", "i32 9, i32 1, i32 11", "i32 4, i32 1, i32 11"),
        ("empty range", "i32 9, i32 1, i32 11", "i32 9, i32 0, i32 11"),
        ("no register", "i32 9, i32 1, i32 11", "i32 -1, i32 1, i32 11"),
        ("kind of another class", SPARE, "i32 9, i32 1, i32 16, i1 false, i1 false, i1 false, null"),
        ("reorder-coherent before 6.9", "i1 false, i1 false, null", "i1 false, i1 false, !{i32 4, i1 true}"),
        ("tag of a UAV", "!{i32 0, i32 9}", "!{i32 0, i32 9, i32 3, i1 true}"),
        ("unknown tag", "i1 false, i1 false, null", "i1 false, i1 false, !{i32 9, i32 0}"),
        (
            "element type that is not stored",
            SPARE,
            "i32 9, i32 1, i32 10, i1 false, i1 false, i1 false, !{i32 0, i32 12}",
        ),
        ("resources of the entry point", "null, !1, !7", "null, null, !7"),
        ("symbol of a cbuffer", "%P* undef", "i8* undef"),
        ("symbol of an array of cbuffers", "i32 1, i32 65536", "i32 2, i32 65536"),
        ("ROV outside a pixel shader", "i1 false, null", "i1 true, null"),
        ("no element type", "i32 1, i32 11", "i32 1, i32 10"),
        ("sample count", "i32 2, i32 0, !{", "i32 2, i32 4, !{"),
        ("counter on a raw buffer", "i1 false, i1 false, null", "i1 true, i1 false, null"),
        ("coherent counter", "i1 false, i1 true", "i1 true, i1 true"),
        ("stride 2", SPARE, "i32 9, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 2}"),
        ("stride too long", SPARE, "i32 9, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 2052}"),
        ("cbuffer too large", "65536", "65540"),
    ];
    snapshot!("records", refusals(&text("checked.ll"), &breaks, check));
}

#[test]
fn entry_points() {
    let breaks = [
        ("too deep", "i32 8, i32 8, i32 1}", "i32 1, i32 1, i32 65}"),
        ("too many", "i32 8, i32 8, i32 1}", "i32 64, i32 32, i32 1}"),
        ("none", ", i32 4, !{i32 8, i32 8, i32 1}", ""),
        ("threads in a vertex shader", "\"cs\"", "\"vs\""),
        ("wave size", "i64 1073741840,", "i64 1073741840, i32 11, !{i32 24},"),
        ("preferred wave size", "i64 1073741840,", "i64 1073741840, i32 23, !{i32 8, i32 16, i32 32},"),
        ("two entries", "!{!2}", "!{!2, !2}"),
        ("range of wave sizes before 6.8", "i64 1073741840,", "i64 1073741840, i32 23, !{i32 8, i32 16, i32 0},"),
        ("two wave sizes", "i64 1073741840,", "i64 1073741840, i32 11, !{i32 8}, i32 11, !{i32 8},"),
        ("limit on shared memory before 6.10", "i64 1073741840,", "i64 1073741840, i32 24, i32 64,"),
        ("unknown property", "i64 1073741840,", "i64 1073741840, i32 99, i32 0,"),
        ("settings of another stage", "i64 1073741840,", "i64 1073741840, i32 2, !{i32 2, i32 3},"),
        ("no function", "void ()* @main", "null"),
    ];
    snapshot!("entries", refusals(&text("checked.ll"), &breaks, check));
}

#[test]
fn versions() {
    let breaks = [
        ("shader model", "i32 6, i32 6}", "i32 6, i32 11}"),
        ("DXIL", "!dx.valver", "!dx.version = !{!{i32 1, i32 5}}\n!dx.valver"),
        ("validator", "i32 1, i32 8}}\n!dx", "i32 2, i32 0}}\n!dx"),
        ("two validators", "i32 1, i32 8}}\n!dx", "i32 1, i32 8}, !{i32 1, i32 8}}\n!dx"),
        ("no validator", "i32 1, i32 8}}\n!dx", "i32 0, i32 0}}\n!dx"),
        ("operation of a later model", "i32 6, i32 6}", "i32 6, i32 5}"),
    ];
    snapshot!("versions", refusals(&text("checked.ll"), &breaks, check));
}

#[test]
fn code_and_its_metadata() {
    const CBUFFER_LOAD: &str = "  %constants = call %H @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)\n  \
        %word = call i32 @dx.op.cbufferLoad.i32(i32 58, %H %constants, i32 65536, i32 4)";
    let branch = |attachment: &str| format!("  br label %next, {attachment}\nnext:\n  ret void");
    let hints = |hints: &str| branch(&format!("!dx.controlflow.hints !{{null, !\"dx.controlflow.hints\", {hints}}}"));
    let code = [
        ("branch and flatten", hints("i32 1, i32 2")),
        ("unknown hint", hints("i32 3")),
        ("forcecase on a branch", hints("i32 5")),
        ("hint that is not about unrolling", branch("!llvm.loop !20")),
        ("unknown attachment", branch("!prof !22")),
        ("alias type", branch("!tbaa !{i32 1}")),
        ("nonuniform outside a library", branch("!dx.nonuniform !{i32 1}")),
        ("past the end of a cbuffer", format!("{CBUFFER_LOAD}\n  ret void")),
        ("shared memory", "  %word = load i32, i32 addrspace(3)* getelementptr ([8193 x i32], [8193 x i32] addrspace(3)* @shared, i32 0, i32 0)\n  ret void".into()),
        ("operation of another stage", "  call void @dx.op.discard(i32 82, i1 true)\n  ret void".into()),
    ];
    let mut breaks: Vec<Break> = code.iter().map(|(name, code)| (*name, "  ret void", code.as_str())).collect();
    breaks.extend([
        ("named metadata", "!dx.valver", "!notes = !{!22}\n!dx.valver"),
        ("attribute", "@main() {", "@main() \"frame-pointer\"=\"all\" {"),
        ("missing flag", "i64 1073741840", "i64 0"),
        (
            "annotation's tag",
            "!dx.valver",
            "!dx.typeAnnotations = !{!{i32 0, %P undef, !{i32 8, !{}, !{i32 1, i32 0}}}}\n!dx.valver",
        ),
        ("annotation's fields", "!dx.valver", "!dx.typeAnnotations = !{!{i32 0, %P undef, !{i32 8, !{}}}}\n!dx.valver"),
    ]);
    let valid = text("checked.ll")
        + "@shared = external addrspace(3) global [8193 x i32]\ndeclare void @dx.op.discard(i32, i1)\n\
        declare i32 @dx.op.cbufferLoad.i32(i32, %H, i32, i32)\n\
        !20 = distinct !{!20, !21}\n!21 = !{!\"llvm.loop.mustprogress\"}\n!22 = !{!\"note\"}\n";
    snapshot!("code", refusals(&valid, &breaks, check));
}

#[test]
fn members() {
    let valid = edit(&text("check/member-overlap.ll"), "i32 3, i32 32,", "i32 3, i32 0,");
    let valid = edit(&valid, "i32 3, i32 36,", "i32 3, i32 32,");
    snapshot!("members", refusals(&valid, &[("past the end", "i32 3, i32 32,", "i32 3, i32 48,")], check));
}

#[test]
fn small_faulty_modules() {
    let refused = |(name, bytes)| (name, refusal(check(&input(bytes))));
    snapshot!("faults", cases(inputs("check", "ll").into_iter().map(refused)));
}

#[test]
fn what_other_producers_write() {
    for name in ["root-flag", "empty-stride"] {
        check(&input(bytes(&format!("check/{name}.dxil")))).unwrap();
    }
}

#[test]
fn errors_have_kinds() {
    let kind = |text: String| check(&input(text)).unwrap_err().kind();
    assert_eq!(kind(edit(&with_root_signature(), "\"UAV\", i32 4", "\"UAV\", i32 2")), ErrorKind::Binding);
    assert_eq!(kind(edit(&with_root_signature(), "i32 85", "i32 86")), ErrorKind::RootSignature);
    assert_eq!(kind(text("check/no-entry.ll")), ErrorKind::Invalid);
    let helped = check(&input(text("check/no-entry.ll"))).unwrap_err().with_help(ErrorKind::Invalid, "ask");
    assert_eq!(helped.problems()[0].help(), Some("ask"));
}

#[test]
fn handles() {
    let breaks = [
        ("record moved", "!\"Data\", i32 0, i32 3", "!\"Data\", i32 0, i32 5"),
        ("record shrunk", "i32 3, i32 2, i32 12", "i32 3, i32 1, i32 12"),
        ("index outside its range", "i8 1 }, i32 4", "i8 1 }, i32 5"),
        ("unknown ID", "i8 0, i32 0, i32 1,", "i8 0, i32 1, i32 1,"),
        ("register moved before 6.6", "!\"Image\", i32 0, i32 1", "!\"Image\", i32 0, i32 6"),
        ("class", "{ i32 2, i32 1033 }", "{ i32 4098, i32 1033 }"),
        ("kind", "{ i32 2, i32 1033 }", "{ i32 4, i32 1033 }"),
        ("component type", "i32 1033", "i32 1029"),
        ("stride", "!{i32 1, i32 8}}\n!5", "!{i32 1, i32 12}}\n!5"),
        ("no kind", "{ i32 2, i32 1033 }", "zeroinitializer"),
        ("no merge", "%raw, %P { i32 11,", "%raw, %P { i32 4107,"),
        ("cycle", "%H %heap", "%H %same"),
    ];
    snapshot!("handles", refusals(&text("checked.ll"), &breaks, check));
}

#[test]
fn what_dxc_allows() {
    let native = edit(&text("checked.ll"), "i64 1073741840", "i64 1082130448");
    check(&input(edit(
        &native,
        "i32 11, i1 false, i1 false, i1 false, null",
        "i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 2}",
    )))
    .unwrap();
    let library = edit(
        &text("compiled/library.ll"),
        "!5 = !{!6}",
        "!5 = !{!6, !{i32 1, i8* undef, !\"Other\", i32 0, i32 -1, i32 1, i32 10, i1 false, i1 false, i1 false, !{i32 0, i32 9}}}",
    );
    check(&input(edit(&library, "i32 0, i32 4, i32 1", "i32 0, i32 -1, i32 1"))).unwrap();
}

fn with_root_signature() -> String {
    text("checked.ll")
        + "!dx.rootsignatures = !{!{void ()* @main, !{!10, !11, !12, !13, !14}, i32 2}}\n\
        !10 = !{!\"RootFlags\", i32 1056}\n\
        !11 = !{!\"RootConstants\", i32 0, i32 0, i32 0, i32 4}\n\
        !12 = !{!\"RootUAV\", i32 0, i32 9, i32 0, i32 2}\n\
        !13 = !{!\"DescriptorTable\", i32 0, !15, !16}\n\
        !14 = !{!\"StaticSampler\", i32 85, i32 1, i32 2, i32 3, float 0.5, i32 16, i32 4, i32 2, float 0.0, float 9.0, i32 0, i32 0, i32 0}\n\
        !15 = !{!\"UAV\", i32 4, i32 2, i32 0, i32 -1, i32 0}\n\
        !16 = !{!\"SRV\", i32 -1, i32 0, i32 0, i32 -1, i32 8}\n"
}

#[test]
fn root_signatures() {
    let breaks = [
        ("not covered", "\"UAV\", i32 4", "\"UAV\", i32 2"),
        ("not visible", "\"RootUAV\", i32 0", "\"RootUAV\", i32 5"),
        ("overlap", "\"UAV\", i32 4", "\"UAV\", i32 8"),
        (
            "texture in a root descriptor",
            "i32 0, !15, !16}\n!14 = !{",
            "i32 0, !15}\n!14 = !{!\"RootSRV\", i32 0, i32 1, i32 0, i32 0}\n!17 = !{",
        ),
        ("version", "}, i32 2}}", "}, i32 4}}"),
        ("unknown element", "RootFlags", "RootSampler"),
        ("operand missing", "i32 0, i32 0, i32 0, i32 4}", "i32 0, i32 0, i32 4}"),
        ("root flags", "i32 1056}", "i32 4096}"),
        ("heap not allowed", "i32 1056}", "i32 32}"),
        ("local", "i32 1056}", "i32 1184}"),
        ("too large", "i32 0, i32 0, i32 0, i32 4}", "i32 0, i32 0, i32 0, i32 62}"),
        ("visibility", "\"RootUAV\", i32 0", "\"RootUAV\", i32 8"),
        ("reserved space", "i32 9, i32 0, i32 2}", "i32 9, i32 -16, i32 2}"),
        ("descriptor flags", "i32 9, i32 0, i32 2}", "i32 9, i32 0, i32 1}"),
        ("exclusive flags", "i32 -1, i32 8}", "i32 -1, i32 9}"),
        ("empty range", "\"UAV\", i32 4", "\"UAV\", i32 0"),
        ("appended to unbounded", "!15, !16}", "!16, !15}"),
        ("samplers among views", "\"UAV\", i32 4", "\"Sampler\", i32 4"),
        ("past the last register", "\"UAV\", i32 4, i32 2", "\"UAV\", i32 4, i32 -3"),
        ("filter", "i32 85", "i32 86"),
        ("address mode", "i32 85, i32 1", "i32 85, i32 6"),
        ("bias", "float 0.5", "float 16.0"),
        ("anisotropy", "i32 16, i32 4, i32 2", "i32 17, i32 4, i32 2"),
        ("sampler flags in 1.1", "i32 0, i32 0, i32 0}\n!15", "i32 0, i32 0, i32 0, i32 1}\n!15"),
        ("flags in 1.0", "}, i32 2}}", "}, i32 1}}"),
    ];
    let valid = with_root_signature();
    let as_pixel = edit(&edit(&valid, "\"cs\"", "\"ps\""), ", i32 4, !{i32 8, i32 8, i32 1}", "");
    let denied = refusal(check(&input(as_pixel))).lines().next().unwrap().into();
    snapshot!("root_signatures", refusals(&valid, &breaks, check) + "\n" + &cases([("denied", denied)]));
}

#[test]
fn an_unbounded_array_needs_only_its_first_register_covered() {
    let many_uavs = edit(&with_root_signature(), "i64 1073741840", "i64 1073774608");
    check(&input(edit(&many_uavs, "i32 9, i32 1, i32 11", "i32 9, i32 -1, i32 11"))).unwrap();
}

#[test]
fn a_given_root_signature_replaces_the_shaders_own() {
    let other = RootSignature::parse(&input(bytes("compiled/root-descriptors.dxil"))).unwrap();
    snapshot!("given_root_signature", refusal(dxmeta::check(&input(bytes("compiled/root-tables.dxil")), Some(&other))));
}

#[test]
fn container_parts() {
    let mut original = bytes("compiled/hull.dxil");
    let changed = |original: &[u8], name: &str, offset: usize, value: u8| {
        let data = part(original, name).unwrap();
        let start = original
            .windows(8)
            .position(|it| it[..4] == *name.as_bytes() && it[4..] == (data.len() as u32).to_le_bytes())
            .unwrap();
        let mut changed = original.to_vec();
        changed[start + 8 + offset] = value;
        check(&input(changed))
    };
    let mut shown = vec![("digest", refusal(changed(&original, "STAT", 1, 1)))];
    original[4..20].fill(2);
    check(&input(original.clone())).expect("the preview marker is no damage");
    let fields =
        [("SFI0", 0, 1), ("ISG1", 32, 1), ("PSG1", 20, 11), ("PSV0", 8, 4), ("PSV0", 72, 7), ("DXIL", 0, 0x61)];
    shown.extend(fields.map(|(name, offset, value)| (name, refusal(changed(&original, name, offset, value)))));
    snapshot!("parts", cases(shown));
}

#[test]
fn a_lone_root_signature_is_checked_by_itself() {
    let shader = input(bytes("compiled/root-tables.dxil"));
    let mut lone = dxmeta::Container::parse(&shader).unwrap().wrap_part(dxmeta::PartName::RTS0).unwrap();
    dxmeta::check(&input(lone.clone()), None).unwrap();
    let large: RootSignature = "RootConstants(b0, num32BitConstants = 65)".parse().unwrap();
    for form in [large.to_string().into_bytes(), large.to_part().unwrap(), large.to_container().unwrap()] {
        assert!(refusal(check(&input(form))).contains("takes 65 DWORDs"));
    }
    // The top byte of its flags.
    lone[67] = 0x40;
    let report = refusal(dxmeta::check(&input(lone), None));
    assert!(report.contains("unknown root flags") && report.contains("digest does not match"), "{report}");
}
