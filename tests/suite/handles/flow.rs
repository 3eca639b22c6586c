//! Following handles and binding operands through code. `H` stands for the type of a handle.

use std::sync::LazyLock;

use proptest::prelude::*;
use regex::Regex;

use crate::support::*;

static SHORTHANDS: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    let shorthands = [
        (r"bind\(([^)]*)\)", "call H @llvm.dx.resource.handlefrombinding(i32 0, i32 $1, i32 1, i32 0, ptr null)"),
        (r"up\(([^)]*)\)", "call i32 @llvm.dx.resource.updatecounter(H $1, i8 1)"),
        (r"down\(([^)]*)\)", "call i32 @llvm.dx.resource.updatecounter(H $1, i8 -1)"),
        (r"H([ ,\]\n])", "target(\"dx.RawBuffer\", i32, 1, 0)$1"),
        ("; ", "\n"),
    ];
    shorthands.map(|(pattern, long)| (Regex::new(pattern).unwrap(), long))
});

/// `bind(X)` makes the handle of register X, `up(X)` and `down(X)` count, and `%c` is not known.
pub fn module(stage: &str, top: &str, code: &str) -> String {
    let entry = "define void @main(i1 %c, i32 %i) \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\"";
    let mut text =
        format!("target triple = \"dxil-pc-shadermodel6.6-{stage}\"\n{top}\n{entry} {{\n{code}\nret void\n}}\n");
    for (pattern, long) in &*SHORTHANDS {
        text = pattern.replace_all(&text, *long).into();
    }
    text
}

/// The registers, with a `+` on those that have a counter; or the first error.
fn outcome(module: &str) -> String {
    match dxmeta::reflect(&input(module)) {
        Ok(shader) => {
            let shown = |it: &dxmeta::shader::Resource| {
                format!("u{}{}", it.binding.register, if it.ty.has_counter { "+" } else { "" })
            };
            Vec::from_iter(shader.resources.iter().map(shown)).join(" ")
        }
        Err(error) => error.problems()[0].message().to_owned(),
    }
}

const VARIES: &str = "the register of this binding is not one constant";
const UNSURE: &str = "cannot tell which resource has its counter updated";

#[track_caller]
fn expect(stage: &str, start: &str, cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(top, code, expected)| {
        let found = outcome(&module(stage, top, &format!("entry:; {start}; {code}")));
        (found != expected).then(|| format!("{top} {code}\n  gives `{found}`, not `{expected}`\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_register_is_read_as_the_code_would_read_it() {
    let pair = "%P = type { i32, { i16, i32 } }";
    #[rustfmt::skip]
    expect("compute", "%p = alloca [4 x i64]; %p4 = getelementptr i8, ptr %p, i32 4", &[
        // Order and branches.
        ("", "store i32 1, ptr %p; store i32 2, ptr %p; %x = load i32, ptr %p; store i32 3, ptr %p; bind(%x)", "u2"),
        ("", "%x = load i32, ptr %p; store i32 3, ptr %p; bind(%x)", VARIES),
        ("", "store i32 1, ptr %p; br i1 %c, label %a, label %b; a:; store i32 2, ptr %p; ret void; b:; %x = load i32, ptr %p; bind(%x)", "u1"),
        ("", "store i32 1, ptr %p; br i1 %c, label %a, label %b; a:; store i32 2, ptr %p; br label %b; b:; %x = load i32, ptr %p; bind(%x)", VARIES),
        ("", "store i32 1, ptr %p; br label %a; a:; %x = load i32, ptr %p; bind(%x); store i32 2, ptr %p; br i1 %c, label %a, label %b; b:", VARIES),
        ("", "store i32 1, ptr %p; br i1 false, label %a, label %b; a:; store i32 2, ptr %p; br label %b; b:; %x = load i32, ptr %p; bind(%x)", "u1"),
        ("", "br label %b; a:; %x = load i32, ptr %p; bind(%x); ret void; b:; store i32 4, ptr %p; br label %a; dead:; store i32 5, ptr %p; br label %a; z:", "u4"),
        ("", "%x = select i1 true, i32 1, i32 2; bind(%x)", "u1"),
        // Widths.
        ("", "store i64 7, ptr %p; %x = load i32, ptr %p4; bind(%x)", "u0"),
        ("", "store i64 38654705671, ptr %p; %x = load i32, ptr %p4; bind(%x)", "u9"),
        ("", "store i32 7, ptr %p; store i8 1, ptr %p; %x = load i32, ptr %p; bind(%x)", VARIES),
        ("", "store i16 7, ptr %p; %x = load i32, ptr %p; bind(%x)", VARIES),
        ("", "store <2 x i32> <i32 5, i32 6>, ptr %p; %x = load i32, ptr %p4; bind(%x)", "u6"),
        ("", "store i32 3, ptr %p4; call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 8, i1 false); %x = load i32, ptr %p4; bind(%x)", "u0"),
        // Members and elements.
        (pair, "store %P { i32 1, { i16, i32 } { i16 2, i32 3 } }, ptr %p; %q = getelementptr %P, ptr %p, i32 0, i32 1, i32 1; %x = load i32, ptr %q; bind(%x)", "u3"),
        ("", "%v = insertelement <2 x i32> <i32 1, i32 2>, i32 %i, i64 0; %x = extractelement <2 x i32> %v, i64 1; bind(%x)", "u2"),
        ("", "store i32 1, ptr %p; %q = getelementptr i32, ptr %p, i32 %i; store i32 2, ptr %q; %x = load i32, ptr %p; bind(%x)", VARIES),
        ("", "store i32 1, ptr %p; %q = getelementptr [3 x i32], ptr %p4, i32 0, i32 %i; store i32 2, ptr %q; %x = load i32, ptr %p; bind(%x)", "u1"),
        // Initializers and aliases.
        ("@g = global [2 x i32] [i32 4, i32 5]", "%x = load i32, ptr getelementptr (i32, ptr @g, i32 1); bind(%x)", "u5"),
        ("@g = global [8 x i8] c\"\\01\\00\\00\\00\\02\\01\\00\\00\"", "%x = load i32, ptr getelementptr (i8, ptr @g, i32 4); bind(%x)", "u258"),
        ("@g = global i32 3", "%x = load i32, ptr @g; store i32 5, ptr @g; bind(%x)", "u3"),
        ("@g = global i32 2; @pp = constant { i32, ptr } { i32 0, ptr @g }", "%q = load ptr, ptr getelementptr (i8, ptr @pp, i32 4); store i32 9, ptr %q; %x = load i32, ptr @g; bind(%x)", "u9"),
        ("@g = global i32 2; @h = alias i32, ptr @g; @k = alias i32, ptr @h", "store i32 9, ptr @k; %x = load i32, ptr @g; bind(%x)", "u9"),
        ("@g = external global i32", "%x = load i32, ptr @g; bind(%x)", VARIES),
        ("@g = addrspace(3) global i32 undef", "store i32 1, ptr addrspace(3) @g; %x = load i32, ptr addrspace(3) @g; store i32 2, ptr addrspace(3) @g; bind(%x)", VARIES),
        // Writes that cannot be seen.
        ("", "store i32 1, ptr %p; %n = ptrtoint ptr %p to i32; %q = inttoptr i32 %n to ptr; store i32 2, ptr %q; %x = load i32, ptr %p; bind(%x)", VARIES),
        ("declare void @ext(ptr)", "store i32 1, ptr %p; call void @ext(ptr %p); %x = load i32, ptr %p; bind(%x)", VARIES),
        ("", "store i32 1, ptr %p; atomicrmw add ptr %p, i32 1 monotonic; %x = load i32, ptr %p; bind(%x)", VARIES),
        ("", "%pp = alloca ptr; %copy = alloca ptr; store i32 1, ptr %p; store ptr %p, ptr %pp; call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr %pp, i32 4, i1 false); %q = load ptr, ptr %copy; store i32 2, ptr %q; %x = load i32, ptr %p; bind(%x)", VARIES),
        // Calls.
        ("define internal void @set(ptr %to, i32 %n) {; store i32 %n, ptr %to; ret void; }", "call void @set(ptr %p, i32 1); call void @set(ptr %p4, i32 2); %x = load i32, ptr %p; bind(%x)", "u1"),
        ("define internal i32 @same(i32 %n) {; ret i32 %n; }", "%x = call i32 @same(i32 1); %y = call i32 @same(i32 2); bind(%x); bind(%y)", "u1 u2"),
        ("define internal void @make(i32 %n) {; bind(%n); ret void; }; define hidden void @dead() {; call void @make(i32 2); ret void; }", "call void @make(i32 1)", "u1"),
        ("define internal void @make(i32 %n) {; bind(%n); ret void; }", "call void @make(i32 1); call void @make(i32 2)", VARIES),
        ("define internal i32 @again(ptr %q) {; %r = call i32 @again(ptr %q); ret i32 %r; }", "%x = call i32 @again(ptr %p); bind(%x)", "a value cannot be followed through this recursive call"),
    ]);
}

#[test]
fn a_counter_goes_to_the_buffers_that_its_handle_can_be() {
    let (count, copy) = (
        "define internal void @count(ptr %q) {; %h = load H, ptr %q; up(%h); ret void; }",
        "define internal void @copy(ptr %to, ptr %from) {; %h = load H, ptr %from; store H %h, ptr %to; ret void; }",
    );
    #[rustfmt::skip]
    expect("compute", "%a = bind(0); %b = bind(1); %p = alloca [2 x H]; %q = getelementptr H, ptr %p, i32 1", &[
        ("", "%h = select i1 %c, H %a, H %b; up(%h)", "u0+ u1+"),
        ("", "%s = insertvalue { H, H } poison, H %a, 0; %t = insertvalue { H, H } %s, H %b, 1; %h = extractvalue { H, H } %t, 0; up(%h)", "u0+ u1"),
        ("", "%s = insertvalue [2 x H] poison, H %a, 0; %t = insertvalue [2 x H] %s, H %b, 1; store [2 x H] %t, ptr %p; %h = load H, ptr %q; up(%h)", "u0 u1+"),
        ("", "store H %a, ptr %p; store H %b, ptr %q; %e = getelementptr [2 x H], ptr %p, i32 0, i32 %i; %h = load H, ptr %e; up(%h)", "u0+ u1+"),
        ("", "%r = alloca [2 x H]; store H %a, ptr %p; store H %b, ptr %q; call void @llvm.memcpy.p0.p0.i32(ptr %r, ptr %p, i32 8, i1 false); store H %b, ptr %p; %h = load H, ptr %r; up(%h)", "u0+ u1"),
        (count, "store H %a, ptr %p; store H %a, ptr %q; store H %b, ptr %p; call void @count(ptr %p); store H %a, ptr %p", "u0 u1+"),
        (copy, "%x = alloca H ; %y = alloca H ; store H %a, ptr %p; store H %b, ptr %q; call void @copy(ptr %x, ptr %p); call void @copy(ptr %y, ptr %q); %h = load H, ptr %x; %k = load H, ptr %y; up(%h); down(%k)", "u0+ u1+"),
        (&format!("{count}; @other = alias void (ptr), ptr @count"), "store H %b, ptr %p; call void @other(ptr %p)", "u0 u1+"),
        ("", "%pp = alloca ptr; store H %a, ptr %p; store H %b, ptr %q; store ptr %p, ptr %pp; store ptr %q, ptr %pp; %r = load ptr, ptr %pp; %h = load H, ptr %r; up(%h)", UNSURE),
        ("", "store H %a, ptr %p; store i8 0, ptr %p; %h = load H, ptr %p; up(%h)", UNSURE),
    ]);
}

#[test]
fn what_has_no_name_is_numbered() {
    assert_eq!(outcome(&module("compute", "", "bind(0); bind(1); up(%2)")), "u0 u1+");
    let code = "alloca i32; store i32 1, ptr %1; br i1 %c, label %2, label %3; store i32 2, ptr %1; ret void; load i32, ptr %1; bind(%4)";
    assert_eq!(outcome(&module("compute", "", code)), "u1");
}

#[test]
fn code_that_cannot_run_counts_for_nothing() {
    let function = |linkage: &str| format!("define {linkage} void @f() {{; %h = bind(5); up(%h); ret void; }}");
    let faulty = "define hidden void @f(i32 %n) {; %h = bind(%n); %k = bind(0); down(%k); nonsense; ret void; }";
    let constructor =
        "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }]";
    let starter =
        "@g = internal global H poison; define internal void @f() {; %h = bind(5); store H %h, ptr @g; ret void; }";
    let counting = "%h = load H, ptr @g; up(%h)";
    for (stage, visible) in [("compute", "u0+ u5"), ("library", "u0+ u5+")] {
        expect(
            stage,
            "%a = bind(0); up(%a)",
            &[
                (&function("hidden"), "", "u0+"),
                (&function("internal"), "", "u0+"),
                (&function("linkonce_odr"), "", "u0+"),
                (&function("hidden"), "call void @f()", "u0+ u5+"),
                (&function(""), "", visible),
                (&format!("{}; @visible = alias void (), ptr @f", function("internal")), "", visible),
                (faulty, "", "u0+"),
                (starter, counting, "u0+"),
                (&format!("{starter}; {constructor}"), counting, "u0+ u5+"),
            ],
        );
    }
}

#[test]
fn an_implicit_binding_that_cannot_run_keeps_its_declaration() {
    let call = "call H @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)";
    let top = format!(
        "declare H @llvm.dx.resource.handlefromimplicitbinding(i32, i32, i32, i32, ptr); define hidden void @f() {{; {call}; ret void; }}"
    );
    let output = dxmeta::translate(&input(module("compute", &top, call))).unwrap();
    let counts = ["handlefromimplicitbinding(", "handlefrombinding("].map(|name| output.matches(name).count());
    assert_eq!(counts, [2, 2], "{output}");
}

/// The variable that a block sets and to what, if any, and the two blocks that it branches to.
type Block = (Option<(usize, usize)>, usize, usize);

proptest! {
    #![proptest_config(seeded(200))]

    /// Holds the search against a run along every path.
    #[test]
    fn the_stores_that_reach_a_load_are_those_of_some_path(
        blocks in prop::collection::vec((prop::option::weighted(0.4, (0..2usize, 0..4usize)), 0..8usize, 0..8usize), 8),
        reader in 0..8usize,
    ) {
        let block = |(n, &(store, left, right)): (usize, &Block)| {
            let read = if n == reader { "%h = load H, ptr %v0; up(%h); " } else { "" };
            let store = store.map_or(String::new(), |(variable, handle)| format!("store H %h{handle}, ptr %v{variable}; "));
            format!("b{n}:; {read}{store}br i1 %c, label %b{left}, label %b{right}; ")
        };
        let start = "%h0 = bind(0); %h1 = bind(1); %h2 = bind(2); %h3 = bind(3); %v0 = alloca H ; %v1 = alloca H ; store H %h0, ptr %v0";
        let code = format!("entry:; {start}; br label %b0; {}end:", blocks.iter().enumerate().map(block).collect::<String>());

        let (mut reached, mut pending) = ([[false; 4]; 8], vec![(0, 0)]);
        while let Some((n, held)) = pending.pop() {
            if !std::mem::replace(&mut reached[n][held], true) {
                let (store, left, right): Block = blocks[n];
                pending.extend([left, right].map(|next| (next, store.filter(|it| it.0 == 0).map_or(held, |it| it.1))));
            }
        }
        prop_assume!(reached[reader].contains(&true));
        let expected = Vec::from_iter((0..4).map(|n| format!("u{n}{}", if reached[reader][n] { "+" } else { "" })));
        prop_assert_eq!(outcome(&module("compute", "", &code)), expected.join(" "));
    }
}
