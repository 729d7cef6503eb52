//! The runtime's modules are layers, and each uses only those below it.

use std::fs;
use std::path::{Path, PathBuf};

/// Lowest first. The modules of one layer may use each other.
const LAYERS: &[&[&str]] = &[
    &["format"],
    &["error"],
    &["schema"],
    &["io"],
    &["codec", "types"],
    &["record"],
    &["patch"],
    &["api"],
    &["inspect"],
    &["net"],
    &["delta"],
    &["private"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

/// The name after each `crate::` outside comments, and outside macros that other crates expand.
fn modules_used_by(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines
        .filter(|line| !line.contains("$crate::private"))
        .flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn imports_run_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("flagpack-core/src");
    let mut imports = 0;
    for file in rust_files(&source).iter().filter(|file| !file.ends_with("src/lib.rs")) {
        let top = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap();
        let layer = layer_of(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        for used in modules_used_by(&fs::read_to_string(file).unwrap()) {
            let is_below = layer_of(used).is_some_and(|other| other <= layer);
            assert!(is_below, "{} uses `crate::{used}`", file.display());
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}
