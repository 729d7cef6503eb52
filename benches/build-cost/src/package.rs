//! A generated crate, and the CPU time that cargo takes to build it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// The crates share one target folder, so each dependency is built once. The settings are in a
/// file so that `cargo build` in a crate's folder repeats the measured build.
const CARGO_CONFIG: &str = "[build]\ntarget-dir = 'target'\nincremental = false\n";

pub struct Package {
    name: String,
    source: String,
}

/// The folder that holds the crates. They stay there after a run, for profiling.
pub fn folder() -> PathBuf {
    harness::root().join("target/build-cost")
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
}

/// User and system seconds of all the child processes that have ended.
fn children_cpu_seconds() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

impl Package {
    pub fn create(name: String, dependencies: &str, source: String) -> Self {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n\n[workspace]\n\n\
             [profile.release]\nstrip = true\n\n[dependencies]\n{dependencies}\n"
        );
        write(&folder().join(".cargo/config.toml"), CARGO_CONFIG);
        write(&folder().join(&name).join("Cargo.toml"), &manifest);
        Self { name, source }
    }

    fn write_main(&self, source: &str) {
        write(&folder().join(&self.name).join("src/main.rs"), source);
    }

    /// Runs cargo, and returns its CPU seconds.
    fn cargo(&self, target: &Path, args: &[&str]) -> f64 {
        let mut cargo = harness::cargo(&folder().join(&self.name));
        let before = children_cpu_seconds();
        harness::run(cargo.env("CARGO_TARGET_DIR", target).args(args).arg("--quiet"));
        children_cpu_seconds() - before
    }

    /// CPU seconds to build the crate once its dependencies are built, and the program's bytes.
    pub fn build(&self, release: bool) -> (f64, u64) {
        let target = folder().join("target");
        let (profile, output) = if release { ("release", "release") } else { ("dev", "debug") };
        let build = ["build", "--profile", profile];
        self.write_main("fn main() {}\n");
        self.cargo(&target, &build);
        self.write_main(&self.source);
        let seconds = self.cargo(&target, &build);

        let program = target.join(output).join(&self.name);
        harness::run(&mut Command::new(&program));
        (seconds, fs::metadata(program).unwrap().len())
    }

    /// Elapsed and CPU seconds for a debug build of the crate and its dependencies, once downloaded.
    pub fn build_cold(&self) -> (f64, f64) {
        let target = folder().join(&self.name).join("target");
        self.write_main(&self.source);
        self.cargo(&target, &["fetch"]);
        self.cargo(&target, &["clean"]);
        let start = Instant::now();
        let cpu = self.cargo(&target, &["build"]);
        let elapsed = start.elapsed().as_secs_f64();
        harness::run(&mut Command::new(target.join("debug").join(&self.name)));
        (elapsed, cpu)
    }
}
