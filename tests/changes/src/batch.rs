//! Writes the versions of some seeds as a crate under `target/`, and runs it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use flagpack_changes::Dice;

use crate::declare::edits;

const NAME: &str = "generated-changes";
const EDITS_PER_SEED: usize = 10;

const PRELUDE: &str = "\
#![allow(unused, non_snake_case)]

use std::collections::{BTreeMap, BTreeSet};

use flagpack::FlagPack;
use flagpack_changes::{Dice, Member, Program, Sample, Tree, Trial, change_one};
";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("it is in tests/changes")
}

/// Returns whether all went well.
pub fn run(seeds: Range<u64>) -> io::Result<bool> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(repository().join("target"), PathBuf::from);
    let target = std::path::absolute(target)?;
    let dir = target.join(NAME);
    write(&dir, seeds)?;
    let mut build = Command::new(env!("CARGO"));
    build.args(["rustc", "--quiet", "--manifest-path"]).arg(dir.join("Cargo.toml"));
    // Obeying `#[inline(always)]` is much of the build time, and changes no result.
    build.arg("--target-dir").arg(&target).args(["--", "-Cno-prepopulate-passes"]);
    let passed = build.status()?.success()
        && Command::new(target.join("debug").join(NAME)).status()?.success();
    if !passed {
        eprintln!("The versions of seed N are in {}/src/seed_N_*.rs.", dir.display());
    }
    Ok(passed)
}

fn write(dir: &Path, seeds: Range<u64>) -> io::Result<()> {
    let src = dir.join("src");
    if src.exists() {
        fs::remove_dir_all(&src)?;
    }
    fs::create_dir_all(&src)?;
    fs::write(dir.join("Cargo.toml"), manifest())?;
    fs::copy(repository().join("Cargo.lock"), dir.join("Cargo.lock"))?;
    let (mut modules, mut trials) = (String::new(), String::new());
    let mut add_module = |name: &str, source: String| {
        modules += &format!("mod {name};\n");
        fs::write(src.join(format!("{name}.rs")), format!("use super::*;\n{source}"))
    };
    for seed in seeds {
        let dice = &mut Dice::exact(seed);
        let (protocol, old) = (edits::protocol(dice), format!("seed_{seed}_old"));
        add_module(&old, protocol.source(None))?;
        for number in 0..EDITS_PER_SEED {
            let (edit, edited) = edits::edited(&protocol, dice);
            let (new, name, must_accept) =
                (format!("seed_{seed}_edit_{number}"), edit.name, edit.must_accept);
            add_module(&new, edited.source(Some((&old, &protocol))))?;
            trials += &format!(
                "Trial {{ seed: {seed}, edit: {name:?}, module: {new:?}, old: {old}::program, \
                 new: {new}::program, must_accept: {must_accept:?} }},\n"
            );
        }
    }
    let main =
        format!("fn main() -> std::process::ExitCode {{ flagpack_changes::run(&[\n{trials}]) }}");
    fs::write(src.join("main.rs"), format!("{PRELUDE}\n{modules}\n{main}\n"))
}

/// Its dependencies have the workspace's profile, so that those already built can be used.
fn manifest() -> String {
    let [flagpack, changes] = ["flagpack", "tests/changes"].map(|folder| repository().join(folder));
    format!(
        "[package]\nname = \"{NAME}\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\nflagpack = {{ path = {flagpack:?} }}\nflagpack-changes = {{ path = {changes:?} }}\n\n\
         [profile.dev]\ndebug = \"line-tables-only\"\n\n\
         [profile.dev.package.{NAME}]\ncodegen-units = 1\ndebug = false\nincremental = false\n"
    )
}
