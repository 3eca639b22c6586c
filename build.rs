//! Link options that shorten the command's start, which is most of a typical run.

use std::env::var;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native_glibc =
        var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) && var("TARGET") == var("HOST");
    if !is_native_glibc || var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static")) {
        return;
    }
    // At a fixed address, the loader has nothing to relocate.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the unwinder linked in, there is one library less to load.
    let unwinder = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    if unwinder.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_absolute()) {
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,-Bstatic,--whole-archive,-lgcc_eh,--pop-state");
    }
}
