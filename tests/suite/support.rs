//! What the tests share.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use dxmeta::report::Format;
use dxmeta::{BuildOptions, Container, Error, Filter, Input, Pass};
use proptest::test_runner::{Config, RngSeed};

/// Compares a text with `snapshots/<module>__<name>.snap`.
macro_rules! snapshot {
    ($name:expr, $text:expr) => {
        let name = format!("{}__{}", module_path!().rsplit("::").next().unwrap(), $name);
        insta::with_settings!({ snapshot_path => "../../snapshots", omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, $text);
        });
    };
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The stem and the bytes of each file in a folder of `tests/inputs` that has this extension.
pub fn inputs(folder: &str, extension: &str) -> Vec<(String, Vec<u8>)> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(Path::new("tests/inputs").join(folder)).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    assert!(!paths.is_empty());
    paths.iter().map(|path| (path.file_stem().unwrap().display().to_string(), fs::read(path).unwrap())).collect()
}

pub fn bytes(path: &str) -> Vec<u8> {
    fs::read(Path::new("tests/inputs").join(path)).unwrap()
}

pub fn text(path: &str) -> String {
    String::from_utf8(bytes(path)).unwrap()
}

pub fn input(content: impl Into<Vec<u8>>) -> Input {
    Input::new("input", content)
}

/// `text` with `from`, which must be in it, replaced wherever it stands.
#[track_caller]
pub fn edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "`{from}` is not in the text");
    text.replace(from, to)
}

/// One text for several cases, each under its name.
pub fn cases(cases: impl IntoIterator<Item = (impl std::fmt::Display, String)>) -> String {
    cases.into_iter().map(|(name, shown)| format!("## {name}\n{}\n", shown.trim_end())).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn refusal<T>(result: Result<T, Error>) -> String {
    result.map(drop).expect_err("the input should be refused").to_string()
}

/// A name, and the one replacement that breaks a valid module.
pub type Break<'a> = (&'a str, &'a str, &'a str);

/// What `run` says about each way of breaking `valid`.
#[track_caller]
pub fn refusals<T>(valid: &str, breaks: &[Break], run: impl Fn(&Input) -> Result<T, Error>) -> String {
    run(&input(valid)).unwrap();
    let refused =
        |name, result: Result<T, Error>| result.err().unwrap_or_else(|| panic!("`{name}` was accepted")).to_string();
    cases(breaks.iter().map(|&(name, from, to)| (name, refused(name, run(&input(edit(valid, from, to)))))))
}

pub fn run_passes(text: &str, passes: &[Pass]) -> Result<(String, String), Error> {
    let input = input(text);
    let filtered = Filter { passes: passes.into(), ..Filter::default() }.run(&input)?;
    Ok((filtered.to_text(), filtered.report().into()))
}

pub fn json(input: &Input) -> serde_json::Value {
    serde_json::to_value(dxmeta::report::ShaderData::new("", &dxmeta::reflect(input).unwrap())).unwrap()
}

pub fn build(text: &str) -> Result<Vec<u8>, Error> {
    dxmeta::build(&input(text), &BuildOptions::default())
}

pub fn listing(binary: &[u8]) -> String {
    dxmeta::disassemble(&input(binary)).unwrap()
}

pub fn dump(container: &[u8]) -> String {
    Container::parse(&input(container)).unwrap().dump(Format::Text).unwrap()
}

pub fn parts(container: &[u8]) -> Vec<(String, Vec<u8>)> {
    Container::parse(&input(container)).unwrap().parts().map(|(name, data)| (name.to_string(), data.into())).collect()
}

pub fn part(container: &[u8], name: &str) -> Option<Vec<u8>> {
    parts(container).into_iter().find(|part| part.0 == name).map(|part| part.1)
}

pub fn part_names(container: &[u8]) -> String {
    parts(container).into_iter().map(|part| part.0).collect::<Vec<_>>().join(" ")
}

/// Runs a program on `stdin`; `None` if it is not installed.
pub fn piped(command: &mut Command, stdin: &[u8]) -> Option<Output> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().ok()?;
    // A program that fails early does not read its input.
    _ = child.stdin.take().unwrap().write_all(stdin);
    Some(child.wait_with_output().unwrap())
}

pub fn rebuild(listing: &str, original: &[u8]) -> Result<Vec<u8>, Error> {
    dxmeta::build(&input(listing), &BuildOptions { from: Some(&input(original)), sign: true, ..Default::default() })
}

/// A listing without its comments, other than those that are labels, and without its empty lines.
pub fn code_lines(listing: &str) -> Vec<String> {
    let comment = regex::Regex::new(r#"("[^"]*"|^; <label>:[0-9]+)|;[^\n]*"#).unwrap();
    let lines = listing.lines().map(|line| comment.replace_all(line, "$1").trim_end().to_string());
    lines.filter(|line| !line.is_empty()).collect()
}

pub fn disassembled(container: &[u8]) -> Vec<String> {
    code_lines(&listing(container))
}

/// The lines that went and came. Each run of them follows the unchanged line above it.
pub fn changes(before: &str, after: &str) -> String {
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    // How many lines the rest of one text has in common with the rest of the other.
    let mut common = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        common[i][j] = if old[i] == new[j] { common[i + 1][j + 1] + 1 } else { common[i + 1][j].max(common[i][j + 1]) };
    }
    let (mut shown, mut above, mut i, mut j) = (String::new(), None, 0, 0);
    while i < old.len() || j < new.len() {
        if old.get(i) == new.get(j) {
            (above, i, j) = (Some(format!("@ line {}: {:.60}", i + 1, old[i])), i + 1, j + 1);
            continue;
        }
        let goes = j == new.len() || i < old.len() && common[i + 1][j] >= common[i][j + 1];
        let change = if goes { format!("- {}", old[i]) } else { format!("+ {}", new[j]) };
        shown.extend(above.take().into_iter().chain([change]).map(|line| format!("{}\n", line.trim_end())));
        (i, j) = if goes { (i + 1, j) } else { (i, j + 1) };
    }
    shown
}
