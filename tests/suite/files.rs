//! Where output goes, and what a signal does to it.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::*;

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.ll"), bytes("spellings/plain.ll")).unwrap();
    folder
}

/// Runs a line of shell, in which `$0` is the command.
fn shell(folder: &TempDir, line: &str) -> bool {
    Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_dxmeta")]).current_dir(folder).status().unwrap().success()
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn translated() -> String {
    dxmeta::translate(&input(bytes("spellings/plain.ll"))).unwrap()
}

#[test]
fn an_open_file_is_written_where_it_stands() {
    let folder = folder();
    symlink("/dev/stderr", folder.path().join("alias")).unwrap();
    let own = cfg!(target_os = "linux").then_some(("/proc/self/fd/5", 5));
    for (path, descriptor) in [("/dev/stderr", 2), ("alias", 2), ("/dev/fd/5", 5)].into_iter().chain(own) {
        assert!(shell(&folder, &format!("echo before > log; \"$0\" in.ll -o {path} {descriptor}>> log")));
        assert_eq!(read(&folder, "log"), format!("before\n{}", translated()), "{path}");
    }
    assert!(shell(&folder, "{ echo before; \"$0\" in.ll -o /dev/stdout; echo after; } > log"));
    assert_eq!(read(&folder, "log"), format!("before\n{}after\n", translated()));
}

#[test]
fn links_are_followed_to_a_file_that_is_yet_to_be_made() {
    let folder = folder();
    assert!(shell(&folder, "mkdir sub; ln -s new.ll sub/second; ln -s sub/second first; \"$0\" in.ll -o first"));
    assert!(folder.path().join("first").is_symlink());
    assert_eq!(read(&folder, "sub/new.ll"), translated());
    assert!(!shell(&folder, "ln -s loop loop; \"$0\" in.ll -o loop 2> log"));
    assert_eq!(read(&folder, "log"), "error: cannot write loop: too many levels of links\n");
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    let folder = folder();
    let path = folder.path().join("out.ll");
    fs::write(&path, "old").unwrap();
    // Only root can give it away; anyone else sees that it stays theirs.
    _ = chown(&path, Some(12345), Some(12346));
    let owner = || path.metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    assert!(shell(&folder, "\"$0\" in.ll -o out.ll"));
    assert_eq!((owner(), read(&folder, "out.ll")), (before, translated()));
}

#[test]
fn a_signal_ends_a_batch_that_is_waiting_for_input() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = folder();
        assert!(shell(&folder, "mkfifo slow.ll"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxmeta"));
        command.args(["in.ll", "slow.ll", "--out-dir", "out"]).env("RAYON_NUM_THREADS", "1").stderr(Stdio::null());
        let mut child = command.current_dir(&folder).spawn().unwrap();
        // Its one thread opens the pipe once the first file is written.
        let pipe = fs::File::create(folder.path().join("slow.ll")).unwrap();
        assert!(shell(&folder, &format!("kill -{name} {}", child.id())));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        drop(pipe);
        assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    }
}

#[test]
fn control_characters_of_an_excerpt_are_escaped() {
    let shown =
        refusal(dxmeta::check(&input("!0 = !{!\"\u{9B}2J\u{1B}[0m\u{202E}\", ?}\n!dx.resources = !{!0} ?"), None));
    assert!(!shown.contains(|it| it != '\n' && dxmeta::acts_on_terminal(it)), "{shown:?}");
    let shown = refusal("CBV(b0) /* \u{9B}2J */ ?".parse::<dxmeta::root_signature::RootSignature>());
    assert!(
        shown.contains("1 | CBV(b0) /* \\u{9b}2J */ ?\n  |                        ^") && shown.contains(":1:19"),
        "{shown}"
    );
}
