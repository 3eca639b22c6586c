//! Reflection of text and of containers.

use dxmeta::report;

use crate::support::*;

#[test]
fn tables() {
    for name in ["cbuffer-arrays", "every-texture", "heap-indexing", "library", "mesh", "structured", "vertex-io"] {
        snapshot!(name, report::table(&dxmeta::reflect(&input(bytes(&format!("compiled/{name}.ll")))).unwrap()));
    }
}

#[test]
fn a_container_and_its_listing_agree() {
    for (name, container) in inputs("compiled", "dxil").into_iter().filter(|it| it.0 != "stripped") {
        let mut of_listing = json(&input(bytes(&format!("compiled/{name}.ll"))));
        of_listing.as_object_mut().unwrap().shift_remove("heap_resources");
        assert_eq!(json(&input(container)), of_listing, "{name}");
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
    let original = input(bytes("compiled/stripped.dxil"));
    let mut container = dxmeta::Container::parse(&original).unwrap();
    container.strip(&dxmeta::PartName::REFLECTION);
    let [named, bare] = [&original, &input(container.to_bytes().unwrap())].map(|it| dxmeta::reflect(it).unwrap());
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
    for shown in [report::table(&shader), report::json_entry("\u{7F}", &shader), translated.clone()] {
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
