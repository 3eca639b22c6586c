//! Input past a limit is refused, and long chains below it use no stack.

use crate::support::*;

const TRIPLE: &str = "target triple = \"dxil-pc-shadermodel6.3-library\"\n";

/// Unoptimized frames are large, and a test's thread has a quarter of the main thread's stack.
fn on_a_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

fn message<T>(result: Result<T, dxmeta::Error>) -> String {
    result.map(drop).unwrap_err().problems()[0].message().into()
}

#[test]
fn nesting() {
    on_a_large_stack(|| {
        let nested = |open: &str, inside: &str, close: &str, depth| {
            format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
        };
        let modules = |depth| {
            [
                format!("@g = external global {}", nested("[1 x ", "i32", "]", depth)),
                format!("@g = external global {}", nested("{ ", "i32", " }", depth)),
                format!("@g = external global i32{}", "*".repeat(depth)),
                format!("!list = !{{!0}}\n!0 = {}", nested("!{", "", "}", depth)),
                format!("@g = global i32 {}", nested("add (i32 1, i32 ", "1", ")", depth)),
            ]
        };
        modules(250).into_iter().for_each(|module| _ = build(&format!("{TRIPLE}{module}")).unwrap());
        for module in modules(257).into_iter().chain(modules(100_000)) {
            assert_eq!(
                message(build(&format!("{TRIPLE}{module}"))),
                "nesting is deeper than the limit of 256",
                "{module:.40}"
            );
        }
        let chain: String = (0..10_000).map(|n| format!("%T{n} = type {{ %T{} }}\n", n + 1)).collect();
        assert_eq!(
            message(build(&format!("{TRIPLE}{chain}@g = external global %T0"))),
            "types nest more than 256 deep"
        );
    });
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((2 << 30) + 1).unwrap();
    assert_eq!(
        message(dxmeta::translate(&dxmeta::Input::open(file.path()).unwrap())),
        "the input is larger than the limit of 2 GiB"
    );
}

#[test]
fn only_the_first_errors_are_shown() {
    let error = dxmeta::translate(&input("@g = global i32 0\n".repeat(101))).unwrap_err();
    assert_eq!(error.problems().len(), 20);
    assert!(error.to_string().ends_with("input: and 80 more errors"));
}

#[test]
fn long_chains() {
    const LENGTH: usize = 20_000;
    let calls: String =
        (0..LENGTH).map(|n| format!("define void @f{n}() {{\n  call void @f{}()\n  ret void\n}}\n", n + 1)).collect();
    let nodes: String = (0..LENGTH).map(|n| format!("!{n} = !{{!{}}}\n", n + 1)).collect();
    let last = format!(
        "define void @f{LENGTH}() {{\n  %wide = fpext float 1.0 to double\n  ret void\n}}\n!list = !{{!0}}\n!{LENGTH} = !{{}}\n"
    );
    let module = format!("{TRIPLE}{calls}{last}{nodes}");
    assert!(run_passes(&module, &[dxmeta::Pass::PrintShaderFlags]).unwrap().1.contains("; Function f0 : 0x00000004"));
    assert_eq!(json(&input(build(&module).unwrap()))["flags"][0], "doubles");
}
