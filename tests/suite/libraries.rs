//! Libraries: their entry points, RDAT, and building them.

use dxmeta::dxil::{InputPrimitive, NodeLaunch, NodePortKind, Partitioning, PrimitiveTopology};
use dxmeta::report::Format;
use dxmeta::shader::{EntryPoint, NodeId, StageState};
use dxmeta::{BuildOptions, Container, PartName};
use proptest::prelude::*;

use crate::containers::{with_part, with_parts};
use crate::support::*;

fn library(name: &str) -> Vec<u8> {
    bytes(&format!("libraries/{name}.dxil"))
}

fn entry(file: &str, name: &str) -> EntryPoint {
    let shader = dxmeta::reflect(&input(library(file))).unwrap();
    shader.entry_points.into_iter().find(|entry| entry.source_name() == name).unwrap()
}

fn runtime_data(container: &[u8]) -> serde_json::Value {
    let described = input(with_parts(container, |parts| parts.retain(|part| part.0 == *b"RDAT")));
    let dump = Container::parse(&described).unwrap().dump(Format::Json).unwrap();
    serde_json::from_str::<serde_json::Value>(&dump).unwrap()["parts"][0].take()
}

/// Adds a table of type 99 that holds one word.
fn add_table(rdat: &mut Vec<u8>) {
    let mut words: Vec<_> = rdat.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let count = words[1] as usize;
    words.insert(2 + count, rdat.len() as u32);
    words[2..=2 + count].iter_mut().for_each(|offset| *offset += 4);
    words[1] += 1;
    *rdat = words.into_iter().chain([99, 4, 7]).flat_map(u32::to_le_bytes).collect();
}

#[test]
fn rdat_is_dxcs_byte_for_byte() {
    for (name, original) in inputs("libraries", "dxil") {
        dxmeta::check(&input(original.clone()), None).unwrap();
        let built = rebuild(&listing(&original), &original).unwrap();
        assert_eq!(part_names(&built), part_names(&original), "{name}");
        assert!(["SFI0", "VERS", "RDAT"].iter().all(|it| part(&built, it) == part(&original, it)), "{name}");
    }
    for original in ["graph", "stages"].map(library) {
        assert_eq!(part(&build(&listing(&original)).unwrap(), "RDAT"), part(&original, "RDAT"));
    }
}

#[test]
fn an_unchanged_library_keeps_its_stat_though_nothing_names_a_function() {
    let original = library("rays");
    let extended =
        rebuild(&(listing(&original) + "define void @idle(i32 %a, half %b) {\nret void\n}\n"), &original).unwrap();
    let stat = part(&original, "STAT").unwrap();
    let extended = with_part(&extended, "STAT", |data| data.clone_from(&stat));
    assert!(part(&rebuild(&listing(&extended), &extended).unwrap(), "STAT") == Some(stat));
}

#[test]
fn rdat_follows_an_edit_and_keeps_the_subobjects() {
    let original = library("rays");
    let moved = edit(&listing(&original), "?Fade@@", "?Dim@@");
    let (old, new) = (runtime_data(&original), runtime_data(&rebuild(&moved, &original).unwrap()));
    assert_eq!((&old["functions"][4]["name"], &new["functions"][4]["name"]), (&"Fade".into(), &"Dim".into()));
    assert_eq!(new["subobjects"], old["subobjects"]);
    assert_eq!(new["subobjects"].as_array().unwrap().len(), 7);
}

#[test]
fn subobjects_in_the_text_replace_the_originals() {
    let original = library("rays");
    let subobjects = r#"
!dx.subobjects = !{!900, !901}
!900 = !{!"Sizes", i32 9, i32 32, i32 12}
!901 = !{!"Group", i32 11, i32 1, !"Ball", !"", !"Shade"}
"#;
    let text = listing(&original) + subobjects;
    let built = rebuild(&text, &original).unwrap();
    dxmeta::check(&input(built.clone()), None).unwrap();
    let expected = serde_json::json!([
        { "name": "Sizes", "kind": "shader_config", "max_payload_size": 32, "max_attribute_size": 12 },
        { "name": "Group", "kind": "hit_group", "type": "procedural_primitive",
          "any_hit": null, "closest_hit": "Shade", "intersection": "Ball" },
    ]);
    assert_eq!(runtime_data(&built)["subobjects"], expected);
    assert!(!listing(&built).contains("!dx.subobjects"));
    let breaks = [
        ("a name twice", r#"!"Group""#, r#"!"Sizes""#),
        ("no name", r#"!"Group""#, r#"!"""#),
        ("a zero byte", r#"!"Group""#, r#"!"Gro\00up""#),
        ("an unknown kind", r#"!"Sizes", i32 9"#, r#"!"Sizes", i32 5"#),
        ("too few fields", "i32 32, i32 12}", "i32 32}"),
    ];
    snapshot!("subobjects", refusals(&text, &breaks, |text| dxmeta::build(text, &BuildOptions::default())));
}

#[test]
fn an_unknown_table_is_kept() {
    let original = with_part(&library("rays"), "RDAT", add_table);
    let text = listing(&original);
    assert_eq!(part(&rebuild(&text, &original).unwrap(), "RDAT"), part(&original, "RDAT"));
    let renamed = rebuild(&edit(&text, "?Fade@@", "?Dim@@"), &original).unwrap();
    assert_eq!(runtime_data(&renamed)["functions"][4]["name"], "Dim");
    assert!(part(&renamed, "RDAT").unwrap().ends_with(&[99, 0, 0, 0, 4, 0, 0, 0, 7, 0, 0, 0]));
}

#[test]
fn rdat_is_not_guessed_for_an_unknown_operation() {
    let original = library("preview");
    let text = listing(&original);
    assert!(refusal(build(&text)).contains("is not known"));
    assert!(refusal(rebuild(&edit(&text, "?Hit@@", "?Touch@@"), &original)).contains("is not known"));
}

#[test]
fn a_stripped_library_still_passes() {
    let original = input(library("rays"));
    let mut container = Container::parse(&original).unwrap();
    container.strip(&PartName::REFLECTION);
    container.strip_debug_info().unwrap();
    dxmeta::check(&input(container.to_bytes().unwrap()), None).unwrap();
}

#[test]
fn check_names_the_field_that_differs() {
    let with_rdat_of = |name, text: &str| {
        let (original, other) = (library(name), rebuild(text, &library(name)).unwrap());
        with_part(&original, "RDAT", |data| *data = part(&other, "RDAT").unwrap())
    };
    let changed = |name, from, to| with_rdat_of(name, &edit(&listing(&library(name)), from, to));
    let faulty = [
        ("no RDAT", with_parts(&library("rays"), |parts| parts.retain(|part| part.0 != *b"RDAT"))),
        (
            "another library's",
            with_part(&library("graph"), "RDAT", |data| *data = part(&library("stages"), "RDAT").unwrap()),
        ),
        (
            "another validator's",
            with_part(&library("rays"), "RDAT", |data| *data = part(&library("rays-1.4"), "RDAT").unwrap()),
        ),
        ("a register", changed("graph", r#"!"Totals", i32 0, i32 0"#, r#"!"Totals", i32 0, i32 5"#)),
        ("a resource that is used", {
            let text = listing(&library("graph"));
            let start = text.find("define void @Watch").unwrap();
            let body = &text[start..][..text[start..].find("\n}").unwrap()];
            with_rdat_of("graph", &edit(&text, body, "define void @Watch() {\n  ret void"))
        }),
        ("a dependency", changed("rays", "?Sky@@", "?Air@@")),
        ("a node's grid", changed("graph", "!{i32 16, i32 4, i32 1}", "!{i32 16, i32 2, i32 1}")),
        ("an unknown table", with_part(&library("rays"), "RDAT", add_table)),
        ("bytes after the tables", with_part(&library("rays"), "RDAT", |data| data.extend([0; 4]))),
        ("bytes after VERS", with_part(&library("rays"), "VERS", |data| data.extend([0; 4]))),
    ];
    snapshot!("refusals", cases(faulty.map(|(name, it)| (name, refusal(dxmeta::check(&input(it), None))))));
}

#[test]
fn dumps() {
    for name in ["rays", "graph", "stages"] {
        let described = with_parts(&library(name), |parts| parts.retain(|part| part.0 == *b"RDAT"));
        snapshot!(name, dump(&described));
    }
}

#[test]
fn a_ray_shader_has_its_sizes() {
    let sizes = ["Camera", "Background", "Shade", "Fade"].map(|name| entry("rays", name));
    assert_eq!(
        sizes.map(|entry| (entry.payload_size, entry.attribute_size)),
        [(None, None), (Some(16), None), (Some(16), Some(12)), (Some(16), None)]
    );
}

#[test]
fn a_node_has_its_place_in_the_graph() {
    let sum = Some(NodeId { name: "Sum".into(), index: 1 });
    let node = entry("graph", "Split").node.unwrap();
    assert_eq!((node.launch, node.is_program_entry), (NodeLaunch::Broadcasting, true));
    assert_eq!((node.max_dispatch_grid, node.local_root_arguments_index), (Some([16, 4, 1]), Some(2)));
    let ([batch], [items, signals]) = (&node.inputs[..], &node.outputs[..]) else { panic!("{node:?}") };
    assert_eq!((batch.record_size, batch.dispatch_grid.map(|it| (it.offset, it.count))), (12, Some((4, 2))));
    assert_eq!((&items.target, items.max_records, items.record_size), (&sum, 8, 4));
    assert_eq!((signals.kind, signals.array_size), (NodePortKind::EmptyNodeOutputArray, 4));
    assert_eq!((signals.max_records_shared_with, signals.allows_sparse_nodes), (Some(0), true));
    let node = entry("graph", "Watch").node.unwrap();
    assert_eq!(
        (node.shares_input_of, node.dispatch_grid, node.local_root_arguments_index),
        (sum, Some([2, 1, 1]), None)
    );
    assert_eq!(entry("graph", "Descend").node.unwrap().max_recursion_depth, 3);
}

#[test]
fn a_stage_has_its_settings() {
    let hull = entry("stages", "Control");
    assert!(hull.patch_constant_function.unwrap().contains("Divide"));
    assert!(matches!(
        hull.state,
        Some(StageState::Hull { partitioning: Partitioning::Pow2, max_tessellation_factor: 9.0, .. })
    ));
    let geometry = StageState::Geometry {
        input_primitive: InputPrimitive::LineWithAdjacency,
        max_vertices: 5,
        stream_mask: 1,
        output_topology: PrimitiveTopology::LineStrip,
        instances: 2,
    };
    assert_eq!(entry("stages", "Grow").state, Some(geometry));
    let root_signature = dxmeta::Input::binary("RTS0", entry("stages", "Paint").root_signature.unwrap());
    assert!(dxmeta::RootSignature::parse(&root_signature).is_ok());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn damage_to_rdat_is_noticed(file in 0..3usize, at in any::<prop::sample::Index>(), flip in 1..=255u8) {
        let original = library(["rays", "graph", "stages"][file]);
        let damaged = input(with_part(&original, "RDAT", |data| {
            let at = at.index(data.len());
            data[at] ^= flip;
        }));
        prop_assert!(Container::parse(&damaged).unwrap().dump(Format::Json).is_ok());
        // Only RDAT has the subobjects, so some changes to them are valid.
        prop_assert!(dxmeta::check(&damaged, None).is_err() || file == 0);
    }
}
