//! Writes valid inputs under `corpus/`, for each target to start from.

use std::path::Path;
use std::{fs, io};

use flagpack::delta::{self, Sender};
use flagpack_export::{Export, Lang};
use flagpack_fuzz::{SEPARATOR, for_all_replicas};
use flagpack_test_kit::any_bytes::Wire;
use flagpack_test_kit::{Dice, Roll, replicated, wander};

/// How many values of each type there are.
const VALUES: usize = 12;

/// The inputs of one type: each with its target, its mode and its pieces.
type Seeds = Vec<(&'static str, u8, Vec<Vec<u8>>)>;

fn rolled<T: Wire + Roll>(dice: &mut Dice) -> Seeds {
    seeds(dice, |dice, value: &T| if dice.percent(50) { dice.value() } else { dice.near(value) })
}

/// For a type with no generator: each value is met by damaging the bytes of the one before.
fn walked<T: Wire>(dice: &mut Dice) -> Seeds {
    seeds(dice, |dice, value: &T| wander(dice, value.clone(), 300))
}

fn seeds<T: Wire>(dice: &mut Dice, next: fn(&mut Dice, &T) -> T) -> Seeds {
    let (mut seeds, mut base) = (Seeds::new(), T::default());
    let full = |value: &T| flagpack::to_vec(value).expect("a seeded value encodes");
    for _ in 0..VALUES {
        let new = next(dice, &base);
        let change = delta::to_vec(&base, &new).expect("a seeded delta encodes");
        let (mut sender, mut packets) = (Sender::new(), vec![Vec::new(); 2]);
        for (state, packet) in [&base, &new].into_iter().zip(&mut packets) {
            let sequence = sender.send(state, packet).expect("a seeded state encodes");
            sender.acknowledge(sequence);
        }
        seeds.extend([
            ("values", 0, vec![full(&new)]),
            ("deltas", 0, vec![full(&base), change]),
            ("deltas", 0, vec![full(&base), full(&new)]),
            ("deltas", 0, packets),
            ("schema", 1, vec![(0..5).map(|_| dice.bits() as u8).collect()]),
        ]);
        base = new;
    }
    let file = Export::new("Fuzzed").add::<T>().generate(Lang::Json);
    seeds.extend(file.map(|file| ("schema", 0, vec![file.into_bytes()])));
    seeds
}

fn write(check: usize, seeds: Seeds) -> io::Result<()> {
    for (index, (target, mode, pieces)) in seeds.into_iter().enumerate() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        let input = [vec![check as u8, mode, u8::MAX], pieces.join(&SEPARATOR[..])].concat();
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("seed-{check}-{index}")), input)?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let (dice, mut types) = (&mut Dice::exact(0), Vec::new());
    macro_rules! rolled {
        ($name:ident, $ty:ty) => {
            types.push(rolled::<$ty>(dice))
        };
    }
    macro_rules! walked {
        ($name:ident, $ty:ty) => {
            types.push(walked::<$ty>(dice))
        };
    }
    flagpack_fuzz::for_each_fuzzed_type!(rolled, walked);
    for (check, seeds) in types.into_iter().enumerate() {
        write(check, seeds)?;
    }
    for (check, packets) in for_all_replicas!(replicated).into_iter().enumerate() {
        write(check, (0..VALUES).map(|_| ("replicas", 0, packets(dice))).collect())?;
    }
    Ok(())
}
