//! Runs the commands that the docs show. The Rust block of `docs/recipes.md` is a doctest.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn needs_other_tools(script: &str) -> bool {
    ["clang-", "FileCheck", "jq "].iter().any(|tool| script.contains(tool))
}

/// Runs the `sh` blocks of a page that `is_wanted` accepts, in turn, beside a copy of the examples.
fn run(page: &str, examples: &str, is_wanted: impl Fn(&str) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join(examples)).unwrap();
    for example in fs::read_dir("examples").unwrap().map(Result::unwrap) {
        fs::copy(example.path(), folder.path().join(examples).join(example.file_name())).unwrap();
    }
    let tools = Path::new(env!("CARGO_BIN_EXE_dxmeta")).parent().unwrap();
    let (path, page) =
        (format!("{}:{}", tools.display(), env::var("PATH").unwrap()), fs::read_to_string(page).unwrap());
    let scripts = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let scripts: Vec<_> = scripts.filter(|script| is_wanted(script)).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let output = Command::new("bash")
            .args(["-eo", "pipefail", "-c", script])
            .current_dir(&folder)
            .env("PATH", &path)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{script}\n{}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
        );
    }
}

#[test]
fn the_readme() {
    run("README.md", "examples", |script| !script.contains("cargo "));
}

#[test]
fn the_recipes_that_need_no_other_tool() {
    run("docs/recipes.md", "", |script| !needs_other_tools(script));
}

#[test]
#[ignore = "needs Debian's clang-19, clang-22, llvm-22-tools and jq; .ci/run installs them and runs this"]
fn the_recipes_that_need_other_tools() {
    run("docs/recipes.md", "", needs_other_tools);
}
