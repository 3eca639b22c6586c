//! Shapes of module that invite quadratic work. At these sizes that would run for minutes, or into the
//! limit on steps, and each must give its result instead.

use crate::handles::flow::module;
use crate::support::*;

const COUNT: usize = 2000;

/// `piece` for each number, with `N` for that, `P` for the one before, and `separator` between.
fn each(piece: &str, separator: &str) -> String {
    let numbered = |n: usize| piece.replace('N', &n.to_string()).replace('P', &(n - 1).to_string());
    Vec::from_iter((1..=COUNT).map(numbered)).join(separator)
}

/// A block for each number, all of which lead to one phi.
fn merged(in_block: &str, ty: &str, value: &str) -> String {
    let (cases, blocks) = (each("i32 N, label %bN", " "), each(&format!("bN:; {in_block}; br label %end"), "; "));
    format!(
        "switch i32 %i, label %b1 [ {cases} ]; {blocks}; end:; %merged = phi {ty} {}",
        each(&format!("[ {value}, %bN ]"), ", ")
    )
}

/// How many resources there are, how many have counters, and the features.
#[track_caller]
fn outcome(top: &str, code: &str) -> (usize, usize, String) {
    let text = module("compute", top, &format!("entry:; {code}"));
    let output = dxmeta::translate(&input(text.as_str())).unwrap();
    assert!(output.len() < 8 * text.len());
    let shader = dxmeta::reflect(&input(output)).unwrap();
    let counters = shader.resources.iter().filter(|it| it.ty.has_counter).count();
    (shader.resources.len(), counters, Vec::from_iter(shader.flags.features().descriptions()).join(", "))
}

#[test]
fn a_wide_phi_is_read_once() {
    let addresses = merged("", "ptr", "getelementptr (i8, ptr @g, i64 N)");
    assert_eq!(outcome("@g = global [9 x i32] undef", &addresses), (0, 0, String::new()));
    assert_eq!(outcome("", &(merged("%hN = bind(N)", "H", "%hN") + "; up(%merged)")).1, COUNT);

    let typed = "target(\"dx.TypedBuffer\", <4 x float>, 1, 0, 0)";
    let elements = merged(&format!("%aN = call ptr @llvm.dx.resource.getpointer({typed} poison, i32 N)"), "ptr", "%aN");
    assert_eq!(outcome("", &(elements + "; store <4 x float> poison, ptr %merged")).2, "");
}

#[test]
fn a_chain_of_values_is_followed_once() {
    let atomic =
        "%pN = call ptr @llvm.dx.resource.getpointer(H %vN, i32 0); %oN = atomicrmw add ptr %pN, i64 1 monotonic";
    let chain = each(&format!("%vN = select i1 %c, H %vP, H %v0; {}; up(%vN)", atomic), "; ");
    assert_eq!(outcome("", &format!("%v0 = bind(0); {chain}")), (1, 1, "64-Bit integer".into()));
    let registers = each("%rN = select i1 %c, i32 %rP, i32 7; bind(%rN)", "; ");
    assert_eq!(outcome("", &format!("%r0 = freeze i32 7; {registers}")).0, 1);
}

#[test]
fn a_read_leaps_over_the_blocks_that_cannot_write() {
    let set = each("%vN = alloca H ; %hN = bind(N); store H %hN, ptr %vN", "; ");
    let read = each("br i1 %c, label %aN, label %bN; aN:; %kN = load H, ptr %vN; up(%kN); br label %bN; bN:", "; ");
    assert_eq!(outcome("", &format!("br label %set; set:; {set}; {read}")).1, COUNT);
}

#[test]
fn the_fields_of_a_wide_struct_are_told_apart() {
    let top = format!("%S = type {{ i32, {} }}", each("i32", ", "));
    let fields = each("%fN = getelementptr %S, ptr %s, i32 0, i32 N; store i32 N, ptr %fN", "; ");
    assert_eq!(
        outcome(&top, &format!("%s = alloca %S; {fields}; {}", each("%rN = load i32, ptr %fN; bind(%rN)", "; "))).0,
        COUNT
    );
}

#[test]
fn long_and_wide_calls_are_followed() {
    let chain = each("define internal void @fN(ptr %p) {; call void @fP(ptr %p); ret void; }", "; ");
    let top = format!("define internal void @f0(ptr %p) {{; %h = load H, ptr %p; up(%h); ret void; }}; {chain}");
    assert_eq!(
        outcome(&top, &format!("%p = alloca H ; %h = bind(0); store H %h, ptr %p; call void @f{COUNT}(ptr %p)")).1,
        1
    );

    let top =
        format!("define internal void @f({}) {{; {}; ret void; }}", each("i32 %rN", ", "), each("bind(%rN)", "; "));
    assert_eq!(outcome(&top, &format!("call void @f({})", each("i32 N", ", "))).0, COUNT);
}

#[test]
fn calls_that_double_at_each_level_are_followed_or_refused() {
    let module = |parameter: &str, last: &str, first: &str| {
        let level = |n| {
            format!(
                "; define internal void @f{n}({parameter}) {{; call void @f{0}({parameter}); call void @f{0}({parameter}); ret void; }}",
                n - 1
            )
        };
        let top = format!(
            "define internal void @f0({parameter}) {{; {last}; ret void; }}{}",
            String::from_iter((1..60).map(level))
        );
        dxmeta::reflect(&input(module("compute", &top, &format!("%h = bind(0); {first}; call void @f59({parameter})"))))
    };
    assert!(module("H %h", "up(%h)", "").unwrap().resources[0].ty.has_counter);
    assert!(refusal(module("ptr %p", "%h = load H, ptr %p; up(%h)", "%p = alloca H ")).contains("too many places"));
}

#[test]
fn a_struct_is_not_spelled_out_for_every_cbuffer() {
    let names = each("@nN = constant [2 x i8] c\"bN\\00\"", "; ");
    let calls = each(
        "call target(\"dx.CBuffer\", %S) @llvm.dx.resource.handlefrombinding(i32 0, i32 N, i32 1, i32 0, ptr @nN)",
        "; ",
    );
    assert_eq!(outcome(&format!("%S = type {{ {} }}; {names}", each("float", ", ")), &calls).0, COUNT);

    let doubling: String = (1..25).map(|n| format!("; %S{n} = type {{ %S{0}, %S{0} }}", n - 1)).collect();
    assert_eq!(outcome(&format!("%S0 = type {{ i8 }}{doubling}; %S = type {{ %S24 }}; {names}"), &calls).0, COUNT);
}

#[test]
fn a_function_is_given_up_at_its_first_syntax_error() {
    let text = module("compute", "", &each("bind(0 N)", "; "));
    assert_eq!(dxmeta::translate(&input(text)).unwrap_err().problems().len(), 1);
}

#[test]
fn a_large_group_of_attributes_is_searched_once() {
    let functions = each("define void @fN() #1 \"own\"=\"N\" {; ret void; }", "; ");
    assert_eq!(outcome(&format!("{functions}; attributes #1 = {{ {} }}", each("\"kN\"", " ")), "bind(0)").0, 1);
}

#[test]
fn a_long_name_is_not_copied_for_every_resource() {
    let name = format!("@name = constant [5000 x i8] c\"{}\"", "x".repeat(5000));
    let text = module("compute", &name, "bind(0)").replace("ptr null", "ptr @name");
    assert!(refusal(dxmeta::translate(&input(text))).contains("past the limit of 4096 bytes"));
}
