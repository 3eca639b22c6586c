//! The bitcode writer.

use std::process::Command;

use crate::support::*;

fn bitcode(container: &[u8]) -> Vec<u8> {
    part(container, "DXIL").unwrap()[24..].into()
}

/// The lines of code that LLVM 14 reads in a container, if it is installed. Later versions refuse DXIL's data layout.
fn disassembled(container: &[u8]) -> Option<Vec<String>> {
    let output = piped(&mut Command::new("llvm-dis-14"), &bitcode(container))?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(code_lines(&String::from_utf8(output.stdout).unwrap()))
}

fn code_lines(listing: &str) -> Vec<String> {
    let lines = listing.lines().map(|line| line.split(';').next().unwrap().trim_end());
    lines.filter(|line| !line.is_empty() && !line.starts_with("source_filename")).map(String::from).collect()
}

#[test]
fn listings_assemble_to_what_dxc_compiled() {
    for (name, original) in inputs("compiled", "dxil").into_iter().filter(|it| it.0 != "library") {
        let built = build(&text(&format!("compiled/{name}.ll"))).unwrap();
        assert_eq!(json(&input(bitcode(&built))), json(&input(bitcode(&original))), "{name}");
        assert_eq!(disassembled(&built), disassembled(&original), "{name}");
        dxmeta::check(&input(built), None).unwrap();
    }
}

#[test]
fn every_instruction_reads_back_as_written() {
    let listing = text("assemble/every-instruction.ll");
    let built = build(&listing).unwrap();
    assert!(disassembled(&built).is_none_or(|lines| lines == code_lines(&listing)));
    // The hash holds the bytes still where LLVM is not installed.
    snapshot!("every_instruction", dump(&built));
}

#[test]
fn what_llvm_3_7_lacks_is_rewritten_or_dropped() {
    let built = build(&text("assemble/opaque-pointers.ll")).unwrap();
    assert!(json(&input(built.clone()))["features"].to_string().contains("double_extensions"));
    if let Some(lines) = disassembled(&built) {
        snapshot!("opaque_pointers", lines.join("\n"));
    }
}

#[test]
fn the_source_is_left_out() {
    let module = text("assemble/opaque-pointers.ll");
    assert_eq!(build(&edit(&module, "secret", "a much longer text")).unwrap(), build(&module).unwrap());
}

#[test]
fn lowered_modules_keep_their_bindings() {
    for (name, module) in inputs("lowered", "ll") {
        let built = input(build(str::from_utf8(&module).unwrap()).unwrap());
        dxmeta::check(&built, None).unwrap();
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
        ("unknown instruction", "fence seq_cst", "resume i32 0"),
        ("type that DXIL lacks", "alloca [4 x i32]", "alloca fp128"),
        ("handle type", "alloca [4 x i32]", "alloca target(\"dx.RawBuffer\", i8, 0, 0)"),
    ];
    let assemble = |input: &dxmeta::Input| dxmeta::build(input, &Default::default());
    let shown = refusals(&text("assemble/every-instruction.ll"), &breaks, assemble);
    snapshot!("faults", shown);
}
