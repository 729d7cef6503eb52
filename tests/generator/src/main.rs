//! Makes random declarations from seeds, builds them in batches, and checks them.
//!
//! `docs/testing.md` says how to run it, and how to add a key.

mod batch;
mod declare;

use std::env;
use std::error::Error;
use std::ops::Range;

use self::batch::Purpose;
use self::declare::Family;

const USAGE: &str = "usage: flagpack-generator (SEED | FIRST..END) [ports [LANGUAGE...]]";

/// How many seeds are built as one crate. It bounds the compiler's memory.
const BATCH: usize = 25;

fn seeds(text: &str) -> Option<Range<u64>> {
    match text.split_once("..") {
        Some((first, end)) => Some(first.parse().ok()?..end.parse().ok()?),
        None => text.parse().ok().and_then(|seed: u64| Some(seed..seed.checked_add(1)?)),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = env::args().skip(1).collect();
    let (seeds, purpose, languages) = match &args[..] {
        [range] => (seeds(range), Purpose::Laws, &[][..]),
        [range, ports, rest @ ..] if ports == "ports" => (seeds(range), Purpose::Ports, rest),
        _ => return Err(USAGE.into()),
    };
    let families = seeds.ok_or(USAGE)?.map(Family::new);
    let mut families = families.filter(|it| it.is_portable || purpose == Purpose::Laws).peekable();
    if families.peek().is_none() {
        return Err("no seed to run; the ports take only the seeds that are portable".into());
    }

    let (mut seed_count, mut declarations, mut failed_batches) = (0, 0, 0);
    while families.peek().is_some() {
        let batch: Vec<_> = families.by_ref().take(BATCH).collect();
        let passed = batch::run(&batch, purpose, languages)?;
        seed_count += batch.len();
        declarations += batch.iter().map(Family::declaration_count).sum::<usize>();
        failed_batches += usize::from(!passed);
        println!(
            "seeds {} to {} {}; so far {declarations} declarations from {seed_count} seeds",
            batch[0].seed,
            batch[batch.len() - 1].seed,
            if passed { "passed" } else { "FAILED" },
        );
    }
    match failed_batches {
        0 => Ok(()),
        count => Err(format!("failed batches: {count}").into()),
    }
}
