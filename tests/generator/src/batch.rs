//! Writes families as a crate under `target/`, and runs it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::declare::Family;

const PRELUDE: &str = "\
// A warning from the derive is a failure. The code that makes values is not tidy.
#![deny(warnings)]
#![allow(unused, unused_comparisons)]

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;
use std::time::Duration;

use bytes::Bytes;
use flagpack::FlagPack;
use flagpack_generator::{Sequence, checks, context, roll_bytes, roll_text, with_context};
use flagpack_test_kit::standard::{Celsius, EntityId, Moment, Outcome, Peer, Slope, Suit};
use flagpack_test_kit::{Bcd, Dice, Millis, Roll, Sides};
";

/// What a batch is built for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It checks flagpack's laws in Rust.
    Laws,
    /// It takes the place of the harness in `tests/engines/run`.
    Ports,
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("it is in tests/generator")
}

/// Builds and runs `families`, and returns whether all went well. `languages` is for the ports.
pub fn run(families: &[Family], purpose: Purpose, languages: &[String]) -> io::Result<bool> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(repository().join("target"), PathBuf::from);
    let target = std::path::absolute(target)?;
    let name = if purpose == Purpose::Laws { "generated-laws" } else { "generated-ports" };
    let dir = target.join(name);
    write(&dir, name, families, purpose)?;

    let mut build = Command::new(env!("CARGO"));
    build.args(["rustc", "--quiet", "--manifest-path"]).arg(dir.join("Cargo.toml"));
    // Obeying `#[inline(always)]` is much of the build time, and changes no result.
    build.arg("--target-dir").arg(&target).args(["--", "-Cno-prepopulate-passes"]);

    let program = target.join("debug").join(name);
    let mut check = Command::new(&program);
    if purpose == Purpose::Ports {
        check = Command::new(repository().join("tests/engines/run"));
        check.args(languages).env("FLAGPACK_BATCH", program).env("FLAGPACK_WORK", dir.join("work"));
    }
    let passed = build.status()?.success() && check.status()?.success();
    if !passed {
        eprintln!("The declarations of seed N are in {}/src/seed_N.rs.", dir.display());
    }
    Ok(passed)
}

fn write(dir: &Path, name: &str, families: &[Family], purpose: Purpose) -> io::Result<()> {
    let src = dir.join("src");
    if src.exists() {
        fs::remove_dir_all(&src)?;
    }
    fs::create_dir_all(&src)?;
    fs::write(dir.join("Cargo.toml"), manifest(name, purpose))?;
    fs::copy(repository().join("Cargo.lock"), dir.join("Cargo.lock"))?;

    let (mut modules, mut entries) = (String::new(), String::new());
    for family in families {
        let Family { seed, items, impls, .. } = family;
        let (entry, usage) = match purpose {
            Purpose::Laws => (case(family), "CASE"),
            Purpose::Ports => (subject(family), "subject()"),
        };
        let source = format!("use super::*;\n\n{items}\n{impls}\n{entry}");
        fs::write(src.join(format!("seed_{seed}.rs")), source)?;
        modules += &format!("mod seed_{seed};\n");
        entries += &format!("seed_{seed}::{usage}, ");
    }
    let main = match purpose {
        Purpose::Laws => format!("-> std::process::ExitCode {{ checks::run(&[{entries}]) }}"),
        Purpose::Ports => {
            format!(
                "-> flagpack_engines::Outcome {{ flagpack_engines::run_batch(vec![{entries}]) }}"
            )
        }
    };
    fs::write(src.join("main.rs"), format!("{PRELUDE}\n{modules}\nfn main() {main}\n"))
}

/// Its dependencies have the workspace's profile, so that those already built can be used.
fn manifest(name: &str, purpose: Purpose) -> String {
    let path = |folder| format!("{{ path = {:?} }}", repository().join(folder));
    let mut dependencies = format!(
        "flagpack = {}\nflagpack-generator = {}\nflagpack-test-kit = {}\n",
        path("flagpack"),
        path("tests/generator"),
        path("tests/kit"),
    );
    if purpose == Purpose::Ports {
        dependencies += &format!("flagpack-engines = {}\n", path("tests/engines/harness"));
    }
    format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\nbytes = \"*\"\nglam = \"0.34\"\n{dependencies}\n\
         [profile.dev]\ndebug = \"line-tables-only\"\n\n\
         [profile.dev.package.{name}]\ncodegen-units = 1\ndebug = false\nincremental = false\n"
    )
}

fn case(family: &Family) -> String {
    let Family { seed, items, is_exact, may_overflow, has_fine_steps, .. } = family;
    let suitable = [
        ("values", true),
        ("deltas", family.has_delta),
        ("buffers", family.is_owned()),
        ("streams", family.can_stream()),
    ];
    let mut checks = String::new();
    for (check, _) in suitable.iter().filter(|(_, suits)| *suits) {
        checks += &format!("checks::{check}::<{}>, ", family.root_name());
    }
    format!(
        "pub const CASE: checks::Case = checks::Case {{ seed: {seed}, is_exact: {is_exact}, \
         may_overflow: {may_overflow}, has_fine_steps: {has_fine_steps}, \
         checks: &[{checks}], declarations: {items:?} }};\n"
    )
}

fn subject(family: &Family) -> String {
    let (root, items) = (family.root_name(), &family.items);
    let (snake_name, holds_bytes) = (root.to_lowercase(), items.contains("Bytes"));
    format!(
        "pub fn subject() -> flagpack_engines::Subject {{\n\
         flagpack_engines::Subject::generated::<{root}, {holds_bytes}>({snake_name:?}, {items:?})\n}}\n"
    )
}
