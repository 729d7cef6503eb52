//! Quake's entity update (protocol 15): a flags word whose second byte is optional, an entity
//! number whose width a bit chooses, and floats that travel as scaled integers.
//!
//! ```text
//! cargo run --example quake_entity                  # encodes one update and explains it
//! cargo run --example quake_entity -- updates.bin   # summarises updates stored back to back
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::collections::BTreeSet;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use flagpack::FlagPack;

/// Coordinates are in eighths of a unit, and angles in 256ths of a turn (1.40625 degrees).
/// Quake casts both to an integer, which truncates.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u16, extend = [0], always = [7])]
#[rustfmt::skip]
pub struct EntityUpdate {
    #[flag(bit = 14, narrow = u8)]                                         pub entity: u16,
    #[flag(bit = 10)]                                                      pub model: Option<u8>,
    #[flag(bit = 6)]                                                       pub frame: Option<u8>,
    #[flag(bit = 11)]                                                      pub colormap: Option<u8>,
    #[flag(bit = 12)]                                                      pub skin: Option<u8>,
    #[flag(bit = 13)]                                                      pub effects: Option<u8>,
    #[flag(bit = 1)] #[wire(as = i16, scale = 0.125, round = trunc)]       pub x: Option<f32>,
    #[flag(bit = 8)] #[wire(as = i8, scale = 1.40625, round = trunc, wrap)]pub pitch: Option<f32>,
    #[flag(bit = 2)] #[wire(as = i16, scale = 0.125, round = trunc)]       pub y: Option<f32>,
    #[flag(bit = 4)] #[wire(as = i8, scale = 1.40625, round = trunc, wrap)]pub yaw: Option<f32>,
    #[flag(bit = 3)] #[wire(as = i16, scale = 0.125, round = trunc)]       pub z: Option<f32>,
    #[flag(bit = 9)] #[wire(as = i8, scale = 1.40625, round = trunc, wrap)]pub roll: Option<f32>,
    #[flag(bit = 5)]                                                       pub no_lerp: bool,
}

fn show_one() -> Result<(), Box<dyn Error>> {
    let update = EntityUpdate {
        entity: 300,
        frame: Some(15),
        x: Some(229.99),
        yaw: Some(271.0),
        ..EntityUpdate::default()
    };
    let bytes = flagpack::to_vec(&update)?;
    let table = flagpack::explain::<EntityUpdate>(&bytes);
    write!(io::stdout(), "{update:?}\n\n{} bytes:\n{table}", bytes.len())?;
    Ok(())
}

fn summarise(bytes: &[u8]) -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let (mut records, mut entities, mut written) = (0, BTreeSet::new(), Vec::new());
    let mut bounds: [Option<(f32, f32)>; 3] = [None; 3];
    let mut rest = bytes;
    while !rest.is_empty() {
        let update: EntityUpdate = match flagpack::take(&mut rest) {
            Ok(update) => update,
            Err(error) => {
                write!(out, "{}", flagpack::explain::<EntityUpdate>(rest))?;
                let start = bytes.len() - rest.len();
                return Err(format!("record {records}, from byte {start}: {error}").into());
            }
        };
        records += 1;
        entities.insert(update.entity);
        for (bound, value) in bounds.iter_mut().zip([update.x, update.y, update.z]) {
            if let Some(value) = value {
                let (min, max) = bound.unwrap_or((value, value));
                *bound = Some((min.min(value), max.max(value)));
            }
        }
        flagpack::to_buf(&update, &mut written)?;
    }
    writeln!(out, "records: {records}\nentities: {}", entities.len())?;
    for (axis, bound) in ["x", "y", "z"].into_iter().zip(bounds) {
        if let Some((min, max)) = bound {
            writeln!(out, "{axis}: {min} to {max}")?;
        }
    }
    // A sender may use a wider form than it needs, which is read but never written.
    let verdict = if written == bytes { "identical" } else { "in a shorter form" };
    writeln!(out, "written back: {} bytes, {verdict}", written.len())?;
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    match std::env::args_os().skip(1).collect::<Vec<_>>().as_slice() {
        [] => show_one(),
        [path] => {
            let result = std::fs::read(path).map_err(Box::from).and_then(|file| summarise(&file));
            result.map_err(|error| format!("{path:?}: {error}").into())
        }
        _ => Err("expected one file of entity updates, or no argument".into()),
    }
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "quake_entity: {error}");
    ExitCode::FAILURE
}
