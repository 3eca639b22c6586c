//! The parts that `build` and the embedding passes make.

use dxmeta::{BuildOptions, Pass};

use crate::support::*;

const BITCODE: &str = "@dx.dxil = private constant [6 x i8] c\"BC\\C0\\DE12\", section \"DXIL\"\n";

fn with_globals(globals: &str, options: BuildOptions) -> Result<Vec<u8>, dxmeta::Error> {
    dxmeta::build(&input(format!("{BITCODE}{globals}{}", text("checked.ll"))), &options)
}

fn section(name: &str, constant: &str) -> String {
    format!("@\"{name} {}\" = constant {constant}, section \"{name}\"\n", constant.len())
}

#[test]
fn parts_are_those_that_dxc_wrote() {
    for (name, original) in inputs("compiled", "dxil") {
        let (listing, supplied) = (input(bytes(&format!("compiled/{name}.ll"))), input(original.clone()));
        let built = dxmeta::build(&listing, &BuildOptions { bitcode: Some(&supplied), ..Default::default() }).unwrap();
        for part_name in ["DXIL", "SFI0", "HASH", "ISG1", "OSG1", "PSG1", "PSV0", "RDAT"] {
            assert_eq!(part(&built, part_name), part(&original, part_name), "{name} {part_name}");
        }
    }
}

#[test]
fn rows_that_tie_are_in_the_order_of_either_platform() {
    let (listing, on_linux) = (text("packed-inputs.ll"), bytes("packed-inputs.dxil"));
    let signature = part(&on_linux, "ISG1").unwrap();
    assert_eq!(part(&build(&listing).unwrap(), "ISG1").unwrap(), signature);

    // The first two of its 32-byte rows share a register, and the fifth does not.
    let with_swapped = |row: usize| {
        let (mut container, start) = (on_linux.clone(), on_linux.windows(4).position(|it| it == b"ISG1").unwrap() + 16);
        (start..start + 32).for_each(|at| container.swap(at, at + 32 * row));
        container[4..20].fill(0);
        container
    };
    let (elsewhere, damaged) = (input(with_swapped(1)), input(with_swapped(4)));
    dxmeta::check(&elsewhere, None).unwrap();
    assert!(refusal(dxmeta::check(&damaged, None)).contains("ISG1.elements[0]"));
    let rebuilt = |from| {
        let options = BuildOptions { from: Some(from), ..Default::default() };
        part(&dxmeta::build(&input(listing.as_str()), &options).unwrap(), "ISG1").unwrap()
    };
    assert_eq!((rebuilt(&elsewhere), rebuilt(&damaged)), (part(&with_swapped(1), "ISG1").unwrap(), signature));
}

#[test]
fn the_root_signature_comes_from_the_metadata() {
    let built = build(&(text("translate/root-tables.clang21.O2.ll") + BITCODE)).unwrap();
    assert_eq!(part_names(&built), "DXIL SFI0 HASH ISG1 OSG1 RTS0 PSV0");
    let wrapped = dxmeta::Container::parse(&input(built)).unwrap().wrap_part(dxmeta::PartName::RTS0).unwrap();
    snapshot!("root_signature", dump(&wrapped));
}

#[test]
fn parts_follow_the_validator_version() {
    let line = |minor: u32, major: u32| {
        let listing =
            edit(&text("compiled/vertex-io.ll"), "!{i32 1, i32 9}", &format!("!{{i32 {major}, i32 {minor}}}"));
        let built = build(&listing).unwrap();
        let (inputs, outputs, state) =
            (part(&built, "ISG1").unwrap(), part(&built, "OSG1").unwrap(), part(&built, "PSV0").unwrap());
        format!(
            "{major}.{minor}: runtime info {}, ISG1 {}, first masks {:#x} {:#x}\n",
            state[0],
            inputs.len(),
            inputs[33],
            outputs[33]
        )
    };
    snapshot!("versions", [0, 1, 4, 5, 6, 7, 8, 10].map(|minor| line(minor, 1)).concat() + &line(0, 0));
}

#[test]
fn any_global_with_a_four_character_section_is_a_part() {
    let globals = [
        section("NOTE", "{ i8, i16, [1 x float] } { i8 1, i16 -2, [1 x float] [float 1.0] }"),
        section("NOTE", "i8 7"),
        section("NONE", "[0 x i8] zeroinitializer"),
        section("PDBNAME", "i8 1"),
        section("SRCI", "i8 1"),
        section("ILDB", "[3 x i8] c\"dbg\""),
        section("PRIV", "[3 x i8] c\"odd\""),
    ];
    let built = with_globals(&globals.concat(), BuildOptions::default()).unwrap();
    assert_eq!(part_names(&built), "DXIL SFI0 HASH ISG1 OSG1 PSV0 NOTE PRIV");
    assert_eq!(part(&built, "NOTE").unwrap(), [1, 0, 0xFE, 0xFF, 0, 0, 0x80, 0x3F, 7, 0, 0, 0]);
    assert!(built.ends_with(b"PRIV\x03\0\0\0odd") && built[4..20] == [0; 16]);
    snapshot!(
        "embedded_debug",
        dump(&with_globals(&globals.concat(), BuildOptions { embed_debug: true, ..Default::default() }).unwrap())
    );
}

#[test]
fn the_hash_says_whether_supplied_bitcode_has_debug_info() {
    let (listing, container) = (input(bytes("debug/debug.ll")), bytes("debug/debug.dxil"));
    let includes_source = |name| {
        let options = BuildOptions { bitcode: Some(&input(part(&container, name).unwrap())), ..Default::default() };
        part(&dxmeta::build(&listing, &options).unwrap(), "HASH").unwrap()[0]
    };
    assert_eq!((includes_source("DXIL"), includes_source("ILDB")), (0, 1));
}

#[test]
fn a_listing_with_debug_info_gives_a_debug_part_and_a_program_without_it() {
    let (listing, original) = (text("debug/debug.ll"), bytes("debug/debug.dxil"));
    let built = rebuild(&listing, &original).unwrap();
    assert_eq!(part_names(&built), part_names(&original));
    assert_eq!(disassembled(&part(&built, "DXIL").unwrap()), disassembled(&part(&original, "DXIL").unwrap()));
    let options = BuildOptions { strip_debug: true, ..Default::default() };
    let stripped = dxmeta::build(&input(listing), &options).unwrap();
    assert_eq!(part_names(&stripped), "DXIL SFI0 HASH ISG1 OSG1 PSV0 STAT");
    assert_eq!(json(&input(stripped))["resources"], json(&input(original))["resources"]);
}

#[test]
fn stripping_takes_names_and_debug_info_out_of_the_program() {
    let stripped = |container: &[u8]| {
        let file = input(container);
        let mut container = dxmeta::Container::parse(&file).unwrap();
        container.strip_debug_info().and_then(|()| container.strip_reflection()).unwrap();
        container.to_bytes().unwrap()
    };
    let options = BuildOptions {
        bitcode: Some(&input(part(&bytes("debug/debug.dxil"), "ILDB").unwrap())),
        sign: true,
        ..Default::default()
    };
    let with_debug_info = dxmeta::build(&input(bytes("debug/debug.ll")), &options).unwrap();
    for container in [bytes("debug/names.dxil"), with_debug_info] {
        let once = stripped(&container);
        let (listing, file) = (disassembled(&once), input(once.clone()));
        assert!(
            disassembled(&container).concat().contains("SecretOut")
                && !listing.concat().to_lowercase().contains("secret")
        );
        dxmeta::check(&file, None).and_then(|()| dxmeta::Container::parse(&file)?.verify()).unwrap();
        assert_eq!(stripped(&once), once, "with nothing to strip, the bytes stay");
    }
    assert_eq!(disassembled(&stripped(&bytes("debug/names.dxil"))), code_lines(&text("debug/no-names.ll")));
}

#[test]
fn flags_follow_the_code() {
    let listing = edit(&text("checked.ll"), "  ret void", "  %wide = fdiv double 1.0, 3.0\n  ret void");
    assert_eq!(
        json(&input(build(&listing).unwrap()))["features"],
        serde_json::json!(["doubles", "double_extensions", "resource_heap_indexing"])
    );
}

#[test]
fn old_validators_get_no_hash_and_their_usage_in_stat() {
    let original = bytes("compiled/vertex-io.dxil");
    let built =
        rebuild(&edit(&text("compiled/vertex-io.ll"), "!{i32 1, i32 9}", "!{i32 1, i32 4}"), &original).unwrap();
    assert!(!part_names(&built).contains("HASH"));
    let signatures = |file| json(&input(file))["entry_points"][0]["inputs"].take();
    assert_eq!(signatures(part(&built, "STAT").unwrap()), signatures(original));
}

#[test]
fn a_member_that_an_edit_reads_is_marked_as_used() {
    let listing = edit(
        &text("debug/no-names.ll"),
        "  ret void",
        "  %row = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 1)\n  %new = extractvalue %dx.types.CBufRet.f32 %row, 1\n  ret void",
    );
    let is_used = |container| json(&input(container))["resources"][0]["members"][2]["used"].take();
    let options =
        BuildOptions { from: Some(&input(bytes("debug/debug.dxil"))), strip_debug: true, ..Default::default() };
    let built = dxmeta::build(&input(listing), &options).unwrap();
    assert_eq!([is_used(bytes("debug/debug.dxil")), is_used(built)], [false, true]);
}

#[test]
fn names_go_to_the_resource_that_fits_and_never_to_a_guess() {
    let module = |records: &[(&str, &str, u32)]| {
        let record = |(id, (ty, name, register)): (usize, &(&str, &str, u32))| {
            format!("!{{i32 {id}, %{ty}* undef, !\"{name}\", i32 0, i32 {register}, i32 1, i32 4, null}}")
        };
        let records = Vec::from_iter(records.iter().enumerate().map(record)).join(", ");
        format!(
            "target triple = \"dxil-ms-dx\"\n%A = type {{ i32 }}\n%B = type {{ float }}\ndefine void @main() {{ ret void }}\n\
            !dx.shaderModel = !{{!{{!\"vs\", i32 6, i32 0}}}}\n!dx.resources = !{{!0}}\n!0 = !{{null, null, !{{{records}}}, null}}\n\
            !dx.entryPoints = !{{!{{void ()* @main, !\"main\", null, !0, null}}}}"
        )
    };
    let original = build(&module(&[("A", "First", 0), ("B", "Second", 1), ("B", "Third", 2)])).unwrap();
    let names = |records| {
        let shader = dxmeta::reflect(&input(rebuild(&module(records), &original)?))?;
        Ok::<_, dxmeta::Error>(Vec::from_iter(shader.resources.iter().map(|it| it.name.as_str())).join(" "))
    };
    assert_eq!(names(&[("A", "", 0), ("B", "", 2), ("B", "", 1)]).unwrap(), "First Second Third");
    assert_eq!(names(&[("A", "", 1)]).unwrap(), "First");
    assert_eq!(names(&[("B", "Second", 5), ("B", "", 0)]).unwrap(), "Second Third");
    snapshot!("two_fit", refusal(names(&[("A", "", 0), ("B", "", 1)])));
}

#[test]
fn the_passes_embed_what_build_writes() {
    for module in [text("lowered/root-tables.ll"), text("compiled/hull.ll"), text("assemble/opaque-pointers.ll")] {
        let embedded = run_passes(&module, &[Pass::Embed, Pass::Globals]).unwrap().0;
        assert_eq!(build(&embedded).unwrap(), build(&module).unwrap());
        assert_eq!(run_passes(&embedded, &[Pass::Globals]).unwrap().0, embedded);
    }
}

#[test]
fn globals_in_the_text() {
    let used = "@kept = global i8 0\n@llvm.compiler.used = appending global [1 x ptr] [ptr @kept], section \"llvm.metadata\"\n";
    let module = format!("target triple = \"dxil-pc-shadermodel6.3-library\"\n{used}");
    let embedded = run_passes(&module, &[Pass::Embed]).unwrap().0;
    assert!(embedded.contains("[2 x ptr] [ptr @dx.dxil, ptr @kept]"), "{embedded}");
    let shown = [module, text("checked.ll")]
        .map(|module| module + BITCODE)
        .map(|it| changes(&it, &run_passes(&it, &[Pass::Globals]).unwrap().0));
    snapshot!("globals", cases(["opaque pointers", "typed pointers"].into_iter().zip(shown)));
}

#[test]
fn a_rebuilt_shader_has_the_originals_names_and_its_own_registers() {
    let original = input(bytes("compiled/stripped.dxil"));
    let listing = edit(
        &edit(&text("compiled/stripped.ll"), "!\"\", i32 0, i32 3,", "!\"\", i32 0, i32 7,"),
        "i8 1, i32 0, i32 3,",
        "i8 1, i32 0, i32 7,",
    );
    let built =
        dxmeta::build(&input(listing), &BuildOptions { from: Some(&original), sign: true, ..Default::default() })
            .unwrap();
    let mut expected = json(&original);
    expected["resources"][1]["register"] = 7.into();
    assert_eq!(json(&input(built.clone())), expected);
    let alone = json(&input(part(&built, "STAT").unwrap()));
    assert_eq!(alone["resources"], expected["resources"], "D3D's reflection reads STAT alone");
    dxmeta::check(&input(built), None).unwrap();
}

#[test]
fn the_originals_root_signature_and_private_data_are_carried_over() {
    let (original, private) = (input(bytes("compiled/root-tables.dxil")), dxmeta::Input::binary("data", "mine"));
    let mut container = dxmeta::Container::parse(&original).unwrap();
    container.set(dxmeta::PartName::PRIV, &private).unwrap();
    let original = container.to_bytes().unwrap();
    let from = input(original.clone());
    let built = dxmeta::build(
        &input(bytes("compiled/root-tables.ll")),
        &BuildOptions { from: Some(&from), ..Default::default() },
    )
    .unwrap();
    assert_eq!(["RTS0", "PRIV"].map(|name| part(&built, name)), ["RTS0", "PRIV"].map(|name| part(&original, name)));
}

#[test]
fn refusals_to_build() {
    let (plain, other) = (BuildOptions::default(), input(bytes("compiled/root-descriptors.dxil")));
    let with = |name: &str, options| refusal(dxmeta::build(&input(bytes(name)), &options));
    let shown = [
        ("PRIV is not last", refusal(with_globals(&(section("PRIV", "i8 1") + &section("NOTE", "i8 1")), plain))),
        ("part too large", refusal(with_globals(&section("HUGE", "[4294967295 x i8] zeroinitializer"), plain))),
        ("pointer in a part", refusal(with_globals(&section("NOTE", "ptr @main"), plain))),
        ("no debug part", refusal(with_globals("", BuildOptions { embed_debug: true, ..plain }))),
        ("no entry", refusal(build("target triple = \"dxil-pc-shadermodel6.0-pixel\""))),
        ("unread bitcode", refusal(with_globals("", BuildOptions { sign: true, ..plain }))),
        ("another shader's bitcode", with("compiled/root-tables.ll", BuildOptions { bitcode: Some(&other), ..plain })),
        ("stale embedded bitcode", {
            let embedded = run_passes(&text("checked.ll"), &[Pass::Embed]).unwrap().0;
            refusal(build(&edit(&embedded, "!\"Spare\", i32 0, i32 9", "!\"Spare\", i32 0, i32 8")))
        }),
        ("subobjects without the original", refusal(build(&format!("; Subobjects:\n{}", text("compiled/library.ll"))))),
        (
            "stale debug part",
            refusal(rebuild(&edit(&text("debug/no-names.ll"), "fadd fast", "fsub fast"), &bytes("debug/debug.dxil"))),
        ),
        (
            "another shader's root signature",
            with("compiled/root-tables.ll", BuildOptions { from: Some(&other), ..plain }),
        ),
        (
            "half-done register edit",
            refusal(build(&edit(&text("compiled/stripped.ll"), "!\"\", i32 0, i32 3,", "!\"\", i32 0, i32 7,"))),
        ),
        (
            "stale dependencies",
            refusal(build(&edit(&text("compiled/hull.ll"), "[9 x i32] [i32 3,", "[9 x i32] [i32 9,"))),
        ),
    ];
    snapshot!("refusals", cases(shown));
}
