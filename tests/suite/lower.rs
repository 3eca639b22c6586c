//! Lowering clang's output.

use dxmeta::{BuildOptions, Error, ErrorKind, Input, Pass};
use proptest::prelude::*;

use crate::support::{self, build, cases, input, inputs, json, refusals, run_passes, seeded, text};

/// The variables and the code after `passes`.
fn code_after(module: &str, passes: &str) -> Result<String, Error> {
    let passes: Vec<Pass> = passes.split(',').map(|name| name.parse().unwrap()).collect();
    let (printed, _) = run_passes(module, &passes)?;
    let is_loop = |line: &str| line.contains("distinct") || line.contains("llvm.loop");
    let is_other = |line: &str| ["target", "declare", "attributes", ";", "!"].iter().any(|it| line.starts_with(it));
    let lines = printed.lines().filter(|line| !line.is_empty() && (!is_other(line) || is_loop(line)));
    Ok(lines.map(|line| format!("{line}\n")).collect())
}

/// A compute shader that has `code` after the thread's `%id`, and can store to `@out`.
fn shader(code: &str) -> String {
    format!(
        r#"target triple = "dxil-pc-shadermodel6.5-compute"
@out = external addrspace(3) global i64
define void @main() "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" {{
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
{code}
  ret void
}}
"#
    )
}

fn try_build(input: &Input) -> Result<Vec<u8>, Error> {
    dxmeta::build(input, &BuildOptions::default())
}

/// Each input's first line names the passes that it is for.
#[test]
fn each_pass() {
    for (name, module) in inputs("lower", "ll") {
        let module = String::from_utf8(module).unwrap();
        let passes = module.lines().next().unwrap().strip_prefix("; passes: ").unwrap();
        snapshot!(name, code_after(&module, passes).unwrap());
    }
}

#[test]
fn a_module_and_its_container_bind_the_same() {
    for (name, module) in inputs("lower", "ll") {
        let container = try_build(&input(module.clone())).unwrap_or_else(|error| panic!("{name}: {error}"));
        let registers = |file: Vec<u8>| {
            let resources = json(&input(file))["resources"].as_array().unwrap().clone();
            Vec::from_iter(
                resources.iter().map(|it| ["class", "space", "register", "count"].map(|key| it[key].clone())),
            )
        };
        assert_eq!(registers(container), registers(module), "{name}");
    }
}

#[test]
fn what_cannot_be_lowered_is_named() {
    let valid = shader("  ; here") + "; there\n";
    let code = [
        ("unknown intrinsic", "call void @llvm.dx.new.thing()"),
        ("signature", "%in = call float @llvm.dx.load.input.f32(i32 0, i32 0, i32 0, i8 0, i32 0)"),
        ("recursion", "call void @main()"),
        ("wrong stage", "call void @llvm.dx.discard(i1 true)"),
        ("derivative", "%d = call float @llvm.dx.ddx.fine.f32(float 1.0)\n  store float %d, ptr addrspace(3) @out"),
        ("no overload", "%d = call double @llvm.sin.f64(double 1.0)\n  store double %d, ptr addrspace(3) @out"),
        ("wrong arguments", "%d = call i32 @llvm.dx.imad.i32(i32 %id)\n  store i32 %d, ptr addrspace(3) @out"),
        ("varying axis", "%d = call i32 @llvm.dx.group.id(i32 %id)\n  store i32 %d, ptr addrspace(3) @out"),
        ("wide atomic", "%old = atomicrmw add ptr addrspace(3) @out, i64 1 seq_cst"),
        ("varying size", "%many = alloca i32, i32 %id"),
        ("varying length", "call void @llvm.memset.p3.i32(ptr addrspace(3) @out, i8 0, i32 %id, i1 false)"),
        ("address", "%x = alloca i32\n  %n = ptrtoint ptr %x to i32\n  store i32 %n, ptr addrspace(3) @out"),
        ("null", "store i32 %id, ptr null"),
        ("endless loop", "br label %loop\nloop:\n  br label %loop\nend:"),
        (
            "two ways into a loop",
            "%c = trunc i32 %id to i1\n  br i1 %c, label %a, label %b\na:\n  br i1 %c, label %b, label %end\nb:\n  br label %a\nend:",
        ),
        (
            "unset handle",
            "%p = call ptr @llvm.dx.resource.getpointer(target(\"dx.RawBuffer\", i32, 1, 0) poison, i32 0)\n  store i32 0, ptr %p",
        ),
    ];
    let in_code = refusals(&valid, &code.map(|(name, code)| (name, "; here", code)), try_build);
    let old_pixel = valid.replace("compute", "pixel") + "!llvm.ident = !{!0}\n!0 = !{!\"clang version 22.1.0\"}\n";
    let in_resources = [
        ("read-only", "%item = call ptr", "store i32 0, ptr %again\n  %item = call ptr"),
        ("byte", "%wide = load double, ptr %source", "%b = load i8, ptr %source\n  %wide = uitofp i8 %b to double"),
        ("part of a component", "ptr %colour, i32 4", "ptr %colour, i32 2"),
        ("past the array", "i32 8, i32 %varying", "i32 8, i32 8"),
    ];
    let again =
        "%again = call ptr @llvm.dx.resource.getpointer(target(\"dx.RawBuffer\", i8, 0, 0) %bytes, i32 0)\n  %index =";
    let shown = [
        in_code,
        refusals(&old_pixel, &[("lost outputs", "version 22", "version 21")], try_build),
        refusals(&support::edit(&text("lower/buffers-6.6.ll"), "%index =", again), &in_resources, try_build),
        refusals(&text("lower/textures.ll"), &[("far offset", "<i32 -1, i32 1>", "<i32 -9, i32 1>")], try_build),
        refusals(
            &text("lower/library.ll"),
            &[
                ("resource set in an export", "  store i32 %value, ptr %count", "  store i32 %value, ptr @buffer"),
                ("thread in an export", "load i32, ptr %in", "call i32 @llvm.dx.group.id(i32 0)"),
            ],
            try_build,
        ),
        cases([("list dialect", support::refusal(build(&text("translate/typedef.clang16.O0.ll"))))]),
    ];
    snapshot!("refusals", shown.join("\n"));
}

#[test]
fn growth_past_the_limit_is_refused() {
    let doubling = |n| {
        format!("define internal void @f{n}() {{\n  call void @f{0}()\n  call void @f{0}()\n  ret void\n}}\n", n + 1)
    };
    let calls = shader("call void @f0()")
        + &String::from_iter((0..60).map(doubling))
        + "define internal void @f60() {\n  ret void\n}\n";
    let fill =
        shader("%x = alloca [100000000 x i32]\n  call void @llvm.memset.p0.i32(ptr %x, i8 0, i32 400000000, i1 false)");
    for module in [calls, fill] {
        assert_eq!(build(&module).unwrap_err().problems()[0].kind(), ErrorKind::Limit);
    }
}

#[test]
fn intrinsics_mean_what_their_clang_meant() {
    let code = "%top = call i32 @llvm.dx.firstbituhigh.i32(i32 %id)
  %sum = call i32 @llvm.dx.dot4add.u8packed(i32 1, i32 2, i32 %top)
  store i32 %sum, ptr addrspace(3) @out";
    let from = |version| shader(code) + &format!("!llvm.ident = !{{!0}}\n!0 = !{{!\"clang version {version}.1.8\"}}\n");
    snapshot!(
        "versions",
        cases([20, 21, 22].map(|version| (version, code_after(&from(version), "dxil-lower").unwrap())))
    );
}

/// The constant that is stored once `passes` have worked on `code`, which computes `%r` of type `ty`.
fn result_of(code: &str, ty: &str, extension: &str, passes: &str) -> i64 {
    let store = format!("{code}\n  %wide = {extension} {ty} %r to i64\n  store i64 %wide, ptr addrspace(3) @out");
    let lowered = code_after(&shader(&store), &format!("{passes},dxil-fold")).unwrap();
    let stored = lowered.split_once("store i64 ").and_then(|(_, rest)| rest.split_once(',')?.0.parse().ok());
    stored.unwrap_or_else(|| panic!("no constant is stored in\n{lowered}"))
}

fn edgy() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -2..3, Just(i32::MIN), Just(i32::MAX), -70_000..70_000]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn integer_formulas_agree_with_rust(a in edgy(), b in edgy(), n in 0..70u32) {
        let (ua, ub) = (a.cast_unsigned(), b.cast_unsigned());
        let joined = u64::from(ua) << 32 | u64::from(ub);
        let pair = format!("i32 {a}, i32 {b}");
        let values = [
            ("sadd.sat", pair.clone(), a.saturating_add(b)),
            ("ssub.sat", pair.clone(), a.saturating_sub(b)),
            ("uadd.sat", pair.clone(), ua.saturating_add(ub).cast_signed()),
            ("usub.sat", pair.clone(), ua.saturating_sub(ub).cast_signed()),
            ("scmp", pair.clone(), a.cmp(&b) as i32),
            ("ucmp", pair.clone(), ua.cmp(&ub) as i32),
            ("bswap", format!("i32 {a}"), a.swap_bytes()),
            ("fshl", format!("{pair}, i32 {n}"), (joined << (n % 32) >> 32) as i32),
            ("fshr", format!("{pair}, i32 {n}"), (joined >> (n % 32)) as i32),
        ];
        for (name, arguments, expected) in values {
            let code = format!("%r = call i32 @llvm.{name}.i32({arguments})");
            prop_assert_eq!(result_of(&code, "i32", "sext", "dxil-intrinsics"), i64::from(expected), "{}", code);
        }
        let overflows = [
            ("sadd", a.checked_add(b).is_none()), ("uadd", ua.checked_add(ub).is_none()),
            ("ssub", a.checked_sub(b).is_none()), ("usub", ua.checked_sub(ub).is_none()),
            ("smul", a.checked_mul(b).is_none()), ("umul", ua.checked_mul(ub).is_none()),
        ];
        for (name, expected) in overflows {
            let code = format!("%both = call {{ i32, i1 }} @llvm.{name}.with.overflow.i32({pair})\n  %r = extractvalue {{ i32, i1 }} %both, 1");
            prop_assert_eq!(result_of(&code, "i1", "zext", "dxil-intrinsics"), i64::from(expected), "{}", code);
        }
    }

    /// The operands are cut from words, so their extra bits hold anything.
    #[test]
    fn widened_bytes_agree_with_rust(a: i32, b: i32) {
        let (x, y, shift) = (a as i8, (b as i8 | 2) & !1, b as u32 & 7);
        let (ux, uy) = (x.cast_unsigned(), y.cast_unsigned());
        let operands = format!("%x = trunc i32 {a} to i8\n  %y = trunc i32 {} to i8\n  %n = trunc i32 {} to i8", b & !0xFF | i32::from(uy), b & !0xF8);
        let values = [
            ("mul i8 %x, %y", x.wrapping_mul(y)), ("sdiv i8 %x, %y", x / y), ("srem i8 %x, %y", x % y),
            ("udiv i8 %x, %y", (ux / uy).cast_signed()), ("urem i8 %x, %y", (ux % uy).cast_signed()),
            ("shl i8 %x, %n", x << shift), ("ashr i8 %x, %n", x >> shift), ("lshr i8 %x, %n", (ux >> shift).cast_signed()),
        ];
        for (operation, expected) in values {
            prop_assert_eq!(result_of(&format!("{operands}\n  %r = {operation}"), "i8", "sext", "dxil-widen"), i64::from(expected), "{}", operation);
        }
        for (predicate, expected) in [("slt", x < y), ("ult", ux < uy), ("eq", x == y)] {
            prop_assert_eq!(result_of(&format!("{operands}\n  %r = icmp {predicate} i8 %x, %y"), "i1", "zext", "dxil-widen"), i64::from(expected));
        }
    }

    #[test]
    fn float_classes_agree_with_rust(sign: bool, exponent in prop_oneof![Just(0u64), Just(0x7FF), 1..0x7FFu64], fraction in prop_oneof![0..2u64, 0..1u64 << 52], mask in 0..1024u32) {
        use std::num::FpCategory::*;
        let bits = u64::from(sign) << 63 | exponent << 52 | fraction;
        let class = match f64::from_bits(bits).classify() {
            Nan => (fraction >> 51) as u32,
            category => {
                let from_zero = [Zero, Subnormal, Normal, Infinite].iter().position(|&it| it == category).unwrap() as u32;
                if sign { 5 - from_zero } else { 6 + from_zero }
            }
        };
        for mask in [mask, 1 << class, 1023 ^ 1 << class] {
            let code = format!("%r = call i1 @llvm.is.fpclass.f64(double 0x{bits:016X}, i32 {mask})");
            prop_assert_eq!(result_of(&code, "i1", "zext", "dxil-intrinsics"), i64::from(mask >> class & 1));
        }
    }

    /// However stores of several widths overlap, a variable holds what memory would.
    #[test]
    fn split_variables_agree_with_memory(stores in prop::collection::vec((0..9usize, 0..4u32, any::<u64>()), 1..6), at in 0..13usize) {
        let (mut memory, mut code) = ([0u8; 16], String::from("%x = alloca [4 x float]\n  store [4 x float] zeroinitializer, ptr %x\n"));
        for (n, (offset, width, value)) in stores.into_iter().enumerate() {
            let (bytes, bits) = (1 << width, 8 << width);
            memory[offset..offset + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
            code += &format!("  %p{n} = getelementptr i8, ptr %x, i32 {offset}\n  store i{bits} {}, ptr %p{n}\n", value & u64::MAX >> (64 - bits));
        }
        code += &format!("  %p = getelementptr i8, ptr %x, i32 {at}\n  %r = load i32, ptr %p");
        prop_assert_eq!(result_of(&code, "i32", "zext", "dxil-plain"), i64::from(u32::from_le_bytes(memory[at..at + 4].try_into().unwrap())));
    }
}
