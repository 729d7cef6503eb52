//! What the benchmark programs and their runners share: the timer, the score that a program
//! prints, and the way to call cargo.

mod score;
mod timer;

use std::path::Path;
use std::process::{Command, exit};

pub use score::Score;
pub use timer::{keep, time};

/// The `benches` folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this package is in `benches`")
}

/// A cargo command that runs in `dir`, and builds into its `target` folder.
pub fn cargo(dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(dir).env("CARGO_TARGET_DIR", dir.join("target"));
    command
}

/// Runs `command` with its errors shown, and returns what it prints. Exits if it fails.
pub fn run(command: &mut Command) -> String {
    match command.stderr(std::process::Stdio::inherit()).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into(),
        Ok(output) => fail(&format!("{command:?} failed: {}", output.status)),
        Err(error) => fail(&format!("{command:?} did not start: {error}")),
    }
}

/// Prints `message`, and exits with an error.
pub fn fail(message: &str) -> ! {
    eprintln!("{message}");
    exit(1)
}

/// The folder of the real data, if there is one.
pub fn corpus() -> Option<std::path::PathBuf> {
    std::env::var_os("FLAGPACK_CORPUS").map(Into::into)
}

/// A line that says which data a run has used.
pub fn data_origin() -> &'static str {
    match corpus() {
        Some(_) => "Data: the real vbGORE maps and Quake updates.",
        None => "Data: GENERATED tiles and updates, since FLAGPACK_CORPUS is not set.",
    }
}
