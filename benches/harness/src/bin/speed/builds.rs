//! Builds the programs, in each way that is timed.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;

use crate::workloads::Profile;

/// One way to build the programs of a profile.
pub struct Build {
    /// Its folder in `target/speed`.
    name: &'static str,
    pub profile: Profile,
    cargo_args: &'static [&'static str],
}

/// `unwrapped!` in `src/contender.rs` explains the two release builds.
pub const BUILDS: [Build; 3] = [
    Build {
        name: "moved",
        profile: Profile::Release,
        cargo_args: &["--release", "--package=flagpack-benches"],
    },
    Build {
        name: "borrowed",
        profile: Profile::Release,
        cargo_args: &["--release", "--package=flagpack-benches", "--features=borrowed"],
    },
    Build { name: "dev", profile: Profile::Dev, cargo_args: &["--package=flagpack-debug-benches"] },
];

impl Build {
    fn folder(&self) -> PathBuf {
        harness::root().join("target/speed").join(self.name)
    }

    pub fn path(&self, program: &str) -> PathBuf {
        self.folder().join(format!("{program}{EXE_SUFFIX}"))
    }

    /// Builds `programs`, and copies them to where the next build cannot replace them.
    pub fn compile(&self, programs: &[String]) {
        if programs.is_empty() {
            return;
        }
        let bins = programs.iter().map(|program| format!("--bin={program}"));
        harness::run(harness::cargo(harness::root()).arg("build").args(self.cargo_args).args(bins));

        let output = harness::root().join(match self.profile {
            Profile::Release => "target/release",
            Profile::Dev => "target/debug",
        });
        fs::create_dir_all(self.folder()).unwrap();
        for program in programs {
            fs::copy(output.join(format!("{program}{EXE_SUFFIX}")), self.path(program)).unwrap();
        }
    }
}
