//! The compile errors. `TRYBUILD=overwrite cargo test --test ui` records them again.

use std::process::Command;

/// The compiler that recorded `tests/ui/rustc`. Others word and lay out their errors differently.
const RECORDED_BY: &str = "rustc 1.95.";

#[test]
fn compile_errors() {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;

    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/macro/*.rs");
    if version.starts_with(RECORDED_BY.as_bytes()) {
        cases.compile_fail("tests/ui/rustc/*.rs");
    } else {
        eprintln!("tests/ui/rustc is left out: it was recorded by {RECORDED_BY}x");
    }
}
