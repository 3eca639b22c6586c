//! The command: its spellings, files and exit statuses.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::*;

/// A folder with a good module, a bad one and a container.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, source) in [
            ("good.ll", "spellings/plain.ll"),
            ("bad.ll", "errors/overlap.ll"),
            ("shader.dxil", "compiled/root-tables.dxil"),
        ] {
            fs::write(folder.0.path().join(name), bytes(source)).unwrap();
        }
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxmeta"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// The exit status, standard output and standard error. The good module is on standard input.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = piped(&mut self.command(arguments), &bytes("spellings/plain.ll")).unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8_lossy(&output.stdout).into(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn transcript(&self, calls: &[&str]) -> String {
        cases(calls.iter().map(|arguments| {
            let (status, output, errors) = self.run(arguments);
            (format!("dxmeta {arguments} (exit {status})"), output + &errors)
        }))
    }
}

fn translated() -> String {
    dxmeta::translate(&input(bytes("spellings/plain.ll"))).unwrap()
}

#[test]
fn help() {
    snapshot!("help", Folder::new().transcript(&["--help", "build -h", "parts strip -h"]));
}

#[test]
fn the_spellings_of_opt() {
    let calls = [
        "",
        "-",
        "good.ll",
        "-S -dxil-metadata-emit",
        "--S --dxil-translate-metadata -o -",
        "-passes=dxil-translate-metadata",
        "--passes dxil-resource-implicit-binding,dxil-metadata-emit -S -S",
    ];
    for arguments in calls {
        assert_eq!(Folder::new().run(arguments), (0, translated(), String::new()), "{arguments}");
    }
    assert!(Folder::new().run("-mtriple=dxil-pc-shadermodel6.8-library").1.contains("!{!\"lib\", i32 6, i32 8}"));
}

#[test]
fn transcripts() {
    let calls = [
        "-dxil-pretty-printer -disable-output",
        "-passes=instcombine",
        "good.ll bad.ll",
        "good.ll ./good.ll --out-dir out",
        "-S reflect",
        "reflct good.ll",
        "check good.ll bad.ll shader.dxil",
        "props decode 4108 4",
        "props decode -1 0x10",
        "props decode 4108",
        "props encode RWTexture2D<float4>",
        "props merge 4108 4 36876 4",
        "props merge 4108 4 4108 8",
        "parts strip shader.dxil -o out",
        "sign shader.dxil --verify",
    ];
    snapshot!("transcripts", Folder::new().transcript(&calls));
}

#[test]
fn an_output_is_replaced_whole_or_left_alone() {
    let folder = Folder::new();
    assert_eq!(folder.run("bad.ll -o good.ll").0, 1);
    assert_eq!(folder.read("good.ll"), bytes("spellings/plain.ll"));
    assert_eq!(folder.run("good.ll -o good.ll").0, 0);
    assert_eq!(folder.read("good.ll"), translated().as_bytes());
    assert_eq!(folder.run("good.ll -o missing/out.ll").0, 1);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3, "no temporary file is left");
}

#[cfg(unix)]
#[test]
fn a_signal_during_a_write_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    let arguments = ["-c", "ulimit -c 0; ulimit -f 1; exec \"$0\" good.ll -o bad.ll", env!("CARGO_BIN_EXE_dxmeta")];
    assert!(!Command::new("sh").args(arguments).current_dir(&folder.0).output().unwrap().status.success());
    assert_eq!(folder.read("bad.ll"), bytes("errors/overlap.ll"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_batch_goes_on_past_a_bad_file() {
    let folder = Folder::new();
    let (status, _, errors) = folder.run("bad.ll missing.ll good.ll --out-dir out/deep");
    assert!(status == 1 && errors.ends_with("2 of 3 files failed\n"), "{errors}");
    assert_eq!(folder.read("out/deep/good.ll"), translated().as_bytes());
    let (status, output, _) = folder.run("reflect --format json bad.ll shader.dxil good.ll");
    let shaders = serde_json::from_str::<serde_json::Value>(&output).unwrap()["shaders"].take();
    assert_eq!(
        (status, shaders[0]["file"].as_str(), shaders[1]["file"].as_str()),
        (1, Some("shader.dxil"), Some("good.ll"))
    );
}

#[test]
fn reflecting_a_listing_without_names_points_to_the_container() {
    let folder = Folder::new();
    let output = piped(&mut folder.command("reflect"), &bytes("compiled/stripped.ll")).unwrap();
    assert!(
        output.status.success()
            && String::from_utf8(output.stderr).unwrap().contains("DXC keeps them in the container")
    );
}

#[test]
fn either_flag_leaves_the_debug_part_out() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("debug.ll"), text("checked.ll") + "@debug = constant i32 1, section \"ILDB\"")
        .unwrap();
    for (flags, is_kept) in [
        ("", false),
        ("--embed-debug", true),
        ("--embed-debug --strip-debug", false),
        ("--embed-debug --slim-debug", false),
    ] {
        assert_eq!(folder.run(&format!("build debug.ll -o out {flags}")).0, 0);
        assert_eq!(part(&folder.read("out"), "ILDB").is_some(), is_kept, "{flags}");
    }
}

#[test]
fn completions_and_the_man_page_have_every_command() {
    for arguments in ["generate completions bash", "generate completions zsh", "generate man"] {
        let text = Folder::new().run(arguments).1.replace("\\-", "-");
        assert!(
            ["--out-dir", "--root-signature", "--embed-debug", "--wrap"].iter().all(|option| text.contains(option)),
            "{arguments}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_links_and_pipes() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    assert_eq!(folder.run("-o /dev/null"), (0, String::new(), String::new()));
    assert_eq!(folder.run("-o /dev/stdout").1, translated());
    assert_eq!(
        folder.run("-o /dev/full"),
        (1, String::new(), "error: cannot write /dev/full: No space left on device (os error 28)\n".into())
    );

    let (file, link) = (folder.0.path().join("bad.ll"), folder.0.path().join("link"));
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(folder.run("-o link").0, 0);
    assert!(link.is_symlink() && folder.read("bad.ll") == translated().as_bytes());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("good.ll").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
