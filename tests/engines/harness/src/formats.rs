//! The bytes that other programs wrote, for the formats that the test kit declares.

use flagpack_engines::port::Port;
use flagpack_engines::vector::{Limits, Vector, Vectors};
use flagpack_engines::{Outcome, Subject};
use flagpack_test_kit::formats::Format;
use flagpack_test_kit::{Dice, damaged};

/// How many times each vector is cut short, and how many times it is damaged.
const FAULTS: usize = 8;

pub fn subjects() -> Vec<Subject> {
    let mut all = Vec::new();
    macro_rules! format_type {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), false, vectors::<$ty>));
        };
    }
    flagpack_test_kit::for_each_format!(format_type);
    all
}

fn vectors<T: Format>(port: Port) -> Outcome<Vec<Vector>> {
    let (mut vectors, dice) = (Vectors::new::<T>(port, false), &mut Dice::exact(1));
    for (name, bytes) in T::vectors() {
        let asked = vectors.under("other programs' formats").all.len();
        let value = vectors.decode_full::<T>(Limits::DEFAULT, &bytes);
        let again = value.and_then(|value| vectors.encode_full(&value));
        if again.as_ref() != Some(&bytes) || vectors.all.len() != asked + 2 {
            return Err(format!(
                "{}: {name} does not come back, or {} cannot hold it",
                T::FILE,
                port.name
            )
            .into());
        }
        vectors.decode_full::<T>(Limits::STRICT, &bytes);
        for _ in 0..FAULTS {
            vectors
                .under("truncations")
                .decode_full::<T>(Limits::DEFAULT, &bytes[..dice.below(bytes.len())]);
            let limits = dice.pick(&[Limits::DEFAULT, Limits::STRICT]);
            vectors.under("damaged bytes").decode_full::<T>(limits, &damaged(dice, &bytes));
        }
    }
    Ok(vectors.all)
}
