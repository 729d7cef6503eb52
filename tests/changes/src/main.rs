//! Makes a protocol from each seed, edits it in several ways, and builds all the versions with the
//! real derive. Values then cross in each direction that `changes_since` calls safe.
//!
//! `docs/versioning.md` says how to run it.

mod batch;
mod declare;

use std::env;
use std::error::Error;
use std::ops::Range;

const USAGE: &str = "usage: flagpack-changes (SEED | FIRST..END)";

/// How many seeds are built as one crate. It bounds the compiler's memory.
const BATCH: usize = 10;

fn seeds(text: &str) -> Option<Range<u64>> {
    match text.split_once("..") {
        Some((first, end)) => Some(first.parse().ok()?..end.parse().ok()?),
        None => text.parse().ok().and_then(|seed: u64| Some(seed..seed.checked_add(1)?)),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = env::args().skip(1).collect();
    let [range] = &args[..] else { return Err(USAGE.into()) };
    let seeds = seeds(range).filter(|seeds| !seeds.is_empty()).ok_or(USAGE)?;
    let mut failed_batches = 0;
    for first in seeds.clone().step_by(BATCH) {
        let batch = first..seeds.end.min(first.saturating_add(BATCH as u64));
        let passed = batch::run(batch.clone())?;
        println!("seeds {batch:?} {}", if passed { "passed" } else { "FAILED" });
        failed_batches += usize::from(!passed);
    }
    match failed_batches {
        0 => Ok(()),
        count => Err(format!("failed batches: {count}").into()),
    }
}
