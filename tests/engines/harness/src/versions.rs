//! Three versions of one protocol, which read each other.
//!
//! A port of each version writes the very bytes that Rust does, and reads those of all three. So
//! each version of either reads each version of the other.

use flagpack::delta;
use flagpack_engines::port::Port;
use flagpack_engines::seeded::seeds;
use flagpack_engines::vector::{Limits, Vector, Vectors, Wire};
use flagpack_engines::{Outcome, Subject};
use flagpack_test_kit::versions::*;
use flagpack_test_kit::{Dice, Roll};

trait Version: Wire + Roll + Clone {}

impl<T: Wire + Roll + Clone> Version for T {}

/// The vectors of `T`, whose other versions are `A` and `B`.
fn vectors<T: Version, A: Version, B: Version>(port: Port) -> Outcome<Vec<Vector>> {
    let mut vectors = Vectors::new::<T>(port, false);
    for seed in 0..seeds()?.div_ceil(5) {
        let dice = &mut Dice::exact(seed);
        let (value, new) = pair::<T>(dice);
        vectors.under("versions").encode(Limits::DEFAULT, None, &value);
        vectors.encode(Limits::DEFAULT, Some(&value), &new);
        read::<T, T>(&mut vectors, dice)?;
        read::<T, A>(&mut vectors, dice)?;
        read::<T, B>(&mut vectors, dice)?;
    }
    Ok(vectors.all)
}

/// A value, and the one that follows it.
fn pair<T: Version>(dice: &mut Dice) -> (T, T) {
    let value = dice.value();
    let new = if dice.percent(25) { dice.value() } else { dice.near(&value) };
    (value, new)
}

/// Reads as a `T` a value of the version `Sent`, and then a delta from it.
fn read<T: Version, Sent: Version>(vectors: &mut Vectors, dice: &mut Dice) -> Outcome {
    let (value, new) = pair::<Sent>(dice);
    let (full, change) = (flagpack::to_vec(&value)?, delta::to_vec(&value, &new)?);
    let base = vectors.decode::<T>(Limits::DEFAULT, None, &full).ok_or("a version is refused")?;
    vectors.decode(Limits::DEFAULT, Some(&base), &change).ok_or("a version's delta is refused")?;
    vectors.decode::<T>(Limits::STRICT, None, &full);
    vectors.decode(Limits::STRICT, Some(&base), &change);
    Ok(())
}

pub fn subjects() -> Vec<Subject> {
    let mut all = Vec::new();
    macro_rules! three {
        ($name:literal, $one:ty, $two:ty, $three:ty) => {
            all.extend([
                Subject::new::<$one>(concat!($name, "_v1"), true, vectors::<$one, $two, $three>),
                Subject::new::<$two>(concat!($name, "_v2"), true, vectors::<$two, $one, $three>),
                Subject::new::<$three>(concat!($name, "_v3"), true, vectors::<$three, $one, $two>),
            ]);
        };
    }
    three!("player", PlayerV1, PlayerV2, PlayerV3);
    three!("message", MessageV1, MessageV2, MessageV3);
    three!("room", RoomV1, RoomV2, RoomV3);
    all
}
