//! What `diff` sees, and how it says it.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use dxmeta::report::{ShaderData, Snapshot};
use dxmeta::{ErrorKind, Input};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

fn snapshot_of(files: &[&str]) -> Snapshot {
    Snapshot::new(files.iter().map(|&file| ShaderData::new(file, &dxmeta::reflect(&input(bytes(file))).unwrap())))
}

fn read(json: &Value) -> Snapshot {
    Snapshot::read(&input(json.to_string())).unwrap()
}

fn lines(old: &Snapshot, new: &Snapshot) -> String {
    old.diff(new).iter().map(|change| format!("{change}\n")).collect()
}

fn between(old: impl Into<Vec<u8>>, new: impl Into<Vec<u8>>) -> String {
    lines(&Snapshot::read(&input(old)).unwrap(), &Snapshot::read(&input(new)).unwrap())
}

#[test]
fn edits_of_a_shader() {
    let scale = fs::read_to_string("examples/scale.ll").unwrap();
    let edits = [
        ("register", "!\"Values\", i32 0, i32 3,", "!\"Values\", i32 2, i32 5,"),
        ("array", "!\"Values\", i32 0, i32 3, i32 1,", "!\"Values\", i32 0, i32 3, i32 -1,"),
        ("name", "!\"Values\"", "!\"Numbers\\1B\""),
        ("counter", "i1 false, i1 false, i1 false, !7", "i1 false, i1 true, i1 false, !7"),
        ("no UAV", "!4 = !{null, !5,", "!4 = !{null, null,"),
        ("offset", "!\"limits\", i32 3, i32 8,", "!\"limits\", i32 3, i32 16,"),
        ("member's name", "!\"count\"", "!\"length\""),
        ("member's type", "i32 4, i32 7, i32 5}", "i32 4, i32 7, i32 4}"),
        ("usage", "%dx.types.CBufRet.i32 %2, 1", "%dx.types.CBufRet.i32 %2, 0"),
        ("size within the row", "i32 1, i32 16, null}", "i32 1, i32 12, null}"),
        ("size", "i32 1, i32 16, null}", "i32 1, i32 20, null}"),
        ("threads", "!{i32 64, i32 1,", "!{i32 32, i32 2,"),
        ("shader model", "!\"cs\", i32 6, i32 0", "!\"cs\", i32 6, i32 10"),
        ("features", "i64 16,", "i64 524289,"),
        ("compiler", "dxc 1.9", "dxc 2.0"),
    ];
    snapshot!("edits", cases(edits.map(|(name, from, to)| (name, between(&*scale, edit(&scale, from, to))))));
}

#[test]
fn different_shaders() {
    let pairs = [
        ["compiled/vertex-io.dxil", "compiled/domain.dxil"],
        ["reflect/rays.dxil", "reflect/graph.dxil"],
        ["compiled/stripped.dxil", "compiled/stripped.ll"],
        ["compiled/cbuffer-structs.dxil", "translate/cbuffer-structs.clang21.O2.ll"],
    ];
    snapshot!("shaders", cases(pairs.map(|[old, new]| (format!("{old} to {new}"), between(bytes(old), bytes(new))))));
}

#[test]
fn swapped_root_parameters() {
    let old = text("translate/root-tables.clang21.O2.ll");
    assert_eq!(
        between(&*old, edit(&old, "!5, !7,", "!7, !5,")),
        "input: breaking: root parameter DescriptorTable(Sampler(s4, numDescriptors=2)) moved from index 1 to 2\n\
         input: breaking: root parameter CBV(b1, flags=DATA_STATIC_WHILE_SET_AT_EXECUTE, visibility=SHADER_VISIBILITY_PIXEL) \
         moved from index 2 to 1\n"
    );
}

#[test]
fn a_mesh_shaders_topology() {
    let old = text("compiled/mesh.ll");
    assert_eq!(
        between(&*old, edit(&old, "i32 3, i32 1, i32 2, i32 0}", "i32 3, i32 1, i32 1, i32 0}")),
        "input: breaking: main: output topology changed from triangle to line\n"
    );
}

#[test]
fn a_librarys_subobjects() {
    assert_eq!(
        between(bytes("reflect/rays.dxil"), bytes("reflect/rays-uncovered.dxil")),
        "input: breaking: grs: root parameter 1 changed from SRV(t0) to SRV(t7)\n\
         input: breaking: shader config sc: max payload size changed from 20 to 4\n"
    );
}

/// Shaders that together have every key of the schema.
fn every_key() -> Vec<Value> {
    let reflect = ["layouts", "graph", "rays"].map(|name| format!("reflect/{name}.dxil"));
    let compiled = ["geometry", "hull", "mesh", "root-descriptors"].map(|name| format!("compiled/{name}.dxil"));
    let files = reflect.into_iter().chain(compiled).chain(["compiled/heap-indexing.ll".into()]);
    let mut all: Vec<_> = files.map(|file| serde_json::to_value(snapshot_of(&[&file])).unwrap()).collect();
    // No compiler that made a fixture writes these.
    let mut rare = serde_json::to_value(snapshot_of(&["compiled/cbuffer-structs.dxil"])).unwrap();
    rare["shaders"][0]["root_signature"] = json!({ "bytes": "00" });
    rare["shaders"][0]["entry_points"][0]["group_shared_limit"] = json!(65536);
    rare["shaders"][0]["resources"][0]["members"][0]["signless"] = json!(true);
    all.push(rare);
    all
}

/// Gives `visit` the JSON pointer of each plain value or empty list, and the schema's names for the keys on the way.
fn walk(
    root: &Value,
    schema: &Value,
    value: &Value,
    pointer: String,
    keys: &[String],
    visit: &mut impl FnMut(&str, &[String]),
) {
    let (owner, schema) = resolve(root, schema, value);
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| {
            let keys = [keys, &[format!("{owner}.{key}")]].concat();
            assert!(!schema["properties"][key].is_null(), "{keys:?} is not in the schema");
            walk(root, &schema["properties"][key], field, format!("{pointer}/{key}"), &keys, visit);
        }),
        Value::Array(items) if !items.is_empty() => {
            items
                .iter()
                .enumerate()
                .for_each(|(n, item)| walk(root, &schema["items"], item, format!("{pointer}/{n}"), keys, visit));
        }
        Value::Array(_) if schema["items"]["type"] != "string" => {}
        _ => visit(&pointer, keys),
    }
}

/// The definition that a schema refers to, or its branch that fits `value`.
fn resolve<'s>(root: &'s Value, schema: &'s Value, value: &Value) -> (&'s str, &'s Value) {
    if let Some(reference) = schema["$ref"].as_str() {
        let (inner, found) = resolve(root, root.pointer(&reference[1..]).unwrap(), value);
        return (if inner.is_empty() { reference.rsplit('/').next().unwrap() } else { inner }, found);
    }
    let Some(branches) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) else { return ("", schema) };
    let fits = |(_, branch): &(_, &Value)| {
        let mut required = branch["required"].as_array().into_iter().flatten();
        required.all(|key| value.get(key.as_str().unwrap()).is_some())
    };
    branches.iter().map(|branch| resolve(root, branch, value)).find(fits).unwrap()
}

#[test]
fn a_change_in_any_field_is_seen() {
    let schema: Value = serde_json::from_str(&Snapshot::json_schema()).unwrap();
    let mut tried = BTreeSet::new();
    for document in every_key() {
        let old = read(&document);
        walk(&schema, &schema, &document, String::new(), &[], &mut |pointer, keys| {
            // The pairing of files and the versions have tests of their own; a parameter's kind decides its other keys.
            let is_apart = [".version", "ShaderData.file", "ParameterData.kind"].contains(&&**keys.last().unwrap());
            tried.extend(keys.iter().cloned());
            if is_apart {
                return;
            }
            let mut changed = document.clone();
            let value = changed.pointer_mut(pointer).unwrap();
            *value = match &*value {
                Value::Bool(truth) => json!(!truth),
                Value::Number(number) => number.as_u64().map_or(json!(1.25), |number| json!(number ^ 1)),
                Value::String(text) => json!(format!("{text}1")),
                Value::Array(_) => json!(["other"]),
                _ => json!(7),
            };
            let new = read(&changed);
            assert!(!old.diff(&new).is_empty() && !new.diff(&old).is_empty(), "{pointer} in {}", old.shaders[0].file);
        });
    }
    let mut wanted = BTreeSet::new();
    for (name, definition) in schema["$defs"].as_object().unwrap() {
        let branches = definition["anyOf"].as_array().or(definition["oneOf"].as_array()).into_iter().flatten();
        let keys = branches.chain([definition]).filter_map(|it| it["properties"].as_object()).flat_map(|it| it.keys());
        // A heap resource has the keys of any resource's type.
        let is_own = |key: &&String| name != "HeapResourceData" || ["class", "index", "kind"].contains(&key.as_str());
        wanted.extend(keys.filter(is_own).map(|key| format!("{name}.{key}")));
    }
    assert_eq!(wanted.difference(&tried).collect::<Vec<_>>(), [""; 0], "no fixture has these");
}

#[test]
fn a_missing_item_of_any_list_is_seen() {
    fn lists(value: &Value, pointer: String, found: &mut Vec<String>) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(key, field)| lists(field, format!("{pointer}/{key}"), found))
            }
            Value::Array(items) if items.first().is_some_and(Value::is_object) => {
                items.iter().enumerate().for_each(|(n, item)| lists(item, format!("{pointer}/{n}"), found));
                found.push(pointer);
            }
            _ => {}
        }
    }
    for document in every_key() {
        let mut found = Vec::new();
        lists(&document, String::new(), &mut found);
        assert!(found.len() > 2);
        for pointer in found {
            let mut changed = document.clone();
            changed.pointer_mut(&pointer).unwrap().as_array_mut().unwrap().remove(0);
            let [old, new] = [&document, &changed].map(read);
            assert!(!old.diff(&new).is_empty() && !new.diff(&old).is_empty(), "{pointer}");
        }
    }
}

#[test]
fn a_snapshot_reads_back_as_it_was_written() {
    for document in every_key() {
        let (snapshot, mut written) = (read(&document), Vec::new());
        snapshot.write_json(&mut written).unwrap();
        let text = String::from_utf8(written).unwrap();
        let utf16 =
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [format!("\u{FEFF}\n{text}").into_bytes(), utf16, text.into_bytes()] {
            assert_eq!(Snapshot::read(&input(saved)).unwrap(), snapshot);
        }
    }
    let mut odd = snapshot_of(&["compiled/mesh.dxil"]);
    odd.shaders[0].file = "a\";b /* c".into();
    assert_eq!(read(&serde_json::to_value(&odd).unwrap()), odd);
}

/// `version-1.json` is what dxmeta 0.1 wrote for these fixtures.
#[test]
fn version_1_is_compared_on_what_it_holds() {
    let written = text("reflect/version-1.json");
    let old = Snapshot::read(&input(&*written)).unwrap();
    let new = snapshot_of(&old.shaders.iter().map(|it| it.file.as_str()).collect::<Vec<_>>());
    assert_eq!((old.version, old.shaders.len()), (1, 9));
    assert_eq!(lines(&old, &new) + &lines(&new, &old), "");
    let changed =
        edit(&edit(&written, "\"offset\": 224", "\"offset\": 240"), "\"name\": \"Albedo\"", "\"name\": \"Paint\"");
    assert_eq!(
        lines(&Snapshot::read(&input(changed)).unwrap(), &new),
        "reflect/thin-matrix.dxil: breaking: C.last moved from offset 240 to 224\n\
         reflect/rays.dxil: breaking: Paint was renamed to Albedo\n"
    );
}

#[test]
fn shaders_pair_up_by_path_then_by_name() {
    let named = |files: &[(&str, &str)]| {
        let shader =
            |&(name, file): &(&str, &str)| ShaderData::new(name, &dxmeta::reflect(&input(bytes(file))).unwrap());
        Snapshot::new(files.iter().map(shader))
    };
    let (mesh, hull) = ("compiled/mesh.dxil", "compiled/hull.dxil");
    let old = named(&[("a\\main.dxil", mesh), ("b\\main.dxil", hull), ("out/x.dxil", mesh), ("gone.dxil", mesh)]);
    let new = named(&[("./b/main.dxil", hull), ("a/main.dxil", mesh), ("build/x.dxil", mesh), ("c/main.dxil", mesh)]);
    let added = "c/main.dxil: compatible: the shader was added";
    assert_eq!(lines(&old, &new), format!("gone.dxil: breaking: the shader was removed\n{added}\n"));
    assert_eq!(old.diff_partial(&new).iter().map(ToString::to_string).collect::<Vec<_>>(), [added]);
}

#[test]
fn faulty_snapshots() {
    let faults = [
        ("cut short", "{\"version\": 2,\n \"shaders\": [{\"file\": \"é"),
        ("wrong type", "{\"version\": 2,\n \"shaders\": [{\"file\": 3}]}"),
        ("a dump", "{\"version\": 1, \"parts\": []}"),
        ("later version", "{\"version\": 3, \"files\": []}"),
    ];
    snapshot!("faults", cases(faults.map(|(name, text)| (name, refusal(Snapshot::read(&input(text)))))));
    assert_eq!(Snapshot::read(&Input::new("", faults[3].1)).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn the_command() {
    let (folder, scale) = (TempDir::new().unwrap(), fs::read_to_string("examples/scale.ll").unwrap());
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let run = |arguments: &'static str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxmeta"));
        let output = piped(command.args(arguments.split(' ')).current_dir(&folder), scale.as_bytes()).unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (format!("dxmeta {arguments} (exit {})", output.status.code().unwrap()), shown)
    };
    ["a.ll", "b.ll"].into_iter().for_each(|name| write(name, &scale));
    let before = [
        "reflect --format json a.ll b.ll -o all.json",
        "reflect --format json a.ll missing.ll -o all.json",
        "diff all.json a.ll b.ll",
        "diff all.json a.ll",
        "diff all.json a.ll --partial",
        "diff all.json a.ll missing.ll",
        "diff a.ll",
        "diff - -",
    ]
    .map(run);
    write("a.ll", &edit(&scale, "dxc 1.9", "dxc 2.0"));
    let compatible = ["diff all.json a.ll b.ll", "diff all.json a.ll b.ll --breaking"].map(run);
    write("b.ll", &edit(&scale, "!\"Values\", i32 0, i32 3,", "!\"Values\", i32 0, i32 5,"));
    let breaking = ["diff all.json a.ll b.ll --breaking", "diff all.json a.ll b.ll --format json"].map(run);
    let transcript = cases(before.into_iter().chain(compatible).chain(breaking));
    // The rest of that line is the system's.
    snapshot!(
        "command",
        transcript.lines().map(|line| line.split(".ll: No such").next().unwrap()).collect::<Vec<_>>().join("\n")
    );
}
