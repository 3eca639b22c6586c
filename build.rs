//! Links the optimized command statically where it can. Loading libraries is otherwise a third of a typical run.
//!
//! `crt-static` does the same, but a package cannot ask for it.

use std::env::var;
use std::fs;
use std::path::Path;
use std::process::Command;

/// What Rust's standard library links on glibc.
const LIBRARIES: [&str; 7] = ["c", "m", "dl", "rt", "util", "pthread", "gcc_s"];
const ARCHIVES: [&str; 8] = ["c", "m", "dl", "rt", "util", "pthread", "gcc", "gcc_eh"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=DXMETA_LINK_DYNAMIC");
    let setting = |name| var(name).unwrap_or_default();
    let is_wanted = setting("PROFILE") == "release"
        && setting("TARGET").ends_with("linux-gnu")
        && setting("TARGET") == setting("HOST")
        && !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && setting("DXMETA_LINK_DYNAMIC").is_empty();
    if !is_wanted {
        return;
    }
    let Some(archives) = ARCHIVES.into_iter().map(quoted_archive).collect::<Option<Vec<_>>>() else { return };
    // The linker finds these scripts before the shared libraries of the same names.
    let folder = setting("OUT_DIR");
    for library in LIBRARIES {
        fs::write(format!("{folder}/lib{library}.so"), format!("GROUP({})", archives.join(" "))).unwrap();
    }
    for argument in ["-static", "-no-pie", &format!("-L{folder}")] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

fn quoted_archive(name: &str) -> Option<String> {
    let found = Command::new("cc").arg(format!("-print-file-name=lib{name}.a")).output().ok()?;
    let path = str::from_utf8(&found.stdout).ok()?.trim();
    Path::new(path).is_absolute().then(|| format!("\"{path}\""))
}
