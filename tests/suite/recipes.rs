//! Runs the commands of `docs/recipes.md`. Its Rust block is a doctest.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// A recipe that names one of these is left out where it is not installed.
const OUTSIDE_TOOLS: [&str; 3] = ["clang-19", "FileCheck-22", "/usr/lib/llvm-22/bin/lit"];

#[test]
fn each_recipe_works() {
    let folder = tempfile::tempdir().unwrap();
    for example in fs::read_dir("examples").unwrap().map(Result::unwrap) {
        fs::copy(example.path(), folder.path().join(example.file_name())).unwrap();
    }
    let path = format!(
        "{}:{}",
        Path::new(env!("CARGO_BIN_EXE_dxmeta")).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let is_missing = |tool: &&str| Command::new(tool).arg("--version").output().is_err();
    let missing: Vec<_> = OUTSIDE_TOOLS.into_iter().filter(is_missing).collect();

    let page = fs::read_to_string("docs/recipes.md").unwrap();
    let scripts = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    for script in scripts.filter(|script| !missing.iter().any(|tool| script.contains(tool))) {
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
    assert!(folder.path().join("shipped.dxil").exists());
}
