//! The parser's short cuts change no result.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::text::SHORT_CUTS_ARE_OFF;

static MODULES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let folders =
        ["translate", "flow", "spellings", "assemble"].map(|it| std::fs::read_dir(format!("tests/inputs/{it}")));
    let mut paths: Vec<_> =
        folders.into_iter().flat_map(|folder| folder.unwrap()).map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "ll"));
    paths.sort();
    paths.iter().filter_map(|path| std::fs::read_to_string(path).ok()).collect()
});

/// What goes in place of a space: other layouts, and text on which a short cut could go wrong.
const INSERTIONS: [&str; 24] = [
    "\n",
    "\n",
    "\n  ",
    " \n\n",
    "\r\n",
    "\t",
    "\n}\n",
    " \"a\n}\" ",
    "(",
    ")",
    "{",
    "<",
    " 0x",
    " 007 ",
    ", i64 1\n  %x = ",
    ", i64 1, !dbg !0 ",
    " = ",
    "\n!0 = !{}\n",
    "\ndeclare ",
    "\n@a\n= ",
    " tail\n",
    "\nstore ",
    ":\n",
    " %",
];

/// How many of those are only white space.
const LAYOUTS: usize = 6;

/// The module and the report, or the errors.
fn outcome(module: &str, passes: &[Pass], short_cuts: bool) -> String {
    SHORT_CUTS_ARE_OFF.set(!short_cuts);
    let (filter, input) = (Filter { passes: passes.into(), ..Filter::default() }, Input::new("input", module));
    filter.run(&input).map_or_else(|error| error.to_string(), |it| it.to_text() + it.report())
}

const READING_ALL: [Pass; 3] = [Pass::Verify, Pass::PrintShaderFlags, Pass::TranslateMetadata];

#[test]
fn printed_modules_give_the_same_without_short_cuts() {
    for module in MODULES.iter() {
        assert_eq!(outcome(module, &READING_ALL[1..], true), outcome(module, &READING_ALL[1..], false));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// The short cuts also pass over faults that no pass needs to read, so the verifier reads all first.
    #[test]
    fn edited_modules_give_the_same_without_short_cuts(
        which: prop::sample::Index,
        edits in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..4),
        is_only_respaced: bool,
    ) {
        let mut module = which.get(&MODULES).clone();
        for (place, insertion) in edits {
            let at = *place.get(&Vec::from_iter(module.match_indices(' ').map(|it| it.0)));
            module.replace_range(at..=at, INSERTIONS[insertion.index(if is_only_respaced { LAYOUTS } else { INSERTIONS.len() })]);
        }
        prop_assert_eq!(outcome(&module, &READING_ALL, true), outcome(&module, &READING_ALL, false));
    }
}
