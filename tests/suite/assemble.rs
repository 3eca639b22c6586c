//! From text to bitcode and back.

use proptest::prelude::*;

use crate::support::*;

#[test]
fn listings_are_dxcs_line_for_line_and_assemble_to_the_same() {
    for folder in ["compiled", "debug"] {
        for (name, original) in inputs(folder, "dxil").into_iter().filter(|it| it.0 != "names") {
            let listing = text(&format!("{folder}/{name}.ll"));
            assert_eq!(disassembled(&original), code_lines(&listing), "{name}");
            let built = rebuild(&listing, &original).unwrap();
            assert_eq!(disassembled(&built), code_lines(&listing), "{name}");
            dxmeta::check(&input(built), None).unwrap();
        }
    }
}

#[test]
fn our_listings_keep_the_root_signature_by_themselves() {
    let original = bytes("compiled/root-tables.dxil");
    let listing = dxmeta::disassemble(&input(original.clone())).unwrap();
    assert_eq!(part(&build(&listing).unwrap(), "RTS0").unwrap(), part(&original, "RTS0").unwrap());
    snapshot!("listing", listing);
}

#[test]
fn every_instruction_reads_back_as_written() {
    let listing = text("assemble/every-instruction.ll");
    let built = build(&listing).unwrap();
    assert_eq!(disassembled(&built), code_lines(&listing));
    // The hash holds the bytes still, since a reader and a writer can share a mistake.
    snapshot!("every_instruction", dump(&built));
}

#[test]
fn what_llvm_3_7_lacks_is_rewritten_or_dropped() {
    snapshot!("opaque_pointers", disassembled(&build(&text("assemble/opaque-pointers.ll")).unwrap()).join("\n"));
}

#[test]
fn what_the_validator_refuses_is_left_out() {
    let module = edit(&text("assemble/opaque-pointers.ll"), "!llvm.dbg.cu", "!my.list = !{!9}\n!llvm.dbg.cu");
    let module = edit(&module, "!{!6, !4, !7}", "!{!6, !{!\"llvm.loop.mustprogress\"}, !7}");
    assert_eq!(build(&module).unwrap(), build(&text("assemble/opaque-pointers.ll")).unwrap());
}

#[test]
fn the_source_is_left_out() {
    let module = text("assemble/opaque-pointers.ll");
    assert_eq!(build(&edit(&module, "secret", "a much longer text")).unwrap(), build(&module).unwrap());
}

#[test]
fn a_signed_hexadecimal_literal_has_its_sign() {
    let listing = |literal| edit(&text("assemble/every-instruction.ll"), "%sub, -7", &format!("%sub, {literal}"));
    assert_eq!(build(&listing("s0x80")).unwrap(), build(&listing("-128")).unwrap());
}

/// A function of several blocks, made from `choices` and written as LLVM 3.7 prints it.
fn generated(choices: &[(u8, u8, u8, i32)]) -> String {
    let (mut ints, mut floats) = (vec!["%i".to_string()], vec!["%f".to_string()]);
    let (mut code, mut block, mut next) = (String::new(), "entry".to_string(), 0);
    for (n, &(kind, a, b, number)) in choices.iter().enumerate() {
        let pick = |all: &[String], choice: u8| all[usize::from(choice) % all.len()].clone();
        let (int, float) = (pick(&ints, a), pick(&floats, a));
        let other = if b % 3 == 0 { number.to_string() } else { pick(&ints, b) };
        let word = |words: &[&'static str]| words[number.unsigned_abs() as usize % words.len()];
        let mut define = |operation: String| {
            let name =
                if b % 2 == 0 { format!("%\"v {n}.{}\"", code.len()) } else { format!("%{}", (next, next += 1).0) };
            code += &format!("  {name} = {operation}\n");
            name
        };
        match kind % 8 {
            0 => ints.push(define(format!(
                "{} i32 {int}, {other}",
                word(&["add nsw", "mul nuw nsw", "udiv exact", "xor", "srem"])
            ))),
            1 => floats.push(define(format!(
                "{} float {float}, {}",
                word(&["fadd fast", "fdiv", "fmul nnan arcp"]),
                pick(&floats, b)
            ))),
            2 => floats.push(define(format!("{} i32 {int} to float", word(&["sitofp", "uitofp", "bitcast"])))),
            3 => {
                let truth = define(format!(
                    "fcmp {} float {float}, {}",
                    word(&["olt", "fast une"]),
                    word(&["-0.000000e+00", "0x3FB99999A0000000", "0x7FF4000000000000"])
                ));
                ints.push(define(format!("select i1 {truth}, i32 {int}, i32 {other}")));
            }
            4 => {
                let address =
                    define(format!("getelementptr inbounds [4 x i32], [4 x i32]* @table, i32 0, i32 {other}"));
                ints.push(define(format!("load {}i32, i32* {address}, align 4", word(&["", "volatile "]))));
            }
            5 => floats.push(define(format!("call float @f(i32 {other}, float {float})"))),
            6 => {
                let vector =
                    define(format!("insertelement <2 x i32> <i32 {}, i32 undef>, i32 {int}, i32 1", number | 1));
                ints.push(define(format!("extractelement <2 x i32> {vector}, i32 {other}")));
            }
            _ => {
                code += &format!(
                    "  br label %loop{n}\n\nloop{n}:\n  %now{n} = phi i32 [ {other}, %{block} ], [ %next{n}, %loop{n} ]\n"
                );
                code += &format!("  %next{n} = add i32 %now{n}, {int}\n  switch i32 %next{n}, label %after{n} [\n");
                code += &format!("    i32 {number}, label %loop{n}\n  ]\n\nafter{n}:\n");
                block = format!("after{n}");
                ints.push(format!("%now{n}"));
            }
        }
    }
    format!(
        "define float @generated(i32 %i, float %f) {{\nentry:\n{code}  ret float {}\n}}\n",
        floats[floats.len() - 1]
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn generated_programs_round_trip(choices in prop::collection::vec(any::<(u8, u8, u8, i32)>(), 0..60)) {
        let function = generated(&choices);
        let module = |function: &str| {
            format!("target triple = \"dxil-ms-dx\"\n@table = external global [4 x i32]\n{function}declare float @f(i32, float)\n\
                !dx.valver = !{{!{{i32 1, i32 8}}}}\n!dx.shaderModel = !{{!{{!\"lib\", i32 6, i32 3}}}}\n\
                !dx.entryPoints = !{{!{{null, !\"\", null, null, null}}}}")
        };
        let built = build(&module(&function)).unwrap();
        let (listing, written) = (disassembled(&built), code_lines(&function));
        prop_assert_eq!(&listing[3..3 + written.len()], written);
        prop_assert_eq!(&build(&listing.join("\n")).unwrap(), &built);
        // On one line, no short cut for printed code applies.
        prop_assert_eq!(build(&module(&function.replace('\n', " "))).unwrap(), built);
    }

    #[test]
    fn damaged_bitcode_is_refused_or_printed(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut code = part(&bytes("debug/debug.dxil"), "ILDB").unwrap()[24..].to_vec();
        for (at, bits) in damage {
            let at = 4 + at.index(code.len() - 4);
            code[at] ^= bits;
        }
        match dxmeta::disassemble(&input(code)) {
            Ok(listing) => prop_assert!(!listing.contains(['\0', '\x1B'])),
            Err(error) => prop_assert!(error.to_string().contains("input: byte "), "{error}"),
        }
    }
}

#[test]
fn lowered_modules_keep_their_bindings() {
    for (name, module) in inputs("lowered", "ll") {
        let built = input(build(str::from_utf8(&module).unwrap()).unwrap());
        dxmeta::check(&built, None).unwrap();
        let listing = dxmeta::disassemble(&built).unwrap();
        assert!(!listing.contains("external constant"), "{name}: a record's symbol is `undef`");
        assert_eq!(json(&built)["resources"], json(&input(module))["resources"], "{name}");
    }
}

#[test]
fn an_instruction_can_be_deleted_without_renumbering() {
    let listing = |code: &str| edit(&text("checked.ll"), "  ret void", &format!("{code}\n  ret void"));
    let (with_gap, renumbered) = ("  br label %5\n; <label>:5  ; preds = %0", "  br label %1");
    assert_eq!(build(&listing(with_gap)).unwrap(), build(&listing(renumbered)).unwrap());
}

#[test]
fn faults() {
    let breaks = [
        ("undefined value", "sub nsw i32 %add", "sub nsw i32 %lost"),
        ("undefined block", "label %exit,", "label %lost,"),
        ("undefined type", "alloca [4 x i32]", "alloca %Lost"),
        ("defined twice", "%mul = mul", "%sub = mul"),
        ("wrong type", "sext i16 %narrow", "sext i8 %narrow"),
        (
            "wrong type before its definition",
            "select i1 %done, i32 %next, i32 %count",
            "select i1 %next, i32 %next, i32 %count",
        ),
        ("wrong constant", "i32 1, i32 -2,", "i32 1, i64 -2,"),
        ("wrong length", "[3 x i32] [i32 1, i32 -2,", "[3 x i32] [i32 -2,"),
        ("wrong pointee", "load volatile float,", "load volatile i32,"),
        ("wrong argument", "@integers(i32 3,", "@integers(i64 3,"),
        ("wrong argument count", "@integers(i32 3, i32 4)", "@integers(i32 3)"),
        ("wrong result", "ret float %19", "ret void"),
        ("wrong operator", "%and = and", "%and = fadd"),
        ("wrong cast", "trunc i32 %xor to i16", "trunc i32 %xor to i64"),
        ("wrong predicate", "icmp slt", "icmp olt"),
        ("no such member", "%Pair %17, 1, 0", "%Pair %17, 1, 2"),
        ("inexact float", "0x3FB99999A0000000", "0x3FB999999999999A"),
        ("alignment", "align 16", "align 12"),
        ("ordering", "%cell release", "%cell acquire"),
        ("named store", "  store float", "  %x = store float"),
        ("no terminator", "  ret i32 %result\n", ""),
        ("no terminator at the end", "  ret float %19\n", ""),
        ("phi misses a branch", ", [ 5, %choose ], [ 5, %choose ]", ""),
        ("phi after others", "  %count = phi", "  %early = add i32 1, 1\n  %count = phi"),
        ("not on every path", "switch i32 %a,", "switch i32 %next,"),
        ("used before its definition", "add nuw nsw i32 %a,", "add nuw nsw i32 %sub,"),
        ("branch to the entry", "label %exit, label %loop", "label %exit, label %entry"),
        ("case twice", "i32 -1, label %loop", "i32 0, label %loop"),
        ("unknown modifier", "add nuw nsw i32", "add nuw exact i32"),
        ("prefix data", "double %y) #0 {", "double %y) #0 prefix i32 1 {"),
        ("unknown instruction", "fence seq_cst", "resume i32 0"),
        ("type that DXIL lacks", "alloca [4 x i32]", "alloca fp128"),
        ("handle type", "alloca [4 x i32]", "alloca target(\"dx.RawBuffer\", i8, 0, 0)"),
    ];
    let assemble = |input: &dxmeta::Input| dxmeta::build(input, &Default::default());
    let shown = refusals(&text("assemble/every-instruction.ll"), &breaks, assemble);
    snapshot!("faults", shown);
}
