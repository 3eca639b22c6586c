//! Resource properties.

use dxmeta::dxil::{PropertyField as Field, ResourceClass, ResourceProperties};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn source_types() {
    let line = |ty: &str| {
        ResourceProperties::from_source_type(ty, None).map(|it| format!("{ty}: {} {it}\n", it.to_constant())).unwrap()
    };
    snapshot!("source_types", text("source-types.txt").lines().map(line).collect::<String>());
}

#[test]
fn faults() {
    let types = [
        ("StructuredBuffer<Light>", None),
        ("Buffer<Colour>", None),
        ("Buffer<float>", Some(4)),
        ("Texture2DMS<float, 256>", None),
        ("Buffer<float", None),
    ];
    let shown = types.map(|(ty, size)| (ty, refusal(ResourceProperties::from_source_type(ty, size))));
    snapshot!(
        "faults",
        cases(shown.into_iter().chain([("constant", refusal(ResourceProperties::from_constant("{ i32 1 }")))]))
    );
}

#[test]
fn a_struct_takes_its_size_from_the_caller() {
    assert_eq!(
        ResourceProperties::from_source_type("RWStructuredBuffer<Light>", Some(24)).unwrap().words(),
        [4108, 24]
    );
}

/// Valid words, with no reserved bit set.
fn valid() -> impl Strategy<Value = ResourceProperties> {
    (1..=18u32, 0..1u32 << 9, 1..=18u32, 0..3u32).prop_filter_map("not a resource", |(kind, bits, low, high)| {
        let raw = ResourceProperties::from_words([kind | bits << 8, if kind > 16 { low % 2 } else { low } | high << 8]);
        ResourceProperties::encode(&raw.decode()?)
    })
}

/// Two annotations that are often of one resource.
fn similar() -> impl Strategy<Value = (ResourceProperties, ResourceProperties)> {
    (valid(), prop::sample::subsequence(vec![12, 13, 14, 15, 16, 40], 0..3)).prop_filter_map(
        "not a resource",
        |(first, bits)| {
            let mut words = first.words();
            bits.into_iter().for_each(|bit| words[bit / 32] ^= 1 << (bit % 32));
            Some((first, ResourceProperties::encode(&ResourceProperties::from_words(words).decode()?)?))
        },
    )
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn decoding_undoes_encoding(properties in valid()) {
        prop_assert_eq!(ResourceProperties::encode(&properties.decode().unwrap()), Some(properties));
    }

    #[test]
    fn any_words_survive_their_constant(words in prop_oneof![any::<[u32; 2]>(), Just([0, 0])]) {
        let constant = ResourceProperties::from_words(words).to_constant();
        for text in [format!("%dx.types.ResourceProperties {constant}"), constant] {
            prop_assert_eq!(ResourceProperties::from_constant(&text).unwrap().words(), words);
        }
    }

    #[test]
    fn merging_keeps_its_rules((earlier, later) in similar()) {
        let varying: &[_] = match earlier.class() {
            Some(ResourceClass::Uav) => &[Field::Counter, Field::GloballyCoherent, Field::ReorderCoherent],
            Some(ResourceClass::CBuffer) => &[Field::Size],
            _ => &[],
        };
        let conflict = earlier.fields().find(|field| !varying.contains(field) && earlier.get(*field) != later.get(*field));
        match earlier.merge(later) {
            Err(refusal) => prop_assert_eq!(refusal.field, Some(conflict.unwrap())),
            Ok(merged) => {
                prop_assert_eq!((conflict, merged.merge(later)), (None, Ok(merged)));
                for field in earlier.fields() {
                    let grows = matches!(field, Field::Counter | Field::Size);
                    prop_assert_eq!(merged.get(field), if grows { earlier.get(field).max(later.get(field)) } else { earlier.get(field) });
                }
            }
        }
    }
}
