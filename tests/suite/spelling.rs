//! How a module is spelled, spaced or saved changes no result.

use std::sync::LazyLock;

use dxmeta::Filter;
use proptest::prelude::*;

use crate::support::*;

static MODULES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let files = ["translate", "lowered", "compiled"].into_iter().flat_map(|folder| inputs(folder, "ll"));
    files.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect()
});

/// The modules that are DXIL already, each with its container.
static BUILT: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let finished = MODULES.iter().filter(|module| module.contains("!dx.entryPoints"));
    finished.map(|module| (module.clone(), build(module).unwrap())).collect()
});

const GAPS: [&str; 7] = [" ", "\t", "\n", "\r\n", "  \n\n ", " ; } \"!7 @x\n", "/* { ' \" */"];

/// Puts other white space for each gap that is outside strings, and drops the comments.
fn respace(module: &str, choices: &[usize]) -> String {
    static TOKENS: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new(r#""[^"]*"|(?:;[^\n]*|[ \n])+"#).unwrap());
    let mut choices = choices.iter().cycle();
    let gap = |found: &regex::Captures| {
        if found[0].starts_with('"') { found[0].into() } else { GAPS[*choices.next().unwrap()].to_owned() }
    };
    TOKENS.replace_all(module, gap).into()
}

fn unchanged(module: &str) -> String {
    Filter { passes: Vec::new(), keep_comments: true, triple: None }.run(&input(module)).unwrap().to_text()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn an_untouched_module_is_reproduced(module in prop::sample::select(&**MODULES), gaps in prop::collection::vec(0..GAPS.len(), 1..40)) {
        let respaced = respace(&module, &gaps);
        prop_assert_eq!(unchanged(&respaced), respaced);
    }

    #[test]
    fn respacing_changes_no_result(module in prop::sample::select(&**MODULES), gaps in prop::collection::vec(0..GAPS.len(), 1..40)) {
        let (respaced, translated) = (respace(&module, &gaps), |text: &str| dxmeta::translate(&input(text)).unwrap());
        prop_assert_eq!(json(&input(translated(&respaced))), json(&input(translated(&module))));
    }

    #[test]
    fn respacing_changes_no_container(module in prop::sample::select(&**BUILT), gaps in prop::collection::vec(0..GAPS.len(), 1..40)) {
        prop_assert_eq!(build(&respace(&module.0, &gaps)).unwrap(), module.1);
    }
}

#[test]
fn each_spelling_gives_its_bindings() {
    let bindings = |(name, bytes): (String, Vec<u8>)| {
        let shader = dxmeta::reflect(&input(dxmeta::translate(&input(bytes)).unwrap())).unwrap();
        let ranges = shader
            .resources
            .iter()
            .map(|it| format!(" u{}+{},space{}", it.binding.register, it.binding.count as i32, it.binding.space));
        format!("{name}:{}\n", ranges.collect::<String>())
    };
    snapshot!("bindings", inputs("spellings", "ll").into_iter().map(bindings).collect::<String>());
}

#[test]
fn new_lines_end_as_the_old_ones_do() {
    let output = dxmeta::translate(&input(text("translate/structured.clang22.O2.ll").replace('\n', "\r\n"))).unwrap();
    assert_eq!(output.matches('\n').count(), output.matches("\r\n").count());
}

#[test]
fn a_byte_order_mark_does_not_make_a_binary_text() {
    let is_text = |start: &str| input(format!("{start}; \u{1}\n")).is_text();
    assert_eq!([is_text(""), is_text("\u{FEFF}")], [false, false]);
    assert!(input("\u{FEFF}; a comment\n").is_text());
}
