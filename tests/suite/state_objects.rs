//! The rules for a library's subobjects.

use dxmeta::root_signature::RootSignature;
use dxmeta::{CheckOptions, Error, LocalRootSignature};

use crate::check::check;
use crate::support::*;

const GLOBAL: &str = "DescriptorTable(UAV(u0), SRV(t1)), SRV(t0), StaticSampler(s0)";
const LOCAL: &str = "RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b1)";

/// The library of `reflect/rays.hlsl` with these subobjects. Text in `<>` is a root signature.
fn library(subobjects: &str) -> String {
    let operands = |text: &str| {
        let part = text.parse::<RootSignature>().unwrap().to_part().unwrap();
        let bytes: String = part.iter().map(|byte| format!("\\{byte:02X}")).collect();
        format!("!{{[{} x i8] c\"{bytes}\"}}, !\"\"", part.len())
    };
    let pieces = subobjects.split(['<', '>']).enumerate();
    let list: String = pieces.map(|(n, piece)| if n % 2 == 1 { operands(piece) } else { piece.into() }).collect();
    format!("{}!dx.subobjects = !{{{list}}}\n", text("check/rays.txt"))
}

fn subobjects() -> String {
    format!(
        r#"!{{!"All", i32 1, <{GLOBAL}>}}, !{{!"Material", i32 2, <{LOCAL}>}}, !{{!"Sizes", i32 9, i32 20, i32 8}},
        !{{!"Depth", i32 10, i32 31}}, !{{!"Opaque", i32 11, i32 0, !"", !"", !"Closest"}},
        !{{!"Link", i32 8, !"Material", !{{!"Opaque"}}}}"#
    )
}

fn messages(result: Result<(), Error>) -> String {
    result.unwrap_err().problems().iter().map(|it| format!("{}\n", it.message())).collect()
}

#[test]
fn faults() {
    let second = r#"!{!"Other", i32 2, <RootFlags(LOCAL_ROOT_SIGNATURE)>}, !{!"Twice", i32 8, !"Other", !{!"Closest"}}, !{!"Link""#;
    let breaks = [
        ("not covered", "SRV(t0)", "SRV(t7)"),
        ("local root signature for another shader", "!{!\"Opaque\"}", "!{!\"Miss\"}"),
        ("bound twice", "CBV(b1)", "CBV(b1), SRV(t0)"),
        ("local without its flag", "RootFlags(LOCAL_ROOT_SIGNATURE),", ""),
        ("too large", "SRV(t0)", "SRV(t0), RootConstants(b9, num32BitConstants = 62)"),
        ("too large for a record", "CBV(b1)", "RootConstants(b9, num32BitConstants = 1015), CBV(b1)"),
        ("payload", "i32 20,", "i32 16,"),
        ("attributes", "i32 8},", "i32 4},"),
        ("wrong stage", "!\"\", !\"\", !\"Closest\"", "!\"\", !\"Miss\", !\"Closest\""),
        ("no shader", "!\"\", !\"\", !\"Closest\"", "!\"\", !\"helper\", !\"Closest\""),
        ("procedural without intersection", "i32 11, i32 0", "i32 11, i32 1"),
        ("two associations", "!{!\"Link\"", second),
    ];
    check(&input(library(&subobjects()))).unwrap();
    let refused = |(name, from, to)| (name, messages(check(&input(library(&edit(&subobjects(), from, to))))));
    snapshot!("faults", cases(breaks.map(refused)));
}

#[test]
fn what_another_library_may_define_is_no_fault() {
    let changes =
        [("!\"\", !\"\", !\"Closest\"", "!\"\", !\"Far\", !\"Closest\""), ("i32 8, !\"Material\"", "i32 8, !\"Far\"")];
    for (from, to) in changes {
        check(&input(library(&edit(&subobjects(), from, to)))).unwrap();
    }
}

#[test]
fn subobjects_of_a_container() {
    check(&input(bytes("reflect/rays.dxil"))).unwrap();
    snapshot!("container", messages(check(&input(bytes("reflect/rays-uncovered.dxil")))));
}

#[test]
fn root_signatures_from_outside() {
    for library in [text("check/rays.txt").into_bytes(), bytes("reflect/rays.dxil")] {
        let with_local = |text: &str, exports: &[&str]| {
            let mut options = CheckOptions::default();
            let exports = exports.iter().map(|it| it.to_string()).collect();
            options.root_signature = Some(GLOBAL.parse().unwrap());
            options.local_root_signatures.push(LocalRootSignature::new(text.parse().unwrap(), exports));
            dxmeta::check_with(&input(library.clone()), &options)
        };
        with_local("CBV(b1)", &[]).unwrap();
        with_local("CBV(b1)", &["Closest"]).unwrap();
        let expected = "`Closest`: `Hit` (b1 in space 0) is not covered by the root signature\n";
        assert_eq!(messages(with_local("CBV(b2)", &["Closest"])), expected);
    }
}
