//! The printing passes, and the spellings of `opt`.

use std::process::Command;

use dxmeta::Pass;

use crate::support::*;

const PRINTERS: [Pass; 4] =
    [Pass::PrintShaderFlags, Pass::PrintResources, Pass::PrintMetadata, Pass::PrintResourceAnalysis];

fn report(module: &str, passes: &[Pass]) -> String {
    let (unchanged, report) = run_passes(module, passes).unwrap();
    assert_eq!(unchanged, run_passes(module, &[]).unwrap().0);
    report
}

#[test]
fn each_printer() {
    let reports = PRINTERS.map(|pass| (pass, report(&text("handles.ll"), &[pass])));
    let more = [
        (Pass::PrintResourceAnalysis, "translate/textures.clang23.O2.ll"),
        (Pass::PrintResourceAnalysis, "translate/typed-64bit.clang19.O2.ll"),
        (Pass::PrintRootSignature, "translate/root-tables.clang21.O2.ll"),
    ];
    snapshot!("each", cases(reports.into_iter().chain(more.map(|(pass, file)| (pass, report(&text(file), &[pass]))))));
}

#[test]
fn flags_and_bindings_are_the_same_before_and_after_translation() {
    let (module, printers) = (text("handles.ll"), &PRINTERS[..2]);
    let after = run_passes(&module, &[&[Pass::TranslateMetadata], printers].concat()).unwrap().1;
    assert_eq!(after, report(&module, printers));
}

#[test]
fn what_validation_refuses_does_not_stop_a_printer() {
    let down =
        "call i32 @llvm.dx.resource.updatecounter(target(\"dx.RawBuffer\", i32, 1, 0) %out, i8 -1)\ncall void @count(";
    let breaks = [
        ("fromimplicitbinding(i32 7, i32 0,", "frombinding(i32 0, i32 0,", "overlaps", "Lower Bound: 0"),
        ("call void @count(", down, "both up and down", "Counter Direction: Invalid"),
    ];
    run_passes(&text("handles.ll"), &[Pass::ValidateBindings]).unwrap();
    for (from, to, complaint, printed) in breaks {
        let module = edit(&text("handles.ll"), from, to);
        assert!(refusal(run_passes(&module, &[Pass::ValidateBindings])).contains(complaint));
        assert!(report(&module, &PRINTERS).contains(printed));
    }
}

#[test]
fn validation_holds_the_bindings_against_the_root_signature() {
    let module = text("translate/root-tables.clang21.O2.ll");
    run_passes(&module, &[Pass::ValidateBindings]).unwrap();
    let moved = regex::Regex::new(r"(handlefrombinding[^(]*\(i32) \d+,").unwrap().replace(&module, "$1 77,");
    assert!(refusal(run_passes(&moved, &[Pass::ValidateBindings])).contains("root signature"));
}

/// The exit status, the module and the messages.
fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = piped(Command::new(env!("CARGO_BIN_EXE_dxmeta")).args(arguments), &bytes("handles.ll")).unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_spellings_of_opt_mean_the_same() {
    let expected = run(&["-passes=dxil-translate-metadata,print<dxil-metadata>"]);
    assert!(expected.0 == Some(0) && expected.1.contains("!dx.resources") && expected.2.contains("NumThreads"));
    let spellings: [&[&str]; 5] = [
        &["-p", "dxil-translate-metadata, print<dxil-metadata>"],
        &["-p=module(dxil-translate-metadata,function(require<domtree>)),print<dxil-metadata>", "-f"],
        &["--dxil-metadata-emit", "-print<dxil-metadata>", "-S", "-S", "-disable-verify"],
        &["-passes", "dxil-translate-metadata", "--passes=print<dxil-metadata>", "-o", "-", "-"],
        &["-verify-each", "-strip-debug", "-passes=verify,no-op-module,dxil-translate-metadata,print<dxil-metadata>"],
    ];
    spellings.into_iter().for_each(|spelling| assert_eq!(run(spelling), expected, "{spelling:?}"));
}

#[test]
fn a_pass_that_is_not_there_is_named_with_the_nearest() {
    let wrong = [
        "-dxil-prepare",
        "-passes=function(instcombine<no-verify-fixpoint>)",
        "-O2",
        "-dxil-translate-metdata",
        "-passes=loop-rotate",
        "-passes=module(dxil-embed",
        "-passes=loop(licm)",
    ];
    let message = |argument| {
        let (status, module, message) = run(&[argument]);
        assert_eq!((status, module.as_str()), (Some(2), ""));
        message.lines().next().unwrap().to_owned() + "\n"
    };
    snapshot!("passes", wrong.map(message).concat() + &run(&["--print-passes"]).1);
}

#[test]
fn only_the_verifier_reads_every_instruction() {
    let module = edit(&text("handles.ll"), "  call void @count(", "  %sum = add i32 %which, 1\n  call void @count(");
    run_passes(&module, &[Pass::TranslateMetadata]).unwrap();
    assert!(refusal(run_passes(&module, &[Pass::Verify])).contains("`%which`"));
    assert_eq!(run_passes(&text("handles.ll"), &[Pass::Verify]).unwrap().0, text("handles.ll"));
}

#[test]
fn a_binary_is_taken_as_its_listing() {
    let filtered = |file, pass| {
        let (filter, input) = (dxmeta::Filter { passes: vec![pass], ..Default::default() }, input(bytes(file)));
        filter.run(&input).map(|it| (it.to_text(), it.report().to_owned())).unwrap()
    };
    let (listing, table) = filtered("compiled/structured.dxil", Pass::PrintResources);
    assert!(listing.contains("@dx.op.") && table.contains("r/w"), "{table}");

    let [kept, stripped] = [Pass::Verify, Pass::StripDebug].map(|pass| filtered("debug-info.bc", pass).0);
    assert!(kept.contains("!DILocation") && !stripped.contains("!DI") && !stripped.contains("!dbg"));
    run_passes(&stripped, &[Pass::Verify]).unwrap();
}

#[test]
fn the_steps_of_lowering_are_passes() {
    let (module, pass) = (text("flow/not-inlined.O2.ll"), |name: &str| name.parse::<Pass>().unwrap());
    let inlined = run_passes(&module, &[pass("dxil-prune"), pass("dxil-inline"), Pass::Verify]).unwrap().0;
    assert_eq!([&module, &inlined].map(|text| text.contains("call void @_Z4same")), [true, false]);
    let lowered = run_passes(&inlined, &[pass("dxil-lower"), Pass::PrintResources]).unwrap();
    assert!(lowered.0.contains("@dx.op.bufferUpdateCounter") && lowered.1.contains("r/w+cnt"));
}
