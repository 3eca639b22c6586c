//! Large inputs in the style of each compiler, the same on every run.

use std::fmt::Write;

const LAYOUT: &str =
    "target datalayout = \"e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64\"\n";
const TRIPLE: &str = "target triple = \"dxilv1.5-pc-shadermodel6.5-compute\"\n\n";
const ATTRIBUTES: &str = "\nattributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn }\n\
    attributes #1 = { noinline norecurse nounwind \"hlsl.numthreads\"=\"64,1,1\" \"hlsl.shader\"=\"compute\" }\n\n";
const HANDLE: &str = "target(\"dx.TypedBuffer\", float, 1, 0, 0)";
const BIND: &str = "@llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t";
const POINT: &str = "@llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clang {
    V19,
    V22,
}

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    fn pick<'t, T>(&mut self, items: &'t [T]) -> &'t T {
        &items[self.below(items.len())]
    }

    fn recent(&mut self, values: &[String]) -> String {
        self.pick(&values[values.len().saturating_sub(8)..]).clone()
    }
}

fn buffer(number: usize) -> String {
    format!("@\"?Buffer{number}@@3V?$RWBuffer@M@hlsl@@A\"")
}

/// A module around `functions`, with `buffers` resources. `main` holds the given lines.
fn module(clang: Clang, buffers: usize, functions: &str, main: &str, metadata: &str) -> String {
    let mut text = format!("{LAYOUT}{TRIPLE}");
    if clang == Clang::V19 {
        text.push_str("%\"class.hlsl::RWBuffer\" = type { ptr }\n\n");
    }
    for n in 0..buffers {
        let name = format!("Buffer{n}");
        _ = match clang {
            Clang::V19 => writeln!(
                text,
                "{} = local_unnamed_addr global %\"class.hlsl::RWBuffer\" zeroinitializer, align 4",
                buffer(n)
            ),
            Clang::V22 => writeln!(
                text,
                "@.str.{n} = private unnamed_addr constant [{} x i8] c\"{name}\\00\", align 1",
                name.len() + 1
            ),
        };
    }
    _ = write!(text, "{functions}\ndefine void @main() local_unnamed_addr #1 {{\nentry:\n{main}  ret void\n}}\n");
    text.push_str("\ndeclare float @llvm.sqrt.f32(float) #0\n");
    if clang == Clang::V22 {
        _ = write!(
            text,
            "\ndeclare {HANDLE} {BIND}(i32, i32, i32, i32, ptr) #0\n\ndeclare ptr {POINT}({HANDLE}, i32) #0\n"
        );
    }
    text.push_str(ATTRIBUTES);
    text.push_str("!0 = !{!1, !1, i64 0}\n!1 = !{!\"float\", !2, i64 0}\n!2 = !{!\"Simple C++ TBAA\"}\n");
    if clang == Clang::V19 {
        let entries: Vec<_> = (0..buffers).map(|n| format!("!{}", n + 3)).collect();
        _ = writeln!(text, "!hlsl.uavs = !{{{}}}", entries.join(", "));
        (0..buffers).for_each(|n| {
            _ = writeln!(text, "!{} = !{{ptr {}, i32 10, i32 9, i1 false, i32 {n}, i32 0}}", n + 3, buffer(n))
        });
    }
    text + metadata
}

const BUFFERS: usize = 8;

/// An optimized function of about 70 instructions. `locate` gives each its debug location.
fn function(
    clang: Clang,
    number: usize,
    attachment: &str,
    random: &mut Random,
    locate: &mut dyn FnMut() -> String,
) -> String {
    let math = if clang == Clang::V22 { "reassoc nnan ninf nsz arcp afn " } else { "" };
    let mut text = format!(
        "\n; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn\n\
        define noundef float @step{number}(float noundef %x, i32 noundef %index) local_unnamed_addr #0{attachment} {{\nentry:\n"
    );
    let (mut floats, mut integers, mut vectors) =
        (vec!["%x".to_owned()], vec!["%index".to_owned()], vec!["poison".to_owned()]);
    let mut line = |text: &mut String, instruction: String| _ = writeln!(text, "  {instruction}{}", locate());
    let own = random.below(BUFFERS);
    match clang {
        Clang::V19 => line(&mut text, format!("%data = load ptr, ptr {}, align 4", buffer(own))),
        Clang::V22 => line(
            &mut text,
            format!("%data = tail call {HANDLE} {BIND}(i32 0, i32 {own}, i32 1, i32 0, ptr nonnull @.str.{own})"),
        ),
    }
    for n in 0..40 + random.below(30) {
        let (a, b, i, v) =
            (random.recent(&floats), random.recent(&floats), random.recent(&integers), random.recent(&vectors));
        let name = format!(
            "%{}{n}{}",
            random.pick(&["add", "mul", "vecext", "conv", "splat.splatinsert", "cond"]),
            random.pick(&["", ".i", ".i.i"])
        );
        let (instruction, results) = match random.below(12) {
            0..4 => (format!("{} {math}float {a}, {b}", random.pick(&["fadd", "fmul", "fsub", "fdiv"])), &mut floats),
            4 => (format!("fmul {math}float {a}, 0x3F{:07X}0000000", random.below(1 << 27) * 2), &mut floats),
            5 => (
                format!("{} i32 {i}, {}", random.pick(&["add nuw", "mul", "xor", "and"]), random.below(5000)),
                &mut integers,
            ),
            6 => (format!("insertelement <4 x float> {v}, float {a}, i64 {}", random.below(4)), &mut vectors),
            7 => (format!("extractelement <4 x float> {v}, i64 {}", random.below(4)), &mut floats),
            8 => (format!("fmul {math}<4 x float> {v}, {}", random.recent(&vectors)), &mut vectors),
            9 => (format!("tail call {math}float @llvm.sqrt.f32(float {a})"), &mut floats),
            10 => {
                line(&mut text, format!("%cmp{n} = fcmp {math}olt float {a}, {b}"));
                line(&mut text, format!("br i1 %cmp{n}, label %if.then{n}, label %if.end{n}"));
                _ = write!(text, "\nif.then{n}:                                       ; preds = %entry\n");
                line(&mut text, format!("br label %if.end{n}"));
                _ = write!(text, "\nif.end{n}:                                        ; preds = %if.then{n}, %entry\n");
                (format!("uitofp i32 {i} to float"), &mut floats)
            }
            _ => {
                match clang {
                    Clang::V19 => {
                        line(&mut text, format!("%arrayidx{n} = getelementptr inbounds float, ptr %data, i32 {i}"))
                    }
                    Clang::V22 => line(
                        &mut text,
                        format!(
                            "%arrayidx{n} = tail call noundef nonnull align 4 dereferenceable(4) ptr {POINT}({HANDLE} %data, i32 {i})"
                        ),
                    ),
                }
                (format!("load float, ptr %arrayidx{n}, align 4, !tbaa !0"), &mut floats)
            }
        };
        line(&mut text, format!("{name} = {instruction}"));
        results.push(name);
    }
    line(&mut text, format!("ret float {}", random.recent(&floats)));
    text + "}\n"
}

fn calls(count: usize) -> String {
    (0..count).map(|n| format!("  %call{n} = tail call float @step{n}(float 1.000000e+00, i32 {n})\n")).collect()
}

/// Optimized code, all of which the entry point reaches.
pub fn code(clang: Clang, bytes: usize) -> String {
    let (mut functions, mut count, mut random) = (String::new(), 0, Random(1));
    while functions.len() < bytes {
        functions += &function(clang, count, "", &mut random, &mut String::new);
        count += 1;
    }
    module(clang, BUFFERS, &functions, &calls(count), "")
}

/// Code with a location for each instruction and a few variables for each function.
pub fn debug_info(bytes: usize) -> String {
    let mut metadata = String::from(
        "!llvm.dbg.cu = !{!20}\n!llvm.module.flags = !{!22}\n\
        !20 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !21, producer: \"clang\", emissionKind: FullDebug)\n\
        !21 = !DIFile(filename: \"large.hlsl\", directory: \".\")\n!22 = !{i32 2, !\"Debug Info Version\", i32 3}\n\
        !23 = !DIBasicType(name: \"float\", size: 32, encoding: DW_ATE_float)\n!24 = !DISubroutineType(types: !{!23, !23})\n",
    );
    let (mut functions, mut count, mut next, mut random) = (String::new(), 0, 25, Random(2));
    while functions.len() + metadata.len() < bytes {
        let (scope, line) = (next, 100 * count);
        let variables: Vec<_> = (1..=12).map(|n| format!("!{}", scope + n)).collect();
        _ = writeln!(
            metadata,
            "!{scope} = distinct !DISubprogram(name: \"step{count}\", scope: !21, file: !21, line: {line}, type: !24, scopeLine: {line}, \
            flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !20, retainedNodes: !{{{}}})",
            variables.join(", ")
        );
        for (n, node) in variables.iter().enumerate() {
            _ = writeln!(
                metadata,
                "{node} = !DILocalVariable(name: \"value{n}\", scope: !{scope}, file: !21, line: {}, type: !23)",
                line + n
            );
        }
        next += 1 + variables.len();
        functions += &function(Clang::V19, count, &format!(" !dbg !{scope}"), &mut random, &mut || {
            _ = writeln!(
                metadata,
                "!{next} = !DILocation(line: {}, column: {}, scope: !{scope})",
                line + next - scope,
                next % 61
            );
            next += 1;
            format!(", !dbg !{}", next - 1)
        });
        count += 1;
    }
    module(Clang::V19, BUFFERS, &functions, &calls(count), &metadata)
}

pub fn resources(count: usize) -> String {
    module(Clang::V19, count, "", "", "")
}

pub fn handles(count: usize) -> String {
    let call = |n| format!("  %{n} = tail call {HANDLE} {BIND}(i32 0, i32 {n}, i32 1, i32 0, ptr nonnull @.str.{n})\n");
    module(Clang::V22, count, "", &(0..count).map(call).collect::<String>(), "")
}

/// Each function calls the next, and only the last needs a flag.
pub fn call_chain(depth: usize) -> String {
    let link = |n| {
        let body = match n + 1 {
            next if next < depth => format!("%result = tail call float @step{next}(float %x, i32 %index)"),
            _ => "%wide = uitofp i32 %index to double\n  %result = fptrunc double %wide to float".into(),
        };
        format!("\ndefine float @step{n}(float %x, i32 %index) #0 {{\nentry:\n  {body}\n  ret float %result\n}}\n")
    };
    module(Clang::V22, 0, &(0..depth).map(link).collect::<String>(), &calls(1), "")
}

/// A listing as DXC writes it: `model`, which is `examples/scale.ll`, with more code before its `ret`.
pub fn listing(model: &str, bytes: usize) -> String {
    let mut code = String::from(
        "  %buffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 3, i1 false)\n  \
        %index = call i32 @dx.op.threadId.i32(i32 93, i32 0)\n",
    );
    let (mut floats, mut integers, mut random, mut next) =
        (vec!["1.000000e+00".to_owned()], vec!["%index".to_owned()], Random(3), 14);
    while code.len() < bytes {
        let (a, b, i) = (random.recent(&floats), random.recent(&floats), random.recent(&integers));
        let (instruction, results) = match random.below(12) {
            0..5 => (format!("{} fast float {a}, {b}", random.pick(&["fadd", "fmul", "fsub", "fdiv"])), &mut floats),
            5 => (format!("fmul fast float {a}, 0x3F{:07X}0000000", random.below(1 << 27) * 2), &mut floats),
            6 => (
                format!("{} i32 {i}, {}", random.pick(&["add", "mul", "xor", "and"]), random.below(5000)),
                &mut integers,
            ),
            7 => (format!("uitofp i32 {i} to float"), &mut floats),
            8 => (format!("call float @dx.op.binary.f32(i32 35, float {a}, float {b})  ; FMax(a,b)"), &mut floats),
            9 => {
                _ = writeln!(
                    code,
                    "  %{next} = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %buffer, i32 {i}, i32 0)  ; BufferLoad(srv,index,wot)"
                );
                next += 1;
                (format!("extractvalue %dx.types.ResRet.f32 %{}, 0", next - 1), &mut floats)
            }
            _ => {
                let (taken, joined) = (next + 1, next + 2);
                _ = writeln!(
                    code,
                    "  %{next} = fcmp fast olt float {a}, {b}\n  br i1 %{next}, label %{taken}, label %{joined}\n\n; <label>:{taken}"
                );
                _ = writeln!(
                    code,
                    "  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %buffer, i32 {i}, i32 0, float {a}, float undef, float undef, float undef, i8 1)"
                );
                _ = writeln!(code, "  br label %{joined}\n\n; <label>:{joined}");
                next += 3;
                continue;
            }
        };
        _ = writeln!(code, "  %{next} = {instruction}");
        results.push(format!("%{next}"));
        next += 1;
    }
    model.replace("  ret void\n", &(code + "  ret void\n"))
}
