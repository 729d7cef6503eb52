//! The compile errors. `TRYBUILD=overwrite cargo test -p flagpack-ui` records them again.

#![cfg(test)]

use std::process::Command;

/// The compiler that recorded `rustc/`. Others word and lay out their errors differently.
const RECORDED_BY: &str = "rustc 1.95.";

/// The errors that the derive words itself, which are the same on every compiler.
#[test]
fn macro_errors() {
    trybuild::TestCases::new().compile_fail("macro/*.rs");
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
    trybuild::TestCases::new().compile_fail("rustc/*.rs");
}
