//! Reading, editing and signing containers.

use dxmeta::report::Format;
use dxmeta::{Container, DigestState, Input, PartName};
use proptest::prelude::*;

use crate::support::*;

/// An unsigned container of these parts, unpadded.
fn container_of(parts: &[([u8; 4], Vec<u8>)]) -> Vec<u8> {
    let (mut table, mut body, start) = (Vec::new(), Vec::new(), 32 + 4 * parts.len());
    for (name, data) in parts {
        table.extend(((start + body.len()) as u32).to_le_bytes());
        body.extend([name, &(data.len() as u32).to_le_bytes(), &data[..]].concat());
    }
    let counts = [1, start + body.len(), parts.len()].map(|word| (word as u32).to_le_bytes()).concat();
    [&b"DXBC"[..], &[0; 16], &counts, &table, &body].concat()
}

/// An unsigned container with the list of parts changed.
pub fn with_parts(container: &[u8], change: impl FnOnce(&mut Vec<([u8; 4], Vec<u8>)>)) -> Vec<u8> {
    let mut all =
        parts(container).into_iter().map(|(name, data)| (name.parse::<PartName>().unwrap().0, data)).collect();
    change(&mut all);
    container_of(&all)
}

pub fn with_part(container: &[u8], name: &str, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    with_parts(container, |parts| change(&mut parts.iter_mut().find(|part| part.0 == name.as_bytes()).unwrap().1))
}

fn edited(bytes: &[u8], change: impl FnOnce(&mut Container)) -> Vec<u8> {
    let input = input(bytes);
    let mut container = Container::parse(&input).unwrap();
    change(&mut container);
    container.to_bytes().unwrap()
}

fn set(bytes: &[u8], name: PartName, data: &[u8]) -> Result<Vec<u8>, dxmeta::Error> {
    let (input, data) = (input(bytes), Input::binary("data", data));
    let mut container = Container::parse(&input)?;
    container.set(name, &data)?;
    container.to_bytes()
}

fn state(bytes: &[u8]) -> DigestState {
    Container::parse(&input(bytes)).unwrap().digest_state()
}

#[test]
fn dumps() {
    for name in ["domain", "library", "mesh", "root-descriptors"] {
        snapshot!(name, dump(&bytes(&format!("compiled/{name}.dxil"))));
    }
    let stripped =
        edited(&bytes("compiled/root-tables.dxil"), |it| it.strip(&[PartName::ISG1, PartName::OSG1, PartName::STAT]));
    snapshot!("json", Container::parse(&input(stripped)).unwrap().dump(Format::Json).unwrap());
}

#[test]
fn signing_gives_the_digest_that_dxc_gave() {
    for (name, original) in inputs("compiled", "dxil") {
        let mut unsigned = original.clone();
        unsigned[4..20].fill(0);
        assert_eq!(edited(&unsigned, |it| it.sign()), original, "{name}");
    }
}

#[test]
fn an_edit_signs_only_what_was_validly_signed() {
    let mut container = bytes("compiled/root-tables.dxil");
    let strip = |bytes: &[u8]| state(&edited(bytes, |it| it.strip(&[PartName::RTS0])));
    assert_eq!(strip(&container), DigestState::Signed);
    for (byte, expected) in [(0, DigestState::Unsigned), (2, DigestState::Preview), (9, DigestState::Wrong)] {
        container[4..20].fill(byte);
        assert_eq!(strip(&container), expected);
    }
}

#[test]
fn stripping_debug_info_keeps_its_name() {
    let container = container_of(&[*b"ILDB", *b"ILDN", *b"SRCI", *b"PRIV"].map(|name| (name, vec![1])));
    assert_eq!(part_names(&edited(&container, |it| it.strip_debug_info().unwrap())), "ILDN PRIV");
}

#[test]
fn debug_info_in_the_program_itself_is_stripped() {
    let (original, bitcode) = (bytes("compiled/hull.dxil"), bytes("debug-info.bc"));
    let with_debug_info = with_part(&original, "DXIL", |data| {
        data.splice(24.., bitcode.iter().copied());
        data[4..8].copy_from_slice(&(6 + bitcode.len() as u32 / 4).to_le_bytes());
        data[20..24].copy_from_slice(&(bitcode.len() as u32).to_le_bytes());
    });
    let has_debug_info = |container: &[u8]| dxmeta::disassemble(&input(container)).unwrap().contains("!DICompileUnit");
    assert!(has_debug_info(&with_debug_info));
    assert!(!has_debug_info(&edited(&with_debug_info, |it| it.strip_debug_info().unwrap())));
    assert_eq!(edited(&original, |it| it.strip_debug_info().unwrap()), original);
}

#[test]
fn a_root_signature_is_set_bare_or_wrapped() {
    let original = bytes("compiled/root-tables.dxil");
    let wrapped = Container::parse(&input(original.clone())).unwrap().wrap_part(PartName::RTS0).unwrap();
    assert_eq!((part_names(&wrapped).as_str(), state(&wrapped)), ("RTS0", DigestState::Signed));
    let with_private = set(&edited(&original, |it| it.strip(&[PartName::RTS0])), PartName::PRIV, b"odd").unwrap();
    for data in [part(&original, "RTS0").unwrap(), wrapped] {
        assert_eq!(set(&original, PartName::RTS0, &data).unwrap(), original);
        let added = set(&with_private, PartName::RTS0, &data).unwrap();
        assert!(part_names(&added).ends_with("DXIL RTS0 PRIV") && added.ends_with(b"odd"));
    }
}

#[test]
fn faults() {
    let original = bytes("compiled/root-tables.dxil");
    let with = |offset: usize, word: u32| [&original[..offset], &word.to_le_bytes(), &original[offset + 4..]].concat();
    let start = |name: &[u8]| original.windows(4).position(|it| it == name).unwrap() + 8;
    let dumped = |bytes: Vec<u8>| refusal(Container::parse(&input(bytes)).and_then(|it| it.dump(Format::Text)));
    let reflected = |bytes: Vec<u8>| refusal(dxmeta::reflect(&input(bytes)));
    let old = container_of(&[(*b"RDEF", vec![0; 5]), (*b"SHEX", vec![0; 8])]);
    assert!(dump(&old).contains("Shader Model 5 program"));
    let shown = [
        ("text", dumped(b"target triple".into())),
        ("cut in the header", dumped(original[..20].into())),
        ("cut in a part", dumped(original[..start(b"RTS0") + 9].into())),
        ("bytes after the end", dumped([&original[..], b"x"].concat())),
        ("count of parts", dumped(with(28, u32::MAX))),
        ("parts overlap", dumped(with(36, 60))),
        ("length of a block", reflected(with_part(&original, "DXIL", |data| data[32..36].fill(0xFF)))),
        ("Shader Model 5", reflected(old)),
        ("missing part", refusal(Container::parse(&input(original.clone())).unwrap().part(PartName::PRIV))),
        ("unsigned", refusal(Container::parse(&input(container_of(&[]))).unwrap().verify())),
        (
            "root signature that does not fit",
            refusal(set(&original, PartName::RTS0, &bytes("compiled/root-descriptors.dxil"))),
        ),
        ("part that does not decode", refusal(set(&original, PartName::PSV0, b"junk"))),
    ];
    snapshot!("faults", cases(shown));
}

#[test]
fn a_part_that_does_not_decode_does_not_hide_the_others() {
    let original = bytes("compiled/root-tables.dxil");
    let damaged = [("ISG1", 0), ("PSV0", 56), ("RTS0", 4), ("DXIL", 20)].map(|(name, offset)| {
        let shown = dump(&with_part(&original, name, |data| data[offset..][..4].fill(0xFF)));
        assert_eq!(shown.matches("- name:").count(), parts(&original).len());
        (name, shown.lines().filter(|line| line.contains("error:")).map(str::trim).collect())
    });
    snapshot!("undecoded", cases(damaged));
}

#[test]
fn the_debug_layers_digest_stays_valid_through_an_edit() {
    let original = bytes("containers/debug-digest.dxil");
    let stripped = edited(&original, |it| it.strip(&PartName::REFLECTION));
    assert_ne!(original[4..20], stripped[4..20]);
    for container in [original, stripped] {
        assert_eq!(state(&container), DigestState::Debug);
        dxmeta::check(&input(container), None).unwrap();
    }
}

#[test]
fn check_takes_what_the_validator_takes() {
    dxmeta::check(&input(bytes("containers/mesa-header.dxil")), None).unwrap();
    let original = bytes("compiled/hull.dxil");
    dxmeta::check(&input(with_part(&original, "HASH", |data| data[4] ^= 1)), None).unwrap();
    dxmeta::check(&input(with_parts(&original, |parts| parts.reverse())), None).unwrap();
}

#[test]
fn check_refuses_what_the_validator_refuses() {
    let original = bytes("compiled/vertex-io.dxil");
    let changed = |name, change: fn(&mut Vec<u8>)| with_part(&original, name, change);
    let without = |name: &str| with_parts(&original, |parts| parts.retain(|part| part.0 != name.as_bytes()));
    let with = |name: &[u8; 4]| with_parts(&original, |parts| parts.push((*name, vec![0; 8])));
    let faulty = [
        ("no SFI0", without("SFI0")),
        ("no OSG1", without("OSG1")),
        ("no PSV0", without("PSV0")),
        ("a part twice", with(b"SFI0")),
        ("bytes between parts", {
            let mut container = with_part(&original, "SFI0", |data| data.extend([0; 4]));
            let size = container.windows(4).position(|it| it == b"SFI0").unwrap() + 4;
            container[size] = 8;
            container
        }),
        ("an unknown part", with(b"GAME")),
        ("a library's part", with(b"RDAT")),
        ("another stage's part", with(b"PSG1")),
        ("HASH of another size", changed("HASH", |data| data.extend([0; 4]))),
        ("a feature without a name", changed("SFI0", |data| data[7] = 0x80)),
        ("another shader model", changed("DXIL", |data| data[0] ^= 1)),
        ("another stage", changed("DXIL", |data| data[2] = 0)),
        ("a row's register", changed("ISG1", |data| data[28] = 9)),
        ("bytes after a signature", changed("ISG1", |data| data.extend([0; 4]))),
        ("bytes after PSV0", changed("PSV0", |data| data.extend([0; 4]))),
        ("another stage's field", changed("PSV0", |data| data[8] = 1)),
        ("a dependency", changed("PSV0", |data| *data.last_chunk_mut().unwrap() = [0xFF; 4])),
        ("another validator's PSV0", bytes("containers/older-psv.dxil")),
    ];
    snapshot!("refusals", cases(faulty.map(|(name, it)| (name, refusal(dxmeta::check(&input(it), None))))));
}

#[test]
fn a_pdb_holds_a_container() {
    let pdb = bytes("containers/tint.pdb");
    let inner = dxmeta::container_in_pdb(&input(pdb.clone())).unwrap().unwrap();
    snapshot!("pdb", Container::parse(&inner).unwrap().dump(Format::Text).unwrap());
    assert!(refusal(dxmeta::container_in_pdb(&input(&pdb[..1000]))).contains("this PDB is damaged"));
}

#[test]
fn there_is_no_hash_before_validator_1_5() {
    let listing = dxmeta::disassemble(&input(bytes("reflect/old-validator.dxil"))).unwrap();
    assert_eq!(part(&build(&listing).unwrap(), "HASH"), None);
    assert!(part(&build(&edit(&listing, "!{i32 1, i32 4}", "!{i32 1, i32 5}")).unwrap(), "HASH").is_some());
}

#[test]
fn older_mesh_outputs_have_an_index_for_each_row() {
    let shader = dxmeta::reflect(&input(bytes("reflect/old-mesh.dxil"))).unwrap();
    let position = &shader.entry_points[0].signatures.output[0];
    assert_eq!((position.semantic.as_str(), &position.indices[..]), ("SV_Position", &[0][..]));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_parts_survive_a_rewrite(parts in prop::collection::vec(any::<([u8; 4], Vec<u8>)>(), 0..6)) {
        let container = container_of(&parts);
        prop_assert_eq!(&edited(&container, |it| it.strip(&[])), &container);
        let signed = edited(&container, |it| it.sign());
        prop_assert_eq!((state(&signed), &signed[20..]), (DigestState::Signed, &container[20..]));
    }

    /// The digest covers every byte, so `check` must notice; and nothing may panic on the way.
    #[test]
    fn damage_is_refused(at in any::<prop::sample::Index>(), flip in 1..=255u8) {
        let mut container = bytes("compiled/hull.dxil");
        let at = 20 + at.index(container.len() - 20);
        container[at] ^= flip;
        let damaged = input(container);
        _ = Container::parse(&damaged).and_then(|it| it.dump(Format::Text));
        prop_assert!(dxmeta::check(&damaged, None).is_err());
    }
}
