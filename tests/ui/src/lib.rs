//! The compile errors. `TRYBUILD=overwrite cargo test -p flagpack-ui` records them again.

#![cfg(test)]

use std::process::Command;

/// The compiler that recorded `rustc/`. Others word and lay out their errors differently.
const RECORDED_BY: &str = "rustc 1.95.";

/// Checks each case in `folder` against its `.stderr` file.
fn none_compiles(folder: &str) {
    // trybuild passes if a pattern matches nothing, as it would after the folder was moved.
    assert!(std::fs::read_dir(folder).unwrap().next().is_some(), "{folder} has no cases");
    trybuild::TestCases::new().compile_fail(format!("{folder}/*.rs"));
}

/// The errors that the derive words itself, which are the same on every compiler.
#[test]
fn macro_errors() {
    none_compiles("macro");
}

/// The errors that come from trait bounds and constant assertions.
#[test]
fn rustc_errors() {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    assert!(
        version.starts_with(RECORDED_BY),
        "tests/ui/rustc was recorded by {RECORDED_BY}x, and this is {}. Use that compiler, or \
         change RECORDED_BY and record the errors again.",
        version.trim()
    );
    none_compiles("rustc");

    let built = trybuild::TestCases::new();
    built.pass("src/compiles.rs");
    built.compile_fail("built/*.rs");
}
