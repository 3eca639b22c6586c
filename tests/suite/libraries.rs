//! Libraries: their entry points, RDAT, and building them.

use dxmeta::Container;
use dxmeta::dxil::{InputPrimitive, NodeLaunch, NodePortKind, Partitioning, PrimitiveTopology};
use dxmeta::report::Format;
use dxmeta::shader::{EntryPoint, NodeId, StageState};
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
