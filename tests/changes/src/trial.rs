//! Asks `changes_since` about each edit, and checks its answer with values.

use std::process::ExitCode;

use flagpack_export::Lang;

use crate::{Dice, Program};

/// The share of directions that must be called safe. One that refused all would be sound too.
const PERCENT_ACCEPTED: usize = 15;
/// The share of the other directions in which a value must go wrong, or the values prove little.
const PERCENT_CONFIRMED: usize = 60;
/// A single seed has too few directions for those shares to mean anything.
const ENOUGH_DIRECTIONS: usize = 100;

/// A protocol, before and after one edit.
pub struct Trial {
    pub seed: u64,
    pub edit: &'static str,
    /// The module that declares the new version.
    pub module: &'static str,
    pub old: fn() -> Program,
    pub new: fn() -> Program,
    /// Whether `reads_old`, and whether `read_by_old`, must hold for such an edit.
    pub must_accept: [bool; 2],
}

#[derive(Default)]
struct Tally {
    accepted: usize,
    values: usize,
    refused: usize,
    confirmed: usize,
    failures: usize,
}

/// How many values crossed, or the first that did not.
fn cross(writer: &Program, reader: &Program, seed: u64) -> Result<usize, String> {
    let mut count = 0;
    for (index, channel) in writer.channels.iter().enumerate() {
        let other = reader.channels.get(index).ok_or("the reader takes no deltas")?;
        let messages = (channel.write)(&mut Dice::exact(seed));
        // What the writer means is what it would read itself, after any rounding.
        let (meant, read) = ((channel.read)(&messages), (other.read)(&messages));
        for ((bytes, meant), read) in messages.iter().zip(meant).zip(read) {
            let meant = meant
                .map_err(|error| format!("the writer cannot read its own {bytes:02x?}: {error}"))?;
            if !read.as_ref().is_ok_and(|read| meant.is_read_as(read)) {
                let form = if index == 0 { "the full form" } else { "the packet" };
                return Err(format!(
                    "{form} {bytes:02x?}\n  means {meant:?}\n  and is read as {read:?}"
                ));
            }
            count += 1;
        }
    }
    Ok(count)
}

fn check(trial: &Trial, tally: &mut Tally) {
    let (old, new) = ((trial.old)(), (trial.new)());
    let [old_json, new_json] = [&old, &new].map(|it| it.export.generate(Lang::Json).unwrap());
    let changes = new.export.changes_since(&old_json).unwrap();
    let mut faults = Vec::new();
    if !new.export.changes_since(&new_json).unwrap().is_empty() {
        faults.push("it differs from itself".to_owned());
    }
    // Undoing an edit crosses the same two ways.
    let undone = old.export.changes_since(&new_json).unwrap();
    if (undone.read_by_old(), undone.reads_old()) != (changes.reads_old(), changes.read_by_old()) {
        faults.push(format!("undoing it gives another verdict:\n{undone}"));
    }
    let directions = [
        ("reads_old", changes.reads_old(), &old, &new),
        ("read_by_old", changes.read_by_old(), &new, &old),
    ];
    for ((name, is_safe, writer, reader), must_accept) in
        directions.into_iter().zip(trial.must_accept)
    {
        match (is_safe, cross(writer, reader, trial.seed)) {
            (true, Err(value)) => faults.push(format!("{name} is true, but {value}")),
            (true, Ok(count)) => {
                tally.accepted += usize::from(count > 0);
                tally.values += count;
            }
            (false, _) if must_accept => faults.push(format!("{name} is false")),
            (false, outcome) => {
                tally.refused += 1;
                tally.confirmed += usize::from(outcome.is_err());
            }
        }
    }
    if !faults.is_empty() {
        let Trial { seed, edit, module, .. } = trial;
        eprintln!("seed {seed}, {edit}, in `{module}`:\n{changes}\n{}\n", faults.join("\n"));
        tally.failures += 1;
    }
}

pub fn run(trials: &[Trial]) -> ExitCode {
    let mut tally = Tally::default();
    trials.iter().for_each(|trial| check(trial, &mut tally));
    let Tally { accepted, values, refused, confirmed, failures } = tally;
    let directions = 2 * trials.len();
    println!(
        "{} edits: {accepted} directions called safe, and crossed by {values} values; \
         {refused} called breaks, and {confirmed} of those seen to break",
        trials.len()
    );
    let proves_little = directions >= ENOUGH_DIRECTIONS
        && (100 * accepted < PERCENT_ACCEPTED * directions
            || 100 * confirmed < PERCENT_CONFIRMED * refused);
    if proves_little {
        eprintln!(
            "at least {PERCENT_ACCEPTED}% must be called safe, and {PERCENT_CONFIRMED}% of the breaks be seen"
        );
    }
    if failures > 0 || proves_little { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
