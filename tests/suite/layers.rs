//! Each folder of `src` uses only those above it in `docs/architecture.md`.

use std::fs;
use std::path::Path;

/// The folders on one line may use each other.
const LAYERS: [&str; 12] = [
    "diagnostic",
    "dxil",
    "ir",
    "text",
    "bitcode",
    "shader",
    "root_signature",
    "container",
    "front",
    "passes",
    "emit check report",
    "jobs",
];

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => {
            fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

#[test]
fn dependencies_point_one_way() {
    let import = regex::Regex::new(r"crate::(?:\{([^}]*)\}|([A-Za-z_]+))").unwrap();
    for (depth, folder) in
        LAYERS.iter().enumerate().flat_map(|(depth, line)| line.split(' ').map(move |it| (depth, it)))
    {
        let code = code_in(&Path::new("src").join(folder));
        let lists = import.captures_iter(&code).map(|found| found.extract::<1>().1[0]);
        for used in lists.flat_map(|list| list.split(',')).filter_map(|path| path.trim().split("::").next()) {
            let is_above = LAYERS[..=depth].iter().any(|line| line.split(' ').any(|above| above == used));
            assert!(is_above || ["", "seeded"].contains(&used), "src/{folder} uses crate::{used}");
        }
    }
}
