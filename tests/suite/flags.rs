//! Shader flags: each is set by what needs it, and by nothing that legalizing removes.

use crate::support::*;

/// The flags of an entry point that calls a function with this code.
fn flags(target: &str, code: &str, rest: &str) -> String {
    let stage = target.rsplit('-').next().unwrap();
    let module = format!(
        "target triple = \"dxil-pc-shadermodel{target}\"\n\
        define void @inner(ptr %p, i32 %i, double %d) {{\nentry:\n{code}\nret void\n}}\n\
        define void @unused(double %d) {{\n%x = fdiv double %d, %d\nret void\n}}\n\
        define void @main() #0 \"hlsl.shader\"=\"{stage}\" \"hlsl.numthreads\"=\"1,1,1\" {{\ncall void @inner(ptr null, i32 0)\nret void\n}}\n{rest}"
    );
    let shader = json(&input(module));
    format!("{} -> {}", shader["flags"], shader["features"]).replace('"', "")
}

fn handle(ty: &str, count: i32) -> String {
    format!("%h = call target({ty}) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 {count}, i32 0, ptr null)\n")
}

fn access(ty: &str, instruction: &str) -> String {
    format!(
        "{}%q = call ptr @llvm.dx.resource.getpointer(target({ty}) %h, i32 0)\n{instruction}, ptr %q",
        handle(ty, 1)
    )
}

fn load(ty: &str, element: &str) -> String {
    access(ty, &format!("%v = load {element}"))
}

fn option(name: &str) -> String {
    format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"{name}\", i32 1}}\n")
}

#[test]
fn each_flag() {
    const UAV: &str = "\"dx.TypedBuffer\", float, 1, 0, 0";
    const WIDE_ATOMIC: &str = "%old = atomicrmw add ptr %q, i64 1 monotonic";
    let (of_code, validator_1_6) =
        (|code: &str| flags("6.6-compute", code, ""), "!dx.valver = !{!9}\n!9 = !{i32 1, i32 6}\n");
    let validator_1_0 = "!dx.valver = !{!9}\n!9 = !{i32 1, i32 0}\n";
    let sample =
        |name: &str, rest: &str| format!("%v = call float @llvm.dx.resource.{name}(ptr %p, ptr %p, float 0.0, {rest})");
    let shown = [
        ("nothing, though an unused function divides doubles", of_code("")),
        ("doubles in a vector", of_code("%v = load <2 x double>, ptr %p")),
        ("double division", of_code("%v = fdiv double %d, %d")),
        ("double conversion", of_code("%v = fptosi double %d to i32")),
        ("double fma", of_code("%v = call double @llvm.fma.f64(double %d, double %d, double %d)")),
        ("64-bit integers", of_code("%v = load i64, ptr %p")),
        ("a lane index", of_code("%v = extractelement <2 x i32> poison, i64 1")),
        ("an address index", of_code("%w = zext i32 %i to i64\n%v = getelementptr i32, ptr %p, i64 %w")),
        ("a lifetime size", of_code("call void @llvm.lifetime.start.p0(i64 4, ptr %p)")),
        ("a memcpy length", of_code("call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 4, i1 false)")),
        ("minimum precision", of_code("%v = load half, ptr %p")),
        ("native 16 bits", flags("6.6-compute", "%v = load i16, ptr %p", &option("dx.nativelowprec"))),
        ("narrowed arithmetic", of_code("%n = trunc i32 %i to i16\n%v = udiv i16 %n, 3")),
        ("the same with native 16 bits", flags("6.6-compute", "%n = trunc i32 %i to i16", &option("dx.nativelowprec"))),
        ("an optimizer's 33 bits", of_code("%w = zext i32 %i to i33")),
        ("wave operations", of_code("%v = call i32 @llvm.dx.wave.getlaneindex()")),
        ("raw buffer", of_code(&handle("\"dx.RawBuffer\", i8, 0, 0", 1))),
        ("ROV", flags("6.6-pixel", &handle("\"dx.TypedBuffer\", float, 1, 1, 0", 1), "")),
        ("nine UAVs in one range", of_code(&handle(UAV, 9))),
        ("the same from validator 1.6", flags("6.6-compute", &handle(UAV, 9), validator_1_6)),
        ("unbounded from validator 1.6", flags("6.6-compute", &handle(UAV, -1), validator_1_6)),
        ("UAV in a vertex shader", flags("6.6-vertex", &handle(UAV, 1), "")),
        ("wide typed load", of_code(&load("\"dx.TypedBuffer\", <4 x float>, 1, 0, 0", "<4 x float>"))),
        ("the same, read-only", of_code(&load("\"dx.TypedBuffer\", <4 x float>, 0, 0, 0", "<4 x float>"))),
        ("typed load of one double", of_code(&load("\"dx.TypedBuffer\", double, 1, 0, 0", "double"))),
        ("storing one lane", of_code(&access("\"dx.TypedBuffer\", <4 x float>, 1, 0, 0", "store float 1.0"))),
        ("storing all lanes", of_code(&access("\"dx.TypedBuffer\", <2 x i32>, 1, 0, 0", "store <2 x i32> poison"))),
        (
            "any UAV load for validator 1.0",
            flags("6.0-compute", &load("\"dx.RawBuffer\", i32, 1, 0", "i32"), validator_1_0),
        ),
        ("but no store", flags("6.0-compute", &access("\"dx.RawBuffer\", i32, 1, 0", "store i16 0"), validator_1_0)),
        (
            "a named struct",
            flags("6.6-compute", "%v = load %T, ptr %p", "%S = type { double, i64 }\n%T = type { [2 x %S] }"),
        ),
        (
            "another name for a type",
            flags(
                "6.6-compute",
                "%a = fdiv %F 1.0, 2.0\n%b = fdiv %E 1.0, 2.0",
                "%F = type float\n%D = type double\n%E = type %D",
            ),
        ),
        ("only its address", flags("6.6-compute", "%v = getelementptr %S, ptr %p, i32 1", "%S = type { double }")),
        (
            "a call through an alias",
            flags("6.6-compute", "call void @other(double poison)", "@other = alias void (double), ptr @unused"),
        ),
        ("UAV in DXIL 1.7", flags("6.7-compute", &handle(UAV, 1), "")),
        ("the same, may alias", flags("6.7-compute", &handle(UAV, 1), &option("dx.resmayalias"))),
        ("all resources bound", flags("6.6-compute", "", &option("dx.allresourcesbound"))),
        ("optnone", flags("6.6-compute", "", "attributes #0 = { noinline optnone }")),
        ("optimizations disabled by the module", flags("6.6-compute", "", &option("dx.disable_optimizations"))),
        ("groupshared atomic", of_code("%old = atomicrmw add ptr addrspace(3) null, i64 1 monotonic")),
        ("typed atomic", of_code(&format!("{}\n{WIDE_ATOMIC}", load("\"dx.TypedBuffer\", i64, 1, 0, 0", "i64")))),
        (
            "load status",
            of_code(
                "%v = call { i32, i1 } @llvm.dx.resource.load.rawbuffer(ptr %p)\n%s = extractvalue { i32, i1 } %v, 1",
            ),
        ),
        (
            "dynamic offset",
            flags(
                "6.6-pixel",
                &sample("samplelevel", "float 0.0, i32 %s").replace("%v =", "%s = add i32 %i, 1\n%v ="),
                "",
            ),
        ),
        ("constant offset", flags("6.6-pixel", &sample("samplelevel", "float 0.0, i32 1"), "")),
        ("derivative in a mesh shader", flags("6.6-mesh", "%v = call float @llvm.dx.ddx.coarse(float 0.0)", "")),
        ("writable multisampled texture", of_code(&handle("\"dx.MSTexture\", float, 1, 4, 0, 3", 1))),
    ];
    snapshot!("each", shown.map(|(name, flags)| format!("{name}: {flags}\n")).concat());
}
