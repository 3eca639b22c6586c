//! Each rule of `check`, by breaking a valid shader in that one way.

use dxmeta::Input;
use dxmeta::root_signature::RootSignature;

use crate::support::*;

fn check(input: &Input) -> Result<(), dxmeta::Error> {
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
        ("kind of a later model", SPARE, "i32 9, i32 1, i32 3, i1 false, i1 false, i1 false, !{i32 0, i32 9}"),
        ("ROV outside a pixel shader", "i1 false, null", "i1 true, null"),
        ("no element type", "i32 1, i32 11", "i32 1, i32 10"),
        ("no feedback type", "i32 1, i32 11", "i32 1, i32 17"),
        ("no stride", "i32 1, i32 11", "i32 1, i32 12"),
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
        ("wave size", "i64 16,", "i64 16, i32 11, !{i32 24},"),
        ("preferred wave size", "i64 16,", "i64 16, i32 23, !{i32 8, i32 16, i32 32},"),
        ("two entries", "!{!2}", "!{!2, !2}"),
    ];
    let mesh = [("too many for a mesh shader", "i32 8, i32 8, i32 1}", "i32 16, i32 16, i32 1}")];
    let as_mesh = edit(&text("checked.ll"), "\"cs\"", "\"ms\"");
    snapshot!("entries", refusals(&text("checked.ll"), &breaks, check) + "\n" + &refusals(&as_mesh, &mesh, check));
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
    let native = edit(&text("checked.ll"), "i64 16", "i64 8388624");
    check(&input(edit(
        &native,
        "i32 11, i1 false, i1 false, i1 false, null",
        "i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 2}",
    )))
    .unwrap();
    let library = edit(
        &text("compiled/library.ll"),
        "!5 = !{!6}",
        "!5 = !{!6, !{i32 1, i8* undef, !\"Other\", i32 0, i32 -1, i32 1, i32 11, i1 false, i1 false, i1 false, null}}",
    );
    check(&input(edit(&library, "i32 0, i32 4, i32 1", "i32 0, i32 -1, i32 1"))).unwrap();
}

fn with_root_signature() -> String {
    text("checked.ll")
        + "!dx.rootsignatures = !{!{void ()* @main, !{!10, !11, !12, !13, !14}, i32 2}}\n\
        !10 = !{!\"RootFlags\", i32 32}\n\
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
        ("root flags", "i32 32}", "i32 4096}"),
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
    check(&input(edit(&with_root_signature(), "i32 9, i32 1, i32 11", "i32 9, i32 -1, i32 11"))).unwrap();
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
    let fields = [
        ("SFI0", 0, 1),
        ("ISG1", 32, 1),
        ("PSG1", 20, 11),
        ("PSV0", 8, 4),
        ("PSV0", 72, 7),
        ("HASH", 4, 0),
        ("DXIL", 0, 0x61),
    ];
    shown.extend(fields.map(|(name, offset, value)| (name, refusal(changed(&original, name, offset, value)))));
    snapshot!("parts", cases(shown));
    let hash = original.windows(4).position(|it| it == b"HASH").unwrap();
    original[hash + 8] = 1;
    changed(&original, "HASH", 4, 0).expect("a hash of the source is not the program's");
}

#[test]
fn a_lone_root_signature_is_checked_by_itself() {
    let shader = input(bytes("compiled/root-tables.dxil"));
    let mut lone = dxmeta::Container::parse(&shader).unwrap().wrap_part(dxmeta::PartName::RTS0).unwrap();
    dxmeta::check(&input(lone.clone()), None).unwrap();
    // The top byte of its flags.
    lone[67] = 0x80;
    let report = refusal(dxmeta::check(&input(lone), None));
    assert!(report.contains("unknown root flags") && report.contains("digest does not match"), "{report}");
}
