//! Reflection of text and of containers.

use std::fs;

use dxmeta::report::{self, Language, ShaderData, Snapshot};
use dxmeta::shader::Shader;
use dxmeta::{Container, ErrorKind, Input, PartName};
use serde_json::{Value, json};

use crate::support::*;

fn reflect(content: impl Into<Vec<u8>>) -> Shader {
    dxmeta::reflect(&input(content)).unwrap()
}

fn json_text(shaders: impl IntoIterator<Item = ShaderData>) -> String {
    let mut written = Vec::new();
    Snapshot::new(shaders).write_json(&mut written).unwrap();
    String::from_utf8(written).unwrap()
}

/// Each member of a resource as `name: type at offset, size`.
fn layout(shader: &Shader, name: &str) -> Vec<String> {
    let resource = shader.resources.iter().find(|it| it.source_name() == name).unwrap();
    let members = resource.members.as_deref().unwrap().iter();
    members.map(|it| format!("{}: {} at {}, {}", it.name, it.ty, it.offset, it.size)).collect()
}

fn stripped(container: &[u8], names: &[PartName]) -> Vec<u8> {
    let original = input(container);
    let mut container = Container::parse(&original).unwrap();
    container.strip(names);
    container.to_bytes().unwrap()
}

#[test]
fn tables() {
    for name in ["cbuffer-arrays", "every-texture", "heap-indexing", "library", "mesh", "structured", "vertex-io"] {
        snapshot!(name, report::table(&dxmeta::reflect(&input(bytes(&format!("compiled/{name}.ll")))).unwrap()));
    }
}

#[test]
fn tables_of_containers() {
    for name in ["reflect/layouts", "reflect/graph", "reflect/rays", "compiled/hull", "compiled/root-tables"] {
        snapshot!(name.rsplit('/').next().unwrap(), report::table(&reflect(bytes(&format!("{name}.dxil")))));
    }
}

/// Users commit this. A key that changes its name or its meaning needs a new version.
#[test]
fn json_document() {
    let files = [
        "reflect/layouts.dxil",
        "reflect/graph.dxil",
        "reflect/rays.dxil",
        "compiled/geometry.dxil",
        "translate/cbuffer-structs.clang21.O2.ll",
    ];
    snapshot!("json", json_text(files.map(|file| ShaderData::new(file, &reflect(bytes(file))))));
}

#[test]
fn the_committed_schema_is_current() {
    const PATH: &str = "docs/snapshot.schema.json";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(PATH, Snapshot::json_schema()).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == Snapshot::json_schema(), "run the tests with UPDATE_SCHEMA=1");
}

#[test]
fn arrays_of_thin_matrices_keep_every_dimension() {
    let shader = reflect(bytes("reflect/thin-matrix.dxil"));
    assert_eq!(
        layout(&shader, "C")[..2],
        ["a: column_major float3x1[4] at 0, 60", "b: row_major float1x2[2][3] at 64, 88"]
    );
    assert_eq!(
        layout(&shader, "In")[..2],
        ["a: column_major float3x1[4] at 0, 48", "m: column_major float4x4 at 48, 64"]
    );
}

#[test]
fn a_matrix_or_a_vector_may_be_stored_in_any_form() {
    let scale = fs::read_to_string("examples/scale.ll").unwrap();
    let (matrix, thin, vector) = ("i32 2, !{i32 2, i32 3, i32 1}", "i32 2, !{i32 1, i32 3, i32 1}", "i32 13, i32 3");
    for (stored, tag, expected) in [
        ("[5 x [2 x <3 x float>]]", matrix, "row_major float2x3[5] at 8, 156"),
        ("[2 x [2 x [3 x float]]]", matrix, "row_major float2x3[2] at 8, 60"),
        ("[2 x <6 x float>]", matrix, "row_major float2x3[2] at 8, 60"),
        ("[2 x [6 x float]]", matrix, "row_major float2x3[2] at 8, 60"),
        ("[1 x <3 x float>]", thin, "row_major float1x3[1] at 8, 12"),
        ("[3 x [3 x float]]", thin, "row_major float1x3[3] at 8, 44"),
        ("[3 x [3 x float]]", vector, "float3[3] at 8, 44"),
    ] {
        let listing = edit(&scale, "i32, <2 x float> }", &format!("i32, {stored} }}"));
        let listing = edit(&listing, "!\"limits\",", &format!("!\"limits\", {tag},"));
        assert_eq!(layout(&reflect(listing), "Settings")[2], format!("limits: {expected}"), "{stored}");
    }
}

#[test]
fn a_resource_in_a_struct_is_no_member() {
    let shader = json(&input(bytes("reflect/res-member.dxil")));
    let material = &shader["resources"][0]["members"][0];
    assert_eq!(
        (&material["size"], &material["members"][0]["name"], &material["members"][1]),
        (&json!(4), &json!("k"), &Value::Null)
    );
}

#[test]
fn a_matrix_element_has_an_alignment() {
    assert_eq!(reflect(bytes("reflect/matrix-element.dxil")).resources[0].properties().unwrap().words(), [524, 64]);
}

#[test]
fn usage_up_to_validator_1_4() {
    let usage = |content: Vec<u8>| {
        let shader = json(&input(content));
        let used = |list: &Value| Value::from_iter(list.as_array().unwrap().iter().map(|it| it["used"].clone()));
        json!([used(&shader["resources"][0]["members"]), used(&shader["entry_points"][0]["inputs"])])
    };
    let container = bytes("reflect/old-validator.dxil");
    // As DXC wrote before it had STAT: names in the program, and usage only in the code.
    let without_stat = stripped(&bytes("reflect/old-validator-kept.dxil"), &[PartName::STAT]);
    let listing = dxmeta::disassemble(&input(&*without_stat)).unwrap().into_bytes();
    for content in [container, without_stat, listing] {
        assert_eq!(usage(content), json!([[true, false], ["x", ""]]));
    }
}

#[test]
fn an_old_mesh_shader_has_one_index_for_a_row() {
    assert_eq!(json(&input(bytes("reflect/old-mesh.dxil")))["entry_points"][0]["outputs"][0]["indices"], json!([0]));
}

#[test]
fn every_binary_form() {
    let resources = |content: Vec<u8>| json(&input(content))["resources"].clone();
    let separate = resources(bytes("reflect/separate.refl"));
    assert_eq!((&separate[0]["name"], &separate), (&json!("Out"), &resources(bytes("reflect/separate.pdb"))));

    let container = bytes("reflect/rays.dxil");
    let with_header = |name: &str| {
        let data = part(&container, name).unwrap();
        [name.as_bytes(), &(data.len() as u32).to_le_bytes(), &data].concat()
    };
    let (whole, loose) = (json(&input(&*container)), json(&input(["STAT", "RDAT"].map(with_header).concat())));
    ["resources", "functions", "subobjects"].into_iter().for_each(|key| assert_eq!(loose[key], whole[key]));
    assert_eq!(resources(part(&container, "STAT").unwrap()), whole["resources"]);
    assert_eq!(json(&input([&*container, &[0; 7]].concat())), whole);
    for length in 0..40 {
        assert!(dxmeta::reflect(&input(&with_header("STAT")[..length])).is_err());
    }
}

#[test]
fn clang_gives_the_layouts_that_dxc_gives() {
    for (name, version, buffers) in
        [("cbuffer-structs", 21, &["Lights"][..]), ("cbuffer-arrays", 23, &["Weights", "Wide"])]
    {
        let [clang, dxc] = [format!("translate/{name}.clang{version}.O2.ll"), format!("compiled/{name}.dxil")]
            .map(|it| reflect(bytes(&it)));
        buffers.iter().for_each(|buffer| assert_eq!(layout(&clang, buffer), layout(&dxc, buffer)));
    }
}

#[test]
fn the_functions_of_a_library_from_clang() {
    let shader = json(&input(bytes("reflect/library.clang22.O2.ll")));
    let told = |it: &Value| json!([it["name"], it["resources"], it["features"]]);
    let functions = Value::from_iter(shader["functions"].as_array().unwrap().iter().map(told));
    assert_eq!(functions, json!([["Clear", ["Shared"], []], ["Halve", ["Shared"], ["doubles"]]]));
}

#[test]
fn clangs_members_in_namespaces_and_optimized_away() {
    let module = text("translate/cbuffer-structs.clang21.O2.ll");
    let module = edit(&edit(&module, "@ambient", "@_ZN5scene7ambientE"), "ptr addrspace(2) @gain}", "null}");
    let shader = json(&input(module));
    let members = shader["resources"][0]["members"].as_array().unwrap();
    let named = Value::from_iter(members.iter().map(|it| json!([it["name"], it["used"]])));
    assert_eq!(named, json!([["scene::ambient", true], ["key", true], ["fill", true], ["", false]]));
}

#[test]
fn what_costs_only_details_is_passed_over_and_named() {
    let scale = fs::read_to_string("examples/scale.ll").unwrap();
    for (from, to) in [
        ("!\"count\", i32 3, i32 4,", "!\"count\", i32 3, null,"),
        ("!7 = !{i32 1, i32 4}", "!7 = !{i32 1, i32 4, i32 99, i32 0}"),
    ] {
        let listing = input(edit(&scale, from, to));
        let shader = dxmeta::reflect(&listing).unwrap();
        assert!(shader.resources.len() == 2 && shader.passed_over.is_some());
        assert!(dxmeta::check(&listing, None).is_err());
    }
    let original = input(bytes("compiled/stripped.dxil"));
    let (mut container, junk) = (Container::parse(&original).unwrap(), Input::binary("junk", [1; 8]));
    container.set(PartName::STAT, &junk).unwrap();
    let shader = reflect(container.to_bytes().unwrap());
    assert!(shader.names_stripped && shader.passed_over.unwrap().to_string().contains("part STAT"));
}

/// A listing whose cbuffer holds `%S{depth}`, where each struct has two of the one before.
fn doubling(depth: usize, leaf: &str) -> String {
    let name = |level: usize| if level == 0 { leaf.into() } else { format!("S{level}") };
    let (mut types, mut annotations) = (format!("%{leaf} = type {{ float }}\n"), format!("%{leaf} undef, !11"));
    for level in 1..=depth {
        types += &format!("%S{level} = type {{ %{0}, %{0} }}\n", name(level - 1));
        annotations += &format!(", %S{level} undef, !{{i32 4, !14, !14}}");
    }
    let scale = fs::read_to_string("examples/scale.ll").unwrap();
    let scale = edit(&scale, "%Settings = type { float,", &format!("{types}%Settings = type {{ %S{depth},"));
    edit(&scale, "undef, !13}", &format!("undef, !13, {annotations}}}"))
}

#[test]
fn members_past_the_limits_are_refused() {
    for listing in [doubling(60, "Leaf"), doubling(12, &"L".repeat(20_000))].map(input) {
        assert_eq!(dxmeta::reflect(&listing).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_struct_in_a_cbuffer_ends_with_its_last_member() {
    let padded = edit(&doubling(1, "Leaf"), "!{i32 4, !14, !14}", "!{i32 12, !14, !15}");
    assert_eq!(layout(&reflect(padded), "Settings")[0], "factor: S1 at 0, 8");
}

#[test]
fn a_struct_is_held_once() {
    let shader = reflect(doubling(17, "Leaf"));
    let pair = shader.resources[1].members.as_deref().unwrap()[0].ty.members();
    assert!(std::ptr::eq(pair[0].ty.members(), pair[1].ty.members()) && pair[0].same_layout(&pair[1]));
    let data = ShaderData::new("", &shader);
    let pair = data.resources[0].members.as_deref().unwrap()[0].members.as_deref().unwrap();
    assert!(std::ptr::eq(pair[0].members.as_deref().unwrap(), pair[1].members.as_deref().unwrap()));
}

#[test]
fn a_container_and_its_listing_agree() {
    for (name, container) in inputs("compiled", "dxil").into_iter().filter(|it| it.0 != "stripped") {
        let (mut of_container, ours) = (json(&input(&*container)), dxmeta::disassemble(&input(container)).unwrap());
        assert_eq!(json(&input(ours)), of_container, "{name}");
        // DXC's listings do not show it.
        of_container.as_object_mut().unwrap().shift_remove("root_signature");
        assert_eq!(json(&input(bytes(&format!("compiled/{name}.ll")))), of_container, "{name}");
    }
}

#[test]
fn a_module_and_its_translation_agree() {
    for (name, module) in inputs("translate", "ll") {
        let module = input(module);
        assert_eq!(json(&input(dxmeta::translate(&module).unwrap())), json(&module), "{name}");
    }
}

#[test]
fn bindings_are_complete_without_names() {
    let original = bytes("compiled/stripped.dxil");
    let [bare, named] = [stripped(&original, &[PartName::STAT]), original].map(reflect);
    assert!(report::table(&bare).contains("have been stripped"));
    assert!(!named.names_stripped && named.resources.iter().any(|it| it.name == "Settings" && it.members.is_some()));
    assert!(bare.names_stripped && bare.resources.iter().all(|it| it.name.is_empty()));
    assert!(bare.resources.iter().map(|it| it.binding).eq(named.resources.iter().map(|it| it.binding)));
}

#[test]
fn names_stay_text() {
    let module =
        edit(&text("handles.ll"), "[4 x i8] c\"Out\\00\"", "[9 x i8] c\"\\1B\\22\\0A\\C2\\9B\\E2\\80\\AE\\00\"");
    let shader = dxmeta::reflect(&input(module.as_str())).unwrap();
    let translated = dxmeta::translate(&input(module)).unwrap();
    let mut source = Vec::new();
    report::write_source(&mut source, Language::C, &[("\u{7F}", shader.clone())]).unwrap();
    let snapshot = json_text([ShaderData::new("\u{7F}", &shader)]);
    for shown in [report::table(&shader), snapshot, String::from_utf8(source).unwrap(), translated.clone()] {
        assert!(shown.chars().all(|it| it == '\n' || (' '..='~').contains(&it)), "{shown}");
    }
    assert_eq!(json(&input(translated))["resources"][0]["name"], "\u{1B}\"\n\u{9B}\u{202E}");
}

#[test]
fn a_long_name_does_not_run_into_the_next_column() {
    let name = "N".repeat(200);
    let table = report::table(
        &dxmeta::reflect(&input(edit(&text("handles.ll"), "[4 x i8] c\"Out", &format!("[201 x i8] c\"{name}"))))
            .unwrap(),
    );
    assert!(
        table.lines().any(|line| line.split_whitespace().eq([
            name.as_str(),
            "UAV",
            "struct",
            "r/w+cnt",
            "U0",
            "u2",
            "1"
        ])),
        "{table}"
    );
}
