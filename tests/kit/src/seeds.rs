//! Runs a property on many seeds, and says which one failed.

use std::{env, panic};

use crate::Dice;

const DEFAULT_SEEDS: u64 = 256;

/// Runs `property` on the same seeds every time, counting from 0.
///
/// `FLAGPACK_SEEDS` sets how many there are, and `FLAGPACK_SEED` runs that one alone.
pub fn for_each_seed(dice: fn(u64) -> Dice, property: fn(&mut Dice)) {
    let seeds = match number_from_env("FLAGPACK_SEED") {
        Some(seed) => seed..=seed,
        None => {
            let count = number_from_env("FLAGPACK_SEEDS").unwrap_or(DEFAULT_SEEDS);
            0..=count.checked_sub(1).expect("FLAGPACK_SEEDS must be at least 1")
        }
    };
    for seed in seeds {
        if let Err(failure) = panic::catch_unwind(|| property(&mut dice(seed))) {
            eprintln!("seed {seed} failed; set FLAGPACK_SEED={seed} to run it alone");
            panic::resume_unwind(failure);
        }
    }
}

fn number_from_env(name: &str) -> Option<u64> {
    let text = env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|error| panic!("{name}={text}: {error}")))
}
