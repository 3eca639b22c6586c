//! Links the optimized command statically where it can. Loading libraries is otherwise a quarter of a typical run.
//!
//! `crt-static` does the same, but a package cannot ask for it.

use std::env::var;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The parts of glibc that Rust's standard library links.
const GLIBC: [&str; 6] = ["c", "m", "dl", "rt", "util", "pthread"];
/// It also links GCC's runtime, whose archives are not named as its shared library is.
const GCC_SHARED: &str = "gcc_s";
const GCC_ARCHIVES: [&str; 2] = ["gcc", "gcc_eh"];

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
    let archives: Option<Vec<_>> = GLIBC.into_iter().chain(GCC_ARCHIVES).map(quoted_archive).collect();
    let Some(archives) = archives else { return };
    // The linker finds these scripts before the shared libraries of the same names.
    let (folder, script) = (setting("OUT_DIR"), format!("GROUP({})", archives.join(" ")));
    for library in GLIBC.into_iter().chain([GCC_SHARED]) {
        fs::write(format!("{folder}/lib{library}.so"), &script).unwrap();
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
