//! Compares a driver's results with the answers that Rust gave.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::{Files, Outcome, Subject};

/// How many failures are shown for each type and group.
const SHOWN: usize = 2;

pub fn check(dir: &Path, files: &Files, subjects: &[Subject]) -> Outcome {
    let read =
        |name| fs::read_to_string(dir.join(name)).map_err(|error| format!("{name}: {error}"));
    let (vectors, expected) = (read(files.requests)?, read(files.expected)?);
    let results = read(files.results)?;
    let (asked, answered) = (vectors.lines().count(), results.lines().count());
    let (mut counts, mut failures) = (BTreeMap::new(), BTreeMap::new());
    let lines = vectors.lines().zip(expected.lines()).zip(results.lines());
    for (i, ((vector, expected), result)) in lines.enumerate() {
        let (group, expected) =
            expected.split_once('\t').ok_or("an expected answer has no group")?;
        let is_excused = result == "unheld" && expected.starts_with("error");
        let group =
            if is_excused { "refused sooner, for a value that it cannot hold" } else { group };
        *counts.entry(group).or_insert(0) += 1;
        if !is_excused && !agrees(expected, result) {
            let failed = failures.entry((vector.split('\t').next(), group)).or_insert(0);
            *failed += 1;
            if *failed <= SHOWN {
                println!("{}:{} ({group}): {vector:.400}", files.requests, i + 1);
                println!("  expected {expected:.400}\n     found {result:.400}");
            }
        }
    }
    for (group, count) in counts {
        println!("{count:>7} {group}");
    }
    for Subject { name, declarations, .. } in subjects {
        if !declarations.is_empty() && failures.keys().any(|(failed, _)| *failed == Some(name)) {
            let seed = name.trim_start_matches(char::is_alphabetic);
            println!("{declarations}");
            println!(
                "seed {seed} failed; rerun it: cargo run -p flagpack-generator -- {seed} ports"
            );
        }
    }
    match failures.values().sum::<usize>() {
        _ if asked == 0 || asked != answered => {
            Err(format!("{answered} answers to the {asked} lines of {}", files.requests).into())
        }
        0 => Ok(()),
        failed => Err(format!("{failed} of the {asked} lines of {} failed", files.requests).into()),
    }
}

/// Dots stand for any text: where Rust shortens a path, and for the place of `BufferFull`.
fn agrees(expected: &str, result: &str) -> bool {
    match expected.split_once("..") {
        Some((start, end)) => result.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => expected == result,
    }
}
