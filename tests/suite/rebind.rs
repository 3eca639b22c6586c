//! Moving registers: against DXC's own recompiles, in each dialect of text, and on generated code.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::process::Command;

use dxmeta::dxil::ResourceClass;
use dxmeta::report::Snapshot;
use dxmeta::{Container, DigestState, Error, RebindOptions, RootSignatureChange};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::support::*;

/// What `-DMOVED` does to `arrays.hlsl`.
const MOVES: &str = "b0=b2,space1 t1=t8 t0,space1=t3,space1 t5,space2=t0,space3 u0=u1 u1=u0";

fn options(sets: &str) -> RebindOptions {
    let mut options = RebindOptions::default();
    for (from, to) in sets.split_whitespace().map(|set| set.split_once('=').unwrap()) {
        options.moves.set(from, to.parse().unwrap());
    }
    options
}

fn with_root_signature(sets: &str, text: Option<&str>) -> RebindOptions {
    let mut options = options(sets);
    options.root_signature =
        text.map_or(RootSignatureChange::Drop, |text| RootSignatureChange::Replace(text.parse().unwrap()));
    options
}

fn shifted(amount: i64) -> RebindOptions {
    let mut options = RebindOptions::default();
    for class in [ResourceClass::Srv, ResourceClass::Uav, ResourceClass::CBuffer, ResourceClass::Sampler] {
        options.moves.shift(class, amount);
    }
    options
}

fn rebind(file: &[u8], options: &RebindOptions) -> Result<Vec<u8>, Error> {
    dxmeta::rebind(&input(file), options)
}

fn rebind_text(text: &str, options: &RebindOptions) -> String {
    String::from_utf8(rebind(text.as_bytes(), options).unwrap()).unwrap()
}

/// Without comments, and without the options that a debug part records.
fn code(listing: &str) -> Vec<String> {
    let lines = listing.lines().filter(|line| !line.contains(r#"!"-E""#) && !line.contains("MOVED"));
    lines.map(|line| line.split(';').next().unwrap().trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

fn registers(file: &[u8]) -> Vec<(String, u32, u32)> {
    let resources = dxmeta::reflect(&input(file)).unwrap().resources;
    resources.iter().map(|it| (it.source_name().into(), it.binding.space, it.binding.register)).collect()
}

#[test]
fn containers_come_out_as_if_compiled_again() {
    for name in ["by-id", "by-binding", "debug", "stripped", "library"] {
        let (old, wanted) = (bytes(&format!("rebind/{name}.dxil")), bytes(&format!("rebind/{name}.moved.dxil")));
        let new = rebind(&old, &options(MOVES)).unwrap();
        assert_eq!(part_names(&new), part_names(&wanted), "{name}");
        for (part_name, data) in parts(&new) {
            let (before, recompiled) = (part(&old, &part_name).unwrap(), part(&wanted, &part_name).unwrap());
            let instructions =
                |part| Vec::from_iter(code(&listing(part)).into_iter().filter(|it| !it.starts_with('!')));
            match part_name.as_str() {
                "DXIL" | "STAT" => assert_eq!(code(&listing(&data)), code(&listing(&recompiled)), "{name}"),
                "ILDB" => {
                    // The define adds a node, so those of the locations have other numbers.
                    let bare = |lines: Vec<String>| {
                        Vec::from_iter(lines.iter().map(|it| it.split('!').next().unwrap().to_owned()))
                    };
                    assert_eq!(bare(instructions(&data)), bare(instructions(&recompiled)));
                    assert_eq!(registers(&data), registers(&recompiled));
                }
                "PSV0" | "RDAT" => assert_eq!(data, recompiled, "{name}: {part_name}"),
                "HASH" => assert!(data[..4] == before[..4] && data != before, "{name}"),
                _ => assert_eq!(data, before, "{name}: {part_name}"),
            }
        }
        let new = input(new);
        assert_eq!(Container::parse(&new).unwrap().digest_state(), DigestState::Signed, "{name}");
        dxmeta::check(&new, None).unwrap();
    }
}

#[test]
fn names_come_from_stat_and_from_a_listing_s_table() {
    let by_name = options("Frame=b2,space1 Layers=t8 Grid=t3,space1 Rest=t0,space3 Out=u1 Sums=u0");
    for file in [bytes("rebind/by-id.dxil"), bytes("rebind/by-id.ll")] {
        assert_eq!(rebind(&file, &by_name).unwrap(), rebind(&file, &options(MOVES)).unwrap());
    }
}

#[test]
fn like_follows_a_shader_or_its_snapshot() {
    let (old, model) = (bytes("rebind/by-id.dxil"), bytes("rebind/by-binding.moved.dxil"));
    let snapshot = Snapshot::read(&input(model.clone())).unwrap();
    let mut like = RebindOptions::default();
    like.moves.like(snapshot.registers());
    assert_eq!(registers(&rebind(&old, &like).unwrap()), registers(&model));

    // What is set comes first, and a name that has two registers is an error only if it is followed.
    like.moves.like([("Out", "u7".parse().unwrap())]);
    assert!(refusal(rebind(&old, &like)).contains("`Out` is at both u1 and u7"));
    like.moves.set("Out", "u5".parse().unwrap());
    assert!(registers(&rebind(&old, &like).unwrap()).contains(&("Out".into(), 0, 5)));
}

#[test]
fn a_shader_that_does_not_move_keeps_its_bytes() {
    for file in [bytes("rebind/debug.dxil"), bytes("rebind/by-id.ll"), bytes("spellings/crlf.ll")] {
        assert_eq!(rebind(&file, &shifted(0)).unwrap(), file);
    }
}

#[test]
fn text_changes_only_where_it_must() {
    let mut texts = vec![("DXC", text("rebind/by-id.ll"), options(MOVES))];
    let moves = [
        ("rov.clang19.O2", shifted(2)),
        ("no-register.clang19.O2", shifted(2)),
        ("counters.clang22.O0", shifted(2)),
        ("no-register.clang21.O0", shifted(2)),
        ("resource-arrays.clang23.O2", shifted(2)),
    ];
    texts.extend(moves.map(|(name, options)| (name, text(&format!("translate/{name}.ll")), options)));
    let shown = texts.iter().map(|(name, text, options)| (name, changes(text, &rebind_text(text, options))));
    snapshot!("text", cases(shown));
}

#[test]
fn clang_s_output_moves_before_and_after_translation() {
    for (name, file) in inputs("translate", "ll").into_iter().chain(inputs("flow", "ll")) {
        let Ok(translated) = dxmeta::translate(&input(file.clone())) else { continue };
        for file in [file, translated.into_bytes()] {
            let mut options = shifted(3);
            options.moves.space(0, 40).space(1, 0);
            options.root_signature = RootSignatureChange::Drop;
            let space = |old| [40, 0].get(old as usize).copied().unwrap_or(old);
            let mut wanted = Vec::from_iter(registers(&file).into_iter().map(|it| (it.0, space(it.1), it.2 + 3)));
            let moved = rebind(&file, &options).unwrap();
            let mut got = registers(&moved);
            wanted.sort();
            got.sort();
            assert_eq!(got, wanted, "{name}");
            assert_eq!(dxmeta::check(&input(moved), None).is_ok(), dxmeta::check(&input(file), None).is_ok(), "{name}");
        }
    }
}

#[test]
fn implicit_bindings_stay_where_they_were() {
    for name in ["no-register.clang19.O2", "no-register.clang21.O0"] {
        let file = bytes(&format!("translate/{name}.ll"));
        let before = registers(&file);
        // Each in turn leaves a gap, into which those that name no register must not slip.
        for (resource, shown) in dxmeta::reflect(&input(file.clone())).unwrap().resources.iter().zip(&before) {
            let set = format!("{}={}90", shown.0, resource.ty.class.register_letter());
            let mut after = registers(&rebind(&file, &options(&set)).unwrap());
            after.retain(|it| !before.contains(it));
            assert_eq!(after, [(shown.0.clone(), 0, 90)], "{name}: {set}");
        }
    }
}

#[test]
fn root_signatures_are_kept_replaced_or_dropped() {
    const WIDER: &str = "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), RootConstants(num32BitConstants = 1, b0), \
        DescriptorTable(UAV(u0, numDescriptors = 10)), SRV(t7), StaticSampler(s1, mipLODBias = 0.1)";
    let container = bytes("rebind/rooted.dxil");
    let bare = rebind(&container, &with_root_signature("", None)).unwrap();
    assert_eq!(part(&bare, "DXIL"), part(&container, "DXIL"));
    let own = |file: &[u8]| dxmeta::reflect(&input(file)).unwrap().root_signature;
    let wider = Some(WIDER.parse::<dxmeta::root_signature::RootSignature>().unwrap().to_part().unwrap());

    // A listing has it in a comment, which shows once it is built.
    let finish =
        |file: Vec<u8>| if file.starts_with(b"DXBC") { file } else { build(str::from_utf8(&file).unwrap()).unwrap() };
    for file in [container.clone(), listing(&container).into_bytes()] {
        assert_eq!(own(&finish(rebind(&file, &options("u0=u3")).unwrap())), own(&container));
        assert!(refusal(rebind(&file, &options("u0=u4"))).contains("`Out` (u4 in space 0) is not covered"));
        assert_eq!(own(&finish(rebind(&file, &with_root_signature("u0=u9", Some(WIDER))).unwrap())), wider);
        assert!(refusal(rebind(&file, &with_root_signature("u0=u10", Some(WIDER)))).contains("`Out`"));
        let dropped = rebind(&file, &with_root_signature("u0=u9", None)).unwrap();
        assert_eq!(own(&finish(dropped.clone())), None);
        assert_eq!(own(&finish(rebind(&dropped, &with_root_signature("", Some(WIDER))).unwrap())), wider);
    }
}

#[test]
fn clang_s_root_signature_is_rewritten() {
    const NEW: &str = "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), RootConstants(num32BitConstants = 1, b0), CBV(b1), \
        DescriptorTable(SRV(t8, numDescriptors = 9), UAV(u8, numDescriptors = unbounded)), \
        DescriptorTable(Sampler(s0)), StaticSampler(s1, mipLODBias = 0.1)";
    let old = text("translate/root-tables.clang21.O2.ll");
    let mut options = shifted(8);
    assert!(refusal(rebind(old.as_bytes(), &options)).contains("no longer covers"));
    options.root_signature = RootSignatureChange::Drop;
    let dropped = rebind_text(&old, &options);
    assert!(!dropped.contains("rootsignatures") && !dropped.contains("DescriptorTable"));

    for (text, mut options) in [(&old, options), (&dropped, shifted(0))] {
        let signature = NEW.parse::<dxmeta::root_signature::RootSignature>().unwrap();
        options.root_signature = RootSignatureChange::Replace(signature.clone());
        let new = input(rebind_text(text, &options));
        assert_eq!(dxmeta::reflect(&new).unwrap().root_signature, Some(signature.to_part().unwrap()));
    }
}

#[test]
fn a_library_s_root_signatures_are_subobjects() {
    let library = bytes("rebind/rooted-library.dxil");
    let subobjects = |options| {
        let moved = input(rebind(&library, &options).unwrap());
        dxmeta::check(&moved, None).unwrap();
        Vec::from_iter(dxmeta::reflect(&moved).unwrap().subobjects.into_iter().map(|it| it.name)).join(" ")
    };
    assert_eq!(subobjects(options("Hits=u1,space1")), "Global Association Pipeline");
    assert_eq!(subobjects(with_root_signature("Hits=u2", None)), "Pipeline");
    assert_eq!(
        subobjects(with_root_signature("Hits=u2", Some("DescriptorTable(UAV(u2))"))),
        "Global Association Pipeline"
    );
}

#[test]
fn what_is_refused() {
    let mut like = RebindOptions::default();
    like.moves.like([("Out", "t0".parse().unwrap())]);
    let named_like_a_register = edit(&text("rebind/by-id.ll"), "; Sums ", "; u0   ");
    let refused = |file: &str, options| refusal(rebind(&bytes(file), &options));
    snapshot!(
        "refusals",
        cases([
            ("a misspelled name", refused("rebind/by-id.dxil", options("Layer=t9"))),
            ("a register inside an array", refused("rebind/by-id.dxil", options("t2=t9"))),
            ("a name in a stripped shader", refused("rebind/stripped.dxil", options("Layers=t9"))),
            ("following without names", refused("rebind/stripped.dxil", like.clone())),
            ("following into another class", refused("rebind/by-id.dxil", like)),
            ("another class", refused("rebind/by-id.ll", options("Out=t0"))),
            ("two places", refused("rebind/by-id.dxil", options("Out=u5 u0=u6"))),
            ("a name that is a register", refusal(rebind(named_like_a_register.as_bytes(), &options("u0=u6")))),
            ("an overlap", refused("rebind/by-id.ll", options("Grid=t4"))),
            ("behind an unbounded array", refused("rebind/by-id.dxil", options("Grid=t900,space2"))),
            ("past the last register", refused("rebind/by-id.dxil", options("Layers=t4294967293"))),
            ("before the first register", refused("rebind/rooted.dxil", shifted(-1))),
            ("the root signature", refused("rebind/rooted.dxil", options("Out=u4"))),
            ("a library's root signature", refused("rebind/rooted-library.dxil", options("Hits=u2"))),
            ("a PDB", refused("containers/tint.pdb", shifted(1))),
        ])
    );
}

#[test]
fn a_batch_is_written_whole_or_not_at_all() {
    let folder = TempDir::new().unwrap();
    for name in ["by-id.dxil", "by-id.ll", "rooted.dxil"] {
        fs::write(folder.path().join(name), bytes(&format!("rebind/{name}"))).unwrap();
    }
    let run = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxmeta"));
        command.current_dir(&folder).arg("rebind").args(arguments.split_whitespace());
        let output = piped(&mut command, b"").unwrap();
        format!("{}{}", String::from_utf8(output.stderr).unwrap(), output.status.code().unwrap())
    };
    let wrong = [
        "by-id.dxil rooted.dxil --set Layer=t9 --out-dir out",
        "by-id.dxil rooted.dxil --shift u=4 --out-dir out",
        "by-id.dxil rooted.dxil --shift u=1",
        "by-id.dxil --shift u=1 --shift u=2 -o out",
        "by-id.dxil --set Out=x1 -o out",
        "by-id.dxil --shift q=1 -o out",
    ];
    snapshot!("command", cases(wrong.map(|arguments| (arguments, run(arguments)))));
    assert!(!folder.path().join("out").exists());

    // `Layers` is in two of the files, and a class's own shift comes before that of all.
    let moves = "--set Layers=t9 --shift all=2 --shift b=0 --space 1=6";
    assert_eq!(run(&format!("by-id.dxil by-id.ll rooted.dxil {moves} --out-dir out")), "0");
    let moved = |name: &str| registers(&fs::read(folder.path().join("out").join(name)).unwrap());
    let places = |name| Vec::from_iter(moved(name).into_iter().map(|it| (it.1, it.2)));
    assert_eq!(places("by-id.dxil"), [(0, 9), (6, 2), (2, 7), (0, 2), (0, 3), (0, 0)]);
    assert_eq!(places("by-id.ll"), places("by-id.dxil"));
    assert_eq!(places("rooted.dxil"), [(0, 2), (0, 0)]);
}

/// How many arrays generated code has. Each has a space of its own.
const ARRAYS: usize = 3;

/// One step of generated code. Each takes an earlier value, counted back from the last.
#[derive(Clone, Debug)]
enum Step {
    Add {
        value: usize,
        constant: i32,
        is_constant_first: bool,
        flag: &'static str,
    },
    Multiply(usize),
    /// A use that is not an index.
    Observe(usize),
    Handle {
        array: usize,
        index: Option<usize>,
    },
}

fn step() -> impl Strategy<Value = Step> {
    let (value, flag) = (|| prop_oneof![3 => Just(0), 1 => 0..4usize], prop::sample::select(&["", "", "", "nuw "][..]));
    prop_oneof![
        4 => (value(), 0..6i32, any::<bool>(), flag)
            .prop_map(|(value, constant, is_constant_first, flag)| Step::Add { value, constant, is_constant_first, flag }),
        1 => value().prop_map(Step::Multiply),
        1 => value().prop_map(Step::Observe),
        5 => (0..ARRAYS, prop::option::weighted(0.8, value())).prop_map(|(array, index)| Step::Handle { array, index }),
    ]
}

fn generated(steps: &[Step], starts: [u32; ARRAYS], by_binding: bool) -> String {
    let (mut body, mut values) = (String::new(), vec![1]);
    for (next, step) in (2..).zip(steps) {
        let earlier = |back: usize| format!("%{}", values[values.len().saturating_sub(back + 1)]);
        let instruction = match *step {
            Step::Add { value, constant, is_constant_first: true, flag } => {
                format!("add {flag}i32 {constant}, {}", earlier(value))
            }
            Step::Add { value, constant, flag, .. } => format!("add {flag}i32 {}, {constant}", earlier(value)),
            Step::Multiply(value) => format!("mul i32 {}, 3", earlier(value)),
            Step::Observe(value) => format!("call i32 @dx.op.unary.i32(i32 30, i32 {})", earlier(value)),
            Step::Handle { array, index } => {
                let (first, index) = (starts[array], index.map_or((starts[array] + 1).to_string(), earlier));
                let range = format!("%dx.types.ResBind {{ i32 {first}, i32 {}, i32 {array}, i8 0 }}", first + 3);
                let start = if by_binding {
                    format!("FromBinding(i32 217, {range}")
                } else {
                    format!("(i32 57, i8 0, i32 {array}")
                };
                format!("call %dx.types.Handle @dx.op.createHandle{start}, i32 {index}, i1 false)")
            }
        };
        writeln!(body, "  %{next} = {instruction}").unwrap();
        values.extend(matches!(step, Step::Add { .. } | Step::Multiply(_)).then_some(next));
    }
    let records = starts.iter().enumerate().map(|(id, first)| {
        format!("!{{i32 {id}, [4 x %Raw]* undef, !\"\", i32 {id}, i32 {first}, i32 4, i32 11, i32 0, null}}")
    });
    let (records, minor) = (Vec::from_iter(records).join(", "), if by_binding { 6 } else { 0 });
    format!(
        r#"target triple = "dxil-ms-dx"
%dx.types.Handle = type {{ i8* }}
%dx.types.ResBind = type {{ i32, i32, i32, i8 }}
%Raw = type {{ i32 }}
define void @main() {{
  %1 = call i32 @dx.op.groupId.i32(i32 94, i32 0)
{body}  ret void
}}
declare i32 @dx.op.groupId.i32(i32, i32)
declare i32 @dx.op.unary.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)
!dx.version = !{{!{{i32 1, i32 {minor}}}}}
!dx.valver = !{{!{{i32 1, i32 8}}}}
!dx.shaderModel = !{{!{{!"cs", i32 6, i32 {minor}}}}}
!dx.resources = !{{!0}}
!dx.entryPoints = !{{!1}}
!0 = !{{!{{{records}}}, null, null, null}}
!1 = !{{void ()* @main, !"main", null, !0, !{{i32 0, i64 16, i32 4, !{{i32 1, i32 1, i32 1}}}}}}
"#
    )
}

/// Runs generated code: what each observation sees, and how far into its array each handle is.
fn run(listing: &str, starts: [u32; ARRAYS], steps: &[Step]) -> Vec<u32> {
    let mut bases = steps.iter().filter_map(|step| match *step {
        Step::Handle { array, .. } => Some(starts[array]),
        Step::Observe(_) => Some(0),
        _ => None,
    });
    let (mut values, mut seen) = (HashMap::new(), Vec::new());
    for line in code(listing) {
        let words = Vec::from_iter(line.split([' ', ',', ')']).filter(|word| !word.is_empty()).map(str::to_owned));
        let value = |back: usize| {
            words[words.len() - back].parse::<i32>().map_or_else(|_| values[&words[words.len() - back]], |it| it as u32)
        };
        let result: u32 = match words.get(2).map(String::as_str) {
            Some("add") => value(1).wrapping_add(value(2)),
            Some("mul") => value(1).wrapping_mul(value(2)),
            Some("call") if line.contains("groupId") => 1000,
            Some("call") => {
                seen.push(value(if line.contains("unary") { 1 } else { 3 }).wrapping_sub(bases.next().unwrap()));
                continue;
            }
            _ => continue,
        };
        values.insert(words[0].clone(), result);
    }
    assert_eq!(bases.next(), None);
    seen
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_move_keeps_the_meaning_and_its_inverse_gives_the_code_back(
        steps in prop::collection::vec(step(), 1..12),
        before in prop::array::uniform3(0..6u32),
        after in prop::array::uniform3(0..6u32),
        by_binding: bool,
    ) {
        let between = |from: [u32; ARRAYS], to: [u32; ARRAYS]| {
            options(&Vec::from_iter((0..ARRAYS).map(|n| format!("t{},space{n}=t{},space{n}", from[n], to[n]))).join(" "))
        };
        let (there, back) = (between(before, after), between(after, before));
        let text = generated(&steps, before, by_binding);
        let meaning = run(&text, before, &steps);

        let container = build(&text).unwrap();
        let moved = rebind(&container, &there).unwrap();
        prop_assert_eq!(&run(&listing(&moved), after, &steps), &meaning);
        prop_assert_eq!(code(&listing(&rebind(&moved, &back).unwrap())), code(&listing(&container)));

        let moved_text = rebind_text(&text, &there);
        prop_assert_eq!(&run(&moved_text, after, &steps), &meaning);
        prop_assert_eq!(rebind_text(&moved_text, &back), text);
    }
}
